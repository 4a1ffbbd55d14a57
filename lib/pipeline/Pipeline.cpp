#include "lib/pipeline/Pipeline.h"

#include "lib/hazards/Hazards.h"
#include "lib/pipeline/Checks.h"
#include "lib/pipeline/Names.h"

namespace seamscan {
namespace {

/// Those of the whole project, since a seam may launch a kernel from anywhere.
std::vector<Hazard> enabledHazards(const Engine &Linked,
                                   const ScanOptions &Options) {
  std::vector<Hazard> All = hazards::find(
      Linked.program(),
      llvm::expectedToOptional(hazards::architectureNamed(Options.Arch)));
  llvm::erase_if(All, [&](const Hazard &H) {
    return H.Sure < Options.Least ||
           !isEnabled(Options.Checks, spelling(H.Check));
  });
  return All;
}

} // namespace

llvm::Expected<Scan> scan(const ScanOptions &Options) {
  llvm::Expected<Workspace> Space = openWorkspace(Options);
  if (!Space)
    return Space.takeError();
  llvm::Expected<Lowered> Code =
      lower(Space->Tree, Space->Tree.Sources, Options.Lowering);
  if (!Code)
    return Code.takeError();
  return finishScan(std::move(*Space), std::move(*Code), Options);
}

llvm::Expected<Scan> finishScan(Workspace Space, Lowered Code,
                                const ScanOptions &Options) {
  Scan S{std::move(Space), std::move(Code)};
  S.Linked = link(S.Code.Modules);
  if (llvm::Error E = judge(S.Space, *S.Linked, Options).moveInto(S.Found))
    return E;
  S.Found.Covered = coverageOf(S.Space.Tree, S.Code);
  for (const std::string &Note : S.Code.Notes)
    S.Found.Outcome.Warnings.push_back({{}, Note});
  return S;
}

llvm::Expected<Workspace> openWorkspace(const ScanOptions &Options) {
  llvm::Expected<files::Scope> Where =
      files::findScope(Options.Paths, Options.Root);
  if (!Where)
    return Where.takeError();
  return openWorkspace(*Where, Options);
}

llvm::Expected<Workspace> openWorkspace(const files::Scope &Where,
                                        const ScanOptions &Options) {
  if (llvm::Error E = validateChecks(Options.Checks, builtinChecks()))
    return E;
  Workspace Space;
  if (llvm::Error E =
          loadConfig(Where.Root, Options.ConfigFile).moveInto(Space.Settings))
    return E;
  Space.Tree = files::listProject(
      Where, {Space.Settings.Exclude, Options.Exclude, Options.Isolated});
  if (llvm::Error E = findFunctions(Options.NamedSeams, Space.Tree).takeError())
    return E;
  if (llvm::Error E = gates::readGrounds(Where.Root, Space.Settings,
                                         Options.Gates, Space.Tree.Files)
                          .moveInto(Space.Grounds))
    return E;
  return Space;
}

std::unique_ptr<Engine> link(std::span<const ir::Module> Modules) {
  std::vector<const ir::Module *> All;
  All.reserve(Modules.size());
  for (const ir::Module &M : Modules)
    All.push_back(&M);
  return std::make_unique<Engine>(std::move(All));
}

llvm::Expected<Report> judge(const Workspace &Space, const Engine &Linked,
                             const ScanOptions &Options) {
  const files::Scope &Where = Space.Tree.Where;
  FindOptions Wanted{
      .Selects =
          [&](const ir::Module &M) {
            return gates::weighsEverySeam(*Space.Grounds) ||
                   Where.selects(M.Path);
          },
      .Enables =
          [&](Pattern P) { return isEnabled(Options.Checks, spelling(P)); },
      .Least = Options.Least,
      .Threads = Options.Lowering.Jobs};
  if (llvm::Error E =
          findFunctions(Options.NamedSeams, Space.Tree).moveInto(Wanted.Named))
    return E;

  Report Found{Where.Root};
  if (llvm::Error E = Linked.find(Wanted).moveInto(Found.Seams))
    return E;
  Found.Hazards = enabledHazards(Linked, Options);
  auto Reported = [&](const Seam &S) {
    return Where.selects(S.Where.Path) ||
           llvm::any_of(Wanted.Named, [&](const FunctionName &Name) {
             return Name.Path == S.Where.Path &&
                    coversFunction(Name.Name, S.Function);
           });
  };
  Found.Outcome = gates::screen(Found.Seams, *Space.Grounds, Linked.functions(),
                                Found.Hazards, Reported);
  llvm::erase_if(Found.Hazards,
                 [&](const Hazard &H) { return !Where.selects(H.Where.Path); });
  return Found;
}

} // namespace seamscan

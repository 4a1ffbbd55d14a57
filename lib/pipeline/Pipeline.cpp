#include "lib/pipeline/Pipeline.h"

#include "lib/analysis/Program.h"
#include "lib/analysis/Threads.h"
#include "lib/files/Paths.h"
#include "lib/hazards/Hazards.h"
#include "lib/pipeline/Checks.h"
#include "lib/pipeline/Findings.h"
#include "lib/pipeline/Names.h"
#include "lib/pipeline/Rules.h"
#include "lib/pipeline/Suppress.h"
#include "lib/prototype/Fit.h"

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

files::Project listFiles(const files::Scope &Where, const Config &Settings,
                         const ScanOptions &Options) {
  if (!Options.ForceExclude || !Where.WholeRoot)
    return files::listProject(
        Where, {Settings.Exclude, Options.Exclude, Options.Isolated});
  files::Project Tree = files::listProject({Where.Root, {""}},
                                           {Settings.Exclude, Options.Exclude});
  Tree.Where = Where;
  auto IsBeside = [&](const auto &Entry) {
    return !Where.selects(Entry.Path) &&
           llvm::none_of(Where.Named, [&](const std::string &Named) {
             return files::isWithin(Named, Entry.Path);
           });
  };
  llvm::erase_if(Tree.LeftOut, IsBeside);
  llvm::erase_if(Tree.UnreadableFolders, IsBeside);
  if (Options.Isolated)
    llvm::erase_if(Tree.Sources, IsBeside);
  return Tree;
}

/// The scan speaks for the files that it read, and for those now gone.
llvm::Error saveBaseline(const Scan &S, const std::string &File) {
  return writeBaseline(File, S.Found.NewBaseline, [&](const std::string &Path) {
    const analysis::Unit *Read = S.Linked->program().unit(Path);
    return Read ? S.Space.Tree.Where.selects(Path)
                : !files::exists(files::join(S.Found.Root, Path));
  });
}

/// Null without a cache.
std::unique_ptr<KeptFindings> keptFindings(const Scan &S,
                                           const ScanOptions &Options) {
  store::Cache Kept(Options.Lowering.CacheFolder, Options.Lowering.CacheMiB,
                    store::FindingShelf);
  if (!Kept.enabled() || S.Code.Digests.size() != S.Code.Modules.size())
    return nullptr;
  // All that `judge` and `link` give the engine, besides the code.
  store::Writer Key;
  Key.text(analysisVersion());
  Key.text(S.Space.Tree.Where.Root);
  Key.text(S.Space.Rules->Digest);
  Key.text(Options.Checks);
  Key.text(spelling(Options.Least));
  return std::make_unique<KeptFindings>(
      std::move(Kept), store::digestOf(Key.Bytes), S.Code, *S.Linked);
}

} // namespace

llvm::Expected<Scan> scan(const ScanOptions &Options) {
  llvm::Expected<Workspace> Space = openWorkspace(Options);
  if (!Space)
    return Space.takeError();
  llvm::Expected<Lowered> Code =
      lower(Space->Tree, Space->Tree.Sources, loweringFor(*Space, Options));
  if (!Code)
    return Code.takeError();
  return finishScan(std::move(*Space), std::move(*Code), Options);
}

llvm::Expected<Scan> finishScan(Workspace Space, Lowered Code,
                                const ScanOptions &Options) {
  Scan S{std::move(Space), std::move(Code)};
  Coverage Covered;
  analysis::inParallel(Options.Lowering.Jobs, 2, [&](size_t Task) {
    if (Task == 0)
      S.Linked = link(S.Space, S.Code.Modules);
    else
      Covered = coverageOf(S.Space.Tree, S.Code);
  });
  std::unique_ptr<KeptFindings> Kept = keptFindings(S, Options);
  if (llvm::Error E =
          judge(S.Space, *S.Linked, Options, Kept.get()).moveInto(S.Found))
    return E;
  if (Kept)
    Kept->save();
  S.Found.Covered = std::move(Covered);
  for (const std::string &Note : S.Code.Notes)
    S.Found.Outcome.Warnings.push_back({{}, Note});
  if (std::string Text = untriedInProject(*S.Space.Rules, Options.Checks,
                                          S.Code.Modules, S.Space.Tree.Where);
      !Text.empty())
    S.Found.Outcome.Warnings.push_back({{}, Text});
  if (!Options.WriteBaseline.empty())
    if (llvm::Error E = saveBaseline(S, Options.WriteBaseline))
      return E;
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
  Workspace Space;
  if (llvm::Error E =
          loadConfig(Where.Root, Options.ConfigFile).moveInto(Space.Settings))
    return E;
  if (llvm::Error E = loadRules(Where.Root, Space.Settings, Options.RuleFolders)
                          .moveInto(Space.Rules))
    return E;
  if (llvm::Error E = validateChecks(Options.Checks, knownChecks(*Space.Rules)))
    return E;
  if (!Options.BaselineFile.empty())
    if (llvm::Error E =
            readBaseline(Options.BaselineFile).moveInto(Space.Accepted))
      return E;
  Space.Tree = listFiles(Where, Space.Settings, Options);
  if (llvm::Error E = findFunctions(Options.NamedSeams, Space.Tree).takeError())
    return E;
  if (llvm::Error E = gates::readGrounds(Where.Root, Space.Settings,
                                         Options.Gates, Space.Tree.Files)
                          .moveInto(Space.Grounds))
    return E;
  return Space;
}

LowerOptions loweringFor(const Workspace &Space, const ScanOptions &Options) {
  LowerOptions Lowering = Options.Lowering;
  for (const rules::Rule &R : Space.Rules->Rules) {
    if (!R.Python.Text.empty())
      Lowering.PythonQueries.push_back({R.Id, R.Python.Text});
    if (!R.Cxx.Text.empty())
      Lowering.CxxMatchers.push_back({R.Id, R.Cxx.Text});
  }
  return Lowering;
}

std::unique_ptr<Engine> link(const Workspace &Space,
                             std::span<const ir::Module> Modules) {
  std::vector<const ir::Module *> All;
  All.reserve(Modules.size());
  for (const ir::Module &M : Modules)
    All.push_back(&M);
  return std::make_unique<Engine>(std::move(All), Space.Rules->Known);
}

llvm::Expected<Report> judge(const Workspace &Space, const Engine &Linked,
                             const ScanOptions &Options, SeamMemory *Memory) {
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
      .Threads = Options.Lowering.Jobs,
      .Rules = ruleRunner(*Space.Rules, Options.Checks),
      .Memory = Memory};
  if (llvm::Error E =
          findFunctions(Options.NamedSeams, Space.Tree).moveInto(Wanted.Named))
    return E;

  Report Found{.Root = Where.Root, .Rules = Space.Rules};
  if (llvm::Error E = Linked.find(Wanted).moveInto(Found.Seams))
    return E;
  analysis::inParallel(Wanted.Threads, Found.Seams.size(), [&](size_t I) {
    prototype::assessFit(Linked.program(), {&Found.Seams[I], 1});
  });
  Found.Hazards = enabledHazards(Linked, Options);
  std::vector<Place> Named;
  for (const FunctionName &Name : Wanted.Named)
    for (const FunctionPlace &F : llvm::cantFail(Linked.functions(Name)))
      Named.push_back(F.Where);
  auto Reported = [&](const Seam &S) {
    return Where.selects(S.Where.Path) ||
           llvm::is_contained(Named, S.Function.Where);
  };
  Suppressor Filter(Space, Linked, Options, Found);
  Found.Outcome = gates::screen(
      Found.Seams, *Space.Grounds,
      gates::namesFunctions(*Space.Grounds) ? Linked.functions()
                                            : std::vector<FunctionPlace>(),
      Found.Hazards,
      [&](const Seam &S) { return Reported(S) && Filter.keeps(S); });
  Filter.finish(Wanted);
  llvm::erase_if(Found.Hazards,
                 [&](const Hazard &H) { return !Where.selects(H.Where.Path); });
  return Found;
}

} // namespace seamscan

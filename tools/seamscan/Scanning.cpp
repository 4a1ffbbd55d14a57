#include "tools/seamscan/Scanning.h"

#include "lib/files/Paths.h"
#include "lib/pipeline/Names.h"
#include "lib/pipeline/Rules.h"
#include "tools/seamscan/Streams.h"

#include "llvm/Support/BuryPointer.h"

namespace seamscan::cli {
namespace {

/// What to scan for a function in File when no PATH is given: the working
/// folder, unless File lies elsewhere.
std::vector<std::string> defaultPaths(const std::string &File) {
  auto Real = llvm::expectedToOptional(files::realPath(File));
  if (!Real)
    return {"."};
  auto Here = llvm::expectedToOptional(files::realPath("."));
  auto Where = llvm::expectedToOptional(files::findScope({&File, 1}));
  if (Where && Where->WholeRoot)
    return {Where->Root, File};
  if (Here && files::isWithin(*Real, *Here))
    return {".", File};
  return {File};
}

/// What to scan for an id when no PATH is given: the whole project. The working
/// folder is named too, since a scan of the root may skip it.
std::vector<std::string> wholeProject() {
  auto Where = llvm::expectedToOptional(files::findScope({{"."}}));
  return Where ? std::vector<std::string>{Where->Root, "."}
               : std::vector<std::string>{"."};
}

llvm::Expected<std::vector<Seam>>
copiesOfSeams(const std::string &Name, const Report &Found, const Scan &Done) {
  auto Matches = findSeams(Name, Found, Done);
  if (!Matches)
    return Matches.takeError();
  std::vector<Seam> Seams;
  for (const Seam *S : *Matches)
    Seams.push_back(*S);
  return Seams;
}

} // namespace

llvm::Expected<const Scan &> keepAndWarn(llvm::Expected<Scan> Result) {
  if (!Result)
    return Result.takeError();
  auto Kept = std::make_unique<Scan>(std::move(*Result));
  const Scan &S = *Kept;
  llvm::BuryPointer(std::move(Kept));
  printWarnings(S.Found.Root, S.Found.Outcome.Warnings);
  return S;
}

llvm::Expected<const Scan &> scanAndWarn(const ScanOptions &Options) {
  return keepAndWarn(scan(Options));
}

void setPathsFor(llvm::ArrayRef<std::string> Operands, ScanOptions &Options) {
  std::optional<FunctionName> Name = splitFunctionName(Operands.front());
  if (Operands.size() > 1)
    Options.Paths = Operands.drop_front();
  else if (!Options.Root.empty())
    Options.Paths = {Options.Root};
  else if (Name)
    Options.Paths = Options.Isolated && files::exists(Name->Path)
                        ? std::vector{Name->Path}
                        : defaultPaths(Name->Path);
  else if (!Options.Isolated)
    Options.Paths = wholeProject();
}

llvm::Expected<ProjectSettings> settingsFor(const ScanOptions &Options) {
  llvm::Expected<files::Scope> Where =
      files::findScope(Options.Paths, Options.Root);
  if (!Where)
    return Where.takeError();
  ProjectSettings Read{Where->Root};
  if (llvm::Error E =
          loadConfig(Read.Root, Options.ConfigFile).moveInto(Read.Settings))
    return E;
  if (llvm::Error E = loadRules(Read.Root, Read.Settings, Options.RuleFolders)
                          .moveInto(Read.Rules))
    return E;
  return Read;
}

llvm::Expected<std::vector<Seam>>
seamsNamed(const std::string &Name, const Scan &Done, ScanOptions Options) {
  if (auto Reported =
          llvm::expectedToOptional(copiesOfSeams(Name, Done.Found, Done)))
    return std::move(*Reported);
  // The name may come from a scan that showed more. Starting with that would be
  // simpler, but Gate F weighs a seam together with the others in the report.
  Options.Least = Confidence::Low;
  llvm::Expected<Report> Wider = judge(Done.Space, *Done.Linked, Options);
  if (!Wider)
    return Wider.takeError();
  return copiesOfSeams(Name, *Wider, Done);
}

} // namespace seamscan::cli

#include "tools/seamscan/Scanning.h"

#include "lib/files/Paths.h"
#include "lib/pipeline/Names.h"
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

llvm::Expected<std::vector<Seam>> copiesOfSeams(const std::string &Name,
                                                const Report &Found,
                                                const files::Project &Tree) {
  auto Matches = findSeams(Name, Found, Tree);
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
}

llvm::Expected<std::vector<Seam>>
seamsNamed(const std::string &Name, const Scan &Done, ScanOptions Options) {
  if (auto Reported = llvm::expectedToOptional(
          copiesOfSeams(Name, Done.Found, Done.Space.Tree)))
    return std::move(*Reported);
  // The name may come from a scan that showed more. Starting with that would be
  // simpler, but Gate F weighs a seam together with the others in the report.
  Options.Least = Confidence::Low;
  llvm::Expected<Report> Wider = judge(Done.Space, *Done.Linked, Options);
  if (!Wider)
    return Wider.takeError();
  return copiesOfSeams(Name, *Wider, Done.Space.Tree);
}

} // namespace seamscan::cli

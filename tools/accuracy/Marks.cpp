// Usage: seamscan-marks CHECKOUT [CACHE_DIR]
// Prints a table with the marks of each region that the scorecards would weigh,
// and a row without marks for each function in which a pattern stands.

#include "lib/engine/Places.h"
#include "lib/pipeline/Pipeline.h"
#include "patterns/scores/Scorecards.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <mutex>

namespace seamscan {
namespace {

std::string heading() {
  std::string Text = "path\tfunction\tfunction_end\tcard\tline\tend_line";
  for (const patterns::MarkMeaning &M : patterns::Meanings)
    Text += fmt::format("\t{}{}", M.Name, "+-="[static_cast<size_t>(M.Leans)]);
  return Text;
}

std::vector<std::string> rowsOf(const patterns::Body &B) {
  Place Function = placeOf(B.T.Of->Def);
  std::string Start =
      fmt::format("{}\t{}\t{}", Function.Path, Function.Line, Function.EndLine);
  std::vector<std::string> Rows;
  if (patterns::isSettled(B) && !B.has(Pattern::DenseAlgebra))
    Rows.push_back(Start + "\tStanding");
  for (const patterns::Candidate &C : patterns::candidatesOf(B)) {
    Place Region = C.L ? placeOf(C.L->Site) : Function;
    Rows.push_back(fmt::format("{}\t{}\t{}\t{}\t{}", Start, spelling(C.By),
                               Region.Line, Region.EndLine,
                               fmt::join(C.Has.Counts, "\t")));
  }
  return Rows;
}

llvm::Error printMarks(const ScanOptions &Options) {
  llvm::Expected<Workspace> Space = openWorkspace(Options);
  if (!Space)
    return Space.takeError();
  llvm::Expected<Lowered> Code =
      lower(Space->Tree, Space->Tree.Sources, Options.Lowering);
  if (!Code)
    return Code.takeError();

  std::vector<std::string> Rows;
  std::mutex Lock;
  FindOptions Wanted{.Threads = Options.Lowering.Jobs};
  Wanted.Rules = [&](patterns::Body &B) {
    if (!whyExempt(B.T).empty())
      return;
    std::vector<std::string> Some = rowsOf(B);
    std::scoped_lock Held(Lock);
    llvm::append_range(Rows, Some);
  };
  if (llvm::Error E = link(*Space, Code->Modules)->find(Wanted).takeError())
    return E;
  llvm::sort(Rows);
  Rows.insert(Rows.begin(), heading());
  fmt::print("{}\n", fmt::join(Rows, "\n"));
  return llvm::Error::success();
}

} // namespace
} // namespace seamscan

int main(int Count, char **Arguments) {
  if (Count < 2 || Count > 3) {
    llvm::errs() << "usage: seamscan-marks CHECKOUT [CACHE_DIR]\n";
    return 2;
  }
  seamscan::ScanOptions Options{.Paths = {Arguments[1]}, .Root = Arguments[1]};
  Options.Lowering.CacheFolder = Count == 3 ? Arguments[2] : "";
  // Enough for the several hundred checkouts of a fit.
  Options.Lowering.CacheMiB = 16 * 1024;
  if (llvm::Error E = seamscan::printMarks(Options)) {
    llvm::errs() << "seamscan-marks: error: " << toString(std::move(E)) << "\n";
    return 2;
  }
  return 0;
}

#include "lib/engine/Places.h"
#include "lib/pipeline/Pipeline.h"

#include "llvm/ADT/STLExtras.h"

namespace seamscan {
namespace {

PartialFile firstProblem(const ir::Module &M) {
  const ir::Problem &First = *llvm::min_element(
      M.Problems, [](const ir::Problem &A, const ir::Problem &B) {
        return A.Offset < B.Offset;
      });
  PartialFile File{placeOf(M, {First.Offset, First.Offset}), First.Reason};
  File.Where.EndLine = File.Where.EndColumn = 0;
  if (M.Problems.size() > 1)
    File.Reason += " (and " + std::to_string(M.Problems.size() - 1) + " more)";
  return File;
}

} // namespace

Coverage coverageOf(const files::Project &Tree, const Lowered &Code) {
  Coverage Covered{.Failed = Tree.UnreadableFolders, .Skipped = Tree.LeftOut};
  for (const files::Trouble &File : Code.Failed)
    if (Tree.Where.selects(File.Path))
      Covered.Failed.push_back(File);
  llvm::sort(Covered.Failed, files::ByPath());

  for (const ir::Module &M : Code.Modules) {
    if (!Tree.Where.selects(M.Path))
      continue;
    if (M.Problems.empty())
      ++Covered.Analysed;
    else
      Covered.Partial.push_back(firstProblem(M));
    for (ir::Node N : M.root().subtree()) {
      // Neither a lambda nor a prototype counts.
      if (!N.is(ir::Kind::Function) || N.symbol() == 0 || !N[3])
        continue;
      ++Covered.Functions;
      Covered.FallbackFunctions += N.has(ir::flag::Fallback) ? 1 : 0;
    }
  }
  return Covered;
}

} // namespace seamscan

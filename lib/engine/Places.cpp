#include "lib/engine/Places.h"

#include "llvm/ADT/STLExtras.h"

namespace seamscan {

Place placeOf(const ir::Module &M, ir::Range Source) {
  ir::Position Begin = M.position(Source.Begin), End = M.position(Source.End);
  Place Where{M.Path, Begin.Line, Begin.Column, End.Line, End.Column};
  if (auto Next = llvm::upper_bound(M.CellStarts, Begin.Line);
      Next != M.CellStarts.begin()) {
    Where.Cell = Next - M.CellStarts.begin();
    Where.CellLine = Begin.Line - Next[-1] + 1;
  }
  return Where;
}

Place headOf(ir::Node N) {
  ir::Range Source = N.range();
  if (!ir::isLoop(N.kind()) || N.lastChild().range().Begin <= Source.Begin ||
      N.has(ir::flag::TestsLast))
    return placeOf(N);
  uint32_t End = Source.Begin;
  for (ir::Node Part : N.children())
    if (Part && Part != N.lastChild())
      End = std::max(End, Part.range().End);
  // Up to the closing `:` or `)`.
  return placeOf(N.module(),
                 {Source.Begin, End == Source.Begin
                                    ? Source.End
                                    : std::min(End + 1, Source.End)});
}

FunctionPlace placeOf(const analysis::Function &F) {
  return {F.name(), placeOf(F.Def)};
}

} // namespace seamscan

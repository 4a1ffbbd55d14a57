// spatial-neighbors, where points are sorted, appended or linked by the cell
// that they fall in.

#include "patterns/Patterns.h"

namespace seamscan::patterns {
namespace {

/// Whether A adds a point, or its number, to a list: by appending, or as the
/// new head in `next[i] = head[c]; head[c] = i`.
bool listsPoint(const Body &B, const Access &A) {
  if (A.How == Access::Mode::Append)
    return A.Stored->is(Form::Counter) ||
           (rootOf(A.Place)->Is == Sort::Map && A.Stored->is(Form::Element) &&
            A.Stored->isArray());
  return A.In && A.Stored->is(Form::Counter) &&
         llvm::any_of(B.T.accesses(*A.In), [&](const Access &Link) {
           return Link.Stored == A.Place;
         });
}

///   members[cell, count[cell]] = i; count[cell] += 1
bool fillsSlot(const Body &B, const Access &A) {
  Path At = pathOf(A.Place);
  Value *Slot = At.Steps.size() >= 2 ? At.Steps.back().Index : nullptr;
  if (A.How != Access::Mode::Write || !Slot || !Slot->is(Form::Element) ||
      Slot->Operands.back() != At.Steps.end()[-2].Index)
    return false;
  auto Counts = [&](const Access &Other) {
    return Other.How == Access::Mode::Update &&
           Other.Place->Operands == Slot->Operands;
  };
  auto IsBinned = [](Value *V) { return V->has(trait::Binned); };
  return llvm::any_of(B.T.accesses(*A.In), Counts) &&
         llvm::any_of(Slot->Operands.drop_front(),
                      [&](Value *Cell) { return findSource(Cell, IsBinned); });
}

} // namespace

///   cell = (x / size).astype(int); order = argsort(cell)
void findCellLists(Body &B) {
  for (const Event &E : B.T.Events)
    if (E.calls(Role::Sort) && !E.Operands.empty() &&
        E.Operands[0]->has(trait::Binned) &&
        !E.Operands[0]->has(trait::Random) && E.Operands[0]->isArray() &&
        !isPlace(E.Operands[0]) && !E.Operands[0]->calls(Role::Join) &&
        // NumPy's `sort` gives the values alone, and no order of the points.
        (canUseDevice(E.Operands[0]->Uses) || E.Site[0].name() != "sort") &&
        !E.Operands[0]->calls(Role::Math) && E.isOwn()) {
      B.report(Pattern::SpatialNeighbors, Confidence::Medium, E.Site,
               "sorts " + source(E.Operands[0]) +
                   " by cell, as a cell list does",
               E.Operands[0]);
      return;
    }
  for (const Access &A : B.T.Accesses) {
    bool Fills = A.In && A.isNear() && fillsSlot(B, A);
    bool Lists = Fills || (A.writes() && listsPoint(B, A));
    if (!A.writes() || !A.In || !A.isNear() || A.Stored->Is == Sort::Text ||
        (!Lists &&
         (rootOf(A.Place)->Is != Sort::Map || !A.Stored->has(trait::Loaded))))
      continue;
    Path Cell = pathOf(A.Place);
    auto IsBinned = [](const Path::Step &S) {
      return S.Index && S.Index->has(trait::Binned) &&
             S.Index->Is != Sort::Text && S.Index->In &&
             (S.Index->is(Form::Tuple) || S.Index->isOperator(ir::Op::Add) ||
              S.Index->isOperator(ir::Op::BitXor));
    };
    bool IsCell = Fills || llvm::any_of(Cell.Steps, IsBinned) ||
                  (Lists && llvm::any_of(Cell.Steps, [](const Path::Step &S) {
                     return S.Index && S.Index->has(trait::Binned);
                   }));
    const Loop *Over =
        IsCell ? outermost(A, longLoops(A) & A.Place->Varies) : nullptr;
    if (Over && Over->isOwn() && !B.facts(*Over).Does.has(Effect::Io) &&
        !B.isFound(Pattern::SpatialNeighbors, *Over))
      B.report(Pattern::SpatialNeighbors, Confidence::Medium, Over->Site,
               "bins points into the cells of " +
                   code(nameOf(arrayOf(A.Place))),
               Over->Over);
  }
}

} // namespace seamscan::patterns

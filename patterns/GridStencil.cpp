// grid-stencil: each cell of a regular grid is computed from its neighbours.

#include "lib/analysis/Polynomial.h"
#include "patterns/Patterns.h"

#include "llvm/ADT/MapVector.h"

namespace seamscan::patterns {
namespace {

constexpr Pattern Stencil = Pattern::GridStencil;
/// Two points are a difference, and every loop over segments reads two.
constexpr size_t LeastPoints = 3;

using Position = llvm::SmallVector<Polynomial, 3>;

Position positionOf(Value *Place) {
  Position At;
  for (const Path::Step &S : pathOf(Place).Steps)
    if (S.Index)
      At.emplace_back(S.Index, Polynomial::Reading::Interior);
  return At;
}

/// Stands for the second axis of a grid that one loop runs through.
constexpr LoopMask Rows = LoopMask(1) << 31;

/// `k / width`, of a counter `k`.
bool isRowOfCounter(const Value *V) {
  return (V->isOperator(ir::Op::Div) || V->isOperator(ir::Op::FloorDiv)) &&
         V->Operands[0]->is(Form::Counter) && V->Operands[1]->Varies == 0;
}

/// The loops along which B is a fixed number of cells from A; nothing if B is
/// no neighbour of A.
LoopMask shiftBetween(const Position &A, const Position &B) {
  // a[k + 1][k] walks the diagonal of a matrix.
  if (A.size() == 2 && !A[0].constant() && (A[0] - A[1]).constant())
    return 0;
  LoopMask Along = 0;
  for (auto [X, Y] : llvm::zip(A, B)) {
    Polynomial Apart = Y - X;
    for (Value *F : X.factors()) {
      Polynomial Stride = X.coefficientOf(F);
      // Each step of `range(0, n, 3)` passes a whole record, unless the rows
      // are staggered.
      if (F->is(Form::Counter) && F->In->Step->isNumber() &&
          (!F->In->Step->isNumber(2) || !F->In->Start->Varies))
        Stride = Stride * Polynomial(F->In->Step);
      // So does a running offset's.
      if (const CarriedVariable *Running =
              F->is(Form::Carried) ? F->In->variable(F) : nullptr;
          Running && Running->Next->isOperator(ir::Op::Add) &&
          Running->Next->Operands[0] == F &&
          Running->Next->Operands[1]->Varies == 0)
        Stride = Stride * Polynomial(Running->Next->Operands[1]);
      if (Apart.isZero() ||
          (!F->is(Form::Counter) && !F->OnlyGrows && !isRowOfCounter(F)) ||
          F->In->isShort() || Stride.isZero())
        continue;
      for (int64_t Cells : {1, -1, 2, -2}) {
        Polynomial Rest = Apart - Stride * Polynomial(Cells);
        if (Rest.terms().size() < Apart.terms().size()) {
          Apart = Rest;
          Along |= isRowOfCounter(F) ? Rows : F->In->bit();
        }
      }
    }
    if (!Apart.isZero())
      return 0;
  }
  return A.size() == B.size() ? Along : 0;
}

/// How many of Points lie a whole row before or after another, in a flattened
/// grid that L runs through: `a[i ± w]` beside `a[i ± 1]`.
size_t pointsInOtherRows(llvm::ArrayRef<Position> Points, const Loop &L) {
  auto IsRead = [&](Value *Index) {
    Polynomial At(Index);
    return llvm::is_contained(Points, Position{At - Polynomial(1)}) &&
           llvm::is_contained(Points, Position{At + Polynomial(1)});
  };
  auto Running = llvm::find_if(L.Variables, [&](const CarriedVariable &V) {
    return V.Advances && IsRead(V.Top);
  });
  if (Running == L.Variables.end() && !IsRead(L.Counter))
    return 0;
  Polynomial Centre(Running == L.Variables.end() ? L.Counter : Running->Top);
  return llvm::count_if(Points, [&](const Position &At) {
    Polynomial Apart = At[0] - Centre;
    return At.size() == 1 && !Apart.constant() &&
           llvm::none_of(Apart.factors(),
                         [](Value *F) { return F->Varies != 0; }) &&
           llvm::is_contained(Points, Position{Centre - Apart});
  });
}

///   out[i][j] = a[i - 1][j] + a[i + 1][j] + a[i][j - 1] + a[i][j + 1]
void findStencilLoop(Body &B, const Loop &L) {
  llvm::SmallMapVector<Value *, llvm::SmallVector<Position, 0>, 8> Reads;
  for (const Access &A : B.T.accesses(L))
    if (A.How == Access::Mode::Read && A.Place->is(Form::Element) &&
        (A.Place->Varies & L.bit()) && !A.Place->Indexes &&
        arrayOf(A.Place)->Is != Sort::Map && !isPrivate(rootOf(A.Place), L)) {
      auto &Points = Reads[arrayIn(A.Place, L)];
      if (Position At = positionOf(A.Place);
          Points.size() < 32 && !llvm::is_contained(Points, At))
        Points.push_back(std::move(At));
    }
  // A staggered grid reads two points from each of several arrays.
  Value *Widest = nullptr;
  size_t Most = 0, Pairs = 0;
  bool HasColumns = false, IsFlattened = false;
  LoopMask Axes = 0;
  for (auto &[Array, Points] : Reads) {
    size_t Count = 0;
    for (const Position &Point : Points) {
      size_t Around = 1;
      for (const Position &Other : Points)
        if (LoopMask Along = shiftBetween(Point, Other)) {
          Axes |= Along;
          ++Around;
        }
      Count = std::max(Count, Around);
    }
    HasColumns |= Count >= 2 && Points.size() >= 2 * Count;
    if (size_t Far = Count >= 2 ? pointsInOtherRows(Points, L) : 0) {
      IsFlattened = true;
      Count += Far;
    }
    Pairs += Count >= 2 ? 1 : 0;
    Widest = Count > Most ? Array : Widest;
    Most = std::max(Most, Count);
  }
  bool IsPlanar = (Axes & (Axes - 1)) != 0 || IsFlattened;
  if (!(Axes & L.bit()) || (Most < LeastPoints && !(IsPlanar && Pairs >= 2)))
    return;
  if (!B.facts(L).isParallel())
    return B.decline(Stencil, L.Site,
                     "it reads neighbouring cells, but " + B.facts(L).Obstacle);
  // One that only lists things, such as a mesh's edges, updates no grid.
  auto Writes = [&](Access::Mode How) {
    return llvm::any_of(B.T.accesses(L), [&](const Access &A) {
      return A.How == How && !isPrivate(rootOf(A.Place), L);
    });
  };
  if (Writes(Access::Mode::Append) && !Writes(Access::Mode::Write) &&
      !Writes(Access::Mode::Update) && !B.isPython())
    return;
  bool UpdatesInPlace = llvm::any_of(B.T.accesses(L), [&](const Access &A) {
    return A.writes() && arrayIn(A.Place, L) == Widest;
  });
  // Three in a row are as often the corners of a polygon, unless time steps on.
  bool IsSweep =
      L.In || L.DeclaredParallel || (B.T.isCompiled() && !HasColumns) ||
      (!HasColumns && Writes(Access::Mode::Write) && !UpdatesInPlace &&
       !B.facts(L).Does.any(
           {Effect::Distance, Effect::Determinant, Effect::Unresolved}) &&
       L.Data.Class == Dependence::Independent);
  // A helper that loops for each cell does more than combine its neighbours.
  bool DoesMore = B.facts(L).UnresolvedCalls > 0 ||
                  llvm::any_of(B.T.nest(L), [](const Loop &Inner) {
                    return !Inner.isOwn() && !Inner.isShort();
                  });
  if ((B.facts(L).Arithmetic >= 2 || IsFlattened) && (IsPlanar || !DoesMore))
    B.report(Stencil,
             IsPlanar  ? Confidence::High
             : IsSweep ? Confidence::Medium
                       : Confidence::Low,
             L.Site,
             std::string("computes each cell from ") +
                 (Reads[Widest].size() > Most ? "at least " : "") +
                 std::to_string(Most) + " neighbouring cells of " +
                 code(nameOf(Widest)),
             Widest)
        .Yields = DoesMore;
}

/// A sweep that moves each of a few fields its own way, or reads each neighbour
/// that a small table of offsets names:
///   f[:, :, k] = roll(f[:, :, k], dx[k], axis=1)      a[i + di[k], j + dj[k]]
void findOffsetTables(Body &B) {
  // Those of the smallest lattice in common use.
  constexpr double LeastDirections = 8;
  auto IsOffset = [](Value *V) {
    return V->is(Form::Element) && V->In && V->In->isShort() &&
           (V->Varies & V->In->bit());
  };
  auto MovesField = [&](const Event &E) {
    LoopMask Each = E.In->bit();
    return IsOffset(E.Operands[1]) ||
           (E.Operands[1]->is(Form::Tuple) &&
            llvm::all_of(E.Operands[1]->Operands, IsOffset)) ||
           ((E.Operands[0]->Varies & Each) && isPlace(E.Operands[0]) &&
            findSource(E.Operands[1],
                       [&](Value *V) {
                         return V->is(Form::Element) && (V->Varies & Each);
                       }) &&
            !E.Operands[1]->isOperator(ir::Op::Sub) &&
            !E.Operands[1]->has(trait::Gathered | trait::Random));
  };
  for (const Event &E : B.T.Events)
    if (E.calls(Role::Shift) && E.isNear() && E.In && E.In->isOwn() &&
        E.Operands.size() > 1 &&
        (longLoops(E) || E.In->Trips >= LeastDirections) && MovesField(E) &&
        !B.isFound(Stencil, *E.In))
      B.report(Stencil, Confidence::Medium, E.In->Site,
               "shifts each field of " + source(E.Operands[0]) +
                   " to its neighbours",
               E.Operands[0]);
  for (const Access &A : B.T.Accesses) {
    if (A.How != Access::Mode::Read || !A.In || !A.In->isShort())
      continue;
    LoopMask Axes = 0;
    for (const Polynomial &Index : positionOf(A.Place))
      for (Value *Offset : Index.factors())
        for (Value *Counter : Index.factors())
          if (IsOffset(Offset) && Counter->is(Form::Counter) &&
              !(Offset->Varies & Counter->In->bit()) &&
              Index.coefficientOf(Offset) == Index.coefficientOf(Counter))
            Axes |= Counter->In->bit() & longLoops(A);
    if (const Loop *Axis =
            (Axes & (Axes - 1)) != 0 ? B.parallelAround(A, Axes) : nullptr;
        Axis && !B.isFound(Stencil, *Axis))
      B.report(Stencil, Confidence::High, Axis->Site,
               "computes each cell from the neighbouring cells of " +
                   code(nameOf(arrayOf(A.Place))),
               arrayOf(A.Place));
  }
}

} // namespace

void findGridStencil(Body &B) {
  for (const Loop &L : B.ownLoops())
    if (L.Counter && !L.isShort() && !B.isFound(Stencil, L))
      findStencilLoop(B, L);
  findOffsetTables(B);
  for (const Event &E : B.T.Events)
    if (E.calls(Role::Isosurface) && E.isOwn() && !E.Operands.empty() &&
        !B.has(Stencil))
      B.report(Stencil, Confidence::Medium, E.Site,
               "makes a surface from each cell of " + source(E.Operands[0]) +
                   " on the CPU with " + callee(E),
               E.Operands[0]);
  if (ir::Node Cell = B.T.Of->body().lastChild();
      Cell && B.T.isDecorated(Role::Stencil))
    B.report(Stencil, Confidence::High, Cell, "is compiled as a stencil",
             B.T.Parameters.empty() ? nullptr : B.T.Parameters[0]);
}

} // namespace seamscan::patterns

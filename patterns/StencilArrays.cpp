// grid-stencil, where no loop over cells is written: the neighbours are shifted
// views of whole arrays.

#include "lib/analysis/Polynomial.h"
#include "patterns/Patterns.h"

#include "llvm/ADT/MapVector.h"

namespace seamscan::patterns {
namespace {

constexpr Pattern OnGrid = Pattern::GridStencil;
/// Two views are only a difference.
constexpr size_t LeastViews = 3;

Polynomial bound(Value *V) {
  return V->isNone() ? Polynomial() : Polynomial(V);
}

/// The axes along which two slices of one array are shifted: a[1:] and a[:-1].
unsigned shiftedAxes(Value *A, Value *B) {
  unsigned Axes = 0;
  if (A->Operands.size() != B->Operands.size())
    return 0;
  for (size_t I = 1; I < A->Operands.size(); ++I) {
    Value *X = A->Operands[I], *Y = B->Operands[I];
    if (X == Y)
      continue;
    // A fixed stop picks columns: box[:, 0:2] and box[:, 2:4].
    if (!X->is(Form::Slice) || !Y->is(Form::Slice) ||
        X->Operands[1]->Number > 0 || Y->Operands[1]->Number > 0)
      return 0;
    Polynomial Shift = bound(X->Operands[0]) - bound(Y->Operands[0]);
    // In a[:n] and a[2:], n may well be the length less two.
    Polynomial Apart = bound(X->Operands[1]) - bound(Y->Operands[1]);
    // a[k:] and a[:-k]
    bool IsMirrored = Shift == Apart && !X->Varies && !Y->Varies &&
                      (X->Operands[0]->isNone() || Y->Operands[0]->isNone()) &&
                      (X->Operands[1]->isNone() || Y->Operands[1]->isNone());
    if ((!Shift.constant() && !IsMirrored) ||
        (Shift != Apart && (Apart.constant() || Shift.isZero())))
      return 0;
    // After `...`, the axes are counted from the end.
    size_t Axis =
        A->Operands[1]->Name == "..." ? 32 - (A->Operands.size() - I) : I;
    Axes |= Shift.isZero() ? 0 : 1U << std::min<size_t>(Axis, 31);
  }
  return Axes;
}

/// mean(x[1:] - x[:-1]) is a spacing.
bool isAveraged(const Body &B, const Value *Difference) {
  return llvm::any_of(B.T.Events, [&](const Event &E) {
    return E.is(Act::Reduction) && E.Operands[0] == Difference;
  });
}

/// The arrays that E computes with or stacks.
llvm::ArrayRef<Value *> combinedBy(const Body &B, const Event &E) {
  // `a[1:].sum()` combines nothing.
  if (!E.isOwn() ||
      (E.is(Act::Arithmetic) && E.Subject->calls(Role::Reduction)))
    return {};
  // all(a[1:] >= a[:-1]) checks an order.
  if (E.is(Act::Arithmetic))
    return E.Subject->isOrdering() && isAveraged(B, E.Subject)
               ? llvm::ArrayRef<Value *>()
               : E.Subject->Operands;
  // l1_loss(u[1:], u[:-1])
  if (E.is(Act::Dense) && E.Operands.size() >= 2 &&
      llvm::all_of(E.Operands.take_front(2), isPlace) &&
      E.Operands[0]->Operands[0] == E.Operands[1]->Operands[0] && E.Lib &&
      E.Lib->Does == Role::Dense)
    return E.Operands.take_front(2);
  // average(u[1:, 1:-1], u[:-1, 1:-1])
  auto IsView = [](const Value *V) {
    return V->is(Form::Element) && V->Operands.size() > 2;
  };
  if (E.is(Act::Call) && !E.Discarded && E.Operands.size() >= 2 &&
      llvm::all_of(E.Operands.take_front(2), IsView) &&
      E.Operands[0]->Operands[0] == E.Operands[1]->Operands[0] &&
      B.Calls.arithmeticOf(*E.Callee) > 0)
    return E.Operands.take_front(2);
  // Two or three pieces are joined to wrap an array around.
  bool Stacks = (E.calls(Role::Join) || E.calls(Role::Convert)) &&
                !E.Operands.empty() && E.Operands[0]->is(Form::Tuple) &&
                E.Operands[0]->Operands.size() > LeastViews;
  // A stack that is only handed on is a table of each cell's neighbours.
  auto Uses = [&](const Event &Later) {
    return &Later > &E && (Later.is(Act::Arithmetic) || Later.is(Act::Dense)) &&
           derivesFrom(Later.Subject, E.Subject);
  };
  return Stacks && llvm::any_of(B.T.Events, Uses) ? E.Operands[0]->Operands
                                                  : llvm::ArrayRef<Value *>();
}

///   u[1:-1, 1:-1] = (u[2:, 1:-1] + u[:-2, 1:-1] + u[1:-1, 2:] + u[1:-1, :-2])
///   / 4
void findCombinedViews(Body &B) {
  struct Views {
    llvm::SmallVector<Value *, 8> Seen;
    /// One for each use of a view.
    llvm::SmallVector<const Event *, 8> Uses;
    const Event *First = nullptr;
    /// More is done than to subtract one view from another.
    bool IsCombined = false;
  };
  llvm::SmallMapVector<llvm::StringRef, Views, 4> Arrays;
  for (const Event &E : B.T.Events)
    for (Value *V : combinedBy(B, E)) {
      bool IsView =
          V->is(Form::Element) && llvm::any_of(V->Operands, [](Value *Index) {
            return Index->is(Form::Slice);
          });
      if (!IsView && !(V->calls(Role::Shift) && V->Operands.size() > 1 &&
                       (V->Operands[1]->isNumber() || V->Operands[1]->Varies ||
                        V->Operands[1]->is(Form::Tuple))))
        continue;
      // Shifted views of the cells' own numbers list a mesh's corners, and
      // shifts of an identity build a matrix.
      if (unwrap(V->Operands[0])->calls(Role::Sequence) ||
          (V->Operands[0]->calls(Role::Create) && !V->Operands[0]->Stored &&
           !E.In && !IsView))
        continue;
      // One row at a time, each from the row before.
      if (E.In && E.In->Data.Class == Dependence::Carried && IsView &&
          llvm::any_of(V->Operands.drop_front(), [&](Value *Index) {
            return Index->Varies & E.In->bit();
          }))
        continue;
      Views &Of = Arrays[V->Operands[0]->Name];
      Of.First = Of.First ? Of.First : &E;
      Of.IsCombined |= E.In || !E.Subject->isOperator(ir::Op::Sub) ||
                       !llvm::all_of(E.Subject->Operands, isPlace) ||
                       Arrays.size() > 1;
      Of.Uses.push_back(&E);
      if (Of.Seen.size() < 32 && llvm::none_of(Of.Seen, [&](Value *Old) {
            return Old->Operands.drop_front() == V->Operands.drop_front();
          }))
        Of.Seen.push_back(V);
    }
  // A staggered grid has one shift of each of several arrays.
  unsigned Shifted = 0, AllAxes = 0;
  for (auto &[Name, Of] : Arrays) {
    unsigned Axes = 0;
    size_t Count = llvm::count_if(Of.Seen, [&](Value *V) {
      unsigned Along =
          V->calls(Role::Shift) ? 1U << (V->Operands.back()->Id % 32) : 0;
      for (Value *Other : Of.Seen)
        Along |= V->is(Form::Element) && Other->is(Form::Element)
                     ? shiftedAxes(V, Other)
                     : 0;
      Axes |= Along;
      // The columns of one view count once: `p[1:, 0]` and `p[1:, 1]`.
      auto IsSameRows = [&](Value *Other) {
        return Other->Id < V->Id && V->is(Form::Element) &&
               Other->Operands.size() == 3 && V->Operands.size() == 3 &&
               V->Operands[2]->isNumber() && Other->Operands[2]->isNumber() &&
               Other->Operands[1] == V->Operands[1];
      };
      return Along != 0 && llvm::none_of(Of.Seen, IsSameRows);
    });
    // The arms of one branch may each take their own pair.
    Count = std::min<size_t>(Count, mostInOneRun(Of.Uses));
    // `roll(u, 1) - 2 * u + roll(u, -1)` reads the centre too.
    Value *Whole = Of.Seen[0]->Operands[0];
    if (Count == 2 && llvm::all_of(Of.Seen, [](Value *V) {
          return V->calls(Role::Shift) && std::abs(V->Operands[1]->Number) <= 1;
        }))
      Count += llvm::any_of(B.T.Events, [&](const Event &E) {
        return E.is(Act::Arithmetic) &&
               llvm::is_contained(combinedBy(B, E), Whole);
      });
    // A series beside a grid, such as its times, is no second field.
    Shifted += Count > 0 && Of.Seen[0]->Operands.size() > 2 ? 1 : 0;
    AllAxes |= Axes;
    bool IsPlanar = (Axes & (Axes - 1)) != 0;
    if (Count < LeastViews && Shifted >= 2 && (AllAxes & (AllAxes - 1)) != 0 &&
        Count > 0 && !Name.empty() && !isAveraged(B, Of.First->Subject)) {
      B.report(OnGrid, Confidence::Medium, Of.First->Site,
               "combines shifted views of " + code(Name) +
                   " and of other arrays, with a whole temporary for each step",
               Of.Seen[0]->Operands[0]);
      return;
    }
    if (Count >= LeastViews && !Name.empty()) {
      // Differences that are joined into a gradient or a normal.
      auto IsCentral = [](Value *V) {
        return llvm::any_of(V->Operands.drop_front(), [](Value *Index) {
          return Index->is(Form::Slice) && Index->Operands[0]->isNumber(2);
        });
      };
      Of.IsCombined |= (IsPlanar && (Arrays.size() > 1 ||
                                     llvm::any_of(Of.Seen, IsCentral))) ||
                       B.effects().any({Effect::Determinant, Effect::Distance});
      B.report(OnGrid,
               !Of.IsCombined ? Confidence::Low
               : IsPlanar     ? Confidence::High
                              : Confidence::Medium,
               Of.First->Site,
               "combines " + std::to_string(Count) + " shifted views of " +
                   code(Name) + ", with a whole temporary for each step",
               Of.Seen[0]->Operands[0]);
      return;
    }
  }
}

///   east[:, :-1] = cells[:, 1:]; south[:-1, :] = cells[1:, :]; ...
void findShiftedStores(Body &B) {
  // How many copies of each array, and along which axes.
  llvm::SmallDenseMap<Value *, std::pair<size_t, unsigned>> Copies;
  const Access *Last = nullptr;
  for (const Access &A : B.T.Accesses) {
    if (A.How != Access::Mode::Write || !A.isOwn() ||
        !A.Place->is(Form::Element) || !A.Stored->is(Form::Element) ||
        !A.Place->Operands[0]->calls(Role::CreateLike))
      continue;
    unsigned Along = shiftedAxes(A.Place, A.Stored);
    Value *Cells = A.Stored->Operands[0];
    auto &[Count, Axes] = Copies[Cells];
    // Each arm of a branch may scroll the array its own way.
    Count += Along != 0 && !(Last && A.excludes(*Last)) ? 1 : 0;
    Last = &A;
    Axes |= Along;
    if (Count >= LeastViews && (Axes & (Axes - 1)) != 0) {
      B.report(OnGrid, Confidence::Medium, A.Site,
               "makes a whole shifted copy of " + code(nameOf(Cells)) +
                   " for each neighbour",
               Cells);
      return;
    }
  }
}

/// Whether two calls differ only in one argument, by a cell each way.
bool areOppositeShifts(const Event &A, const Event &Z) {
  if (A.Operands.size() != Z.Operands.size() || A.Operands.size() < 2 ||
      A.Site[0].symbol() != Z.Site[0].symbol())
    return false;
  unsigned Shifts = 0;
  for (auto [X, Y] : llvm::zip(A.Operands, Z.Operands))
    if (X != Y) {
      auto ConstantOf = [](const Polynomial &P) {
        return !P.isZero() && P.terms()[0].Factors.empty()
                   ? P.terms()[0].Coefficient
                   : 0;
      };
      Polynomial Left(X), Right(Y);
      bool Mirrors = (Left - Right).constant() &&
                     std::abs(ConstantOf(Left)) == 1 &&
                     ConstantOf(Left) == -ConstantOf(Right);
      // `get(i - 1)` and `get(i + 1)`, outside any loop, read around one cell.
      Mirrors &= Left.constant() || longLoops(A);
      Shifts += Mirrors && X->Is != Sort::Real ? 1 : 2;
    }
  return Shifts == 1 && A.Operands[0] == Z.Operands[0] &&
         (A.Operands[0]->Is == Sort::Unknown ||
          A.Operands[0]->Is >= Sort::Array);
}

///   field.shift(+1, axis) - field.shift(-1, axis)
void findShiftCalls(Body &B) {
  llvm::SmallVector<const Event *, 16> Calls;
  for (const Event &E : B.T.Events)
    if ((E.is(Act::Call) || E.is(Act::UnknownCall)) && E.isOwn() &&
        !E.Discarded && E.Callee != B.T.Of && E.Site.is(ir::Kind::Call) &&
        Calls.size() < 200)
      Calls.push_back(&E);
  for (auto [I, A] : llvm::enumerate(Calls))
    for (const Event *Z :
         llvm::ArrayRef(Calls).drop_front(I + 1).take_front(4)) {
      auto Joins = [&](const Value *V) {
        return (V->isOperator(ir::Op::Add) || V->isOperator(ir::Op::Sub)) &&
               derivesFrom(V->Operands[0], A->Subject) &&
               derivesFrom(V->Operands[1], Z->Subject);
      };
      auto TakesBoth = [&](const Event *E) {
        return llvm::is_contained(E->Operands, A->Subject) &&
               llvm::is_contained(E->Operands, Z->Subject);
      };
      // `boundary(EAST)` and `boundary(WEST)` of one object shift nothing.
      bool IsNamed = llvm::none_of(
          A->Site.subtree(), [](ir::Node N) { return N.is(ir::Kind::Number); });
      if (!IsNamed && areOppositeShifts(*A, *Z) &&
          (llvm::any_of(B.T.Values, Joins) || llvm::any_of(Calls, TakesBoth))) {
        B.report(OnGrid, Confidence::Medium, A->Site,
                 "combines " + code(nameOf(A->Operands[0])) +
                     " shifted each way by " + callee(*A),
                 A->Operands[0]);
        return;
      }
    }
}

/// The array whose neighbours E subtracts without naming an axis in a
/// subscript: `diff(u, axis=k)`, or `u[tuple(upper)] - u[tuple(lower)]`.
Value *differenced(const Event &E) {
  if (E.calls(Role::Difference) && !E.Operands.empty())
    return E.Operands.size() > 1 ? E.Operands[0] : nullptr;
  if (!E.is(Act::Arithmetic) || !E.Subject->is(Form::Operator))
    return nullptr;
  auto IsBuilt = [](Value *V) {
    return V->is(Form::Element) && V->Operands.size() == 2 &&
           V->Operands[1]->is(Form::Slice) &&
           !V->Operands[1]->Site.is(ir::Kind::Slice);
  };
  llvm::ArrayRef<Value *> Sides = E.Subject->Operands;
  return llvm::all_of(Sides, IsBuilt) && shiftedAxes(Sides[0], Sides[1]) != 0
             ? Sides[0]->Operands[0]
             : nullptr;
}

///   for step in range(n): u += dt * (diff(fx, axis=0) + diff(fy, axis=1))
void findDifferences(Body &B) {
  const Value *Axis = nullptr;
  for (const Event &E : B.T.Events) {
    Value *Field = E.isNear() && !E.onErrorPath() ? differenced(E) : nullptr;
    const Loop *Steps = Field ? outermost(E, longLoops(E)) : nullptr;
    if (!Steps || !Steps->isOwn() || Steps->Over ||
        Steps->Data.Class != Dependence::Carried)
      continue;
    // Along one axis, these are the gaps in a series.
    const Value *Along = E.Operands.empty() ? Axis : E.Operands.back();
    Axis = Axis ? Axis : Along;
    if (E.In->IsBounded || Along != Axis) {
      Finding &F =
          B.report(OnGrid, Confidence::Medium, Steps->Site,
                   "takes differences between the neighbouring cells of " +
                       source(Field) + " on every step",
                   Field);
      return notePlace(F, E, "one is taken");
    }
  }
}

///   gradient(u, dx, axis=1) + gradient(v, dy, axis=0)
///   for k in range(n): total += gradient(flux[..., k], axis=k)
void findDerivatives(Body &B) {
  auto IsDerivative = [&](Value *V) {
    return V->calls(Role::Difference) && V->Operands.size() > 1 &&
           B.T.Of->Def.contains(V->Site);
  };
  for (const Event &E : B.T.Events)
    if (Value *Last =
            E.is(Act::Arithmetic) && E.Subject->isOperator(ir::Op::Add)
                ? E.Subject->Operands[1]
                : nullptr;
        Last && E.In && IsDerivative(Last) &&
        Last->Operands.back() == E.In->Counter) {
      B.report(OnGrid, Confidence::Medium, Last->Site,
               "combines differences of " + source(Last->Operands[0]) +
                   " along several axes, with a whole temporary for each",
               Last->Operands[0]);
      return;
    }
  if (llvm::count_if(B.T.Values, IsDerivative) < static_cast<long>(LeastViews))
    return;
  for (const Event &E : B.T.Events) {
    if (!E.is(Act::Arithmetic) || !E.isOwn() || E.Subject->Operands.size() != 2)
      continue;
    Value *Left = findSource(E.Subject->Operands[0], IsDerivative),
          *Right = findSource(E.Subject->Operands[1], IsDerivative);
    if (Left && Right && Left->Operands.back() != Right->Operands.back()) {
      B.report(OnGrid, Confidence::Medium, Left->Site,
               "combines differences of " +
                   both(Left->Operands[0], Right->Operands[0]) +
                   " along several axes, with a whole temporary for each",
               Left->Operands[0]);
      return;
    }
  }
}

} // namespace

void findStencilArrays(Body &B) {
  findCombinedViews(B);
  for (auto *Find :
       {findShiftedStores, findShiftCalls, findDifferences, findDerivatives})
    if (B.isPython() && !B.has(OnGrid))
      Find(B);
}

} // namespace seamscan::patterns

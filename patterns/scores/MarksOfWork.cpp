// The marks of a region's operations, values, reads and writes.

#include "lib/analysis/Polynomial.h"
#include "patterns/scores/Marks.h"

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/bit.h"

#include <functional>

namespace seamscan::patterns {
namespace {

class WorkCounter {
public:
  WorkCounter(const Body &B, const Loop *L, Marks &Into)
      : B(B), L(L), Nest(L ? ~(L->bit() - 1) : 0), Into(Into) {}

  void count(const Event &E) {
    Effects Does = B.Calls.effectsOf(E);
    Into.add(Mark::Irregular, Does.has(Effect::Irregular));
    Into.add(Mark::Distances, Does.has(Effect::Distance));
    Into.add(Mark::Dense, Does.has(Effect::Dense));
    Into.add(Mark::DeviceWork, Does.has(Effect::DeviceWork));
    Into.add(Mark::Text, Does.has(Effect::Text));
    if (!E.isNear())
      return;
    Into.add(Mark::Arithmetic, E.is(Act::Arithmetic));
    Into.add(Mark::HelperArithmetic, E.is(Act::Arithmetic) && !E.isOwn());
    Into.add(Mark::LibraryCalls, E.is(Act::LibraryCall));
    if (!E.isOwn())
      return;
    countTests(E);
    if (E.is(Act::Arithmetic))
      countArithmetic(E);
    if (E.is(Act::Reduction))
      ++Into[E.Subject->isArray() ? Mark::AxisReductions : Mark::Totals];
    Into.add(Mark::UnknownCalls, E.is(Act::UnknownCall));
    Into.add(Mark::Indexing, E.is(Act::Gather) || E.is(Act::Scatter));
    Into.add(Mark::Choices,
             E.is(Act::Mask) || E.calls(Role::Select) || E.calls(Role::Clamp));
    Into.add(Mark::NewAxes, E.calls(Role::Unsqueeze) || E.calls(Role::Expand) ||
                                E.calls(Role::Repeat));
    Into.add(Mark::HostOperations,
             E.is(Act::ArrayOperation) && E.Subject->Uses == Framework::NumPy);
  }

  void count(Value *V) {
    Into.add(Mark::Cells, V->has(trait::Binned));
    Into.add(Mark::Orderings,
             V->isOrdering() && (V->isArray() || V->has(trait::Loaded)));
    if (V->isArray())
      Into.raise(Mark::Rank, V->Axes.Axes.size());
    if (!V->is(Form::Element))
      return;
    auto Shifts = [](const Value *Index) {
      return Index->is(Form::Slice) && (Index->Operands[0]->isNumber(1) ||
                                        Index->Operands[1]->isNumber(-1));
    };
    llvm::ArrayRef<Value *> Indices = V->Operands.drop_front();
    Into.add(Mark::NewAxes, llvm::any_of(Indices, std::mem_fn(&Value::isNone)));
    Into.add(Mark::ShiftedViews, llvm::any_of(Indices, Shifts));
    Into.add(Mark::Indexing, isUntypedGather(V));
  }

  void count(const Access &A) {
    if (A.isOwn())
      countTests(A);
    Into.add(Mark::Appends, A.How == Access::Mode::Append);
    Value *Array = arrayOf(A.Place);
    Path At = pathOf(A.Place);
    if (A.How > Access::Mode::Update || Array->Is == Sort::Map ||
        At.Root->Is == Sort::Map || (L && isPrivate(At.Root, *L)))
      return;
    Subscripts By = subscriptsOf(A, At);
    bool IsOfItem = By.Counters != 0 || By.IsSegment;
    bool IsArray = Array->isArray() || Array->Is == Sort::Pointer;
    Into.add(Mark::FlatIndices, By.IsFlat);
    Into.add(A.writes() ? Mark::ItemWrites : Mark::ItemReads,
             IsOfItem && IsArray);
    if (A.writes())
      return Into.add(Mark::ComputedWrites, IsOfItem &&
                                                !isPlace(unwrap(A.Stored)) &&
                                                (A.Stored->Varies & Nest));
    Into.add(Mark::IndirectReads, By.IsIndirect);
    Into.add(Mark::SliceReads, By.IsSlice);
    Into.add(Mark::Segments, By.IsSegment);
    Into.raise(Mark::ReadAxes, llvm::popcount(By.Counters));
  }

private:
  struct Subscripts {
    /// The long loops of the nest that they vary with.
    LoopMask Counters = 0;
    bool IsSlice = false, IsSegment = false, IsIndirect = false, IsFlat = false;
  };

  Subscripts subscriptsOf(const Access &A, const Path &At) const {
    Subscripts By;
    for (const Path::Step &S : At.Steps) {
      if (!S.Index)
        continue;
      LoopMask Moves = S.Index->Varies & Nest;
      if (S.Index->is(Form::Slice)) {
        By.IsSlice = true;
        By.IsSegment |= Moves != 0;
        continue;
      }
      By.Counters |= Moves & longLoops(A);
      By.IsIndirect |= S.Index->has(trait::Loaded) && (!L || Moves);
      By.IsFlat |=
          llvm::popcount(Moves) >= 2 &&
          llvm::count_if(Polynomial(S.Index).factors(), [&](const Value *F) {
            return F->is(Form::Counter) && (F->In->bit() & Nest);
          }) >= 2;
    }
    return By;
  }

  void countArithmetic(const Event &E) {
    const Value *V = E.Subject;
    ++Into[V->isArray() ? Mark::ArrayArithmetic : Mark::ScalarArithmetic];
    Into.add(Mark::RealArithmetic, V->Is == Sort::Real);
    Into.add(Mark::VaryingArithmetic, (E.varies() & Nest) != 0);
    Into.add(Mark::Differences, V->has(trait::Relative));
    Into.add(Mark::ArrayPairs,
             V->is(Form::Operator) && V->Operands.size() == 2 &&
                 llvm::all_of(V->Operands, std::mem_fn(&Value::isArray)));
  }

  /// Each branch counts once, however much stands under it.
  void countTests(const Moment &At) {
    for (const Guard *G = At.Under;
         G && (!L || L->encloses(G->In)) && Tested.insert(G->Site.key()).second;
         G = G->Outer) {
      bool IsOnData = G->Condition->has(trait::Loaded) &&
                      (!L || (G->Condition->Varies & Nest));
      ++Into[IsOnData ? Mark::DataTests : Mark::SteadyTests];
    }
  }

  const Body &B;
  const Loop *L;
  /// L and the loops in it.
  LoopMask Nest;
  Marks &Into;
  llvm::SmallPtrSet<const void *, 8> Tested;
};

} // namespace

std::vector<const Event *> passesOf(const Body &B, const Loop *L) {
  std::vector<const Event *> Passes;
  for (const Event &E : L ? B.T.events(*L) : llvm::ArrayRef(B.T.Events))
    if (E.is(Act::ArrayOperation) && (L ? E.isNear() : E.isOwn()) &&
        isInRegion(E, L))
      Passes.push_back(&E);
  return Passes;
}

void addMarksOfWork(const Body &B, const Loop *L, Marks &Into) {
  const Trace &T = B.T;
  WorkCounter Counter(B, L, Into);
  for (const Event &E : L ? T.events(*L) : llvm::ArrayRef(T.Events))
    if (isInRegion(E, L))
      Counter.count(E);
  for (const Access &A : L ? T.accesses(*L) : llvm::ArrayRef(T.Accesses))
    if (A.isNear() && isInRegion(A, L))
      Counter.count(A);
  ir::Node Text = L ? L->Site : T.Of->body();
  for (Value *V : L ? T.values(*L) : llvm::ArrayRef(T.Values))
    if (V->Site && Text.contains(V->Site) &&
        (L || isInRegion({.In = V->In}, nullptr)))
      Counter.count(V);
}

} // namespace seamscan::patterns

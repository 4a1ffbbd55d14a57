// big-intermediate: an array far larger than what it is made from, and than
// what it is reduced to.

#include "lib/analysis/Shape.h"
#include "patterns/Patterns.h"

namespace seamscan::patterns {
namespace {

constexpr Pattern Big = Pattern::BigIntermediate;

/// The reduction or scatter that shrinks the array again.
const Event *shrinking(const Body &B, const Growth &Grown) {
  for (const Event &E : llvm::ArrayRef(B.T.Events).drop_front(Grown.Event)) {
    auto IsGrown = [&](const Value *V) { return V->Grown == &Grown; };
    if (E.excludes(B.T.Events[Grown.Event]))
      continue;
    if (E.is(Act::Scatter) &&
        !(E.Operands.size() > 1 && E.Operands[1]->isNumber() &&
          !E.Subject->Lib) &&
        llvm::any_of(E.Operands, [&](Value *V) {
          return IsGrown(V) && V->Holds != Sort::Int && !V->Indexes;
        }))
      return &E;
    if (E.is(Act::Reduction) && IsGrown(E.Operands[0]) && !IsGrown(E.Subject) &&
        !E.onErrorPath())
      return &E;
  }
  return nullptr;
}

/// Whether the gathered rows are weighted before they are summed. If not, the
/// gather only selects.
bool isWeighted(const Event &Shrinks) {
  // Pooling over each point's neighbours.
  if (Shrinks.Subject->calls(Role::Extremum) && Shrinks.Subject->isArray() &&
      canUseDevice(Shrinks.Subject->Uses) &&
      (unwrap(Shrinks.Operands[0])->calls(Role::Gather) ||
       (Shrinks.Operands[0]->is(Form::Merge) &&
        llvm::all_of(Shrinks.Operands[0]->Operands,
                     [](Value *Arm) { return Arm->Grown; }))))
    return true;
  return Shrinks.Subject->calls(Role::Reduction) &&
         Shrinks.Subject->isArray() &&
         findSource(Shrinks.Operands[0], [](Value *V) {
           return V->isOperator(ir::Op::Mul) && V->Grown &&
                  llvm::any_of(V->Operands, [](Value *Side) {
                    return !Side->Grown &&
                           llvm::any_of(Side->Axes.Axes, isUnit);
                  });
         });
}

/// Whether a costly function of each distance is summed, as for a potential.
bool isTransformed(const Body &B, const Growth &Grown, const Event &Shrinks) {
  return Shrinks.isOwn() && Shrinks.Subject->calls(Role::Reduction) &&
         llvm::count_if(B.T.Events, [&](const Event &E) {
           return E.is(Act::Arithmetic) && E.Subject->Grown == &Grown &&
                  &E < &Shrinks;
         }) >= 3;
}

/// Whether a function such as `exp` is taken of every element before the sum.
bool isCostly(const Body &B, const Growth &Grown, const Event &Shrinks) {
  return Shrinks.Subject->isArray() &&
         Shrinks.Subject->calls(Role::Reduction) &&
         llvm::any_of(B.T.Events, [&](const Event &E) {
           return E.calls(Role::Math) && E.Subject->Grown == &Grown &&
                  !E.Subject->has(trait::Distance) && &E < &Shrinks;
         });
}

/// `arange(5)[:, None] / 2 + 3`
bool isFewTerms(Value *V) {
  constexpr double Few = 8;
  while (V->is(Form::Operator) && V->Operands.back()->isNumber())
    V = V->Operands[0];
  V = unwrap(arrayOf(unwrap(V)));
  while (V->is(Form::Operator) && V->Operands.back()->isNumber())
    V = V->Operands[0];
  return V->calls(Role::Sequence) && V->Site[0].name() == "arange" &&
         !V->Operands.empty() && V->Operands.size() <= 2 &&
         llvm::all_of(V->Operands, [](const Value *End) {
           return End->isNumber() && std::abs(End->Number) <= Few;
         });
}

///   (a[:, None] * b[None, :]).sum(1)       out.index_add(0, dst, x[src])
void findGrownArray(Body &B, const Event &E) {
  const Growth &Grown = *E.Grown;
  if (Grown.First->has(trait::Symbolic) && Grown.By != Growth::Cause::Gather)
    return B.decline(Big, E.Anchor, "a library fuses it, and forms no array");
  const Event *Shrinks = shrinking(B, Grown);
  if (!Shrinks || (!E.isOwn() && (!Shrinks->isOwn() || B.T.Of->isTopLevel())) ||
      (Grown.AreDistances && !isTransformed(B, Grown, *Shrinks)))
    return;
  bool IsGather = Grown.By == Growth::Cause::Gather;
  if (!E.isNear() || Shrinks->Calls > 2 ||
      (IsGather && isLookUp(Grown.Right, *Shrinks)))
    return;
  // `kernel / kernel.sum()` is the result, and the sum only scales it.
  auto Returns = [&](const Event &Last) {
    return Last.is(Act::Return) && Last.Subject->Grown == &Grown;
  };
  // Row by row, it is so only if the function ends with that.
  auto Normalises = [&](const Event &Last) {
    return Returns(Last) && Last.Subject->isOperator(ir::Op::Div) &&
           derivesFrom(Last.Subject->Operands[1], Shrinks->Subject);
  };
  if (Shrinks->Subject->isArray() ? llvm::any_of(B.T.Events, Normalises)
                                  : llvm::any_of(B.T.Events, Returns))
    return;
  if (!IsGather && Grown.Right &&
      (isFewTerms(Grown.Left) || isFewTerms(Grown.Right)))
    return B.decline(Big, E.Anchor, "one side has only a few terms");
  // So is a filter's table of weights, `outer(g, g)` of a formula of offsets.
  if (!Shrinks->Subject->isArray() && Grown.Right &&
      unwrap(arrayOf(Grown.Left)) == unwrap(arrayOf(Grown.Right)) &&
      findSource(Grown.Left, [](Value *V) { return V->calls(Role::Sequence); }))
    return;
  // Masks and indices are the small companions of the data.
  if (Grown.First->Indexes || Grown.First->Holds == Sort::Int ||
      (Grown.First->Holds == Sort::Bool && !Grown.First->isComparison()) ||
      Grown.First->isOperator(ir::Op::BitOr))
    return;
  bool Accumulates = Shrinks->is(Act::Scatter) && Shrinks->Lib;
  // A framework plans a product's sums itself, but not a scatter after it.
  if (Grown.First->calls(Role::Dense) && !IsGather && !Accumulates)
    return;
  if (IsGather ? !Accumulates &&
                     !(Shrinks->is(Act::Reduction) && isWeighted(*Shrinks))
               : Shrinks->is(Act::Scatter) && !Accumulates)
    return;

  std::string Axes =
      Grown.First->Axes.isClosed() &&
              llvm::all_of(Grown.First->Axes.Axes, [](Value *V) { return V; })
          ? " " + describe(Grown.First->Axes)
          : "";
  std::string Made =
      IsGather ? "gathers a row of " + source(Grown.Left) +
                     " for every entry of " + source(Grown.Right)
      : Grown.Right
          ? "forms an array" + Axes + " over every pair of " +
                both(Grown.Left, Grown.Right)
          : "holds a window of " + source(Grown.Left) + " for every element";
  bool IsCostly = isCostly(B, Grown, *Shrinks);
  // `x - mean[:, None]` grows nothing, but `x[:, None] - centres` as a rule
  // does.
  bool IsDoubtful =
      Grown.By == Growth::Cause::PerhapsPairs &&
      ((llvm::none_of(Grown.Left->Axes.Axes, isUnit) && !IsCostly) ||
       !Shrinks->Subject->isArray() || !Grown.First->isOperator(ir::Op::Sub));
  Confidence Sure = IsDoubtful ? Confidence::Low : Confidence::Medium;
  Finding &F = B.report(
      Big, Sure, E.Anchor,
      Made + (Accumulates ? ", then scatters it back" : ", then reduces it"),
      Grown.Left);
  F.weigh(!IsGather && !IsCostly && !canUseDevice(Grown.First->Uses) &&
              Grown.First->Axes.Axes.size() < 3,
          3, "it is a plain matrix on the host");
  F.Size = Axes.empty() ? "" : "forms" + Axes;
  notePlace(F, *Shrinks, Accumulates ? "it is scattered" : "it is reduced");
}

/// A term for every pair, from the product of two tables:
///   (weights * exp(1j * (waves @ positions.T))).sum(axis=1)
void findSummedTerms(Body &B, const Event &Sum) {
  auto IsProduct = [](Value *V) {
    return (V->isOperator(ir::Op::MatMul) || V->calls(Role::Dot) ||
            V->calls(Role::Dense)) &&
           V->Operands.size() == 2 && V->Operands[1]->calls(Role::Transpose);
  };
  // Scaling and shifting keep the pairs; anything else may not.
  auto Through = [](Value *V, auto Accepts) -> Value * {
    llvm::SmallVector<Value *, 16> Terms{V};
    for (size_t I = 0; I < Terms.size() && I < 24; ++I) {
      if (Accepts(Terms[I]))
        return Terms[I];
      if (Terms[I]->is(Form::Operator) && Terms[I]->O <= ir::Op::Div)
        llvm::append_range(Terms, Terms[I]->Operands);
    }
    return nullptr;
  };
  Value *Product = nullptr;
  Through(Sum.Operands[0], [&](Value *V) {
    return V->calls(Role::Math) && !V->Operands.empty() &&
           (Product = Through(V->Operands[0], IsProduct));
  });
  if (!Product || !B.T.Of->Def.contains(Product->Site) ||
      differentiates(Product->Uses))
    return;
  Finding &F = B.report(Big, Confidence::Medium, Product->Site,
                        "forms a term for every pair of " +
                            both(Product->Operands[0], Product->Operands[1]) +
                            ", then reduces it",
                        Product->Operands[0]);
  notePlace(F, Sum, "it is reduced");
}

const Moment *reductionOf(const Body &B, Value *Table, const Loop &After) {
  for (const Access &A :
       llvm::ArrayRef(B.T.Accesses).drop_front(After.Accesses.End))
    if (A.How == Access::Mode::Read && A.Place->is(Form::Element) &&
        rootOf(A.Place) == Table && A.In &&
        A.In->Data.Class == Dependence::Reduction)
      return &A;
  for (const Event &E : llvm::ArrayRef(B.T.Events).drop_front(After.Events.End))
    if ((E.calls(Role::Reduction) || E.calls(Role::Extremum)) &&
        !E.Operands.empty() && !E.Operands[0]->is(Form::Element) &&
        rootOf(E.Operands[0]) == Table)
      return &E;
  return nullptr;
}

///   t = new float[n * m]; for (i...) for (j...) t[i * m + j] = ...;
///   for (i...) for (j...) sum[i] += t[i * m + j];
void findFilledTable(Body &B, const Access &Fill) {
  Value *Table = rootOf(Fill.Place);
  LoopMask Long = longLoops(Fill) & Fill.Place->Varies;

  auto IsInput = [&](Value *V) {
    return V->is(Form::Element) && (V->Varies & Long);
  };
  if (!isLocal(Table) || Table->In || (Long & (Long - 1)) == 0 ||
      !findSource(Fill.Stored, IsInput))
    return;
  // In Python, a cell that takes a whole reduction is smaller than its inputs.
  const Value *Entry = Fill.Stored;
  if (B.isPython() && Entry->calls(Role::Reduction) &&
      !Entry->has(trait::Distance) && Entry->Operands[0]->Holds == Sort::Bool)
    return;
  // Each input has fewer axes than the table.
  if (findSource(Fill.Stored, [&](Value *V) {
        return V->is(Form::Element) && (V->Varies & Long) == Long;
      }))
    return;
  const Loop *Filling = B.parallelAround(Fill, Long);
  if (!Filling || B.isFound(Big, *Filling) || isMatrixProduct(B, *Filling) ||
      llvm::any_of(B.T.Events, [&](const Event &E) {
        return E.is(Act::Return) && E.Subject->Is > Sort::Text &&
               derivesFrom(E.Subject, Table) && unwrap(E.Subject) == Table;
      }))
    return;
  if (const Moment *Reduces = reductionOf(B, Table, *Filling)) {
    Finding &F = B.report(Big, Confidence::Medium, Filling->Site,
                          "fills " + code(nameOf(Table)) +
                              " for every pair, then reduces it",
                          Fill.Stored);
    notePlace(F, *Reduces, "it is reduced");
  }
}

} // namespace

void findBigIntermediate(Body &B) {
  for (const Event &E : B.T.Events)
    if (E.is(Act::Growth) && !E.onErrorPath())
      findGrownArray(B, E);
  findGatheredRows(B);
  for (const Event &E : B.T.Events)
    if (E.is(Act::Reduction) && E.isOwn() && E.Subject->isArray() &&
        E.Subject->calls(Role::Reduction) && !B.has(Big))
      findSummedTerms(B, E);
  for (const Access &A : B.T.Accesses)
    if (A.How == Access::Mode::Write && A.In && A.In->In && A.isOwn())
      findFilledTable(B, A);
}

} // namespace seamscan::patterns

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

/// One value for each group that is spread over its members, or a property of
/// each one's kind: `total[batch]`, `radius[species[sender]]`.
bool isLookUp(Value *Indices, const Event &Shrinks) {
  Indices = unwrap(Indices);
  // `where(mask)[0]` names each row at most once.
  if (Value *Of = Indices->is(Form::Element) ? Indices->Operands[0] : nullptr;
      Of && (Of->calls(Role::Compact) || Of->calls(Role::Select)) &&
      Indices->Operands[1]->isNumber(0) && Indices->Site.is(ir::Kind::Index))
    return true;
  return (Indices->is(Form::Element) && Indices->Operands[1]->isArray() &&
          Indices->Operands[1]->Holds != Sort::Bool && Indices->Grown) ||
         (Shrinks.is(Act::Scatter) &&
          llvm::any_of(Shrinks.Operands,
                       [&](Value *V) { return unwrap(V) == Indices; }));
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
  if (!Shrinks->Subject->isArray() && llvm::any_of(B.T.Events, Returns))
    return;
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

/// A scatter whose rows were read by indices of no declared type. Only its use
/// shows that read to be a gather.
///   segment_sum(features[senders], receivers)
void findUntypedGather(Body &B, const Event &Scatter) {
  for (Value *Operand : Scatter.Operands) {
    bool IsRows = isPlace(Operand) || Operand->is(Form::Operator) ||
                  Operand->is(Form::Merge) ||
                  (Operand->is(Form::Result) &&
                   (!Operand->Lib || Operand->calls(Role::Layer) ||
                    Operand->calls(Role::Vectorize)));
    Value *Rows = IsRows && !Operand->Grown
                      ? findSource(Operand, isUntypedGather)
                      : nullptr;
    if (!Rows || Rows->Indexes || Scatter.Calls > 2 ||
        isLookUp(Rows->Operands[1], Scatter) || Rows->Operands.size() > 2 ||
        !B.T.Of->Def.contains(Rows->Site) ||
        (!Scatter.isOwn() && !llvm::any_of(Scatter.Operands, [&](Value *V) {
          return (V->is(Form::Operator) || V->is(Form::Result)) &&
                 derivesFrom(V, Rows);
        })))
      continue;
    Finding &F =
        B.report(Big, Confidence::Medium, Rows->Site,
                 "gathers a row of " + source(Rows->Operands[0]) +
                     " for every entry of " + code(nameOf(Rows->Operands[1])) +
                     ", then scatters it back",
                 Rows->Operands[0]);
    return notePlace(F, Scatter, "it is scattered");
  }
}

/// The table that V's rows were gathered from, if they were.
Value *gatheredFrom(Value *V) {
  if (V->Grown && V->Grown->By == Growth::Cause::Gather &&
      !V->is(Form::Operator))
    return V->Grown->Left;
  V = unwrap(V);
  return isUntypedGather(V) &&
                 llvm::any_of(V->Operands.drop_front(),
                              [](Value *Index) {
                                return Index->is(Form::Input) &&
                                       Index->Site.is(ir::Kind::Declare);
                              })
             ? V->Operands[0]
             : nullptr;
}

/// An array with an axis for each point's neighbours:
///   points[neighbours] - points[:, None]      (values[nearest] *
///   weights).sum(1)
void findNeighbourhoods(Body &B, const Event &E) {
  Value *V = E.Subject;
  bool Weighs = V->isOperator(ir::Op::Mul);
  if (!Weighs && !V->isOperator(ir::Op::Sub))
    return;
  for (size_t Side : {0, 1}) {
    Value *Rows = V->Operands[Side], *Other = V->Operands[1 - Side];
    Value *Table = gatheredFrom(Rows);
    // `v[f] - v[f][:, :1]` is each face from its own first corner.
    if (!Table || Other->is(Form::Constant) ||
        (!Weighs && findSource(Other, [&](Value *Part) {
          return gatheredFrom(Part) == Table;
        })))
      continue;
    auto Sums = [&](const Event &Later) {
      return Later.is(Act::Reduction) && Later.Operands[0] == V &&
             Later.Subject->isArray() && Later.Subject->calls(Role::Reduction);
    };
    llvm::ArrayRef<Value *> Axes = Other->Axes.Axes;
    auto Measures = [&](const Event &Later) {
      return Later.is(Act::Distance) && Later.Subject->Difference == V;
    };
    // With no axis of coordinates after the unit one, it is of the same table,
    // or the offsets are measured.
    bool IsCentre = Axes.size() > 1 &&
                    llvm::any_of(Axes.drop_front(), isUnit) &&
                    (!isUnit(Axes.back()) || unwrap(arrayOf(Other)) == Table ||
                     llvm::any_of(B.T.Events, Measures)) &&
                    !unwrap(arrayOf(Other))->calls(Role::Reduction);
    if (Weighs
            ? !Rows->Grown && Other->isArray() && !gatheredFrom(Other) &&
                  llvm::none_of(Axes, isUnit) && llvm::any_of(B.T.Events, Sums)
            : IsCentre && (Rows->Axes.Axes.empty() ||
                           !isUnit(Rows->Axes.Axes.back()))) {
      B.report(Big, Confidence::Medium, E.Site,
               "gathers the neighbours of every element from " + source(Table) +
                   (Weighs ? ", then weighs and sums them"
                           : ", and forms the offset of each"),
               Table);
      return;
    }
  }
}

/// The table and the indices of `x[rows]` or `x.index_select(0, rows)`.
std::pair<Value *, Value *> rowsOf(Value *V) {
  V = unwrap(V);
  if (V->Varies)
    return {};
  if (V->Grown && V->Grown->First == V &&
      V->Grown->By == Growth::Cause::Gather && V->calls(Role::Gather) &&
      V->Site[0].name() == "index_select")
    return {unwrap(V->Grown->Left), V->Grown->Right};
  if (!V->is(Form::Element))
    return {};
  Value *Index = V->Operands[1];
  bool IsHandedIn = isUntypedGather(V) && V->Operands.size() == 2 &&
                    Index->is(Form::Input) && Index->Site.is(ir::Kind::Declare);
  if (IsHandedIn ||
      (V->isArray() && Index->isArray() && Index->Holds != Sort::Bool))
    return {V->Operands[0], Index};
  return {};
}

/// A row for both ends of every edge, which leaves one number, or one row for
/// each node:
///   abs(x[source] - x[target]).sum(-1)     (x[near] - x[own]).max(-1)
void findEdgeRows(Body &B, const Event &E) {
  Value *V = E.Subject;
  if ((!V->isOperator(ir::Op::Sub) && !V->isOperator(ir::Op::Mul)) ||
      (V->Uses != Framework::None && !canUseDevice(V->Uses)))
    return;
  // x[head] + shift[kind] - x[tail]
  Value *From = V->Operands[0];
  while (From->is(Form::Operator) && From->O <= ir::Op::Mul)
    From = From->Operands[0];
  auto [Table, Sources] = rowsOf(From);
  auto [Same, Targets] = rowsOf(V->Operands[1]);
  if (!Table || Table != Same || Sources == Targets)
    return;
  for (const Event &Later :
       llvm::ArrayRef(B.T.Events).drop_front(&E - B.T.Events.data())) {
    if (!Later.isOwn() || Later.Operands.empty())
      continue;
    // Only PyTorch calls an axis `dim`.
    bool IsOnDevice = canUseDevice(V->Uses) ||
                      llvm::any_of(Later.Site.children(), [](ir::Node N) {
                        return N.is(ir::Kind::Keyword) && N.name() == "dim";
                      });
    bool Reduces =
        Later.is(Act::Reduction) && Later.Subject->isArray() &&
        (Later.Operands[0] == V ||
         llvm::is_contained(Later.Operands[0]->Operands, V)) &&
        (!Later.Subject->calls(Role::Norm) || From != V->Operands[0]);
    bool Scatters = (Later.is(Act::Call) || Later.is(Act::UnknownCall)) &&
                    llvm::is_contained(Later.Operands, V) &&
                    (llvm::is_contained(Later.Operands, Sources) ||
                     llvm::is_contained(Later.Operands, Targets));
    if (!IsOnDevice || (!Reduces && !Scatters))
      continue;
    Finding &F = B.report(
        Big, Confidence::Medium, E.Site,
        "gathers a row of " + source(Table) +
            " for both ends of every pair, then " +
            (Reduces ? "reduces it"
                     : "hands it to " + callee(Later) + " with its ends"),
        Table);
    return notePlace(F, Later, Reduces ? "it is reduced" : "it is handed on");
  }
}

/// A layer's output for every edge, of which something is summed for each node:
///   scores = attend(hidden[sources]); scatter_max(scores, targets)
void findEdgeFeatures(Body &B, const Event &Scatter) {
  auto IsFeatures = [&](Value *V) {
    return V->Grown && V->Grown->First == V &&
           V->Grown->By == Growth::Cause::Gather && V->is(Form::Element) &&
           unwrap(V->Grown->Left)->calls(Role::Layer) &&
           B.T.Of->Def.contains(V->Site);
  };
  for (Value *Operand : Scatter.Operands)
    if (Value *Rows =
            Scatter.isOwn() ? findSource(Operand, IsFeatures) : nullptr) {
      Finding &F = B.report(Big, Confidence::Medium, Rows->Site,
                            "gathers a row of " + source(Rows->Operands[0]) +
                                " for every entry of " +
                                code(nameOf(Rows->Operands[1])) +
                                ", and scatters what it makes of them",
                            Rows->Operands[0]);
      return notePlace(F, Scatter, "it is scattered");
    }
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
  for (const Event &E : B.T.Events)
    for (auto *Find : {findUntypedGather, findEdgeFeatures})
      if (E.is(Act::Scatter) && E.Lib && !B.has(Big))
        Find(B, E);
  for (const Event &E : B.T.Events)
    for (auto *Find : {findNeighbourhoods, findEdgeRows})
      if (E.is(Act::Arithmetic) && E.isOwn() && B.isPython() && !B.has(Big))
        Find(B, E);
  for (const Event &E : B.T.Events)
    if (E.is(Act::Reduction) && E.isOwn() && E.Subject->isArray() &&
        E.Subject->calls(Role::Reduction) && !B.has(Big))
      findSummedTerms(B, E);
  for (const Access &A : B.T.Accesses)
    if (A.How == Access::Mode::Write && A.In && A.In->In && A.isOwn())
      findFilledTable(B, A);
}

} // namespace seamscan::patterns

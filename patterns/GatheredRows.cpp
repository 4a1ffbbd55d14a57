// big-intermediate, where rows are gathered for every edge or neighbour, and
// only their use shows how large the array is.

#include "lib/analysis/Shape.h"
#include "patterns/Patterns.h"

namespace seamscan::patterns {
namespace {

constexpr Pattern Gathered = Pattern::BigIntermediate;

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
        B.report(Gathered, Confidence::Medium, Rows->Site,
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
      B.report(Gathered, Confidence::Medium, E.Site,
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
        Gathered, Confidence::Medium, E.Site,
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
      Finding &F = B.report(Gathered, Confidence::Medium, Rows->Site,
                            "gathers a row of " + source(Rows->Operands[0]) +
                                " for every entry of " +
                                code(nameOf(Rows->Operands[1])) +
                                ", and scatters what it makes of them",
                            Rows->Operands[0]);
      return notePlace(F, Scatter, "it is scattered");
    }
}

} // namespace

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

void findGatheredRows(Body &B) {
  for (const Event &E : B.T.Events)
    for (auto *Find : {findUntypedGather, findEdgeFeatures})
      if (E.is(Act::Scatter) && E.Lib && !B.has(Gathered))
        Find(B, E);
  for (const Event &E : B.T.Events)
    for (auto *Find : {findNeighbourhoods, findEdgeRows})
      if (E.is(Act::Arithmetic) && E.isOwn() && B.isPython() &&
          !B.has(Gathered))
        Find(B, E);
}

} // namespace seamscan::patterns

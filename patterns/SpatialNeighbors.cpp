// spatial-neighbors: pair tests, and radius and nearest searches.

#include "lib/analysis/Shape.h"
#include "patterns/Patterns.h"

namespace seamscan::patterns {
namespace {

constexpr Pattern Spatial = Pattern::SpatialNeighbors;
constexpr std::string_view NoSelection = "nothing selects among the distances";

/// Whether V is the distance, perhaps rooted, scaled, stored or reshaped.
bool isMeasure(Value *V, const Value *Distance, unsigned Steps = 10) {
  if (V == Distance)
    return true;
  if (Steps == 0 || V->Id < Distance->Id || !V->has(trait::Distance) ||
      V->isComparison() || V->calls(Role::Reduction) || V->calls(Role::Dense))
    return V->Stored && Steps > 0 && isMeasure(V->Stored, Distance, Steps - 1);
  if (V->Stored && isMeasure(V->Stored, Distance, Steps / 2))
    return true;
  bool Mixes =
      V->isOperator(ir::Op::Mul) &&
      llvm::none_of(V->Operands, [](Value *Side) { return Side->isNumber(); });
  return !Mixes && llvm::any_of(V->Operands.take_front(3), [&](Value *Operand) {
    return isMeasure(Operand, Distance, Steps - 1);
  });
}

/// The comparison or search that a distance is put to, if any.
const Event *selectionOf(const Body &B, const Event &From) {
  const Value *Distance =
      From.is(Act::Distance) ? From.Subject->Operands[0] : From.Subject;
  for (const Event &E :
       llvm::ArrayRef(B.T.Events).drop_front(&From - B.T.Events.data()))
    if (E.is(Act::Selection) && isMeasure(E.Subject, Distance))
      return &E;
  return nullptr;
}

/// `length < 1e-9` and `length < finfo(float).eps` only guard a division.
bool guardsDivision(const Event &Selection) {
  constexpr double Tiny = 1e-5;
  if (Selection.Operands.empty())
    return false;
  const Value *Bound = Selection.Operands[0];
  if (Bound->isNumber())
    return Bound->Number < Tiny;
  return Bound->is(Form::External) ||
         (Bound->is(Form::Member) && Bound->Operands[0]->calls(Role::Inert));
}

/// norm(points - p), or norm(points[i + 1:] - points[i])
bool isRowAgainstAll(Value *Row, Value *All, LoopMask Long) {
  auto IsSliced = [](Value *V) {
    return V->is(Form::Element) && V->Operands[1]->is(Form::Slice);
  };
  // Both may belong to one frame of a sequence.
  if (Row->is(Form::Element) && Row->Operands[0] == All && !IsSliced(Row) &&
      (Row->Varies & Long & ~All->Varies))
    return true;
  if (!(Row->Varies & Long) || (IsSliced(Row) && (All->Varies & Long)))
    return false;
  // `array([w, h]) / 2` is one point.
  Value *Written = unwrap(All->is(Form::Operator) ? All->Operands[0] : All);
  if (Written->is(Form::Tuple))
    return false;
  return (All->Varies & Long) ? IsSliced(All) && Row->is(Form::Element)
                              : All->isArray() || All->Is == Sort::Unknown;
}

/// for a, b in combinations(points, 2)
bool areFactors(Value *Left, Value *Right) {
  auto IsFactor = [](Value *V) {
    return V->is(Form::Element) && V->Operands[0]->is(Form::Element) &&
           (V->Operands[0]->Operands[0]->calls(Role::Product) ||
            V->Operands[0]->Operands[0]->calls(Role::Combinations));
  };
  Value *One = findSource(Left, IsFactor), *Other = findSource(Right, IsFactor);
  return One && Other && One != Other && !derivesFrom(Left, Other) &&
         !derivesFrom(Right, One);
}

/// One pick after another, each by its distance from all the points:
///   for _ in range(n):
///       gap = minimum(gap, norm(points - points[last])); last = argmax(gap)
void findPicks(Body &B, const Event &E) {
  const Loop &L = *E.In;
  if (!E.isOwn() || !E.Subject->isArray() || L.isShort() || L.Over ||
      B.facts(L).IsFewByDefault || B.isFound(Spatial, L))
    return;
  Value *All = E.Subject->Difference->Operands[0],
        *Pick = E.Subject->Difference->Operands[1];
  if (All->Varies)
    std::swap(All, Pick);
  auto IsSought = [](Value *V) { return V->calls(Role::Search); };
  auto Picks = [&](const CarriedVariable &V) {
    return V.Recurs && !V.Top->OnlyGrows && findSource(V.Next, IsSought) &&
           llvm::is_contained(unwrap(Pick)->Operands, V.Top);
  };
  if (All->Varies || !unwrap(Pick)->is(Form::Element) ||
      unwrap(unwrap(Pick)->Operands[0]) != unwrap(All) ||
      llvm::none_of(L.Variables, Picks))
    return;
  Finding &F = B.report(
      Spatial, Confidence::Medium, L.Site,
      "picks one of " + source(All) +
          " after another, and measures the distance from each pick to all",
      All);
  F.Yields = canUseDevice(E.Subject->Uses);
  notePlace(F, E, "the distances are computed");
}

///   for p in points:
///       for q in others:
///           if norm(p - q) < radius: ...
void findPairLoops(Body &B, const Event &E) {
  Value *Left = E.Subject->Difference->Operands[0],
        *Right = E.Subject->Difference->Operands[1];
  LoopMask Long = longLoops(E) & E.Subject->Varies,
           OfLeft = Left->Varies & Long, OfRight = Right->Varies & Long;

  // `dot(d, d)` is of one offset.
  bool IsWhole = E.Subject->isArray() &&
                 !E.Subject->Operands[0]->calls(Role::Dot) &&
                 (isRowAgainstAll(Left, Right, Long) ||
                  isRowAgainstAll(Right, Left, Long));
  bool IsProduct = OfLeft && areFactors(Left, Right);
  if (!IsWhole && !IsProduct && (!OfLeft || !OfRight || OfLeft == OfRight))
    return;
  const Loop *Outer = outermost(E, Long), *Axis = B.parallelAround(E, Long);
  // Of a search inside a callee, the callee tells.
  unsigned Foreign = 0;
  for (const Loop *L = E.In; L; L = L->In)
    Foreign += !L->isOwn() && (L->bit() & Long) ? 1 : 0;
  if (!Outer->isOwn() || Foreign > 1 || (IsWhole && !E.isNear()))
    return;
  const Event *Selection = selectionOf(B, E);
  bool IsAllPairs = IsWhole || IsProduct || areOfTwoLoops(Left, Right, Long);
  // A loop that does not count follows links or a stack, and may pass most by.
  bool Walks = false;
  for (const Loop *L = E.In; L && L != Axis; L = L->In)
    Walks |= !L->Counter && (L->bit() & (OfLeft ^ OfRight));
  // So does a callee that recurses.
  Walks |=
      !E.isOwn() && llvm::any_of(B.T.events(*Outer), [&](const Event &Call) {
        return Call.is(Act::Call) && Call.Site == E.Anchor &&
               B.Calls.effectsOf(*Call.Callee).has(Effect::Recursion);
      });
  if (IsWhole && !Selection)
    return;
  bool IsInnermost = Axis && !IsWhole && !IsProduct && Axis->bit() * 2 > Long;
  if (!Axis || (IsInnermost && !Selection))
    return B.decline(Spatial, Outer->Site,
                     "it measures distances, but " + B.facts(*Outer).Obstacle);
  if (B.isFound(Spatial, *Axis))
    return;

  std::string Points = both(Left, Right);
  std::string Message =
      !IsAllPairs
          ? "measures the distance from each of " +
                source(OfLeft < OfRight ? Left : Right) + " to its neighbours"
      : Walks && Axis
          ? "measures the distance from each of " +
                source(OfLeft < OfRight ? Left : Right) + " to those of " +
                source(OfLeft < OfRight ? Right : Left) + " that a walk reaches"
      : Selection ? "tests the distance of every pair of " + Points
                  : "measures the distance of every pair of " + Points;
  Finding &F =
      B.report(Spatial,
               IsAllPairs && Selection && !IsInnermost ? Confidence::High
                                                       : Confidence::Medium,
               Axis->Site, Message, Left);
  // Neighbours that are not read from a list are those of a grid.
  Value *Neighbour = findSource(OfLeft < OfRight ? Right : Left,
                                [](Value *V) { return V->is(Form::Element); });
  auto IsListed = [](Value *V) {
    Value *Index = V->is(Form::Element) ? V->Operands[1] : nullptr;
    // for (k = first[cell]; k < last[cell]; ++k)
    return Index && (Index->is(Form::Counter) ? Index->Operands[0] : Index)
                        ->has(trait::Loaded);
  };
  F.Yields = !IsAllPairs && !(Neighbour && findSource(Neighbour, IsListed));
  F.Sure = F.Yields ? Confidence::Low : F.Sure;
  F.weigh(B.isPython() && IsAllPairs && !Selection, 2, NoSelection);
  notePlace(F, E, "the distance is computed");
  if (Selection)
    notePlace(F, *Selection, "and selected on");
  const Loop *One = outermost(E, OfLeft & ~OfRight),
             *Other = outermost(E, OfRight & ~OfLeft);
  if (One && Other && !tripsOf(*One).empty() && !tripsOf(*Other).empty())
    F.Size = tripsOf(*One) + "×" + tripsOf(*Other) + " pairs";
}

bool isHighDimensional(Value *Points) {
  const Shape &S = unwrap(Points)->Axes;
  Value *Last = S.isClosed() && S.Axes.size() > 1 ? S.Axes.back() : nullptr;
  return (Last && Last->isNumber() && Last->Number > 8) ||
         findSource(Points, [](Value *V) {
           return V->calls(Role::Layer) || V->calls(Role::Convolution);
         });
}

/// `[p]`, or `p.reshape(1, -1)`.
bool isOnePoint(const Value *V) {
  return V && ((V->is(Form::Tuple) && V->Operands.size() == 1) ||
               (V->Axes.isClosed() && V->Axes.Axes.size() == 2 &&
                isUnit(V->Axes.Axes[0])));
}

///   d = norm(a[:, None] - b[None], axis=-1); d.argmin(1)
void findPairArrays(Body &B, const Event &E) {
  const Growth &Grown = *E.Grown;
  const Event *Measured = nullptr;
  for (const Event &Later : llvm::ArrayRef(B.T.Events).drop_front(Grown.Event))
    if (!Measured && Later.is(Act::Distance) && Later.Subject->Difference &&
        Later.Subject->Difference->Grown == &Grown)
      Measured = &Later;
  bool IsGiven = Grown.AreDistances || (Grown.First->calls(Role::Vectorize) &&
                                        Grown.First->has(trait::Distance));
  if (!Measured && !IsGiven)
    return;
  // The norm of a whole residual is one number, not one for each pair.
  if (Measured && Grown.By == Growth::Cause::PerhapsPairs &&
      !Measured->Subject->isArray())
    return;
  // In `((points - p[:, None]) ** 2).sum(axis=0)`, the rows are coordinates.
  if (const Value *Sum = Measured ? Measured->Subject->Operands[0] : nullptr;
      Sum && Grown.By == Growth::Cause::PerhapsPairs && Sum->Lib &&
      Sum->Operands.size() == 2 && Sum->Operands[1]->isNumber(0))
    return;
  const Event *Selection = selectionOf(B, Measured ? *Measured : E);
  const Event &Last = Selection ? *Selection : Measured ? *Measured : E;
  if (!E.isOwn() && (!Last.isOwn() || Grown.First->calls(Role::PairDistance)))
    return;
  if (Grown.AreDistances && (isOnePoint(Grown.Left) || isOnePoint(Grown.Right)))
    return B.decline(Spatial, E.Anchor, "one side is a single point");
  if (isHighDimensional(Grown.Left))
    return B.decline(Spatial, E.Anchor,
                     "these are feature vectors, not points in space");
  if (!Selection && !Measured)
    return B.decline(
        Spatial, E.Anchor,
        "a library computes all distances, and nothing selects among them");
  Finding &F = B.report(
      Spatial,
      Selection && Grown.By == Growth::Cause::Pairs ? Confidence::High
                                                    : Confidence::Medium,
      E.Anchor,
      std::string(Selection ? "tests" : "measures") +
          " the distance of every pair of " + both(Grown.Left, Grown.Right),
      Grown.Left);
  F.Yields = !Selection || (E.In && E.In->Data.Class == Dependence::Carried);
  F.weigh(B.isPython() && !Selection, 2, NoSelection);
  notePlace(F, Last,
            Selection ? "the distances are selected on"
                      : "the distances are computed");
}

///   tree.query_ball_point(points, r)
void findQueries(Body &B, const Event &E) {
  // The point may be a global or a member that each iteration fills anew.
  LoopMask Varies = E.varies();
  if (E.In && !B.isPython() && E.Operands.size() > 1 &&
      llvm::any_of(B.T.events(*E.In), [&](const Event &Before) {
        return &Before < &E && Before.Discarded &&
               (Before.varies() & E.In->bit()) &&
               llvm::any_of(
                   Before.Operands,
                   [&](Value *V) { return V == E.Operands[1]; });
      }))
    Varies |= E.In->bit();
  const Loop *Axis = B.parallelAround(E, Varies);
  if (!E.isOwn() &&
      (!Axis || !E.isNear() || E.Operands.size() < 2 ||
       (!E.Operands.empty() && E.Operands[0]->Varies >= Axis->bit())))
    return;
  if (Axis && B.isFound(Spatial, *Axis))
    return;
  // One query that is put to each of a few indices.
  if (Axis && E.Operands.size() > 1 && (E.Operands[0]->Varies & Axis->bit()) &&
      llvm::none_of(E.Operands.drop_front(),
                    [&](Value *V) { return V->Varies >= Axis->bit(); }) &&
      !B.isPython())
    return;
  // One point, with one radius after another.
  if (Axis && B.isPython() && E.Operands.size() > 2 &&
      (E.Operands[0]->Varies | E.Operands[1]->Varies) < Axis->bit())
    return B.decline(Spatial, E.Anchor, "it asks about one point each time");
  // A single point is no batch of queries.
  bool IsSingle = E.Operands.size() > 1 &&
                  (E.Operands[1]->is(Form::Tuple) || !B.isPython()) &&
                  !(longLoops(E) & Varies);
  // Each query follows from the one before.
  IsSingle |= B.isPython() && E.In && E.In->Data.Class == Dependence::Carried &&
              (E.varies() & E.In->bit());
  Value *Data = E.Operands.size() > 1 && E.Operands[1]->Is > Sort::Text
                    ? E.Operands[1]
                : E.Operands.empty() ? nullptr
                                     : E.Operands[0];
  Finding &F = B.report(Spatial,
                        Axis       ? Confidence::High
                        : IsSingle ? Confidence::Low
                                   : Confidence::Medium,
                        Axis ? Axis->Site : E.Anchor,
                        "searches a spatial index on the CPU with " +
                            callee(E) + (Axis ? ", one query at a time" : ""),
                        Data);
  if (Axis)
    notePlace(F, E, "the query is made");
}

///   vmap(lambda p: argmin(norm(p - others, axis=-1)))(points)
void findMappedPairs(Body &B, const Event &E) {
  auto Map = llvm::find_if(B.T.Values, [&](const Value *V) {
    return V->is(Form::Result) && V->calls(Role::Vectorize) &&
           V->Id > E.Subject->Id && V->Site == E.Anchor;
  });
  // Distances that are reduced again are many for each mapped point.
  auto Reduces = [&](const Event &Later) {
    return Later.is(Act::Reduction) && Later.Anchor == E.Anchor &&
           &Later > &E &&
           derivesFrom(Later.Operands[0], E.Subject->Operands[0]);
  };
  if (Map == B.T.Values.end() || !E.Subject->isArray() || E.Calls > 2 ||
      B.has(Spatial) || E.Subject->Difference->Grown ||
      llvm::none_of(B.T.Events, Reduces))
    return;
  Value *Left = E.Subject->Difference->Operands[0],
        *Right = E.Subject->Difference->Operands[1];
  const Event *Selection = selectionOf(B, E);
  Finding &F =
      B.report(Spatial, Confidence::Medium, E.Anchor,
               std::string(Selection ? "tests" : "measures") +
                   " the distance of every pair of " + both(Left, Right),
               Left);
  notePlace(F, E, "the distances of one are computed");
}

///   knn_points(points, others)
void findDeviceSearch(Body &B, const Event &E) {
  if (!E.isOwn() || E.Operands.empty() || B.has(Spatial))
    return;
  if (isHighDimensional(E.Operands[0]))
    return B.decline(Spatial, E.Site,
                     "these are feature vectors, not points in space");
  B.report(Spatial, Confidence::Medium, E.Site,
           "searches for the neighbours of " + source(E.Operands[0]) +
               " with a library's " + callee(E),
           E.Operands[0])
      .Yields = true;
}

///   for i, j in candidates: if norm(x[i] - x[j]) < cutoff: ...
void findListedPairLoop(Body &B, const Event &E) {
  auto PointOf = [&](Value *Side) {
    return findSource(Side, [&](Value *V) {
      return V->is(Form::Element) && V->Operands[1]->has(trait::Loaded) &&
             (V->Operands[1]->Varies & longLoops(E)) && !V->Operands[0]->Varies;
    });
  };
  Value *One = PointOf(E.Subject->Difference->Operands[0]),
        *Other = PointOf(E.Subject->Difference->Operands[1]);
  const Loop *Axis = B.parallelAround(E, E.Subject->Varies);
  if (!One || !Other || One == Other ||
      One->Operands[0] != Other->Operands[0] || !Axis || !E.isNear() ||
      B.isFound(Spatial, *Axis) || B.facts(*Axis).Does.has(Effect::Determinant))
    return;
  const Event *Selection = selectionOf(B, E);
  if (!Selection || Selection->Operands.empty() || guardsDivision(*Selection))
    return;
  Finding &F = B.report(Spatial, Confidence::Medium, Axis->Site,
                        "tests the distance of each candidate pair of " +
                            code(nameOf(arrayOf(One))),
                        arrayOf(One));
  notePlace(F, *Selection, "the distances are selected on");
}

///   norm(points[first] - points[second], axis=1) < cutoff
void findListedPairs(Body &B, const Event &E) {
  Value *Offsets = E.Subject->Difference;
  const Event *Selection =
      Offsets->Grown && Offsets->Grown->By == Growth::Cause::Gather
          ? selectionOf(B, E)
          : nullptr;
  // The norm of a whole residual is one number.
  if (!Selection || guardsDivision(*Selection) || B.has(Spatial) ||
      (B.isPython() && !E.Subject->isArray()))
    return;
  Finding &F = B.report(Spatial, Confidence::Medium, E.Site,
                        "tests the distance of each candidate pair of " +
                            source(Offsets->Grown->Left),
                        Offsets->Grown->Left);
  notePlace(F, *Selection, "the distances are selected on");
}

///   metric(points, points[candidates]) < cutoff
void findCandidatePairs(Body &B, const Event &E) {
  auto IsGathered = [&](Value *V) {
    return V->has(trait::Gathered) && V->is(Form::Element) &&
           V->Operands[0] == E.Operands[0];
  };
  if (E.Operands.size() < 2 || !IsGathered(E.Operands[1]))
    return;
  for (Value *V : llvm::ArrayRef(B.T.Values).drop_front(E.Subject->Id))
    if (V->isOrdering() && B.T.Of->Def.contains(V->Site) &&
        derivesFrom(V->Operands[0], E.Subject)) {
      B.report(Spatial, Confidence::Medium, E.Anchor,
               "tests each of " + source(E.Operands[0]) +
                   " against its candidate neighbours",
               E.Operands[0])
          .Notes.push_back({V->Site, "the cutoff is applied here"});
      return;
    }
}

} // namespace

void findSpatialNeighbors(Body &B) {
  for (const Event &E : B.T.Events) {
    if (E.onErrorPath())
      continue;
    if (E.is(Act::Distance) && E.In && E.Subject->Difference)
      for (auto *Find : {findPicks, findPairLoops, findListedPairLoop})
        Find(B, E);
    if (E.is(Act::Distance) && B.isPython() && E.Subject->Difference)
      findMappedPairs(B, E);
    if (E.is(Act::Distance) && E.isOwn() && E.Subject->Difference)
      findListedPairs(B, E);
    else if (E.is(Act::Growth) && E.Grown->By <= Growth::Cause::PerhapsPairs)
      findPairArrays(B, E);
    else if (E.calls(Role::SpatialQuery))
      findQueries(B, E);
    else if (E.calls(Role::DeviceSearch))
      findDeviceSearch(B, E);
    else if (E.is(Act::UnknownCall) || (E.is(Act::Call) && E.isOwn()))
      findCandidatePairs(B, E);
  }
}

} // namespace seamscan::patterns

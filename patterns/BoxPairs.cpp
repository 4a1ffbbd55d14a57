// spatial-neighbors, where the pairs are of boxes and are tested by their
// bounds.

#include "patterns/Patterns.h"

namespace seamscan::patterns {
namespace {

constexpr Pattern Boxes = Pattern::SpatialNeighbors;

/// Of a box: two in each of two dimensions.
constexpr long Sides = 4;

bool isBound(const Value *V) {
  return V->isOrdering() ||
         ((V->calls(Role::Extremum) || V->calls(Role::Clamp)) &&
          V->Operands.size() == 2);
}

///   a.left < b.right and b.left < a.right and ...
void findBoxLoops(Body &B, const Loop &L) {
  auto ComparesPair = [&](Value *V) {
    if (!isBound(V) || !V->In->isOwn() ||
        !llvm::all_of(V->Operands, [](Value *Side) {
          return Side->has(trait::Loaded) && !Side->has(trait::Distance) &&
                 !Side->isArray();
        }))
      return false;
    LoopMask Long = longLoops(*V->In) | (V->In->isShort() ? 0 : V->In->bit());
    return ((V->Operands[0]->Varies | V->Operands[1]->Varies) & L.bit()) &&
           areOfTwoLoops(V->Operands[0], V->Operands[1], Long & ~(L.bit() - 1));
  };
  auto Tests = llvm::make_filter_range(
      B.T.values(L), [&](Value *V) { return V->In && ComparesPair(V); });
  if (std::distance(Tests.begin(), Tests.end()) >= Sides) {
    Value *Test = *Tests.begin();
    B.report(Boxes, Confidence::Medium, L.Site,
             "tests the bounds of every pair of " +
                 both(Test->Operands[0], Test->Operands[1]),
             Test->Operands[0])
        .Notes.push_back({Test->Site, "the bounds are compared here"});
  }
}

/// Greedy suppression: one box after another, each against all that are left.
///   while left: low = maximum(x1[i], x1[left]); high = minimum(...)
void findSuppression(Body &B, const Loop &L) {
  // x[left], or x[order[1:]]
  auto PicksMany = [](const Value *V) {
    const Value *Index = V->Operands[1];
    return Index->is(Form::Element)
               ? Index->Operands[1]->is(Form::Slice)
               : Index->isArray() || Index->is(Form::Slice);
  };
  auto IsCorner = [](const Value *V) {
    return V->is(Form::Element) && V->Operands.back()->is(Form::Slice) &&
           (V->Operands.size() == 3 || V->Operands[0]->is(Form::Element));
  };
  llvm::SmallVector<Value *, 8> Bounds;
  for (Value *V : B.T.values(L)) {
    if (!isBound(V) || V->isOrdering() || V->In != &L ||
        !B.T.Of->Def.contains(V->Site) || !(V->Varies & L.bit()))
      continue;
    Value *One = V->Operands[0], *Other = V->Operands[1];
    // The corner `box[:2]` or `boxes[i, :2]` is two bounds.
    bool AreCorners = IsCorner(One) && IsCorner(Other) &&
                      One->Operands.back() == Other->Operands.back();
    for (Value **Side : {&One, &Other})
      if (AreCorners && (*Side)->Operands.size() == 2)
        *Side = (*Side)->Operands[0];
    if (One->is(Form::Element) && Other->is(Form::Element) &&
        One->Operands[0] == Other->Operands[0] &&
        PicksMany(One) != PicksMany(Other))
      Bounds.append(AreCorners ? 2 : 1, V);
  }
  if (std::ssize(Bounds) >= Sides)
    B.report(Boxes, Confidence::Medium, L.Site,
             "overlaps the bounds of each box in " +
                 source(Bounds[0]->Operands[0]) + " with those that are left",
             Bounds[0]->Operands[0])
        .Notes.push_back({Bounds[0]->Site, "the bounds are compared here"});
}

///   low = max(a[:, None, :2], b[:, :2]); high = min(a[:, None, 2:], b[:, 2:])
void findBoxArrays(Body &B) {
  auto Bounds = llvm::make_filter_range(B.T.Events, [](const Event &E) {
    return E.is(Act::Growth) && E.isOwn() && isBound(E.Subject) &&
           E.Grown->Right;
  });
  // The greater of the lower bounds, and the lesser of the upper ones.
  auto Opposes = [&](const Event &E) {
    return E.Subject->Lib != Bounds.begin()->Subject->Lib ||
           E.Subject->O != Bounds.begin()->Subject->O;
  };
  if (llvm::any_of(Bounds, Opposes)) {
    const Growth &Grown = *Bounds.begin()->Grown;
    B.report(Boxes, Confidence::Medium, Bounds.begin()->Site,
             "overlaps the bounds of every pair of " +
                 both(Grown.Left, Grown.Right),
             Grown.Left);
  }
}

/// Which boxes are left may be serial, while each one's tests are not:
///   for (i...) for (j = i + 1...) if (!gone[i] && meet(i, j)) gone[j] = true;
bool testsLaterBoxes(const Body &B, const Loop &L) {
  return L.Counter && !L.isShort() && L.Exits.empty() &&
         llvm::any_of(L.Inner, [&](const Loop *Inner) {
           return Inner->Counter && B.facts(*Inner).isParallel() &&
                  (Inner->Start->Varies & L.bit());
         });
}

} // namespace

void findBoxPairs(Body &B) {
  for (const Loop &L : B.ownLoops()) {
    if (!L.Inner.empty() && !B.isFound(Boxes, L) &&
        (B.facts(L).isParallel() || testsLaterBoxes(B, L)))
      findBoxLoops(B, L);
    if (B.isPython() && !L.isShort() && !B.isFound(Boxes, L))
      findSuppression(B, L);
  }
  findBoxArrays(B);
}

} // namespace seamscan::patterns

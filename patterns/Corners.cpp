#include "patterns/Corners.h"

#include "lib/analysis/Polynomial.h"

#include "llvm/ADT/SmallPtrSet.h"

namespace seamscan::patterns {
namespace {

constexpr size_t CornersOfTriangle = 3;

/// coordinates[9 * f + 8]
bool isNinthCoordinate(const Value *V) {
  if (!V->is(Form::Element))
    return false;
  Polynomial Index(V->Operands[1]);
  return llvm::any_of(Index.terms(), [](const auto &Term) {
    return Term.Factors.empty() &&
           Term.Coefficient == 3 * CornersOfTriangle - 1;
  });
}

/// What the corners of one face have in common, and what tells V from the other
/// two; nothing if V is no corner.
std::pair<const Value *, const Value *> cornerOf(Value *V, const Loop &L,
                                                 bool IsPoint) {
  Value *Holder = V->Operands[0];
  Value *Index = V->is(Form::Member) ? nullptr : V->Operands[1];
  // vertices[face[k]], whether a point or one of its coordinates
  if (Index && Index->has(trait::Loaded))
    return {arrayOf(Holder), findSource(Index, isPlace)};
  if (!IsPoint)
    return {};
  // face.a, face.b and face.c, or else a[f], b[f] and c[f]
  return {Holder->Varies >= L.bit() ? Holder : Index, V};
}

} // namespace

bool readsThreeCorners(const Trace &T, const Loop &L) {
  llvm::SmallPtrSet<const Value *, 16> HasParts;
  for (const Value *V : T.values(L))
    if (isPlace(V))
      HasParts.insert(V->Operands[0]);
  llvm::SmallDenseMap<const Value *, llvm::SmallPtrSet<const Value *, 4>> Of;
  for (Value *V : T.values(L)) {
    if (!isPlace(V) || V->Varies < L.bit() || V->Indexes)
      continue;
    bool IsPoint = V->Is == Sort::Vector || V->Is == Sort::Object ||
                   V->isArray() || HasParts.contains(V) ||
                   (V->Is == Sort::Unknown && T.Of->isPython());
    // for (k = 0; k < 3; ++k) corner[k] = vertices[face[k]];
    bool IsEachOfThree = IsPoint && V->In->Trips == CornersOfTriangle &&
                         (V->Varies & V->In->bit());
    auto [Face, Corner] = cornerOf(V, L, IsPoint);
    if (Face && Corner)
      Of[Face].insert(Corner);
    if (IsEachOfThree || isNinthCoordinate(V) ||
        (Face && Of[Face].size() >= CornersOfTriangle))
      return true;
  }
  return false;
}

} // namespace seamscan::patterns

// mesh-query: many points or rays against a mesh. A triangle shows itself by
// the cross products and determinants that every test against one needs.

#include "lib/analysis/Shape.h"
#include "patterns/Corners.h"
#include "patterns/Patterns.h"

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/bit.h"

namespace seamscan::patterns {
namespace {

constexpr Pattern Mesh = Pattern::MeshQuery;

bool measuresTriangles(const Body &B, const Event &E) {
  return B.Calls.effectsOf(E).has(Effect::Determinant);
}

/// The inputs of E that differ between the iterations of different loops: a
/// query and a face.
std::pair<Value *, Value *> queryAndFace(const Event &E) {
  LoopMask Long = longLoops(E);
  llvm::SmallVector<Value *, 8> Parts;
  for (Value *Operand : E.Operands)
    llvm::append_range(Parts, inputsOf(Operand));
  // A face is most often the one of the inner loop.
  llvm::sort(Parts, [&](const Value *A, const Value *Z) {
    return std::pair(Z->Varies & Long, A->Id) <
           std::pair(A->Varies & Long, Z->Id);
  });
  for (Value *Face : Parts)
    for (Value *Query : Parts) {
      LoopMask OfFace = Face->Varies & Long, OfQuery = Query->Varies & Long;
      // A face's own box of cells counts from where the face is.
      bool InBox =
          Query->is(Form::Counter) && Query->Operands[0]->has(trait::Loaded) &&
          Query->Operands[0]->has(trait::Binned) && (OfQuery & ~OfFace);
      // The corners of a face, or the faces around a vertex, are no queries.
      const Loop *Counted = Query->is(Form::Counter) ? Query->In : nullptr;
      bool IsPart = Counted && (Counted->Over || !Counted->Stop ||
                                (Counted->Stop->Varies & OfFace));
      if (Face->is(Form::Element) && OfFace &&
          (InBox || (!IsPart && (OfFace & ~OfQuery) && (OfQuery & ~OfFace))))
        return {Query, Face};
    }
  return {};
}

/// Whether the determinants in L are plainly of too few points for a triangle:
/// of a segment's two ends and a query, or of two segments.
bool lacksCorners(const Body &B, const Loop &L, const Event &Test) {
  constexpr size_t Corners = 3;
  llvm::SmallDenseMap<LoopMask, llvm::SmallPtrSet<Value *, 4>> Points;
  for (const Event &E : B.T.events(L)) {
    if (!measuresTriangles(B, E))
      continue;
    if (!E.is(Act::Determinant))
      return false;
    // cross(tangents[i], tangents[j])
    auto IsRow = [&](const Value *V) {
      return V->is(Form::Element) && V->Operands.size() == 2 &&
             V->Operands[0] == E.Operands[0]->Operands[0] &&
             !V->Operands[0]->Varies;
    };
    if (E.Operands.size() == 2 && E.Operands[0]->is(Form::Element) &&
        llvm::all_of(E.Operands, IsRow) &&
        E.Operands[0]->Varies != E.Operands[1]->Varies)
      continue;
    for (Value *Operand : E.Operands)
      for (Value *Part : inputsOf(Operand)) {
        if (!Part->is(Form::Element))
          continue;
        // Of `ends[i][0]`, the point is `ends[i]`.
        if (Part->Operands.size() != 2 || !Part->Operands[1]->isNumber())
          return false;
        Points[Part->Varies & longLoops(Test)].insert(Part->Operands[0]);
      }
  }
  return llvm::all_of(Points,
                      [](auto &Side) { return Side.second.size() < Corners; });
}

///   for p in points:
///       for a, b, c in triangles: ... cross(b - a, p - a) ...
void findQueryLoops(Body &B, const Event &E) {
  if (llvm::popcount(longLoops(E) & E.varies()) < 2)
    return;
  // Making an object may take geometry, but asks nothing of a mesh.
  if (E.Within->shortName() == "__init__" && !E.isOwn())
    return;
  if (E.is(Act::Call) && E.Callee->shortName() == "__init__")
    return;
  const Loop *Axis = B.parallelAround(E, E.varies());
  // Of a query that a callee's own loops make, the callee tells.
  unsigned Foreign = 0;
  for (const Loop *L = E.In; L; L = L->In)
    Foreign += !L->isOwn() && !L->isShort() ? 1 : 0;
  if (!Axis || B.isFound(Mesh, *Axis) || Foreign > 1)
    return;
  // Any test against a triangle takes several; one is a rotation of two rows.
  if (E.is(Act::Determinant) && E.Subject->isOperator(ir::Op::Sub) &&
      llvm::count_if(B.T.events(*E.In),
                     [&](const Event &Other) {
                       return measuresTriangles(B, Other);
                     }) < 2 &&
      E.isOwn())
    return;
  auto [Query, Face] = queryAndFace(E);
  if (!Query)
    return;
  // for a in edges: for b in others: if crosses(a, b): return True
  if (const Loop *Outer = outermost(E, longLoops(E));
      Outer != Axis && Outer->Counter && !Outer->Exits.empty())
    return B.decline(Mesh, Outer->Site,
                     "it stops at the first query that passes");
  if (lacksCorners(B, *Axis, E))
    return B.decline(Mesh, Axis->Site, "it tests segments, and no triangles");
  // A determinant is also a torque, a limiter's slope or a camera's epipole.
  bool IsInHelper =
      E.is(Act::Call) &&
      B.Calls.pathTo(*E.Callee, Effect::Determinant).size() <= 2 &&
      llvm::is_contained(E.Operands, Face);
  if (!IsInHelper && !readsThreeCorners(B.T, *Axis))
    return B.decline(Mesh, Axis->Site, "it reads no three corners of a face");
  Finding &F = B.report(Mesh, Confidence::Medium, Axis->Site,
                        "tests many points or rays against the triangles of " +
                            source(Face),
                        Face);
  // Where both sides have faces of their own, these are pairs of solids.
  auto HasFaces = [&](Value *Side) {
    return llvm::any_of(B.T.events(*Axis), [&](const Event &Other) {
      return measuresTriangles(B, Other) &&
             (Other.varies() & longLoops(Other)) ==
                 (Side->Varies & longLoops(E));
    });
  };
  F.Yields = HasFaces(Query) && HasFaces(Face);
  notePlace(F, E, "a triangle is tested");
}

/// Whether the pairs may be of queries and faces. `f[:, :, None] * e[:, None]`
/// and `v - v[:, :1]` stay within each face.
bool meetsQueries(const Event &Pairs) {
  Value *Left = Pairs.Grown->Left, *Right = Pairs.Grown->Right;
  auto KeepsRows = [](const Value *Side) {
    return Side->Axes.Axes.size() == 3 && !isUnit(Side->Axes.Axes[0]);
  };
  Value *One = arrayOf(unwrap(Left)), *Other = arrayOf(unwrap(Right));
  bool IsOwnCorner = One == Other && (unwrap(Left)->has(trait::Gathered) ||
                                      unwrap(Right)->has(trait::Gathered));
  bool HasCoordinates =
      Left->Axes.Axes.size() > 2 || Right->Axes.Axes.size() > 2;
  return !IsOwnCorner && !(KeepsRows(Left) && KeepsRows(Right)) &&
         (HasCoordinates || !Pairs.Subject->isOperator(ir::Op::Mul));
}

///   cross(a[None] - points[:, None], b[None] - points[:, None])
void findQueryArrays(Body &B, const Event &E) {
  if (B.has(Mesh))
    return;
  auto IsEdge = [&](Value *V) {
    return V->Difference && derivesFrom(E.Subject, V->Difference);
  };
  for (const Event &Pairs : B.T.Events) {
    if (!Pairs.is(Act::Growth) || Pairs.Grown->By != Growth::Cause::Pairs)
      continue;
    // Either the pairs are crossed, or what was crossed is paired with others.
    Value *Left = Pairs.Grown->Left, *Right = Pairs.Grown->Right;
    if (!meetsQueries(Pairs))
      continue;
    auto IsFace = [&](Value *Side) {
      return findSource(Side, IsEdge) || derivesFrom(E.Subject, unwrap(Side));
    };
    if (llvm::any_of(E.Operands,
                     [&](Value *V) { return V->Grown == Pairs.Grown; }) ||
        (IsFace(Left) != IsFace(Right) &&
         llvm::all_of(E.Operands, [](Value *V) { return V->Difference; }))) {
      Finding &F = B.report(
          Mesh, Confidence::Medium, Pairs.Anchor,
          "takes cross products for every pair of " + both(Left, Right), Left);
      return notePlace(F, E, "the products are taken");
    }
  }
}

/// One query at a time, against all the faces at once:
///   for p in points: areas = cross(b - p, c - p)
///   for p in points: sides = (normals * (p - centres)).sum(1)
void findQueryRows(Body &B, const Loop &L) {
  if (!B.facts(L).isParallel() || !isOverData(L) || B.isFound(Mesh, L))
    return;
  Value *Faces = nullptr;
  auto Meets = [&](Value *V) {
    for (size_t Side : {0, 1})
      if (Value *All = V->isOperator(ir::Op::Sub) ? V->Operands[Side] : nullptr;
          All && All->isArray() && !All->Varies &&
          !V->Operands[1 - Side]->has(trait::Gathered) && V->Difference == V &&
          findSource(All,
                     [](Value *Part) {
                       return Part->has(trait::Gathered) ||
                              isUntypedGather(Part);
                     }) &&
          findSource(V->Operands[1 - Side], [&](Value *Part) {
            return Part->is(Form::Element) && Part->Operands[1] == L.Counter;
          }))
        Faces = All;
    return Faces != nullptr;
  };
  auto IsNormal = [](const Value *V) {
    return V->has(trait::Determinant) && !V->Varies;
  };
  for (const Event &E : B.T.events(L)) {
    bool Projects = E.is(Act::Arithmetic) &&
                    E.Subject->isOperator(ir::Op::Mul) &&
                    llvm::any_of(E.Subject->Operands, IsNormal);
    if (E.In != &L || !E.isNear() || (!Projects && !E.is(Act::Determinant)) ||
        !findSource(E.Subject, Meets))
      continue;
    Finding &F =
        B.report(Mesh, Confidence::Medium, L.Site,
                 "tests one query at a time against all the triangles of " +
                     source(Faces),
                 Faces);
    return notePlace(F, E, "the triangles are tested");
  }
}

///   for (i = 0; i < n; ++i) d[i] = tree.closest(points[i]);
void findTreeWalks(Body &B, const Event &E) {
  Effects Does = B.Calls.effectsOf(*E.Callee);
  const Loop *Axis = B.parallelAround(E, E.varies());
  if (!Axis || B.isFound(Mesh, *Axis) || !Does.has(Effect::Recursion) ||
      !Does.any({Effect::Determinant, Effect::Distance}))
    return;
  // The loop over a node's children is part of the walk.
  auto *Query = llvm::find_if(
      E.Operands, [&](Value *V) { return V->Varies & Axis->bit(); });
  if (Query == E.Operands.end() || !(*Query)->has(trait::Loaded) ||
      (*Query)->Is == Sort::Text || (*Query)->Dtype == "int8" ||
      Does.any({Effect::Random, Effect::Io, Effect::Clock}) || !E.isNear() ||
      (E.Callee->Owner && Query == E.Operands.begin()) ||
      llvm::is_contained(B.Calls.reachedFrom(*E.Callee), B.T.Of))
    return;
  std::vector<Hop> Way = B.Calls.pathTo(*E.Callee, Effect::Recursion);
  const Function &Walker =
      Way.size() > 1 ? *Way[Way.size() - 2].Callee : *E.Callee;
  // Making an object may take geometry, but asks nothing of a mesh.
  if (E.Within->shortName() == "__init__" ||
      E.Callee->shortName() == "__init__")
    return;
  if (Way.size() > 4 || Does.has(Effect::DeviceWork) ||
      (B.isPython() && !Does.has(Effect::Determinant) &&
       Does.any({Effect::Log, Effect::Dense, Effect::HostRoutine})) ||
      !B.Calls.effectsOf(Walker).any({Effect::Determinant, Effect::Distance}))
    return;
  Finding &F = B.report(
      Mesh, Confidence::Medium, Axis->Site,
      "walks a hierarchy of geometry for each query, through " + callee(E),
      *Query);
  F.Yields = !Does.has(Effect::Determinant);
  F.Notes.push_back({Way.back().Site, "the walk recurses here"});
}

///   candidates = tree.query(points); test(triangles[candidates], points)
void findCandidateTests(Body &B) {
  const Event *Search = nullptr;
  for (const Event &E : B.T.Events) {
    bool IsGathered = llvm::any_of(E.Operands, [&](Value *V) {
      return Search && V->has(trait::Gathered) && V->is(Form::Element) &&
             (V->has(trait::Candidates) ||
              derivesFrom(V->Operands[1], Search->Subject));
    });
    if (Search && IsGathered && !E.is(Act::Gather) &&
        !B.Calls.effectsOf(E).has(Effect::SpatialQuery) &&
        E.Anchor != Search->Anchor && !B.effects().has(Effect::Layer) &&
        (measuresTriangles(B, E) ||
         (E.is(Act::Call) && !E.In && B.Calls.arithmeticOf(*E.Callee) >= 20 &&
          !B.Calls.own(*E.Callee).Does.has(Effect::Loops)))) {
      Finding &F = B.report(
          Mesh, Confidence::Medium, E.Anchor,
          std::string("tests each query against the ") +
              (measuresTriangles(B, E) ? "candidate triangles" : "candidates") +
              " that " + callee(*Search) + " finds",
          E.Operands[0]);
      return notePlace(F, *Search, "the candidates are found");
    }
    // tree.query([x, y])
    bool IsSingle = E.calls(Role::SpatialQuery) && !longLoops(E) &&
                    E.Operands.size() > 1 && E.Operands[1]->is(Form::Tuple);
    if (!Search && !IsSingle && B.Calls.effectsOf(E).has(Effect::SpatialQuery))
      Search = &E;
  }
}

/// Whether a library's query, outside any loop, is of many points or rays.
bool isBatch(const Body &B, const Event &E) {
  // cast([origin], [direction])
  if (llvm::any_of(E.Operands, [](Value *V) {
        return V->Site.is(ir::Kind::List) && V->Site.childCount() == 1;
      }))
    return false;
  // Where only the method's name tells, it may be the project's own.
  const Function *Own = E.Lib->Uses == Framework::None && !E.Operands.empty() &&
                                !E.Operands[0]->Maker &&
                                E.Site[0].is(ir::Kind::Attribute)
                            ? B.Calls.program().firstMethod(E.Site[0].name())
                            : nullptr;
  return !Own ||
         B.Calls.effectsOf(*Own).any({Effect::Determinant, Effect::Distance,
                                      Effect::SpatialQuery, Effect::MeshQuery});
}

} // namespace

void findMeshQuery(Body &B) {
  for (const Event &E : B.T.Events) {
    if (E.onErrorPath())
      continue;
    if (E.calls(Role::MeshQuery)) {
      const Loop *Axis = B.parallelAround(E, E.varies());
      if (Axis ? !B.isFound(Mesh, *Axis) && (E.Calls <= 2 || !B.isPython())
               : E.isOwn() && B.isPython() && isBatch(B, E))
        B.report(Mesh, Axis ? Confidence::High : Confidence::Medium,
                 Axis ? Axis->Site : E.Site,
                 "queries a mesh on the CPU with " + callee(E),
                 E.Operands.empty() ? nullptr : E.Operands.back());
    }
    if (E.is(Act::Determinant) && E.isOwn())
      findQueryArrays(B, E);
    if (E.In && E.is(Act::Call))
      findTreeWalks(B, E);
    if (E.In && measuresTriangles(B, E))
      findQueryLoops(B, E);
  }
  if (B.isPython() && B.effects().has(Effect::Determinant))
    for (const Loop &L : B.ownLoops())
      findQueryRows(B, L);
  if (B.effects().has(Effect::Irregular))
    findCandidateTests(B);
}

} // namespace seamscan::patterns

// element-loop, where an iteration shows little arithmetic and its shape says
// that it is work for each element.

#include "lib/analysis/Polynomial.h"
#include "patterns/Patterns.h"

#include "llvm/ADT/bit.h"

namespace seamscan::patterns {
namespace {

/// Each element's small matrix is added into the whole, or listed for that:
///   for e in ...: k = local(e); for a in ...: for b in ...:
///       whole[dof[e, a], dof[e, b]] += k[a, b]
const Access *assembly(const Body &B, const Loop &L) {
  for (const Access &A : B.T.accesses(L)) {
    // whole[ix_(dofs, dofs)] += k
    if (A.How == Access::Mode::Update && A.isOwn() && A.In == &L &&
        A.Place->is(Form::Element) &&
        A.Place->Operands[1]->calls(Role::Pairing) &&
        (A.Place->Varies & L.bit()) && !isPrivate(rootOf(A.Place), L))
      return &A;
    // whole[3 * i:3 * i + 3, 3 * j:3 * j + 3] += a.T @ weight @ b
    auto IsBlock = [&](const Value *Index) {
      return Index->is(Form::Slice) && (Index->Operands[0]->Varies & L.bit()) &&
             findSource(Index->Operands[0],
                        [](Value *V) { return isPlace(V); });
    };
    if (A.How == Access::Mode::Update && A.isOwn() && A.In == &L &&
        A.Place->is(Form::Element) && A.Place->Operands.size() == 3 &&
        llvm::all_of(A.Place->Operands.drop_front(), IsBlock) &&
        !isPrivate(rootOf(A.Place), L) && A.Stored->is(Form::Operator) &&
        A.Stored->Operands.back()->isOperator(ir::Op::MatMul))
      return &A;
    if (!A.isOwn() ||
        (A.How != Access::Mode::Update && A.How != Access::Mode::Append) ||
        !A.In->In || A.In->In->In != &L || isPrivate(rootOf(A.Place), L))
      continue;
    Value *Entry =
        A.How == Access::Mode::Append || !A.Stored->is(Form::Operator)
            ? A.Stored
            : A.Stored->Operands.back();
    Path Local = pathOf(Entry);
    if (Entry->is(Form::Element) && Local.Steps.size() >= 2 &&
        Local.Steps.back().Index == A.In->Counter &&
        Local.Steps.end()[-2].Index == A.In->In->Counter && A.In->Counter &&
        Local.Root->In == &L &&
        (Local.Root->Varies & L.bit() || Local.Root->Stored) &&
        (A.How == Access::Mode::Append ||
         (A.Place->is(Form::Element) &&
          A.Place->Operands.back()->has(trait::Loaded))))
      return &A;
  }
  return nullptr;
}

/// The store into a cell whose coordinates each iteration works out:
///   grid[int(x / h), int(y / h)] += 1
const Access *binning(const Body &B, const Loop &L) {
  auto IsCoordinate = [&](Value *V) {
    // In Python, an index holds these only if it has been rounded.
    if (B.isPython() && (V->isOperator(ir::Op::Div) || V->calls(Role::Math)))
      return !V->isArray() && V->Varies >= L.bit() && V->has(trait::Loaded);
    Value *Real = V;
    while (!Real->Operands.empty() &&
           (Real->is(Form::Copy) || Real->calls(Role::IntType) ||
            Real->calls(Role::Round)))
      Real = Real->Operands[0];
    return Real != V && Real->is(Form::Operator) && Real->Is != Sort::Int &&
           !Real->isArray() && (Real->Varies & L.bit()) &&
           Real->has(trait::Loaded);
  };
  for (const Access &A : B.T.accesses(L)) {
    if (!A.writes() || !A.isNear() || isPrivate(rootOf(A.Place), L) ||
        arrayOf(A.Place)->Is == Sort::Map)
      continue;
    long Coordinates = 0;
    for (const Path::Step &S : pathOf(A.Place).Steps)
      if (S.Index)
        Coordinates +=
            llvm::count_if(Polynomial(S.Index).factors(), IsCoordinate);
    // votes[int(x * cos(t) + y * sin(t)), k] += 1
    if (Coordinates >=
        (A.How == Access::Mode::Update && nestsLoops(L) && A.In != &L ? 1 : 2))
      return &A;
  }
  return nullptr;
}

/// The array that each item meets whole, in a costly term that is summed. That
/// stands for an inner loop:
///   for x, w in sources: field += w * exp(-(grid - x) ** 2)
Value *metWhole(const Body &B, const Loop &L) {
  auto IsItem = [&](Value *V) {
    return findSource(V, [&](Value *Part) {
      return Part->is(Form::Element) && !Part->Operands[0]->Varies &&
             llvm::is_contained(Part->Operands.take_front(3), L.Counter);
    });
  };
  Value *Whole = nullptr;
  auto Meets = [&](Value *V) {
    if (V->isOperator(ir::Op::Sub) || V->isOperator(ir::Op::Mul) ||
        (V->calls(Role::Dot) && V->Operands.size() == 2))
      for (size_t Side : {0, 1})
        if (Value *All = V->Operands[Side];
            (All->isArray() || (V->Lib && All->Is == Sort::Unknown)) &&
            !All->Varies && !unwrap(All)->is(Form::Tuple) &&
            IsItem(V->Operands[1 - Side]))
          Whole = All;
    return Whole != nullptr;
  };
  auto IsCostly = [&](Value *V) {
    bool LooksUp = V->calls(Role::Elementwise) && V->Site[0].name() == "interp";
    return V->isArray() && !V->Operands.empty() &&
           (V->calls(Role::Math) || V->calls(Role::Norm) || LooksUp) &&
           findSource(V->Operands[0], [&](Value *Part) {
             // The length of a product is that of one turned vector.
             return !(V->calls(Role::Norm) && Part->calls(Role::Dot)) &&
                    Meets(Part);
           });
  };
  for (const Event &E : B.T.events(L)) {
    bool Sums = E.is(Act::Reduction) ? E.Subject->calls(Role::Reduction) &&
                                           E.Operands[0]->Holds != Sort::Bool
                                     : E.is(Act::Arithmetic) &&
                                           E.Subject->isOperator(ir::Op::Add) &&
                                           L.variable(E.Subject->Operands[0]);
    Sums |= E.is(Act::Dense) && E.Subject->calls(Role::Dot);
    // Or the distances from the item are kept as a row or column.
    Sums |= E.is(Act::Distance) && E.Subject->isArray() &&
            llvm::any_of(B.T.accesses(L), [&](const Access &A) {
              return A.writes() && A.isOwn() && A.Place->isArray() &&
                     (A.Place->Varies & L.bit()) &&
                     derivesFrom(A.Stored, E.Subject->Operands[0]);
            });
    if (Sums && E.In == &L && E.isNear() && findSource(E.Subject, IsCostly))
      return Whole;
  }
  return nullptr;
}

/// An operation on a row of one table and a row of another, for every pair:
///   for i in ...: for j in ...: overlap[i, j] = (a[i] & b[j]).sum()
const Event *pairingOfRows(const Body &B, const Loop &L) {
  auto IsRowOf = [&](Value *V, const Loop &Own, const Loop &Other) {
    return V->is(Form::Element) && (V->Varies & Own.bit()) &&
           !(V->Varies & Other.bit()) && !isPrivate(rootOf(V), L) &&
           rootOf(V)->Is != Sort::Map;
  };
  for (const Loop *Inner : L.Inner) {
    if (!B.facts(*Inner).isParallel() || !isOverData(*Inner))
      continue;
    for (const Event &E : B.T.events(*Inner)) {
      if ((!E.is(Act::Arithmetic) && !E.is(Act::Call)) || E.onErrorPath() ||
          !E.isOwn() || E.Discarded)
        continue;
      llvm::ArrayRef<Value *> Sides =
          E.is(Act::Call) ? E.Operands : E.Subject->Operands;
      auto Has = [&](const Loop &Own, const Loop &Other) {
        return llvm::any_of(Sides,
                            [&](Value *V) { return IsRowOf(V, Own, Other); });
      };
      if (!Has(L, *Inner) || !Has(*Inner, L))
        continue;
      auto Sums = [&](const Event &Later) {
        return Later.is(Act::Reduction) &&
               derivesFrom(Later.Operands[0], E.Subject);
      };
      bool AreRows =
          E.is(Act::Call)
              ? B.Calls.arithmeticOf(*E.Callee) >= 2 &&
                    (B.Calls.effectsOf(*E.Callee).has(Effect::Loops) ||
                     llvm::any_of(B.T.events(*Inner), Sums))
              : llvm::any_of(B.T.events(*Inner), Sums) ||
                    (E.In != Inner && !E.In->isShort() &&
                     E.In->Data.Class == Dependence::Reduction);
      auto Keeps = [&](const Access &A) {
        return A.writes() && A.isOwn() && A.Place->is(Form::Element) &&
               (A.Place->Varies & L.bit()) &&
               rootOf(A.Place)->Is != Sort::Map &&
               !isPrivate(rootOf(A.Place), L) &&
               derivesFrom(A.Stored, E.Subject);
      };
      if (AreRows && llvm::any_of(B.T.accesses(L), Keeps))
        return &E;
    }
  }
  return nullptr;
}

/// The table through which each item follows its own chain, as a random walk or
/// a descent does:
///   for w in ...: for step in ...: node = targets[first[node] + pick]
Value *chaseOf(const Body &B, const Loop &L) {
  if (!L.DeclaredParallel && !B.T.isCompiled() &&
      !B.facts(L).Does.has(Effect::Random))
    return nullptr;
  for (const Loop &Steps : B.T.nest(L)) {
    if (&Steps == &L || !Steps.isOwn() || Steps.isShort())
      continue;
    for (const CarriedVariable &V : Steps.Variables) {
      auto IsLink = [&](Value *At) {
        return At->is(Form::Element) && !isPrivate(rootOf(At), L) &&
               rootOf(At)->Is != Sort::Map &&
               derivesFrom(At->Operands.back(), V.Top);
      };
      Value *Link = V.Recurs && V.Top->Indexes && !V.Top->OnlyGrows &&
                            (V.Top->Operands[0]->Varies & L.bit())
                        ? findSource(V.Next, IsLink)
                        : nullptr;
      auto Keeps = [&](const Access &A) {
        return A.How == Access::Mode::Write && (A.Place->Varies & L.bit()) &&
               !isPrivate(rootOf(A.Place), L) && derivesFrom(A.Stored, Link);
      };
      if (Link && llvm::any_of(B.T.accesses(L), Keeps))
        return arrayOf(Link);
    }
  }
  return nullptr;
}

/// A segment of its own for each row, summed for each column too:
///   for r in ...: for k in range(first[r], first[r + 1]): for d in ...:
///       out[r, d] += weights[k] * x[column[k], d]
const Access *segmentSum(const Body &B, const Loop &L) {
  if (!L.DeclaredParallel && !B.T.isCompiled())
    return nullptr;
  for (const Access &A : B.T.accesses(L)) {
    if (!A.writes() || !A.isOwn() || !A.Place->is(Form::Element) ||
        isPrivate(rootOf(A.Place), L) || !(A.Place->Varies & L.bit()) ||
        llvm::popcount(A.Place->Varies & longLoops(A)) < 2)
      continue;
    for (const Loop *Segment = A.In; Segment != &L; Segment = Segment->In)
      if (Segment->Counter && Segment->Start->is(Form::Element) &&
          (Segment->Start->Varies & L.bit()) &&
          !(A.Place->Varies & Segment->bit()) &&
          (A.Stored->Varies & Segment->bit()))
        return &A;
  }
  return nullptr;
}

/// The array of which Python visits every cell, and decides something for each:
///   for x in range(a.shape[0]): for y in range(a.shape[1]): if a[x, y] ...
Value *visitedGrid(const Body &B, const Loop &L) {
  auto Decides = [&](const Access &A) {
    return A.writes() && A.isOwn() && A.Under && A.Under->In == A.In &&
           A.In != &L && A.Under->Condition->has(trait::Loaded) &&
           (A.Under->Condition->Varies & L.bit()) &&
           !isPrivate(rootOf(A.Place), L);
  };
  if (!B.isPython() || llvm::none_of(B.T.accesses(L), Decides))
    return nullptr;
  for (const Access &A : B.T.accesses(L)) {
    if (A.How != Access::Mode::Read || !A.isOwn() ||
        !A.Place->is(Form::Element) || A.Place->Operands.size() < 3 ||
        !llvm::is_contained(A.Place->Operands, L.Counter))
      continue;
    Value *Grid = A.Place->Operands[0];
    auto IsAxis = [&](const Value *Index) {
      const Value *Stop = Index->is(Form::Counter) ? Index->In->Stop : nullptr;
      return Stop && Stop->is(Form::Extent) && Stop->Operands[0] == Grid &&
             B.facts(*Index->In).isParallel();
    };
    if (llvm::all_of(A.Place->Operands.drop_front(), IsAxis))
      return Grid;
  }
  return nullptr;
}

} // namespace

bool findLightLoop(Body &B, const Loop &L) {
  if (const Access *Adds = assembly(B, L)) {
    Finding &F = B.report(Pattern::ElementLoop, Confidence::Medium, L.Site,
                          "makes a small matrix for each element independently "
                          "and adds it to " +
                              code(nameOf(arrayOf(Adds->Place))),
                          arrayOf(Adds->Place));
    notePlace(F, *Adds, "an entry is added");
    return true;
  }
  if (B.facts(L).Does.any({Effect::Text, Effect::Launch, Effect::Clock}))
    return false;
  if (const Access *Bins = binning(B, L)) {
    Finding &F =
        B.report(Pattern::ElementLoop, Confidence::Medium, L.Site,
                 "works out each element's cell in " +
                     code(nameOf(arrayOf(Bins->Place))) + " and writes to it",
                 arrayOf(Bins->Place));
    notePlace(F, *Bins, "the cell is written");
    return true;
  }
  if (const Event *Pair = isOverData(L) && !isMatrixProduct(B, L)
                              ? pairingOfRows(B, L)
                              : nullptr) {
    llvm::ArrayRef<Value *> Sides =
        Pair->is(Act::Call) ? Pair->Operands : Pair->Subject->Operands;
    auto Rows = llvm::to_vector(llvm::make_filter_range(Sides, [&](Value *V) {
      return V->is(Form::Element) && V->Varies >= L.bit();
    }));
    Finding &F =
        B.report(Pattern::ElementLoop, Confidence::Medium, L.Site,
                 "compares every pair of " + both(Rows.front(), Rows.back()) +
                     " independently",
                 arrayOf(Rows.front()));
    notePlace(F, *Pair, "a pair is compared");
    return true;
  }
  if (const Access *Sums = segmentSum(B, L)) {
    Finding &F = B.report(Pattern::ElementLoop, Confidence::Medium, L.Site,
                          "sums a segment of its own for each element of " +
                              code(nameOf(arrayOf(Sums->Place))),
                          arrayOf(Sums->Place));
    notePlace(F, *Sums, "a term is added");
    return true;
  }
  if (Value *Grid = visitedGrid(B, L)) {
    B.report(Pattern::ElementLoop, Confidence::Medium, L.Site,
             "tests each cell of " + code(nameOf(Grid)) + " independently",
             Grid);
    return true;
  }
  if (Value *Links = chaseOf(B, L)) {
    B.report(Pattern::ElementLoop, Confidence::Medium, L.Site,
             "follows each item's own chain through " + code(nameOf(Links)) +
                 " independently",
             Links);
    return true;
  }
  Value *Whole = B.isPython() && isOverData(L) ? metWhole(B, L) : nullptr;
  if (Whole)
    B.report(Pattern::ElementLoop, Confidence::Medium, L.Site,
             "computes a term for each item against every element of " +
                 source(Whole),
             Whole);
  return Whole != nullptr;
}

} // namespace seamscan::patterns

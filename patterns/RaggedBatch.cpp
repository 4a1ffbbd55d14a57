// ragged-batch: many small independent problems that differ in size or in when
// they stop.

#include "lib/analysis/Polynomial.h"
#include "patterns/Patterns.h"

namespace seamscan::patterns {
namespace {

constexpr Pattern Ragged = Pattern::RaggedBatch;
/// Less than this only cuts the pieces out, or pads them.
constexpr unsigned LeastWork = 6;

/// A length that is data, and another in each iteration of L.
bool isRaggedLength(Value *Start, Value *Stop, const Loop &L) {
  if (!Stop || Stop->isNone())
    return false;
  // `min(start + size, n)` only cuts the last of equal chunks short.
  auto IsEvenEnd = [&](Value *End) {
    auto Moves = [&](const Value *V) { return (V->Varies & L.bit()) != 0; };
    return !Moves(End) ||
           llvm::none_of((Polynomial(End) - Polynomial(Start)).factors(),
                         Moves);
  };
  if (Stop->calls(Role::Extremum) && Stop->Operands.size() == 2 &&
      llvm::all_of(Stop->Operands, IsEvenEnd))
    return false;
  Polynomial Length =
      Polynomial(Stop) - (Start->isNone() ? Polynomial() : Polynomial(Start));
  return llvm::any_of(Length.factors(), [&](Value *F) {
    // So does `min((i + 1) * size, n)`.
    auto IsOwnDatum = [&](Value *V) {
      return (V->Varies & L.bit()) && !V->is(Form::Operator) &&
             !V->is(Form::Counter) && V != F;
    };
    // So are the parts of `array_split(arange(n), k)` equal, or nearly.
    if (Value *Parts = unwrap(rootOf(F));
        Parts->calls(Role::Split) && Parts->Operands.size() == 2 &&
        Parts->Operands[0]->calls(Role::Sequence) &&
        !Parts->Operands[1]->isArray())
      return false;
    return (F->Varies & L.bit()) && F->has(trait::Loaded) &&
           (!F->calls(Role::Extremum) || findSource(F, IsOwnDatum));
  });
}

/// `batch == i`, `scores[:, i] > least`, or the indices where that holds.
bool selectsGroup(Value *Index, const Loop &L) {
  Index = unwrap(Index);
  if (Index->is(Form::Element) && Index->Operands[1]->isNumber())
    Index = Index->Operands[0];
  if ((Index->calls(Role::Compact) || Index->calls(Role::Select)) &&
      Index->Operands.size() == 1)
    Index = Index->Operands[0];
  if (!(Index->Varies & L.bit()) || !Index->isArray() ||
      Index->Holds != Sort::Bool)
    return false;
  if (Index->isOperator(ir::Op::Eq) &&
      llvm::any_of(Index->Operands, [&](Value *V) {
        return V == L.Counter || (V->is(Form::Element) &&
                                  (V->Operands[0] == L.Over ||
                                   (!V->isArray() && (V->Varies & L.bit()))));
      }))
    return true;
  return canUseDevice(Index->Uses) && isOverData(L) && !L.Over;
}

///   for i in range(n): solve(x[start[i]:start[i + 1]])
///   for i in range(n): solve(x[batch == i])
///   for piece in split(x, sizes): solve(piece)
Value *raggedPiece(const Body &B, const Loop &L) {
  if (Value *Cuts =
          L.Over && L.Over->calls(Role::Split) && L.Over->Operands.size() > 1
              ? L.Over->Operands[1]
              : nullptr;
      Cuts && (Cuts->isArray() || Cuts->calls(Role::Download) ||
               (Cuts->Is == Sort::List && !Cuts->is(Form::Tuple))))
    return L.Over->Operands[0];
  for (Value *V : B.T.values(L))
    if (V->is(Form::Element) && V->In == &L && V->LastRead >= 0 &&
        B.T.Of->Def.contains(V->Site) && !(arrayOf(V)->Varies & L.bit()) &&
        arrayOf(V)->Is != Sort::Text && rootOf(V)->Is != Sort::Map)
      for (Value *Index : V->Operands.drop_front()) {
        if (selectsGroup(Index, L) ||
            (Index->is(Form::Slice) &&
             isRaggedLength(Index->Operands[0], Index->Operands[1], L)))
          return V;
      }
  return nullptr;
}

/// The rows that each item lists, which are summed up:
///   for members in groups: centre = points[members].sum(0) / len(members)
Value *listedRows(const Body &B, const Loop &L) {
  auto ItemOf = [](Value *V) {
    return V->is(Form::Member) ? V->Operands[0] : V;
  };
  auto IsList = [&](Value *Index) {
    Value *Item = ItemOf(Index);
    return Item->is(Form::Element) && Item->Operands.size() == 2 &&
           Item->Operands[1] == L.Counter && !Item->Operands[0]->Varies &&
           (Index->isArray() || Index->Is == Sort::Unknown) &&
           llvm::any_of(B.T.values(L), [&](const Value *V) {
             return V->is(Form::Extent) && ItemOf(V->Operands[0]) == Item;
           });
  };
  for (const Event &E : B.T.events(L))
    if (Value *Rows = (E.is(Act::Reduction) || E.calls(Role::Dot)) &&
                              E.isOwn() && E.In == &L && !E.Operands.empty()
                          ? E.Operands[0]
                          : nullptr;
        Rows && Rows->is(Form::Element) &&
        !(Rows->Operands[0]->Varies & L.bit()) &&
        llvm::any_of(Rows->Operands.drop_front(), IsList))
      return Rows;
  return nullptr;
}

/// The labels of `for k in unique(labels): mask = labels == k`.
Value *labelsOfRegions(const Body &B, const Loop &L) {
  if (!L.Over ||
      !findSource(L.Over, [](Value *V) { return V->calls(Role::Compact); }))
    return nullptr;
  for (Value *V : B.T.values(L))
    if (V->isOperator(ir::Op::Eq) && V->In == &L &&
        B.T.Of->Def.contains(V->Site) && V->Operands[0]->isArray() &&
        !(V->Operands[0]->Varies & L.bit()) &&
        V->Operands[1]->is(Form::Element) &&
        V->Operands[1]->Operands[0] == L.Over)
      return V;
  return nullptr;
}

///   for box in find_objects(labels): work(labels[box])
void findBoxedRegions(Body &B, const Loop &L) {
  if (!L.Over || !L.Over->calls(Role::Regions) || L.Over->Operands.empty() ||
      (B.facts(L).ArrayOperations == 0 &&
       !B.facts(L).Does.any({Effect::Unresolved, Effect::HostRoutine})) ||
      B.facts(L).Does.any({Effect::Io, Effect::Log}))
    return;
  B.report(Ragged, Confidence::Medium, L.Site,
           "works through the regions of " + source(L.Over->Operands[0]) +
               " one at a time, each in its own box",
           L.Over->Operands[0]);
}

///   for k in unique(labels): inside = labels == k; ... work on `inside` ...
void findRegions(Body &B, const Loop &L) {
  constexpr unsigned LeastOperations = 12;
  Value *Mask = B.facts(L).ArrayOperations >= LeastOperations
                    ? labelsOfRegions(B, L)
                    : nullptr;
  if (Mask)
    B.report(Ragged, Confidence::Medium, L.Site,
             "works through the regions of " + source(Mask->Operands[0]) +
                 " one at a time, with a whole mask for each",
             Mask->Operands[0])
        .Notes.push_back({Mask->Site, "a region is picked out here"});
}

/// The serial solve that each iteration of L runs for as long as it needs.
ir::Node ownSolve(const Body &B, const Loop &L) {
  for (const Loop &Inner : B.T.nest(L))
    if (&Inner != &L && !Inner.isShort() && Inner.isNear() &&
        Inner.Data.Class == Dependence::Carried &&
        (converges(Inner) ||
         (Inner.Counter && Inner.isOwn() && !Inner.Inner.empty() &&
          isRaggedLength(Inner.Start, Inner.Stop, L))))
      return Inner.Site;
  for (const Event &E : B.T.events(L))
    if (E.is(Act::Call) && (E.varies() & L.bit()) &&
        B.Calls.effectsOf(E).has(Effect::Converges))
      // Far down, it is some routine's detail and not the problem itself.
      if (std::vector<Hop> Way = B.Calls.pathTo(*E.Callee, Effect::Converges);
          Way.size() <= 2 && E.isOwn())
        return Way.back().Site;
  return {};
}

/// A table that is filled cell by cell, as long as each item is:
///   for a, b in pairs:
///       for i in range(len(a)): for j in ...: d[i, j] = f(d[i - 1, j], ...)
void findTables(Body &B, const Loop &L) {
  auto IsLength = [&](Value *V) {
    return (V->is(Form::Extent) || V->is(Form::Element)) &&
           (V->Varies & L.bit());
  };
  for (const Access &A : B.T.accesses(L)) {
    const Loop *Columns = A.In, *Rows = Columns->In;
    if (A.How != Access::Mode::Write || A.Calls > 1 || Columns == &L ||
        Rows == &L || !Rows->Stop || !A.Place->is(Form::Element))
      continue;
    auto Recurs = [&](const Loop *Each) {
      return !Each->isShort() && Each->Data.Class == Dependence::Carried &&
             (A.Place->Varies & Each->bit()) &&
             Each->Data.Variable == nameOf(arrayOf(A.Place));
    };
    auto IsEntry = [&](Value *V) {
      return V->is(Form::Element) && arrayOf(V) == arrayOf(A.Place);
    };
    // A sort only moves its entries.
    if (Recurs(Rows) && Recurs(Columns) && !isPlace(unwrap(A.Stored)) &&
        findSource(A.Stored, IsEntry) && B.facts(L).Arithmetic >= 3 &&
        findSource(Rows->Stop, IsLength)) {
      Finding &F = B.report(
          Ragged, Confidence::Medium, L.Site,
          "fills a table of its own size for each item, one item at a time",
          L.Over);
      return notePlace(F, *Rows, "a table is filled");
    }
  }
}

///   for i in range(len(rows)): weights[i] = lstsq(design(i), rows[i])
void findLibrarySolves(Body &B, const Loop &L) {
  bool IsSized = L.Over || L.Axes > 1 || (L.Stop && !L.Stop->is(Form::Input)) ||
                 !L.Inner.empty();
  if (!B.isPython() || !isOverData(L) || !IsSized ||
      (L.In && L.In->Data.Class == Dependence::Carried))
    return;
  for (const Event &E : B.T.events(L)) {
    auto IsData = [&](Value *V) {
      return (V->Varies & L.bit()) && V->has(trait::Loaded) &&
             !V->has(trait::Random) &&
             !(V->is(Form::Element) && V->Operands[0]->calls(Role::Sequence));
    };
    if (!E.isNear() || E.onErrorPath() || llvm::none_of(E.Operands, IsData) ||
        !B.Calls.effectsOf(E).has(Effect::Solve) ||
        (E.is(Act::Call) &&
         (!E.isOwn() || !B.Calls.own(*E.Callee).Does.has(Effect::Solve))))
      continue;
    auto Keeps = [&](const Access &A) {
      return A.writes() && A.isOwn() && !isPrivate(rootOf(A.Place), L) &&
             rootOf(A.Place)->Is != Sort::Map &&
             (A.How == Access::Mode::Append || A.Place->Varies >= L.bit()) &&
             derivesFrom(A.Stored, E.Subject);
    };
    if (llvm::none_of(B.T.accesses(L), Keeps))
      continue;
    Finding &F =
        B.report(Ragged, Confidence::Medium, L.Site,
                 "solves one small problem after another with " + callee(E),
                 L.Over ? L.Over : E.Subject);
    F.Yields = !E.isOwn();
    F.weigh(true, 1, "a library may solve such problems as one batch");
    auto Cuts = [](const Access &A) {
      return A.isOwn() && llvm::any_of(A.Place->Operands, [](const Value *V) {
               return V->is(Form::Slice);
             });
    };
    F.weigh(llvm::none_of(B.T.accesses(L), Cuts), 1,
            "the problems are not cut from an array");
    return notePlace(F, E, "each is solved");
  }
}

/// The whole-array spelling: each pass works on the elements that are not done.
///   for _ in range(n): active = abs(z) < 2; z[active] = z[active] ** 2 +
///   c[active]
void findMaskedSteps(Body &B, const Loop &L) {
  for (const Access &A : B.T.accesses(L)) {
    Value *Mask = A.writes() && A.In == &L && A.Place->is(Form::Element)
                      ? A.Place->Operands[1]
                      : nullptr;
    if (!Mask || !A.isOwn() || (L.Counter && L.Counter->Indexes) ||
        !Mask->isArray() || Mask->Holds != Sort::Bool ||
        isPrivate(rootOf(A.Place), L))
      continue;
    // The mask is made anew from the state, or is itself narrowed.
    auto Narrows = [&](const Access &Other) {
      return Other.writes() && Other.isOwn() && rootOf(Other.Place) == Mask;
    };
    bool Shrinks = Mask->In == &L
                       ? derivesFrom(Mask, rootOf(A.Place)) ||
                             (Mask->is(Form::Carried) && L.variable(Mask) &&
                              L.variable(Mask)->Recurs)
                       : llvm::any_of(B.T.accesses(L), Narrows);
    if (!Shrinks || rootOf(A.Place) == Mask || !A.Stored->is(Form::Operator) ||
        !findSource(A.Stored, [&](Value *V) {
          return V->is(Form::Element) && V->Operands[1] == Mask;
        }))
      continue;
    Finding &F =
        B.report(Ragged, Confidence::Medium, L.Site,
                 "steps the elements of " + code(nameOf(arrayOf(A.Place))) +
                     " that have not stopped, through a mask",
                 arrayOf(A.Place));
    F.Yields = canUseDevice(Mask->Uses);
    return notePlace(F, A, "the unfinished ones are updated");
  }
}

///   vmap(lambda x: while_loop(unsettled, step, x))(starts)
void findMappedSolves(Body &B) {
  for (const Loop &L : B.T.Loops) {
    if (L.Counter || L.isOwn() || L.Calls > 2 || !converges(L) || B.has(Ragged))
      continue;
    auto Map = llvm::find_if(B.T.Values, [&](const Value *V) {
      return V->is(Form::Result) && V->calls(Role::Vectorize) &&
             V->Site == L.Anchor;
    });
    if (Map != B.T.Values.end())
      notePlace(B.report(Ragged, Confidence::Medium, L.Anchor,
                         "maps a solve over many problems, which each stop in "
                         "their own time"),
                L, "each solve iterates");
  }
}

} // namespace

void findRaggedBatch(Body &B) {
  if (B.isPython())
    findMappedSolves(B);
  for (const Loop &L : B.ownLoops())
    if (!L.isShort() && !L.Over && !B.isFound(Ragged, L) &&
        B.facts(L).ArrayOperations > 0)
      findMaskedSteps(B, L);
  for (const Loop &L : B.ownLoops()) {
    const LoopFacts &Facts = B.facts(L);
    if (!Facts.isParallel() || B.isFound(Ragged, L) ||
        Facts.Does.has(Effect::Text))
      continue;
    unsigned Work =
        Facts.Arithmetic +
        (Facts.Does.any({Effect::Dense, Effect::HostRoutine}) ? LeastWork : 0);
    Value *Piece = raggedPiece(B, L);
    Piece = Piece || !isOverData(L) ? Piece : listedRows(B, L);
    ir::Node Solve = ownSolve(B, L);
    if (!Piece && !Solve) {
      for (auto *Find :
           {findLibrarySolves, findBoxedRegions, findRegions, findTables})
        if (!B.isFound(Ragged, L))
          Find(B, L);
      continue;
    }
    // A statistic of each piece, by a library or by a function that is handed
    // in.
    auto Summarises = [&](const Event &E) {
      bool IsHandedIn =
          E.Callee == B.T.Of || (E.is(Act::UnknownCall) && !E.Discarded &&
                                 !E.Site[0].is(ir::Kind::Attribute));
      return (IsHandedIn || E.is(Act::Reduction)) && !E.Operands.empty() &&
             derivesFrom(E.Operands[0], Piece);
    };
    if (Piece && (arrayOf(Piece)->isArray() || Facts.ArrayOperations > 0) &&
        llvm::any_of(B.T.events(L), Summarises))
      Work += LeastWork;
    // A solve repeats what little it does.
    Work += Solve ? LeastWork / 2 : 0;
    if (Work < LeastWork ||
        (Facts.Numeric < 2 && (Solve || Work == Facts.Arithmetic) &&
         (!Solve || Facts.Numeric == 0))) {
      B.decline(Ragged, L.Site,
                "the pieces differ in size, but little is computed on each");
      continue;
    }
    Finding &F = B.report(Ragged, Confidence::Medium, L.Site,
                          Piece ? "works through pieces of " +
                                      code(nameOf(arrayOf(Piece))) +
                                      " of differing size, one at a time"
                                : "works through items whose inner loops each "
                                  "stop in their own time, one at a time",
                          Piece ? arrayOf(Piece) : L.Over);
    F.weigh(Piece && B.isPython() && !Facts.Does.has(Effect::Dense), 2,
            "the pieces may be a few large ones, such as species or levels");
    F.weigh(Piece && Facts.Arithmetic < LeastWork, 2,
            "it only takes a statistic of each piece");
    F.Notes.push_back(Piece ? Note{L.Over && L.Over->calls(Role::Split)
                                       ? L.Over->Site
                                       : Piece->Site,
                                   "a piece is cut out here"}
                            : Note{Solve, "each item iterates here"});
  }
}

} // namespace seamscan::patterns

// element-loop, where no loop is written: each element's work is spelled as
// operations on whole arrays.

#include "patterns/Patterns.h"

#include "llvm/ADT/SmallPtrSet.h"

#include <functional>

namespace seamscan::patterns {
namespace {

constexpr Pattern EachElement = Pattern::ElementLoop;

/// Whether Index is each element's position, rounded or looked up in a table.
bool isLocated(Value *Index, unsigned Steps = 12) {
  if (Index->isArray() &&
      (Index->calls(Role::Round) ||
       (Index->calls(Role::Search) && Index->Operands.size() > 1 &&
        Index->Operands[1]->isArray())))
    return true;
  bool Truncates = Index->isArray() && Index->Holds == Sort::Int &&
                   (Index->calls(Role::Copy) || Index->calls(Role::IntType));
  if (Value *Real = Truncates ? Index->Operands[0] : nullptr;
      Real && Real->Holds == Sort::Unknown &&
      (Real->calls(Role::Clamp) ||
       (Real->is(Form::Operator) && Real->O <= ir::Op::Div)))
    return true;
  if (Steps == 0 || Index->isComparison() || Index->is(Form::Extent) ||
      Index->calls(Role::Sort) || Index->calls(Role::Compact) ||
      Index->calls(Role::Count) || Index->calls(Role::Scan))
    return false;
  return llvm::any_of(
      Index->Operands.take_front(Index->is(Form::Element) ? 1 : 2),
      [&](Value *V) { return isLocated(V, Steps - 1); });
}

/// Whether the function takes records apart, as in `x, y, z = p.unbind(-1)` or
/// `p[:, 0]`, or picks their fields by index.
bool readsComponents(const Body &B) {
  return llvm::count_if(B.T.Values, [&](Value *V) {
           bool IsColumn =
               V->is(Form::Element) && V->isArray() && V->Operands.size() > 2 &&
               llvm::any_of(V->Operands.drop_front(2),
                            [](Value *Index) { return Index->isNumber(); });
           bool IsPart = V->is(Form::Copy)
                             ? V->Operands[0]->calls(Role::Split)
                             : V->is(Form::Element) && !B.isPython() &&
                                   unwrap(V->Operands[0])->calls(Role::Split);
           return (IsColumn || IsPart || V->calls(Role::Cross)) &&
                  B.T.Of->Def.contains(V->Site);
         }) >= 2;
}

/// Whether it reads the corners of each face or edge: `v[f[:, 0]]`, `v[f[:,
/// 1]]`.
bool readsCorners(const Body &B) {
  llvm::SmallDenseMap<const Value *, unsigned> Reads;
  return llvm::any_of(B.T.Values, [&](Value *V) {
    return V->is(Form::Element) && B.T.Of->Def.contains(V->Site) &&
           (V->has(trait::Gathered) || (V->isArray() && isUntypedGather(V))) &&
           ++Reads[V->Operands[0]] == 3;
  });
}

/// Whether it writes out a small matrix for each record: `m[:, 0, 1] = -s`, or
/// `stack([c, -s, s, c, ...], -1)`.
bool buildsMatrices(const Body &B) {
  constexpr long LeastEntries = 4, LeastStacked = 6;
  auto SetsEntry = [](const Access &A) {
    llvm::ArrayRef<Value *> At = A.Place->Operands;
    return A.How == Access::Mode::Write && A.isOwn() && !A.In &&
           A.Place->is(Form::Element) && A.Place->isArray() && At.size() == 4 &&
           At[2]->isNumber() && At[3]->isNumber() && !A.Stored->isNumber();
  };
  auto Stacks = [](const Event &E) {
    return E.calls(Role::Join) && E.isOwn() && E.Operands.size() == 2 &&
           E.Operands[0]->is(Form::Tuple) && E.Operands[1]->isNumber() &&
           !E.Operands[1]->isNumber(0) &&
           std::ssize(E.Operands[0]->Operands) >= LeastStacked;
  };
  return llvm::count_if(B.T.Accesses, SetsEntry) >= LeastEntries ||
         llvm::any_of(B.T.Events, Stacks);
}

/// for start in range(0, len(x), size): ... x[start:start + size] ...
bool isOverChunks(const Body &B, const Loop &L) {
  auto IsChunk = [&](const Value *V) {
    return V->is(Form::Slice) && V->Operands[0] == L.Counter &&
           derivesFrom(V->Operands[1], L.Step);
  };
  return L.isOwn() && L.Counter && L.Step && !L.Step->isNumber(1) &&
         B.facts(L).isParallel() &&
         (!L.Step->isNumber() || L.Step->Number > Loop::FewTrips) &&
         llvm::any_of(B.T.values(L), IsChunk);
}

/// Whether At works on whole arrays: outside long loops, or on one chunk.
bool isOnWholeArrays(const Body &B, const Moment &At) {
  const Loop *L = At.In;
  while (L && L->isShort())
    L = L->In;
  return !L || (B.isPython() && isOverChunks(B, *L));
}

/// The whole-array operations of a function.
struct Chain {
  /// With those of its helpers, and without.
  unsigned Passes = 0, Own = 0;
  /// The same, of which one run takes only one arm of each branch.
  unsigned PassesRun = 0, OwnRun = 0;
  /// Its own dense routines, and the passes that are more than an operator.
  unsigned Dense = 0, Hard = 0;
  /// Those of its own that work on one chunk at a time, which as a rule is done
  /// to bound the temporaries.
  unsigned InChunks = 0;
  const Event *First = nullptr;
  /// A read or write at a place that each element computes.
  const Event *Placed = nullptr;
};

Chain chainOf(const Body &B) {
  Chain C;
  std::vector<const Event *> Passes;
  for (const Event &E : B.T.Events) {
    bool IsPass = (E.is(Act::Arithmetic) && E.Subject->isArray()) ||
                  E.is(Act::Gather) || E.is(Act::Mask);
    if (E.onErrorPath() ||
        (!IsPass && !E.is(Act::Dense) && !E.is(Act::Scatter)) ||
        !isOnWholeArrays(B, E))
      continue;
    C.InChunks += E.isOwn() && longLoops(E) ? 1 : 0;
    if (IsPass)
      Passes.push_back(&E);
    if (!E.isOwn())
      continue;
    C.Own += IsPass ? 1 : 0;
    C.Dense += E.is(Act::Dense) ? 1 : 0;
    C.Hard +=
        IsPass && (!E.is(Act::Arithmetic) || E.Subject->calls(Role::Math) ||
                   E.Subject->calls(Role::Select) ||
                   E.Subject->calls(Role::Cross))
            ? 1
            : 0;
    C.First = C.First || !IsPass ? C.First : &E;
    if ((!C.Placed || (E.is(Act::Scatter) && E.Subject == C.Placed->Subject)) &&
        (E.is(Act::Gather) || E.is(Act::Scatter)) &&
        llvm::any_of(E.Operands.drop_front(),
                     [](Value *V) { return isLocated(V); }))
      C.Placed = &E;
  }
  C.Passes = Passes.size();
  C.PassesRun = mostInOneRun(Passes);
  llvm::erase_if(Passes, [](const Event *E) { return !E->isOwn(); });
  C.OwnRun = mostInOneRun(Passes);
  return C;
}

/// `if dot(a, b) > 0:` is asked of one pair of vectors, never of many.
bool branchesOnOneItem(const Body &B) {
  auto IsOfVectors = [](Value *V) {
    return V->calls(Role::Dot) || V->calls(Role::Norm);
  };
  // Python's own `math.acos` takes one number.
  const Entry *OfNumbers = B.Calls.program().library().find("math.acos");
  auto TakesNumber = [&](const Event &E) {
    return E.is(Act::LibraryCall) && E.Lib == OfNumbers && E.isOwn() &&
           findSource(E.Subject, IsOfVectors);
  };
  if (llvm::any_of(B.T.Events, TakesNumber))
    return true;
  llvm::SmallPtrSet<const Value *, 4> Tests;
  for (const Event &E : B.T.Events)
    if (const Guard *G = E.Under;
        G && !G->Fails && B.T.Of->Def.contains(G->Site) &&
        G->Condition->isOrdering() && !Tests.contains(G->Condition) &&
        findSource(G->Condition, IsOfVectors) &&
        !findSource(G->Condition, [](Value *V) {
          return V->is(Form::Extent) || V->calls(Role::Reduction) ||
                 V->calls(Role::Extremum);
        }))
      Tests.insert(G->Condition);
  return Tests.size() >= 2;
}

/// How much a chain looks like one program that runs for each of many records,
/// and how little like a statistic, a table or a layer. The points rest on
/// judged functions; see docs/accuracy.md.
int pointsOf(const Body &B, const Chain &C) {
  int Branches = 0, Geometry = 0, Indexed = 0, Pairs = 0, Lengths = 0,
      Totals = 0, Ranges = 0, Texts = 0, Searches = 0, Scalars = 0;
  for (const Event &E : B.T.Events) {
    if (!E.isOwn() || E.onErrorPath())
      continue;
    Branches += E.calls(Role::Select);
    Geometry += E.is(Act::Distance) || E.is(Act::Determinant);
    Indexed += E.is(Act::Gather) + 2 * E.calls(Role::Scatter);
    Pairs += E.is(Act::Growth) && E.Grown->By <= Growth::Cause::PerhapsPairs;
    Lengths += E.is(Act::Reduction) && E.Subject->isArray();
    Totals += E.is(Act::Reduction) && !E.Subject->isArray();
    Ranges += E.calls(Role::Sequence);
    Texts += E.is(Act::Text);
    Searches += E.calls(Role::Sort) || E.calls(Role::Search) ||
                E.calls(Role::Compact) || E.calls(Role::Count);
    if (E.is(Act::Arithmetic))
      Scalars += E.Subject->isArray() ? -1 : 1;
  }
  auto IsMask = [](const Value *V) {
    return V->isArray() && V->Holds == Sort::Bool;
  };
  for (const Access &A : B.T.Accesses)
    Branches += A.isOwn() && A.writes() && A.Place->is(Form::Element) &&
                llvm::any_of(A.Place->Operands.drop_front(), IsMask);
  bool AddsAxes = llvm::any_of(B.T.Values, [&](const Value *V) {
    return (V->calls(Role::Unsqueeze) ||
            (V->is(Form::Element) &&
             llvm::any_of(V->Operands, std::mem_fn(&Value::isNone)))) &&
           B.T.Of->Def.contains(V->Site);
  });
  auto Arrays = llvm::count_if(B.T.Parameters, std::mem_fn(&Value::isArray));

  int Length = (C.Own >= 12) + (C.Passes >= 24) + (C.Passes >= 48);
  int Records = 2 * (readsCorners(B) || (C.Own >= 12 && buildsMatrices(B))) +
                readsComponents(B) + (Geometry > 0) + (Lengths >= 2) +
                (Arrays >= 2);
  int Irregular = (Branches > 0) + (Branches >= 3) + (Indexed >= 2) +
                  (Pairs > 0) + AddsAxes;
  int Against = (Totals >= 2) + 2 * (Ranges >= 2) + (8 * C.Dense > C.Own) +
                (Texts > 0) + B.effects().has(Effect::HostRoutine) +
                2 * B.effects().has(Effect::Solve) + (C.Dense >= 4) +
                (Totals >= 4) + (Searches >= 2) + 2 * (Scalars > 0);
  return Length + Records + Irregular + 2 * (C.InChunks >= 8) - Against;
}

/// Many passes. Few are enough if each element computes the place that it reads
/// or adds to:
///   cell = (x / h).floor().long(); ...; grid.scatter_add_(0, cell, weights)
void findInPasses(Body &B) {
  constexpr unsigned Fewest = 5, WhenLocating = 12, WhenPlain = 24;
  constexpr int EnoughPoints = 4;
  Chain C = chainOf(B);
  if (C.Placed && C.Passes >= WhenLocating) {
    B.report(EachElement, Confidence::Medium, C.Placed->Site,
             "finds each element's place in " + source(C.Placed->Operands[0]) +
                 " and " + (C.Placed->is(Act::Gather) ? "reads" : "writes") +
                 " it, in " + std::to_string(C.PassesRun) +
                 " whole-array operations",
             C.Placed->Operands[0]);
    return;
  }
  if (C.Own < Fewest || B.hasStanding() || B.T.Of->isTopLevel() ||
      B.effects().any({Effect::Io, Effect::Layer, Effect::Train}))
    return;
  bool IsLong = C.Own >= WhenPlain + 8 * C.Dense &&
                (C.Hard >= 2 || (C.Own >= 2 * WhenPlain &&
                                 B.effects().has(Effect::Determinant))) &&
                readsComponents(B);
  // In C++ such a chain is as a rule on one element's small vectors.
  bool IsOfMany = B.isPython() || canUseDevice(C.First->Subject->Uses);
  bool Stands = (IsLong || (IsOfMany && pointsOf(B, C) >= EnoughPoints)) &&
                !branchesOnOneItem(B);
  // Even where it is too short to stand, such a chain is no dense algebra.
  if (Stands || (B.Found.empty() &&
                 (C.Own >= WhenPlain / 2 + 4 * C.Dense || buildsMatrices(B))))
    B.report(EachElement, Stands ? Confidence::Medium : Confidence::Low,
             C.First->Site,
             "does each element's arithmetic in " + std::to_string(C.OwnRun) +
                 " whole-array operations" +
                 (C.PassesRun > C.OwnRun
                      ? ", and " + std::to_string(C.PassesRun - C.OwnRun) +
                            " more in its helpers"
                      : ""),
             C.First->Subject);
}

/// A long formula of the parameters, with nothing to show that they are arrays
/// but a routine that scalars would not need, such as `np.maximum`.
void findFormula(Body &B) {
  constexpr unsigned LeastOperations = 48;
  std::vector<const Event *> Operations;
  const Event *Sign = nullptr;
  for (const Event &E : B.T.Events) {
    if (!E.isOwn() || E.onErrorPath())
      continue;
    if (longLoops(E) || E.is(Act::Dense) || E.is(Act::Mask) ||
        E.calls(Role::Sequence) || E.calls(Role::Create) || E.calls(Role::Io) ||
        (E.is(Act::Reduction) && !E.Subject->isArray()))
      return;
    if (E.is(Act::Arithmetic))
      Operations.push_back(&E);
    if (!Sign &&
        (E.calls(Role::Clamp) || E.calls(Role::Select) ||
         E.is(Act::Reduction)) &&
        (!E.Lib || E.Lib->Uses != Framework::None))
      Sign = &E;
  }
  if (Sign && !Sign->Operands.empty() && Operations.size() >= LeastOperations)
    B.report(EachElement, Confidence::Medium, Sign->Site,
             "does each element's arithmetic in " +
                 std::to_string(mostInOneRun(Operations)) +
                 " whole-array operations",
             Sign->Operands[0]);
}

/// Every element's own Newton steps, taken by all at once:
///   for _ in range(n): x = x - where(abs(d) > eps, f(x) / d, 0)
void findWholeSteps(Body &B, const Loop &L) {
  // `if all(abs(change) < tolerance): break` shows that there are many.
  auto AsksAll = [&](Value *V) {
    return V->calls(Role::Reduction) && V->Operands.size() == 1 &&
           (V->Varies & L.bit()) &&
           findSource(V->Operands[0],
                      [](Value *Test) {
                        return Test->isOrdering() &&
                               findSource(Test, [](Value *Part) {
                                 return Part->calls(Role::Elementwise);
                               });
                      }) &&
           V->Operands[0]->Holds == Sort::Bool;
  };
  bool Settles = llvm::any_of(
      L.Exits, [&](Value *Exit) { return findSource(Exit, AsksAll); });
  unsigned LeastOperations = Settles ? 10 : 24;
  if (L.Over || L.isShort() || !L.Inner.empty() ||
      (L.Counter && L.Counter->Indexes) || B.facts(L).UnresolvedCalls > 0 ||
      B.facts(L).Arithmetic < LeastOperations ||
      B.facts(L).Does.any(
          {Effect::Dense, Effect::Io, Effect::Random, Effect::HostRoutine}))
    return;
  auto Chooses = [](const Event &E) {
    return E.calls(Role::Select) && E.Operands.size() >= 3;
  };
  auto State = llvm::find_if(L.Variables, [](const CarriedVariable &V) {
    return V.Recurs && V.Next->isArray();
  });
  if (State != L.Variables.end() &&
      (Settles || llvm::any_of(B.T.events(L), Chooses)))
    B.report(EachElement, Confidence::Medium, L.Site,
             "iterates each element of " + code(nameOf(State->Top)) +
                 ", with whole-array operations for every step",
             State->Top);
}

/// Each element reads or adds to the cells around its own, one offset at a
/// time:
///   base = floor(x).long(); for d in offsets: out += weight(d) * grid[base +
///   d]
void findOffsetPasses(Body &B, const Loop &L) {
  constexpr double LeastOffsets = 4;
  if (L.Trips.value_or(LeastOffsets) < LeastOffsets || !L.Counter ||
      B.facts(L).Does.any({Effect::Io, Effect::Layer}))
    return;
  auto IsBase = [&](Value *V) {
    return V->isArray() && V->calls(Role::Round) && V->Varies < L.bit() &&
           V->Id < L.Values.Begin;
  };
  auto IsMoved = [&](Value *V) {
    return (V->isOperator(ir::Op::Add) || V->is(Form::Merge)) &&
           (V->Varies & L.bit()) && llvm::any_of(V->Operands, [&](Value *Side) {
             return !(Side->Varies & L.bit()) && findSource(Side, IsBase);
           });
  };
  // `where(cells == k)` picks the elements of one cell.
  auto Picks = [&](Value *V) {
    return V->isComparison() && (V->Varies & L.bit());
  };
  for (const Event &E : B.T.events(L)) {
    bool Counts = E.calls(Role::Count) && E.Operands.size() > 1;
    if (!E.isNear() || E.In != &L ||
        (!E.is(Act::Gather) && !Counts && !(E.is(Act::Scatter) && E.Lib)))
      continue;
    for (Value *Index :
         Counts ? E.Operands.take_front() : E.Operands.drop_front())
      if (Value *Base = (Index->Varies & L.bit()) && !isPlace(unwrap(Index)) &&
                                !findSource(Index, Picks) &&
                                findSource(Index, IsMoved)
                            ? findSource(Index, IsBase)
                            : nullptr) {
        Finding &F =
            B.report(EachElement, Confidence::Medium, L.Site,
                     std::string(E.is(Act::Gather) ? "reads" : "adds to") +
                         " the cells around each of " + source(Base) +
                         ", with whole-array operations for each offset",
                     Base);
        return notePlace(F, E, "one offset's cells are reached");
      }
  }
}

} // namespace

void findElementArrays(Body &B) {
  for (const Loop &L : B.ownLoops())
    if (B.isPython() && B.Found.empty())
      findWholeSteps(B, L);
  findInPasses(B);
  for (const Loop &L : B.ownLoops())
    if (B.isPython() && !B.hasStanding())
      findOffsetPasses(B, L);
  for (auto *Find : {findMappedElements, findElementIdioms, findFormula})
    if (B.isPython() && !B.T.Of->isTopLevel() && !B.hasStanding())
      Find(B);
}

} // namespace seamscan::patterns

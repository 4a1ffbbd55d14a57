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

/// The whole-array operations of a function, outside its long loops.
struct Chain {
  /// With those of its helpers, and without.
  unsigned Passes = 0, Own = 0;
  /// The same, of which one run takes only one arm of each branch.
  unsigned PassesRun = 0, OwnRun = 0;
  /// Its own dense routines, and the passes that are more than an operator.
  unsigned Dense = 0, Hard = 0;
  const Event *First = nullptr;
  /// A read or write at a place that each element computes.
  const Event *Placed = nullptr;
};

Chain chainOf(const Body &B) {
  Chain C;
  std::vector<const Event *> Passes;
  for (const Event &E : B.T.Events) {
    if (E.onErrorPath() || longLoops(E))
      continue;
    bool IsPass = (E.is(Act::Arithmetic) && E.Subject->isArray()) ||
                  E.is(Act::Gather) || E.is(Act::Mask);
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
  return Length + Records + Irregular - Against;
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
  if (Stands || (B.Found.empty() && C.Own >= WhenPlain / 2 + 4 * C.Dense))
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

/// The `vmap(f, ...)` that Result is a call of.
const Value *mapOf(const Body &B, const Value &Result) {
  const Value *Map = nullptr;
  for (const Value *V : llvm::ArrayRef(B.T.Values).take_front(Result.Id))
    if (V->is(Form::Transformed) && V->calls(Role::Vectorize) &&
        (Result.Site[0] == V->Site || (Result.Site[0].is(ir::Kind::Name) &&
                                       Result.Site[0].name() == V->Name)))
      Map = V;
  return Map;
}

/// The first array of a mapped call that `in_axes` does not pass whole.
Value *firstMapped(const Value *Map, const Event &Call) {
  llvm::ArrayRef<Value *> Axes;
  if (Map && Map->Operands.back()->is(Form::Tuple))
    Axes = Map->Operands.back()->Operands;
  // A method's own object comes before what is mapped.
  size_t Bound = Map && Map->Operands[0]->is(Form::Closure)
                     ? Map->Operands[0]->Operands.size()
                     : 0;
  for (auto [I, Given] : llvm::enumerate(
           Call.Operands.drop_front(std::min(Bound, Call.Operands.size()))))
    if (Given->isArray() && (I >= Axes.size() || !Axes[I]->isNone()))
      return Given;
  return nullptr;
}

///   vmap(push)(positions, velocities)
void findMapped(Body &B) {
  constexpr unsigned LeastArithmetic = 16;
  for (Value *V : B.T.Values) {
    if (!V->is(Form::Result) || !V->calls(Role::Vectorize) ||
        !B.T.Of->Def.contains(V->Site))
      continue;
    unsigned Work = 0;
    Effects Does;
    const Event *Call = nullptr;
    for (const Event &E : B.T.Events) {
      if (!V->Site.contains(E.Anchor) || E.onErrorPath())
        continue;
      Does |= B.Calls.effectsOf(E);
      Work += E.is(Act::Call) && !E.Inlined ? B.Calls.arithmeticOf(*E.Callee)
                                            : weightOf(E);
      // A function that loops may only hand the elements on.
      if (E.In != V->In && longLoops(E))
        Does |= {Effect::Loops};
      Call = E.is(Act::Call) && E.Site == V->Site ? &E : Call;
    }
    if (Work < (Does.has(Effect::Loops) ? 3 : 1) * LeastArithmetic ||
        Does.any({Effect::Layer, Effect::Train}))
      continue;
    Value *Data = Call ? firstMapped(mapOf(B, *V), *Call) : nullptr;
    B.report(EachElement, Confidence::Medium, V->Site,
             "maps " + (Call ? callee(*Call) : "a function") +
                 " over each element" + (Data ? " of " + source(Data) : ""),
             Data);
    return;
  }
}

/// The function is itself what is mapped:
///   @guvectorize("(n),(n)->()")
///   def distance(a, b, out): ...
void findMappedByDecorator(Body &B) {
  if (!B.T.isDecorated(Role::Ufunc) && !B.T.isDecorated(Role::Vectorize))
    return;
  unsigned Work = 0;
  const Event *First = nullptr;
  for (const Event &E : B.T.Events) {
    unsigned Weight = E.is(Act::Call) && !E.Inlined
                          ? B.Calls.arithmeticOf(*E.Callee)
                          : weightOf(E);
    // A loop over one row repeats its arithmetic.
    Work += E.onErrorPath() ? 0 : longLoops(E) ? 4 * Weight : Weight;
    First = First || Weight == 0 || E.onErrorPath() ? First : &E;
  }
  // What a framework maps is as often a small helper.
  unsigned LeastWork = B.T.isCompiled() ? 12 : 48;
  if (Work < LeastWork || B.T.Parameters.empty() ||
      B.effects().any({Effect::Io, Effect::Layer, Effect::Dense}))
    return;
  const Loop *Row = outermost(*First, longLoops(*First));
  B.report(EachElement, Confidence::Medium, Row ? Row->Anchor : First->Anchor,
           std::string("is mapped by its decorator over each ") +
               (Row ? "row" : "element") + " of " +
               code(nameOf(B.T.Parameters[0])),
           B.T.Parameters[0]);
}

/// Each element adds a share to the cells around it:
///   add.at(grid, (i, j), w * (1 - dx)); add.at(grid, (i + 1, j), w * dx); ...
void findDeposits(Body &B) {
  constexpr unsigned Corners = 4;
  auto IsNextCell = [](Value *V) {
    return V->isOperator(ir::Op::Add) && V->Operands[1]->isNumber(1);
  };
  llvm::SmallDenseMap<const Value *, unsigned> Shares;
  for (const Event &E : B.T.Events)
    if (E.is(Act::Scatter) && E.isOwn() && E.Lib &&
        llvm::any_of(E.Operands.drop_front(),
                     [](Value *V) { return V->isOperator(ir::Op::Mul); }) &&
        ++Shares[E.Operands[0]] == Corners &&
        llvm::any_of(E.Operands.drop_front(),
                     [&](Value *V) { return findSource(V, IsNextCell); })) {
      B.report(EachElement, Confidence::Medium, E.Site,
               "shares each element out among neighbouring cells of " +
                   source(E.Operands[0]) + ", with a scatter for each",
               E.Operands[0]);
      return;
    }
}

/// Each face adds to its corners:
///   for k in range(3): add.at(normals, faces[:, k], face_normals)
void findCornerSums(Body &B) {
  constexpr double Corners = 3;
  llvm::SmallDenseMap<const Value *, double> Added;
  for (const Event &E : B.T.Events) {
    if (!E.is(Act::Scatter) || !E.isOwn() || !E.Lib || longLoops(E))
      continue;
    for (Value *Index : E.Operands.drop_front()) {
      Index = unwrap(Index);
      if (!Index->is(Form::Element) || Index->Operands.size() != 3 ||
          !Index->Operands[1]->is(Form::Slice) || Index->Grown)
        continue;
      Value *Column = Index->Operands[2];
      double &Count = Added[Index->Operands[0]];
      Count += Column->is(Form::Counter) ? Column->In->Trips.value_or(0)
                                         : Column->isNumber();
      if (Count >= Corners) {
        B.report(EachElement, Confidence::Medium, E.Site,
                 "adds a share of each of " + source(Index) +
                     " to its corners in " + code(nameOf(E.Operands[0])) +
                     ", with a scatter for each",
                 E.Operands[0]);
        return;
      }
      break;
    }
  }
}

/// A point for each pixel, from its coordinates and its value:
///   u, v = meshgrid(...); x = (u - cx) * depth / fx; y = (v - cy) * depth / fy
void findUnprojection(Body &B) {
  auto CoordinateOf = [](Value *V) -> Value * {
    while (V->isOperator(ir::Op::Div))
      V = V->Operands[0];
    Value *Side = V->isOperator(ir::Op::Sub) ? V->Operands[0] : nullptr;
    return Side && !Side->Operands.empty() &&
                   findSource(Side,
                              [](Value *Part) {
                                return Part->calls(Role::Pairing);
                              }) &&
                   !Side->is(Form::Operator)
               ? Side
               : nullptr;
  };
  llvm::SmallDenseMap<Value *, std::pair<Value *, ir::Node>> Scaled;
  for (const Event &E : B.T.Events) {
    if (!E.is(Act::Arithmetic) || !E.isOwn() ||
        !E.Subject->isOperator(ir::Op::Mul))
      continue;
    for (size_t Side : {0, 1}) {
      Value *Coordinate = CoordinateOf(E.Subject->Operands[Side]),
            *Values = E.Subject->Operands[1 - Side];
      auto IsImage = [&](Value *V) {
        return V->isArray() && llvm::is_contained(B.T.Parameters, V);
      };
      if (!Coordinate || CoordinateOf(Values) || !findSource(Values, IsImage))
        continue;
      if (auto [Other, First] =
              Scaled.try_emplace(Values, Coordinate, E.Site).first->second;
          Other != Coordinate) {
        B.report(EachElement, Confidence::Medium, First,
                 "computes a point from the place and value of each cell of " +
                     code(nameOf(findSource(Values, IsImage))) +
                     ", with a whole temporary for each step",
                 findSource(Values, IsImage));
        return;
      }
    }
  }
}

/// Each sample along a ray is dimmed by those before it:
///   alpha = 1 - exp(-density * step); weights = alpha * cumprod(1 - alpha, -1)
void findCompositing(Body &B) {
  for (const Event &E : B.T.Events) {
    if (!E.is(Act::Arithmetic) || !E.isOwn() ||
        !E.Subject->isOperator(ir::Op::Mul) || !canUseDevice(E.Subject->Uses))
      continue;
    for (size_t Side : {0, 1}) {
      Value *Share = E.Subject->Operands[Side];
      if (!Share->isOperator(ir::Op::Sub) || !Share->Operands[0]->isNumber(1) ||
          !Share->Operands[1]->calls(Role::Math))
        continue;
      Value *Running = findSource(E.Subject->Operands[1 - Side], [](Value *V) {
        return V->calls(Role::Scan);
      });
      if (!Running || !B.T.Of->Def.contains(Running->Site))
        continue;
      Finding &F =
          B.report(EachElement, Confidence::Medium, E.Site,
                   "weighs each of " + code(nameOf(Share)) +
                       " by what those before it in its row let through",
                   Share);
      F.Notes.push_back({Running->Site, "each row is accumulated here"});
      return;
    }
  }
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
  constexpr unsigned LeastOperations = 24;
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
  if (State != L.Variables.end() && llvm::any_of(B.T.events(L), Chooses))
    B.report(EachElement, Confidence::Medium, L.Site,
             "iterates each element of " + code(nameOf(State->Top)) +
                 ", with whole-array operations for every step",
             State->Top);
}

} // namespace

void findElementArrays(Body &B) {
  for (const Loop &L : B.ownLoops())
    if (B.isPython() && B.Found.empty())
      findWholeSteps(B, L);
  findInPasses(B);
  for (auto *Find :
       {findMapped, findMappedByDecorator, findDeposits, findCornerSums,
        findUnprojection, findCompositing, findFormula})
    if (B.isPython() && !B.T.Of->isTopLevel() && !B.hasStanding())
      Find(B);
}

} // namespace seamscan::patterns

// graph-labeling: union-find, flood fill and frontiers.

#include "patterns/GraphSweeps.h"
#include "patterns/Patterns.h"

namespace seamscan::patterns {
namespace {

constexpr Pattern Graph = Pattern::GraphLabeling;
using Mode = Access::Mode;

bool isTested(const Body &B, const Loop &L, Value *Array) {
  auto Reads = [&](Value *V) {
    return (V->is(Form::Element) && arrayOf(V) == Array) ||
           ((V->isOperator(ir::Op::In) || V->isOperator(ir::Op::NotIn)) &&
            V->Operands[1] == Array);
  };
  return llvm::any_of(B.T.accesses(L), [&](const Access &A) {
    for (const Guard *G = A.Under; A.writes() && G && L.encloses(G->In);
         G = G->Outer)
      if (findSource(G->Condition, Reads))
        return true;
    return false;
  });
}

/// A write to the label of a node that was found in this same loop.
const Access *labelling(const Body &B, const Loop &L, Value *Except) {
  for (const Access &A : B.T.accesses(L)) {
    if (!isMarking(A) || rootOf(A.Place) == Except ||
        isPrivate(rootOf(A.Place), L))
      continue;
    Value *Index = A.Place->Operands[1];
    // Keys that are only passed along name objects, not cells or nodes.
    bool IsNumbered =
        arrayOf(A.Place)->Is != Sort::Map ||
        A.Stored->isOperator(ir::Op::Add) || A.Stored->Is == Sort::Int ||
        findSource(Index, [](Value *V) { return V->isOperator(ir::Op::Add); });
    if (IsNumbered && A.Place->Varies >= L.bit() &&
        A.Stored->Is != Sort::Text && A.Stored->Is < Sort::List &&
        isTested(B, L, arrayOf(A.Place)))
      return &A;
  }
  return nullptr;
}

/// Where nodes are objects or keys: `node.seen = True` or `seen.add(node)`,
/// of a node that is also tested for that.
const Access *visiting(const Body &B, const Loop &L, const Access &Add) {
  for (const Access &A : B.T.accesses(L)) {
    bool Flags = A.How == Mode::Write && A.Place->is(Form::Member) &&
                 A.Stored->is(Form::Constant) && A.Place->Varies >= L.bit();
    bool Lists = A.How == Mode::Append && A.Place != Add.Place &&
                 !isPrivate(rootOf(A.Place), L) && A.Stored->Is != Sort::Text;
    auto Asks = [&](Value *V) {
      if (Flags)
        return V->is(Form::Member) && V->Name == A.Place->Name;
      // seen.find(node), seen.count(node)
      if (V->is(Form::Element) && V->Operands[0]->is(Form::Member) &&
          A.Place->Is == Sort::Map)
        return V->Operands[0]->Operands[0] == A.Place;
      return V->Operands.size() == 2 &&
             llvm::is_contained(V->Operands, A.Place) &&
             llvm::is_contained(V->Operands, A.Stored);
    };
    for (const Guard *G = A.Under; (Flags || Lists) && G && L.encloses(G->In);
         G = G->Outer)
      if (A.isNear() && findSource(G->Condition, Asks))
        return &A;
  }
  return nullptr;
}

///   while queue:
///       node = queue.pop()
///       for other in neighbours(node):
///           if not seen[other]: seen[other] = True; queue.append(other)
void findWorklist(Body &B, const Loop &L) {
  for (const Access &Add : B.T.accesses(L)) {
    if (Add.How != Mode::Append || !Add.Under || !Add.isNear() ||
        (Add.Calls > 1 && Add.In == &L &&
         llvm::none_of(L.Exits, [&](Value *Exit) {
           return derivesFrom(Exit, Add.Place);
         })))
      continue;
    Value *Queue = rootOf(Add.Place);
    // One that each iteration makes anew is no worklist of this loop.
    if (isPrivate(Queue, L) && Add.In != &L &&
        llvm::none_of(L.Variables, [&](const CarriedVariable &V) {
          return V.Next == Queue && V.Recurs;
        }))
      continue;
    bool IsTaken = llvm::any_of(
        B.T.accesses(L.In && L.In->isOwn() ? *L.In : L), [&](const Access &A) {
          return A.How == Mode::Remove && A.Place == Add.Place;
        });
    // frontier = next_frontier
    bool IsHandedOn = llvm::any_of(L.Variables, [&](const CarriedVariable &V) {
      return V.Recurs && V.Next == Queue;
    });
    const Access *Label =
        IsTaken || IsHandedOn ? labelling(B, L, Queue) : nullptr;
    Confidence Sure = Label ? Confidence::High : Confidence::Medium;
    // Ordinary programs walk their small graphs of objects like this.
    if (!Label && (IsTaken || IsHandedOn) &&
        (!B.isPython() || llvm::any_of(B.T.Values, [](const Value *V) {
          return V->Uses != Framework::None;
        })))
      Label = visiting(B, L, Add);
    if (!Label)
      continue;
    Finding &F =
        B.report(Graph, Sure, L.Site,
                 "spreads through " + code(nameOf(arrayOf(Label->Place))) +
                     " from the worklist " + code(nameOf(Add.Place)),
                 arrayOf(Label->Place));
    return notePlace(F, *Label, "a node is marked");
  }
}

/// The worklist as an array with two cursors:
///   while (head < tail) { u = queue[head++]; for (v : next(u)) queue[tail++] =
///   v; }
void findArrayQueue(Body &B, const Loop &L) {
  if (L.Site.is(ir::Kind::ForEach))
    return;
  auto CursorOf = [](Value *Place) {
    return findSource(Place->Operands[1], [](Value *V) {
      return V->is(Form::Carried) || V->is(Form::Counter);
    });
  };
  for (const Access &Add : B.T.accesses(L)) {
    if (Add.How != Mode::Write || !isMarking(Add) || Add.In == &L ||
        !CursorOf(Add.Place) || !CursorOf(Add.Place)->is(Form::Carried) ||
        Add.Place->Operands[1]->is(Form::Element) ||
        Add.Stored->Is == Sort::Real || Add.Stored->Is == Sort::Text ||
        findSource(Add.Stored, [](Value *V) { return V->calls(Role::Math); }))
      continue;
    Value *Queue = Add.Place->Operands[0];
    auto IsTaken = [&](Value *V) {
      return V->is(Form::Element) && V->Operands[0] == Queue && V->In == &L &&
             CursorOf(V);
    };
    // A sort moves what it takes; a search adds what that leads to.
    auto IsLookedUp = [&](Value *V) {
      return V->is(Form::Element) && V->Operands[0] != Queue &&
             findSource(V->Operands[1], IsTaken);
    };
    Value *Next = findSource(Add.Stored, IsLookedUp);
    // for (e = first[u]; e < first[u + 1]; ++e)
    if (!Next && Add.In->Stop && Add.Stored->has(trait::Loaded))
      Next = findSource(Add.In->Stop, IsLookedUp);
    // On a grid the neighbours are computed: `u + 1`, `u - width`.
    Value *Taken = findSource(Next ? Next->Operands[1] : Add.Stored, IsTaken);
    auto Steps = [&](Value *V) {
      return V->isOperator(ir::Op::Sub) && V->Operands[1]->isNumber(1) &&
             derivesFrom(V->Operands[0], Taken);
    };
    if (!Taken || (!Next && (!Add.Under || Add.Stored->Is != Sort::Int ||
                             !findSource(Add.Stored, Steps))))
      continue;
    // With one cursor it is a stack, which also serves to walk or build a tree.
    Value *Head = CursorOf(Taken);
    if ((!Next || findSource(Add.Place->Operands[1],
                             [&](Value *V) { return V == Head; })) &&
        !labelling(B, L, rootOf(Queue)))
      continue;
    Finding &F = B.report(Graph, Confidence::Medium, L.Site,
                          "spreads through a graph from the worklist " +
                              code(nameOf(Queue)),
                          Queue);
    return notePlace(F, Add, "a neighbour is added");
  }
}

/// One level of a search, whose caller holds the loop over levels:
///   for (u : frontier) for (v : neighbours(u)) if (!seen[v]) { seen[v] = 1;
///   next.push(v); }
void findFrontierStep(Body &B, const Loop &L) {
  for (const Access &Add : B.T.accesses(L)) {
    const Loop *Around = Add.In;
    Value *Range = Around->Over ? Around->Over : Around->Stop;
    if (Add.How != Mode::Append || !Add.Under || Around->In != &L || !Range ||
        !(Range->Varies & L.bit()) || !Add.Stored->has(trait::Loaded))
      continue;
    for (const Access &A : B.T.accesses(L))
      if (isMarking(A) && A.Place->Operands[1] == Add.Stored &&
          A.Stored->Is < Sort::Text && !A.Stored->is(Form::Result) &&
          Add.isNear() && arrayOf(A.Place)->Is != Sort::Map &&
          isTested(B, L, arrayOf(A.Place))) {
        Finding &F =
            B.report(Graph, Confidence::Medium, L.Site,
                     "advances a frontier through " +
                         code(nameOf(arrayOf(A.Place))) + " by one level",
                     arrayOf(A.Place));
        return notePlace(F, A, "a node is marked");
      }
  }
}

///   while parent[x] != x: x = parent[x]
Value *parentsChased(const Loop &L) {
  for (Value *Exit : L.Exits)
    if (Exit->isOperator(ir::Op::Ne) || Exit->isOperator(ir::Op::Eq))
      for (Value *Side : Exit->Operands)
        if (Side->is(Form::Element) && Side->Operands[1]->is(Form::Carried) &&
            llvm::is_contained(Exit->Operands, Side->Operands[1]))
          return Side->Operands[0];
  return nullptr;
}

///   if parent[x] != x: parent[x] = find(parent[x])
Value *parentsCompressed(const Access &A) {
  Value *Test = A.Under ? A.Under->Condition : nullptr;
  if (A.How != Mode::Write || !A.Place->is(Form::Element) ||
      A.Place->Operands[1]->is(Form::Constant) || !Test ||
      !Test->isComparison() || Test->isOrdering() ||
      !llvm::is_contained(Test->Operands, A.Place->Operands[1]))
    return nullptr;
  return llvm::any_of(Test->Operands,
                      [&](Value *V) {
                        return V->is(Form::Element) &&
                               V->Operands == A.Place->Operands;
                      })
             ? A.Place->Operands[0]
             : nullptr;
}

void findUnionFind(Body &B, const Loop &L) {
  Value *Parents = nullptr;
  for (const Loop &Inner : B.T.nest(L))
    Parents = Parents || &Inner == &L || !Inner.isNear() ? Parents
                                                         : parentsChased(Inner);
  for (const Access &A : B.T.accesses(L))
    Parents = Parents || !A.isNear() ? Parents : parentsCompressed(A);
  // A later pass that only reads the roots off belongs to the first.
  if (!Parents || llvm::any_of(B.Found, [&](const Finding &F) {
        return F.Is == Graph && F.Data == Parents;
      }))
    return;
  // Shortening a path also writes, but only as it follows one.
  auto Joins = [&](const Access &A) {
    return A.writes() && arrayOf(A.Place) == arrayOf(Parents) &&
           !parentsChased(*A.In) && !parentsCompressed(A);
  };
  auto Labels = [&](const Access &A) {
    return A.isOwn() && A.How == Mode::Write && A.Place->is(Form::Element) &&
           A.Place->Operands[1] == L.Counter;
  };
  auto JoinsUnseen = [&](const Event &E) {
    return E.is(Act::Call) && !E.Inlined && E.Discarded;
  };
  bool IsJoining = llvm::any_of(B.T.accesses(L), Joins) ||
                   llvm::any_of(B.T.events(L), JoinsUnseen);
  if (!IsJoining && llvm::none_of(B.T.accesses(L), Labels))
    return B.decline(
        Graph, L.Site,
        "it looks roots up, but joins no sets and keeps no labels");
  B.report(Graph, Confidence::High, L.Site,
           (IsJoining ? "follows and joins sets in the union-find "
                      : "finds each element's set in the union-find ") +
               code(nameOf(Parents)),
           Parents);
}

///   def fill(i, j): seen[i][j] = True; ...; if not seen[y][x]: fill(y, x)
void findRecursiveFill(Body &B) {
  for (const Event &E : B.T.Events) {
    if (!E.is(Act::Call) || E.Callee != E.Within || !E.Under || E.Calls > 1)
      continue;
    const Loop *Seeds = E.isOwn() ? nullptr : outermost(E, longLoops(E));
    if (!E.isOwn() && (!Seeds || !Seeds->isOwn()))
      continue;
    for (const Access &A : B.T.Accesses) {
      // Cells have coordinates; a table with one index is as often a memo.
      if (A.Within != E.Within || !isMarking(A) ||
          !A.Stored->is(Form::Constant) ||
          (E.isOwn() && isLocal(rootOf(A.Place))) ||
          (A.Place->Operands.size() < 3 &&
           !A.Place->Operands[0]->is(Form::Element)) ||
          A.Place->Operands.back()->Is == Sort::Text ||
          A.Place->Operands.back()->is(Form::Slice) ||
          llvm::none_of(E.Operands,
                        [](Value *V) { return V->isOperator(ir::Op::Add); }))
        continue;
      Finding &F =
          B.report(Graph, Confidence::Medium, Seeds ? Seeds->Site : E.Site,
                   "floods " + code(nameOf(arrayOf(A.Place))) + " by recursion",
                   arrayOf(A.Place));
      // Backtracking takes its marks back.
      if (llvm::any_of(B.T.Accesses, [&](const Access &Other) {
            return isMarking(Other) && &Other != &A &&
                   Other.Place->Operands.back() == A.Place->Operands.back() &&
                   arrayOf(Other.Place) == arrayOf(A.Place);
          }))
        F.Sure = Confidence::Low;
      return notePlace(F, A, "a cell is marked");
    }
  }
}

/// A search for one best path, or a greedy change of a mesh, has a worklist
/// too, but its order is its result.
void weighOrder(const Body &B, const Loop &L, Finding &F) {
  F.weigh(true, 1, "its order may matter");
  // A cluster grows through a search by radius, and keeps only labels.
  bool Clusters =
      B.facts(L).Does.has(Effect::Distance) && F.Sure == Confidence::High &&
      llvm::none_of(B.T.events(L), [](const Event &E) {
        return E.is(Act::Arithmetic) && E.Calls <= 1 &&
               E.Subject->Is != Sort::Int && E.isNear() && weightOf(E) > 0;
      });
  if (Clusters)
    return;
  F.weigh(B.facts(L).Does.has(Effect::Distance), 3,
          "it measures distances as it goes");
  F.weigh(llvm::any_of(B.T.events(L),
                       [&](const Event &E) {
                         return E.In == &L && !E.onErrorPath() &&
                                (E.calls(Role::Sort) || E.calls(Role::Search) ||
                                 E.calls(Role::Extremum));
                       }),
          2, "each step picks the best");
  unsigned Open = 0, Foreign = 0;
  for (const Loop &Inner : B.T.nest(L)) {
    Open += !Inner.isShort() && !Inner.Counter && !parentsChased(Inner) ? 1 : 0;
    Foreign += !Inner.isShort() && !Inner.isOwn() ? 1 : 0;
  }
  F.weigh(Open >= 2 && Foreign >= 2, 3, "each step runs searches of its own");
}

} // namespace

void findGraphLabeling(Body &B) {
  for (const Loop &L : B.ownLoops()) {
    if (L.isShort() ||
        B.facts(L).Does.any({Effect::Io, Effect::Log, Effect::Text,
                             Effect::Train, Effect::Layer}))
      continue;
    for (auto *Find : {findWorklist, findArrayQueue, findSweeps, findUnionFind,
                       findPropagation, findFrontierStep, findRelaxation,
                       findAllPaths, findRasterLabels})
      if (!B.isFound(Graph, L) &&
          (!L.Counter || (Find != findWorklist && Find != findSweeps))) {
        Find(B, L);
        if (B.isFound(Graph, L) && Find != findPropagation)
          weighOrder(B, L, B.Found.back());
      }
  }
  if (!B.has(Graph))
    findRecursiveFill(B);
  for (const Event &E : B.T.Events)
    if (E.calls(Role::GraphRoutine) && E.isOwn() && !E.Operands.empty())
      B.report(Graph, Confidence::Medium, E.Site,
               "labels or traverses " + source(E.Operands[0]) +
                   " on the CPU with " + callee(E),
               E.Operands[0]);
}

} // namespace seamscan::patterns

#include "patterns/GraphSweeps.h"

#include "lib/analysis/Polynomial.h"

#include "llvm/ADT/bit.h"

namespace seamscan::patterns {

constexpr Pattern Swept = Pattern::GraphLabeling;

bool isMarking(const Access &A) {
  return (A.How == Access::Mode::Write || A.How == Access::Mode::Update) &&
         A.Place->is(Form::Element) && !A.onErrorPath() && A.isNear();
}

///   do { changed = false; for (u...) if (active[u]) for (v...) { level[v] =
///   ...; changed = true; } } while (changed);
void findSweeps(Body &B, const Loop &L) {
  bool IsFlagged = llvm::any_of(L.Exits, [](Value *Exit) {
    return findSource(Exit, [](Value *V) {
      return V->is(Form::Merge) && llvm::any_of(V->Operands, [](Value *Arm) {
               return Arm->is(Form::Constant) && !Arm->isNone();
             });
    });
  });
  // A node is updated because of what is known of that same node.
  auto IsAsked = [&](const Access &A) {
    auto IsOfNode = [&](Value *V) {
      return V->is(Form::Element) && V->Operands[1] == A.Place->Operands[1];
    };
    return A.Calls <= 1 && A.Under->In == A.In && A.In->Counter &&
           findSource(A.Under->Condition, IsOfNode);
  };
  for (const Access &A : IsFlagged ? B.T.accesses(L) : llvm::ArrayRef<Access>())
    if (isMarking(A) && A.In != &L && A.Under &&
        A.Place->Operands[1]->has(trait::Loaded) && !A.Place->isArray() &&
        !isPrivate(rootOf(A.Place), L) && IsAsked(A) &&
        outermost(A, ~(2 * L.bit() - 1))->Counter) {
      Finding &F = B.report(Swept, Confidence::Medium, L.Site,
                            "sweeps the graph and updates " +
                                code(nameOf(arrayOf(A.Place))) +
                                " until nothing changes",
                            arrayOf(A.Place));
      return notePlace(F, A, "a neighbour is updated");
    }
}

///   for _ in range(n): for u, v, w in edges: if d[u] + w < d[v]: d[v] = d[u] +
///   w
void findRelaxation(Body &B, const Loop &L) {
  for (const Access &A : B.T.accesses(L)) {
    if (!isMarking(A) || A.By != ir::Op::Lt || A.In == &L || A.In->isShort() ||
        !A.Place->Operands[1]->has(trait::Loaded) ||
        (A.Place->Varies & L.bit()) || isPrivate(rootOf(A.Place), L))
      continue;
    auto IsNeighbour = [&](Value *V) {
      return V->is(Form::Element) && V->Operands[0] == A.Place->Operands[0] &&
             V->Operands[1] != A.Place->Operands[1];
    };
    if (!findSource(A.Stored, IsNeighbour))
      continue;
    Finding &F = B.report(Swept, Confidence::Medium, L.Site,
                          "relaxes " + code(nameOf(arrayOf(A.Place))) +
                              " along every edge, round after round",
                          arrayOf(A.Place));
    return notePlace(F, A, "an edge is relaxed");
  }
}

///   for k in ...: for i in ...: for j in ...:
///       d[i][j] = min(d[i][j], d[i][k] + d[k][j])
void findAllPaths(Body &B, const Loop &L) {
  for (const Access &A : B.T.accesses(L)) {
    if (!isMarking(A) || A.By != ir::Op::Lt || !L.Counter ||
        (A.Place->Varies & L.bit()) ||
        llvm::popcount(A.Place->Varies & longLoops(A) & ~(L.bit() - 1)) < 2)
      continue;
    auto IsLeg = [&](Value *V) {
      return V->is(Form::Element) && arrayOf(V) == arrayOf(A.Place) &&
             (V->Varies & L.bit());
    };
    if (!findSource(A.Stored, [&](Value *V) {
          return V->isOperator(ir::Op::Add) && llvm::all_of(V->Operands, IsLeg);
        }))
      continue;
    Finding &F =
        B.report(Swept, Confidence::High, L.Site,
                 "relaxes every pair in " + code(nameOf(arrayOf(A.Place))) +
                     " through each node in turn",
                 arrayOf(A.Place));
    return notePlace(F, A, "a path is shortened");
  }
}

/// The first pass of labelling: a cell takes the label of one above or to its
/// left, or else the next new one.
void findRasterLabels(Body &B, const Loop &L) {
  auto Counts = [&](Value *V) {
    if (const CarriedVariable *Next =
            V->is(Form::Carried) ? V->In->variable(V) : nullptr)
      return V->OnlyGrows && !Next->Advances && L.variable(V->Operands[0]);
    return V->is(Form::Member) && V->Varies < L.bit() &&
           llvm::any_of(
               B.T.accesses(L),
               [&](const Access &A) {
                 return A.Place == V && A.How == Access::Mode::Update &&
                        A.Under && A.Stored->isOperator(ir::Op::Add) &&
                        A.Stored->Operands[1]->isNumber(1);
               });
  };
  if (L.Data.Class < Dependence::Unknown)
    return;
  for (const Access &A : B.T.accesses(L)) {
    if (A.How != Access::Mode::Write || !A.isOwn() || A.In->In != &L ||
        !A.Place->is(Form::Element) || !(A.Place->Varies & L.bit()) ||
        !(A.Place->Varies & A.In->bit()) || !findSource(A.Stored, Counts))
      continue;
    auto ReadsBefore = [&](const Loop *Axis) {
      return llvm::any_of(B.T.accesses(L), [&](const Access &Read) {
        return Read.How == Access::Mode::Read &&
               arrayOf(Read.Place) == arrayOf(A.Place) &&
               llvm::any_of(pathOf(Read.Place).Steps, [&](const Path::Step &S) {
                 return S.Index && Axis->Counter &&
                        (Polynomial(S.Index, Polynomial::Reading::Interior) -
                         Polynomial(Axis->Counter))
                                .constant() == -1;
               });
      });
    };
    if (!ReadsBefore(&L) || !ReadsBefore(A.In))
      continue;
    Finding &F =
        B.report(Swept, Confidence::Medium, L.Site,
                 "labels each cell of " + code(nameOf(arrayOf(A.Place))) +
                     " after its neighbours, row by row",
                 arrayOf(A.Place));
    return notePlace(F, A, "a cell is labelled");
  }
}

///   for _ in range(n): labels = max_pool2d(labels, 3) * mask
void findPropagation(Body &B, const Loop &L) {
  // Taking one item for each step is no pass over the whole.
  if (llvm::any_of(B.T.accesses(L), [&](const Access &A) {
        return A.How == Access::Mode::Remove && A.In == &L;
      }))
    return;
  for (const Event &E : B.T.events(L)) {
    if (E.In != &L || E.Operands.empty())
      continue;
    Value *State = E.Operands[0];
    bool Repeats =
        llvm::any_of(L.Variables,
                     [&](const CarriedVariable &V) {
                       return V.Recurs && derivesFrom(State, V.Top) &&
                              derivesFrom(V.Next, E.Subject);
                     }) ||
        llvm::any_of(B.T.accesses(L), [&](const Access &A) {
          return A.writes() && rootOf(A.Place) == rootOf(unwrap(State)) &&
                 !isPrivate(rootOf(A.Place), L);
        });
    if (!E.isNear() || L.Over)
      continue;
    bool Pools = E.is(Act::Dense) && E.Subject->calls(Role::Pool) &&
                 llvm::any_of(E.Operands.drop_front(
                                  std::min<size_t>(2, E.Operands.size())),
                              [](Value *V) { return V->isNumber(1); });
    // reached = seen[sources]; frontier = targets[reached]
    bool Expands = E.is(Act::Gather) && State->Holds == Sort::Bool &&
                   !isPrivate(rootOf(State), L) &&
                   llvm::any_of(B.T.events(L), [&](const Event &Other) {
                     return Other.is(Act::Scatter) && !Other.Operands.empty() &&
                            Other.Subject != E.Subject &&
                            rootOf(Other.Operands[0]) == rootOf(State);
                   });
    // labels.scatter_reduce(0, targets, labels[sources], "amin")
    bool Passes = E.is(Act::Scatter) && E.Lib &&
                  llvm::any_of(E.Operands.drop_front(), [&](Value *V) {
                    return V->is(Form::Element) && V->Operands[0] == State &&
                           !(V->Operands[1]->Varies & L.bit());
                  });
    // root = root[root]
    bool Jumps = E.is(Act::Gather) && E.Operands[1] == State;
    if (Repeats && (Pools || Expands || Passes || Jumps)) {
      Finding &F = B.report(Swept, Confidence::Medium, L.Site,
                            "spreads " + source(State) +
                                " one step with each pass over the whole array",
                            State);
      return notePlace(F, E, "one step is taken");
    }
  }
}

} // namespace seamscan::patterns

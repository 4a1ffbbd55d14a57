// launch-loop: a loop of many steps that launches small work, waits or copies
// on every step.

#include "patterns/Patterns.h"
#include "patterns/Steps.h"

namespace seamscan::patterns {
namespace {

constexpr Pattern Launching = Pattern::LaunchLoop;
/// Fewer framework operations than this in a step leave little to fuse.
constexpr unsigned LeastOperations = 4;

/// Whether the host needs the answer in order to go on, not only to show it.
bool steers(const Body &B, const Loop &L, const Event &Wait) {
  if (!Wait.Subject || !B.isPython() || Wait.Operands.empty() ||
      Wait.Subject == Wait.Operands[0] || Wait.Subject->Indexes ||
      (Wait.Subject->has(trait::Downloaded) && Wait.Subject->isArray() &&
       Wait.Operands[0]->Axes.Gap != Shape::Closed))
    return true;
  auto Uses = [&](Value *Test) { return derivesFrom(Test, Wait.Subject); };
  // Each item's own result, as opposed to a history of the steps.
  auto Keeps = [&](const Access &A) {
    return A.writes() && A.Stored == Wait.Subject && A.isOwn() &&
           A.Place->Is != Sort::Text && L.Data.Class != Dependence::Carried;
  };
  return llvm::any_of(L.Exits, Uses) || llvm::any_of(B.T.accesses(L), Keeps) ||
         llvm::any_of(B.T.events(L), [&](const Event &E) {
           return E.Under && E.is(Act::ArrayOperation) &&
                  Uses(E.Under->Condition);
         });
}

/// The rows or groups of a tensor, taken one at a time, each with a wait:
///   for c in range(classes): keep = scores[:, c] > least; if keep.any(): ...
bool steersEachItem(const Body &B, const Loop &L) {
  constexpr unsigned ManyOperations = 6;
  if (!isOverData(L) || B.facts(L).Does.any({Effect::Text, Effect::Log}) ||
      uploadsItems(B, L))
    return false;
  unsigned Operations = 0;
  bool Waits = false;
  for (const Event &E : B.T.events(L)) {
    if (!E.isOwn() || E.onErrorPath() || !(E.varies() & L.bit()))
      continue;
    Operations += directEffects(E).has(Effect::DeviceWork) ? 1 : 0;
    Waits |= E.is(Act::Wait) && steers(B, L, E);
  }
  auto IsItem = [&](const Value *V) {
    return (V->is(Form::Element) || V->isComparison()) &&
           V->Operands[0]->isArray() && !(V->Operands[0]->Varies & L.bit()) &&
           canUseDevice(V->Operands[0]->Uses) && (V->Varies & L.bit());
  };
  return Waits && Operations >= ManyOperations &&
         llvm::any_of(B.T.values(L), IsItem);
}

/// A batch that is stepped along its second axis, by whatever code:
///   for t in range(horizon): state = dynamics(state, controls[:, t])
bool rollsOut(const Body &B, const Loop &L) {
  auto IsStep = [&](const Value *V) {
    if (!V->is(Form::Element) || V->Operands.size() < 3 ||
        !B.T.Of->Def.contains(V->Site))
      return false;
    Value *Batch = V->Operands[1], *Time = V->Operands[2];
    return Batch->is(Form::Slice) && !Batch->Varies && !Time->is(Form::Slice) &&
           (Time->Varies & L.bit());
  };
  auto IsDeviceWork = [](const Event &E) {
    return directEffects(E).has(Effect::DeviceWork) &&
           !buildsGraph(E.Subject->Uses);
  };
  // What a network holds and calls, unless it is seen, is as a rule a layer.
  const Entry *Base =
      B.T.Of->Owner ? B.Calls.program().externalBase(*B.T.Of->Owner) : nullptr;
  bool IsNetwork = Base && Base->Does == Role::Layer;
  // states[:, t + 1] = step(states[:, t], ...) is no layer's way.
  IsNetwork &= llvm::none_of(B.T.accesses(L), [&](const Access &A) {
    return A.writes() && IsStep(A.Place) && A.Stored->is(Form::Result) &&
           llvm::any_of(A.Stored->Operands, [&](Value *V) {
             return IsStep(V) && arrayOf(V) == arrayOf(A.Place);
           });
  });
  // A loop over coordinates does its own arithmetic on each column.
  auto Advances = [&](const Event &E) {
    return (E.is(Act::Call) ||
            (!IsNetwork && (E.is(Act::UnknownCall) || E.is(Act::Gather)))) &&
           E.isOwn() && E.In == &L && !E.Discarded &&
           (E.is(Act::Gather) ? E.Subject->calls(Role::Gather)
                              : E.Operands.size() >= 2);
  };
  return B.isPython() && isOverData(L) && !L.Over &&
         L.Data.Class == Dependence::Carried &&
         llvm::any_of(B.T.values(L), IsStep) &&
         llvm::any_of(B.T.events(L), Advances) &&
         llvm::any_of(B.T.events(L), IsDeviceWork);
}

/// for t in range(n): x[..., 0] += dt * sample(field, x)
bool stepsInPlace(const Body &B, const Loop &L) {
  return L.Counter && llvm::any_of(B.T.accesses(L), [&](const Access &A) {
           return A.writes() && A.isOwn() && A.Place->isArray() &&
                  (!L.Counter->Indexes || !(A.Place->Varies & L.bit()) ||
                   L.Data.Variable == nameOf(arrayOf(A.Place))) &&
                  !isPrivate(rootOf(A.Place), L) &&
                  derivesFrom(A.Stored, rootOf(A.Place));
         });
}

/// A loop that drives long steps looks much like one that issues short ones.
void weighSteps(const Body &B, const Loop &L, Finding &F) {
  Effects Does = B.facts(L).Does;
  F.weigh(Does.has(Effect::Clock), 2, "each step reads a clock");
  if (!B.isPython())
    return;
  F.weigh(true, 1, "its steps may be few");
  F.weigh(B.Calls.effectsOf(*B.T.Of).has(Effect::Text), 1,
          "it or a callee formats text");
  F.weigh(Does.any({Effect::Download, Effect::HostRoutine}), 2,
          "each step hands data to the host");
  auto Own = llvm::count_if(B.T.events(L), [](const Event &E) {
    return E.isOwn() && directEffects(E).has(Effect::DeviceWork);
  });
  F.weigh(Own < 3 && !Does.has(Effect::Launch), 1,
          "its steps are mostly calls");
}

/// Whether no branch between L and the wait can pass it by.
bool isMadeAlways(const Body &B, const Loop &L, const Event &Wait) {
  for (const Guard *G = Wait.Under; G && L.encloses(G->In); G = G->Outer)
    if (G->Arm >= 0)
      return false;
  if (!Wait.is(Act::Call))
    return true;
  const Function *Within = Wait.Callee;
  for (const Hop &Step : B.Calls.pathTo(*Within, Effect::Wait)) {
    if (llvm::any_of(Within->body().subtree(), [&](ir::Node N) {
          return (N.is(ir::Kind::If) || N.is(ir::Kind::Switch)) &&
                 N.contains(Step.Site) && !N[0].contains(Step.Site);
        }))
      return false;
    Within = Step.Callee;
  }
  return true;
}

void findInLoop(Body &B, const Loop &L) {
  const LoopFacts &Facts = B.facts(L);
  const Event *Launch = nullptr, *Wait = nullptr;
  unsigned Launches = 0, Operations = 0;
  bool Varies = false, Computes = false;
  Value *Data = nullptr;
  for (const Event &E : B.T.events(L)) {
    // The steps of a callee's own loop are that callee's seam.
    if (E.onErrorPath() || !E.In->isOwn())
      continue;
    Effects Does = B.Calls.effectsOf(E);
    // Far down in Python, a launch is a small part of whatever the step does.
    if (Does.has(Effect::Launch) && (!B.isPython() || E.Calls <= 2)) {
      Launches += !Launch || Launch->Anchor != E.Anchor ? 1 : 0;
      Launch = Launch ? Launch : &E;
    }
    bool IsHandedDeviceData =
        E.is(Act::UnknownCall) && llvm::any_of(E.Operands, [](Value *V) {
          return V->isArray() && V->Uses == Framework::Torch &&
                 V->Lives != Residency::Host;
        });
    if (IsHandedDeviceData || Does.any({Effect::Launch, Effect::DeviceWork})) {
      Varies |= (E.varies() & L.bit()) != 0;
      Computes |= !E.Subject || !E.Subject->isComparison();
      Operations += E.is(Act::Call) && Does.has(Effect::Loops) ? 0 : 1;
      for (Value *Operand : E.Operands)
        Data = !Data && (Operand->isArray() || Operand->Is == Sort::Pointer)
                   ? Operand
                   : Data;
    }
    // A wait on every hundredth step feeds a report.
    if (E.Under && E.Under->In == &L &&
        findSource(E.Under->Condition,
                   [](Value *V) { return V->isOperator(ir::Op::Mod); }))
      continue;
    // One that a helper makes on some of its paths is not made on every step.
    if (B.isPython() && !E.isOwn() && E.Under &&
        !B.T.Of->Def.contains(E.Under->Site) &&
        !(L.Site.is(ir::Kind::While) && L.Site[0].contains(E.Anchor)))
      continue;
    if (!Wait && Does.has(Effect::Wait) &&
        (!E.is(Act::Call) || !B.isPython() || Launch) &&
        (Launch || steers(B, L, E)))
      Wait = &E;
  }
  // A wait or copy that is written out is a cost on its own.
  bool IsExplicit = Wait && Wait->isOwn() &&
                    !(Wait->Under && L.encloses(Wait->Under->In)) &&
                    (!Wait->Subject || Wait->Subject->has(trait::Downloaded));
  bool RollsOut = rollsOut(B, L);
  if (!Launch && !RollsOut &&
      Operations < (B.isPython() && !IsExplicit && (L.Counter || !Wait)
                        ? LeastOperations
                        : 2))
    return;
  if (!Computes)
    return B.decline(Launching, L.Site, "its steps only compare");
  if (std::string_view Sign = signAgainstSteps(B, L); !Sign.empty())
    return B.decline(Launching, L.Site, Sign);
  auto ReadsClock = [&](const Event &E) {
    return B.Calls.effectsOf(E).has(Effect::Clock);
  };
  if (!Varies && Launches <= 1 && L.Counter && L.Exits.empty() &&
      llvm::any_of(B.T.Events, ReadsClock))
    return B.decline(
        Launching, L.Site,
        "it repeats the same work between two readings of a clock");

  // Without a wait, only a chain of steps keeps the launches from being
  // batched.
  const CarriedVariable *State = nullptr;
  for (const CarriedVariable &V : L.Variables)
    State = V.Recurs && V.Next->isArray() && !State ? &V : State;
  bool IsTraced = State && buildsGraph(State->Next->Uses);
  // for t in times: state = step(state, t)
  bool CountsSteps =
      !L.Over || L.Over->calls(Role::Sequence) ||
      (L.Over->isArray() && L.Over->Axes.isClosed() &&
       L.Over->Axes.Axes.size() == 1) ||
      (L.Over->Is == Sort::List && L.Over->isOperator(ir::Op::Mul));
  bool Steps =
      (L.Data.Class == Dependence::Carried || (IsExplicit && !Varies)) &&
      CountsSteps;
  if (!Launch && !RollsOut && !(Wait && steersEachItem(B, L)) &&
      !(Wait && (Steps || !B.isPython())) &&
      (!Steps ||
       (!State && ((Varies && !stepsInPlace(B, L)) || !Data ||
                   buildsGraph(Data->Uses))) ||
       IsTraced || Facts.UnresolvedCalls > 0))
    return;

  std::string What =
      !Launch ? "issues a chain of small device operations"
              : "launches " +
                    (Launch->is(Act::Launch) ? "" : std::string("through ")) +
                    callee(*Launch) + (Launches > 1 ? ", among others," : "");
  Finding &F = B.report(
      Launching, Launch && Wait ? Confidence::High : Confidence::Medium, L.Site,
      What + (!Wait ? " on every step"
              : isMadeAlways(B, L, *Wait)
                  ? " and waits for the device on every step"
                  : " on every step, and may wait for the device"),
      State ? State->Next : Data);
  weighSteps(B, L, F);
  // for m in range(modes): self.grids[m].advance()
  auto IsObject = [&](const Value *V) {
    return V->is(Form::Member) && (V->Operands[0]->Varies & L.bit());
  };
  // for (k = 0; k < blobs.size(); ++k) scale<<<...>>>(blobs[k]->data());
  bool IsOverCollection = L.Over ? !L.Over->isArray()
                                 : L.Stop && L.Stop->is(Form::Extent) &&
                                       L.Stop->Operands[0]->Is == Sort::List;
  bool IsOfObjects = B.isPython() && Launch &&
                     L.Data.Class != Dependence::Carried &&
                     llvm::any_of(Launch->Operands, IsObject);
  F.weigh(Launch && !Wait && (IsOfObjects || (IsOverCollection && !State)),
          IsOverCollection ? 7 : 4,
          "it launches once for each of some objects");
  if (!tripsOf(L).empty())
    F.Size = tripsOf(L) + " steps";
  if (Launch)
    notePlace(F, *Launch, "the launch is");
  if (Wait)
    notePlace(F, *Wait, "the host waits");
}

/// One element or row at a time, of as many as a mask has picked:
///   picked = nonzero(mask); for i in range(len(picked)): out[picked[i]] = ...
void findPickedItems(Body &B, const Loop &L) {
  Value *Picked = L.Over                               ? L.Over
                  : L.Stop && L.Stop->is(Form::Extent) ? L.Stop->Operands[0]
                                                       : nullptr;
  if (!Picked || !unwrap(Picked)->calls(Role::Compact) ||
      unwrap(Picked)->Site[0].name() != "nonzero" ||
      Picked->Uses != Framework::Torch || Picked->Lives == Residency::Host ||
      !signAgainstSteps(B, L).empty())
    return;
  for (const Access &A : B.T.accesses(L))
    if (A.writes() && A.isOwn() && A.Place->is(Form::Element) &&
        A.Place->isArray() && (A.Place->Varies & L.bit())) {
      Finding &F = B.report(Launching, Confidence::Medium, L.Site,
                            "writes " + code(nameOf(arrayOf(A.Place))) +
                                " with a device operation for each of " +
                                code(nameOf(Picked)),
                            arrayOf(A.Place));
      return notePlace(F, A, "one is written");
    }
}

} // namespace

void findLaunchLoop(Body &B) {
  for (const Loop &L : B.ownLoops())
    if (!B.isFound(Launching, L) &&
        B.facts(L).Does.any({Effect::Launch, Effect::DeviceWork}))
      findInLoop(B, L);
  for (const Loop &L : B.ownLoops())
    if (B.isPython() && !B.isFound(Launching, L))
      findPickedItems(B, L);
}

} // namespace seamscan::patterns

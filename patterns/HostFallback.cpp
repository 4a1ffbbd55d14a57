// host-fallback: device data goes to the host, is computed on, and returns.

#include "patterns/Patterns.h"

namespace seamscan::patterns {
namespace {

constexpr Pattern Fallback = Pattern::HostFallback;

/// `x.device_index()`
bool asksReceiver(const Event &E) {
  return E.Site.is(ir::Kind::Call) && E.Site[0].is(ir::Kind::Attribute) &&
         !E.Site[1] && E.Operands.size() == 1 && E.Operands[0]->isArray();
}

bool isWork(const Body &B, const Event &E) {
  Effects Does = B.Calls.effectsOf(E);
  // A small helper's work is in the trace, and a loop of it is no one event.
  if (E.is(Act::Call) && E.Inlined && E.isOwn() && B.isPython() &&
      B.Calls.own(*E.Callee).Does.has(Effect::Loops))
    Does = {Effect::Loops};
  if (E.is(Act::Call))
    return (!E.Inlined || Does.has(Effect::Loops)) &&
           !(E.Callee->isPython() &&
             B.Calls.own(*E.Callee).Does.has(Effect::Upload)) &&
           (Does.any({Effect::HostRoutine, Effect::Loops, Effect::Dense}) ||
            !E.Callee->isPython());
  // Picking elements out only moves them.
  if (E.is(Act::Gather) || E.is(Act::Mask))
    return false;
  if (E.Subject && canUseDevice(E.Subject->Uses) &&
      E.Subject->Lives != Residency::Host)
    return false;
  return Does.any({Effect::HostRoutine, Effect::Dense, Effect::Irregular,
                   Effect::Random}) ||
         (E.is(Act::UnknownCall) && !E.Discarded && !asksReceiver(E)) ||
         weightOf(E) > 2;
}

/// How well a call names the work that is done on the host.
int rankOf(const Event &E) {
  return E.calls(Role::GraphRoutine) || E.calls(Role::SpatialQuery) ||
                 E.calls(Role::MeshQuery) || E.calls(Role::Isosurface) ||
                 E.is(Act::Call)
             ? 2
         : E.calls(Role::HostRoutine) || E.calls(Role::Fit) || E.is(Act::Dense)
             ? 1
             : 0;
}

/// Whether what Work gives is cut up as a pose is: `m[:3, :3]`, `m[:3, 3]`.
bool isOnePose(const Body &B, const Event &Work) {
  auto IsCorner = [](const Value *Index) {
    const Value *End = Index->is(Form::Slice) ? Index->Operands[1] : Index;
    return End->isNumber(3);
  };
  return Work.is(Act::Dense) && llvm::any_of(B.T.Values, [&](Value *V) {
           return V->is(Form::Element) && V->Operands.size() == 3 &&
                  llvm::all_of(V->Operands.drop_front(), IsCorner) &&
                  (V->Operands[0] == Work.Subject ||
                   derivesFrom(Work.Subject, V));
         });
}

///   torch.from_numpy(solve(x.cpu().numpy())).to(x.device)
void findRoundTrip(Body &B) {
  const Event *Down = nullptr, *Work = nullptr;
  auto IsDownloaded = [](const Value *V) {
    return V->has(trait::Downloaded) ||
           (V->Stored && V->Stored->has(trait::Downloaded));
  };
  for (const Event &E : B.T.Events) {
    if (E.onErrorPath())
      continue;
    // A list is mostly of sizes, which the host needs in any case.
    if (E.is(Act::Download) && !Work &&
        (E.Subject->Lib == nullptr || E.Subject->Lib->Uses != Framework::None ||
         E.Subject->calls(Role::Move)))
      Down = Down ? Down : &E;
    // The last call is the routine; those before it prepare its input.
    if (Down && llvm::any_of(E.Operands, IsDownloaded) && isWork(B, E) &&
        (!Work || (E.isOwn() && rankOf(E) >= rankOf(*Work) && rankOf(E) > 0)))
      Work = &E;
    if (Down && !Work && E.is(Act::Arithmetic) && E.In != Down->In &&
        longLoops(E) && IsDownloaded(E.Subject) && E.isOwn() &&
        !E.Subject->isComparison() && B.facts(*E.In).Arithmetic > 2)
      Work = &E;
    bool Converts = E.calls(Role::Convert) && canUseDevice(E.Lib->Uses);
    if (!Work || &E == Work || (!E.is(Act::Upload) && !Converts) ||
        E.Operands.empty() || !IsDownloaded(E.Operands[0]) || E.excludes(*Work))
      continue;
    // Ranking or counting on the side, while something else goes back.
    if ((Work->calls(Role::Sort) || Work->calls(Role::Compact)) &&
        !derivesFrom(E.Operands[0], Work->Subject))
      continue;
    if (!Down->isOwn() &&
        (!E.isOwn() || !E.is(Act::Upload) || Down->Calls > 2) &&
        !B.Calls.effectsOf(*Work).has(Effect::HostRoutine))
      continue;
    if (!Work->isNear() && !Work->isOwn() &&
        (Work->Calls > 1 || rankOf(*Work) < 2 || !Down->isOwn()))
      continue;
    // Of several downloads, the one that the work is done on.
    for (const Event &Other : llvm::make_range(Down, Work))
      if (Other.is(Act::Download) && derivesFrom(Work->Subject, Other.Subject))
        Down = &Other;
    // Only its return shows that `numpy()` was PyTorch's, which copies nothing.
    if (E.Subject->Uses == Framework::Torch && Down->Site.is(ir::Kind::Call) &&
        Down->Site[0].is(ir::Kind::Attribute) &&
        Down->Site[0].name() == "numpy" && !Down->Site[1] &&
        Down->Operands[0]->Uses != Framework::Warp &&
        !Down->Operands[0]->calls(Role::Move))
      return;
    // `np.asarray` also reads small constants, such as the size of a grid.
    if (Down->Subject->calls(Role::Convert) &&
        !B.Calls.effectsOf(*Work).has(Effect::HostRoutine) &&
        !Work->is(Act::UnknownCall))
      return;
    if (B.effects().has(Effect::Io))
      return B.decline(Fallback, Work->Anchor,
                       "the data comes to the host for input or output");
    if (isOnePose(B, *Work))
      return B.decline(Fallback, Work->Anchor, "it is the matrix of one pose");
    const Loop *Over =
        Work->is(Act::Arithmetic) && Work->isOwn()
            ? outermost(*Work, longLoops(*Work) & ~longLoops(*Down))
            : nullptr;
    // A minor step inside a helper says less than the helper's name.
    auto Helper = llvm::find_if(B.T.Events, [&](const Event &Call) {
      return Call.is(Act::Call) && Call.Site == Work->Anchor &&
             rankOf(*Work) == 0;
    });
    Finding &F = B.report(
        Fallback,
        Work->is(Act::UnknownCall) || Over ? Confidence::Medium
                                           : Confidence::High,
        Over ? Over->Site : Work->Anchor,
        "copies " + source(Down->Operands[0]) + " to the host for " +
            (Over ? "a loop"
                  : callee(Helper == B.T.Events.end() ? *Work : *Helper)) +
            " and brings the result back",
        Down->Operands[0]);
    F.weigh(B.isPython() && !B.Calls.own(*B.T.Of).Does.has(Effect::HostRoutine),
            2, "it calls no routine that is known to need the host");
    F.weigh(B.isPython() && !B.Calls.effectsOf(*B.T.Of).has(Effect::DeviceWork),
            1, "nothing in it computes on the device");
    F.weigh(E.Subject->Uses == Framework::Torch &&
                !B.Calls.effectsOf(*B.T.Of).has(Effect::Upload),
            1, "the result stays on the host");
    notePlace(F, *Down, "it leaves the device");
    return notePlace(F, E, "and returns");
  }
}

///   host = x.cpu().numpy(); for i in ...: scores[i] = rank(host[i])
void findStoredResults(Body &B) {
  for (const Access &A : B.T.Accesses) {
    Value *Into = arrayOf(A.Place);
    if (A.How != Access::Mode::Write || !A.isOwn() ||
        !A.Place->is(Form::Element) || !A.Stored->has(trait::Downloaded) ||
        !A.Stored->calls(Role::HostRoutine) || Into->Lives == Residency::Host ||
        Into->has(trait::HostResult) ||
        !((Into->calls(Role::Create) || Into->calls(Role::CreateLike)) &&
          Into->Uses != Framework::NumPy && !Into->Operands.empty() &&
          canUseDevice(Into->Operands[0]->Uses)))
      continue;
    auto Down = llvm::find_if(B.T.Events, [&](const Event &E) {
      return E.is(Act::Download) && derivesFrom(A.Stored, E.Subject);
    });
    if (Down == B.T.Events.end())
      continue;
    Finding &F = B.report(Fallback, Confidence::Medium, A.Site,
                          "copies " + source(Down->Operands[0]) +
                              " to the host, and stores each result in " +
                              code(nameOf(Into)),
                          Down->Operands[0]);
    return notePlace(F, *Down, "it leaves the device");
  }
}

///   cudaMemcpy(host, device, ...); for (...) ... host[i] ...;
///   cudaMemcpy(device, ...)
void findHostLoop(Body &B, const Event &Down) {
  auto Up = llvm::find_if(B.T.Events, [&](const Event &E) {
    return E.is(Act::Upload) && (&E > &Down || (E.In && E.In == Down.In));
  });
  if (Up == B.T.Events.end() || !B.effects().has(Effect::Launch))
    return;
  for (const Loop &L : B.ownLoops()) {
    if (L.Events.Begin <= &Down - B.T.Events.data() || L.isShort() ||
        B.facts(L).Arithmetic == 0 ||
        B.facts(L).Does.any({Effect::Io, Effect::Log, Effect::Launch}) ||
        B.isFound(Fallback, L))
      continue;
    auto Touches = [&](Value *Buffer, bool Writes) {
      return llvm::any_of(B.T.accesses(L), [&](const Access &A) {
        return A.writes() == Writes && A.Place->is(Form::Element) &&
               arrayOf(A.Place) == arrayOf(Buffer);
      });
    };
    bool OnlyChecks = llvm::none_of(B.T.accesses(L), [](const Access &A) {
      return A.writes() && A.Place->is(Form::Element);
    });
    if (!Touches(Down.Subject, false) ||
        (!Touches(Up->Operands[0], true) && (!Down.In || OnlyChecks)))
      continue;
    Finding &F = B.report(
        Fallback, Confidence::Medium, L.Site,
        "copies " + source(Down.Operands[0]) +
            " to the host, computes on it there and uploads the result",
        Down.Operands[0]);
    notePlace(F, Down, "it leaves the device");
    return notePlace(F, *Up, "and returns");
  }
}

///   pull(device, host); solve(host); push(device, host);
void findHostCall(Body &B, const Event &Down) {
  const Event *Work = nullptr;
  for (const Event &E :
       llvm::ArrayRef(B.T.Events).drop_front(&Down - B.T.Events.data())) {
    Effects Does =
        E.is(Act::Call) ? B.Calls.effectsOf(*E.Callee) : directEffects(E);
    if (Does.has(Effect::Launch) && !Work)
      return;
    auto Holds = [&](Value *V) {
      return rootOf(unwrap(V)) == rootOf(Down.Subject);
    };
    if (!Work && E.is(Act::Call) && E.isOwn() && Does.has(Effect::Loops) &&
        Does.has(Effect::WritesArguments) &&
        !Does.any({Effect::Io, Effect::Upload, Effect::Download}) &&
        B.Calls.arithmeticOf(*E.Callee) >= 4 && llvm::any_of(E.Operands, Holds))
      Work = &E;
    if (Work && E.is(Act::Upload) && !Work->excludes(Down) &&
        !Work->excludes(E) && llvm::any_of(Work->Operands, [&](Value *V) {
          return rootOf(unwrap(V)) == rootOf(E.Operands[0]);
        })) {
      Finding &F =
          B.report(Fallback, Confidence::Medium, Work->Site,
                   "copies " + source(Down.Operands[0]) + " to the host for " +
                       callee(*Work) + " and uploads the result",
                   Down.Operands[0]);
      notePlace(F, Down, "it leaves the device");
      return notePlace(F, E, "and returns");
    }
  }
}

///   jax.pure_callback(solve, shape, x)
void findCallback(Body &B, const Event &E) {
  // The function and the shape of its result come before the data.
  if (!E.isOwn() || E.Discarded || E.Operands.size() < 3 ||
      E.Operands[1]->isNone())
    return;
  if (const Function *Called = E.Operands[0]->Fn;
      Called && B.Calls.effectsOf(*Called).has(Effect::Io))
    return B.decline(Fallback, E.Site,
                     "the data comes to the host for input or output");
  B.report(Fallback, Confidence::Medium, E.Site,
           "copies " + source(E.Operands[2]) + " to the host through " +
               callee(E) + " and brings the result back",
           E.Operands[2]);
}

} // namespace

void findHostFallback(Body &B) {
  for (const Event &E : B.T.Events)
    if (E.calls(Role::HostCallback))
      findCallback(B, E);
  if (!B.effects().has(Effect::Download))
    return;
  findRoundTrip(B);
  if (B.isPython() && !B.has(Fallback))
    findStoredResults(B);
  for (const Event &E : B.T.Events)
    for (auto *Find : {findHostLoop, findHostCall})
      if (E.is(Act::Download) && !B.isPython() && !B.has(Fallback))
        Find(B, E);
}

} // namespace seamscan::patterns

#include "patterns/Steps.h"

namespace seamscan::patterns {
namespace {

/// A callee that loops over tensors and hands them to unknown code, as one that
/// runs a network over batches or tiles does.
bool isLargeStep(const Body &B, const Event &E) {
  if (!B.isPython() || E.onErrorPath())
    return false;
  if (E.is(Act::UnknownCall))
    return !E.In->isOwn() && !E.In->isShort() &&
           !E.Site[0].is(ir::Kind::Attribute) && E.Subject->isArray();
  Effects Does = E.is(Act::Call) && !E.Inlined && E.Callee->isPython()
                     ? B.Calls.effectsOf(E)
                     : Effects();
  return Does.has(Effect::Loops) && Does.has(Effect::Unresolved) &&
         Does.has(Effect::Upload);
}

/// `np.argmax(scores)` fails if the tensor `scores` is on a device.
bool takesHostTensor(const Event &E) {
  return E.is(Act::LibraryCall) && E.isOwn() &&
         E.Lib->Uses == Framework::NumPy && !E.onErrorPath() &&
         llvm::any_of(E.Operands, [](const Value *V) {
           return V->isArray() && V->Uses == Framework::Torch &&
                  !V->has(trait::Downloaded) && !V->calls(Role::Download);
         });
}

///   for _ in range(tries): x = draw(); if fits(x): return x
bool drawsUntilFit(const Body &B, const Loop &L) {
  ir::Node Last = L.Site.lastChild().lastChild();
  if (Last.is(ir::Kind::If))
    Last = Last[1].lastChild();
  return Last.is(ir::Kind::Return) && B.facts(L).Does.has(Effect::Random);
}

///   while (full) { bin<<<...>>>(bins, room, &full); if (full) room *= 2; }
bool enlargesUntilFit(const Body &B, const Loop &L) {
  auto IsVerdict = [&](const Guard *G) {
    return llvm::any_of(L.Site[0].subtree(), [&](ir::Node Tested) {
      return Tested.is(ir::Kind::Name) &&
             llvm::any_of(G->Site[0].subtree(), [&](ir::Node N) {
               return N.is(ir::Kind::Name) && N.symbol() == Tested.symbol();
             });
    });
  };
  return L.Site.is(ir::Kind::While) && !L.Counter &&
         llvm::any_of(B.T.accesses(L), [&](const Access &A) {
           return A.writes() && A.isOwn() && A.Under && A.Under->In == &L &&
                  A.Place->Is == Sort::Int &&
                  A.Stored->isOperator(ir::Op::Mul) && IsVerdict(A.Under);
         });
}

/// The passes of a reduction by a tree, of which there are two or three:
///   while (n > 1) { sum<<<blocks, 256>>>(x, n); n = (n + 255) / 256; }
bool dividesItsWork(const Loop &L) {
  auto Shrinks = [&](const CarriedVariable &V) {
    return V.Top && V.Top->Is == Sort::Int &&
           llvm::any_of(
               L.Exits,
               [&](Value *Exit) { return derivesFrom(Exit, V.Top); }) &&
           findSource(V.Next, [&](Value *Part) {
             return Part->isOperator(ir::Op::Div) &&
                    !Part->Operands[1]->isNumber(2) &&
                    derivesFrom(Part->Operands[0], V.Top);
           });
  };
  return !L.Counter && !L.In && llvm::any_of(L.Variables, Shrinks);
}

} // namespace

std::string_view signAgainstSteps(const Body &B, const Loop &L) {
  const LoopFacts &Facts = B.facts(L);
  if (L.isShort())
    return "it runs only a few times";
  if (Facts.IsFewByDefault)
    return "it runs only a few times, as its defaults and callers have it";
  if (Facts.Does.has(Effect::Capture) || B.effects().has(Effect::Capture))
    return "a graph is captured or replayed here";
  auto Traces = [](const Entry *Decorator) {
    return Decorator->Does == Role::Wrap && buildsGraph(Decorator->Uses);
  };
  // lax.while_loop(test, step, state)
  bool IsCall = B.isPython() && L.Site.is(ir::Kind::Call) && !L.Counter;
  if (IsCall || llvm::any_of(B.T.Decorators, Traces))
    return "it is traced once, and compiled";
  if (Facts.Does.any({Effect::Train, Effect::Layer}))
    return "each step runs a neural network";
  // Whoever times the parts of each step expects them to be long.
  if (B.isPython() && !Facts.Does.has(Effect::Launch) &&
      Facts.Does.has(Effect::Unresolved) && Facts.Does.has(Effect::Clock) &&
      Facts.Does.any({Effect::Solve, Effect::HostRoutine}))
    return "each step is a long computation that is not seen in full";
  if (L.Over && L.Over->calls(Role::Split) && !L.Over->Operands.empty() &&
      L.Over->Operands[0]->calls(Role::Sequence))
    return "it splits one launch into a few large ones";
  // sizeof(table) / sizeof(table[0])
  if (L.Stop && L.Stop->isOperator(ir::Op::Div) && L.Stop->Operands[0]->Site &&
      L.Stop->Operands[0]->Site.name() == "sizeof")
    return "it runs over a table of settings";
  // for (first = 0; first < n; first += batch) run(x + first, min(batch, ...));
  auto IsRest = [&](const Value *V) {
    return V->isOperator(ir::Op::Sub) && V->Operands[0] == L.Stop &&
           V->Operands[1] == L.Counter;
  };
  if (!B.isPython() && L.Step && !L.Step->isNumber(1) &&
      llvm::any_of(B.T.values(L), [&](const Value *V) {
        return V->calls(Role::Extremum) && llvm::any_of(V->Operands, IsRest);
      }))
    return "it splits one launch into a few large ones";
  // for (b = 0; b < blocks; b += most) clear<<<most, 256>>>(a + 256 * b);
  if (L.Step && !L.Step->isNumber() &&
      llvm::any_of(B.T.events(L), [&](const Event &E) {
        return E.is(Act::Launch) && E.In == &L && E.Subject &&
               llvm::is_contained(E.Subject->Operands, L.Step);
      }))
    return "it splits one launch that is too large for a grid";
  // for (i = 0; i < ceil(n / most); ++i) kernel<<<...>>>(a + i * most);
  auto IsShare = [](Value *V) { return V->isOperator(ir::Op::Div); };
  if (Value *Count = L.Stop ? unwrap(L.Stop) : nullptr;
      Count && Count->calls(Role::Round) && findSource(Count, IsShare) &&
      Facts.Does.has(Effect::Launch) && !Facts.Does.has(Effect::Wait) &&
      llvm::any_of(B.T.values(L), [&](const Value *V) {
        return V->isOperator(ir::Op::Mul) && V->Indexes &&
               llvm::is_contained(V->Operands, L.Counter);
      }))
    return "it splits one launch into a few large ones";
  if (!Facts.Does.any({Effect::Launch, Effect::Upload}) &&
      llvm::any_of(B.T.events(L), takesHostTensor))
    return "NumPy is handed its tensors, so they are on the host";
  if (dividesItsWork(L))
    return "each step divides the work, so that there are few";
  if (drawsUntilFit(B, L) || enlargesUntilFit(B, L))
    return "it only tries again, until a result fits";
  // A helper may choose the same device anew on every step.
  if (llvm::any_of(B.T.events(L), [&](const Event &E) {
        return B.Calls.effectsOf(E).has(Effect::SelectDevice) &&
               (E.isOwn() ? !E.is(Act::Call) || (E.varies() & L.bit())
                          : E.varies() & L.bit());
      }))
    return "it runs over devices";
  if (Facts.Does.has(Effect::Clock) && L.Counter && L.Exits.empty() &&
      (L.Data.Class != Dependence::Carried || Facts.Does.has(Effect::Log)))
    return "it takes timings";
  if (llvm::any_of(B.T.accesses(L), [](const Access &A) {
        return A.Site.is(ir::Kind::Yield) && A.Place->is(Form::Input);
      }))
    return "it yields its results one by one";
  for (const Event &E : B.T.events(L))
    if (isLargeStep(B, E))
      return "each step is a long computation that is not seen in full";
  for (const Event &E : B.T.events(L))
    if (B.Calls.effectsOf(E).has(Effect::Io) && !E.onErrorPath() &&
        !(E.Under && L.encloses(E.Under->In)))
      return "each step does input or output";
  return {};
}

bool isNoLoopOfSteps(const Body &B, const Loop &L) {
  auto IsLargeOrTraced = [](const Event &E) {
    // A function that is handed in, and given tensors, may be a network.
    if (E.is(Act::UnknownCall))
      return E.Site[0].is(ir::Kind::Name) && E.Subject->isArray() &&
             canUseDevice(E.Subject->Uses);
    return E.is(Act::ArrayOperation) && buildsGraph(E.Subject->Uses);
  };
  return llvm::any_of(B.T.events(L), IsLargeOrTraced) ||
         !signAgainstSteps(B, L).empty();
}

bool uploadsItems(const Body &B, const Loop &L) {
  return llvm::any_of(B.T.events(L), [&](const Event &E) {
    return E.is(Act::Upload) && E.isOwn() && !E.onErrorPath() &&
           (E.varies() & L.bit()) && isPlace(unwrap(E.Operands[0]));
  });
}

} // namespace seamscan::patterns

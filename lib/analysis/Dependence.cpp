#include "lib/analysis/Dependence.h"

#include "lib/analysis/Provenance.h"
#include "lib/analysis/Summaries.h"
#include "lib/ir/Print.h"

namespace seamscan::analysis {
namespace {

/// Storage that outlives an iteration of L and is the same in each.
bool isSharedStorage(Value *V, const Loop &L) {
  bool IsStorage =
      V->Is >= Sort::Vector || (V->Is == Sort::Unknown && V->is(Form::Input));
  return IsStorage && !(V->Varies & L.bit()) && !isPrivate(rootOf(V), L);
}

std::string calleeName(const Event &E) {
  return ir::printExpression(E.Site.is(ir::Kind::Call) ? E.Site[0] : E.Site);
}

} // namespace

void classifyLoops(Trace &T) {
  for (Loop &L : llvm::reverse(T.Loops))
    classifyVariables(T, L);
  for (Loop &L : T.Loops) {
    classifyMemory(T, L);
    // Whether it goes on depends on what earlier iterations did.
    if (!L.Counter)
      L.Data.raise(Dependence::Carried, {}, L.Site);
  }
}

DependenceFact dependenceOf(const Summaries &Calls, const Trace &T,
                            const Loop &L) {
  DependenceFact Fact = L.Data;
  auto IsShared = [&](Value *V) { return isSharedStorage(V, L); };
  for (const Event &E : T.events(L)) {
    if (Fact.Class == Dependence::Carried)
      break;
    if (E.onErrorPath())
      continue;
    Effects Does = Calls.effectsOf(E);
    bool MayWrite = (E.is(Act::UnknownCall) && E.Discarded) ||
                    Does.has(Effect::WritesArguments);
    if (Does.any({Effect::Io, Effect::Log, Effect::Random}))
      Fact.raise(Dependence::Carried, calleeName(E), E.Anchor);
    else if (Does.has(Effect::WritesGlobals) ||
             (MayWrite && llvm::any_of(E.Operands, IsShared)))
      Fact.raise(Dependence::Unknown, calleeName(E), E.Anchor);
  }
  return Fact;
}

} // namespace seamscan::analysis

// The marks that a function and its loops show before their work is looked at.

#include "patterns/scores/Marks.h"

namespace seamscan::patterns {
namespace {

bool isIndexedParameter(const Trace &T, const Value *Parameter) {
  return llvm::any_of(T.Values, [&](const Value *V) {
    return (V->is(Form::Element) || V->is(Form::Extents)) &&
           V->Operands[0] == Parameter;
  });
}

unsigned ownDepthOf(const Loop &L) {
  unsigned Deepest = 0;
  for (const Loop *Inner : L.Inner)
    if (Inner->isOwn())
      Deepest = std::max(Deepest, ownDepthOf(*Inner));
  return Deepest + (L.isShort() ? 0 : L.Axes);
}

void addMarksOfNest(const Body &B, const Loop &L, Marks &Into) {
  const LoopFacts &Facts = B.facts(L);
  Into[Mark::Depth] = ownDepthOf(L);
  Into[Mark::Work] = Facts.Arithmetic;
  Into[Mark::NumericWork] = Facts.Numeric;
  Into.add(Mark::Independent, Facts.isParallel());
  Into.add(Mark::SharesState, L.Data.Class == Dependence::Carried);
  Into.add(Mark::Declared, L.DeclaredParallel);
  Into.add(Mark::Reduces, L.Data.Class == Dependence::Reduction);
  Into.add(Mark::OverArray, rangeOf(L) && rangeOf(L)->isArray());
  for (const Loop *Outer = L.In; Outer; Outer = Outer->In)
    Into.add(B.facts(*Outer).isParallel() ? Mark::InParallelLoop
                                          : Mark::InSerialLoop,
             !Outer->isShort());
  for (const Loop &Inner : llvm::drop_begin(B.T.nest(L))) {
    const Value *Range = Inner.Over ? Inner.Over : Inner.Stop;
    Into.add(Mark::ShortLoops, Inner.isOwn() && Inner.isShort());
    Into.add(Mark::CalleeLoops, !Inner.isOwn() && !Inner.isShort());
    Into.add(Mark::Triangles, Inner.isOwn() && !Inner.isShort() && Range &&
                                  Range->Varies >= L.bit() &&
                                  !Range->has(trait::Loaded));
  }
}

} // namespace

bool isInRegion(const Moment &At, const Loop *L) {
  if (At.onErrorPath())
    return false;
  if (L)
    return L->encloses(At.In);
  for (const Loop *Around = At.In; Around; Around = Around->In)
    if (Around->isOwn() && !Around->isShort())
      return false;
  return true;
}

const Finding *weakMatchIn(const Body &B, const Loop *L) {
  auto Found = llvm::find_if(B.Found, [&](const Finding &F) {
    if (F.Sure != Confidence::Low || F.Is == Pattern::DenseAlgebra)
      return false;
    return L ? L->Site.contains(F.Site)
             : llvm::none_of(B.ownLoops(), [&](const Loop &Each) {
                 return !Each.isShort() && Each.Site.contains(F.Site);
               });
  });
  return Found == B.Found.end() ? nullptr : &*Found;
}

Marks marksOfFunction(const Body &B) {
  const Trace &T = B.T;
  Marks Into;
  Into[Mark::FunctionSize] = T.Of->body().size();
  for (ir::Node N : T.Of->body().subtree()) {
    Into.add(Mark::Branches, N.is(ir::Kind::If));
    Into.add(Mark::FunctionStrings, N.is(ir::Kind::String));
  }
  for (const Value *Parameter : T.Parameters) {
    Into.add(Mark::ArrayParameters, Parameter->isArray());
    Into.add(Mark::IndexedParameters, isIndexedParameter(T, Parameter));
    Into.add(Mark::Flags, Parameter->Is == Sort::Bool);
  }
  for (const Loop &L : B.ownLoops())
    Into.add(Mark::FunctionLoops, !L.isShort());
  for (const Event &E : T.Events) {
    if (!E.isOwn() || E.onErrorPath())
      continue;
    Into.add(Mark::FunctionDense, E.is(Act::Dense));
    Into.add(Mark::Allocations,
             E.calls(Role::Create) || E.calls(Role::CreateLike));
    if (E.is(Act::Return) && E.Subject->isArray())
      Into[Mark::ReturnsArray] = 1;
  }
  Into.add(Mark::InputOutput, B.effects().has(Effect::Io));
  Into.add(Mark::Compiled, T.isCompiled());
  return Into;
}

void addMarksOfShape(const Body &B, const Loop *L, Marks &Into) {
  Into[Mark::Size] = L ? L->Site.size() : Into[Mark::FunctionSize];
  Into[Mark::Share] = 100 * Into[Mark::Size] / Into[Mark::FunctionSize];
  Into.add(Mark::WeakMatch, weakMatchIn(B, L) != nullptr);
  if (!L)
    return;
  for (ir::Node N : L->Site.subtree()) {
    Into.add(Mark::Strings, N.is(ir::Kind::String));
    Into.add(Mark::Returns, N.is(ir::Kind::Return));
  }
  addMarksOfNest(B, *L, Into);
}

} // namespace seamscan::patterns

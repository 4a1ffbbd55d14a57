// dense-algebra: linear algebra, convolutions, transforms, plain reductions and
// network layers. It is reported so that Gate C can screen it out.

#include "patterns/Patterns.h"

#include "llvm/ADT/bit.h"

namespace seamscan::patterns {
namespace {

constexpr Pattern Algebra = Pattern::DenseAlgebra;

bool isLibraryAlgebra(const Event &E) {
  bool Sums = E.is(Act::Reduction) && E.Operands[0]->Holds != Sort::Bool;
  return (E.is(Act::Dense) || Sums) &&
         (E.Subject->Uses != Framework::None || (E.Lib && E.is(Act::Dense)) ||
          E.Subject->isOperator(ir::Op::MatMul));
}

/// A step of a recurrence, which is no seam however it is computed.
bool isInRecurrence(const Body &B, const Event &E) {
  for (const Loop *L = E.In; L; L = L->In)
    if (L->Data.Class == Dependence::Carried && !L->isShort() &&
        !B.facts(*L).Does.has(Effect::Layer))
      return true;
  return false;
}

/// Indices that do not depend on data, such as those of a diagonal.
bool isRegularIndexing(const Event &E) {
  if (!E.is(Act::Gather) && (!E.is(Act::Scatter) || E.Lib))
    return false;
  Value *Indices = E.is(Act::Gather)
                       ? E.Operands[1]
                       : *llvm::find_if(llvm::reverse(E.Subject->Operands),
                                        [](Value *V) { return V->isArray(); });
  Indices = unwrap(Indices);
  return Indices->calls(Role::Sequence) ||
         (Indices->Is == Sort::List && Indices->Stored &&
          !Indices->Stored->has(trait::Loaded) &&
          findSource(Indices->Stored,
                     [](Value *V) { return V->is(Form::Counter); }));
}

bool isForEachItem(const Body &B, const Event &E) {
  const Loop *L = outermost(E, longLoops(E) & E.varies());
  return L && L->isOwn() && !B.facts(*L).Does.has(Effect::Layer) &&
         !E.Subject->calls(Role::Convolution);
}

bool mayGiveArray(const Event &E) {
  return E.Subject->Is > Sort::Text ||
         (E.Subject->Is == Sort::Unknown && !E.Discarded &&
          llvm::any_of(E.Operands, [](Value *V) { return V->isArray(); }));
}

} // namespace

DenseFacts denseFacts(const Body &B, llvm::ArrayRef<ir::Node> Regions) {
  DenseFacts Facts;
  auto IsInside = [&](const Moment &At) {
    return !At.onErrorPath() && llvm::any_of(Regions, [&](ir::Node Region) {
      return Region.contains(At.Anchor);
    });
  };
  for (const Event &E : B.T.Events) {
    if (!IsInside(E))
      continue;
    Effects Does = B.Calls.effectsOf(E);
    if (isRegularIndexing(E))
      continue;
    if (Does.any({Effect::Irregular, Effect::Launch, Effect::HostRoutine}))
      Facts.Irregular.push_back(
          {E.Site, callee(E) + (Does.has(Effect::Irregular)
                                    ? " gathers, scatters, masks or sorts"
                                    : " is no dense routine")});
    else if (E.is(Act::Growth) && E.Grown->By == Growth::Cause::Window)
      Facts.Irregular.push_back(
          {E.Site, "a window is formed for each element"});
    else if (isLibraryAlgebra(E) && isForEachItem(B, E))
      Facts.Irregular.push_back(
          {E.Site, callee(E) + " is called for one item at a time"});
    else if (isLibraryAlgebra(E) ||
             (E.is(Act::Call) && Does.has(Effect::Dense) &&
              !Does.has(Effect::Loops) &&
              !(B.isPython() && Does.has(Effect::Unresolved))))
      Facts.Dense.push_back({E.Site, callee(E)});
    else if ((E.is(Act::UnknownCall) ||
              (E.is(Act::Call) &&
               Does.any({Effect::Loops, Effect::Unresolved}))) &&
             mayGiveArray(E))
      Facts.Unresolved.push_back(
          {E.Site,
           callee(E) + " may compute on arrays in a way that is not seen"});
  }
  for (const Loop &L : B.ownLoops())
    if (IsInside(L) && isMatrixProduct(B, L))
      Facts.Unresolved.push_back(
          {L.Site, "a matrix product is written out by hand; its baseline is "
                   "GEMM in BLAS or cuBLAS"});
    else if (IsInside(L) && !L.isShort() && B.facts(L).Arithmetic >= 4 &&
             B.facts(L).ArrayOperations == 0)
      Facts.Irregular.push_back({L.Site, "this loop does its own arithmetic"});
  return Facts;
}

bool isMatrixProduct(const Body &B, const Loop &L) {
  auto IsProduct = [&](const Event &E) {
    if (!E.is(Act::Arithmetic) || !E.Subject->isOperator(ir::Op::Mul) ||
        E.In->Data.Class != Dependence::Reduction)
      return false;
    LoopMask Long = longLoops(E), Left = E.Subject->Operands[0]->Varies & Long,
             Right = E.Subject->Operands[1]->Varies & Long;
    return (Left & Right & E.In->bit()) && (Left & ~Right) && (Right & ~Left) &&
           ((Left | Right) & L.bit());
  };
  bool Slides = B.isFound(Pattern::WindowReuse, L);
  // A search for the best product keeps no matrix of them.
  bool Seeks = llvm::any_of(B.T.accesses(L), [](const Access &A) {
    return A.writes() && A.By == ir::Op::Lt;
  });
  return !Slides && !Seeks && B.facts(L).Arithmetic <= 5 &&
         llvm::any_of(B.T.events(L), IsProduct);
}

void findDenseAlgebra(Body &B) {
  for (const Loop &L : B.ownLoops())
    if (!B.isFound(Algebra, L) && isMatrixProduct(B, L))
      B.report(Algebra, Confidence::Low, L.Site,
               "writes out a matrix product by hand");
  if (!B.Found.empty())
    return;

  const Event *First = nullptr;
  unsigned Reductions = 0;
  // A single reduction is the work only of a function that does little else.
  bool IsOneLine = B.T.Of->body().childCount() <= 2 && B.T.Loops.empty() &&
                   !B.effects().has(Effect::Distance);
  for (const Event &E : B.T.Events) {
    if (!isLibraryAlgebra(E) || E.onErrorPath() ||
        (!E.isOwn() && !E.Within->has(ir::flag::Macro)))
      continue;
    if (isInRecurrence(B, E))
      return B.decline(Algebra, E.Anchor, "it is one step of a recurrence");
    if (E.is(Act::Dense) ? !First || !First->is(Act::Dense)
                         : !First && (IsOneLine || (E.Subject->isArray() &&
                                                    ++Reductions == 2)))
      First = &E;
  }
  if (!First)
    return;
  DenseFacts Facts = denseFacts(B, B.T.Of->Def);
  // Mixed with other work that matches nothing, it says little about a region.
  bool IsPure = Facts.Irregular.empty() && Facts.Unresolved.empty();
  B.report(Algebra, IsPure ? Confidence::High : Confidence::Low, First->Anchor,
           "leaves its heavy work to a library's dense routines, such as " +
               callee(*First),
           First->Operands.empty() ? nullptr : First->Operands[0]);
}

} // namespace seamscan::patterns

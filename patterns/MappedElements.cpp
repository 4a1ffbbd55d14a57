// element-loop, where a library maps a function over the elements.

#include "patterns/Patterns.h"

namespace seamscan::patterns {
namespace {

constexpr Pattern Mapped = Pattern::ElementLoop;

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
    B.report(Mapped, Confidence::Medium, V->Site,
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
  B.report(Mapped, Confidence::Medium, Row ? Row->Anchor : First->Anchor,
           std::string("is mapped by its decorator over each ") +
               (Row ? "row" : "element") + " of " +
               code(nameOf(B.T.Parameters[0])),
           B.T.Parameters[0]);
}

} // namespace

void findMappedElements(Body &B) {
  for (auto *Find : {findMapped, findMappedByDecorator})
    if (!B.hasStanding())
      Find(B);
}

} // namespace seamscan::patterns

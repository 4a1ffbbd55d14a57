#include "lib/analysis/Trace.h"

#include "llvm/ADT/STLExtras.h"

namespace seamscan::analysis {

bool Moment::isNear() const {
  const Loop *Around = In;
  while (Around && Around->isShort())
    Around = Around->In;
  // C++ reaches most things through an accessor or two.
  return (!Around || Around->isOwn()) && Calls <= (Within->isPython() ? 1 : 3);
}

bool Moment::excludes(const Moment &Other) const {
  for (const Guard *G = Under; G; G = G->Outer)
    for (const Guard *H = Other.Under; H; H = H->Outer)
      if (G->Site == H->Site && G->Outer == H->Outer && G->Arm != H->Arm &&
          std::min(G->Arm, H->Arm) >= 0)
        return true;
  return false;
}

bool Moment::isOptional(const Loop *Inside) const {
  for (const Guard *G = Under; G && (!Inside || Inside->encloses(G->In));
       G = G->Outer) {
    const Value *Test = G->Condition;
    if (Test->isOperator(ir::Op::Ne) && Test->Operands[1]->isNumber(0))
      Test = Test->Operands[0];
    if (Test->Varies == 0 && (Test->is(Form::Input) || Test->is(Form::Member) ||
                              Test->is(Form::Constant)))
      return true;
  }
  return false;
}

LoopMask Event::varies() const {
  LoopMask Mask = Subject ? Subject->Varies : 0;
  for (const Value *Operand : Operands)
    Mask |= Operand->Varies;
  return Mask;
}

void DependenceFact::raise(Dependence To, std::string Name, ir::Node At) {
  if (To > Class)
    *this = {To, std::move(Name), At};
}

bool Loop::encloses(const Loop *Other) const {
  while (Other && Other->Depth > Depth)
    Other = Other->In;
  return Other == this;
}

const CarriedVariable *Loop::variable(const Value *Top) const {
  for (const CarriedVariable &V : Variables)
    if (V.Top == Top)
      return &V;
  return nullptr;
}

bool Trace::isDecorated(Role R) const {
  return llvm::any_of(Decorators, [&](const Entry *E) { return E->Does == R; });
}

bool Trace::isDeviceCode() const {
  return isDecorated(Role::Kernel) || isDecorated(Role::DeviceFunction) ||
         llvm::any_of(Events, [](const Event &E) {
           return E.isOwn() && E.calls(Role::ThreadIndex);
         });
}

std::string_view spelling(Dependence D) {
  static constexpr std::string_view Names[] = {"independent", "reduction",
                                               "scatter", "unknown", "carried"};
  return Names[static_cast<size_t>(D)];
}

std::string_view spelling(Residency R) {
  static constexpr std::string_view Names[] = {"unknown", "host", "device",
                                               "host or device"};
  return Names[static_cast<size_t>(R)];
}

} // namespace seamscan::analysis

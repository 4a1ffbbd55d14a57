// cuda-incumbent: an entry point whose work is already a hand-written kernel.

#include "lib/ir/Print.h"
#include "patterns/Patterns.h"

namespace seamscan::patterns {

namespace {

///   thrust::for_each(first, last, Search(points, k));
const Function *deviceFunctorOf(const Body &B, const Event &E) {
  // Less than this is a comparison or a projection for the library's own work.
  constexpr unsigned LeastArithmetic = 6;
  if (!E.calls(Role::DeviceCall))
    return nullptr;
  for (const Value *V : E.Operands)
    if (V->Cls && V->Is == Sort::Object)
      if (const Function *F =
              B.Calls.program().member(*V->Cls, "operator()").Fn;
          F && F->has(ir::flag::Device) &&
          (B.Calls.arithmeticOf(*F) >= LeastArithmetic ||
           B.Calls.effectsOf(*F).has(Effect::Loops)))
        return F;
  return nullptr;
}

/// A helper that launches whichever kernel it is handed. A call that names the
/// kernel counts as the launch itself, so only other calls are its callers.
bool launchesParameter(const Body &B, const Event &E) {
  return E.Site.is(ir::Kind::Launch) && E.Site[0].is(ir::Kind::Name) &&
         llvm::any_of(B.T.Of->parameters().children(),
                      [&](ir::Node Parameter) {
                        return Parameter.symbol() == E.Site[0].symbol();
                      }) &&
         B.Calls.callersOf(*B.T.Of).empty();
}

/// source = "__global__ void scale(...) {...}"; run(source, grid, block, x)
bool handsOnSource(const Body &B, const Event &E) {
  return B.isPython() && E.isOwn() && E.Discarded && E.Operands.size() >= 3 &&
         (E.is(Act::Call) || E.is(Act::UnknownCall)) &&
         llvm::any_of(E.Operands, [](const Value *V) {
           return V->is(Form::Constant) && V->Is == Sort::Text &&
                  V->Name.find("__global__") != std::string_view::npos;
         });
}

} // namespace

void findCudaIncumbent(Body &B) {
  for (const Event &E : B.T.Events) {
    if (handsOnSource(B, E)) {
      B.report(Pattern::CudaIncumbent, Confidence::Medium, E.Site,
               "hands the source of a hand-written kernel to " + callee(E));
      return;
    }
    const Function *Functor = deviceFunctorOf(B, E);
    // Of a chain of wrappers, the entry is the last one in each language.
    bool CrossesBinding = E.is(Act::Call) && B.isPython() &&
                          !E.Callee->isPython() &&
                          B.Calls.effectsOf(E).has(Effect::Launch);
    bool IsWritten = E.isOwn() || E.Within->has(ir::flag::Macro);
    if (!IsWritten || E.onErrorPath() || launchesParameter(B, E) ||
        (!E.is(Act::Launch) && !CrossesBinding && !Functor))
      continue;
    // Arrays of integers beside one of reals are as a rule its indices.
    Value *Data = nullptr;
    for (Value *V : E.Operands)
      if ((V->isArray() || V->Is == Sort::Pointer) &&
          (!Data || (Data->Dtype.find("int") != std::string_view::npos &&
                     V->Dtype.starts_with("float"))))
        Data = V;
    std::string Message =
        CrossesBinding
            ? "reaches the project's own CUDA kernel through " + callee(E)
        : Functor ? "runs the hand-written device code " +
                        code(Functor->name()) + " through " + callee(E)
        : !E.Callee && E.Site[0].is(ir::Kind::Call)
            ? "launches the hand-written kernel that " +
                  code(ir::printExpression(E.Site[0][0])) + " gives"
            : "launches the hand-written kernel " + callee(E);
    B.report(Pattern::CudaIncumbent, Confidence::High, E.Anchor, Message, Data);
    return;
  }
}

} // namespace seamscan::patterns

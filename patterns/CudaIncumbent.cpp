// cuda-incumbent: an entry point whose work is already a hand-written kernel.

#include "patterns/Patterns.h"

namespace seamscan::patterns {

void findCudaIncumbent(Body &B) {
  for (const Event &E : B.T.Events) {
    // Of a chain of wrappers, the entry is the last one in each language.
    bool CrossesBinding = E.is(Act::Call) && B.isPython() &&
                          !E.Callee->isPython() &&
                          B.Calls.effectsOf(E).has(Effect::Launch);
    bool IsWritten = E.isOwn() || E.Within->has(ir::flag::Macro);
    if (!IsWritten || E.onErrorPath() ||
        (!E.is(Act::Launch) && !CrossesBinding))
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
            : "launches the hand-written kernel " + callee(E);
    B.report(Pattern::CudaIncumbent, Confidence::High, E.Anchor, Message, Data);
    return;
  }
}

} // namespace seamscan::patterns

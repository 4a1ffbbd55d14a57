// Library routines that take a function: loops, compilers and kernel loaders.

#include "lib/analysis/evaluator/Evaluator.h"

namespace seamscan::analysis {

/// parallel_for(0, n, grain, [&](int begin, int end) { for (...) ... })
Value *Evaluator::runChunks(Value *Lambda, const Invocation &Call) {
  size_t First = T.Loops.size();
  Invocation Chunk{.Site = Call.Site};
  call(Lambda, Chunk);
  for (Loop &L : llvm::drop_begin(T.Loops, First))
    L.DeclaredParallel |= L.In == Innermost;
  return unknown(Call.Site);
}

Value *Evaluator::callHigherOrder(const Entry &Lib, Invocation &Call) {
  llvm::SmallVector<Value *, 6> Given = Call.positional();
  auto *Body = llvm::find_if(Given, isCallable);
  if (isBetween(Lib.Does, Role::ParallelFor, Role::Fold)) {
    if (Body == Given.end() || Given.size() < 2)
      return nullptr;
    // The range follows the function in Python and precedes it in C++.
    Value *Over =
        Body == Given.begin() || (Call.HasReceiver && Body + 1 != Given.end())
            ? Body[1]
            : Body[-1];
    if (Value **First =
            llvm::find_if(Given, [](Value *V) { return V->is(Form::Offset); });
        First < Body)
      Over = (*First)->Operands[0];
    else if (!isPython())
      return runLambdaArguments(Call) ? unknown(Call.Site)
                                      : runChunks(*Body, Call);
    if (Body != Given.begin() && !Call.HasReceiver && isPython()) {
      Over = make(Form::Result, Over, Call.Site);
      Over->Lib = P.library().find("builtins.range");
    }
    return callInLoop(*Body, Over, Call, Lib.Does == Role::ParallelFor,
                      Lib.Does == Role::Fold ? Given.back() : nullptr);
  }
  if (Lib.Does == Role::NativeModule) {
    Value *Module = make(Form::External, {}, Call.Site);
    Module->Name = "<native>";
    return Module;
  }
  bool Transforms = isBetween(Lib.Does, Role::Vectorize, Role::Partial) ||
                    Lib.Does == Role::Kernel ||
                    Lib.Does == Role::DeviceFunction ||
                    Lib.Does == Role::NoGradients;
  if (!Transforms)
    return nullptr;
  if (Given.empty() || Given[0]->Is == Sort::Text ||
      Given[0]->Is == Sort::List || Call.HasReceiver) {
    // `jit(nopython=True)` gives the decorator; `RawKernel(source)` a kernel.
    bool HasSource =
        Lib.Does == Role::Kernel && !Given.empty() &&
        (Given.size() > 1 || Call.HasReceiver || Given[0]->Name.size() > 100 ||
         !Given[0]->is(Form::Constant));
    Value *V = make(HasSource ? Form::Fresh : Form::External, {}, Call.Site);
    (HasSource ? V->Maker : V->Lib) = &Lib;
    record(Act::LibraryCall, Call.Site, V).Lib = &Lib;
    return V;
  }
  if (Value *Axes = Lib.Does == Role::Vectorize
                        ? Call.named({"in_axes", "in_dims"})
                        : nullptr)
    Given.push_back(Axes);
  Value *V = make(Form::Transformed, Given, Call.Site);
  V->Lib = &Lib;
  return V;
}

} // namespace seamscan::analysis

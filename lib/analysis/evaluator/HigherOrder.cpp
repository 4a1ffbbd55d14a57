// Library routines that take a function: loops, compilers and kernel loaders.

#include "lib/analysis/evaluator/Evaluator.h"

namespace seamscan::analysis {
namespace {

bool hasNoneAxis(const Value *Mapped) {
  return llvm::any_of(Mapped->Operands.drop_front(), [](const Value *V) {
    return V->is(Form::Tuple) &&
           llvm::any_of(V->Operands,
                        [](const Value *Axis) { return Axis->isNone(); });
  });
}

} // namespace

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
    if (Call.name() == "while_loop" && Given.size() == 3 &&
        isCallable(Given[0]) && isCallable(Given[1]))
      return callWhile(Given[0], Given[1], Given[2], Call.Site);
    // apply_along_axis(f, axis, rows)
    if (Value *Rows = Call.get(2, {"arr"});
        Rows && Body == Given.begin() && Call.name() == "apply_along_axis")
      return callInLoop(*Body, Rows, Call, /*IsParallel=*/false);
    if (Body == Given.end() || Given.size() < 2)
      return nullptr;
    // scan(step, state, items), or scan(step, state, None, length=n)
    if (Lib.Does == Role::Fold && Call.name() == "scan" &&
        Body == Given.begin()) {
      Value *Items = Call.get(2, {"xs"});
      return callInLoop(*Body,
                        Items && !Items->isNone() && !Items->is(Form::Tuple)
                            ? Items
                            : unknown(Call.Site),
                        Call, /*IsParallel=*/false, Given[1]);
    }
    // The range follows the function in Python and precedes it in C++.
    Value *Over =
        Body == Given.begin() || (Call.HasReceiver && Body + 1 != Given.end())
            ? Body[1]
            : Body[-1];
    if (Lib.Does == Role::ForEach && !isPython() && isCallable(Given.back()))
      Body = &Given.back(); // transform_reduce(first, last, start, sum, each)
    if (Value **First =
            llvm::find_if(Given, [](Value *V) { return V->is(Form::Offset); });
        First < Body)
      Over = (*First)->Operands[0];
    else if (!isPython())
      return runLambdaArguments(Call, Lib.Does == Role::ParallelFor)
                 ? unknown(Call.Site)
                 : runChunks(*Body, Call);
    if (Body != Given.begin() && !Call.HasReceiver && isPython()) {
      Over = make(Form::Result, Over, Call.Site);
      Over->Lib = P.library().find("builtins.range");
    }
    // transform(first, last, results, f) has results, though its own is
    // dropped.
    Invocation Each = Call;
    Each.Discarded &=
        Call.name() != "transform" && Call.name() != "std::transform";
    return callInLoop(*Body, Over, Each, Lib.Does == Role::ParallelFor,
                      Lib.Does == Role::Fold ? Given.back() : nullptr);
  }
  // cond(test, then, otherwise, x)
  if (Lib.Does == Role::Branch && Given.size() >= 3 && isCallable(Given[1]) &&
      isCallable(Given[2])) {
    Value *Either = nullptr;
    for (Value *Arm : {Given[1], Given[2]}) {
      Invocation Taken{.Site = Call.Site};
      for (Value *Operand : Values(Given).drop_front(3))
        Taken.Arguments.push_back({Operand});
      Either = merge(Either, call(Arm, Taken), Given[0]);
    }
    return Either;
  }
  // min(points, key=distance)
  if (Value *Key = Lib.Does == Role::Extremum || Lib.Does == Role::Sort
                       ? Call.named({"key"})
                       : nullptr;
      Key && isCallable(Key) && Given.size() == 1 && Given[0]->Is != Sort::Map)
    if (Value *Rank =
            callInLoop(Key, Given[0], Call, /*IsParallel=*/false)->Stored)
      noteSelection(Rank, Call.Site);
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
    HasSource |= Lib.Does == Role::Kernel && Call.Arguments.size() > 2 &&
                 llvm::count_if(Call.values(), [](Value *V) {
                   return V->Is == Sort::Text;
                 }) > 1;
    HasSource |= Lib.Does == Role::Kernel && Call.named({"code", "path"});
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

Value *Evaluator::callTransformed(Value *Callee, Invocation &Call) {
  Value *Inner = Callee->Operands[0];
  if (Callee->calls(Role::Partial)) {
    for (Value *Bound : llvm::reverse(Callee->Operands.drop_front()))
      Call.Arguments.insert(Call.Arguments.begin(), {Bound});
    return call(Inner, Call);
  }
  if (Callee->calls(Role::Kernel)) {
    record(Act::Launch, Call.Site, nullptr, Call.values()).Callee = Inner->Fn;
    return unknown(Call.Site);
  }
  if (!Callee->calls(Role::Vectorize))
    return call(Inner, Call);

  // vmap(vmap(f, (0, None)), (None, 0)) calls f on every pair.
  llvm::SmallVector<Value *, 6> Given = Call.positional();
  for (Value *Mapped : Given)
    assumeArray(Mapped, Callee->Lib->Uses);

  Value *Each = call(Inner, Call);
  Value *V =
      derive(Form::Result, Each->is(Form::Tuple) ? Each->Operands.back() : Each,
             Call.Site);
  V->Lib = Callee->Lib;
  V->Axes = {};
  V->Is = Sort::Unknown;
  assumeArray(V, Callee->Lib->Uses);
  bool Nests = Inner->calls(Role::Vectorize) && hasNoneAxis(Inner);
  if (Nests && Given.size() >= 2) {
    grow(V, {.By = Growth::Cause::Pairs, .Left = Given[0], .Right = Given[1]});
  }
  // There is one result for each row that was gathered.
  for (Value *Mapped : Given)
    if (!V->Grown && Mapped->Grown &&
        Mapped->Grown->By == Growth::Cause::Gather)
      V->Grown = Mapped->Grown;
  return V;
}

} // namespace seamscan::analysis

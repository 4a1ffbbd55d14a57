// What a call expression calls.

#include "lib/analysis/evaluator/Evaluator.h"

namespace seamscan::analysis {

using ir::Kind;
using ir::Node;

namespace {

/// `make_kernel()[blocks, threads](on_device)`, or CuPy's
/// `kernel((blocks,), (threads,), (on_device, n))`.
bool isSpelledAsLaunch(const Value *Callee, const Invocation &Call) {
  auto IsOnDevice = [](const Value *V) {
    return V->isArray() && V->Lives == Residency::Device;
  };
  if (!Call.Discarded)
    return false;
  // `stages[i](x)` only picks a function.
  if (Callee->is(Form::Element) && (Callee->Operands[0]->Is == Sort::List ||
                                    Callee->Operands[0]->Is == Sort::Map))
    return false;
  // CuPy's elementwise kernels are told their `size`.
  if (Call.Site[0].is(Kind::Index) && Call.named({"size"}))
    return llvm::any_of(Call.values(), IsOnDevice);
  // `variants[rank - 1](x)` gives no grid.
  if (Node Picked = Call.Site[0];
      Picked.is(Kind::Index) && !Picked[2] &&
      (Picked[1].is(Kind::Binary) || Picked[1].is(Kind::Number)))
    return false;
  if (Call.Site[0].is(Kind::Index))
    return llvm::any_of(Call.values(), IsOnDevice);
  // The keywords of CuPy's and PyCUDA's kernels.
  if (Call.named({"grid"}) && Call.named({"block"}))
    return true;
  llvm::SmallVector<Value *, 6> Given = Call.positional();
  if (Given.size() != (Call.HasReceiver ? 4 : 3) || Call.Spreads)
    return false;
  const Value *Block = Given[Given.size() - 2], *Arguments = Given.back();
  return Block->is(Form::Tuple) && Block->Operands.size() <= 3 &&
         Arguments->is(Form::Tuple) &&
         llvm::any_of(Arguments->Operands, IsOnDevice);
}

} // namespace

bool areSubscripts(llvm::ArrayRef<Value *> Arguments) {
  return Arguments.size() <= 4 && llvm::all_of(Arguments, [](const Value *V) {
           return V->Is == Sort::Int ||
                  (V->Is == Sort::Unknown &&
                   (V->Indexes || V->has(trait::Loaded)) && !V->Difference);
         });
}

void Evaluator::evalArguments(ir::NodeRange<false> Nodes, Invocation &Call) {
  for (Node N : Nodes) {
    if (N.is(Kind::Type))
      continue;
    Variable *Slot =
        N.is(Kind::Name) && !isPython() ? find(N.symbol()) : nullptr;
    Argument A{.Slot = Slot, .ReadBefore = Slot ? Slot->ReadAt : 0};
    A.Is = eval(N);
    if (N.is(Kind::Keyword) || N.is(Kind::Star))
      A.Keyword = N.is(Kind::Keyword) ? N.name() : "*";
    Call.Spreads |= N.is(Kind::Star) && !N.has(ir::flag::ByKeyword);

    Call.Arguments.push_back(A);
  }
}

Value *Evaluator::result(const Invocation &Call) {
  Value *V = make(Form::Result, Call.values(), Call.Site);
  for (Value *Operand : V->Operands) {
    if (Operand->Stored) {
      V->Varies |= Operand->Stored->Varies;
      V->Traits |= Operand->Stored->Traits & Inherited;
    }
  }
  return V;
}

const Function *Evaluator::kernelNamedIn(Node Expression,
                                         unsigned Arguments) const {
  for (Node N : Expression.subtree())
    if (N.is(Kind::Name) && !isPython())
      for (const Function *F :
           P.overloads(*Current->Scope, N.name(), Arguments))
        if (F->has(ir::flag::Kernel))
          return F;
  return nullptr;
}

Value *Evaluator::evalLaunch(Node N) {
  Invocation Call{.Site = N};
  evalArguments(N.children().drop(2), Call);
  Value *Configuration = eval(N[1]);
  record(Act::Launch, N, Configuration, Call.values()).Callee =
      kernelNamedIn(N[0], Call.Arguments.size());
  return unknown(N);
}

const Function *Evaluator::kernelHandedTo(const Function *Launcher,
                                          const Invocation &Call) {
  constexpr size_t LeastArguments = 3;
  auto IsLaunch = [](Node N) { return N.is(Kind::Launch); };
  if (!Call.Discarded || Call.Arguments.size() < LeastArguments ||
      (Launcher && (Launcher->has(ir::flag::Macro) ||
                    llvm::none_of(Launcher->body().subtree(), IsLaunch))))
    return nullptr;
  for (Node Given : Call.Site.children().drop(1)) {
    // A variable may share a kernel's name, as a driver's handle to it does.
    bool MayBeFunction =
        (Given.is(Kind::Name) || Given.is(Kind::Type)) &&
        !find(Given.symbol()) &&
        P.resolve(*Current->Scope, Given.name()).Is != Referent::Kind::Variable;
    if (const Function *Kernel =
            MayBeFunction ? kernelNamedIn(Given, 0) : nullptr)
      return Kernel;
    // One that is not seen is taken for a launcher only if the kernel leads.
    if (!Launcher)
      break;
  }
  return nullptr;
}

Value *Evaluator::evalCall(Node N, bool Discarded) {
  Node Callee = N[0];
  Invocation Call{.Site = N, .Discarded = Discarded};
  if (Callee.is(Kind::Attribute)) {
    Value *Receiver = evalPlace(Callee[0]);
    evalArguments(N.children().drop(1), Call);
    Value *V = callMethod(Receiver, Callee.name(), Call);
    // accessor<float, 3>(), data_ptr<float>()
    if (Type Element = Callee[1] ? typeOf(Callee[1], *Current->Scope) : Type();
        Callee[1] && arrayOf(V) == arrayOf(Receiver) && !V->is(Form::Element))
      for (Value *Array : {V, Receiver}) {
        adoptType(*Array, {.Holds = Element.Is, .Dtype = Element.Dtype});
        Array->Lives =
            Array->Lives == Residency::Device ? Array->Lives : Residency::Host;
      }
    return V;
  }
  if (!isPython() && (Callee.is(Kind::Name) || Callee.is(Kind::Type)) &&
      !find(Callee.symbol())) {
    evalArguments(N.children().drop(1), Call);
    return callCxx(Callee, Call);
  }
  // LAUNCH(kernel, n)(a, b), where the macro ends in `<<<...>>>`.
  if (const Function *Kernel =
          Discarded && Callee.is(Kind::Call) && Callee[1]
              ? kernelNamedIn(Callee[1], N.childCount() - 1)
              : nullptr) {
    evalArguments(N.children().drop(1), Call);
    record(Act::Launch, N, nullptr, Call.values()).Callee = Kernel;
    return unknown(N);
  }
  Value *Target = evalPlace(Callee);
  evalArguments(N.children().drop(1), Call);
  return call(Target, Call);
}

Value *Evaluator::callCxx(Node Name, Invocation &Call) {
  const Function &Scope = *Current->Scope;
  if (Name.name() == "new") {
    Value *V = make(Form::Fresh, Call.values(), Call.Site);
    adoptType(*V,
              {.Is = Sort::Pointer, .Holds = typeOf(Call.Site[1], Scope).Is});
    return V;
  }
  const Entry *Lib = P.library().find(Name.name());
  const Function *F =
      choose(P.overloads(Scope, Name.name(), Call.Arguments.size()));
  if (const Function *Kernel = Lib ? nullptr : kernelHandedTo(F, Call)) {
    record(Act::Launch, Call.Site, nullptr, Call.values()).Callee = Kernel;
    return unknown(Call.Site);
  }
  // A project's own `sqrt` or `cudaMalloc` elsewhere is a portability shim.
  if (F && (!Lib || (F->File == Scope.File && !F->has(ir::flag::Macro))) &&
      !(F->Owner && F->shortName() == lastPart(F->Owner->Def.name()))) {
    if (F->Owner)
      Call.addReceiver(Current->This ? Current->This : self(Scope));
    return callFunction(*F, nullptr, Call);
  }
  if (!Lib) {
    Referent R = P.resolve(Scope, Name.name());
    if (R.Is == Referent::Kind::External) {
      Lib = P.library().find(R.Name);
      // Found by argument-dependent look-up, or brought in by a header.
      Lib = Lib ? Lib : P.library().find("std::" + R.Name);
    }
    if (R.Cls)
      return construct(*R.Cls, Call);
    if (R.Bound.Definition.is(Kind::Alias) && Call.Arguments.size() == 1)
      return convert(Call.get(0), typeOf(Name, Scope), Call.Site);
    // `Real(i + 0.5)`, of a type that is not seen.
    if (Value *Only = Call.Arguments.size() == 1 ? Call.get(0) : nullptr;
        Only && !Lib && Name.is(Kind::Type) && !Name[0] &&
        Call.Site.is(Kind::Call) &&
        (Only->Is == Sort::Real || Only->is(Form::Counter) ||
         (Only->is(Form::Operator) && Only->Is == Sort::Unknown)))
      return Only;
    if (R.Bound.Definition.is(Kind::Alias) ||
        (!Lib && !Call.Discarded && !Call.Arguments.empty() &&
         Name.is(Kind::Type))) {
      Value *V = result(Call);
      V->Kind = Form::Fresh;
      adoptType(*V, typeOf(Name, Scope));
      V->Difference =
          V->Operands.empty() ? nullptr : V->Operands[0]->Difference;
      return V;
    }
  }
  if (!Lib)
    return call(evalName(Name), Call);
  Value *V = callLibrary(*Lib, Call);
  if (Lib->Does <= Role::MapType && Lib->Does >= Role::ArrayType)
    static_cast<Type &>(*V) = typeOf(Name, Scope);
  return V;
}

Value *Evaluator::call(Value *Callee, Invocation &Call) {
  switch (Callee->Kind) {
  case Form::Closure:
    // Only a compiler of kernels lets a function take `[blocks, threads]`.
    if (Callee->Fn && isPython() && Call.Discarded &&
        Call.Site[0].is(Kind::Index) && Call.Site[0].childCount() > 2 &&
        Callee->Fn->decorators().childCount() > 0) {
      record(Act::Launch, Call.Site, nullptr, Call.values()).Callee =
          Callee->Fn;
      return unknown(Call.Site);
    }
    if (!Callee->Operands.empty())
      Call.addReceiver(Callee->Operands[0]);
    if (Callee->Fn)
      return callFunction(*Callee->Fn, Callee->Captured, Call);
    llvm::erase(Uncalled, Callee);
    return enter(Callee->Site, *Callee->Captured->Scope, Callee->Captured, Call,
                 !Callee->Captured->Anchor);
  case Form::Transformed:
    return callTransformed(Callee, Call);
  case Form::Class:
    return construct(*Callee->Cls, Call);
  case Form::External:
    return callExternal(Callee, Call);
  default:
    break;
  }
  const Entry *Maker = Callee->Maker;
  // What a network holds and calls is taken for a layer, though not resolved.
  const Class *Holder =
      isPython() && isPlace(Callee) ? rootOf(Callee)->Cls : nullptr;
  if (const Entry *Base = Holder && !Maker ? P.externalBase(*Holder) : nullptr;
      Base && Base->Does == Role::Layer && Callee->is(Form::Element))
    record(Act::LibraryCall, Call.Site, nullptr, Call.values()).Lib = Base;
  if (Maker && Maker->Does == Role::Layer)
    record(Act::LibraryCall, Call.Site, nullptr, Call.values()).Lib = Maker;
  if (Callee->Cls && !Call.HasReceiver) {
    const Function *F =
        isPython()
            ? P.member(*Callee->Cls, "__call__").Fn
            : choose(P.overloads(*Current->Scope, "operator()",
                                 Call.Arguments.size(), true, Callee->Cls));
    if (F = F || !isPython() ? F : P.member(*Callee->Cls, "forward").Fn; F) {
      Call.addReceiver(Callee);
      return callFunction(*F, nullptr, Call);
    }
  }
  if (Maker && Maker->Does == Role::MeshIndex && !Call.HasReceiver)
    return callLibrary(*P.library().method("<mesh-query>"), Call);
  if (Maker && (Maker->Does == Role::Layer || Maker->Does == Role::Kernel ||
                Maker->Does == Role::Random)) {
    Value *V = result(Call);
    V->Lib = Maker;
    if (Maker->Does == Role::Layer)
      assumeArray(V, Maker->Uses);
    Act Does = Maker->Does == Role::Layer    ? Act::Dense
               : Maker->Does == Role::Kernel ? Act::Launch
                                             : Act::LibraryCall;
    record(Does, Call.Site, V, V->Operands).Lib = Maker;
    return V;
  }
  if (isPython() && isSpelledAsLaunch(Callee, Call)) {
    record(Act::Launch, Call.Site, nullptr, Call.values());
    return unknown(Call.Site);
  }
  bool IsKnownFunction = Callee->is(Form::Input) &&
                         Callee->Is == Sort::Unknown &&
                         Callee->Site.is(Kind::Name);
  if (!isPython() && !IsKnownFunction && !Call.Discarded && !Call.HasReceiver &&
      !Call.Arguments.empty() &&
      (Callee->isArray() || Callee->Is == Sort::Vector ||
       areSubscripts(Call.values())))
    return read(element(Callee, Call.values(), Call.Site), Call.Site);
  return callUnknown(Callee, Call);
}

Value *Evaluator::callExternal(Value *Callee, Invocation &Call) {
  // Through a binding into the project's own C++.
  llvm::StringRef Name = Callee->Name;
  llvm::StringRef Module = lastPart(Name.rsplit('.').first);
  const Export *Bound = nullptr;
  // Several extensions of one project may each have a `forward`.
  auto Nearness = [&](const Export &E) {
    return Module == llvm::StringRef(E.Module)
               ? ~0U
               : sharedFolders(E.Site.module().Path,
                               Current->Scope->File->path());
  };
  if (!Callee->Lib || Callee->Lib->Does == Role::NativeModule)
    for (const Export &E : P.exports(lastPart(Name))) {
      bool Fits =
          Name.starts_with("<") || Module == llvm::StringRef(E.Module) ||
          Callee->Lib ||
          (E.Module.empty() && !P.library().covers(Name.split('.').first));
      if (Fits && (E.IsClass || (E.Target && E.Owner.empty())) &&
          (!Bound || Nearness(E) > Nearness(*Bound)))
        Bound = &E;
    }
  if (Bound && Bound->IsClass) {
    Value *V = make(Form::Fresh, Call.values(), Call.Site);
    V->Is = Sort::Object;
    V->Maker = P.library().method("<native-object>");
    return V;
  }
  if (Bound)
    return callFunction(*Bound->Target, nullptr, Call);
  if (Callee->Lib &&
      (Callee->Lib->Does != Role::NativeModule || !Name.starts_with("<")))
    return callLibrary(*Callee->Lib, Call);
  if (const Entry *Index = P.library().method(lastPart(Name));
      Index && Index->Does == Role::SpatialIndex)
    return callLibrary(*Index, Call);
  Value *V = callUnknown(Callee, Call);
  if (Name.starts_with("<"))
    V->Maker = P.library().method("<native-object>");
  return V;
}

Value *Evaluator::construct(const Class &C, Invocation &Call) {
  if (P.library().hasUsersEntries())
    if (const Entry *Lib = P.declaredMeaning(*C.Outer->File, C.Def.name()))
      return callLibrary(*Lib, Call);
  Value *Object = result(Call);
  Object->Kind = Form::Fresh;
  Object->Is = Sort::Object;
  Object->Cls = &C;
  Object->Maker = P.externalBase(C);
  Object->Difference =
      Object->Operands.empty() ? nullptr : Object->Operands[0]->Difference;
  const Function *Initialiser =
      isPython() ? P.member(C, "__init__").Fn
                 : choose(P.overloads(*Current->Scope, lastPart(C.Def.name()),
                                      Call.Arguments.size(), true, &C));
  if (Initialiser && Quiet == 0) {
    Call.addReceiver(Object);
    callFunction(*Initialiser, nullptr, Call);
  }
  return Object;
}

Value *Evaluator::callUnknown(Value *Callee, Invocation &Call) {
  if (!isPython() && runLambdaArguments(Call))
    return unknown(Call.Site);
  Value *V = result(Call);
  V->Varies |= Callee->Varies;
  V->Traits |= V->has(trait::Downloaded) ? trait::HostResult : 0;
  for (Value *Operand : V->Operands) {
    use(Operand);
    if (Operand->is(Form::Address))
      assign(*Operand->Target, convert(make(Form::Result, V, Call.Site),
                                       Operand->Target->Declared, Call.Site));
    if (!V->Grown)
      V->Grown = Operand->Grown;
    // A function that is handed in, and given tensors, as a rule gives one.
    if (Callee->is(Form::Input) && Callee->Site.is(Kind::Declare) &&
        Operand->isArray() && canUseDevice(Operand->Uses) && isPython())
      assumeArray(V, Operand->Uses);
  }
  record(Act::UnknownCall, Call.Site, V, V->Operands).Discarded =
      Call.Discarded;
  return V;
}

} // namespace seamscan::analysis

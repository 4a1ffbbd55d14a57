// What a call does, by the role that library knowledge gives it.

#include "lib/analysis/evaluator/Evaluator.h"

namespace seamscan::analysis {

using ir::Op;

namespace {

bool isCallable(const Value *V) {
  return V->is(Form::Closure) || V->is(Form::Transformed);
}

bool isBetween(Role R, Role First, Role Last) {
  return R >= First && R <= Last;
}

Op operatorFor(Role R) {
  constexpr Op Operators[] = {Op::Add, Op::Sub, Op::Mul, Op::Div, Op::Pow};
  return Operators[static_cast<int>(R) - static_cast<int>(Role::Add)];
}

/// The last part of the name of a constant such as `cudaMemcpyDeviceToHost`.
llvm::StringRef constantName(const Value *V) {
  return V->is(Form::Member) ? "" : lastPart(V->Name);
}

} // namespace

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
      return runLambdaArguments(Call) ? unknown(Call.Site) : nullptr;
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

Value *Evaluator::callOnStorage(const Entry &Lib, Invocation &Call) {
  llvm::SmallVector<Value *, 6> Given = Call.positional();
  if (Given.empty())
    return nullptr;
  Value *First = Given[0];
  Values Rest = Values(Given).drop_front();
  ir::Node Site = Call.Site;
  // x.at[i].add(v)
  bool IsAt = First->is(Form::Element) &&
              First->Operands[0]->Uses == Framework::Jax &&
              First->Operands[0]->Site.name() == "at";
  if (IsAt && !Rest.empty()) {
    Value *V = derive(Form::Copy, First->Operands[0], Site);
    store(element(V, First->Operands.drop_front(), Site), Rest[0], Site,
          Access::Mode::Update, Op::Add);
    V->Traits |= Rest[0]->Traits & Inherited;
    if (Event &Last = T.Events.empty() ? record(Act::ArrayOperation, Site, V)
                                       : T.Events.back();
        Last.is(Act::Scatter) && Lib.Does == Role::Add)
      Last.Lib = &Lib;
    return V;
  }
  Role Does = Lib.Does;
  if (Does == Role::Add &&
      (First->Is == Sort::Map ||
       (Call.HasReceiver && Call.Discarded && !First->isArray())))
    Does = Role::Append;

  switch (Does) {
  case Role::Extent:
    if (Site.is(ir::Kind::Attribute)
            ? Site.name() == "shape"
            : Rest.empty() && Site[0].name() == "size" && isPython()) {
      assumeArray(First, Framework::None);
      bool IsNew = false;
      Value *V = intern(Form::Extents, First, Site, IsNew);
      V->Traits = 0;
      return V;
    }
    if (!Rest.empty() && Rest[0]->isNumber())
      return extent(First,
                    static_cast<int>(std::clamp(Rest[0]->Number, -16.0, 16.0)),
                    Site);
    // Each of `cols`, `ndim` and the like stands for a length of its own.
    if (std::string_view Name =
            Site.is(ir::Kind::Call) ? Site[0].name() : Site.name();
        Name != "len" && Name != "rows" && Name != "size")
      return extent(First, Name == "cols" ? 1 : 99, Site);
    return extent(First, 0, Site);
  case Role::Element:
  case Role::Block:
  case Role::Peek:
  case Role::Pop: {
    if (Does == Role::Block) // The lengths do not say where it is.
      Rest = Rest.take_front(Rest.size() / 2);
    if (Does == Role::Element && Site[0].name() == "col" && Rest.size() == 1)
      Given = {First, make(Form::Slice, {eval({}), eval({}), eval({})}),
               Rest[0]},
      Rest = Values(Given).drop_front();
    if (Does == Role::Block && Rest.empty())
      return First;
    Value *V = read(
        element(First,
                Does >= Role::Pop || Rest.empty() ? Values(unknown()) : Rest,
                Site),
        Site);
    if (First->Uses == Framework::Eigen || Lib.Uses == Framework::Eigen)
      V->Is = Sort::Vector;
    if (Does >= Role::Pop)
      V->Traits |= trait::Popped;
    if (Does >= Role::Pop && Innermost)
      V->Varies |= 2 * Innermost->bit() - 1;
    if (Does == Role::Pop)
      store(First, V, Site, Access::Mode::Remove);
    return V;
  }
  case Role::Begin:
    return offset(First,
                  llvm::StringRef(Site[0].name()).ends_with("end")
                      ? extent(First, 0, {})
                      : number(0),
                  Site);
  case Role::Append:
    store(First, Rest.size() == 1 ? Rest[0] : make(Form::Tuple, Rest, Site),
          Site, Access::Mode::Append);
    return unknown(Site);
  case Role::Fill:
    store(First->is(Form::Offset) && !First->Operands[1]->isNumber()
              ? element(First, number(0), Site)
          : arrayOf(First)->Is == Sort::List && First->is(Form::Offset)
              ? First->Operands[0]
              : First,
          Rest.empty()                ? number(0)
          : Rest[0]->is(Form::Offset) ? Rest.back()
                                      : Rest[0],
          Site);
    noteArrayOperation(First, {});
    return First;
  case Role::Swap:
    for (size_t I = 0; I < 2 && Given.size() == 2; ++I) {
      if (Variable *Slot = Call.Arguments[I].Slot; Slot && !Slot->Aliases)
        assign(*Slot, Given[1 - I]);
      else
        store(Given[I], Given[1 - I], Site);
    }
    return unknown(Site);
  case Role::Atomic:
    store(First->is(Form::Offset) ? element(First, number(0), Site)
          : Given.size() > 2      ? element(First, Rest.drop_back(), Site)
                                  : First,
          Given.back(), Site, Access::Mode::Update, Op::Add);
    return result(Call);
  case Role::Alias:
    if (Lib.Uses != Framework::None)
      assumeArray(First, Lib.Uses);
    return Lib.Uses == Framework::Jax ? derive(Form::Copy, First, Site) : First;
  default:
    return nullptr;
  }
}

void Evaluator::applyArithmetic(Value *V, const Invocation &Call) {
  llvm::SmallVector<Value *, 6> Given = Call.positional();
  Value *First = Given[0], *Second = Call.get(1);
  Role Does = V->Lib->Does;
  bool AnyArray = llvm::any_of(Given, [](Value *A) { return A->isArray(); });
  Value *Data = First->Difference || !First->Stored ? First : First->Stored;
  bool TakesAxis = Does >= Role::Reduction && Does <= Role::Norm;
  // min(a, b) and hypot(x, y), as opposed to a.min(1) and norm(v).
  bool IsPairwise = Second && ((Does == Role::Extremum &&
                                (!Second->isNumber() || !First->isArray()) &&
                                !Second->is(Form::Tuple)) ||
                               (Does == Role::Norm && Second->Difference));
  if (Does == Role::Select && !Second) {
    V->Is = Sort::Array;
    noteWait(First, V->Site);
  }

  if (!TakesAxis || IsPairwise) {
    V->Is = AnyArray                    ? Sort::Array
            : First->Is == Sort::Vector ? First->Is
            : Does == Role::Compare     ? Sort::Bool
                                        : Sort::Unknown;
    if (V->Is == Sort::Unknown && Does != Role::Math &&
        llvm::all_of(Given, [](Value *A) { return A->Is == Sort::Int; }))
      V->Is = Sort::Int;
    V->Holds = Does == Role::Compare ? Sort::Bool : Sort::Unknown;
    combine(V, Given);
  } else {
    adoptType(*V, {.Uses = First->Uses, .Lives = First->Lives});
    if (Does == Role::Scan || Does == Role::Sort) {
      V->Is = First->Is;
      V->Axes = First->Axes;
    } else {
      reduce(V, Call, Does == Role::Norm && !First->isArray() ? 9 : 1);
      V->Is = Does == Role::Search && First->isArray() ? Sort::Array : V->Is;
    }
    noteArrayOperation(V, Given);
  }

  switch (Does) {
  case Role::Math:
  case Role::Elementwise:
  case Role::Clamp:
    V->Difference = First->Difference;
    V->Traits |= First->Traits & trait::Scaled;
    break;
  case Role::Select:
    V->Difference = Given.back()->Difference;
    break;
  case Role::Round:
    V->Difference = First->Difference;
    V->Traits |= First->has(trait::Scaled) ? trait::Binned : 0;
    break;
  case Role::Square:
    V->Difference = First->Difference;
    V->Traits |= First->Difference ? trait::Squared : 0;
    break;
  case Role::Cross:
    V->Traits |= trait::Determinant;
    record(Act::Determinant, V->Site, V, Given);
    break;
  case Role::Reduction:
    if (Data->has(trait::Squared) && !Data->has(trait::Distance))
      noteDistance(V, Data);
    break;
  case Role::Norm:
    if (Data->Difference && !Data->has(trait::Distance))
      noteDistance(V, Data);
    break;
  case Role::Dot:
    if (Second && Data->Difference && unwrap(First) == unwrap(Second)) {
      noteDistance(V, Data);
    } else if (AnyArray) {
      V->Axes = {};
      V->Grown = nullptr;
      record(Act::Dense, V->Site, V, Given).Lib = V->Lib;
    }
    break;
  case Role::Extremum:
  case Role::Search:
  case Role::Sort:
    for (Value *Operand : Given)
      noteSelection(Operand->Stored && !Operand->Difference ? Operand->Stored
                                                            : Operand,
                    V->Site);
    V->Traits |= Does == Role::Search ? trait::Gathered : 0;
    break;
  default:
    break;
  }
  if (Does != Role::Compare && V->Is != Sort::Int)
    record(Act::Arithmetic, V->Site, V);
}

void Evaluator::applyResidency(Value *V, const Invocation &Call) {
  Value *First = Call.get(0), *Device = Call.named({"device"});
  Role Does = V->Lib->Does;
  if (Does == Role::Move) {
    Device = Device ? Device : Call.get(1);
    bool IsType = !Device || Device->is(Form::External) ||
                  Device->Name == "dtype" || Device->isArray();
    Does = IsType ? Role::Copy
           : Device->Name == "cpu" || constantName(Device) == "kCPU"
               ? Role::Download
               : Role::Upload;
  }
  if (Does == Role::Transfer) {
    // cudaMemcpy(to, from, size, direction); Clang gives the enumerator's
    // value.
    Value *Direction = Call.get(3);
    for (Value *Operand : V->Operands)
      Direction =
          constantName(Operand).contains("Memcpy") ? Operand : Direction;
    bool Down =
        Direction && (Direction->isNumber(2) ||
                      constantName(Direction).ends_with("DeviceToHost"));
    bool Up = Direction && (Direction->isNumber(1) ||
                            constantName(Direction).ends_with("HostToDevice"));
    if (Value *From = Call.get(1); From && (Down || Up)) {
      record(Down ? Act::Download : Act::Upload, V->Site, First, From);
      if (Down && First->is(Form::Address))
        assign(*First->Target, convert(make(Form::Result, V, V->Site),
                                       First->Target->Declared, V->Site));
      if (!llvm::StringRef(V->Site[0].name()).ends_with("Async") && Down)
        record(Act::Wait, V->Site, First);
    }
    return;
  }
  if (Does == Role::Convert && First) {
    if (canUseDevice(V->Uses) &&
        (Device ? Device->Name != "cpu" : V->Uses != Framework::Torch) &&
        !mayBeOnDevice(First))
      Does = Role::Upload;
    else if (V->Uses == Framework::NumPy && mayBeOnDevice(First) &&
             First->isArray())
      Does = Role::Download;
    else if (!Device && !mayBeOnDevice(First))
      V->Lives = Residency::Host;
  }
  if (!First || (Does != Role::Download && Does != Role::Upload))
    return;
  if (V->Lib->Does != Role::Convert) {
    V->Axes = First->Axes;
    adoptType(*V, *First);
  }
  if (Does == Role::Upload) {
    V->Lives = V->Lib->Does == Role::Upload || V->Uses > Framework::Jax
                   ? Residency::Device
                   : Residency::Either;
    record(Act::Upload, V->Site, V, First);
    V->Traits &= ~(trait::Downloaded | trait::HostResult);
    return;
  }
  // NumPy arrays have `tolist` too.
  if (First->Lives != Residency::Host && First->Uses != Framework::NumPy &&
      (V->Lib->Uses != Framework::None || mayBeOnDevice(First))) {
    record(Act::Download, V->Site, V, First);
    record(Act::Wait, V->Site, V, First);
    V->Traits |= trait::Downloaded;
  }
  V->Lives = Residency::Host;
}

Value *Evaluator::callLibrary(const Entry &Lib, Invocation &Call) {
  if (Value *V = callHigherOrder(Lib, Call))
    return V;
  if (Value *V = callOnStorage(Lib, Call))
    return V;

  Role Does = Lib.Does;
  Value *First = Call.get(0), *Second = Call.get(1);
  bool TakesArrays = isBetween(Does, Role::Cross, Role::Compact) &&
                     !isBetween(Does, Role::Create, Role::Convert);
  // `text.split(",")` and `path.join(a)` share their names with array methods.
  if (Call.HasReceiver && Does == Role::Split && !First->isArray() &&
      (!Second || Second->Is == Sort::Text))
    return callLibrary(*P.library().method("format"), Call);
  bool ImpliesArray = Lib.Uses != Framework::None
                          ? TakesArrays || canUseDevice(Lib.Uses)
                          : Call.HasReceiver && isPython() && TakesArrays &&
                                Does != Role::Copy && Does != Role::Sort &&
                                Does != Role::Count;
  if (First && ImpliesArray && (isPython() || Lib.Uses != Framework::Cuda) &&
      Does >= Role::Math && Does <= Role::Move &&
      (Call.HasReceiver || !isBetween(Does, Role::Create, Role::Convert)))
    assumeArray(First, Lib.Uses);

  if (Second && isBetween(Does, Role::Add, Role::Power)) {
    Value *V = binary(operatorFor(Does), First, Second, Call.Site);
    if (Call.HasReceiver && Call.Discarded)
      store(First, V, Call.Site, Access::Mode::Update, V->O);
    return V;
  }
  if (Second && Does == Role::Distance) {
    Invocation Length{
        .Site = Call.Site,
        .Arguments = {{binary(Op::Sub, First, Second, Call.Site)}}};
    return callLibrary(*P.library().find("math.hypot"), Length);
  }
  if (First && (Does == Role::IntType || Does == Role::RealType) &&
      !First->isArray() && !mayBeOnDevice(First) && First->Is != Sort::Text)
    return convert(First,
                   {.Is = Does == Role::IntType ? Sort::Int : Sort::Real},
                   Call.Site);

  Value *V = result(Call);
  V->Lib = &Lib;
  V->Dtype = Lib.Dtype;
  if (Does != Role::Inert && Does != Role::BoolType &&
      !isBetween(Does, Role::Range, Role::Product))
    for (Value *Operand : V->Operands)
      use(Operand);
  Event &Made = record(Act::LibraryCall, Call.Site, V, V->Operands);
  Made.Lib = &Lib;
  Made.Discarded = Call.Discarded;
  if (Value *Dtype = Call.named({"dtype"});
      Dtype || (Second && isBetween(Does, Role::Create, Role::Copy)))
    if (const Entry *Named = (Dtype ? Dtype : Second)->Lib;
        Named && Named->Does <= Role::BoolType) {
      V->Dtype = Named->Dtype;
      V->Holds = Named->Does == Role::IntType    ? Sort::Int
                 : Named->Does == Role::RealType ? Sort::Real
                                                 : Sort::Bool;
    }

  if (First && isBetween(Does, Role::Math, Role::Dot)) {
    applyArithmetic(V, Call);
  } else if (Does <= Role::BoolType) {
    Sort Is = Does == Role::IntType    ? Sort::Int
              : Does == Role::RealType ? Sort::Real
                                       : Sort::Bool;
    // x.float() converts an array; float(x) reads it back.
    if (First && First->isArray() &&
        (Call.HasReceiver || Lib.Uses != Framework::None) &&
        !Lib.Dtype.empty()) {
      V->Holds = Is;
      adoptType(*V, *First);
      V->Traits = First->Traits;
      V->Axes = First->Axes;
      V->Difference = First->Difference;
      V->Grown = First->Grown;
    } else {
      V->Is = Is;
      if (First && !Lib.Dtype.empty())
        noteWait(First, Call.Site);
    }
  } else if (Does <= Role::Text) {
    constexpr Sort Sorts[] = {Sort::Array, Sort::Vector, Sort::List, Sort::Map,
                              Sort::Text};
    V->Is =
        Call.HasReceiver && Does == Role::MapType
            ? Sort::Unknown
            : Sorts[static_cast<int>(Does) - static_cast<int>(Role::ArrayType)];
    V->Difference = First ? First->Difference : nullptr;
    if (Does == Role::Text)
      record(Act::Text, Call.Site, V, V->Operands);
    if (Does == Role::MapType && Call.HasReceiver)
      adoptType(*First, {.Is = Sort::Map});
    if (Does == Role::ArrayType)
      assumeArray(V, Lib.Uses);
  } else if (isBetween(Does, Role::PairDistance, Role::Compact) ||
             isBetween(Does, Role::Download, Role::Move)) {
    bool StaysAsItIs = Call.HasReceiver && !First->isArray() &&
                       isBetween(Does, Role::Copy, Role::Transpose);
    if (Does == Role::Layer && Call.Site.is(ir::Kind::Call) &&
        !Call.HasReceiver) {
      V->Maker = &Lib;
      return V;
    }
    if (StaysAsItIs)
      adoptType(*V, *First);
    else if (isPython() || Lib.Uses != Framework::None ||
             (First && First->isArray()))
      assumeArray(V, Lib.Uses != Framework::None || !First ? Lib.Uses
                                                           : First->Uses);
    else if (Does == Role::Create)
      V->Is = Sort::Pointer;
    if (Call.HasReceiver && First->Lives != Residency::Unknown)
      V->Lives = First->Lives;
    if (!applyShapeRule(V, Call) && Does <= Role::Compact)
      noteArrayOperation(V, V->Operands);
  }
  if (V->Holds == Sort::Int && First && First->has(trait::Scaled))
    V->Traits = (V->Traits & ~trait::Scaled) | trait::Binned;
  if (V->has(trait::Downloaded) &&
      !isBetween(Does, Role::Convert, Role::Transpose) &&
      !isBetween(Does, Role::Scalar, Role::Move) && Does > Role::Text)
    V->Traits |= trait::HostResult;

  switch (Does) {
  case Role::PairDistance:
    V->Traits |= trait::Distance;
    if (First)
      grow(V, {.By = Growth::Cause::Pairs,
               .Left = First,
               .Right = Second ? Second : First});
    [[fallthrough]];
  case Role::Dense:
  case Role::Convolution:
  case Role::Pool:
    V->Traits |= Does == Role::Pool ? trait::Pooled : 0;
    // einsum("ijk,ijk->ij", d, d)
    if (Second && Second->Difference && Call.get(2) == Second) {
      V->Grown = Second->Grown;
      noteDistance(V, Second);
    } else {
      record(Act::Dense, Call.Site, V, V->Operands).Lib = &Lib;
    }
    break;
  case Role::Gather:
    // take(x, index), gather(x, dim, index)
    if (Value *Indices = Call.get(Second && Second->isNumber() ? 2 : 1,
                                  {"index", "indices"});
        First && Indices)
      noteGather(V, First, Indices);
    if (Value *Out = Call.named({"out"}))
      store(Out, V, Call.Site);
    break;
  case Role::Scatter:
    record(Act::Scatter, Call.Site, V, V->Operands).Lib = &Lib;
    if (First && Call.Discarded)
      store(element(First, unknown(), Call.Site), V, Call.Site,
            Access::Mode::Update, Op::Add);
    break;
  case Role::Compact:
    if (First)
      noteWait(First, Call.Site);
    break;
  case Role::Scalar:
    if (First && First->Lives != Residency::Host &&
        First->Uses != Framework::NumPy)
      record(Act::Wait, Call.Site, V, First);
    break;
  case Role::Convert:
  case Role::Download:
  case Role::Upload:
  case Role::Move:
  case Role::Transfer:
    applyResidency(V, Call);
    break;
  case Role::Wait:
    record(Act::Wait, Call.Site);
    break;
  case Role::Launch: {
    auto *Kernel = llvm::find_if(V->Operands, isCallable);
    record(Act::Launch, Call.Site, nullptr, V->Operands).Callee =
        Kernel != V->Operands.end() ? (*Kernel)->Fn : nullptr;
    break;
  }
  case Role::SpatialQuery:
  case Role::MeshQuery:
    V->Traits |= trait::Candidates;
    break;
  case Role::Random:
    V->Traits |= trait::Random;
    V->Varies |= Innermost ? 2 * Innermost->bit() - 1 : 0;
    if (canUseDevice(Lib.Uses))
      assumeArray(V, Lib.Uses);
    [[fallthrough]];
  case Role::SpatialIndex:
  case Role::MeshIndex:
  case Role::HostRoutine:
  case Role::Io:
  case Role::Log:
  case Role::Train:
  case Role::Capture:
    V->Maker = Call.HasReceiver || V->isArray() ? nullptr : &Lib;
    break;
  default:
    break;
  }
  for (Value *Operand : V->Operands)
    if (Operand->is(Form::Address) && Does != Role::Transfer &&
        Does != Role::Inert)
      assign(*Operand->Target, convert(make(Form::Result, V, Call.Site),
                                       Operand->Target->Declared, Call.Site));
  return V;
}

} // namespace seamscan::analysis

// What a call does, by the role that library knowledge gives it.

#include "lib/analysis/evaluator/Evaluator.h"

namespace seamscan::analysis {

using ir::Op;

namespace {

Op operatorFor(Role R) {
  constexpr Op Operators[] = {Op::Add, Op::Sub, Op::Mul, Op::Div, Op::Pow};
  return Operators[static_cast<int>(R) - static_cast<int>(Role::Add)];
}

/// "nmk,mjk->nmj": the result has as many axes as the first operand.
bool keepsRank(const Value *Subscripts) {
  if (!Subscripts || Subscripts->Is != Sort::Text)
    return false;
  auto [Inputs, Output] = llvm::StringRef(Subscripts->Name).split("->");
  return Inputs.split(',').first.trim().size() == Output.trim().size();
}

/// "ec,em->ecm": the result has a row for each row of the first operand.
bool keepsRows(const Value *Subscripts) {
  auto [Inputs, Output] = llvm::StringRef(Subscripts->Name).split("->");
  return Subscripts->Is == Sort::Text && Output.trim().size() > 1 &&
         Inputs.starts_with(Output.trim().take_front());
}

/// "ij,ik->ijk": the result has more axes than either operand, and at least
/// three.
bool spreadsAxes(const Value *Subscripts) {
  auto [Inputs, Output] = llvm::StringRef(Subscripts->Name).split("->");
  auto [Left, Right] = Inputs.split(',');
  size_t Rank = Output.trim().size();
  return Subscripts->Is == Sort::Text && !Output.contains('.') && Rank >= 3 &&
         !Right.contains(',') && Rank > Left.trim().size() &&
         Rank > Right.trim().size() &&
         llvm::all_of(Inputs, [&, Kept = Output](char Axis) {
           return Axis == ',' || Axis == ' ' || Kept.contains(Axis);
         });
}

/// Gives the leading arrays their positions: `cdist(x1=a, x2=b)`.
void placeDataArguments(Invocation &Call) {
  static constexpr std::string_view Names[][7] = {
      {"input", "a", "x", "x1", "X", "XA", "tensor"},
      {"other", "b", "y", "x2", "Y", "XB", "mat2"}};
  for (auto [Given, Keywords] : llvm::zip(Call.Arguments, Names)) {
    if (!Given.Keyword.empty() && !llvm::is_contained(Keywords, Given.Keyword))
      return;
    Given.Keyword = {};
  }
}

} // namespace

/// `subtract(a, b, out=d)` is `d[...] = a - b`.
void Evaluator::storeResult(Value *V, const Invocation &Call) {
  Value *Out = isPython() ? Call.named({"out"}) : nullptr;
  if (!Out || Out->is(Form::Constant))
    return;
  store(Out, V, Call.Site);
  // Until it is written again, the buffer is what it holds.
  if (!isPlace(Out) || Out->is(Form::Member)) {
    assumeArray(Out, V->Uses);
    Out->Difference = V->Difference;
    Out->Grown = V->Grown;
    Out->Traits = V->Traits;
  }
}

void Evaluator::applyEffects(Value *V, const Invocation &Call) {
  const Entry &Lib = *V->Lib;
  Role Does = Lib.Does;
  Value *First = Call.get(0), *Second = Call.get(1);
  switch (Does) {
  case Role::PairDistance:
    V->Traits |= trait::Distance;
    if (First)
      grow(V, {.By = Growth::Cause::Pairs,
               .AreDistances = true,
               .Left = First,
               .Right = Second ? Second : First});
    [[fallthrough]];
  case Role::Dense:
  case Role::Solve:
  case Role::Convolution:
  case Role::Pool:
    V->Traits |= Does == Role::Pool ? trait::Pooled : 0;
    // einsum("ijk,ijk->ij", d, d)
    if (Second && Second->Difference && Call.get(2) == Second) {
      V->Grown = Second->Grown;
      noteDistance(V, Second);
    } else {
      if (Value *Third = Call.get(2); Third && keepsRank(First))
        noteLinearMap(V, Second, Third);
      else if (Second && Call.name() == "matmul")
        noteLinearMap(V, First, Second);
      // A product for each row keeps the rows that were gathered.
      for (Value *Rows : V->Operands)
        if (!V->Grown &&
            (Call.name() == "bmm" || (Rows == Second && keepsRows(First))) &&
            Rows->Grown && Rows->Grown->By == Growth::Cause::Gather)
          V->Grown = Rows->Grown;
      if (Value *Third = Call.get(2); Third && spreadsAxes(First))
        grow(V, {.By = Growth::Cause::Pairs, .Left = Second, .Right = Third});
      else if (Third && !V->Grown && keepsRank(First) && Second->Grown &&
               Second->Grown->First->calls(Role::Dense))
        V->Grown = Second->Grown;
      record(Act::Dense, Call.Site, V, V->Operands).Lib = &Lib;
    }
    break;
  case Role::Gather:
    // take(x, index), gather(x, dim, index)
    if (Value *Indices = Call.get(Second && Second->isNumber() ? 2 : 1,
                                  {"index", "indices"});
        First && Indices)
      noteGather(V, First, Indices);
    break;
  case Role::Scatter:
    if (V->Operands.size() > 1)
      record(Act::Scatter, Call.Site, V, V->Operands).Lib = &Lib;
    if (First && Call.Discarded) {
      Value *Cells = make(Form::Unknown, V->Operands.drop_front(), Call.Site);
      store(element(First, Cells, Call.Site), V, Call.Site,
            Access::Mode::Update, Op::Add);
    }
    break;
  case Role::Count:
    // A histogram of distances tests each against the edges of its bins.
    if (First)
      noteSelection(First, Call.Site);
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
  case Role::DeviceCall:
    // An answer that the host can use has been waited for.
    if (!Call.Discarded && !isPython() && llvm::any_of(V->Operands, isPlace))
      record(Act::Wait, Call.Site);
    break;
  case Role::Wait:
    record(Act::Wait, Call.Site);
    break;
  case Role::Launch: {
    auto *Kernel = llvm::find_if(V->Operands, isCallable);
    record(Act::Launch, Call.Site, nullptr, V->Operands).Callee =
        Kernel != V->Operands.end() ? (*Kernel)->Fn
                                    : kernelNamedIn(Call.Site[1], 0);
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
  case Role::Fit:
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
}

Value *Evaluator::callLibrary(const Entry &Lib, Invocation &Call) {
  if (isBetween(Lib.Does, Role::Math, Role::Compact))
    placeDataArguments(Call);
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
  // next(count()) reads no file.
  if (Does == Role::Io && First && First->calls(Role::Endless))
    return result(Call);
  bool ImpliesArray = Lib.Uses != Framework::None
                          ? TakesArrays || canUseDevice(Lib.Uses)
                          : Call.HasReceiver && isPython() && TakesArrays &&
                                (Does != Role::Copy || Call.name() != "copy") &&
                                Does != Role::Sort && Does != Role::Count;
  if (First && ImpliesArray && isPython() && Does == Role::Reduction)
    assumeMask(First);
  if (First && ImpliesArray && (isPython() || Lib.Uses != Framework::Cuda) &&
      Does >= Role::Math && Does <= Role::Move &&
      (Call.HasReceiver || !isBetween(Does, Role::Create, Role::Convert)))
    assumeArray(First, Lib.Uses);

  if (First && Does == Role::CreateLike && isPython())
    assumeArray(First, Lib.Uses);

  // isinstance(x, torch.Tensor)
  if (Does == Role::BoolType && Second && Second->is(Form::External) &&
      Second->calls(Role::ArrayType) && canUseDevice(Second->Lib->Uses))
    assumeArray(First, Second->Lib->Uses);
  if (Second && isBetween(Does, Role::Add, Role::Power)) {
    Value *V = binary(operatorFor(Does), First, Second, Call.Site);
    if (Call.HasReceiver && (Call.Discarded || Call.name().ends_with('_')))
      store(First, V, Call.Site, Access::Mode::Update, V->O);
    storeResult(V, Call);
    return V;
  }
  // A loss that is not reduced is a function of each difference.
  if (Value *Reduces = Call.named({"reduction"});
      Second && Does == Role::Dense && Reduces && Reduces->Name == "none")
    return binary(Op::Sub, First, Second, Call.Site);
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
      !isBetween(Does, Role::Range, Role::Combinations))
    // What is scattered into is updated, and not read.
    for (Value *Operand : V->Operands.drop_front(
             First && Does == Role::Scatter && Call.Discarded ? 1 : 0))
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
    bool ComputesOnCopy = First && First->isArray() &&
                          First->has(trait::Downloaded) &&
                          (Does < Role::Create || Does > Role::Convert);
    if ((Call.HasReceiver || ComputesOnCopy) &&
        First->Lives != Residency::Unknown)
      V->Lives = First->Lives;
    if (!applyShapeRule(V, Call) && Does <= Role::Compact)
      noteArrayOperation(V, V->Operands);
    if (Does == Role::Unsqueeze && Call.HasReceiver && Call.Discarded)
      First->Axes = V->Axes; // x.unsqueeze_(1)
  }
  if (V->Holds == Sort::Int && First && First->has(trait::Scaled))
    V->Traits = (V->Traits & ~trait::Scaled) | trait::Binned;
  if (V->has(trait::Downloaded) &&
      !isBetween(Does, Role::Convert, Role::Transpose) &&
      !isBetween(Does, Role::Scalar, Role::Move) && Does > Role::Text)
    V->Traits |= trait::HostResult;

  applyEffects(V, Call);
  if (isBetween(Does, Role::Math, Role::Compact))
    storeResult(V, Call);
  for (Value *Operand : V->Operands)
    if (Operand->is(Form::Address) && Does != Role::Transfer &&
        Does != Role::Inert)
      assign(*Operand->Target, convert(make(Form::Result, V, Call.Site),
                                       Operand->Target->Declared, Call.Site));
  return V;
}

} // namespace seamscan::analysis

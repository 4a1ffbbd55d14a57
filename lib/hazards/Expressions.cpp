#include "lib/hazards/Walker.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace seamscan::hazards {

using ir::Kind;
using ir::Node;
using ir::Op;

namespace {

/// Bounds the stack, whatever the nesting of expressions and calls.
constexpr unsigned MaxNesting = 300;

constexpr std::array<std::string_view, 4> Axes{"x", "y", "z", "w"};

/// A `#define` may stand once under each arm of an `#if`.
bool isDefinedOnce(Node Definition) {
  unsigned Count = 0;
  for (Node Other : Definition.module().root().children())
    Count += Other.is(Kind::Declare) && Other.symbol() == Definition.symbol();
  return Count == 1;
}

} // namespace

Value Walker::evaluate(Node N) {
  if (!N || --Budget <= 0 || Nesting > MaxNesting)
    return {};
  llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  return expression(N);
}

Value Walker::expression(Node N) {
  switch (N.kind()) {
  case Kind::Number: {
    int64_t Read = 0;
    bool Fails = llvm::StringRef(N.name()).getAsInteger(10, Read);
    return {Fails ? Integer()
                  : apply(Op::Add, Integer::of(Read), Integer::of(0))};
  }
  case Kind::Constant:
    return {N.name() == "none" ? Integer() : Integer::of(N.name() == "true")};
  case Kind::Name:
    return named(N);
  case Kind::Attribute:
    return {evaluate(N[0]).member(N.name())};
  case Kind::Index:
    return load(address(N), N);
  case Kind::Unary:
    return unary(N);
  case Kind::Binary: {
    if (N.op() == Op::And || N.op() == Op::Or)
      return logical(N);
    Value Left = evaluate(N[0]), Right = evaluate(N[1]);
    // `stream >> n` is no shift.
    if (N.op() == Op::Shr && !OnDevice && !Left.Number.constant())
      forget(N[1]);
    return combine(N.op(), std::move(Left), Right);
  }
  case Kind::Conditional:
    return logical(N);
  case Kind::Assign:
    return assign(N);
  case Kind::Cast:
    if (N[0] && N[0].has(ir::flag::Reference) && !N[0].has(ir::flag::Pointer) &&
        N[1].is(Kind::Index))
      return load(address(N), N);
    return convert(evaluate(N[1]), N[0], /*IsCast=*/true);
  case Kind::Call:
  case Kind::Launch:
    return call(N);
  case Kind::List: {
    Value Made;
    for (auto [Axis, Element] : llvm::zip(Axes, N.children()))
      Made.setMember(Axis, evaluate(Element).Number);
    return Made;
  }
  case Kind::Function:
    // On the host it is run by a dispatch macro or a library, if at all.
    if (!OnDevice)
      choose(N, {}, [&] { enter(N, {}); }, [] {});
    return {.Lambda = N};
  case Kind::Type:
    // The fallback parser reads the `N` of `k<N>` as a type.
    if (const Variable *Local = variable(N))
      return Local->Held;
    if (Value Constant = global(N); Constant.Number.constant())
      return Constant;
    return {.Number = bytesOf(N), .IsType = true};
  case Kind::Unknown:
    if (N.name() == "sizeof")
      return {N[0].is(Kind::Type) ? bytesOf(N[0]) : Integer()};
    // Assembly and unparsed code may write whatever they name.
    for (Node Part : N.children()) {
      scoped([&] { execute(Part); });
      forget(Part);
    }
    return {};
  default:
    for (Node Part : N.children())
      evaluate(Part);
    return {};
  }
}

Variable *Walker::variable(Node Name) {
  if (Name.is(Kind::Name) || Name.is(Kind::Type))
    for (size_t I = Now.Variables.size(); I-- > FirstVisible;)
      if (Now.Variables[I].Name == Name.name())
        return &Now.Variables[I];
  return nullptr;
}

Value Walker::named(Node Name) {
  if (const Variable *Local = variable(Name))
    return Local->Held;
  std::string_view Text = Name.name();
  if (Text == "warpSize")
    return {Integer::of(32)};
  if (Text != "threadIdx" && Text != "blockDim")
    return global(Name);
  Value Triple;
  for (size_t Axis = 0; Axis < 3; ++Axis) {
    std::optional<int64_t> Size = From.Block[Axis];
    Integer Index = Integer::of(0);
    Index.Thread[Axis] = Size != 1;
    Triple.setMember(Axes[Axis], Text == "threadIdx" ? Index
                                 : Size              ? Integer::of(*Size)
                                                     : Integer());
  }
  return Triple;
}

Value Walker::global(Node Name) {
  analysis::Binding Bound = P.resolve(*Current, Name.name()).Bound;
  Node Definition = Bound.Definition;
  if (!Definition.is(Kind::Declare)) {
    auto Functions = P.overloads(*Current, Name.name(), 0);
    bool IsKernel =
        Functions.size() == 1 && Functions[0]->has(ir::flag::Kernel);
    return {.Kernel = IsKernel ? Functions[0] : nullptr};
  }
  llvm::SaveAndRestore Scope(Current, Bound.Scope);
  llvm::SaveAndRestore Hidden(FirstVisible, Now.Variables.size());
  Node Type = Definition[0];
  if (Definition.has(ir::flag::Shared) || (Type && Type.has(ir::flag::Array)))
    return allocate(Definition);
  bool IsFixed =
      !Type || (Type.has(ir::flag::Const) && !Type.has(ir::flag::Pointer));
  // `A::n` is not the `n` of the top level.
  if (!IsFixed || !Definition.name().ends_with(Name.name()) ||
      !isDefinedOnce(Definition))
    return {};
  return convert(evaluate(Definition[1]), Type, /*IsCast=*/false);
}

Value Walker::unary(Node N) {
  if (N.op() == Op::Deref)
    return load(address(N), N);
  if (N.op() == Op::AddressOf) {
    forget(N[0]);
    return address(N[0]);
  }
  Value Operand = evaluate(N[0]);
  if (!Operand.Steps.empty())
    Operand = {Integer::some(Operand.varies())};
  switch (N.op()) {
  case Op::Not:
    return combine(Op::Eq, std::move(Operand), {Integer::of(0)});
  case Op::Neg:
    return combine(Op::Sub, {Integer::of(0)}, Operand);
  case Op::BitNot:
    return combine(Op::Sub, {Integer::of(-1)}, Operand);
  default:
    return Operand;
  }
}

/// `a && b`, `a || b` and `a ? b : c`.
Value Walker::logical(Node N) {
  Value Test = evaluate(N[0]);
  std::optional<Value> Result;
  auto Gives = [&](Value Arm) {
    Arm.IsResidue |= Test.IsResidue;
    if (Result)
      merge(*Result, Arm, Test.Number.varies());
    else
      Result = std::move(Arm);
  };
  auto Truth = [&] {
    return combine(Op::Ne, evaluate(N[1]), {Integer::of(0)});
  };
  bool Chooses = N.is(Kind::Conditional);
  choose(
      N[0], Test,
      [&] {
        Gives(Chooses            ? evaluate(N[1])
              : N.op() == Op::Or ? Value{Integer::of(1)}
                                 : Truth());
      },
      [&] {
        Gives(Chooses            ? evaluate(N[2])
              : N.op() == Op::Or ? Truth()
                                 : Value{Integer::of(0)});
      });
  return Result.value_or(Value());
}

Value Walker::combine(Op O, Value Left, const Value &Right) const {
  if (O == Op::Comma)
    return Right;
  if (O == Op::Add && Left.Steps.empty() && !Right.Steps.empty())
    return combine(O, Right, Left);
  if (!Left.Steps.empty() && Right.Steps.empty() &&
      (O == Op::Add || O == Op::Sub)) {
    Left.Number =
        apply(O, Left.Number, apply(Op::Mul, Right.Number, Left.Steps[0]));
    return Left;
  }
  if (!Left.Steps.empty() || !Right.Steps.empty() || !Left.Members.empty() ||
      !Right.Members.empty())
    return {Integer::some(Left.varies() || Right.varies())};
  Value Result{apply(O, Left.Number, Right.Number, From.Block)};
  Result.IsResidue =
      Left.IsResidue || Right.IsResidue || O == Op::Mod || O == Op::BitAnd;
  return Result;
}

Value Walker::assign(Node N) {
  Value Stored = evaluate(N[1]);
  Value Before;
  if (N.op() != Op::None || !N[0].is(Kind::Name))
    Before = evaluate(N[0]);
  if (N.op() != Op::None)
    Stored = combine(N.op(), Before, Stored);
  store(N[0], Stored);
  return N.has(ir::flag::Postfix) ? Before : Stored;
}

/// Memory is not followed, so only variables and their members take a value.
void Walker::store(Node Target, Value Stored) {
  bool IsMember = Target.is(Kind::Attribute);
  Variable *Slot = variable(IsMember ? Target[0] : Target);
  if (!Slot || Slot->IsConst || (IsMember && !Slot->Held.Steps.empty()))
    return;
  Slot->Version = ++Versions;
  Value &Held = Slot->Held;
  if (IsMember) {
    Held.setMember(Target.name(), Stored.Steps.empty()
                                      ? Stored.Number
                                      : Integer::some(Stored.varies()));
  } else if (Slot->IsReal) {
    Held = {Integer::some(Stored.varies())};
  } else if (!Held.Steps.empty() && Stored.Steps.empty()) {
    Held.Based = AssumesBase;
    Held.Number = AssumesBase ? Integer::of(0) : Integer::some(Stored.varies());
  } else {
    Held = std::move(Stored);
  }
}

void Walker::forget(Node Target) {
  bool IsMember = Target.is(Kind::Attribute);
  if (const Variable *Slot = variable(IsMember ? Target[0] : Target))
    store(Target,
          {Integer::some(IsMember ? Slot->Held.member(Target.name()).varies()
                                  : Slot->Held.Number.varies())});
}

Value Walker::address(Node Element) {
  if (Element.is(Kind::Unary) && Element.op() == Op::Deref)
    return evaluate(Element[0]);
  if (Element.is(Kind::Cast) && Element[1].is(Kind::Index))
    return convert(address(Element[1]), Element[0], /*IsCast=*/true);
  Value Pointer = evaluate(Element.is(Kind::Index) ? Element[0] : Element);
  if (!Element.is(Kind::Index))
    return {.Number = Integer::some(false), .Kernel = Pointer.Kernel};
  for (Node Index : Element.children().drop(1)) {
    Value Position = evaluate(Index);
    Pointer = Pointer.Steps.empty()
                  ? Value{Integer::some(Pointer.varies() || Position.varies())}
                  : combine(Op::Add, std::move(Pointer), Position);
  }
  return Pointer;
}

Value Walker::load(Value Pointer, Node At) {
  if (Pointer.Steps.size() > 1) {
    Pointer.Steps.erase(Pointer.Steps.begin());
    return Pointer;
  }
  if (OnDevice && Pointer.Based && Pointer.Vector.At &&
      llvm::none_of(Regions, [](const Region &R) { return R.TestsResidue; }))
    Found.Accesses.push_back(
        {here(At), Pointer.Vector, Pointer.Number,
         layout(Pointer.Vector.At).Alignment,
         llvm::any_of(Regions, [](const Region &R) { return R.PicksOne; })});
  return {Integer::some(Pointer.varies())};
}

} // namespace seamscan::hazards

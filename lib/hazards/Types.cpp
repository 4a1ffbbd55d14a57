#include "lib/hazards/Walker.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

namespace seamscan::hazards {

using ir::Kind;
using ir::Node;
using llvm::StringRef;

namespace {

/// Aliases and members may name each other.
constexpr unsigned MaxHops = 6;
constexpr int64_t PointerBytes = 8;

int64_t scalarBytes(StringRef Name) {
  Name.consume_front("std::");
  if (Name != "unsigned" && !Name.consume_front("unsigned ") &&
      !Name.consume_front("signed "))
    Name.consume_front("u");
  return llvm::StringSwitch<int64_t>(Name)
      .Cases({"char", "bool", "int8_t"}, 1)
      .Cases({"short", "int16_t", "half", "__half", "__nv_bfloat16"}, 2)
      .Cases({"int", "unsigned", "float", "int32_t"}, 4)
      .Cases({"long", "long long", "longlong", "double", "int64_t", "size_t"},
             8)
      .Default(0);
}

/// `float4`, `uchar2`, `__half2`. A triple is aligned only as its elements are.
TypeLayout vectorLayout(StringRef Name) {
  if (Name.empty() || Name.back() < '2' || Name.back() > '4')
    return {};
  int64_t Count = Name.back() - '0';
  int64_t Bytes = Count * scalarBytes(Name.drop_back());
  int64_t Alignment = Count == 3 ? 0 : std::min<int64_t>(Bytes, 16);
  return {Bytes, Count == 3 ? Bytes / 3 : Alignment, Alignment};
}

int64_t paddedTo(int64_t Bytes, int64_t Unit) {
  return llvm::divideCeilSigned(Bytes, Unit) * Unit;
}

} // namespace

TypeLayout Walker::layout(Node Type, unsigned Hops) {
  if (int64_t Bytes = scalarBytes(Type.name()))
    return {Bytes, Bytes};
  if (TypeLayout Vector = vectorLayout(Type.name()); Vector.Bytes != 0)
    return Vector;
  // A template's type parameter is bound to its size.
  if (const Variable *Parameter = variable(Type))
    return {!Parameter->Held.IsType
                ? 0
                : Parameter->Held.Number.constant().value_or(0)};
  if (Hops > MaxHops)
    return {};

  analysis::Referent Named = P.resolve(*Current, Type.name());
  if (Node Alias = Named.Bound.Definition; Alias.is(Kind::Alias) && Alias[0]) {
    bool IsPlain = !Alias[0].has(ir::flag::Pointer | ir::flag::Array);
    return IsPlain ? layout(Alias[0], Hops + 1) : TypeLayout();
  }
  if (!Named.Cls || Named.Cls->Def[0].childCount() != 0)
    return {};
  // Members are padded to their own alignment, and the whole to the largest.
  TypeLayout Whole;
  bool HasArray = false;
  for (Node Member : Named.Cls->Def[2].children()) {
    if (!Member.is(Kind::Declare) || Member.has(ir::flag::Static) || !Member[0])
      continue;
    int64_t Unit = Member[0].has(ir::flag::Pointer)
                       ? PointerBytes
                       : layout(Member[0], Hops + 1).Unit;
    std::optional<int64_t> Bytes =
        bytesOf(Member[0], nullptr, Hops + 1).constant();
    // The IR does not tell a union from a struct, and one that holds arrays
    // often is a union.
    HasArray |= Member[0].has(ir::flag::Array);
    if (!Bytes || Unit == 0 || (HasArray && Whole.Bytes != 0))
      return {};
    Whole.Bytes = paddedTo(Whole.Bytes, Unit) + *Bytes;
    Whole.Unit = std::max(Whole.Unit, Unit);
  }
  Whole.Bytes = paddedTo(Whole.Bytes, std::max<int64_t>(Whole.Unit, 1));
  return Whole;
}

Integer Walker::bytesOf(Node Type, llvm::SmallVectorImpl<Integer> *Steps,
                        unsigned Hops) {
  int64_t Element =
      Type.has(ir::flag::Pointer) ? PointerBytes : layout(Type, Hops).Bytes;
  Integer Bytes = Element != 0 ? Integer::of(Element) : Integer();
  for (unsigned Axis = Type.has(ir::flag::Array) ? Type.childCount() : 0;
       Axis-- > 0;) {
    if (Steps)
      Steps->insert(Steps->begin(), Bytes);
    Bytes = apply(ir::Op::Mul, Bytes, evaluate(Type[Axis]).Number);
  }
  return Bytes;
}

Value Walker::convert(Value From, Node Type, bool IsCast) {
  if (!Type.is(Kind::Type) || Type.name() == "auto")
    return From;
  std::string_view Name = analysis::lastPart(Type.name());
  bool Points =
      Type.has(ir::flag::Pointer | ir::flag::Array) ||
      (IsCast && Type.has(ir::flag::Reference) && !From.Steps.empty());
  if (!Points) {
    From.IsBlock |= Name == "thread_block" || Name == "grid_group";
    if (Name == "dim3") {
      if (From.Members.empty() && From.Number.constant())
        From.setMember("x", std::exchange(From.Number, {}));
      // The axes that were left out are 1.
      if (!From.Members.empty() && From.Members.size() < 2)
        From.setMember("y", Integer::of(1));
      if (From.Members.size() == 2)
        From.setMember("z", Integer::of(1));
    } else if (Name == "bool" && From.Steps.empty()) {
      return combine(ir::Op::Ne, std::move(From), {Integer::of(0)});
    } else if (Name == "float" || Name == "double" ||
               (IsCast && !From.Steps.empty())) {
      return {Integer::some(From.varies())};
    }
    return From;
  }

  bool WasPointer = !From.Steps.empty();
  TypeLayout Element = layout(Type);
  // A `T *` parameter steps as its argument does.
  if (WasPointer && Element.Bytes == 0 && !IsCast)
    return From;
  if (!WasPointer) {
    From.Based = AssumesBase;
    From.Number = AssumesBase ? Integer::of(0) : Integer::some(From.varies());
  }
  From.Steps.clear();
  if (Type.has(ir::flag::Array) && !Type.has(ir::flag::Pointer))
    bytesOf(Type, &From.Steps);
  if (From.Steps.empty())
    From.Steps = {Element.Bytes != 0 ? Integer::of(Element.Bytes) : Integer()};
  From.Based &= !(Type.has(ir::flag::Array) && Type.has(ir::flag::Pointer));
  if (Element.Alignment == 0)
    From.Vector = {};
  else if (IsCast || !From.Vector.At)
    From.Vector = here(Type);
  return From;
}

Value Walker::allocate(Node Declaration) {
  Value Made;
  if (!Declaration[0])
    return Made;
  Integer Bytes = bytesOf(Declaration[0], &Made.Steps);
  if (!Made.Steps.empty()) {
    Made.Number = Integer::of(0);
    Made.Based = true;
  }
  if (Declaration.has(ir::flag::Shared) && !Declaration.has(ir::flag::Extern) &&
      llvm::none_of(Found.Shared, [&](const SharedVariable &Seen) {
        return Seen.Where.At == Declaration;
      }))
    Found.Shared.push_back({here(Declaration), Bytes.constant().value_or(0)});
  return Made;
}

} // namespace seamscan::hazards

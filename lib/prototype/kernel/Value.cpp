#include "lib/prototype/kernel/Value.h"

#include "llvm/ADT/StringRef.h"

namespace seamscan::prototype {

std::optional<int64_t> Value::integer() const {
  int64_t Number = 0;
  if (!IsLiteral || llvm::StringRef(Code).getAsInteger(10, Number) ||
      Is.isFloat())
    return std::nullopt;
  return Number;
}

Value literal(const std::string &Digits, Type Is) {
  Binds Level = Digits.starts_with('-') ? Binds::Sign : Binds::Atom;
  return {.Code = Digits,
          .Is = std::move(Is),
          .Level = Level,
          .IsLiteral = true,
          .IsStable = true,
          .Moves = {.Key = Digits}};
}

Value literal(int64_t Number) {
  // Small enough that sums of them and of lengths stay within 32 bits.
  constexpr int64_t Small = 1 << 20;
  return literal(std::to_string(Number), -Small < Number && Number < Small
                                             ? Type::index()
                                             : Type::integer());
}

Value computed(std::string Code, Type Is, Binds Level, Subscripts Operands) {
  Value V{.Code = std::move(Code), .Is = std::move(Is), .Level = Level};
  V.Moves.Key = V.Code;
  for (const Value &Operand : Operands) {
    V.Moves.Varies |= Operand.Moves.Varies;
    V.Moves.Opaque |= Operand.Moves.Opaque || Operand.Moves.Varies != 0;
    V.Moves.Key += "|" + Operand.Moves.Key;
    if (!Operand.Origins.empty() &&
        (V.Origins.empty() || Operand.Likelihood > V.Likelihood)) {
      V.Origins = Operand.Origins;
      V.Likelihood = Operand.Likelihood;
    } else if (Operand.Likelihood == V.Likelihood) {
      V.Origins.insert(Operand.Origins.begin(), Operand.Origins.end());
    }
  }
  return V;
}

Value offset(const Value &A, const Value &B) {
  if (A.integer() && B.integer())
    return literal(*A.integer() + *B.integer());
  if (A.integer() == 0 || B.integer() == 0)
    return A.integer() == 0 ? B : A;
  bool Subtracts = B.integer() && *B.integer() < 0;
  Value Sum = computed(A.operand(Binds::Sum) +
                           (Subtracts ? " - " + B.Code.substr(1)
                                      : " + " + B.operand(Binds::Product)),
                       Type::index(), Binds::Sum, {A, B});
  Sum.IsStable = A.IsStable && B.IsStable;
  Sum.Moves.Opaque = A.Moves.Opaque || B.Moves.Opaque ||
                     (A.Moves.Varies & B.Moves.Varies & ~Motion::Serial);
  Sum.Moves.Scaled = A.Moves.Scaled | B.Moves.Scaled;
  Sum.Origins.clear();
  return Sum;
}

std::string callOf(std::string_view Name, Subscripts Arguments) {
  std::string Code = std::string(Name) + "(";
  for (const Value &Argument : Arguments)
    Code += (&Argument == Arguments.begin() ? "" : ", ") + Argument.Code;
  return Code + ")";
}

} // namespace seamscan::prototype

// C's operators in the IR, for both lowerings.

#pragma once

#include "lib/ir/Kinds.h"

#include <utility>

namespace seamscan::fallback {

/// None for any other spelling. `<=>` compares as a difference does.
constexpr ir::Op binaryOperator(std::string_view Spelling) {
  using enum ir::Op;
  constexpr std::pair<std::string_view, ir::Op> Operators[] = {
      {"+", Add},       {"-", Sub},        {"*", Mul},     {"/", Div},
      {"%", Mod},       {"&", BitAnd},     {"|", BitOr},   {"^", BitXor},
      {"<<", Shl},      {">>", Shr},       {"&&", And},    {"||", Or},
      {"==", Eq},       {"!=", Ne},        {"<", Lt},      {"<=", Le},
      {">", Gt},        {">=", Ge},        {",", Comma},   {"<=>", Sub},
      {"and", And},     {"or", Or},        {"not_eq", Ne}, {"xor", BitXor},
      {"bitor", BitOr}, {"bitand", BitAnd}};
  for (auto [Text, Operator] : Operators)
    if (Text == Spelling)
      return Operator;
  return None;
}

/// Add for `+=`, and None for `=`.
constexpr ir::Op assignmentOperator(std::string_view Spelling) {
  return binaryOperator(Spelling.substr(0, Spelling.size() - 1));
}

/// None for `+`, which leaves no node.
constexpr ir::Op unaryOperator(std::string_view Spelling) {
  using enum ir::Op;
  constexpr std::pair<std::string_view, ir::Op> Operators[] = {
      {"-", Neg},        {"!", Not},   {"not", Not},    {"~", BitNot},
      {"compl", BitNot}, {"*", Deref}, {"&", AddressOf}};
  for (auto [Text, Operator] : Operators)
    if (Text == Spelling)
      return Operator;
  return None;
}

} // namespace seamscan::fallback

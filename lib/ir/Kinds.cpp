#include "lib/ir/Kinds.h"

#include <iterator>

namespace seamscan::ir {

std::string_view spelling(Language L) {
  static constexpr std::string_view Names[] = {"python", "c", "c++", "cuda"};
  return Names[static_cast<size_t>(L)];
}

std::string_view spelling(Kind K) {
  static constexpr std::string_view Names[] = {
      "empty",   "unknown", "function",     "class",    "declare",  "type",
      "alias",   "import",  "block",        "if",       "switch",   "for",
      "foreach", "while",   "break",        "continue", "return",   "yield",
      "throw",   "assert",  "with",         "try",      "delete",   "global",
      "assign",  "name",    "number",       "string",   "constant", "attribute",
      "index",   "slice",   "call",         "launch",   "keyword",  "star",
      "unary",   "binary",  "conditional",  "cast",     "tuple",    "list",
      "set",     "dict",    "comprehension"};
  static_assert(std::size(Names) ==
                static_cast<size_t>(Kind::Comprehension) + 1);
  return Names[static_cast<size_t>(K)];
}

std::string_view spelling(Op O) {
  static constexpr std::string_view Names[] = {
      "",   "+",      "-",  "*",      "/",  "//", "%",   "**", "@",  "&", "|",
      "^",  "<<",     ">>", "and",    "or", "==", "!=",  "<",  "<=", ">", ">=",
      "is", "is not", "in", "not in", ",",  "-",  "not", "~",  "*",  "&"};
  static_assert(std::size(Names) == static_cast<size_t>(Op::AddressOf) + 1);
  return Names[static_cast<size_t>(O)];
}

} // namespace seamscan::ir

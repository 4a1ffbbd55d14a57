// The tokens of a C, C++ or CUDA file as it is written: no macro is expanded
// and no header is read. Any text gives tokens, in linear time.

#pragma once

#include "lib/ir/Module.h"

#include <initializer_list>

namespace seamscan::fallback {

enum class TokenKind : uint8_t {
  /// An identifier or a keyword.
  Word,
  Number,
  Character,
  String,
  /// `>` always stands alone, so that template arguments can be matched.
  Punctuation,
  /// A whole preprocessor line.
  Directive,
};

struct Token {
  TokenKind Kind = TokenKind::Punctuation;
  bool StartsLine = false;
  uint32_t Begin = 0;
  std::string_view Text;

  uint32_t end() const { return Begin + static_cast<uint32_t>(Text.size()); }
  ir::Range range() const { return {Begin, end()}; }
  bool isWord() const { return Kind == TokenKind::Word; }
};

/// Comments are left out. The tokens view Source.
std::vector<Token> tokenize(std::string_view Source);

struct Directive {
  /// Such as `include`.
  std::string_view Name;
  std::vector<Token> Operands;
  ir::Range Source;

  /// The text of an operand, or nothing if there are fewer.
  std::string_view operand(size_t Index) const {
    return Index < Operands.size() ? Operands[Index].Text : std::string_view();
  }
  bool opensCondition() const {
    return Name == "if" || Name == "ifdef" || Name == "ifndef";
  }
  /// For `#include`: what stands between the quotes or angle brackets.
  std::string_view header() const;
};

Directive readDirective(std::string_view Source, const Token &Line);

inline bool isOneOf(std::string_view Text,
                    std::initializer_list<std::string_view> Choices) {
  for (std::string_view Choice : Choices)
    if (Text == Choice)
      return true;
  return false;
}

/// `int`, `unsigned`, `auto` and the like.
bool isTypeKeyword(std::string_view Word);
/// A keyword that may stand beside a type, such as `const` or `__device__`.
bool isSpecifier(std::string_view Word);
/// A keyword that takes parentheses and says nothing that the IR keeps.
bool isAttributeKeyword(std::string_view Word);
/// Any of the above, or another reserved word.
bool isKeyword(std::string_view Word);
/// Spelled as macros are: in capitals, or with two leading underscores.
bool looksLikeMacro(std::string_view Word);

} // namespace seamscan::fallback

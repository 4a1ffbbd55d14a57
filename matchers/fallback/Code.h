// A file's tokens with its conditionals resolved and its brackets paired, which
// is all that can be known without a compiler. Where every branch of an `#if`
// is made of whole statements or declarations, all are kept; otherwise one is.

#pragma once

#include "matchers/fallback/Lexer.h"

#include <set>

namespace seamscan::fallback {

/// A run of tokens, by index.
struct Span {
  uint32_t First = 0;
  uint32_t End = 0;

  bool empty() const { return First >= End; }
};

class Code {
public:
  /// Source must outlive this.
  explicit Code(std::string_view Source);
  /// Over tokens that hold no directive, such as a macro's body.
  Code(std::string_view Source, std::vector<Token> Tokens);

  std::string_view source() const { return Source; }
  uint32_t size() const { return static_cast<uint32_t>(Tokens.size()); }
  /// An index out of range, in either direction, gives a token with no text.
  const Token &token(uint32_t Index) const {
    static constexpr Token None;
    return Index < Tokens.size() ? Tokens[Index] : None;
  }
  std::string_view operator[](uint32_t Index) const {
    return token(Index).Text;
  }
  /// Whether the token is a word that is not reserved.
  bool isName(uint32_t Index) const {
    return token(Index).isWord() && !isKeyword(token(Index).Text);
  }
  /// The index after a token, or after the group that it opens.
  uint32_t after(uint32_t Index) const {
    return Index < size() ? Ends[Index] : size();
  }
  /// The index after the template arguments that open at Index; 0 if that `<`
  /// is never closed.
  uint32_t afterAngles(uint32_t Index) const;
  /// The first token that starts at or after Offset.
  uint32_t indexAt(uint32_t Offset) const;
  ir::Range range(Span S) const {
    return {token(S.First).Begin, token(S.End - 1).end()};
  }
  bool contains(Span S, std::string_view Text) const;

  /// Whether an OpenMP or OpenACC directive shares out the loop at Offset.
  bool isParallel(uint32_t Offset) const { return Parallel.contains(Offset); }
  /// Whether every loop keyword in Within is among Seen.
  bool hasOnlyLoops(ir::Range Within, const std::set<uint32_t> &Seen) const;
  /// The `#include` and `#define` lines, in source order.
  const std::vector<Directive> &directives() const { return Directives; }
  /// The `#elif` and `#else` branches that were kept, ordered by their start.
  const std::vector<ir::Range> &alternatives() const { return Alternatives; }

private:
  void resolveConditionals(const std::vector<Token> &All);
  bool pairBrackets(bool ByIndent);

  std::string_view Source;
  std::vector<Token> Tokens;
  std::vector<uint32_t> Ends;
  std::vector<Directive> Directives;
  std::vector<ir::Range> Alternatives;
  std::set<uint32_t> Parallel;
};

} // namespace seamscan::fallback

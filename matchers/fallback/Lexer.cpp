#include "matchers/fallback/Lexer.h"

#include <algorithm>

namespace seamscan::fallback {
namespace {

bool isDigit(char C) { return C >= '0' && C <= '9'; }
bool isUpper(char C) { return C >= 'A' && C <= 'Z'; }
bool isLower(char C) { return C >= 'a' && C <= 'z'; }
bool isNewline(char C) { return C == '\n' || C == '\r'; }
bool isWordPart(char C) {
  return isLower(C) || isUpper(C) || isDigit(C) || C == '_' || C == '$' ||
         static_cast<unsigned char>(C) >= 0x80;
}

class Lexer {
public:
  Lexer(std::string_view Source, size_t At) : Source(Source), At(At) {}

  /// With WholeDirectives, a line that starts with `#` is one token.
  std::vector<Token> run(bool WholeDirectives) {
    std::vector<Token> Tokens;
    bool StartsLine = WholeDirectives;
    for (skipSpace(); At < Source.size(); skipSpace()) {
      if (isNewline(peek())) {
        StartsLine = true;
        ++At;
        continue;
      }
      size_t Begin = At;
      TokenKind Kind = WholeDirectives && StartsLine && peek() == '#'
                           ? directive()
                           : token();
      Tokens.push_back({Kind, StartsLine, static_cast<uint32_t>(Begin),
                        Source.substr(Begin, At - Begin)});
      StartsLine = false;
    }
    return Tokens;
  }

private:
  char peek(size_t Ahead = 0) const {
    return At + Ahead < Source.size() ? Source[At + Ahead] : '\0';
  }

  /// Skips a backslash that ends its line.
  bool skipSplice() {
    if (peek() != '\\')
      return false;
    size_t Length = 1;
    while (peek(Length) == ' ' || peek(Length) == '\t')
      ++Length;
    if (!isNewline(peek(Length)))
      return false;
    At += Length + (peek(Length) == '\r' && peek(Length + 1) == '\n' ? 2 : 1);
    return true;
  }

  /// Stops at the end of a line.
  void skipSpace() {
    while (At < Source.size() && !isNewline(peek())) {
      if (static_cast<unsigned char>(peek()) <= ' ') {
        ++At;
      } else if (peek() == '/' && peek(1) == '/') {
        while (At < Source.size() && !isNewline(peek()))
          if (!skipSplice())
            ++At;
      } else if (peek() == '/' && peek(1) == '*') {
        skipPast("*/", At + 2);
      } else if (!skipSplice()) {
        return;
      }
    }
  }

  void skipPast(std::string_view Text, size_t From) {
    size_t Found = Source.find(Text, From);
    At = Found == std::string_view::npos ? Source.size() : Found + Text.size();
  }

  TokenKind directive() {
    size_t End = At;
    while (At < Source.size() && !isNewline(peek())) {
      token();
      End = At;
      skipSpace();
    }
    At = End;
    return TokenKind::Directive;
  }

  /// A literal that is never closed ends with its line.
  TokenKind quoted() {
    char Quote = Source[At++];
    while (At < Source.size() && peek() != Quote && !isNewline(peek()))
      if (!skipSplice())
        At = std::min(At + (peek() == '\\' ? 2 : 1), Source.size());
    At += peek() == Quote;
    return Quote == '"' ? TokenKind::String : TokenKind::Character;
  }

  TokenKind rawString() {
    constexpr size_t LongestDelimiter = 16;
    size_t Open = Source.substr(At + 1, LongestDelimiter + 1).find('(');
    if (Open == std::string_view::npos)
      return quoted();
    skipPast(")" + std::string(Source.substr(At + 1, Open)) + "\"", At + Open);
    return TokenKind::String;
  }

  TokenKind number() {
    for (++At;; ++At) {
      char Before = static_cast<char>(Source[At - 1] | 0x20);
      bool IsSign =
          (peek() == '+' || peek() == '-') && (Before == 'e' || Before == 'p');
      bool IsSeparator = peek() == '\'' && isWordPart(peek(1));
      if (!isWordPart(peek()) && peek() != '.' && !IsSign && !IsSeparator)
        return TokenKind::Number;
    }
  }

  TokenKind word() {
    size_t Begin = At;
    while (isWordPart(peek()))
      ++At;
    if (peek() != '"' && peek() != '\'')
      return TokenKind::Word;
    std::string_view Prefix = Source.substr(Begin, At - Begin);
    if (peek() == '"' && isOneOf(Prefix, {"R", "LR", "uR", "UR", "u8R"}))
      return rawString();
    return isOneOf(Prefix, {"L", "u", "U", "u8"}) ? quoted() : TokenKind::Word;
  }

  TokenKind token() {
    char C = peek();
    if (isDigit(C) || (C == '.' && isDigit(peek(1))))
      return number();
    if (isWordPart(C))
      return word();
    if (C == '"' || C == '\'')
      return quoted();
    char Next = peek(1);
    if ((C == '<' || C == '.') && Next == C && peek(2) == C)
      At += 3;
    else if ((Next == C && std::string_view(":#<&|+-").find(C) < 7) ||
             (Next == '=' && std::string_view("=!<>+-*/%&|^").find(C) < 12) ||
             (C == '-' && Next == '>'))
      At += 2;
    else
      ++At;
    return TokenKind::Punctuation;
  }

  std::string_view Source;
  size_t At;
};

} // namespace

std::vector<Token> tokenize(std::string_view Source) {
  return Lexer(Source, Source.starts_with("\xef\xbb\xbf") ? 3 : 0).run(true);
}

Directive readDirective(std::string_view Source, const Token &Line) {
  Directive D;
  D.Source = Line.range();
  D.Operands = Lexer(Source.substr(0, Line.end()), Line.Begin + 1).run(false);
  if (!D.Operands.empty()) {
    D.Name = D.Operands.front().Text;
    D.Operands.erase(D.Operands.begin());
  }
  return D;
}

std::string_view Directive::header() const {
  if (Name != "include" && Name != "import")
    return {};
  std::string_view First = operand(0);
  if (First.size() > 2 && First.front() == '"' && First.back() == '"')
    return First.substr(1, First.size() - 2);
  if (First != "<")
    return {};
  std::string_view Line(First.begin(), Operands.back().Text.end());
  size_t Close = Line.find('>');
  return Close == std::string_view::npos ? "" : Line.substr(1, Close - 1);
}

bool isTypeKeyword(std::string_view Word) {
  return isOneOf(Word, {"void", "bool", "_Bool", "char", "short", "int", "long",
                        "float", "double", "signed", "unsigned", "auto"});
}

bool isSpecifier(std::string_view Word) {
  if (Word.starts_with("__"))
    return isOneOf(Word, {"__global__", "__device__", "__host__", "__shared__",
                          "__constant__", "__managed__", "__forceinline__",
                          "__forceinline", "__noinline__", "__inline__",
                          "__inline", "__restrict__", "__restrict", "__cdecl",
                          "__stdcall", "__extension__", "__grid_constant__",
                          "__volatile__", "__thread"});
  return isOneOf(Word,
                 {"const", "volatile", "static", "extern", "inline",
                  "constexpr", "consteval", "constinit", "virtual", "explicit",
                  "friend", "mutable", "register", "thread_local", "typename"});
}

bool isAttributeKeyword(std::string_view Word) {
  return isOneOf(Word, {"__attribute__", "__attribute", "__declspec", "alignas",
                        "_Alignas", "__align__", "__launch_bounds__",
                        "__cluster_dims__", "_Pragma", "__pragma"});
}

bool isKeyword(std::string_view Word) {
  return isTypeKeyword(Word) || isSpecifier(Word) || isAttributeKeyword(Word) ||
         isOneOf(Word, {"if", "else", "for", "while", "do", "switch", "case",
                        "default", "break", "continue", "return", "goto"}) ||
         isOneOf(Word, {"try", "catch", "throw", "new", "delete", "sizeof",
                        "decltype", "typeof", "noexcept", "requires", "asm"}) ||
         isOneOf(Word, {"class", "struct", "union", "enum", "namespace",
                        "using", "typedef", "template", "static_assert"}) ||
         isOneOf(Word, {"and", "or", "not", "xor", "__asm__", "__asm"});
}

bool looksLikeMacro(std::string_view Word) {
  if (Word.starts_with("__"))
    return true;
  // A prefix may be in mixed case, as in `Py_BEGIN_ALLOW_THREADS`.
  if (size_t Break = Word.find('_'); Break < 4 && Word.size() > Break + 4)
    Word.remove_prefix(Break);
  return std::count_if(Word.begin(), Word.end(), isUpper) >= 2 &&
         std::none_of(Word.begin(), Word.end(), isLower);
}

} // namespace seamscan::fallback

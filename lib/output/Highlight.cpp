#include "lib/output/Highlight.h"

#include "matchers/fallback/Lexer.h"

#include "llvm/ADT/StringExtras.h"

namespace seamscan::output {
namespace {

Ink inkOf(const fallback::Token &T) {
  using enum fallback::TokenKind;
  if (T.Kind == Number)
    return Ink::Number;
  if (T.Kind == Character || T.Kind == String)
    return Ink::String;
  return T.Kind == Directive || (T.isWord() && fallback::isKeyword(T.Text))
             ? Ink::Keyword
             : Ink::Plain;
}

std::vector<Ink> highlightCxx(std::string_view Text) {
  // What lies between tokens is a comment or is blank.
  std::vector<Ink> Inks(Text.size());
  for (auto [Letter, Drawn] : llvm::zip(Text, Inks))
    Drawn = llvm::isSpace(Letter) ? Ink::Plain : Ink::Comment;
  for (const fallback::Token &T : fallback::tokenize(Text))
    std::fill_n(Inks.begin() + T.Begin, T.Text.size(), inkOf(T));
  return Inks;
}

/// Rest starts with a quote. An unclosed short string ends with its line.
size_t pythonStringLength(llvm::StringRef Rest) {
  std::string Triple(3, Rest.front());
  llvm::StringRef Close = Rest.take_front(Rest.starts_with(Triple) ? 3 : 1);
  for (size_t At = Close.size(); At < Rest.size(); ++At) {
    if (Rest.substr(At).starts_with(Close))
      return At + Close.size();
    if (Rest[At] == '\n' && Close.size() == 1)
      return At;
    At += Rest[At] == '\\' ? 1 : 0;
  }
  return Rest.size();
}

/// The length and the ink of what Rest starts with.
std::pair<size_t, Ink> pythonToken(llvm::StringRef Rest) {
  constexpr llvm::StringLiteral Keywords =
      " False None True and as assert async await break class continue def del"
      " elif else except finally for from global if import in is lambda"
      " nonlocal not or pass raise return try while with yield ";
  char First = Rest.front();
  if (First == '#')
    return {std::min(Rest.find('\n'), Rest.size()), Ink::Comment};
  if (First == '"' || First == '\'')
    return {pythonStringLength(Rest), Ink::String};
  bool IsNumber = llvm::isDigit(First);
  llvm::StringRef Word = Rest.take_while([&](char C) {
    return llvm::isAlnum(C) || C == '_' || !llvm::isASCII(C) ||
           (IsNumber && C == '.');
  });
  if (Word.empty())
    return {1, Ink::Plain};
  if (IsNumber)
    return {Word.size(), Ink::Number};
  return {Word.size(), Keywords.contains(" " + Word.str() + " ") ? Ink::Keyword
                                                                 : Ink::Plain};
}

} // namespace

std::vector<Ink> highlight(std::string_view Text, bool IsPython) {
  if (!IsPython)
    return highlightCxx(Text);
  std::vector<Ink> Inks;
  Inks.reserve(Text.size());
  while (Inks.size() < Text.size()) {
    auto [Length, Drawn] = pythonToken(Text.substr(Inks.size()));
    Inks.insert(Inks.end(), Length, Drawn);
  }
  return Inks;
}

} // namespace seamscan::output

#include "matchers/build/Language.h"

#include "matchers/fallback/Lexer.h"

namespace seamscan::build {
namespace {

using fallback::isOneOf;

std::string_view extensionOf(std::string_view Path) {
  size_t Dot = Path.rfind('.');
  return Dot == std::string_view::npos ? "" : Path.substr(Dot + 1);
}

void noteInclude(const fallback::Directive &D, Glance &Seen) {
  std::string_view Name = D.header();
  if (Name.empty())
    return;
  Seen.Includes.push_back({std::string(Name), D.operand(0) == "<"});
  Seen.HasCxx |= extensionOf(Name).empty();
  Seen.HasCxx20 |= isOneOf(Name, {"bit", "compare", "concepts", "coroutine",
                                  "format", "numbers", "ranges", "span"});
}

} // namespace

bool isHeader(std::string_view Path) {
  return isOneOf(extensionOf(Path), {"h", "hh", "hpp", "hxx", "h++", "cuh",
                                     "inl", "ipp", "tpp", "tcc", "txx"});
}

std::optional<ir::Language> languageByName(std::string_view Path) {
  std::string_view Extension = extensionOf(Path);
  if (Extension == "c")
    return ir::Language::C;
  if (isOneOf(Extension, {"cu", "cuh"}))
    return ir::Language::Cuda;
  if (isOneOf(Extension, {"cc", "cpp", "cxx", "c++", "C"}) ||
      (isHeader(Path) && Extension != "h"))
    return ir::Language::Cxx;
  return std::nullopt;
}

Glance glanceAt(std::string_view Text) {
  Glance Seen;
  std::vector<fallback::Token> Tokens = fallback::tokenize(Text);
  Tokens.emplace_back();
  for (size_t I = 0; I + 1 < Tokens.size(); ++I) {
    const fallback::Token &T = Tokens[I], &Next = Tokens[I + 1];
    if (T.Kind == fallback::TokenKind::Directive) {
      noteInclude(fallback::readDirective(Text, T), Seen);
      continue;
    }
    Seen.HasCxx |= T.Text == "::" || (T.Text == "template" && Next.Text == "<");
    // Not `operator<<<T>`, nor the `<<<<<<<` of a merge.
    Seen.HasKernels |= Next.Text == "<<<" && (T.isWord() || T.Text == ">") &&
                       T.Text != "operator" && Tokens[I + 2].Text != "<<<";
    if (!T.isWord() || !Next.isWord())
      continue;
    Seen.HasCxx |= isOneOf(T.Text, {"class", "namespace"});
    Seen.HasCxx20 |= isOneOf(T.Text, {"concept", "consteval", "co_await"});
    Seen.HasKernels |= T.Text == "__global__";
    Seen.HasDeviceCode |=
        isOneOf(T.Text, {"__device__", "__shared__", "__constant__"});
  }
  return Seen;
}

} // namespace seamscan::build

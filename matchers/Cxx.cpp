#include "matchers/Cxx.h"

#include "matchers/build/Language.h"
#include "matchers/clang/Reader.h"

#include <algorithm>

namespace seamscan::matchers {
namespace {

bool definesFunction(const std::vector<fallback::Item> &Items) {
  return std::any_of(Items.begin(), Items.end(), [](const fallback::Item &I) {
    return I.Is == fallback::Item::Form::Definition ||
           definesFunction(I.Members);
  });
}

/// Clang recurses once for each link of a chain of operators or of `else if`,
/// and would run out of stack where the fallback does not.
bool hasEndlessChain(const fallback::Code &C) {
  constexpr uint32_t LongestChain = 1200;
  struct Bracket {
    uint32_t End;
    /// The tokens of the chain around it.
    uint32_t Around;
    /// Whether its commas part elements, and are not operators.
    bool IsList;
  };
  std::vector<Bracket> Open{{C.size(), 0, true}};
  uint32_t Length = 0;
  for (uint32_t I = 0; I < C.size() && Length <= LongestChain; ++I) {
    for (; Open.back().End == I; Open.pop_back())
      Length = Open.back().Around;
    bool Starts = fallback::isOneOf(C[I - 1], {";", "}"})
                      ? C[I] != "else"
                      : C[I - 1] == "," && Open.back().IsList;
    Length = (Starts ? Open.back().Around : Length) + 1;
    if (C.after(I) > I + 1)
      Open.push_back({C.after(I), Length,
                      C[I] == "{" ? C[I - 1] != ")" : C.isName(I - 1)});
  }
  return Length > LongestChain;
}

} // namespace

struct CxxFrontEnd::State {
  ast::Reader Clang;
};

CxxFrontEnd::CxxFrontEnd() : Self(std::make_unique<State>()) {}
CxxFrontEnd::~CxxFrontEnd() = default;

CxxResult CxxFrontEnd::lower(const CxxRequest &Request) {
  fallback::Code Tokens(Request.Text);
  std::vector<fallback::Item> Items =
      fallback::outline(Tokens, {0, Tokens.size()});
  ir::Builder B;
  ast::Reading Read;
  // Most headers only declare, and the linker resolves their names as written.
  bool HasCode = !build::isHeader(Request.Path) || definesFunction(Items);
  if (HasCode && !hasEndlessChain(Tokens))
    Read = Self->Clang.read(Request, Tokens, B);

  CxxResult Result{.FilesRead = std::move(Read.FilesRead)};
  Result.Module.Path = Request.Path;
  Result.Module.Lang = Request.Flags.Lang;
  Result.Module.Marks = std::move(Read.Marks);
  fallback::lower(Tokens, Items, std::move(Read.Known), std::move(B),
                  Result.Module);
  return Result;
}

llvm::Error validateMatcher(std::string_view Matcher) {
  return ast::checkMatcher(Matcher);
}

bool isCxxPath(std::string_view Path) {
  return build::isHeader(Path) || build::languageByName(Path);
}

} // namespace seamscan::matchers

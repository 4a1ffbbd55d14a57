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

/// Clang recurses once for each operator of a chain, and would run out of stack
/// where the fallback does not.
bool hasEndlessExpression(const fallback::Code &C) {
  constexpr uint32_t LongestExpression = 4000;
  // For each open bracket: where it closes, and the tokens so far around it.
  std::vector<std::pair<uint32_t, uint32_t>> Open{{C.size(), 0}};
  uint32_t Length = 0;
  for (uint32_t I = 0; I < C.size() && Length <= LongestExpression; ++I) {
    for (; Open.back().first == I; Open.pop_back())
      Length = Open.back().second;
    uint32_t Around = Open.back().second;
    bool Ends = fallback::isOneOf(C[I], {";", ","}) || C[I - 1] == "}";
    Length = (Ends ? Around : Length) + 1;
    if (C.after(I) > I + 1)
      Open.emplace_back(C.after(I), Length);
  }
  return Length > LongestExpression;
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
  if (HasCode && !hasEndlessExpression(Tokens))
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

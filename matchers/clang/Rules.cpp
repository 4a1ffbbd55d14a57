// Users' rules, written as for clang-query.

#include "matchers/clang/Places.h"
#include "matchers/clang/Unit.h"

#include "clang/ASTMatchers/ASTMatchFinder.h"
#include "clang/ASTMatchers/Dynamic/Parser.h"

#include <list>

namespace seamscan::ast {
namespace {

namespace dynamic = clang::ast_matchers::dynamic;
using clang::ast_matchers::MatchFinder;
using clang::ast_matchers::internal::DynTypedMatcher;

/// Not a name that a rule can bind by accident.
constexpr llvm::StringLiteral WholeMatch = "\"whole\"";

class Marker : public MatchFinder::MatchCallback {
public:
  Marker(std::string Rule, std::vector<ir::Mark> &Marks)
      : Rule(std::move(Rule)), Marks(Marks) {}

  void run(const MatchFinder::MatchResult &Result) override {
    const auto &Bound = Result.Nodes.getMap();
    auto Seam = Bound.find("seam");
    if (Seam == Bound.end())
      Seam = Bound.find(WholeMatch);
    if (Seam == Bound.end())
      return;
    Places Where(*Result.Context);
    clang::SourceRange Tokens = Seam->second.getSourceRange();
    if (Where.isOwn(Tokens.getBegin()))
      Marks.push_back({Rule, Where.range(Tokens)});
  }

private:
  std::string Rule;
  std::vector<ir::Mark> &Marks;
};

llvm::Expected<DynTypedMatcher> parseMatcher(std::string_view Text) {
  // The parser takes the end of a line for the end of the expression.
  std::string Line;
  char Quote = 0;
  bool InComment = false;
  for (size_t I = 0; I < Text.size(); ++I) {
    char C = Text[I];
    InComment = C != '\n' && (InComment || (C == '#' && !Quote));
    if (C == '"' && !InComment && (I == 0 || Text[I - 1] != '\\'))
      Quote = Quote ? '\0' : C;
    Line += InComment || C == '\n' || C == '\r' ? ' ' : C;
  }
  llvm::StringRef Rest = Line;
  dynamic::Diagnostics Causes;
  std::optional<DynTypedMatcher> Parsed =
      dynamic::Parser::parseMatcherExpression(Rest, &Causes);
  if (!Parsed) {
    // Causes are `1:COLUMN: text`, a line each, with the innermost first.
    std::string All = Causes.toString();
    llvm::StringRef Cause = llvm::StringRef(All).split('\n').first;
    unsigned Column = 0;
    if (!Cause.consume_front("1:") || Cause.consumeInteger(10, Column))
      return llvm::createStringError(Cause);
    return llvm::createStringError("at character " + llvm::Twine(Column) +
                                   Cause);
  }
  std::optional<DynTypedMatcher> Whole = Parsed->tryBind(WholeMatch);
  DynTypedMatcher Matcher = Whole.value_or(*Parsed);
  std::vector<ir::Mark> Unused;
  Marker Probe("", Unused);
  if (!MatchFinder().addDynamicMatcher(Matcher, &Probe) ||
      (!Whole && !llvm::StringRef(Line).contains("\"seam\"")))
    return llvm::createStringError(
        "the expression must start with a node matcher, such as `callExpr` or "
        "`forStmt`");
  return Matcher;
}

} // namespace

llvm::Error checkMatcher(std::string_view Matcher) {
  return parseMatcher(Matcher).takeError();
}

std::vector<ir::Mark> runRules(const Unit &U) {
  std::vector<ir::Mark> Marks;
  if (U.Request.Rules.empty())
    return Marks;
  std::list<Marker> Markers;
  MatchFinder Finder;
  // A broken rule is refused when it is loaded.
  for (const matchers::CxxRule &Rule : U.Request.Rules)
    if (auto Matcher = llvm::expectedToOptional(parseMatcher(Rule.Matcher)))
      Finder.addDynamicMatcher(*Matcher, &Markers.emplace_back(Rule.Id, Marks));
  Finder.matchAST(*U.Context);

  // A template matches once more for each of its instances.
  auto Key = [](const ir::Mark &M) {
    return std::tie(M.Source.Begin, M.Source.End, M.Rule);
  };
  llvm::sort(Marks, [&](auto &A, auto &B) { return Key(A) < Key(B); });
  Marks.erase(
      llvm::unique(Marks, [&](auto &A, auto &B) { return Key(A) == Key(B); }),
      Marks.end());
  return Marks;
}

} // namespace seamscan::ast

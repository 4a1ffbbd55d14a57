#include "matchers/syntax/Query.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

#include <optional>
#include <span>
#include <tree_sitter/api.h>

namespace seamscan::syntax {
namespace {

/// Holds when the text of Subject is one of Texts, is that of Other, or matches
/// Expression.
struct Predicate {
  uint32_t Subject = 0;
  bool Negated = false;
  std::vector<std::string_view> Texts;
  std::optional<uint32_t> Other;
  std::optional<llvm::Regex> Expression;
};

using Steps = std::span<const TSQueryPredicateStep>;

std::string_view stringOf(const TSQuery *Q, TSQueryPredicateStep Step) {
  uint32_t Length = 0;
  const char *Text = ts_query_string_value_for_id(Q, Step.value_id, &Length);
  return {Text, Length};
}

bool isCapture(TSQueryPredicateStep Step) {
  return Step.type == TSQueryPredicateStepTypeCapture;
}

std::string describe(TSQueryError Kind, llvm::StringRef Rest) {
  std::string Word =
      Rest.take_while([](char C) { return llvm::isAlnum(C) || C == '_'; })
          .str();
  switch (Kind) {
  case TSQueryErrorNodeType:
    return "the grammar has no such node" +
           (Word.empty() ? "" : ": `" + Word + "`");
  case TSQueryErrorField:
    return "the grammar has no field `" + Word + "`";
  case TSQueryErrorCapture:
    return "the pattern has no capture `@" + Word + "`";
  case TSQueryErrorStructure:
    return "the grammar never nests nodes this way";
  default:
    return Rest.empty() ? "the query ends too early" : "invalid syntax";
  }
}

/// Spells out the classes that other tools' queries use and POSIX lacks. An
/// escape that POSIX would read as a plain letter gives nothing.
std::optional<std::string> toPosix(std::string_view Expression) {
  std::string Out;
  bool InSet = false;
  for (size_t I = 0; I < Expression.size(); ++I) {
    char C = Expression[I];
    if (C != '\\' || I + 1 == Expression.size()) {
      InSet = C == '[' || (InSet && (C != ']' || Expression[I - 1] == ':'));
      Out += C;
      continue;
    }
    C = Expression[++I];
    std::string Class = C == 'd'   ? "0-9"
                        : C == 's' ? "[:space:]"
                        : C == 'w' ? "[:alnum:]_"
                                   : "";
    if (!Class.empty())
      Out += InSet ? Class : "[" + Class + "]";
    else if (llvm::isAlnum(C))
      return std::nullopt;
    else
      Out += InSet ? std::string{C} : std::string{'\\', C};
  }
  return Out;
}

/// Returns what is wrong with the predicate, or nothing.
std::string readPredicate(const TSQuery *Q, Steps Words, Predicate &Out) {
  if (Words.empty() || isCapture(Words[0]))
    return "a predicate needs a name";
  llvm::StringRef Name = stringOf(Q, Words[0]);
  std::string Shown = "`#" + Name.str() + "`";
  Out.Negated = Name.consume_front("not-");
  if (Name != "eq?" && Name != "any-of?" && Name != "match?")
    return Shown + " is not a predicate; use `#eq?`, `#any-of?` or `#match?`, "
                   "or one of them with `not-`";
  if (Words.size() < 3 || !isCapture(Words[1]))
    return Shown + " takes a capture and something to compare it with";
  if (Words.size() > 3 && Name != "any-of?")
    return Shown + " takes two arguments";
  Out.Subject = Words[1].value_id;
  for (TSQueryPredicateStep Word : Words.subspan(2)) {
    if (!isCapture(Word))
      Out.Texts.push_back(stringOf(Q, Word));
    else if (Name == "eq?")
      Out.Other = Word.value_id;
    else
      return Shown + " compares a capture with strings only";
  }
  if (Name != "match?")
    return {};
  std::optional<std::string> Posix = toPosix(Out.Texts[0]);
  if (!Posix)
    return Shown + " knows only the escapes \\d, \\s and \\w";
  std::string Cause;
  if (!Out.Expression.emplace(*Posix).isValid(Cause))
    return Shown + " has an invalid regular expression: " + Cause;
  return {};
}

ir::Range rangeOf(TSNode N) {
  return {ts_node_start_byte(N), ts_node_end_byte(N)};
}

/// A capture that repeats must satisfy the predicate every time.
bool holds(const Predicate &P, std::span<const TSQueryCapture> Captures,
           Query::TextLookup Source) {
  auto TextOf = [&](const TSQueryCapture &C) {
    return Source(rangeOf(C.node));
  };
  auto Fits = [&](std::string_view Text) {
    if (P.Expression)
      return P.Expression->match(Text);
    return llvm::is_contained(P.Texts, Text) ||
           llvm::any_of(Captures, [&](const TSQueryCapture &C) {
             return C.index == P.Other && TextOf(C) == Text;
           });
  };
  return llvm::all_of(Captures, [&](const TSQueryCapture &C) {
    return C.index != P.Subject || Fits(TextOf(C)) != P.Negated;
  });
}

} // namespace

struct Query::Compiled {
  std::unique_ptr<TSQuery, void (*)(TSQuery *)> Handle{nullptr,
                                                       ts_query_delete};
  std::optional<uint32_t> Wanted;
  /// For each pattern.
  std::vector<std::vector<Predicate>> Predicates;
};

Query::Query(std::unique_ptr<Compiled> Parts) : Parts(std::move(Parts)) {}
Query::Query(Query &&) noexcept = default;
Query &Query::operator=(Query &&) noexcept = default;
Query::~Query() = default;

std::variant<Query, QueryError> Query::compile(Grammar G, std::string_view Text,
                                               std::string_view Wanted) {
  // tree-sitter reads a query by recursion.
  constexpr size_t Longest = 8192;
  if (Text.size() > Longest)
    return QueryError{Longest, "the query is longer than 8 KiB"};
  auto Parts = std::make_unique<Compiled>();
  uint32_t Offset = 0;
  TSQueryError Kind = TSQueryErrorNone;
  Parts->Handle.reset(
      ts_query_new(G.language(), Text.data(), Text.size(), &Offset, &Kind));
  const TSQuery *Q = Parts->Handle.get();
  if (!Q) {
    Offset = std::min<uint32_t>(Offset, Text.size());
    return QueryError{Offset, describe(Kind, Text.substr(Offset))};
  }
  if (ts_query_pattern_count(Q) == 0)
    return QueryError{0, "the query has no pattern"};
  for (uint32_t Id = 0, Length = 0; Id < ts_query_capture_count(Q); ++Id) {
    const char *Name = ts_query_capture_name_for_id(Q, Id, &Length);
    if (std::string_view(Name, Length) == Wanted)
      Parts->Wanted = Id;
  }
  for (uint32_t Pattern = 0; Pattern < ts_query_pattern_count(Q); ++Pattern) {
    Offset = ts_query_start_byte_for_pattern(Q, Pattern);
    if (!Parts->Wanted || ts_query_capture_quantifier_for_id(
                              Q, Pattern, *Parts->Wanted) == TSQuantifierZero)
      return QueryError{Offset, "the pattern has no capture `@" +
                                    std::string(Wanted) + "`"};
    uint32_t Count = 0;
    const auto *First = ts_query_predicates_for_pattern(Q, Pattern, &Count);
    std::vector<Predicate> &Own = Parts->Predicates.emplace_back();
    for (uint32_t Begin = 0, End = 0; End < Count; ++End) {
      if (First[End].type != TSQueryPredicateStepTypeDone)
        continue;
      std::string Cause =
          readPredicate(Q, {First + Begin, First + End}, Own.emplace_back());
      // tree-sitter keeps no place for a predicate, so count their openings.
      Offset = std::min(Text.find("(#", Offset), Text.size() - 1) + 1;
      if (!Cause.empty())
        return QueryError{Offset, Cause};
      Begin = End + 1;
    }
  }
  return Query(std::move(Parts));
}

std::vector<ir::Range> Query::find(const Tree &T,
                                   Query::TextLookup Source) const {
  std::unique_ptr<TSQueryCursor, void (*)(TSQueryCursor *)> Cursor(
      ts_query_cursor_new(), ts_query_cursor_delete);
  ts_query_cursor_exec(Cursor.get(), Parts->Handle.get(),
                       ts_tree_root_node(T.handle()));
  std::vector<ir::Range> Found;
  for (TSQueryMatch Match; ts_query_cursor_next_match(Cursor.get(), &Match);) {
    std::span Captures(Match.captures, Match.capture_count);
    auto Holds = [&](const Predicate &P) { return holds(P, Captures, Source); };
    if (!llvm::all_of(Parts->Predicates[Match.pattern_index], Holds))
      continue;
    for (const TSQueryCapture &C : Captures)
      if (C.index == Parts->Wanted)
        Found.push_back(rangeOf(C.node));
  }
  auto Key = [](ir::Range R) { return std::pair(R.Begin, R.End); };
  llvm::sort(Found, [&](ir::Range A, ir::Range B) { return Key(A) < Key(B); });
  Found.erase(
      llvm::unique(Found,
                   [&](ir::Range A, ir::Range B) { return Key(A) == Key(B); }),
      Found.end());
  return Found;
}

} // namespace seamscan::syntax

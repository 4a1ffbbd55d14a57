// A user's tree-sitter query. tree-sitter matches the structure and leaves the
// predicates to its caller, so they are checked and evaluated here.

#pragma once

#include "matchers/syntax/Tree.h"

#include "llvm/ADT/STLFunctionalExtras.h"

#include <variant>

namespace seamscan::syntax {

struct QueryError {
  /// In bytes, from the start of the query.
  uint32_t Offset = 0;
  std::string Cause;
};

/// Immutable, so threads may share one.
class Query {
public:
  /// Every pattern of Text must have the capture that is named Wanted. The
  /// predicates are `#eq?`, `#any-of?` and `#match?`, and each with `not-`. A
  /// regular expression is POSIX extended, plus `\d`, `\s` and `\w`.
  static std::variant<Query, QueryError>
  compile(Grammar G, std::string_view Text, std::string_view Wanted);

  Query(Query &&) noexcept;
  Query &operator=(Query &&) noexcept;
  ~Query();

  using TextLookup = llvm::function_ref<std::string_view(ir::Range)>;

  /// What the wanted capture matches, in source order, each range once.
  /// Predicates see a node's text as Source gives it.
  std::vector<ir::Range> find(const Tree &T, TextLookup Source) const;

private:
  struct Compiled;
  explicit Query(std::unique_ptr<Compiled> Parts);

  std::unique_ptr<Compiled> Parts;
};

} // namespace seamscan::syntax

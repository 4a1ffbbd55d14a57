// The Python front end: one file's text to its IR, by way of tree-sitter.

#pragma once

#include "lib/ir/Module.h"
#include "lib/source/Source.h"
#include "matchers/syntax/Query.h"

#include <optional>
#include <span>

namespace seamscan::python {

/// The deepest nesting of brackets, and of blocks, that is read. Python itself
/// stops at 200 and 100.
constexpr unsigned MaxNesting = 200;
/// The deepest syntax tree that is read: about as many chained operators.
constexpr unsigned MaxTreeDepth = 1500;

/// A user's rule. Each `@seam` capture of its tree-sitter query leaves a mark.
struct UserQuery {
  std::string Rule;
  std::string Text;
};

/// What is wrong with a user's query, if anything.
std::optional<syntax::QueryError> validateQuery(std::string_view Text);

/// Keeps a parser and the compiled queries from file to file. For use by one
/// thread at a time.
class FrontEnd {
public:
  /// Fails on a query that validateQuery would refuse.
  static llvm::Expected<FrontEnd>
  create(std::span<const UserQuery> Queries = {});

  FrontEnd(FrontEnd &&) noexcept;
  FrontEnd &operator=(FrontEnd &&) noexcept;
  ~FrontEnd();

  /// Fills in all of the module but its Path. A syntax error is a Problem, and
  /// marks the function that holds it as Damaged. Fails only for a file above
  /// the limits, with a reason that does not name the file.
  llvm::Expected<ir::Module> lower(const source::Source &File);

private:
  struct State;
  explicit FrontEnd(std::unique_ptr<State> Kept);

  std::unique_ptr<State> Kept;
};

} // namespace seamscan::python

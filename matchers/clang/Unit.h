// A file as Clang parsed it, with what the syntax tree does not record.

#pragma once

#include "matchers/clang/Reader.h"

#include <set>

namespace clang {
class ASTContext;
} // namespace clang

namespace seamscan::ast {

/// Offsets are those of the file itself.
struct Unit {
  const matchers::CxxRequest &Request;
  const fallback::Code &Tokens;
  /// Its traversal scope is the file's own declarations.
  clang::ASTContext *Context = nullptr;
  std::set<uint32_t> Errors;
  /// The text under conditions that were false, each from its directive.
  std::vector<ir::Range> Inactive;
  /// From start to end: the uses of macros that leave no code.
  std::map<uint32_t, uint32_t> BlankMacros;
  /// The loops that follow a macro which hides a work-sharing directive.
  std::set<uint32_t> ParallelLoops;
};

/// Lowers the declarations that are free of damage.
fallback::Resolved lowerDeclarations(const Unit &U, ir::Builder &B);

/// Runs the users' rules. The marks are in source order.
std::vector<ir::Mark> runRules(const Unit &U);

} // namespace seamscan::ast

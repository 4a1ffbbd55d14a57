// Parses one file with Clang and lowers the declarations that it read cleanly.
// This header and Toolchain.h are the only ones for use outside this folder.

#pragma once

#include "matchers/Cxx.h"
#include "matchers/fallback/Fallback.h"

namespace seamscan::ast {

struct Reading {
  fallback::Resolved Known;
  std::vector<ir::Mark> Marks;
  /// Absolute and sorted, without the file itself.
  std::vector<std::string> FilesRead;
};

class Preambles;

class Reader {
public:
  Reader();
  ~Reader();

  /// Tokens are those of the request's text. The drafts are made in B.
  Reading read(const matchers::CxxRequest &Request,
               const fallback::Code &Tokens, ir::Builder &B);

private:
  std::unique_ptr<Preambles> Kept;
};

/// Fails, with the place and the cause, unless clang-query would take Matcher.
llvm::Error checkMatcher(std::string_view Matcher);

} // namespace seamscan::ast

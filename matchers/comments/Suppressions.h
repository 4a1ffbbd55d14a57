// Comments that ask for findings to be left out; see docs/suppression.md.

#pragma once

#include "lib/ir/Module.h"

namespace seamscan::matchers {

/// Fills in M.Suppressions. M is the finished module of Text.
void readSuppressions(std::string_view Text, ir::Module &M);

/// A comment that tries to suppress, in a form that is not read, is listed too.
/// It covers no line, and in place of its checks has what should follow
/// `seamscan: `.
inline bool isNearMiss(const ir::Suppression &Comment) {
  return Comment.LastLine == 0;
}

} // namespace seamscan::matchers

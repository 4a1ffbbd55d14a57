// Comments that ask for findings to be left out; see docs/suppression.md.

#pragma once

#include "lib/ir/Module.h"

namespace seamscan::matchers {

/// Fills in M.Suppressions. M is the finished module of Text.
void readSuppressions(std::string_view Text, ir::Module &M);

} // namespace seamscan::matchers

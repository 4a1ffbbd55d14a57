// The comments of a source file, which the IR leaves out.

#pragma once

#include "lib/ir/Module.h"

namespace seamscan::matchers {

/// In source order, each with its `#`, `//` or `/* */`. Text that only looks
/// like a comment, inside a string, is none.
std::vector<ir::Range> findComments(std::string_view Text, ir::Language Lang);

} // namespace seamscan::matchers

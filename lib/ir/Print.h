// The IR as text.

#pragma once

#include "lib/ir/Module.h"

namespace seamscan::ir {

/// The exact tree: one statement a line, expressions as S-expressions.
std::string printTree(Node N);

/// An expression much as its source reads, for messages. A long one is cut.
std::string printExpression(Node N);

} // namespace seamscan::ir

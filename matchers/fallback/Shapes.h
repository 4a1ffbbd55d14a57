// Shapes of the IR that both lowerings build, so that they agree.

#pragma once

#include "lib/ir/Builder.h"

namespace seamscan::fallback {

using Draft = ir::Builder::Draft;
using Drafts = std::vector<Draft>;
using ir::Kind;

/// A longer initialiser is a table of data, and its elements are left out.
constexpr unsigned LongestList = 1024;

/// The value of `T(a, b)`, `T x(a, b)` or `T x{a, b}`.
Draft construct(ir::Builder &B, ir::Range At, Draft Type, Drafts Arguments);

/// Block, with Statements in front of its own.
Draft prepend(ir::Builder &B, Drafts Statements, Draft Block);

} // namespace seamscan::fallback

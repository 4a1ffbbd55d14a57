// Applies patches to a scratch copy.

#pragma once

#include "measure/run/Scratch.h"

namespace seamscan::measure {

/// Applies a unified diff, with paths as `git diff` writes them, at Root.
Failure applyPatch(const Scratch &Space, const std::string &Patch,
                   const std::string &Root);

/// Applies a timer patch and puts the timer's header beside the files that it
/// changes. The patch is written against the tree at Clean, and Root may differ
/// from that: each added line then keeps its place beside its neighbour outside
/// the timed code, so a variant is free to rewrite all that is inside.
Failure applyTimer(Scratch &Space, const std::string &Patch,
                   const std::string &Clean, const std::string &Root);

} // namespace seamscan::measure

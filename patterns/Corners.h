// How a loop shows that its items are triangles.

#pragma once

#include "patterns/Body.h"

namespace seamscan::patterns {

/// Whether L reads three points for each of its items, in any of the ways in
/// which meshes are stored.
bool readsThreeCorners(const Trace &T, const Loop &L);

} // namespace seamscan::patterns

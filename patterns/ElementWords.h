// Which arrays a loop over elements goes through, and the words for that.

#pragma once

#include "patterns/Body.h"

namespace seamscan::patterns {

/// An array that is read or written at each iteration's own place: the first of
/// those that have the most of the nest's axes.
Value *arrayOver(const Body &B, const Loop &L, bool Writes);

/// Reports L as an element-loop, of medium confidence.
Finding &reportElements(Body &B, const Loop &L);

} // namespace seamscan::patterns

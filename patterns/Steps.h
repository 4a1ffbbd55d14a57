// What shows that a loop is not one of many steps of small work.

#pragma once

#include "patterns/Body.h"

namespace seamscan::patterns {

/// Whether a loop over its operations is as a rule traced once, and compiled.
inline bool buildsGraph(Framework F) {
  return F == Framework::Jax || F == Framework::TensorFlow;
}

/// Why L is no launch-loop, whatever its steps launch; else empty.
std::string_view signAgainstSteps(const Body &B, const Loop &L);
/// Whether there is such a sign, or L's steps may be traced or be a network's.
bool isNoLoopOfSteps(const Body &B, const Loop &L);
/// Whether L uploads each of its items, as batches on their way to a network.
bool uploadsItems(const Body &B, const Loop &L);

} // namespace seamscan::patterns

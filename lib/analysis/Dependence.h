// Whether one iteration of a loop needs another. Distinct array parameters are
// taken not to alias, and an index is taken to stay within its own axis.

#pragma once

#include "lib/analysis/Trace.h"

namespace seamscan::analysis {

class Summaries;

/// Fills in Loop::Data, and how each of a loop's variables behaves.
void classifyLoops(Trace &T);

/// Loop::Data, and what calls add to it: input and output, random state, and
/// the writes of callees that the trace does not hold.
DependenceFact dependenceOf(const Summaries &Calls, const Trace &T,
                            const Loop &L);

// The two halves of classifyLoops. Variables come first, inner loops before
// outer ones.
void classifyVariables(const Trace &T, Loop &L);
void classifyMemory(const Trace &T, Loop &L);

/// Whether index A in one iteration of L differs from B in every other.
bool neverMeet(Value *A, Value *B, const Loop &L);

} // namespace seamscan::analysis

// What a plan would do, and what it still lacks. Nothing here runs anything.

#pragma once

#include "measure/planfile/Tree.h"

namespace seamscan::measure {

/// The timed runs at each further size of a sweep, after one warm-up.
constexpr unsigned SweepRuns = 3;

/// The first run is repeated while a hook has to move to see the calls.
constexpr unsigned HookTries = 3;

/// Each thing that the user must supply before the plan can run.
Strings whatIsMissing(const Plan &P, const Tree &Now);

/// The most times that the plan runs the workload.
unsigned mostWorkloadRuns(const Plan &P);

/// One line for each thing that an authorisation covers. Two plans do the same
/// thing where their lines are the same.
Strings scopeOf(const Plan &P);

/// The lines of the scope that are not among Known, for the user to read: each
/// says where its file is. A path is no part of the scope, since plans move.
Strings describeScope(const Plan &P, const Strings &Known = {});

/// The scope, the cost and what is missing, for the user to read.
std::string preview(const Plan &P, const Strings &Missing);

} // namespace seamscan::measure

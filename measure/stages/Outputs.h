// Compares what two runs printed or wrote. Python values are compared by
// python/seamscan_runtime/compare.py, with the same meaning for each rule.

#pragma once

#include "measure/run/Runner.h"

namespace seamscan::measure {

/// Adds the `file` and `printed` rules of Seam to Into. Each is also tried on a
/// corrupted copy of the oracle's output, which it must reject. It is an error
/// if the oracle has no such output. Predicates are found from ReportFolder.
Failure scoreOutputs(const PlannedSeam &Seam, const Outputs &Oracle,
                     const Outputs &Actual, const Scratch &Space,
                     const std::string &ReportFolder, Score &Into);

} // namespace seamscan::measure

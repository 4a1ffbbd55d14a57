// A seam's records as charts.

#pragma once

#include "measure/records/Records.h"

namespace seamscan::measure::page {

/// Time and memory against size, and where a cold start goes, as HTML. Empty if
/// nothing was timed.
std::string plotsOf(const Evaluation &Whole, const SeamOutcome &Seam);

} // namespace seamscan::measure::page

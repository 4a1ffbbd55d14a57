// From a plan to a report: the refusals, then the stages in order.

#pragma once

#include "measure/base/Result.h"

namespace seamscan::measure {

struct MeasureOptions {
  std::string PlanFile;
  /// The user's own words. Empty if none were given.
  std::string Authorization;
  std::string Folder = "warp-evaluation-report";
};

/// Lists the scope, the cost and all that is missing, and runs nothing.
Result<ExitStatus> checkPlan(const MeasureOptions &Options);
/// An error is a wrong call or plan. A refusal is an exit status.
Result<ExitStatus> measurePlan(const MeasureOptions &Options);

} // namespace seamscan::measure

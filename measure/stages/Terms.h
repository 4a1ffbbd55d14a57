// What earlier evaluations in the same folder bind a plan to.

#pragma once

#include "measure/records/Records.h"

namespace seamscan::measure {

/// Each way in which Now asks less of a variant than Then did. A predicate is
/// known by its file's name, which holds its digest.
Strings loosenedTerms(const PlannedSeam &Then, const PlannedSeam &Now);

} // namespace seamscan::measure

// A report as SARIF 2.1.0, within the limits of GitHub's code scanning.

#pragma once

#include "lib/pipeline/Report.h"

namespace seamscan::output {

/// GitHub refuses a run with more results.
constexpr size_t MostSarifResults = 25'000;

/// One run, with the hazards and then the surviving seams in reading order.
std::string writeSarif(const Report &Found);

} // namespace seamscan::output

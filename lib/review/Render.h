// The worksheet to fill in, and an assessment as text or JSON.

#pragma once

#include "lib/output/Console.h"
#include "lib/review/Assessment.h"
#include "lib/review/Prefill.h"

namespace seamscan::review {

// Offered is empty without a seam.

std::string blankWorksheet(const Prefill &Offered);
std::string writeText(const Worksheet &Sheet, const Assessment &A,
                      const Prefill &Offered, output::Screen Look);
std::string writeJson(const Worksheet &Sheet, const Assessment &A,
                      const Prefill &Offered);
/// The blank worksheet, with what was offered for it, as JSON.
std::string blankJson(const Prefill &Offered);

} // namespace seamscan::review

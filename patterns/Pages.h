// The manual's page for each pattern, which `explain` and SARIF show too.

#pragma once

#include "lib/seam/Seam.h"

namespace seamscan {

/// Markdown, from docs/patterns.
std::string_view patternPage(Pattern P);
/// The page's first paragraph, on one line.
std::string patternSummary(Pattern P);
/// The question under the page's heading "What settles it", on one line.
std::string whatSettles(Pattern P);

} // namespace seamscan

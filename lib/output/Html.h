// A report as one page that needs no network. The page holds the JSON report
// and the source lines that it cites; page/report.js draws both.

#pragma once

#include "lib/pipeline/Report.h"

namespace seamscan::output {

std::string writeHtml(const Report &Found);

} // namespace seamscan::output

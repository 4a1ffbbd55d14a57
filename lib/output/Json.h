// A report as `seamscan/v1`, which docs/schema/seamscan-v1.json describes.

#pragma once

#include "lib/pipeline/Report.h"

namespace seamscan::output {

std::string writeJson(const Report &Found);

} // namespace seamscan::output

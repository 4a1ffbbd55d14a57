// A report as `seamscan/v1`, which docs/schema/seamscan-v1.json describes.

#pragma once

#include "lib/pipeline/Report.h"

namespace seamscan::output {

std::string writeJson(const Report &Found);
/// Piece by piece, as a large project's report runs to hundreds of MiB.
void writeJson(llvm::raw_ostream &To, const Report &Found);

} // namespace seamscan::output

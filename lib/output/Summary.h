// The parts of a text report that count rather than list.

#pragma once

#include "lib/output/Console.h"
#include "lib/pipeline/Report.h"

namespace seamscan::output {

/// A table of where Seams are, by folder and pattern, of about a dozen rows.
void writeFolders(Console &Out, std::span<const Seam *const> Seams);

/// The counts, and then the first of the failed and of the partial files.
void writeCoverage(Console &Out, const Coverage &Covered, size_t MaxFailed,
                   size_t MaxPartial);

} // namespace seamscan::output

// Defects in the project's own CUDA code. See docs/hazards.md.

#pragma once

#include "lib/hazards/Limits.h"
#include "lib/seam/Hazard.h"

namespace seamscan::analysis {
class Program;
} // namespace seamscan::analysis

namespace seamscan::hazards {

/// The hazards of the whole project, at every confidence, ordered by place.
std::vector<Hazard> find(const analysis::Program &P,
                         const std::optional<Architecture> &Arch);

} // namespace seamscan::hazards

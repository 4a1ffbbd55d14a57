// The six gates, one file each. A gate is fired only when every one of its
// conditions is established, clear when a fact rules it out, and otherwise
// open. A fired verdict's reason is the cited fact of the ABORT sentence.

#pragma once

#include "gates/Case.h"
#include "gates/profile/Costs.h"

namespace seamscan::gates {

/// Gate A. Clear exactly when intent is settled in favour of an NVIDIA path.
Verdict judgeDeployment(const Case &C);
/// Gate B.
Verdict judgeBoundary(const Case &C);
/// Gate C.
Verdict judgeDenseAlgebra(const Case &C);
/// Gate D.
Verdict judgeMatureCuda(const Case &C, std::span<const Hazard> Hazards);
/// Gate E.
Verdict judgeObligations(const Case &C);
/// Gate F. Standing holds the seams that no other gate aborted, and that some
/// profile shows.
Verdict judgeTooSmall(const Case &C, std::span<const Costs> Profiles,
                      std::span<const Seam *const> Standing);

} // namespace seamscan::gates

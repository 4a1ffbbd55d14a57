// How a scan ends. Neither prompt needs a terminal: each prints what answers
// it.

#pragma once

#include "gates/Grounds.h"

namespace seamscan::gates {

/// The one question for the whole scan. Some seam must be awaiting intent.
Prompt intentQuestion(std::span<const Seam> Seams, const Grounds &Known);

/// Seams are in reading order, and some must be awaiting authorisation.
Prompt authorizationPreview(std::span<const Seam> Seams, const Grounds &Known);

} // namespace seamscan::gates

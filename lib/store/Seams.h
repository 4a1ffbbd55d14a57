// Seams as bytes.

#pragma once

#include "lib/seam/Seam.h"
#include "lib/store/Bytes.h"

#include <span>

namespace seamscan::store {

void writeSeams(Writer &Out, std::span<const Seam> Seams);
/// Only for what this build wrote.
std::vector<Seam> readSeams(Reader &In);

} // namespace seamscan::store

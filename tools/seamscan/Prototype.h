// What `prototype` and `plan --prototype` both tell the user.

#pragma once

#include "lib/prototype/Prototype.h"

namespace seamscan::cli {

/// Why S is declined, or else what its variant copies. On standard error.
void printPrototypeNotes(const std::string &Root, const Seam &S,
                         const prototype::Prototype &Made);

} // namespace seamscan::cli

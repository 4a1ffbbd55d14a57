// The probes' kernels. Only these need nvcc; the code that times them does not.

#pragma once

#include <cstddef>

namespace seamscan::measure {

// Each queues one launch on the default stream. cudaGetLastError tells whether
// it was accepted.

void launchEmpty();
/// Sets each of the Count words at the device address Words to a mix of its
/// index, since a copy of zeros can be faster than a copy of data.
void launchFill(unsigned *Words, size_t Count);

/// What launchFill multiplies an index by.
constexpr unsigned FillFactor = 2654435761U;

} // namespace seamscan::measure

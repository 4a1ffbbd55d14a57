// Whether the threads of a kernel can share its arrays. The analysis classes a
// loop to find seams, and gives it the benefit of the doubt; a kernel needs
// more.

#pragma once

#include "lib/prototype/kernel/Value.h"

namespace seamscan::prototype {

struct Touch {
  Node Site;
  std::vector<Motion> Path;
  bool Writes = false;
  /// As Update::By, if it is part of an update.
  Op Updated = Op::None;
  /// The literal that it stores, if it stores one.
  std::string Constant;
};

enum class Sharing : uint8_t {
  /// No thread sees what another writes.
  Safe,
  /// Threads fold values into the same elements.
  Atomic,
  Racy,
};

struct ThreadSpace {
  unsigned Axes = 1;
  /// The first counter skips values.
  bool Strides = false;
  /// The analysis found no dependence through arrays.
  bool Vouched = false;
};

/// Touches are all the kernel's accesses to one array.
Sharing sharingOf(llvm::ArrayRef<Touch> Touches, ThreadSpace Threads);

} // namespace seamscan::prototype

// The patch that times a C++ seam. The backend has no parser, so the scanner,
// which knows where the seam is, writes it.

#pragma once

#include "lib/seam/Seam.h"

#include "llvm/Support/Error.h"

namespace seamscan::plan {

struct TimerPatch {
  std::string Text;
  /// Whether it times the region alone, and not all of its function.
  bool OfRegion = false;
};

/// Times Region, if that is given and is loops which braces can enclose without
/// changing their meaning; else all of Function. Source is the file's bytes.
llvm::Expected<TimerPatch> timerPatch(std::string_view Source,
                                      const FunctionPlace &Function,
                                      const Place *Region,
                                      const std::string &Id);

} // namespace seamscan::plan

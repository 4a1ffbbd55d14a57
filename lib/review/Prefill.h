// What a scan and a measurement can offer to a worksheet. The user confirms it:
// none of it enters a score or a veto by itself.

#pragma once

#include "lib/engine/Engine.h"
#include "lib/review/Worksheet.h"

#include <span>

namespace seamscan::review {

struct Hypothesis {
  /// Absent when the analysis cannot tell.
  std::optional<bool> Answer;
  std::string Why;
};

/// The present code's device work in one run of the workload.
struct Measured {
  /// The record that it was read from.
  std::string File;
  int64_t Copies = 0, Waits = 0;
  /// On the host, inside those calls.
  std::optional<double> CopyMs, WaitMs;
};

struct Prefill {
  std::string SeamId, Operator;
  /// Why is empty for a question on which the analysis says nothing.
  ByQuestion<Hypothesis> Hypotheses;
  std::optional<Measured> Work;
};

/// Loops are those of S's function.
Prefill hypothesise(const Seam &S, std::span<const LoopReport> Loops);

/// From the newest record of the seam in the report's Folder, if there is one.
std::optional<Measured> readMeasured(const std::string &Folder,
                                     std::string_view SeamId);

} // namespace seamscan::review

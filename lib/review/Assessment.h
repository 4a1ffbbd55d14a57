// What the CMP-D framework makes of a worksheet.

#pragma once

#include "lib/review/Worksheet.h"

namespace seamscan::review {

constexpr std::string_view Caveat =
    "CMP-D is an unvalidated heuristic, as its authors say. Its bands are the "
    "framework's own, and are no part of a scan or an evaluation report.";

enum class Outcome : uint8_t {
  Exempt,
  OutOfScope,
  DynamicShapes,
  MissingEvidence,
  /// Whatever F is.
  Vetoed,
  // The bands.
  Doubtful,
  Feasible,
  Supported
};

struct Assessment {
  Outcome Is = Outcome::Exempt;
  /// Why there is no score, what overrides it, or what its band means.
  std::string Reason;
  std::optional<double> F;
  /// With F. A layer that takes no time needs no score.
  ByLayer<std::optional<double>> Scores;
  ByLayer<double> Weights;
  std::vector<std::string> Vetoes;
  bool UnreliableC = false;
  /// Three, in no order, when evidence is missing.
  std::vector<std::string> Risks;
  std::vector<Question> Unanswered;

  bool hasBand() const { return Is >= Outcome::Doubtful; }
};

/// Fails if a score is due and a figure for it is missing.
llvm::Expected<Assessment> assess(const Worksheet &Sheet);

std::string_view spelling(Outcome O);

} // namespace seamscan::review

// What a scan found: plain data, from which every format is written.

#pragma once

#include "gates/Screen.h"
#include "lib/files/Project.h"
#include "lib/pipeline/Baseline.h"

namespace seamscan {

namespace rules {
struct RuleSet;
} // namespace rules

/// A file with parts that could not be lowered.
struct PartialFile {
  /// The first such part.
  Place Where;
  std::string Reason;
};

/// How much of what the user named was analysed.
struct Coverage {
  /// The files with no problem at all.
  size_t Analysed = 0;
  std::vector<PartialFile> Partial;
  std::vector<files::Trouble> Failed;
  std::vector<files::Skipped> Skipped;
  /// The named functions of those files, and how many of them are C, C++ or
  /// CUDA that Clang dropped or damaged, and tree-sitter read instead.
  size_t Functions = 0;
  size_t FallbackFunctions = 0;

  size_t files() const { return Analysed + Partial.size() + Failed.size(); }
  bool complete() const { return Partial.empty() && Failed.empty(); }
};

inline bool survives(const Seam &S) { return S.Standing != State::Abort; }

/// A finding that a comment or else the baseline keeps out of the report.
struct Suppressed {
  /// Empty for a hazard.
  std::string SeamId;
  FunctionPlace Function;
  bool ByComment = false;
  Place Comment;
};

struct Report {
  /// Absolute. Every other path is relative to it.
  std::string Root;
  /// In reading order, with those that a gate screened out.
  std::vector<Seam> Seams;
  std::vector<Hazard> Hazards;
  /// The state, the question or preview, the census, and all warnings.
  gates::Screening Outcome;
  Coverage Covered;
  std::vector<Suppressed> Hidden;
  /// For `--write-baseline`: what survives, but for what comments suppress.
  Baseline NewBaseline;
  /// What Seam::Rule refers to.
  std::shared_ptr<const rules::RuleSet> Rules;

  size_t hidden(bool ByComment) const {
    return std::ranges::count(Hidden, ByComment, &Suppressed::ByComment);
  }
};

} // namespace seamscan

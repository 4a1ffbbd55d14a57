// Leaves out of a report what a comment or the baseline accepts.

#pragma once

#include "lib/pipeline/Pipeline.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"

namespace seamscan {

/// The seam's rule, else its first pattern, else `named`.
std::string_view checkOf(const Seam &S);

/// Suppressed findings still go through the gates, since Gate F adds up seams
/// and Gate D reads hazards. Hence the two steps.
class Suppressor {
public:
  /// Found holds the seams and hazards as they come from the engine.
  Suppressor(const Workspace &Space, const Engine &Linked,
             const ScanOptions &Options, Report &Found);

  /// Whether S, now judged, stays in the report. Call it once for each seam.
  bool keeps(const Seam &S);
  /// Does the same for the hazards, and warns of each comment that suppresses
  /// nothing. Wanted is how the seams were found.
  void finish(const FindOptions &Wanted);

private:
  /// What a comment or the baseline may accept.
  struct Subject {
    BaselineEntry Entry;
    Place Where;
    std::optional<Place> Comment;
    bool ByBaseline = false;
  };

  /// The first comment that covers the finding. All that do count as used.
  std::optional<Place> commentOn(const Seam &S);
  std::optional<Place> commentOn(const Place &Where, uint32_t StatementLine,
                                 llvm::ArrayRef<std::string_view> Names);
  /// Function is that of a seam.
  bool keeps(const Subject &Finding, bool Survives,
             const FunctionPlace &Function = {});
  std::vector<Evidence> idleComments() const;

  const Workspace &Space;
  const Engine &Linked;
  const ScanOptions &Options;
  Report &Found;
  /// The hazards in their order, then the seams.
  std::vector<Subject> Subjects;
  /// By id and path.
  llvm::StringMap<size_t> SeamSubjects;
  /// Which word of which comment has met a finding.
  llvm::DenseSet<std::pair<const ir::Suppression *, size_t>> Used;
};

} // namespace seamscan

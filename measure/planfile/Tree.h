// The user's working tree: what belongs to it, and whether it is as planned.

#pragma once

#include "measure/planfile/Plan.h"

namespace seamscan::measure {

constexpr const char *ReportFileName = "warp-evaluation-report.md";
/// Marks a folder as a bundle, and tells its reader what to run.
constexpr const char *BundleFileName = "seamscan-bundle.txt";

/// The digest of each file, by its path from the root.
using Digests = std::map<std::string, std::string>;

struct Tree {
  std::string Root;
  Digests Files;
  /// Each symbolic link's target. One that stays in the tree is made relative,
  /// and any other absolute, so that it means the same in a copy.
  std::map<std::string, std::string> Links;
  /// Empty folders count: a workload may write into them.
  Strings Folders;

  /// Files in the format of `sha256sum`.
  std::string pins() const;
  Failure copyTo(const std::string &Folder) const;
};

/// Reads all under the plan's root, built extensions included, but for version
/// control, caches, reports, bundles, the plan's own files
/// and what it excludes. A virtual environment becomes a link.
Result<Tree> readTree(const Plan &P);

/// The pinned files that have changed or gone. Files added since do not count,
/// since a driver script is often written after the plan.
Result<Strings> changedSincePinned(const Plan &P, const Tree &Now);

} // namespace seamscan::measure

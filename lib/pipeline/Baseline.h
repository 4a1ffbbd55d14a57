// The findings that a project has accepted for now, so that only new ones are
// reported. An entry holds no line number, and so outlasts edits around it.

#pragma once

#include "lib/files/Project.h"
#include "lib/ir/Module.h"
#include "lib/seam/Seam.h"

namespace seamscan {

struct BaselineEntry {
  std::string Path;
  std::string Function;
  /// The rule, first pattern or hazard.
  std::string Check;
  /// The seam's; empty for a hazard.
  std::string Id;
  /// A hash of the code, without its comments and layout.
  std::string Code;

  auto operator<=>(const BaselineEntry &) const = default;
};

using Baseline = std::vector<BaselineEntry>;

/// For BaselineEntry::Code: of what starts on Region's lines.
std::string hashOfCode(const ir::Module &M, const Place &Region);

llvm::Expected<Baseline> readBaseline(const std::string &Path);

/// Replaces what the file holds for the paths that Covers accepts, and keeps
/// its entries for the rest.
llvm::Error writeBaseline(const std::string &Path, Baseline Found,
                          llvm::function_ref<bool(const std::string &)> Covers);

/// For each of Found, whether Accepted has it. An entry stands for one finding
/// only, so a copy is new. Code may be edited, or else renamed or moved.
std::vector<bool> matchBaseline(const Baseline &Accepted, const Baseline &Found,
                                const std::string &Root);

} // namespace seamscan

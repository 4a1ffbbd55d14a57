// Writes a plan: what the scan knows, and commented places for what only the
// user does. measure/planfile reads it, and docs/plans.md describes it.

#pragma once

#include "gates/Screen.h"

#include <map>

namespace seamscan::plan {

struct DraftOptions {
  /// Absolute: the plan's file and the project's root.
  std::string File, Root;
  /// The function to time in place of each seam's own.
  std::optional<FunctionPlace> Boundary;
  // The workload, as far as the user has given it.
  std::string Command, Build;
  bool Representative = false;
  /// The patches of generated variants, each under the id of one of its seams.
  std::map<std::string, std::string> Prototypes;
  /// What turns them on, as a YAML mapping's entry.
  std::string Switch;
};

struct Draft {
  std::string Text;
  /// The patches that it names, by absolute path.
  std::map<std::string, std::string> Files;
};

/// The file beside the plan that pins the tree's content.
std::string pinsFileOf(const std::string &PlanFile);

/// Seams that would be timed at the same place become one entry.
llvm::Expected<Draft> draft(std::span<const Seam *const> Seams,
                            const gates::Grounds &Known,
                            const DraftOptions &Options);

} // namespace seamscan::plan

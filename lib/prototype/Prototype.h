// From a seam to a patch that adds its Warp variant. docs/prototypes.md says
// what the patch holds, and what is declined.

#pragma once

#include "lib/engine/Engine.h"

namespace seamscan::prototype {

/// The environment variable that turns a variant on, and the value to measure
/// with.
constexpr std::string_view SwitchVariable = "SEAMSCAN_WARP", SwitchOn = "1";

struct Prototype {
  /// Empty if the seam is declined.
  std::string Patch;
  /// Why it is declined.
  std::vector<Evidence> Blockers;
  /// What the variant copies between its launches.
  std::vector<Evidence> Transfers;
  size_t Kernels = 0;
};

/// Seams are one or more of one function, in the project at Root. Fails only if
/// their file cannot be read again, or is no longer what was scanned.
llvm::Expected<Prototype> generate(const Engine &Linked,
                                   const std::string &Root,
                                   std::span<const Seam> Seams);

} // namespace seamscan::prototype

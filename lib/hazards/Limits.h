// The limits of NVIDIA's devices, as CCCL's `arch_traits.h` gives them.

#pragma once

#include "llvm/Support/Error.h"

#include <array>
#include <string_view>

namespace seamscan::hazards {

// These hold on every device.
constexpr int64_t MaxThreads = 1024;
constexpr std::array<int64_t, 3> MaxBlock{1024, 1024, 64};
constexpr std::array<int64_t, 3> MaxGrid{2'147'483'647, 65'535, 65'535};
/// For a block without the opt-in, and for its static part in any case.
constexpr int64_t DefaultSharedBytes = int64_t{48} * 1024;

struct Architecture {
  std::string_view Name;
  /// For a block with the opt-in.
  int64_t SharedKiB = 0;
};

inline constexpr Architecture Architectures[] = {
    {"sm_60", 48},   {"sm_61", 48},   {"sm_62", 48},  {"sm_70", 96},
    {"sm_75", 64},   {"sm_80", 163},  {"sm_86", 99},  {"sm_87", 163},
    {"sm_88", 99},   {"sm_89", 99},   {"sm_90", 227}, {"sm_100", 227},
    {"sm_103", 227}, {"sm_110", 227}, {"sm_120", 99}, {"sm_121", 99}};

/// Reads `sm_90`, and also `sm_90a`, `compute_90`, `90` and `9.0`.
llvm::Expected<Architecture> architectureNamed(std::string_view Name);

} // namespace seamscan::hazards

// A defect in existing CUDA code. Like a seam, it is plain data.

#pragma once

#include "lib/seam/Seam.h"

namespace seamscan {

enum class HazardCheck : uint8_t {
  DivergentBarrier,
  LaunchLimits,
  SharedMemory,
  MisalignedVector
};
constexpr std::array AllHazardChecks{
    HazardCheck::DivergentBarrier, HazardCheck::LaunchLimits,
    HazardCheck::SharedMemory, HazardCheck::MisalignedVector};

/// The id that `--checks` and JSON use.
constexpr std::string_view spelling(HazardCheck C) {
  constexpr std::array<std::string_view, AllHazardChecks.size()> Ids{
      "cuda-divergent-barrier", "cuda-launch-limits", "cuda-shared-memory",
      "cuda-misaligned-vector"};
  return Ids[static_cast<size_t>(C)];
}

struct Hazard {
  HazardCheck Check = HazardCheck::DivergentBarrier;
  Place Where;
  /// The function that holds Where.
  FunctionPlace Function;
  Confidence Sure = Confidence::High;
  std::string Message;
  std::vector<Evidence> Notes;
  /// The definitions of the kernels that have the defect.
  std::vector<Place> Kernels;
};

/// Whether S launches a kernel that has H.
inline bool affects(const Hazard &H, const Seam &S) {
  for (const Place &Launched : S.Facts.Kernels)
    for (const Place &Kernel : H.Kernels)
      if (Launched.Path == Kernel.Path && Launched.Line >= Kernel.Line &&
          Launched.Line <= Kernel.EndLine)
        return true;
  return false;
}

} // namespace seamscan

// cuda-launch-limits: a constant block or grid that no device, or not this
// kernel, can run.
//
//   step<<<cells, dim3(64, 32)>>>(grid);

#include "lib/hazards/Checks.h"

#include <fmt/format.h>

namespace seamscan::hazards {
namespace {

std::string firstExcess(std::string_view What, const Extents &Given,
                        const std::array<int64_t, 3> &Most) {
  for (size_t Axis = 0; Axis < 3; ++Axis)
    if (int64_t Size = Given[Axis].value_or(1); Size > Most[Axis])
      return fmt::format("a {} of {} along {}, where the limit is {}", What,
                         Size, "xyz"[Axis], Most[Axis]);
  return {};
}

} // namespace

void checkLaunchLimits(const Run &R, Findings &Into) {
  const Launch &L = R.From;
  std::vector<Evidence> Notes = callersOf(L);
  std::string Fault = firstExcess("block", L.Block, MaxBlock);
  if (Fault.empty()) {
    // An axis that is not known holds at least one thread.
    int64_t Threads = 1;
    for (std::optional<int64_t> Size : L.Block)
      Threads *= std::max<int64_t>(Size.value_or(1), 0);
    if (Threads > MaxThreads) {
      Fault = fmt::format("{} threads in a block, where the limit is {}",
                          Threads, MaxThreads);
    } else if (R.Kernel && R.Found.Bound > 0 && Threads > R.Found.Bound) {
      Fault = fmt::format(
          "{} threads in a block, where its `__launch_bounds__` allow {}",
          Threads, R.Found.Bound.value_or(0));
      Notes.push_back(noteAt({R.Kernel->Def, R.Kernel}, "the kernel is here"));
    }
  }
  if (Fault.empty())
    Fault = firstExcess("grid", L.Grid, MaxGrid);
  if (!Fault.empty())
    Into.add(HazardCheck::LaunchLimits, L.Where, R.Kernel, Confidence::High,
             kernelName(L) + " is launched with " + Fault, std::move(Notes));
}

} // namespace seamscan::hazards

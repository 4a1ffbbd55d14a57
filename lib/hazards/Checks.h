// The four checks, one file each. A check adds to Into what it finds.

#pragma once

#include "lib/hazards/Limits.h"
#include "lib/hazards/Walk.h"
#include "lib/seam/Hazard.h"

namespace seamscan::hazards {

class Findings {
public:
  /// A defect is kept once, at its highest confidence, with every kernel that
  /// has it. Kernel may be null.
  void add(HazardCheck Check, Site Where, const analysis::Function *Kernel,
           Confidence Sure, std::string Message, std::vector<Evidence> Notes);
  /// Ordered by place.
  std::vector<Hazard> take() &&;

private:
  std::vector<Hazard> All;
  llvm::DenseMap<std::pair<const ir::NodeData *, unsigned>, size_t> Indices;
};

Evidence noteAt(Site Where, std::string Text);
/// The expression between backticks.
std::string quoted(ir::Node Expression);
/// "`name`", or what stands for the kernel where it is launched.
std::string kernelName(const Launch &L);
/// The calls that gave a launch its constants.
std::vector<Evidence> callersOf(const Launch &L);

/// A walk of a kernel or device function, and how it was started.
struct Run {
  /// Null for a device function that no kernel is seen to call.
  const analysis::Function *Kernel = nullptr;
  /// Has no site if no launch of the kernel was found.
  const Launch &From;
  const Facts &Found;
};

void checkBarriers(const Run &R, Findings &Into);
void checkLaunchLimits(const Run &R, Findings &Into);
/// Without Arch, the limit is that of the most generous device.
void checkSharedMemory(const Run &R, llvm::ArrayRef<OptIn> OptIns,
                       const std::optional<Architecture> &Arch, Findings &Into);
void checkAlignment(const Run &R, Findings &Into);

} // namespace seamscan::hazards

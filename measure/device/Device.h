// The CUDA device: which it is, and its fixed costs and ceilings. Each function
// works in a child process, so the backend itself never holds a context.

#pragma once

#include "measure/base/Result.h"
#include "measure/base/Text.h"

namespace seamscan::measure {

class Supervisor;

struct Device {
  unsigned Ordinal = 0;
  std::string Name, Uuid;
  /// 90 for sm_90.
  unsigned Architecture = 0;
  uint64_t MemoryBytes = 0;
  /// The newest CUDA that the driver supports; 13000 is 13.0.
  unsigned DriverCuda = 0;
};

/// Medians of synchronised wall time, in seconds and in bytes per second.
struct Probe {
  double Context = 0, LaunchAndWait = 0, QueuedLaunch = 0, RoundTrip = 0;
  double PageableToDevice = 0, PinnedToDevice = 0;
  double PageableToHost = 0, PinnedToHost = 0;
  /// Counts the bytes read and the bytes written.
  double DeviceCopy = 0;
  /// NVML's figure for a process that has only a context; 0 if it has none.
  uint64_t ContextBytes = 0;
};

/// The CUDA runtime that is built in, as DriverCuda counts.
unsigned runtimeCuda();
/// `13.0`.
std::string cudaVersionName(unsigned Version);

/// Asks the driver alone, so it works with one that is older than the runtime.
/// It is an error if no device is visible.
Result<std::vector<Device>> listDevices(const Supervisor &Children);
Result<Device> findDevice(const Supervisor &Children, unsigned Ordinal);
/// Launches a kernel and checks what it wrote.
Failure tryKernel(const Supervisor &Children, const Device &On);
Result<Probe> probe(const Supervisor &Children, const Device &On);

/// The name and the figure of each of the probe's results.
std::vector<std::pair<std::string, std::string>> describe(const Probe &Costs);

} // namespace seamscan::measure

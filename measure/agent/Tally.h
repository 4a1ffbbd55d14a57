// What the agent counts in one process. It lives in a mapped file, so it is
// whole however the process ends. The backend that reads it carries the agent
// that wrote it, so the layout needs no version.

#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace seamscan::measure {

constexpr size_t TalliedSeams = 32;
/// The calls of a seam whose times are kept one by one.
constexpr size_t TalliedCalls = 1000;

/// The work that a process gave the device.
struct Activity {
  uint64_t Launches = 0;
  uint64_t GraphLaunches = 0;
  /// Explicit waits, and copies to the host that block.
  uint64_t Waits = 0;
  uint64_t Copies = 0;
  uint64_t BytesToDevice = 0;
  uint64_t BytesToHost = 0;
  uint64_t BytesOnDevice = 0;
  /// The host's time inside the driver's copies, and inside its explicit waits.
  uint64_t CopyNanoseconds = 0, WaitNanoseconds = 0;

  void addBetween(const Activity &Start, const Activity &End) {
    Launches += End.Launches - Start.Launches;
    GraphLaunches += End.GraphLaunches - Start.GraphLaunches;
    Waits += End.Waits - Start.Waits;
    Copies += End.Copies - Start.Copies;
    BytesToDevice += End.BytesToDevice - Start.BytesToDevice;
    BytesToHost += End.BytesToHost - Start.BytesToHost;
    BytesOnDevice += End.BytesOnDevice - Start.BytesOnDevice;
    CopyNanoseconds += End.CopyNanoseconds - Start.CopyNanoseconds;
    WaitNanoseconds += End.WaitNanoseconds - Start.WaitNanoseconds;
  }
};

struct SeamTally {
  uint64_t Calls, Nanoseconds, FirstEntry;
  /// Calls made while a graph was being captured. They queue no work.
  uint64_t Captured;
  /// The threads that are inside now, and whether there was ever more than one.
  uint32_t Inside, Overlapped;
  Activity Device;
  /// The process's peaks while any thread was inside.
  uint64_t HostPeak, DevicePeak;
  std::array<uint64_t, TalliedCalls> Samples;
};

enum class CounterState : uint8_t { Unused, Counting, NoLibrary, Taken };

/// How the process was found in NVML's list.
enum class Attribution : uint8_t { None, ById, OnlyNewProcess };

struct Tally {
  /// Whether a CUDA context was ever waited for, and the first error of one.
  uint32_t Synchronised, DeviceError;
  /// Whether the process initialised CUDA, in a run that counts.
  uint32_t UsedCuda;
  CounterState Counters;
  Attribution DeviceMemory;
  Activity Device;
  uint64_t HostPeak, DevicePeak;
  std::array<SeamTally, TalliedSeams> Seams;
};

} // namespace seamscan::measure

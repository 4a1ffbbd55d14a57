// Reads a device's state through NVML, which is loaded at run time. Nothing
// here changes a setting.

#pragma once

#include "measure/base/Text.h"

namespace seamscan::measure {

/// A value of 0 is one that NVML did not give.
struct DeviceState {
  std::string Driver;
  uint64_t UsedBytes = 0;
  uint32_t BusyPercent = 0, ClockMegahertz = 0, Celsius = 0;
  /// The ids of the processes that compute on it.
  Strings Processes;
};

struct OwnMemory {
  /// 0 if the process has no context or cannot be told from the others.
  uint64_t Bytes = 0;
  bool ById = false;
};

class Nvml {
public:
  /// If NVML or the device is absent, every reading is empty.
  explicit Nvml(const std::string &Uuid);
  Nvml(const Nvml &) = delete;
  ~Nvml();

  DeviceState state() const;
  /// Inside a container NVML may give the host's process ids. This process is
  /// then the only one that is not among Others, if there is just one.
  OwnMemory ownMemory(const Strings &Others) const;

private:
  struct Use {
    std::string Process;
    uint64_t Bytes;
  };
  std::vector<Use> uses() const;

  void *Library = nullptr;
  void *Device = nullptr;
};

} // namespace seamscan::measure

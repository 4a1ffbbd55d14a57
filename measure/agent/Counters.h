// Counts launches, waits and copies with CUPTI's callbacks on the driver API,
// which the runtime and every framework end up calling.

#pragma once

#include "measure/agent/Tally.h"

#include <string>

namespace seamscan::measure {

class Driver;

/// Called on the workload's own threads, after the driver call has succeeded.
class DeviceEvents {
public:
  virtual void worked(const Activity &Work) = 0;
  /// Device memory has grown by enough for NVML to show it.
  virtual void allocated() = 0;
  virtual Driver &driver() = 0;

protected:
  ~DeviceEvents() = default;
};

/// Reports to Events for the rest of the process's life. Folders, separated by
/// colons, are searched for CUPTI before the usual places.
CounterState subscribe(DeviceEvents &Events, const std::string &Folders);

} // namespace seamscan::measure

// Keeps two measurements on one host from sharing a device.

#pragma once

#include "measure/base/Result.h"

namespace seamscan::measure {

class Supervisor;

/// An exclusive lock. The kernel releases it if the process dies, and no child
/// inherits it.
class DeviceLock {
public:
  /// Waits, saying so on standard error, while another process holds the lock.
  static Result<DeviceLock> acquire(const std::string &Uuid,
                                    const Supervisor &Signals);
  DeviceLock(DeviceLock &&Other) noexcept
      : Path(std::move(Other.Path)), File(std::exchange(Other.File, -1)) {}
  ~DeviceLock();

private:
  DeviceLock(std::string Path, int File) : Path(std::move(Path)), File(File) {}
  std::string Path;
  int File;
};

} // namespace seamscan::measure

// The CUDA driver of the measured process, if it has loaded one. The agent
// never loads it, so a run on the host stays one.

#pragma once

#include <cuda.h>
#include <mutex>

namespace seamscan::measure {

class Driver {
public:
  struct Wait {
    bool Waited = false;
    /// A graph is being captured, so nothing was waited for.
    bool Capturing = false;
    CUresult Error = CUDA_SUCCESS;
  };

  /// Waits for all streams of the calling thread's context and of the device's
  /// primary context. The backend makes the named device the only one visible.
  Wait synchronize();

  /// A CUmemorytype, or 0 for pageable memory, which CUDA does not know.
  unsigned memoryType(CUdeviceptr Address);

private:
  bool loaded();
  Wait waitForCurrent() const;

  std::mutex Lock;
  void *Library = nullptr;
  unsigned long long LibrariesSeen = 0;
  decltype(&cuCtxGetCurrent) GetCurrent = nullptr;
  decltype(&cuCtxPushCurrent) PushCurrent = nullptr;
  decltype(&cuCtxPopCurrent) PopCurrent = nullptr;
  CUresult (*Synchronize)() = nullptr;
  decltype(&cuDevicePrimaryCtxGetState) PrimaryState = nullptr;
  decltype(&cuDevicePrimaryCtxRetain) RetainPrimary = nullptr;
  decltype(&cuDevicePrimaryCtxRelease) ReleasePrimary = nullptr;
  decltype(&cuStreamIsCapturing) IsCapturing = nullptr;
  decltype(&cuPointerGetAttributes) PointerAttributes = nullptr;
};

} // namespace seamscan::measure

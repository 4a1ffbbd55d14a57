#include "measure/agent/Driver.h"

#include "measure/base/Symbol.h"

#include <link.h>

namespace seamscan::measure {
namespace {

unsigned long long librariesEverLoaded() {
  unsigned long long Count = 0;
  dl_iterate_phdr(
      [](dl_phdr_info *Info, size_t, void *Into) {
        *static_cast<unsigned long long *>(Into) = Info->dlpi_adds;
        return 1;
      },
      &Count);
  return Count;
}

} // namespace

bool Driver::loaded() {
  std::scoped_lock Hold(Lock);
  if (Library)
    return true;
  // A dlopen that finds nothing searches the disk, too slowly for every call.
  unsigned long long Count = librariesEverLoaded();
  if (Count == LibrariesSeen)
    return false;
  LibrariesSeen = Count;
  void *Found = dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD);
  if (bind(Found, "cuCtxGetCurrent", GetCurrent) &&
      bind(Found, "cuCtxPushCurrent_v2", PushCurrent) &&
      bind(Found, "cuCtxPopCurrent_v2", PopCurrent) &&
      bind(Found, "cuCtxSynchronize", Synchronize) &&
      bind(Found, "cuDevicePrimaryCtxGetState", PrimaryState) &&
      bind(Found, "cuDevicePrimaryCtxRetain", RetainPrimary) &&
      bind(Found, "cuDevicePrimaryCtxRelease_v2", ReleasePrimary) &&
      bind(Found, "cuStreamIsCapturing", IsCapturing) &&
      bind(Found, "cuPointerGetAttributes", PointerAttributes))
    Library = Found;
  return Library != nullptr;
}

Driver::Wait Driver::waitForCurrent() const {
  // The legacy stream answers for every blocking stream, and asking is
  // harmless.
  CUstreamCaptureStatus Status = CU_STREAM_CAPTURE_STATUS_NONE;
  if (IsCapturing(nullptr, &Status) == CUDA_ERROR_STREAM_CAPTURE_IMPLICIT)
    return {false, true, CUDA_SUCCESS};
  return {true, false, Synchronize()};
}

Driver::Wait Driver::synchronize() {
  CUcontext Current = nullptr;
  if (!loaded() || GetCurrent(&Current) != CUDA_SUCCESS)
    return {};
  Wait Outcome = Current ? waitForCurrent() : Wait();
  unsigned Flags = 0;
  int Active = 0;
  CUcontext Primary = nullptr;
  if (Outcome.Capturing || Outcome.Error ||
      PrimaryState(0, &Flags, &Active) != CUDA_SUCCESS || !Active ||
      RetainPrimary(&Primary, 0) != CUDA_SUCCESS)
    return Outcome;
  if (Primary != Current && PushCurrent(Primary) == CUDA_SUCCESS) {
    Outcome = waitForCurrent();
    PopCurrent(&Primary);
  }
  ReleasePrimary(0);
  return Outcome;
}

unsigned Driver::memoryType(CUdeviceptr Address) {
  // Unlike the singular form, this one accepts memory that CUDA does not know.
  CUpointer_attribute Attribute = CU_POINTER_ATTRIBUTE_MEMORY_TYPE;
  unsigned Type = 0;
  void *Into = &Type;
  if (loaded())
    PointerAttributes(1, &Attribute, &Into, Address);
  return Type;
}

} // namespace seamscan::measure

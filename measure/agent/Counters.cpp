#include "measure/agent/Counters.h"

#include "measure/agent/Driver.h"
#include "measure/base/Clock.h"
#include "measure/base/Symbol.h"
#include "measure/base/Text.h"

#include <cupti.h>
#include <utility>

namespace seamscan::measure {
namespace {

/// NVML counts in steps of this size.
constexpr size_t VisibleAllocation = 1 << 20;

class Classifier {
public:
  Classifier(DeviceEvents &Events, const CUpti_CallbackData &Call)
      : Events(Events), Parameters(Call.functionParams),
        Name(Call.functionName) {
    // cuMemcpyDtoH_v2_ptds is cuMemcpyDtoH, and so are their parameters.
    Name = Name.substr(0, Name.find('_'));
  }

  void report(uint64_t Nanoseconds) {
    if (Name == "cuLaunchKernel" || Name == "cuLaunchKernelEx" ||
        Name == "cuLaunchCooperativeKernel")
      Work.Launches = 1;
    else if (Name == "cuGraphLaunch")
      Work.GraphLaunches = 1;
    else if (Name.ends_with("Synchronize"))
      Work.Waits = 1;
    else if (Name.starts_with("cuMemcpy"))
      classifyCopy();
    else
      return reportAllocation();
    if (Work.Copies)
      Work.CopyNanoseconds = Nanoseconds;
    else if (Work.Waits)
      Work.WaitNanoseconds = Nanoseconds;
    // Frameworks follow such a copy with a wait, which finds nothing to wait
    // for.
    thread_local bool JustCopiedToPageable = false;
    if (std::exchange(JustCopiedToPageable, ToPageable) && !Work.Copies)
      Work.Waits = 0;
    Events.worked(Work);
  }

private:
  template <typename T> const T &as() const {
    return *static_cast<const T *>(Parameters);
  }

  void reportAllocation() {
    // All but the pitched form start with the result's address and the size.
    bool Sized = Name == "cuMemAlloc" || Name == "cuMemAllocAsync" ||
                 Name == "cuMemAllocFromPoolAsync" || Name == "cuMemCreate";
    if (Sized ? as<cuMemAlloc_v2_params>().bytesize >= VisibleAllocation
              : Name == "cuMemAllocPitch")
      Events.allocated();
  }

  void copied(bool FromDevice, bool ToDevice, size_t Bytes) {
    if (FromDevice && ToDevice)
      Work.BytesOnDevice += Bytes;
    else if (ToDevice)
      Work.BytesToDevice += Bytes;
    else if (FromDevice)
      Work.BytesToHost += Bytes;
  }

  bool onDevice(CUdeviceptr Address) const {
    return Events.driver().memoryType(Address) == CU_MEMORYTYPE_DEVICE;
  }

  template <typename Copy> void copiedBlock(const Copy &C, size_t Depth) {
    auto OnDevice = [&](CUmemorytype Type, CUdeviceptr Address) {
      return Type == CU_MEMORYTYPE_UNIFIED ? onDevice(Address)
                                           : Type != CU_MEMORYTYPE_HOST;
    };
    copied(OnDevice(C.srcMemoryType, C.srcDevice),
           OnDevice(C.dstMemoryType, C.dstDevice),
           C.WidthInBytes * C.Height * Depth);
  }

  /// An asynchronous form's parameters start with those of the blocking form.
  /// Copies to and from CUDA arrays are counted without their bytes.
  void classifyCopy() {
    std::string_view Form = Name.substr(std::string_view("cuMemcpy").size());
    bool Blocks = !Form.ends_with("Async");
    Form = Form.substr(0, Form.find("Async"));
    if (Form == "HtoD" || Form == "DtoH" || Form == "DtoD") {
      copied(Form[0] == 'D', Form[3] == 'D', as<cuMemcpy_params>().ByteCount);
    } else if (Form.empty()) {
      const auto &Copy = as<cuMemcpy_params>();
      copied(onDevice(Copy.src), onDevice(Copy.dst), Copy.ByteCount);
    } else if (Form == "Peer") {
      copied(true, true, as<cuMemcpyPeer_params>().ByteCount);
    } else if (Form.starts_with("2D")) {
      copiedBlock(*as<cuMemcpy2D_v2_params>().pCopy, 1);
    } else if (Form == "3D") {
      const CUDA_MEMCPY3D &Copy = *as<cuMemcpy3D_v2_params>().pCopy;
      copiedBlock(Copy, Copy.Depth);
    } else if (Form == "Batch") {
      const auto &Batch = as<cuMemcpyBatchAsync_params>();
      for (size_t I = 0; I < Batch.count; ++I)
        copied(onDevice(Batch.srcs[I]), onDevice(Batch.dsts[I]),
               Batch.sizes[I]);
    }
    Work.Copies = 1;
    // An asynchronous copy to memory that is not pinned blocks all the same.
    ToPageable = !Blocks && Work.BytesToHost &&
                 (Form == "DtoH" || Form.empty()) &&
                 !Events.driver().memoryType(as<cuMemcpy_params>().dst);
    Work.Waits = ToPageable || (Blocks && Work.BytesToHost) ? 1 : 0;
  }

  DeviceEvents &Events;
  const void *Parameters;
  std::string_view Name;
  Activity Work;
  bool ToPageable = false;
};

void CUPTIAPI onCall(void *Events, CUpti_CallbackDomain, CUpti_CallbackId,
                     const void *Data) {
  const auto &Call = *static_cast<const CUpti_CallbackData *>(Data);
  if (Call.callbackSite == CUPTI_API_ENTER)
    *Call.correlationData = nowNanoseconds();
  // A function without parameters, such as cuCtxSynchronize, has a null block.
  else if (*static_cast<const CUresult *>(Call.functionReturnValue) ==
           CUDA_SUCCESS)
    Classifier(*static_cast<DeviceEvents *>(Events), Call)
        .report(nowNanoseconds() - *Call.correlationData);
}

void *loadCupti(const std::string &Folders) {
  const Strings Names{"libcupti.so.13", "libcupti.so.12"};
  // A process can hold only one, so one that it has loaded comes first.
  for (const std::string &Name : Names)
    if (void *Library = dlopen(Name.c_str(), RTLD_LAZY | RTLD_NOLOAD))
      return Library;
  Strings Places = split(Folders, ":");
  for (std::string &Place : Places)
    Place += '/';
  Places.emplace_back();
  for (const std::string &Place : Places)
    for (const std::string &Name : Names)
      if (void *Library = dlopen((Place + Name).c_str(), RTLD_LAZY))
        return Library;
  return nullptr;
}

} // namespace

CounterState subscribe(DeviceEvents &Events, const std::string &Folders) {
  void *Library = loadCupti(Folders);
  decltype(&cuptiSubscribe) Subscribe = nullptr;
  decltype(&cuptiEnableDomain) EnableDomain = nullptr;
  if (!bind(Library, "cuptiSubscribe", Subscribe) ||
      !bind(Library, "cuptiEnableDomain", EnableDomain))
    return CounterState::NoLibrary;
  CUpti_SubscriberHandle Handle = nullptr;
  if (Subscribe(&Handle, onCall, &Events) != CUPTI_SUCCESS ||
      EnableDomain(1, Handle, CUPTI_CB_DOMAIN_DRIVER_API) != CUPTI_SUCCESS)
    return CounterState::Taken;
  return CounterState::Counting;
}

} // namespace seamscan::measure

#include "measure/base/Clock.h"
#include "measure/base/Process.h"
#include "measure/base/Samples.h"
#include "measure/device/Device.h"
#include "measure/device/Kernels.h"
#include "measure/device/Nvml.h"

#include <cstring>
#include <cuda_runtime_api.h>
#include <memory>

namespace seamscan::measure {
namespace {

constexpr size_t PageBytes = 4096;
constexpr size_t TransferBytes = size_t{256} << 20;
/// Many times any device's L2 cache.
constexpr size_t CopyBytes = size_t{1} << 30;
constexpr int QueueLength = 1000;

using Memory = std::unique_ptr<void, cudaError_t (*)(void *)>;

/// Runs CUDA calls and keeps the first error, after which nothing is timed.
class Bench {
public:
  void check(cudaError_t Next) { Status = Status ? Status : Next; }

  Failure failure() const {
    return Status ? Failure(Error{
                        concat("CUDA reports: ", cudaGetErrorString(Status))})
                  : std::nullopt;
  }

  void createContext(const Device &On) {
    check(cudaSetDevice(static_cast<int>(On.Ordinal)));
    check(cudaFree(nullptr));
  }

  Memory onDevice(size_t Bytes) {
    void *Address = nullptr;
    check(cudaMalloc(&Address, Bytes));
    return {Address, cudaFree};
  }

  Memory pinned(size_t Bytes) {
    void *Address = nullptr;
    check(cudaMallocHost(&Address, Bytes));
    return {Address, cudaFreeHost};
  }

  /// The median time of Work and the wait for it, after a warm-up.
  template <typename F> double time(int Repeats, F Work) {
    Samples Times;
    for (int I = -std::max(1, Repeats / 10); I < Repeats && !Status; ++I) {
      uint64_t Start = nowNanoseconds();
      Work();
      check(cudaDeviceSynchronize());
      if (I >= 0)
        Times.add(secondsSince(Start));
      check(cudaGetLastError());
    }
    return Times.empty() ? 1 : Times.median();
  }

  double rate(void *To, const void *From, size_t Bytes, cudaMemcpyKind Kind) {
    return static_cast<double>(Bytes) /
           time(9, [&] { check(cudaMemcpy(To, From, Bytes, Kind)); });
  }

private:
  cudaError_t Status = cudaSuccess;
};

void measureTransfers(Bench &B, Probe &Costs) {
  size_t Free = 0, Total = 0;
  B.check(cudaMemGetInfo(&Free, &Total));
  size_t Copied = std::min(CopyBytes, Free / 4);
  size_t Moved = std::min(TransferBytes, Copied);
  Memory First = B.onDevice(Copied), Second = B.onDevice(Copied);
  Memory Pinned = B.pinned(Moved);
  if (B.failure())
    return;
  std::vector<char> Pageable(Moved, 1);
  launchFill(static_cast<unsigned *>(First.get()), Copied / sizeof(unsigned));
  Costs.DeviceCopy =
      2 * B.rate(Second.get(), First.get(), Copied, cudaMemcpyDeviceToDevice);
  void *OnDevice = First.get();
  Costs.RoundTrip = B.time(1000, [&] {
    B.check(cudaMemcpy(OnDevice, Pageable.data(), PageBytes,
                       cudaMemcpyHostToDevice));
    B.check(cudaMemcpy(Pageable.data(), OnDevice, PageBytes,
                       cudaMemcpyDeviceToHost));
  });
  Costs.PageableToHost =
      B.rate(Pageable.data(), OnDevice, Moved, cudaMemcpyDeviceToHost);
  Costs.PinnedToHost =
      B.rate(Pinned.get(), OnDevice, Moved, cudaMemcpyDeviceToHost);
  Costs.PageableToDevice =
      B.rate(OnDevice, Pageable.data(), Moved, cudaMemcpyHostToDevice);
  Costs.PinnedToDevice =
      B.rate(OnDevice, Pinned.get(), Moved, cudaMemcpyHostToDevice);
}

Result<Probe> probeInChild(const Supervisor &Children, const Device &On,
                           bool Whole) {
  Result<std::string> Bytes = Children.inChild([&]() -> Result<std::string> {
    Strings Others = Nvml(On.Uuid).state().Processes;
    Probe Costs;
    Bench B;
    uint64_t Start = nowNanoseconds();
    B.createContext(On);
    Costs.Context = secondsSince(Start);
    if (Whole) {
      Costs.ContextBytes = Nvml(On.Uuid).ownMemory(Others).Bytes;
      Costs.LaunchAndWait = B.time(5000, launchEmpty);
      auto Queue = [] {
        for (int I = 0; I < QueueLength; ++I)
          launchEmpty();
      };
      Costs.QueuedLaunch = B.time(21, Queue) / QueueLength;
      measureTransfers(B, Costs);
    }
    if (Failure Failed = B.failure())
      return *Failed;
    return std::string(reinterpret_cast<const char *>(&Costs), sizeof Costs);
  });
  if (!Bytes)
    return Bytes.error();
  Probe Costs;
  std::memcpy(&Costs, Bytes->data(), std::min(Bytes->size(), sizeof Costs));
  return Costs;
}

} // namespace

Failure tryKernel(const Supervisor &Children, const Device &On) {
  Result<std::string> Done = Children.inChild([&]() -> Result<std::string> {
    Bench B;
    B.createContext(On);
    std::vector<unsigned> Words(PageBytes / sizeof(unsigned));
    Memory OnDevice = B.onDevice(PageBytes);
    launchFill(static_cast<unsigned *>(OnDevice.get()), Words.size());
    B.check(cudaGetLastError());
    B.check(cudaMemcpy(Words.data(), OnDevice.get(), PageBytes,
                       cudaMemcpyDeviceToHost));
    if (Failure Failed = B.failure())
      return *Failed;
    for (unsigned I = 0; I < Words.size(); ++I)
      if (Words[I] != I * FillFactor)
        return Error{"the kernel ran, but wrote wrong values"};
    return std::string();
  });
  return Done ? Failure() : Done.error();
}

Result<Probe> probe(const Supervisor &Children, const Device &On) {
  // A process creates its context once, so each sample takes a process.
  Samples Contexts;
  for (int Left = 5;; --Left) {
    Result<Probe> Costs = probeInChild(Children, On, Left == 1);
    if (!Costs)
      return Costs;
    Contexts.add(Costs->Context);
    if (Left == 1) {
      Costs->Context = Contexts.median();
      return Costs;
    }
  }
}

std::vector<std::pair<std::string, std::string>> describe(const Probe &Costs) {
  auto Both = [](double Pageable, double Pinned) {
    return formatRate(Pageable) + " / " + formatRate(Pinned);
  };
  return {{"Context creation", formatSeconds(Costs.Context)},
          {"Memory of a bare context",
           Costs.ContextBytes
               ? formatBytes(static_cast<double>(Costs.ContextBytes))
               : "not available"},
          {"Launch and wait", formatSeconds(Costs.LaunchAndWait)},
          {"Queued launch", formatSeconds(Costs.QueuedLaunch)},
          {"4 KiB round trip", formatSeconds(Costs.RoundTrip)},
          {"Host to device, pageable / pinned",
           Both(Costs.PageableToDevice, Costs.PinnedToDevice)},
          {"Device to host, pageable / pinned",
           Both(Costs.PageableToHost, Costs.PinnedToHost)},
          {"Device copy, read + write", formatRate(Costs.DeviceCopy)}};
}

} // namespace seamscan::measure

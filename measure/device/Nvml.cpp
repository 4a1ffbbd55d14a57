#include "measure/device/Nvml.h"

#include "measure/base/Symbol.h"

#include <array>
#include <nvml.h>
#include <unistd.h>

/// Calls an NVML function by its exact symbol, and yields whether it succeeded.
#define NVML(Function, ...)                                                    \
  call<decltype(Function)>(Library, #Function __VA_OPT__(, ) __VA_ARGS__)

namespace seamscan::measure {
namespace {

template <typename F, typename... Ts>
bool call(void *Library, const char *Name, Ts... Arguments) {
  F *Function = nullptr;
  return bind(Library, Name, Function) &&
         Function(Arguments...) == NVML_SUCCESS;
}

} // namespace

Nvml::Nvml(const std::string &Uuid)
    : Library(dlopen("libnvidia-ml.so.1", RTLD_LAZY)) {
  nvmlDevice_t Handle = nullptr;
  if (!NVML(nvmlInit_v2))
    Library = nullptr;
  else if (NVML(nvmlDeviceGetHandleByUUID, Uuid.c_str(), &Handle))
    Device = Handle;
}

Nvml::~Nvml() { NVML(nvmlShutdown); }

std::vector<Nvml::Use> Nvml::uses() const {
  std::array<nvmlProcessInfo_t, 256> Found{};
  unsigned Count = Found.size();
  std::vector<Use> Uses;
  if (Device && NVML(nvmlDeviceGetComputeRunningProcesses_v3,
                     static_cast<nvmlDevice_t>(Device), &Count, Found.data()))
    for (unsigned I = 0; I < Count; ++I) {
      uint64_t Bytes = Found[I].usedGpuMemory;
      bool Known = Bytes != static_cast<uint64_t>(NVML_VALUE_NOT_AVAILABLE);
      Uses.push_back({std::to_string(Found[I].pid), Known ? Bytes : 0});
    }
  return Uses;
}

DeviceState Nvml::state() const {
  DeviceState State;
  std::array<char, NVML_SYSTEM_DRIVER_VERSION_BUFFER_SIZE> Version{};
  if (NVML(nvmlSystemGetDriverVersion, Version.data(), Version.size()))
    State.Driver = Version.data();
  if (!Device)
    return State;
  auto *Handle = static_cast<nvmlDevice_t>(Device);
  if (nvmlMemory_t Memory{}; NVML(nvmlDeviceGetMemoryInfo, Handle, &Memory))
    State.UsedBytes = Memory.used;
  if (nvmlUtilization_t Busy{};
      NVML(nvmlDeviceGetUtilizationRates, Handle, &Busy))
    State.BusyPercent = Busy.gpu;
  NVML(nvmlDeviceGetClockInfo, Handle, NVML_CLOCK_SM, &State.ClockMegahertz);
  nvmlTemperature_t Heat{nvmlTemperature_v1, NVML_TEMPERATURE_GPU, 0};
  if (NVML(nvmlDeviceGetTemperatureV, Handle, &Heat))
    State.Celsius = Heat.temperature;
  for (const Use &Each : uses())
    State.Processes.push_back(Each.Process);
  return State;
}

OwnMemory Nvml::ownMemory(const Strings &Others) const {
  std::vector<uint64_t> New;
  for (const Use &Each : uses()) {
    if (Each.Process == std::to_string(getpid()))
      return {Each.Bytes, true};
    // An id that exists here is a sibling's, not this process under another id.
    if (!contains(Others, Each.Process) &&
        (Each.Process == "1" ||
         access(("/proc/" + Each.Process).c_str(), F_OK) != 0))
      New.push_back(Each.Bytes);
  }
  return {New.size() == 1 ? New[0] : 0, false};
}

} // namespace seamscan::measure

#include "measure/device/Device.h"

#include "measure/base/Process.h"
#include "measure/base/Symbol.h"

#include <array>
#include <cstdio>
#include <cuda.h>

namespace seamscan::measure {
namespace {

std::string uuidName(const CUuuid &Uuid) {
  std::string Name = "GPU";
  for (size_t I = 0; I < sizeof Uuid.bytes; ++I) {
    std::array<char, 4> Digits{};
    bool Dash = I == 0 || I == 4 || I == 6 || I == 8 || I == 10;
    std::snprintf(Digits.data(), Digits.size(), Dash ? "-%02x" : "%02x",
                  static_cast<unsigned char>(Uuid.bytes[I]));
    Name += Digits.data();
  }
  return Name;
}

/// One line of tab-separated fields for each device.
Result<std::string> askDriver() {
  void *Library = dlopen("libcuda.so.1", RTLD_LAZY);
  decltype(&cuInit) Init = nullptr;
  decltype(&cuGetErrorString) ErrorString = nullptr;
  decltype(&cuDriverGetVersion) GetVersion = nullptr;
  decltype(&cuDeviceGetCount) GetCount = nullptr;
  decltype(&cuDeviceGetName) GetName = nullptr;
  decltype(&cuDeviceGetUuid) GetUuid = nullptr;
  decltype(&cuDeviceGetAttribute) GetAttribute = nullptr;
  decltype(&cuDeviceTotalMem) TotalMemory = nullptr;
  if (!bind(Library, "cuInit", Init) ||
      !bind(Library, "cuGetErrorString", ErrorString) ||
      !bind(Library, "cuDriverGetVersion", GetVersion) ||
      !bind(Library, "cuDeviceGetCount", GetCount) ||
      !bind(Library, "cuDeviceGetName", GetName) ||
      !bind(Library, "cuDeviceGetUuid", GetUuid) ||
      !bind(Library, "cuDeviceGetAttribute", GetAttribute) ||
      !bind(Library, "cuDeviceTotalMem_v2", TotalMemory))
    return Error{"the NVIDIA driver's libcuda.so.1 cannot be loaded"};
  int Count = 0, Version = 0;
  CUresult Status = CUDA_SUCCESS;
  auto Check = [&](CUresult Next) { Status = Status ? Status : Next; };
  Check(Init(0));
  Check(GetVersion(&Version));
  Check(GetCount(&Count));
  std::string Lines;
  for (CUdevice Id = 0; Id < Count; ++Id) {
    std::array<char, 256> Name{};
    CUuuid Uuid{};
    int Major = 0, Minor = 0;
    size_t Bytes = 0;
    Check(GetName(Name.data(), Name.size() - 1, Id));
    Check(GetUuid(&Uuid, Id));
    Check(
        GetAttribute(&Major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, Id));
    Check(
        GetAttribute(&Minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, Id));
    Check(TotalMemory(&Bytes, Id));
    Lines += concat(uuidName(Uuid), "\t", Major * 10 + Minor, "\t", Bytes, "\t",
                    Version, "\t", Name.data(), "\n");
  }
  if (Status == CUDA_SUCCESS && Count > 0)
    return Lines;
  const char *Why = nullptr;
  ErrorString(Status ? Status : CUDA_ERROR_NO_DEVICE, &Why);
  return Error{
      concat("the CUDA driver reports: ", Why ? Why : "an unknown error")};
}

} // namespace

unsigned runtimeCuda() { return CUDA_VERSION; }

std::string cudaVersionName(unsigned Version) {
  return concat(Version / 1000, ".", Version % 1000 / 10);
}

Result<std::vector<Device>> listDevices(const Supervisor &Children) {
  Result<std::string> Lines = Children.inChild(askDriver);
  if (!Lines)
    return Lines.error();
  std::vector<Device> Devices;
  for (const std::string &Line : split(*Lines, "\n")) {
    Strings Fields = split(Line, "\t");
    Fields.resize(5);
    auto Number = [&](size_t I) {
      return static_cast<uint64_t>(parseNumber(Fields[I]).value_or(0));
    };
    Devices.push_back({static_cast<unsigned>(Devices.size()), Fields[4],
                       Fields[0], static_cast<unsigned>(Number(1)), Number(2),
                       static_cast<unsigned>(Number(3))});
  }
  return Devices;
}

Result<Device> findDevice(const Supervisor &Children, unsigned Ordinal) {
  Result<std::vector<Device>> Devices = listDevices(Children);
  if (!Devices)
    return Devices.error();
  if (Ordinal >= Devices->size())
    return Error{concat("there is no CUDA device ", Ordinal, " among the ",
                        Devices->size(), " that are visible")};
  return (*Devices)[Ordinal];
}

} // namespace seamscan::measure

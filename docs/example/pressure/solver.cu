#include "solver.h"

#include <cuda_runtime.h>
#include <stdexcept>
#include <utility>

namespace {

void check(cudaError_t Status) {
  if (Status != cudaSuccess)
    throw std::runtime_error(cudaGetErrorString(Status));
}

/// Zeroed floats on the device.
struct Buffer {
  explicit Buffer(size_t Count) {
    check(cudaMalloc(&Data, Count * sizeof(float)));
    check(cudaMemset(Data, 0, Count * sizeof(float)));
  }
  Buffer(const Buffer &) = delete;
  ~Buffer() { cudaFree(Data); }
  float *Data = nullptr;
};

__global__ void jacobiStep(const float *Source, const float *Old, float *New,
                           int Side, float *Residual) {
  int X = blockIdx.x * blockDim.x + threadIdx.x;
  int Y = blockIdx.y * blockDim.y + threadIdx.y;
  if (X < 1 || Y < 1 || X >= Side - 1 || Y >= Side - 1)
    return;
  int I = Y * Side + X;
  New[I] = 0.25f * (Old[I - 1] + Old[I + 1] + Old[I - Side] + Old[I + Side] +
                    Source[I]);
  // Floats that are not negative order as their bits do.
  atomicMax(reinterpret_cast<int *>(Residual),
            __float_as_int(fabsf(New[I] - Old[I])));
}

/// Returns the number of steps taken, and leaves the result in Old.
int relax(const float *Source, float *&Old, float *&New, int Side,
          float Tolerance, int MaxSteps) {
  Buffer Residual(1);
  dim3 Block(16, 16);
  dim3 Grid((Side + 15) / 16, (Side + 15) / 16);
  int Steps = 0;
  while (Steps < MaxSteps) {
    check(cudaMemsetAsync(Residual.Data, 0, sizeof(float)));
    jacobiStep<<<Grid, Block>>>(Source, Old, New, Side, Residual.Data);
    check(cudaGetLastError());
    std::swap(Old, New);
    ++Steps;
    float Change = 0;
    check(cudaMemcpy(&Change, Residual.Data, sizeof(float),
                     cudaMemcpyDeviceToHost));
    if (Change < Tolerance)
      break;
  }
  return Steps;
}

} // namespace

Solution solve(const std::vector<float> &Source, int Side, float Tolerance,
               int MaxSteps) {
  size_t Bytes = Source.size() * sizeof(float);
  Buffer OnDevice(Source.size()), Old(Source.size()), New(Source.size());
  check(
      cudaMemcpy(OnDevice.Data, Source.data(), Bytes, cudaMemcpyHostToDevice));
  Solution Result;
  Result.Steps =
      relax(OnDevice.Data, Old.Data, New.Data, Side, Tolerance, MaxSteps);
  Result.Pressure.resize(Source.size());
  check(cudaMemcpy(Result.Pressure.data(), Old.Data, Bytes,
                   cudaMemcpyDeviceToHost));
  return Result;
}

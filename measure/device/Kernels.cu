#include "measure/device/Kernels.h"

namespace seamscan::measure {
namespace {

__global__ void empty() {}

__global__ void fill(unsigned *Words, size_t Count) {
  size_t Stride = static_cast<size_t>(gridDim.x) * blockDim.x;
  for (size_t I = blockIdx.x * blockDim.x + threadIdx.x; I < Count; I += Stride)
    Words[I] = static_cast<unsigned>(I) * FillFactor;
}

} // namespace

void launchEmpty() { empty<<<1, 1>>>(); }

void launchFill(unsigned *Words, size_t Count) {
  fill<<<1024, 256>>>(Words, Count);
}

} // namespace seamscan::measure

#include <cuda_runtime.h>

__device__ unsigned long long now() {
  unsigned long long Time;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(Time));
  return Time;
}

__global__ void spin(unsigned long long Nanoseconds) {
  for (unsigned long long Start = now(); now() - Start < Nanoseconds;) {
  }
}

void slow() {
  spin<<<1, 1>>>(50'000'000);
}

void large() {
  void *Memory = nullptr;
  cudaMalloc(&Memory, 1 << 30);
  cudaFree(Memory);
}

void chatty() {
  for (int I = 0; I < 5000; ++I) {
    spin<<<1, 1>>>(0);
    cudaDeviceSynchronize();
  }
}

int main() {
  for (int I = 0; I < 3; ++I) {
    // Work that was queued earlier is not the seam's.
    spin<<<1, 1>>>(30'000'000);
    slow();
  }
  large();
  chatty();
  return cudaDeviceSynchronize();
}

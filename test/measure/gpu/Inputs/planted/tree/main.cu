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

void reads(int *OnDevice) {
  int Value = 0;
  cudaMemcpy(OnDevice, &Value, sizeof Value, cudaMemcpyHostToDevice);
  // Each of these three holds the host up once.
  cudaMemcpy(&Value, OnDevice, sizeof Value, cudaMemcpyDeviceToHost);
  cudaMemcpyAsync(&Value, OnDevice, sizeof Value, cudaMemcpyDeviceToHost);
  cudaMemcpyAsync(&Value, OnDevice, sizeof Value, cudaMemcpyDeviceToHost);
  cudaStreamSynchronize(nullptr);
}

int main() {
  for (int I = 0; I < 3; ++I) {
    // Work that was queued earlier is not the seam's.
    spin<<<1, 1>>>(30'000'000);
    slow();
  }
  large();
  chatty();
  int *OnDevice = nullptr;
  cudaMalloc(&OnDevice, sizeof(int));
  reads(OnDevice);
  return cudaDeviceSynchronize();
}

// Prints the probe's figures as `KEY VALUE`. Given an argument, it prints only the first.

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cuda_runtime.h>
#include <vector>

__global__ void nothing() {}

template <typename F> double once(F Work) {
  auto Start = std::chrono::steady_clock::now();
  Work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - Start).count();
}

template <typename F> double median(int Count, F Work) {
  std::vector<double> Times;
  for (int I = 0; I < Count; ++I)
    Times.push_back(once([&] { Work(), cudaDeviceSynchronize(); }));
  std::sort(Times.begin(), Times.end());
  return Times[Count / 2];
}

int main(int Count, char **) {
  printf("context_seconds %g\n", once([] { cudaFree(0); }));
  if (Count > 1)
    return 0;
  printf("launch_and_wait_seconds %g\n", median(4001, [] { nothing<<<1, 1>>>(); }));
  printf("queued_launch_seconds %g\n", median(15, [] {
           for (int I = 0; I < 1000; ++I)
             nothing<<<1, 1>>>();
         }) / 1000);

  const size_t Large = size_t{1} << 30, Moved = Large / 4;
  std::vector<char> Pageable(Moved, 7);
  void *A, *B, *Pinned;
  cudaMalloc(&A, Large), cudaMalloc(&B, Large), cudaMallocHost(&Pinned, Moved);
  cudaMemset(A, 7, Large);
  printf("round_trip_seconds %g\n", median(1001, [&] {
           cudaMemcpy(A, Pageable.data(), 4096, cudaMemcpyHostToDevice);
           cudaMemcpy(Pageable.data(), A, 4096, cudaMemcpyDeviceToHost);
         }));
  auto Rate = [](const char *Name, void *To, void *From, size_t Bytes, int Passes) {
    double Time = median(11, [&] { cudaMemcpy(To, From, Bytes, cudaMemcpyDefault); });
    printf("%s_bytes_per_second %g\n", Name, Passes * Bytes / Time);
  };
  Rate("pageable_to_device", A, Pageable.data(), Moved, 1);
  Rate("pageable_to_host", Pageable.data(), A, Moved, 1);
  Rate("pinned_to_device", A, Pinned, Moved, 1);
  Rate("pinned_to_host", Pinned, A, Moved, 1);
  Rate("device_copy", B, A, Large, 2);
  return cudaGetLastError();
}

#include <pybind11/pybind11.h>

__global__ void Twice(float *X) { X[threadIdx.x] *= 2; }

void Start(float *X) {
  Twice<<<32, 256>>>(X); // expect: cuda-incumbent
}

void Scale(float *X) { Start(X); }
float First(float *X) { return X[0]; }

PYBIND11_MODULE(native, M) {
  M.def("scale", &Scale);
  M.def("first", &First);
}

void ByAddress(void **Args) {
  cudaLaunchKernel((const void *)Twice, 32, 256, Args, 0, 0); // expect: cuda-incumbent
}

void WithBracedSizes(Missing::Grid G, float *A) {
  Unseen<4><<<G.Blocks, {32, 32, 1}>>>(A); // expect: cuda-incumbent
}

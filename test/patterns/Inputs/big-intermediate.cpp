#include <torch/extension.h>

at::Tensor Kernel(const at::Tensor &Values, const at::Tensor &Centres) {
  auto Offsets = Values.unsqueeze(1) - Centres.unsqueeze(0); // expect: big-intermediate
  return Offsets.exp().sum(0);
}

void Table(const float *A, int N, const float *B, int M, float *Sums) {
  float *All = new float[N * M];
  for (int I = 0; I < N; ++I) // expect: big-intermediate
    for (int J = 0; J < M; ++J)
      All[I * M + J] = A[I] * B[J];
  for (int I = 0; I < N; ++I)
    for (int J = 0; J < M; ++J)
      Sums[I] += All[I * M + J];
  delete[] All;
}

void Outer(const float *A, int N, const float *B, int M, float *Out) {
  for (int I = 0; I < N; ++I)
    for (int J = 0; J < M; ++J)
      Out[I * M + J] = A[I] * B[J];
}

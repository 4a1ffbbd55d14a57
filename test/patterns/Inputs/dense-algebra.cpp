#include <cublas_v2.h>

void Product(cublasHandle_t H, int N, const float *A, const float *B, float *C) {
  float One = 1, Zero = 0;
  cublasSgemm(H, CUBLAS_OP_N, CUBLAS_OP_N, N, N, N, &One, A, N, B, N, &Zero, C, N); // expect: screened
}

void Written(int N, const float *A, const float *B, float *C) {
  for (int I = 0; I < N; ++I)
    for (int J = 0; J < N; ++J)
      for (int K = 0; K < N; ++K)
        C[I * N + J] += A[I * N + K] * B[K * N + J];
}

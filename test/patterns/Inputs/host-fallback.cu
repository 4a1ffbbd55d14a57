__global__ void Assign(const float *Centres, int *Labels) { Labels[threadIdx.x] = *Centres > 0; }

void Start(const float *Centres, int *Labels) {
  Assign<<<1, 64>>>(Centres, Labels); // expect: cuda-incumbent
}

void Recentre(float *Centres, int *Labels, int *Host, float *Sums, const float *X, int N) {
  Start(Centres, Labels);
  cudaMemcpy(Host, Labels, N * 4, cudaMemcpyDeviceToHost);
  for (int I = 0; I < N; ++I) // expect: host-fallback
    Sums[Host[I]] += X[I];
  cudaMemcpy(Centres, Sums, 64, cudaMemcpyHostToDevice);
}

float Check(int *Labels, int *Host, int N) {
  cudaMemcpy(Host, Labels, N * 4, cudaMemcpyDeviceToHost);
  float Sum = 0;
  for (int I = 0; I < N; ++I)
    Sum += Host[I];
  return Sum;
}

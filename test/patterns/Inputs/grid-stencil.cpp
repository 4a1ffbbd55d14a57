#include <vector>

void Flat(const float *In, float *Out, int W, int H) {
  int X, Y, Up, Down;
#pragma omp parallel for
  for (Y = 0; Y < H; ++Y) // expect: grid-stencil
    for (X = 1; X < W - 1; ++X) {
      int C = Y * W + X;
      Up = Y == 0 ? C : C - W;
      Down = Y == H - 1 ? C : C + W;
      Out[C] = In[Up] + In[Down] + In[C - 1] + In[C + 1];
    }
}

void Records(const float *Packed, float *Out, int N) {
  for (int I = 0; I < N; ++I)
    Out[I] = Packed[3 * I] + Packed[3 * I + 1] + Packed[3 * I + 2];
}

void Recurs(float *A, int N) {
  for (int I = 2; I < N; ++I)
    A[I] = A[I] - 0.5f * A[I - 1] + 0.25f * A[I - 2];
}

void Springs(const float *X, int N, std::vector<float> &Lengths) {
  for (int I = 0; I < N - 1; ++I)
    for (int J = 0; J < N - 1; ++J) {
      Lengths.push_back(X[(I + 1) * N + J] - X[I * N + J]);
      Lengths.push_back(X[I * N + J + 1] - X[I * N + J]);
    }
}

void Grey(const float *Colours, float *Out, int Count, int Channels) {
  for (int I = 0, At = 0; I < Count; ++I, At += Channels)
    Out[I] = 0.3f * Colours[At] + 0.6f * Colours[At + 1] + 0.1f * Colours[At + 2];
}

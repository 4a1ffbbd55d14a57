#include <algorithm>
#include <vector>

static int Clamp(int V, int N) { return V < 0 ? 0 : V >= N ? N - 1 : V; }

void Blur(const float *In, float *Out, const float *Taps, int W, int H, int R) {
  for (int Y = 0; Y < H; ++Y) // expect: window-reuse
    for (int X = 0; X < W; ++X) {
      float Sum = 0;
      for (int K = -R; K <= R; ++K)
        Sum += Taps[K + R] * In[Y * W + Clamp(X + K, W)];
      Out[Y * W + X] = Sum;
    }
}

void Blocks(const float *In, float *Out, int N, int Size) {
  for (int B = 0; B < N; ++B)
    for (int K = 0; K < Size; ++K)
      Out[B] += In[B * Size + K];
}

double Series(const double *A, const double *B, const double *C, int L, int M, int N) {
  std::vector<double> Terms(L + M + N);
  double Sum = 0;
  for (int I = 0; I < L; ++I)
    for (int J = 0; J < M; ++J)
      for (int K = 0; K < N; ++K)
        Sum += A[I] * B[J] * C[K] * Terms[I + J + K];
  return Sum;
}

void Middle(const float *In, float *Out, int W, int H, int R) {
  std::vector<float> Near;
  for (int Y = R; Y < H - R; ++Y) // expect: window-reuse
    for (int X = R; X < W - R; ++X) {
      for (int J = -R; J <= R; ++J)
        for (int I = -R; I <= R; ++I)
          Near.push_back(In[(Y + J) * W + X + I]);
      std::sort(Near.begin(), Near.end());
      Out[Y * W + X] = 0.5f * (Near[Near.size() / 2] + Near[Near.size() / 2 + 1]);
      Near.clear();
    }
}

void Split(std::vector<std::vector<float>> &Cost, const float *Size, int Count) {
  for (int Width = 2; Width < Count; ++Width)
    for (int I = 0; I < Count - Width; ++I) {
      float Least = 1e30f;
      for (int M = I + 1; M < I + Width; ++M)
        Least = std::min(Least, Cost[I][M] + Cost[M][I + Width] + Size[M]);
      Cost[I][I + Width] = Least;
    }
}

template <int Mirrored, class Image> void Census(const Image &In, Image &Out) {
  for (int V = 3; V < In.rows - 3; ++V) { // expect: window-reuse
    unsigned *Row = Out.ptr(V);
    for (int U = 3; U < In.cols - 3; ++U) {
      unsigned Bits = 0;
      for (int Dv = -2; Dv <= 2; ++Dv)
        for (int Du = -2; Du <= 2; ++Du)
          Bits = 2 * Bits + (In.ptr(V)[U] < In.ptr(V + Dv)[U + Du]);
      if (Mirrored == 0)
        Row[U] = Bits;
      else
        Row[In.cols - 1 - U] = Bits;
    }
  }
}

template <class Grid> void Dilate(const Grid &In, Grid &Out, int Side) {
  for (int C = 0; C < In.cols() - Side; ++C) // expect: window-reuse
    for (int R = 0; R < In.rows() - Side; ++R)
      Out(R, C) = In.block(R, C, Side, Side).maxCoeff();
}

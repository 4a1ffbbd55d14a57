void Escape(const float *Re, const float *Im, int N, int *Steps) {
  for (int I = 0; I < N; ++I) { // expect: ragged-batch
    float X = 0, Y = 0;
    while (X * X + Y * Y < 4.0f) {
      float Next = X * X - Y * Y + Re[I];
      Y = 2 * X * Y + Im[I];
      X = Next;
      ++Steps[I];
    }
  }
}

void Pad(const float *In, const int *Start, int N, int Width, float *Out) {
  for (int I = 0; I < N; ++I)
    for (int K = Start[I]; K < Start[I + 1]; ++K)
      Out[I * Width + K - Start[I]] = In[K];
}

// Seams that no pattern's rule matches, and what their marks must not bring back.

#include <cstdio>

void Keep(const float *Volume, float *Kept, const int *Owner, int Depth, int Rows, int Columns, float Least) {
  for (int K = 0; K < Depth; ++K) // expect: element-loop
    for (int J = 0; J < Rows; ++J)
      for (int I = 0; I < Columns; ++I) {
        int At = (K * Rows + J) * Columns + I;
        if (Owner[At] > 0)
          Kept[At] = Volume[At] * Least + Kept[At] * 0.5f;
      }
}

void Clear(float *Values, int Count) {
  for (int I = 0; I < Count; ++I)
    Values[I] = 0;
}

void Save(const float *Volume, int Rows, int Columns, FILE *Into) {
  for (int J = 0; J < Rows; ++J)
    for (int I = 0; I < Columns; ++I)
      fprintf(Into, "%d %s %f\n", I, "value", Volume[J * Columns + I] * 2);
}

struct Sampler {
  unsigned State;
  float Next() { State = State * 1664525u + 1013904223u; return State * 2.3e-10f; }
};

void Dither(const float *Volume, float *Out, int Depth, int Rows, int Columns, Sampler &Noise) {
  for (int K = 0; K < Depth; ++K) // expect: element-loop
    for (int J = 0; J < Rows; ++J)
      for (int I = 0; I < Columns; ++I) {
        int At = (K * Rows + J) * Columns + I;
        float Level = Volume[At] * 255 + Noise.Next() - 0.5f;
        if (Level > 0)
          Out[At] = Level / 255;
      }
}

void Smooth(const float *Volume, float *Out, int Depth, int Rows, int Columns) {
  float Level = 0;
  for (int K = 0; K < Depth; ++K)
    for (int J = 0; J < Rows; ++J)
      for (int I = 0; I < Columns; ++I) {
        int At = (K * Rows + J) * Columns + I;
        Level = Volume[At] * 0.1f + Level * 0.9f;
        if (Level > 0)
          Out[At] = Level / 255;
      }
}

#include <cmath>
#include <iostream>
#include <vector>

template <typename F> void Each(int N, F Work);

void Advance(std::vector<double> &X, const std::vector<double> &V, double Dt) {
  Each(X.size(), [&](int I) { // expect: element-loop
    X[I] += Dt * V[I] / (1 + std::sqrt(V[I]));
  });
}

void Pressure(const double *Rho, const double *Energy, double *Out, int N) {
  double Scratch[2], Speed;
  for (int I = 0; I < N; ++I) { // expect: element-loop
    Scratch[0] = 0.4 * Rho[I] * Energy[I];
    Scratch[1] = std::sqrt(1.4 * Scratch[0] / Rho[I]);
    Speed = Scratch[1] > 1 ? std::exp(-Scratch[1]) : Scratch[1];
    Out[I] = Scratch[0] * Speed + Rho[I];
  }
}

unsigned Mix(const unsigned *Words, int N) {
  unsigned H = 0;
  for (int I = 0; I < N; ++I) {
    H = (H + Words[I]) * 31;
    H ^= H >> 7;
  }
  return H;
}

void SideForces(int N, const int *Zone, const double *Area, const double *Mass,
                const double *Speed, const double *Share, double *Force) {
  for (int S = 0; S < N; ++S) { // expect: element-loop
    int Z = Zone[S];
    double Density = Mass[Z] * Share[S] / Area[Z];
    Force[S] = -Speed[Z] * Speed[Z] * (Density - Mass[Z]) * Share[S];
  }
}

void Spread(const std::vector<int> &Ends, const std::vector<double> &X, std::vector<double> &Force) {
  for (size_t E = 0; E < Ends.size() / 2; ++E) { // expect: element-loop
    double Stretch = X[Ends[2 * E + 1]] - X[Ends[2 * E]];
    double Pull = Stretch * std::exp(-Stretch * Stretch) / (1 + std::sqrt(std::abs(Stretch)));
    Force.at(Ends[2 * E]) += Pull;
    Force.at(Ends[2 * E + 1]) -= Pull;
  }
}

struct Grain {
  double X, V;
  Grain *Next;
};

void Settle(Grain *First, double Dt) {
  for (Grain *G = First; G != nullptr; G = G->Next) { // expect: element-loop
    G->V += Dt * (std::sin(G->X) - G->V * std::sqrt(G->V * G->V + 1));
    G->X += Dt * G->V;
  }
}

void Thin(Grain *First, double Dt) {
  for (Grain *G = First; G; G = G->Next) {
    G->V += Dt * (std::sin(G->X) - G->V * std::sqrt(G->V * G->V + 1));
    if (G->V < Dt * G->X && G->Next)
      G->Next = G->Next->Next;
  }
}

torch::Tensor Entry(torch::Tensor Origins, torch::Tensor Ways, torch::Tensor Low, torch::Tensor High) {
  auto Inverse = 1.0 / (Ways + 1e-9); // expect: element-loop
  auto Near = (Low - Origins) * Inverse, Far = (High - Origins) * Inverse;
  auto Parts = torch::where(Near < Far, Near, Far).unbind(-1);
  auto X = Parts[0], Y = Parts[1], Z = Parts[2];
  auto Along = torch::where(X > Y, X, Y);
  Along = torch::where(Along > Z, Along, Z);
  return Origins + Along.unsqueeze(-1) * Ways * (X * X + Y * Y + Z * Z);
}

void Resample(const float *In, float *Out, int Rows, int Columns, float Spacing) {
  float Y = 0;
  for (int R = 0; R < Rows; ++R) { // expect: element-loop
    float X = 0;
    for (int C = 0; C < Columns; ++C) {
      float Weight = std::exp(-(X * X + Y * Y) / 2);
      Out[R * Columns + C] = In[R * Columns + C] * Weight + (1 - Weight) * std::sqrt(In[R * Columns + C]);
      X += Spacing;
    }
    Y += Spacing;
  }
}

namespace opened {
using namespace torch;
void Overlaps(const Box *Boxes, const Box *Others, float *Out, int N) {
  parallel_for(0, N, 0, [&](int64_t Begin, int64_t End) {
    for (int64_t I = Begin; I < End; ++I) // expect: element-loop
      Out[I] = unseenOverlap(Boxes[I], Others[I]);
  });
}
} // namespace opened

template <typename T>
void Blend(T ***Out, T ***Features, T ***Weights, int ***Nearest, int B, int P, int C, int K) {
  for (int Batch = 0; Batch < B; ++Batch) // expect: element-loop
    for (int Point = 0; Point < P; ++Point)
      for (int Channel = 0; Channel < C; ++Channel)
        for (int I = 0; I < K; ++I)
          Out[Batch][Channel][Point] += Features[Batch][Channel][Nearest[Batch][Point][I]] * Weights[Batch][Point][I];
}

void Vignette(const float *In, float *Out, int Width, int Height) {
  inThreads(Width * Height, [&](size_t Flat, size_t Thread) { // expect: element-loop
    int X = Flat % Width, Y = Flat / Width;
    Out[Y * Width + X] = In[Y * Width + X] * std::exp(-In[Y * Width + X] * 0.5f);
  });
}

void Moments(const Eigen::MatrixXd &From, const Eigen::MatrixXd &To, const Eigen::VectorXd &Mass,
             Eigen::VectorXd &Sum) {
  for (int I = 0; I < From.rows(); ++I) { // expect: element-loop
    const Eigen::Vector3d P = From.row(I), Q = To.row(I);
    const Eigen::Vector3d Arm = 0.5 * (P + Q), Step = Q - P;
    Sum += Mass(I) * Arm.cross(Step) / std::sqrt(Step.dot(Step) + 1e-9);
  }
}

void BestMatch(const float *Left, const float *Right, int Count, int Width,
               float *Best, int *Partner) {
  for (int I = 0; I < Count; ++I) // expect: element-loop
    for (int J = 0; J < Count; ++J) {
      float Score = 0;
      for (int K = 0; K < Width; ++K)
        Score += Left[I * Width + K] * Right[J * Width + K];
      if (Score > Best[I]) {
        Best[I] = Score;
        Partner[I] = J;
      }
    }
}

void Wander(const int *First, const int *Targets, const int *Starts,
            const int *Picks, int Count, int Steps, int *Walks) {
#pragma omp parallel for
  for (int W = 0; W < Count; ++W) { // expect: element-loop
    int At = Starts[W];
    for (int S = 0; S < Steps; ++S) {
      At = Targets[First[At] + Picks[S]];
      Walks[W * Steps + S] = At;
    }
  }
}

double Spread(const double *Values, int Count, double Mean) {
  double Sum = 0;
#pragma omp parallel for reduction(+ : Sum)
  for (int I = 0; I < Count; ++I)
    Sum += (Values[I] - Mean) * (Values[I] - Mean) / Count;
  return Sum;
}

void StartVortex(double *Speed, int Rows, int Columns, double Step) {
#pragma omp parallel for
  for (int J = 0; J < Rows; ++J)
    for (int I = 0; I < Columns; ++I)
      Speed[J * Columns + I] = std::sin((I + 0.5) * Step) * std::cos(J * Step);
}

struct Phase {
  std::vector<double> Place, Pace;
};

void Drift(std::vector<Phase> &Phases, int Which, int Count, double Step) {
  Phase &Chosen = Phases[Which];
#pragma omp parallel for
  for (int I = 0; I < Count; ++I) // expect: element-loop
    Chosen.Place[I] += Step * Chosen.Pace[I] * (1 - Step * Chosen.Pace[I]);
}

extern "C" int MPI_Abort(int, int);
extern "C" int fputs(const char *, void *);

void Swell(double *Volume, const double *Rate, int Count, void *Journal) {
#pragma omp parallel for
  for (int I = 0; I < Count; ++I) { // expect: element-loop
    Volume[I] *= 1 + Rate[I] * (1 + Rate[I] / 2);
    if (Volume[I] > 1e9)
      fputs("large", Journal);
    if (Volume[I] <= 0)
      MPI_Abort(0, 1);
  }
}

struct Pair {
  double X, Y;
};
Pair operator+(Pair A, Pair B);
Pair operator*(double A, Pair B);
void operator+=(Pair &A, Pair B);

void Centres(const Pair *Points, const int *From, const int *To,
             const int *Zone, int Sides, Pair *Middles, Pair *Zones) {
  for (int S = 0; S < Sides; ++S) { // expect: element-loop
    Middles[S] = 0.5 * (Points[From[S]] + Points[To[S]]);
    Zones[Zone[S]] += 0.25 * Points[From[S]];
  }
}

float *Obtain(int Count) {
  float *Made = new float[Count];
  return Made;
}

float *Glow(const float *Heat, const float *Cover, int Count) {
  float *Light = Obtain(Count);
  for (int I = 0; I < Count; ++I) // expect: element-loop
    Light[I] = std::exp(-Cover[I] * Heat[I]) * std::sqrt(Heat[I]) + std::sin(Heat[I]) / Cover[I];
  return Light;
}

void Brighten(const float *Heat, const float *Cover, int Count, float *Light) {
  for (int I = 0; I < Count; ++I) { // expect: element-loop
    Light[I] = std::exp(-Cover[I] * Heat[I]) * std::sqrt(Heat[I]) + std::sin(Heat[I]) / Cover[I];
    if (Light[I] != Light[I])
      std::cerr << "not a number at " << I << ": " << Heat[I] << ", " << Cover[I];
  }
}

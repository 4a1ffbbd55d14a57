struct Point {
  float X, Y, Z;
};

static float Gap(const Point &A, const Point &B) {
  float Dx = A.X - B.X, Dy = A.Y - B.Y, Dz = A.Z - B.Z;
  return Dx * Dx + Dy * Dy + Dz * Dz;
}

void Nearest(const Point *Queries, int N, const Point *Points, int M, int *Out) {
  float Best;
  for (int I = 0; I < N; ++I) { // expect: spatial-neighbors
    Best = 1e30f;
    for (int J = 0; J < M; ++J) {
      float D = Gap(Queries[I], Points[J]);
      if (D < Best) {
        Best = D;
        Out[I] = J;
      }
    }
  }
}

void Listed(const Point *Points, int N, const int *Start, const int *List, float Cut, int *Count) {
  for (int I = 0; I < N; ++I) // expect: spatial-neighbors
    for (int K = Start[I]; K < Start[I + 1]; ++K)
      if (Gap(Points[I], Points[List[K]]) < Cut)
        ++Count[I];
}

float Length(const Point *Path, int N) {
  float Sum = 0;
  for (int I = 1; I < N; ++I)
    Sum += Gap(Path[I - 1], Path[I]);
  return Sum;
}

template <typename Tree, typename Result>
void AskEachTree(Tree *Trees, int Count, Result &Found, const float *Point) {
  for (int I = 0; I < Count; ++I)
    Trees[I].findNeighbors(Found, Point);
}

void NearestInCell(const float *X, const float *Y, const int *Cell, const int *First, int N, float *Least) {
  for (int I = 0; I < N; ++I) // expect: spatial-neighbors
    for (int K = First[Cell[I]]; K < First[Cell[I] + 1]; ++K) {
      float Dx = X[I] - X[K], Dy = Y[I] - Y[K];
      if (Dx * Dx + Dy * Dy < Least[I])
        Least[I] = Dx * Dx + Dy * Dy;
    }
}

struct Mote {
  double X, Y, Ax, Ay, Vx;
};

void Jerk(Mote *Motes, int Count) {
  for (int I = 0; I < Count; ++I) // expect: spatial-neighbors
    for (int J = 0; J < Count; ++J) {
      double Dx = Motes[I].X - Motes[J].X, Dy = Motes[I].Y - Motes[J].Y;
      double Ax = Motes[I].Ax - Motes[J].Ax, Ay = Motes[I].Ay - Motes[J].Ay;
      double Square = Dx * Dx + Dy * Dy, Weight = 1 / (Square * Square);
      double Along = (Ax * Dx + Ay * Dy) * Weight;
      Motes[I].Vx += (Dx * Along - Ax * Weight) + (Dy * Along - Ay * Weight);
    }
}

struct Index {
  void nearestKSearch(const Mote &At, int Count, int *Found);
};
Mote Moved;
void Transform(const Mote *From, Mote *Into);

void Associate(Index &Map, const Mote *Scan, int Count, int *Partners) {
  for (int I = 0; I < Count; ++I) { // expect: spatial-neighbors
    int Found[5];
    Transform(&Scan[I], &Moved);
    Map.nearestKSearch(Moved, 5, Found);
    Partners[I] = Found[0];
  }
}

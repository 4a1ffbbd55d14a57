struct Vec {
  float X, Y;
};
struct Tri {
  Vec A, B, C;
};

static float Edge(Vec A, Vec B, Vec P) {
  return (P.X - A.X) * (B.Y - A.Y) - (P.Y - A.Y) * (B.X - A.X);
}

void Locate(const Vec *Points, int N, const Tri *Faces, int M, int *Hits) {
  for (int I = 0; I < N; ++I) // expect: mesh-query
    for (int F = 0; F < M; ++F)
      if (Edge(Faces[F].A, Faces[F].B, Points[I]) > 0 && Edge(Faces[F].B, Faces[F].C, Points[I]) > 0)
        ++Hits[I];
}

struct Node {
  Node *Left, *Right;
  Tri Face;
  float Winding(Vec P) const {
    return Left ? Left->Winding(P) + Right->Winding(P) : Edge(Face.A, Face.B, P);
  }
};

void Walk(const Node &Root, const Vec *Points, int N, float *Out) {
  for (int I = 0; I < N; ++I) // expect: mesh-query
    Out[I] = Root.Winding(Points[I]);
}

void Areas(const Tri *Faces, int M, float *Out) {
  for (int F = 0; F < M; ++F)
    Out[F] = Edge(Faces[F].A, Faces[F].B, Faces[F].C);
}

// A product of slopes has the form of a determinant, but there is no triangle.
void Refine(const double *X, const double *Y, const double *Coarse, double *Fine, int Rows, int Columns) {
  for (int J = 1; J < Rows; ++J) // expect: element-loop
    for (int I = 1; I < Columns; ++I) {
      double Across = X[I] - X[0], Down = Y[J] - Y[0];
      double East = (Coarse[J * Columns + I] - Y[J]) / Across, South = (Coarse[J * Columns + I] - X[I]) / Down;
      Fine[2 * (J * Columns + I)] = East * Down - South * Across;
      Fine[2 * (J * Columns + I) + 1] = South * Down - East * Across;
    }
}

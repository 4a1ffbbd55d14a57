#include <cstdio>
#include <queue>
#include <set>
#include <vector>

void Label(const std::vector<std::vector<int>> &Edges, int Seed, std::vector<int> &Level) {
  std::queue<int> Todo;
  Todo.push(Seed);
  while (!Todo.empty()) { // expect: graph-labeling
    int At = Todo.front();
    Todo.pop();
    for (int Next : Edges[At])
      if (Level[Next] < 0) {
        Level[Next] = Level[At] + 1;
        Todo.push(Next);
      }
  }
}

void Relax(const int *From, const int *To, int N, int *Mark) {
  bool Changed;
  do { // expect: graph-labeling
    Changed = false;
    for (int E = 0; E < N; ++E)
      if (Mark[From[E]] < Mark[To[E]]) {
        Mark[To[E]] = Mark[From[E]];
        Changed = true;
      }
  } while (Changed);
}

void Show(const std::vector<std::vector<int>> &Edges, std::vector<int> &Seen) {
  std::queue<int> Todo;
  while (!Todo.empty()) {
    int At = Todo.front();
    Todo.pop();
    std::printf("%d\n", At);
    for (int Next : Edges[At])
      if (!Seen[Next]) {
        Seen[Next] = 1;
        Todo.push(Next);
      }
  }
}

int Order(const int *First, const int *Edges, int *Queue, int *Waiting) {
  int Head = 0, Tail = 1;
  while (Head < Tail) { // expect: graph-labeling
    int At = Queue[Head++];
    for (int E = First[At]; E < First[At + 1]; ++E)
      if (--Waiting[Edges[E]] == 0)
        Queue[Tail++] = Edges[E];
  }
  return Tail;
}

int Leaves(const int *First, const int *Children, int *Stack) {
  int Top = 1, Count = 0;
  while (Top > 0) {
    int At = Stack[--Top];
    Count += First[At] == First[At + 1];
    for (int E = First[At]; E < First[At + 1]; ++E)
      Stack[Top++] = Children[E];
  }
  return Count;
}

void FillUntilFull(const int *Slots, int Count, int *Out, int Size) {
  bool Full = false;
  while (!Full)
    for (int I = 0; I < Count; ++I) {
      if (Size > 0)
        Out[Slots[I]] = Size--;
      else
        Full = true;
    }
}

void Flood(const float *Ink, int *Labels, int *Stack, int W, int Seed) {
  int Top = 0;
  Stack[Top++] = Seed;
  while (Top > 0) { // expect: graph-labeling
    int P = Stack[--Top];
    Labels[P] = Seed;
    int Around[] = {P - 1, P + 1, P - W, P + W};
    for (int K = 0; K < 4; ++K)
      if (Ink[Around[K]] > 0 && Labels[Around[K]] < 0)
        Stack[Top++] = Around[K];
  }
}

static std::vector<int> Within(const std::vector<float> &X, const std::vector<float> &Y, int At, float R) {
  std::vector<int> Near;
  for (size_t I = 0; I < X.size(); ++I)
    if ((X[I] - X[At]) * (X[I] - X[At]) + (Y[I] - Y[At]) * (Y[I] - Y[At]) < R * R)
      Near.push_back(I);
  return Near;
}

struct Cloud {
  std::vector<float> X, Y;
  std::vector<int> Cluster;

  void Grow(int Seed, float R) {
    std::queue<int> Todo;
    Todo.push(Seed);
    while (!Todo.empty()) { // expect: graph-labeling
      int At = Todo.front();
      Todo.pop();
      for (int Next : Within(X, Y, At, R))
        if (Cluster[Next] < 0) {
          Cluster[Next] = Seed;
          Todo.push(Next);
        }
    }
  }
};

struct Forest {
  std::vector<int> Above;
  int find(int Node) {
    while (Above[Node] != Node)
      Node = Above[Node];
    return Node;
  }
};

void Link(std::vector<std::set<int>> &Edges, const int *Ends, int *Seen,
          int Count) {
  for (int I = 0; I < Count; ++I)
    Seen[I] = Edges[Ends[I]].find(I) != Edges[Ends[I]].end();
}

void Grow(const float *Depth, int Seed, std::set<int> &Region) {
  std::vector<int> Todo{Seed};
  while (!Todo.empty()) { // expect: graph-labeling
    int At = Todo.back();
    Todo.pop_back();
    for (int Next = At - 1; Next <= At + 1; Next += 2)
      if (Depth[Next] > 0 && Region.find(Next) == Region.end()) {
        Todo.push_back(Next);
        Region.insert(Next);
      }
  }
}

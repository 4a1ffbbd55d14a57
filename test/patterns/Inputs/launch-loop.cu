#include <vector>

__global__ void Sweep(float *X, int *Done) { *Done = X[threadIdx.x] > 0; }

void Start(float *X, int *Done) {
  Sweep<<<1, 64>>>(X, Done); // expect: cuda-incumbent
}

void Solve(float *X, int *Flag) {
  int Done = 0;
  while (!Done) { // expect: launch-loop
    Start(X, Flag);
    cudaMemcpy(&Done, Flag, sizeof(int), cudaMemcpyDeviceToHost);
  }
}

void Spread(float **X, int **Flag, int Count) {
  for (int D = 0; D < Count; ++D) {
    cudaSetDevice(D);
    Start(X[D], Flag[D]);
  }
}

void InPieces(float *X, int *Done, int Blocks) {
  int Most = Blocks < 65535 ? Blocks : 65535;
  for (int B = 0; B < Blocks; B += Most)
    Sweep<<<Most, 64>>>(X + 64 * B, Done); // expect: cuda-incumbent
}

void Node(float *X, int *Done) {
  while (ros::ok())
    Start(X, Done);
}

__global__ void fillPart(float *x) { x[threadIdx.x] = 0; }

void inShares(float *x, int n) {
  int shares = ceil(1.0f * n / 65535);
  for (int i = 0; i < shares; ++i)
    fillPart<<<65535, 1>>>(x + i * 65535); // expect: cuda-incumbent
}

__global__ void Deposit(int *Slots, int Room, int *Overflow) {}

struct Bins {
  int *Slots, *Overflow;
  int Room;
};

void Rebin(Bins *Into) {
  int Full = 1;
  while (Full > 0) {
    Deposit<<<64, 256>>>(Into->Slots, Into->Room, Into->Overflow); // expect: cuda-incumbent
    cudaMemcpy(&Full, Into->Overflow, sizeof(int), cudaMemcpyDeviceToHost);
    if (Full)
      Into->Room *= 2;
  }
}

void Deposits(Bins *Into, int Steps, bool Checks) {
  for (int Turn = 0; Turn < Steps; ++Turn) { // expect: launch-loop
    Deposit<<<64, 256>>>(Into->Slots, Turn, Into->Overflow);
    if (Checks)
      cudaDeviceSynchronize();
  }
}

__global__ void AddBlocks(float *Values, int Count) {}

void TreeSum(float *Values, int Count, int Block) {
  while (Count > 1) {
    AddBlocks<<<64, 256>>>(Values, Count); // expect: cuda-incumbent
    Count = (Count + Block - 1) / Block;
  }
}

void EachLayer(const std::vector<float *> &Layers, int Count) {
  for (size_t K = 0; K < Layers.size(); ++K)
    AddBlocks<<<64, 256>>>(Layers[K], Count); // expect: cuda-incumbent
}

void InBatches(float *Values, int Count, int Batch) {
  for (int First = 0; First < Count; First += Batch)
    AddBlocks<<<64, 256>>>(Values + First, min(Count - First, Batch)); // expect: cuda-incumbent
}

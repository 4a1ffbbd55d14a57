#define TILE 64
constexpr int kWide = 2048;

__global__ void fill(float *out) { out[threadIdx.x] = 0; }
__global__ void __launch_bounds__(256, 2) bounded(float *out) { out[0] = 0; }

static int blocks_for(int n, int threads) { return (n + threads - 1) / threads; }

static void start(float *out, int threads) {
  // CHECK: launches.cu:[[@LINE+2]]:3: warning: `fill` is launched with a block of 4096 along x, where the limit is 1024
  // CHECK: note: with the arguments of this call
  fill<<<1, threads>>>(out);
}

void beyond(float *out, int n) {
  start(out, 256);
  start(out, 4096);
  // CHECK: launches.cu:[[@LINE+1]]:3: warning: `fill` is launched with a block of 2048 along x
  fill<<<blocks_for(n, kWide), kWide>>>(out);
  dim3 square(TILE, TILE / 2);
  // CHECK: launches.cu:[[@LINE+1]]:3: warning: `fill` is launched with 2048 threads in a block, where the limit is 1024
  fill<<<n, square>>>(out);
  // CHECK: launches.cu:[[@LINE+1]]:3: warning: {{.*}} a block of 128 along z, where the limit is 64
  fill<<<n, dim3(1, 1, 128)>>>(out);
  dim3 grid;
  grid.x = n;
  grid.y = blocks_for(1 << 24, 128);
  // CHECK: launches.cu:[[@LINE+1]]:3: warning: {{.*}} a grid of 131072 along y, where the limit is 65535
  fill<<<grid, 128>>>(out);
  // CHECK: launches.cu:[[@LINE+1]]:3: warning: `bounded` is launched with 512 threads in a block, where its `__launch_bounds__` allow 256
  bounded<<<n, 512>>>(out);
  void *arguments[] = {&out};
  // CHECK: launches.cu:[[@LINE+1]]:3: warning: `bounded` is launched with 1024 threads
  cudaLaunchKernel((void *)bounded, dim3(n), dim3(32, 32), arguments, 0, 0);
}

// Nothing below is a hazard.

void choose(int &threads);

void within(float *out, int n, int most) {
  fill<<<1000000, 1024>>>(out);
  fill<<<dim3(n, 65535, 65535), dim3(4, 4, 64)>>>(out);
  bounded<<<n, 256>>>(out);
  fill<<<n, n>>>(out);
  int halved = 2048;
  halved /= 2;
  fill<<<n, halved>>>(out);
  int capped = 2048;
  if (capped > most)
    capped = most;
  fill<<<n, capped>>>(out);
  int chosen = 2048;
  choose(chosen);
  fill<<<n, chosen>>>(out);
  if (kWide <= 1024)
    fill<<<n, kWide>>>(out);
}

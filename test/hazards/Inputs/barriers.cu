#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__global__ void under_a_condition(float *out, int n) {
  __shared__ float tile[256];
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) {
    tile[threadIdx.x] = out[i];
    // CHECK: barriers.cu:[[@LINE+1]]:5: warning: only some threads of a block reach `__syncthreads()`: the condition `i < n` depends on the thread index
    __syncthreads();
  }
}

__global__ void in_a_strided_loop(float *out, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x) {
    out[i] += 1;
    // CHECK: barriers.cu:[[@LINE+1]]:5: warning: {{.*}} the loop's bound `i < n`
    __syncthreads();
  }
}

__device__ void settle() { __syncthreads(); }
__device__ float fold(float v) {
  settle();
  return v;
}
__device__ bool leads() { return threadIdx.x < 32; }

__global__ void in_a_callee(float *out) {
  if (leads())
    // CHECK: barriers.cu:[[@LINE+2]]:14: warning: only some threads of a block reach `__syncthreads()` in `fold`
    // CHECK: barriers.cu:[[@LINE-10]]:28: note: the barrier is here
    out[0] = fold(out[1]);
}

__device__ void wait_if(bool wanted) {
  if (wanted)
    // CHECK: barriers.cu:[[@LINE+1]]:5: warning: {{.*}} the condition `wanted`
    __syncthreads();
}
__global__ void through_an_argument(int n) {
  wait_if(n > 0);
  wait_if(threadIdx.x % 2 == 0);
}

__global__ void cooperative(float *out) {
  cg::thread_block block = cg::this_thread_block();
  if (block.thread_rank() == 0)
    // CHECK: barriers.cu:[[@LINE+1]]:5: warning: {{.*}}sync
    block.sync();
  else
    // CHECK: barriers.cu:[[@LINE+1]]:5: warning: {{.*}}sync
    cg::sync(block);
}

__global__ void after_a_break(const float *in, int n) {
  for (int k = 0; k < n; ++k) {
    // CHECK: barriers.cu:[[@LINE+1]]:5: warning: {{.*}} some jump past it on `in[threadIdx.x] < 0`
    __syncthreads();
    if (in[threadIdx.x] < 0)
      break;
  }
  __syncthreads();
}

__global__ void bound_chosen_by_thread(int n) {
  int rounds = 4;
  if (threadIdx.y > 1)
    rounds = n;
  while (rounds-- > 0)
    // CHECK: barriers.cu:[[@LINE+1]]:5: warning: {{.*}} the loop's bound
    __syncthreads();
}

__global__ void in_a_switch() {
  switch (threadIdx.x / 32) {
  case 0:
    // CHECK: barriers.cu:[[@LINE+1]]:5: warning:
    __syncthreads();
    break;
  }
}

__global__ void inside_a_reduction(float *out) {
  __shared__ float part[256];
  unsigned tid = threadIdx.x;
  for (unsigned s = 128; s > 0; s >>= 1)
    if (tid < s) {
      part[tid] += part[tid + s];
      // CHECK: barriers.cu:[[@LINE+1]]:7: warning:
      __syncthreads();
    }
}

__device__ int total(int v) { return __syncthreads_count(v); }
__device__ int total(float v) { return __syncthreads_count(v > 0); }
__global__ void through_overloads(int *out) {
  if (threadIdx.x & 1)
    // CHECK: barriers.cu:[[@LINE+1]]:14: warning: {{.*}} in `total`
    out[0] = total(1);
}

__global__ void early_return(float *out, int n) {
  if (threadIdx.x >= n)
    return;
  // LOW: barriers.cu:[[@LINE+1]]:3: warning: {{.*}} some return early on `threadIdx.x >= n`
  __syncthreads();
}

// Nothing below is a hazard.

__global__ void uniform(float *out, const int *counts, int n, bool flag) {
  __shared__ int again;
  __shared__ float part[256];
  int tid = threadIdx.x;
  if (blockIdx.x == 0 || flag)
    __syncthreads();
  for (int k = 0; k < counts[blockIdx.x]; ++k)
    __syncthreads();
  for (int s = blockDim.x / 2; s > 0; s /= 2) {
    if (tid < s)
      part[tid] += part[tid + s];
    __syncthreads();
  }
  if (tid == 0)
    again = n;
  __syncthreads();
  if (again)
    __syncthreads();
  while (__syncthreads_or(out[tid] > 0))
    __syncthreads();
  for (int base = 0; base < n; base += blockDim.x) {
    for (int k = 0; k < 4; ++k)
      if (base + tid >= n)
        break;
    __syncthreads();
  }
  int i = blockIdx.x * blockDim.x + tid;
  if (i - tid < n)
    __syncthreads();
  if (tid < blockDim.x && i / blockDim.x < n)
    __syncthreads();
  i = blockIdx.x;
  if (i < n)
    __syncthreads();
}

struct Cursor {
  int lane, count;
};
__device__ float clamped(float v) {
  if (v < 0)
    return 0;
  return v;
}
__device__ float reduce(cg::thread_block &block, float v, int rounds) {
  block.sync();
  return v;
}
__global__ void narrower(float *out, int n) {
  cg::thread_block block = cg::this_thread_block();
  auto tile = cg::tiled_partition<32>(block);
  if (threadIdx.x < 32) {
    __syncwarp();
    tile.sync();
    out[0] = cg::reduce(tile, out[1], cg::plus<float>());
  }
  out[threadIdx.x] = clamped(out[threadIdx.x]);
  Cursor at;
  at.lane = threadIdx.x;
  at.count = n;
  for (int k = 0; k < at.count; ++k)
    block.sync();
}

__global__ void whole_blocks() {
  for (int i = threadIdx.x; i < 1024; i += 256)
    __syncthreads();
  if (threadIdx.x < 256 && threadIdx.y == 0)
    __syncthreads();
}
void start() { whole_blocks<<<8, 256>>>(); }

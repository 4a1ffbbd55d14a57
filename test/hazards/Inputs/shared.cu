#define SIDE 128

__global__ void too_large(float *out) {
  // CHECK: shared.cu:[[@LINE+1]]:{{[0-9]+}}: warning: `too_large` declares 64 KiB of static shared memory, where the limit is 48 KiB on every device
  __shared__ float tile[SIDE][SIDE];
  out[0] = tile[0][0];
}

__device__ double scratch(int i) {
  // CHECK: shared.cu:[[@LINE+1]]:{{[0-9]+}}: warning: `with_a_callee` declares 56 KiB
  __shared__ double part[3072];
  return part[i];
}
__global__ void with_a_callee(double *out) {
  __shared__ float4 points[2048];
  out[0] = scratch(0) + scratch(1) + points[0].x;
}

struct Body {
  float3 position;
  double mass;
};
__global__ void padded(double *out) {
  // CHECK: shared.cu:[[@LINE+1]]:{{[0-9]+}}: warning: `padded` declares 96 KiB
  __shared__ Body bodies[4096];
  out[0] = bodies[0].mass;
}

union Scratch {
  float keys[8192];
  int ranks[8192];
};
__global__ void overlaid(float *out) {
  __shared__ Scratch scratch;
  out[0] = scratch.keys[0];
}

template <typename T, int Count> __global__ void generic(T *out) {
  // CHECK: shared.cu:[[@LINE+1]]:{{[0-9]+}}: warning: `generic` declares 64 KiB
  __shared__ T items[Count];
  out[0] = items[0];
}

__global__ void mixed(float *out) {
  __shared__ float fixed[8192];
  extern __shared__ float more[];
  out[0] = fixed[0] + more[0];
}
__global__ void raised(float *out) {
  extern __shared__ float more[];
  out[0] = more[0];
}
__global__ void full(float *out) {
  __shared__ float fixed[12288];
  out[0] = fixed[0];
}

void prepare() {
  cudaFuncSetAttribute(raised, cudaFuncAttributeMaxDynamicSharedMemorySize, 128 << 10);
  cudaFuncSetAttribute(mixed, cudaFuncAttributePreferredSharedMemoryCarveout, 100);
}

void start(float *out, double *wide, int bytes) {
  generic<float, 8192><<<1, 32>>>(out);
  generic<double, 8192><<<1, 32>>>(wide);
  full<<<1, 32>>>(out);
  mixed<<<1, 32, 4096 * sizeof(float)>>>(out);
  mixed<<<1, 32, bytes>>>(out);
  // CHECK: shared.cu:[[@LINE+1]]:3: warning: `mixed` is launched with 64 KiB of shared memory (32 KiB static, 32 KiB dynamic), where the limit is 48 KiB without the opt-in
  mixed<<<1, 32, 8192 * sizeof(float)>>>(out);
  // SM86: shared.cu:[[@LINE+1]]:3: warning: `raised` is launched with 128 KiB of shared memory, where the limit on sm_86 is 99 KiB
  raised<<<1, 32, 128 * 1024>>>(out);
  // ANY: shared.cu:[[@LINE+1]]:3: warning: `raised` is launched with 160 KiB of shared memory, where the opt-in allows 128 KiB
  raised<<<1, 32, 160 * 1024>>>(out);
  // ANY: shared.cu:[[@LINE+1]]:3: warning: `raised` is launched with 256 KiB of shared memory, where no device allows more than 227 KiB
  raised<<<1, 32, 256 * 1024>>>(out);
}

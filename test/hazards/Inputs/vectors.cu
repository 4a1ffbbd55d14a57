#define AS_FLOAT4(x) (reinterpret_cast<float4 *>(&(x))[0])

__global__ void misaligned(float *in, float4 *out, const char *bytes, int n) {
  __shared__ float tile[32][33];
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // CHECK: vectors.cu:[[@LINE+1]]:{{[0-9]+}}: warning: this `float4` needs 16-byte alignment, but its address is 4 past a multiple of 16
  out[i] = reinterpret_cast<const float4 *>(in + 1)[i];
  // CHECK: vectors.cu:[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} 8 past a multiple of 16
  *(float4 *)&in[4 * i + 2] = out[i];
  const float *shifted = in + 4 * n + 3;
  const float2 *pairs = (const float2 *)shifted;
  // CHECK: vectors.cu:[[@LINE+2]]:{{[0-9]+}}: warning: this `float2` needs 8-byte alignment
  // CHECK: vectors.cu:[[@LINE-2]]:{{[0-9]+}}: note: the pointer becomes one to `float2` here
  in[i] = pairs[i].x + pairs[i + 1].y;
  // CHECK: vectors.cu:[[@LINE+1]]:{{[0-9]+}}: warning: this `int4` {{.*}} 6 past
  in[i] = __ldg((const int4 *)(bytes + 16 * i + 6)).x;
  // CHECK: vectors.cu:[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} neighbouring threads are 12 bytes apart
  out[i] = *(const float4 *)(in + 3 * i);
  // CHECK: vectors.cu:[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} neighbouring threads are 132 bytes apart
  out[i] = reinterpret_cast<float4 &>(tile[threadIdx.y][4 * threadIdx.x]);
}

__global__ void copy4(const float *in, float4 *out) {
  // CHECK: vectors.cu:[[@LINE+2]]:{{[0-9]+}}: warning: {{.*}} 8 past a multiple of 16
  // CHECK: vectors.cu:[[@LINE+3]]:{{[0-9]+}}: note: the kernel is launched here
  out[threadIdx.x] = ((const float4 *)in)[threadIdx.x];
}
void from_the_host(float *in, float4 *out) { copy4<<<1, 32>>>(in + 2, out); }

// Nothing below is a hazard.

__device__ float4 after(const float *p) { return *(const float4 *)(p + 1); }

__global__ void aligned(float *in, float4 *out, const int *starts, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = ((const float4 *)in)[i + 1];
  out[i] = *((const float4 *)(in + 4) + 1);
  out[i] = AS_FLOAT4(in[i * 8 + 4]);
  out[i] = *(const float4 *)(in + n);
  out[i] = *(const float4 *)(in + starts[i] + 1);
  out[i] = after(in + 3);
  in[i] = ((const float3 *)(in + 1))[i].x + ((const float2 *)(in + 2))[i].x;
  if (i % 4 == 0)
    out[i] = *(const float4 *)(in + i);
  if (i == 0)
    out[i] = *(const float4 *)(in + i);
  for (int k = 4 * i; k < n; k += 4 * blockDim.x)
    out[i] = *(const float4 *)(in + k);
}

__global__ void skips_one(const float *in, float4 *out) { out[0] = *(const float4 *)(in + 1); }
void makes_up_for_it(float *in, float4 *out) { skips_one<<<1, 1>>>(in + 3, out); }

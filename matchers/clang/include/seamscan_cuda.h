// Stands in for what nvcc declares before the first line of a CUDA file.

#ifndef SEAMSCAN_CUDA_H
#define SEAMSCAN_CUDA_H

#define __CUDACC__ 1
// Eigen's device code needs the real toolkit.
#define EIGEN_NO_CUDA

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__
#define __grid_constant__
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))

// Kernels may then call the host's `sqrtf` and `printf`.
#pragma clang force_cuda_host_device begin

#include <assert.h>
#include <cuda_runtime.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

extern const uint3 threadIdx, blockIdx;
extern const dim3 blockDim, gridDim;
extern const int warpSize;

// What `<<<...>>>` calls.
extern "C" int __cudaPushCallConfiguration(dim3, dim3, size_t = 0, void * = 0);

void __syncthreads(), __syncwarp(...), __threadfence(), __threadfence_block(),
    __threadfence_system(), __trap();
int __syncthreads_and(...), __syncthreads_count(...), __syncthreads_or(...),
    __all_sync(...), __any_sync(...), __clz(...), __ffs(...), __popc(...),
    __mul24(...), __float2int_rd(...), __float2int_rn(...), __float2int_rz(...),
    __float_as_int(...);
unsigned __activemask(), __ballot_sync(...), __brev(...), __umul24(...),
    __float_as_uint(...);
float __fdividef(...), __frcp_rn(...), __fsqrt_rn(...), __saturatef(...),
    __int_as_float(...), __uint_as_float(...);
long long __double_as_longlong(...), clock64();
double __longlong_as_double(...);

// As templates, these give way to a project's own overloads.
#define SEAMSCAN_OF_VALUE(Name)                                                \
  template <class T, class... Rest> T Name(T, Rest...);
#define SEAMSCAN_OF_POINTER(Name)                                              \
  template <class T, class... Rest> T Name(const volatile T *, Rest...);
#define SEAMSCAN_OF_LANES(Name)                                                \
  SEAMSCAN_OF_VALUE(Name)                                                      \
  template <class T, class... Rest> T Name##_sync(unsigned, T, Rest...);
template <class A, class B> auto min(A X, B Y) -> decltype(X + Y);
template <class A, class B> auto max(A X, B Y) -> decltype(X + Y);
SEAMSCAN_OF_VALUE(rsqrt)
SEAMSCAN_OF_VALUE(rsqrtf)
SEAMSCAN_OF_POINTER(__ldg)
SEAMSCAN_OF_POINTER(__ldcs)
SEAMSCAN_OF_POINTER(__stcs)
SEAMSCAN_OF_POINTER(atomicAdd)
SEAMSCAN_OF_POINTER(atomicAnd)
SEAMSCAN_OF_POINTER(atomicCAS)
SEAMSCAN_OF_POINTER(atomicDec)
SEAMSCAN_OF_POINTER(atomicExch)
SEAMSCAN_OF_POINTER(atomicInc)
SEAMSCAN_OF_POINTER(atomicMax)
SEAMSCAN_OF_POINTER(atomicMin)
SEAMSCAN_OF_POINTER(atomicOr)
SEAMSCAN_OF_POINTER(atomicSub)
SEAMSCAN_OF_POINTER(atomicXor)
SEAMSCAN_OF_LANES(__shfl)
SEAMSCAN_OF_LANES(__shfl_down)
SEAMSCAN_OF_LANES(__shfl_up)
SEAMSCAN_OF_LANES(__shfl_xor)

#endif

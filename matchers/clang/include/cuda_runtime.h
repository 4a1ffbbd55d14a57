// Stands in for the CUDA runtime's header where there is no toolkit. It only
// has to let common code parse: a function that uses anything else is read by
// the fallback.

#ifndef SEAMSCAN_CUDA_RUNTIME_H
#define SEAMSCAN_CUDA_RUNTIME_H

// Projects test for these to learn that the runtime is declared.
#define __CUDA_RUNTIME_H__
#define __DRIVER_TYPES_H__
#define CUDART_VERSION 12000

#include <stddef.h>

#ifndef __CUDACC__
#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#endif
#define __forceinline__ inline
#define __align__(N) __attribute__((aligned(N)))

#define SEAMSCAN_VECTORS(Name, T)                                              \
  typedef struct Name##1 { T x; }                                              \
  Name##1;                                                                     \
  typedef struct Name##2 { T x, y; }                                           \
  Name##2;                                                                     \
  typedef struct Name##3 { T x, y, z; }                                        \
  Name##3;                                                                     \
  typedef struct Name##4 { T x, y, z, w; }                                     \
  Name##4;                                                                     \
  Name##2 make_##Name##2(T, T);                                                \
  Name##3 make_##Name##3(T, T, T);                                             \
  Name##4 make_##Name##4(T, T, T, T);
SEAMSCAN_VECTORS(char, signed char)
SEAMSCAN_VECTORS(uchar, unsigned char)
SEAMSCAN_VECTORS(short, short)
SEAMSCAN_VECTORS(ushort, unsigned short)
SEAMSCAN_VECTORS(int, int)
SEAMSCAN_VECTORS(uint, unsigned)
SEAMSCAN_VECTORS(long, long)
SEAMSCAN_VECTORS(float, float)
SEAMSCAN_VECTORS(double, double)

typedef struct dim3 {
  unsigned x, y, z;
#ifdef __cplusplus
  dim3(unsigned = 1, unsigned = 1, unsigned = 1);
  dim3(uint3);
#endif
} dim3;

typedef enum cudaError { cudaSuccess, cudaErrorNotReady = 600 } cudaError_t;
typedef enum cudaMemcpyKind {
  cudaMemcpyHostToHost,
  cudaMemcpyHostToDevice,
  cudaMemcpyDeviceToHost,
  cudaMemcpyDeviceToDevice,
  cudaMemcpyDefault
} cudaMemcpyKind;
enum {
  cudaEventBlockingSync,
  cudaEventDisableTiming,
  cudaHostAllocDefault,
  cudaHostAllocMapped,
  cudaHostAllocPortable,
  cudaStreamCaptureModeGlobal,
  cudaStreamDefault,
  cudaStreamNonBlocking
};
typedef struct CUstream_st *cudaStream_t;
typedef struct CUevent_st *cudaEvent_t;
typedef struct CUgraph_st *cudaGraph_t;
typedef struct CUgraphExec_st *cudaGraphExec_t;
typedef struct cudaArray *cudaArray_t;
typedef unsigned long long cudaTextureObject_t, cudaSurfaceObject_t;

typedef struct cudaDeviceProp {
  char name[256];
  int major, minor, multiProcessorCount, warpSize, clockRate;
  int maxThreadsPerBlock, maxThreadsPerMultiProcessor;
  int maxThreadsDim[3], maxGridSize[3];
  size_t totalGlobalMem, sharedMemPerBlock;
} cudaDeviceProp;

// Any arguments will do, so that every version of the runtime fits. In C an
// undeclared function is just that.
#ifdef __cplusplus
const char *cudaGetErrorName(...), *cudaGetErrorString(...);
cudaError_t cudaDeviceGetAttribute(...), cudaDeviceReset(...),
    cudaDeviceSynchronize(...), cudaEventCreate(...),
    cudaEventCreateWithFlags(...), cudaEventDestroy(...),
    cudaEventElapsedTime(...), cudaEventQuery(...), cudaEventRecord(...),
    cudaEventSynchronize(...), cudaFree(...), cudaFreeAsync(...),
    cudaFreeHost(...), cudaGetDevice(...), cudaGetDeviceCount(...),
    cudaGetDeviceProperties(...), cudaGetLastError(...), cudaGraphDestroy(...),
    cudaGraphExecDestroy(...), cudaGraphInstantiate(...), cudaGraphLaunch(...),
    cudaHostAlloc(...), cudaLaunchKernel(...), cudaMalloc(...),
    cudaMallocAsync(...), cudaMallocHost(...), cudaMallocManaged(...),
    cudaMallocPitch(...), cudaMemGetInfo(...), cudaMemcpy(...),
    cudaMemcpy2D(...), cudaMemcpyAsync(...), cudaMemcpyFromSymbol(...),
    cudaMemcpyToSymbol(...), cudaMemset(...), cudaMemsetAsync(...),
    cudaPeekAtLastError(...), cudaProfilerStart(...), cudaProfilerStop(...),
    cudaSetDevice(...), cudaStreamBeginCapture(...), cudaStreamCreate(...),
    cudaStreamCreateWithFlags(...), cudaStreamDestroy(...),
    cudaStreamEndCapture(...), cudaStreamQuery(...), cudaStreamSynchronize(...),
    cudaStreamWaitEvent(...), cudaThreadExit(...), cudaThreadSynchronize(...);
#endif

#endif

# The CUDA runtime and NVIDIA's libraries.
version: 1
library:
  - under: {"": cuda}
    roles:
      inert: >-
        cudaGet* cudaPeekAtLastError cudaDeviceGet* cudaMalloc* cudaFree* cudaHost* cudaEventCreate* cudaEventDestroy
        cudaEventRecord cudaStreamCreate* cudaStreamDestroy cudaStreamWaitEvent cudaFunc* cudaOccupancy* dim3
        cublasCreate* cublasDestroy* cublasSet* cublasGet* cublasLtCreate cublasLtMatmulDesc* cublasLtMatrixLayout*
        cublasLtMatmulPreference* cublasLtMatmulAlgo* cusolverDnCreate* cusolverDnDestroy* cusolverDnSet*
        cusparseCreate* cusparseDestroy* cusparseSet* cudnnCreate* cudnnDestroy* cudnnSet* cudnnGet* nvtx*
      transfer: cudaMemcpy*
      upload: cuMemcpyHtoD* cudaMemcpyToSymbol*
      download: cuMemcpyDtoH* cudaMemcpyFromSymbol*
      wait: >-
        cudaDeviceSynchronize cudaThreadSynchronize cudaStreamSynchronize cudaEventSynchronize cuCtxSynchronize
        cuStreamSynchronize
      launch: cudaLaunchKernel* cudaLaunchCooperativeKernel cuLaunchKernel*
      device-call: cudaMemset* thrust::* cub::* npp* curandGenerate*
      dense: cublas* cusolver* cusparse* cufftExec* cufftXtExec* cudnn* cutensor*
      select-device: cudaSetDevice cuCtxSetCurrent
      capture: cudaStreamBeginCapture cudaStreamEndCapture cudaGraph* cuGraph*
      clock: cudaEventElapsedTime
      array: thrust::device_vector
      alias: thrust::raw_pointer_cast thrust::device_pointer_cast
      atomic: atomicAdd atomicSub atomicMin atomicMax atomicOr atomicAnd atomicInc atomicExch atomicCAS

  - under: {"": none}
    roles:
      list: thrust::host_vector
      inert: thrust::make_* thrust::device_ptr thrust::counting_iterator thrust::plus thrust::get
      small-vector: >-
        float2 float3 float4 double2 double3 double4 make_float2 make_float3 make_float4 make_double2 make_double3
        glm::vec* glm::dvec* glm::mat*
      cross: glm::cross
      dot: glm::dot
      norm: glm::length glm::length2
      distance: glm::distance glm::distance2
      math: glm::normalize

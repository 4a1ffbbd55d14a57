# Finds a CUDA 13 toolkit: the one at CUDAToolkit_ROOT or CUDA_HOME, else the one
# whose nvcc is on PATH. Sets nvcc, cuda_includes, cuda_libraries and
# cuda_runtime, or else no_toolkit to the reason.
#
# CMake 3.25's own FindCUDAToolkit fails on a toolkit without nvToolsExt, which
# CUDA 13 dropped.

find_program(nvcc nvcc NO_CACHE PATH_SUFFIXES bin
  HINTS ${CUDAToolkit_ROOT} ENV CUDA_HOME PATHS /usr/local/cuda)
if(NOT nvcc)
  set(no_toolkit "there is no nvcc")
  return()
endif()
execute_process(COMMAND "${nvcc}" --version OUTPUT_VARIABLE nvcc_version)
if(NOT nvcc_version MATCHES "release 13\\.")
  set(no_toolkit "${nvcc} is not of CUDA 13")
  return()
endif()

file(REAL_PATH "${nvcc}" toolkit)
cmake_path(GET toolkit PARENT_PATH toolkit)
cmake_path(GET toolkit PARENT_PATH toolkit)
set(places "${toolkit}" "${toolkit}/extras/CUPTI"
           "${toolkit}/targets/${CMAKE_SYSTEM_PROCESSOR}-linux")
foreach(header cuda_runtime_api.h nvml.h cupti_callbacks.h)
  unset(folder)
  find_path(folder ${header} NO_CACHE HINTS ${places} PATH_SUFFIXES include)
  if(NOT folder)
    set(no_toolkit "${toolkit} lacks ${header}")
  endif()
  list(APPEND cuda_includes "${folder}")
endforeach()
find_library(cuda_runtime cudart_static NO_CACHE
  HINTS ${places} PATH_SUFFIXES lib64 lib)
if(NOT cuda_runtime)
  set(no_toolkit "${toolkit} lacks libcudart_static.a")
endif()
cmake_path(GET cuda_runtime PARENT_PATH cuda_libraries)

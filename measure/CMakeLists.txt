# The measurement backend. It needs no LLVM, so it also builds by itself:
#   cmake -S measure -B build && cmake --build build

if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  cmake_minimum_required(VERSION 3.25)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build")
  project(seamscan-measure VERSION 0.1.0 LANGUAGES CXX)
  set(CMAKE_CXX_STANDARD 20)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  set(CMAKE_CXX_VISIBILITY_PRESET hidden)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  set(SEAMSCAN_BUILD_MEASURE ON)
  find_package(nlohmann_json REQUIRED)
  find_package(yaml-cpp REQUIRED)
  find_package(Threads REQUIRED)
  function(seamscan_configure_target target)
    target_include_directories(${target} PUBLIC "${PROJECT_SOURCE_DIR}/..")
  endfunction()
endif()

# The plan's file, which `seamscan plan` reads too. It needs no toolkit.
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
add_library(seamscanPlanFile STATIC
  base/Files.cpp base/Text.cpp planfile/Bundle.cpp planfile/Scope.cpp
  planfile/Tree.cpp planfile/Plan.cpp planfile/PlanReader.cpp planfile/Yaml.cpp)
seamscan_configure_target(seamscanPlanFile)
target_link_libraries(seamscanPlanFile PRIVATE OpenSSL::Crypto)
target_include_directories(seamscanPlanFile PRIVATE
  $<TARGET_PROPERTY:yaml-cpp,INTERFACE_INCLUDE_DIRECTORIES>)

set(SEAMSCAN_BUILD_MEASURE AUTO CACHE STRING
    "Build seamscan-measure: ON, OFF, or AUTO where a CUDA toolkit is found")
unset(SEAMSCAN_NVCC CACHE)
if(NOT SEAMSCAN_BUILD_MEASURE)
  return()
endif()
include(Toolkit.cmake)
if(no_toolkit AND SEAMSCAN_BUILD_MEASURE STREQUAL AUTO)
  message(STATUS "seamscan-measure is not built: ${no_toolkit}")
  return()
elseif(no_toolkit)
  message(FATAL_ERROR "seamscan-measure needs a CUDA 13 toolkit: ${no_toolkit}")
endif()

# For the tests, which build CUDA programs of their own.
set(SEAMSCAN_NVCC "${nvcc}" CACHE INTERNAL "")

# Only the headers of the driver, NVML and CUPTI are used. Their libraries are
# loaded at run time, so the program starts on a host that has none.
add_library(seamscan::CudaHeaders INTERFACE IMPORTED)
target_include_directories(seamscan::CudaHeaders INTERFACE ${cuda_includes})
target_link_libraries(seamscan::CudaHeaders INTERFACE
  Threads::Threads ${CMAKE_DL_LIBS})

# Both binaries are copied to other hosts, and the agent is loaded into programs
# that bring a C++ library of their own.
set(portable -static-libstdc++ -static-libgcc
  LINKER:--exclude-libs,ALL LINKER:--gc-sections LINKER:--as-needed)

add_library(SeamscanAgent MODULE
  agent/Agent.cpp agent/Counters.cpp agent/Driver.cpp base/Text.cpp device/Nvml.cpp)
seamscan_configure_target(SeamscanAgent)
target_link_libraries(SeamscanAgent PRIVATE seamscan::CudaHeaders)
target_link_options(SeamscanAgent PRIVATE ${portable} -s)
set_target_properties(SeamscanAgent PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

# One small file is all that needs nvcc, so CUDA is not among the project's
# languages, and its host compiler need not be the project's.
add_custom_command(OUTPUT Kernels.o
  COMMAND "${nvcc}" -std=c++20 -O2 -arch=all-major
          -Xcompiler=-fPIC "-I${CMAKE_CURRENT_SOURCE_DIR}/.."
          -c "${CMAKE_CURRENT_SOURCE_DIR}/device/Kernels.cu" -o Kernels.o
  DEPENDS device/Kernels.cu device/Kernels.h
  VERBATIM)

include(Payload.cmake)
file(GLOB_RECURSE runtime CONFIGURE_DEPENDS
     RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" python/*.py)
seamscan_payload(Payload.cpp
  "${CMAKE_CURRENT_BINARY_DIR}/libSeamscanAgent.so" agent/seamscan_timer.h
  report/page/report.css ${runtime})

add_executable(seamscan-measure
  base/Process.cpp device/Device.cpp device/DeviceLock.cpp device/Nvml.cpp
  device/Probe.cpp
  run/Patches.cpp run/Progress.cpp run/Runner.cpp run/Scratch.cpp cli/Doctor.cpp
  stages/Ceiling.cpp stages/Correctness.cpp stages/Profile.cpp stages/Session.cpp
  stages/Timing.cpp
  report/Closing.cpp report/Markdown.cpp report/Regimes.cpp report/Report.cpp
  report/SeamSection.cpp
  report/State.cpp report/Validate.cpp stages/Measure.cpp stages/Outputs.cpp
  stages/Terms.cpp
  cli/Main.cpp records/Figures.cpp records/Folder.cpp records/Json.cpp
  records/Records.cpp
  report/page/Chart.cpp report/page/Page.cpp report/page/Plots.cpp
  "${CMAKE_CURRENT_BINARY_DIR}/Kernels.o" "${CMAKE_CURRENT_BINARY_DIR}/Payload.cpp")
seamscan_configure_target(seamscan-measure)
add_dependencies(seamscan-measure SeamscanAgent)
target_compile_definitions(seamscan-measure PRIVATE
  "SEAMSCAN_VERSION=\"${PROJECT_VERSION}\""
  "SEAMSCAN_CUPTI_FOLDER=\"${cuda_libraries}\"")
# Its time is the workload's, so time spent optimising it would be wasted.
target_compile_options(seamscan-measure PRIVATE -O0)
# Each distribution has another version of this library.
find_library(SEAMSCAN_YAML_ARCHIVE libyaml-cpp.a)
target_link_libraries(seamscan-measure PRIVATE seamscanPlanFile
  $<IF:$<BOOL:${SEAMSCAN_YAML_ARCHIVE}>,${SEAMSCAN_YAML_ARCHIVE},yaml-cpp>
  nlohmann_json::nlohmann_json seamscan::CudaHeaders "${cuda_runtime}" rt)
target_link_options(seamscan-measure PRIVATE ${portable})
install(TARGETS seamscan-measure OPTIONAL)

cmake_minimum_required(VERSION 3.25)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build")
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "")

project(seamscan VERSION 0.1.0 LANGUAGES C CXX)

option(SEAMSCAN_BUILD_TESTS "Build the tests" ON)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(Toolchain)
include(Fuzz)
include(Dependencies)
include(TreeSitter)
include(Targets)

# In the order of the flow; see docs/architecture.md.
add_subdirectory(lib/ir)
add_subdirectory(lib/seam)
add_subdirectory(lib/source)
add_subdirectory(matchers/syntax)
add_subdirectory(matchers/fallback)
add_subdirectory(matchers)
add_subdirectory(matchers/python)

add_subdirectory(lib/files)
add_subdirectory(lib/store)
add_subdirectory(lib/workers)
if(TARGET seamscanCxx AND TARGET seamscanEngine AND TARGET seamscanGates)
  add_subdirectory(lib/lower)
  add_subdirectory(lib/pipeline)
  add_subdirectory(lib/output)
  add_subdirectory(tools/seamscan)
endif()

if(SEAMSCAN_BUILD_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()

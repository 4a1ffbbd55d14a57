# A cached module is valid for as long as the code that made it is unchanged.
# Each front end has its own hash, and the analyses are in neither.
set(top "${PROJECT_SOURCE_DIR}")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS
  "${top}/lib/ir/*" "${top}/lib/source/*" "${top}/matchers/*")
list(FILTER sources EXCLUDE REGEX "/CMakeLists.txt$|/lib/ir/Print[^/]*$")
list(APPEND sources
  "${top}/cmake/TreeSitter.cmake" "${top}/lib/lower/FileLowerer.cpp"
  "${top}/lib/lower/Includes.cpp" "${top}/lib/store/Bytes.h"
  "${top}/lib/store/Serialize.cpp")
set(python_sources ${sources})
list(FILTER python_sources EXCLUDE REGEX
  "/matchers/(build/|clang/|fallback/|Cxx[^/]*$)")
set(cxx_sources ${sources})
list(FILTER cxx_sources EXCLUDE REGEX "/matchers/python/")

# Cached findings may rest on any part of the libraries.
file(GLOB_RECURSE analysis_sources CONFIGURE_DEPENDS
  "${top}/lib/*" "${top}/patterns/*")

set(version "${CMAKE_CURRENT_BINARY_DIR}/Version.cpp")
add_custom_command(OUTPUT "${version}"
  COMMAND "${CMAKE_COMMAND}" "-DPYTHON=${python_sources}"
          "-DCXX=${cxx_sources}" "-DCLANG=${LLVM_PACKAGE_VERSION}"
          "-DANALYSIS=${analysis_sources}"
          "-DTEMPLATE=${CMAKE_CURRENT_SOURCE_DIR}/Version.cpp.in"
          "-DOUTPUT=${version}" -P "${top}/cmake/HashSources.cmake"
  DEPENDS ${sources} ${analysis_sources} "${top}/cmake/HashSources.cmake"
  VERBATIM)
set_property(SOURCE "${version}" PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)

seamscan_library(seamscanLower
  SOURCES
    FileLowerer.cpp
    Includes.cpp
    Lower.cpp
    "${version}"
  USES seamscanComments seamscanCxx seamscanPython seamscanStore seamscanWorkers)

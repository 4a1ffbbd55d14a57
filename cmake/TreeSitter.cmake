# tree-sitter's runtime and grammars, from their makers' npm archives. Only the
# C sources are compiled. Debian's runtime is too old for these grammars, and
# the Python grammar's source archive on PyPI lacks its scanner.

if(DEFINED ENV{XDG_CACHE_HOME})
  set(cache_home "$ENV{XDG_CACHE_HOME}")
else()
  set(cache_home "$ENV{HOME}/.cache")
endif()
set(SEAMSCAN_ARCHIVE_DIR "${cache_home}/seamscan-build" CACHE PATH
    "Where downloaded archives are kept; put them here to build offline")

# Unpacks NAME@VERSION into the build folder and sets NAME_DIR. A scoped
# package's full name follows the hash.
function(seamscan_npm_package name version sha256)
  set(package ${ARGN} ${name})
  list(GET package 0 package)
  set(archive "${SEAMSCAN_ARCHIVE_DIR}/${name}-${version}.tgz")
  set(folder "${PROJECT_BINARY_DIR}/third-party/${name}-${version}")
  set(${name}_DIR "${folder}/package" PARENT_SCOPE)
  if(EXISTS "${folder}/unpacked")
    return()
  endif()
  if(NOT EXISTS "${archive}")
    find_program(SEAMSCAN_NPM npm)
    if(NOT SEAMSCAN_NPM)
      message(FATAL_ERROR "npm is needed to download ${name} ${version}. "
                          "Install it, or provide ${archive}.")
    endif()
    message(STATUS "Downloading ${name} ${version}")
    file(MAKE_DIRECTORY "${SEAMSCAN_ARCHIVE_DIR}")
    execute_process(
      COMMAND "${SEAMSCAN_NPM}" pack --loglevel=error "${package}@${version}"
      WORKING_DIRECTORY "${SEAMSCAN_ARCHIVE_DIR}"
      OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
  endif()
  file(SHA256 "${archive}" found)
  if(NOT found STREQUAL sha256)
    message(FATAL_ERROR "${archive} has SHA-256 ${found}, not ${sha256}. "
                        "Delete it and configure again.")
  endif()
  file(ARCHIVE_EXTRACT INPUT "${archive}" DESTINATION "${folder}")
  file(TOUCH "${folder}/unpacked")
endfunction()

seamscan_npm_package(tree-sitter 0.25.1
  07aeba8dd71630e7e72b2d4ca3bd2680c3471824100cc5ebff44e78a6ed0b6d3)
seamscan_npm_package(tree-sitter-python 0.25.0
  63b76b3fa8181fd79eaad4abcdb21e2babcb504dbfc7710a89934fa456d26096)
seamscan_npm_package(tree-sitter-cuda 0.21.1
  53b5c000d5a61618a2ec614adcd94cfd9d5a2e8f6cf61258b623a130507542a4)

set(runtime "${tree-sitter_DIR}/vendor/tree-sitter/lib")
add_library(tree-sitter STATIC "${runtime}/src/lib.c")
target_include_directories(tree-sitter SYSTEM PUBLIC "${runtime}/include")
target_include_directories(tree-sitter PRIVATE "${runtime}/src")
target_compile_options(tree-sitter PRIVATE -w -fvisibility=hidden $<$<CONFIG:Release>:-O3>)

foreach(grammar tree-sitter-python tree-sitter-cuda)
  set(source "${${grammar}_DIR}/src")
  add_library(${grammar} STATIC "${source}/parser.c" "${source}/scanner.c")
  target_include_directories(${grammar} PRIVATE "${source}")
  target_compile_options(${grammar} PRIVATE -w)
  target_link_libraries(${grammar} PUBLIC tree-sitter)
endforeach()

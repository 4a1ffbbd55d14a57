# With SEAMSCAN_FUZZ, everything is built for libFuzzer under AddressSanitizer
# and UBSan. That needs Clang's runtime (libclang-rt-22-dev on Debian) and a
# build folder of its own.

option(SEAMSCAN_FUZZ "Build the fuzzers, and all else with sanitizers" OFF)

if(SEAMSCAN_FUZZ)
  add_compile_options(-g1 -fsanitize=fuzzer-no-link,address,undefined
                      -fno-sanitize-recover=undefined -D_GLIBCXX_ASSERTIONS)
  # tree-sitter calls its scanners through pointers of a wider type.
  add_compile_options("$<$<COMPILE_LANGUAGE:C>:-fno-sanitize=function>")
  add_link_options(-fsanitize=address,undefined)
endif()

# seamscan_fuzzer(NAME SOURCES aFuzzer.cpp... USES target...)
# Without SEAMSCAN_FUZZ it is only known to the linters.
function(seamscan_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;USES")
  if(SEAMSCAN_FUZZ)
    add_executable(${name} ${ARG_SOURCES})
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name} OBJECT EXCLUDE_FROM_ALL ${ARG_SOURCES})
  endif()
  seamscan_configure_target(${name})
  target_link_libraries(${name} PRIVATE ${ARG_USES})
endfunction()

# With SEAMSCAN_SANITIZE, everything is built under AddressSanitizer and UBSan,
# and for libFuzzer. tools/sanitize does that in a build folder of its own.

option(SEAMSCAN_SANITIZE "Build with sanitizers, and build the fuzzers" OFF)

if(SEAMSCAN_SANITIZE)
  add_compile_options(-O1 -g1 -fsanitize=fuzzer-no-link,address,undefined
                      -fno-sanitize-recover=undefined -D_GLIBCXX_ASSERTIONS)
  # tree-sitter calls its scanners through pointers of a wider type.
  add_compile_options("$<$<COMPILE_LANGUAGE:C>:-fno-sanitize=function>")
  add_link_options(-fsanitize=address,undefined)
endif()

# seamscan_fuzzer(NAME USES target...) builds NAMEFuzzer.cpp. Without
# SEAMSCAN_SANITIZE it is only known to the linters.
function(seamscan_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "USES")
  set(target ${name}Fuzzer)
  if(SEAMSCAN_SANITIZE)
    add_executable(${target} ${target}.cpp Entry.cpp)
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${target} OBJECT EXCLUDE_FROM_ALL ${target}.cpp Entry.cpp)
  endif()
  seamscan_configure_target(${target})
  target_link_libraries(${target} PRIVATE ${ARG_USES})
endfunction()

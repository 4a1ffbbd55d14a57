# How the project's own targets are made.

# Half of a file's compile time goes on library headers, so a target's files are
# compiled and linted in batches. Names local to a file must therefore be unique
# in its folder. Larger batches would save little and slow every edit.
set(SEAMSCAN_BATCH_SIZE 5 CACHE STRING "Source files compiled as one")

function(seamscan_configure_target target)
  set_target_properties(${target} PROPERTIES
    UNITY_BUILD ON
    UNITY_BUILD_BATCH_SIZE ${SEAMSCAN_BATCH_SIZE})
  # Without the checkout's path in __FILE__, clones share ccache's objects.
  target_compile_options(${target} PRIVATE
    "$<$<COMPILE_LANGUAGE:CXX>:-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=>")
  target_include_directories(${target} PUBLIC "${PROJECT_SOURCE_DIR}")
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wno-missing-field-initializers)
endfunction()

# seamscan_library(NAME SOURCES a.cpp... [USES target...])
# One folder is one library, and USES names all that it may include.
function(seamscan_library name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;USES")
  add_library(${name} STATIC ${ARG_SOURCES})
  seamscan_configure_target(${name})
  target_link_libraries(${name} PUBLIC ${ARG_USES})
endfunction()

# seamscan_unit_test(NAME SOURCES aTest.cpp... USES target...)
function(seamscan_unit_test name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" "SOURCES;USES")
  add_executable(${name} ${ARG_SOURCES})
  seamscan_configure_target(${name})
  # GoogleTest's macros take longer to optimise than the tests take to run.
  target_compile_options(${name} PRIVATE -O0)
  target_link_libraries(${name} PRIVATE ${ARG_USES} GTest::gtest_main)
  set_target_properties(${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/test/bin")
  add_test(NAME ${name} COMMAND ${name})
endfunction()

# seamscan_embed(TARGET NAMESPACE ns FUNCTION name FILES file...)
# Builds text files into TARGET and defines
#   std::span<const seamscan::EmbeddedFile> ns::name();
# which the caller declares, including "lib/ir/Embedded.h".
function(seamscan_embed target)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "NAMESPACE;FUNCTION" "FILES")
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${ARG_FUNCTION}.cpp")
  set(script "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake")
  add_custom_command(OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${output}"
            "-DNAMESPACE=${ARG_NAMESPACE}" "-DFUNCTION=${ARG_FUNCTION}"
            "-DFILES=${ARG_FILES}" -P "${script}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    DEPENDS ${ARG_FILES} "${script}"
    VERBATIM)
  target_sources(${target} PRIVATE "${output}")
  set_property(SOURCE "${output}" PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

seamscan_library(seamscanSyntax
  SOURCES
    Internals.cpp
    Query.cpp
    Tree.cpp
  USES seamscanIR tree-sitter seamscan::LLVM)
target_include_directories(seamscanSyntax SYSTEM PRIVATE
  "${tree-sitter_DIR}/vendor/tree-sitter")
# The private headers define macros with common names.
set_property(SOURCE Internals.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)

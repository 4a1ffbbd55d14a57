seamscan_library(seamscanSyntax
  SOURCES
    Query.cpp
    Tree.cpp
  USES seamscanIR tree-sitter seamscan::LLVM)

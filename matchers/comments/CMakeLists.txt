seamscan_library(seamscanComments
  SOURCES
    Comments.cpp
    Suppressions.cpp
  USES seamscanFallback seamscan::LLVM)

seamscan_library(seamscanFiles
  SOURCES
    Classify.cpp
    Ignore.cpp
    Paths.cpp
    Root.cpp
    Walk.cpp
  USES seamscanIR seamscan::LLVM)

seamscan_library(seamscanWorkers
  SOURCES
    Board.cpp
    Process.cpp
    Workers.cpp
  USES seamscan::LLVM)

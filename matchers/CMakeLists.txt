seamscan_library(seamscanCxx
  SOURCES
    Cxx.cpp
    build/Resolver.cpp
  USES seamscanIR seamscanFallback seamscan::LLVM)

seamscan_library(seamscanIR
  SOURCES
    Builder.cpp
    Kinds.cpp
    Module.cpp
    Print.cpp)

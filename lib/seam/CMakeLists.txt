seamscan_library(seamscanSeam
  SOURCES
    Seam.cpp
  USES seamscanIR)

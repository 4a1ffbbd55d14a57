seamscan_library(seamscanPatch
  SOURCES Patch.cpp
  USES seamscan::LLVM fmt::fmt)

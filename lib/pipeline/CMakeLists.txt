seamscan_library(seamscanPipeline
  SOURCES
    Checks.cpp
    Coverage.cpp
    Names.cpp
    Pipeline.cpp
    Shard.cpp
  USES seamscanEngine seamscanGates seamscanHazards seamscanLower fmt::fmt)

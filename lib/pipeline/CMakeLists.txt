seamscan_library(seamscanPipeline
  SOURCES
    Checks.cpp
    Coverage.cpp
    Findings.cpp
    Names.cpp
    Pipeline.cpp
    Shard.cpp
    Baseline.cpp
    Rules.cpp
    Suppress.cpp
  USES seamscanEngine seamscanFit seamscanGates seamscanHazards seamscanLower seamscanRules
       fmt::fmt)

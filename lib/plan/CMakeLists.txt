seamscan_library(seamscanPlan
  SOURCES
    Draft.cpp
    Timer.cpp
  USES seamscanGates seamscanPatch seamscanPlanFile yaml-cpp fmt::fmt)

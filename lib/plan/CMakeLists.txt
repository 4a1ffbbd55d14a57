seamscan_library(seamscanPlan
  SOURCES
    Draft.cpp
    Timer.cpp
  USES seamscanGates seamscanPlanFile yaml-cpp fmt::fmt)

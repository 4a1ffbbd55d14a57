seamscan_library(seamscanRules
  SOURCES
    Apply.cpp
    Read.cpp
  USES seamscanPatterns)

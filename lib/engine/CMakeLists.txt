seamscan_library(seamscanEngine
  SOURCES
    Engine.cpp
    LookUp.cpp
    Places.cpp
    Regions.cpp
    Contract.cpp
    SourceFacts.cpp
    Report.cpp
  USES seamscanPatterns Threads::Threads)

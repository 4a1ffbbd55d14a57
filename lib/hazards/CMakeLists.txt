seamscan_library(seamscanHazards
  SOURCES
    Calls.cpp
    Expressions.cpp
    Statements.cpp
    Types.cpp
    Value.cpp
    DivergentBarrier.cpp
    Findings.cpp
    LaunchLimits.cpp
    MisalignedVector.cpp
    SharedMemory.cpp
    Hazards.cpp
    Integer.cpp
    Limits.cpp
  USES seamscanEngine fmt::fmt)

seamscan_library(seamscanOutput
  SOURCES
    Console.cpp
    Dump.cpp
    Explain.cpp
    Json.cpp
    JsonWriter.cpp
    Sarif.cpp
    Summary.cpp
    Text.cpp
  USES seamscanPipeline fmt::fmt)
set_property(SOURCE Sarif.cpp APPEND PROPERTY
  COMPILE_DEFINITIONS "SEAMSCAN_VERSION=\"${PROJECT_VERSION}\"")

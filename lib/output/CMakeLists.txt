seamscan_library(seamscanOutput
  SOURCES
    Console.cpp
    Dump.cpp
    Explain.cpp
    Json.cpp
    JsonWriter.cpp
    Summary.cpp
    Text.cpp
  USES seamscanPipeline fmt::fmt)

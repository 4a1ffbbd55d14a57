seamscan_library(seamscanStore
  SOURCES
    Bytes.cpp
    Cache.cpp
    Serialize.cpp
  USES seamscanFiles)

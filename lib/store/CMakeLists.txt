seamscan_library(seamscanStore
  SOURCES
    Bytes.cpp
    Cache.cpp
    Seams.cpp
    Serialize.cpp
  USES seamscanFiles seamscanSeam)

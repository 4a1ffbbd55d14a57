seamscan_library(seamscanConfig
  SOURCES
    Config.cpp
    Quantity.cpp
    Statement.cpp
    TextFile.cpp
    Yaml.cpp
  USES seamscanSeam seamscan::LLVM yaml-cpp)

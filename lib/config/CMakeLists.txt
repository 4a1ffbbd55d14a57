seamscan_library(seamscanConfig
  SOURCES
    Config.cpp
    Quantity.cpp
    Statement.cpp
    TextFile.cpp
    Wording.cpp
    Yaml.cpp
  USES seamscanFiles seamscanSeam seamscan::LLVM yaml-cpp)

find_package(Iconv REQUIRED)

seamscan_library(seamscanSource
  SOURCES
    Notebook.cpp
    Source.cpp
  USES seamscan::LLVM nlohmann_json::nlohmann_json Iconv::Iconv)

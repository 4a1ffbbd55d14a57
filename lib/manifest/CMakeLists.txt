find_package(tomlplusplus REQUIRED)

seamscan_library(seamscanManifest
  SOURCES
    CMake.cpp
    Index.cpp
    Manifest.cpp
    Pyproject.cpp
  USES seamscanConfig tomlplusplus::tomlplusplus)
seamscan_embed(seamscanManifest NAMESPACE seamscan::manifest
  FUNCTION baselineFiles FILES baselines.yaml)

add_executable(seamscan
  Backend.cpp
  CommandLine.cpp
  Dump.cpp
  Explain.cpp
  Help.cpp
  Init.cpp
  Lsp.cpp
  Main.cpp
  Merge.cpp
  Parse.cpp
  Plan.cpp
  Prototype.cpp
  Reporting.cpp
  Review.cpp
  Rules.cpp
  Scan.cpp
  ScanFlags.cpp
  Scanning.cpp
  Shell.cpp
  Streams.cpp)
seamscan_configure_target(seamscan)
target_link_libraries(seamscan PRIVATE
  seamscanAuthoring seamscanLsp seamscanOutput seamscanPlan seamscanPrototype
  seamscanReview CLI11::CLI11)
set_property(SOURCE Main.cpp APPEND PROPERTY
  COMPILE_DEFINITIONS "SEAMSCAN_VERSION=\"${PROJECT_VERSION}\"")
set(packaging "${PROJECT_SOURCE_DIR}/packaging")
file(GLOB completions "${packaging}/completions/seamscan.*")
seamscan_embed(seamscan NAMESPACE seamscan::cli FUNCTION shellFiles
  FILES ${completions} "${packaging}/manual.1.in")

install(TARGETS seamscan)

add_executable(seamscan
  CommandLine.cpp
  Dump.cpp
  Explain.cpp
  Init.cpp
  Lsp.cpp
  Main.cpp
  Merge.cpp
  Parse.cpp
  Reporting.cpp
  Review.cpp
  Rules.cpp
  Scan.cpp
  ScanFlags.cpp
  Streams.cpp
  Backend.cpp
  Plan.cpp
  Help.cpp
  Shell.cpp
  Prototype.cpp)
seamscan_configure_target(seamscan)
target_link_libraries(seamscan PRIVATE seamscanOutput seamscanPrototype seamscanPlan seamscanReview
  CLI11::CLI11)
target_link_libraries(seamscan PRIVATE seamscanAuthoring seamscanLsp)
set_property(SOURCE Main.cpp APPEND PROPERTY
  COMPILE_DEFINITIONS "SEAMSCAN_VERSION=\"${PROJECT_VERSION}\"")
set(packaging "${PROJECT_SOURCE_DIR}/packaging")
file(GLOB completions "${packaging}/completions/seamscan.*")
seamscan_embed(seamscan NAMESPACE seamscan::cli FUNCTION shellFiles
  FILES ${completions} "${packaging}/manual.1.in")

install(TARGETS seamscan)

add_executable(lower-cxx LowerCxx.cpp)
seamscan_configure_target(lower-cxx)
target_link_libraries(lower-cxx PRIVATE seamscanCxx)
set_target_properties(lower-cxx PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/test/bin")

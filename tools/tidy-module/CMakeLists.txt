# clang-tidy itself supplies the symbols of its interface when it loads this.
add_library(SeamscanTidy MODULE Module.cpp UnitScan.cpp)
seamscan_configure_target(SeamscanTidy)
target_link_libraries(SeamscanTidy PRIVATE seamscanOutput seamscan::Clang)

install(TARGETS SeamscanTidy LIBRARY DESTINATION lib COMPONENT tidy OPTIONAL)

# The libraries that come from the system.

find_package(LLVM 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)

add_library(seamscan::LLVM INTERFACE IMPORTED)
target_include_directories(seamscan::LLVM INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(seamscan::LLVM INTERFACE LLVM)

find_library(SEAMSCAN_CLANG_LIBRARY clang-cpp HINTS ${LLVM_LIBRARY_DIRS} REQUIRED)
add_library(seamscan::Clang INTERFACE IMPORTED)
target_link_libraries(seamscan::Clang INTERFACE
  "${SEAMSCAN_CLANG_LIBRARY}" seamscan::LLVM)

seamscan_library(seamscanCxx
  SOURCES
    Cxx.cpp
    build/Command.cpp
    build/Database.cpp
    build/Headers.cpp
    build/Language.cpp
    build/Resolver.cpp
    build/Search.cpp
  USES seamscanClang seamscanFallback seamscanIR seamscan::LLVM)
set_target_properties(seamscanCxx PROPERTIES UNITY_BUILD_BATCH_SIZE 7)

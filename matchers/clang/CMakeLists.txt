seamscan_library(seamscanClang
  SOURCES
    Damage.cpp
    Declarations.cpp
    Expressions.cpp
    Names.cpp
    Places.cpp
    Rules.cpp
    Statements.cpp
    Reader.cpp
    Invocation.cpp
    Preamble.cpp
    Toolchain.cpp
  USES seamscanFallback seamscan::Clang ${CMAKE_DL_LIBS})
# Clang's headers cost more than all of the code here, once for each batch.
set_target_properties(seamscanClang PROPERTIES UNITY_BUILD_BATCH_SIZE 7)
target_compile_definitions(seamscanClang PRIVATE
  "SEAMSCAN_LLVM_LIBRARY_DIR=\"${LLVM_LIBRARY_DIR}\"")
seamscan_embed(seamscanClang NAMESPACE seamscan::ast FUNCTION standIns
  FILES include/cuda_runtime.h include/omp.h include/seamscan_cuda.h)

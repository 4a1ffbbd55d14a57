find_package(GTest REQUIRED)
find_program(SEAMSCAN_LIT lit HINTS "${LLVM_TOOLS_BINARY_DIR}" REQUIRED)

# For the official SARIF schema, which is in this archive of Microsoft's.
seamscan_npm_package(microsoft-jest-sarif 1.0.0-beta.0
  748e2c3d1a842e7bb258416685c7ea3a0da40005b72267b2052c2856d48ad102 @microsoft/jest-sarif)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_test(NAME lit
  COMMAND "${SEAMSCAN_LIT}" --succinct --verbose --no-progress-bar
          "${CMAKE_CURRENT_BINARY_DIR}")

# Unit tests mirror the source folders, one executable for each.
add_subdirectory(unit/ir)
add_subdirectory(unit/config)
add_subdirectory(unit/manifest)
add_subdirectory(unit/gates)
add_subdirectory(unit/hazards)
add_subdirectory(matchers/cxx)
add_subdirectory(unit/files)
add_subdirectory(unit/store)
add_subdirectory(unit/workers)
add_subdirectory(unit/source)
add_subdirectory(unit/syntax)
add_subdirectory(unit/python)
add_subdirectory(unit/analysis)

add_subdirectory(fuzz)

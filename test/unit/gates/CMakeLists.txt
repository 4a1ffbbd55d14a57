seamscan_unit_test(GateTests
  SOURCES GatesTest.cpp ProfileTest.cpp ProseTest.cpp
  USES seamscanGates)
target_compile_definitions(GateTests PRIVATE
  SEAMSCAN_INPUTS="${CMAKE_CURRENT_SOURCE_DIR}/Inputs"
  SEAMSCAN_RECORDED="${PROJECT_SOURCE_DIR}/test/gates/Inputs/frames/recorded")

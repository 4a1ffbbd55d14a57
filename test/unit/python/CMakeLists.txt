seamscan_unit_test(PythonTests
  SOURCES InputsTest.cpp LoweringTest.cpp
  USES seamscanPython)

seamscan_unit_test(AnalysisTests
  SOURCES DependenceTest.cpp
  USES seamscanEngine seamscanPython)

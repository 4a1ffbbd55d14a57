seamscan_unit_test(SourceTests SOURCES SourceTest.cpp USES seamscanSource)

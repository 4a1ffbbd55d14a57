seamscan_unit_test(FilesTests SOURCES IgnoreTest.cpp USES seamscanFiles)

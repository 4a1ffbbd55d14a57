seamscan_unit_test(WorkersTests SOURCES WorkersTest.cpp USES seamscanWorkers)

seamscan_unit_test(IRTests SOURCES BuilderTest.cpp USES seamscanIR)

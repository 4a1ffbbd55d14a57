seamscan_unit_test(StoreTests SOURCES SerializeTest.cpp USES seamscanStore)

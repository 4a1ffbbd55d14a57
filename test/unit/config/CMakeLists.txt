seamscan_unit_test(ConfigTests SOURCES ConfigTest.cpp USES seamscanConfig)

seamscan_unit_test(HazardTests SOURCES IntegerTest.cpp USES seamscanHazards)

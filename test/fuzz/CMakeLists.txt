seamscan_fuzzer(PythonFuzzer SOURCES PythonFuzzer.cpp USES seamscanPython)

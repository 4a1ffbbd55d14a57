seamscan_fuzzer(Config USES seamscanFiles seamscanManifest)
seamscan_fuzzer(Profile USES seamscanGates)
seamscan_fuzzer(Prose USES seamscanGates)
seamscan_fuzzer(Python USES seamscanPython)

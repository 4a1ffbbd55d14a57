#include "test/fuzz/Fuzzer.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  seamscan::fuzz({reinterpret_cast<const char *>(Data), Size});
  return 0;
}

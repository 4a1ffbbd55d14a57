// Reads any bytes as a CMP-D worksheet, and scores it.

#include "lib/config/TextFile.h"
#include "lib/review/Assessment.h"
#include "test/fuzz/Fuzzer.h"

void seamscan::fuzz(std::string_view Bytes) {
  using llvm::expectedToOptional;
  if (auto Text = expectedToOptional(decodeText(Bytes)))
    if (auto Sheet =
            expectedToOptional(review::parseWorksheet(*Text, "a.yaml")))
      if (auto Judged = expectedToOptional(review::assess(*Sheet))) {
        double F = Judged->F.value_or(0);
        require(F >= 0 && F <= 1 + 1e-9, "F is not a share");
      }
}

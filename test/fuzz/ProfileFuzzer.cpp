// Reads any bytes as a profile.

#include "gates/profile/Profile.h"
#include "test/fuzz/Fuzzer.h"

#include <cmath>

void seamscan::fuzz(std::string_view Bytes) {
  auto Read = llvm::expectedToOptional(gates::parseProfile(Bytes));
  if (!Read)
    return;
  require(Read->Total > 0 && std::isfinite(Read->Total), "no total");
  for (const gates::Stack &Sample : Read->Stacks)
    for (uint32_t Frame : Sample.Frames)
      require(Frame < Read->Frames.size(), "a stack has an unknown frame");
  for (const gates::CallEdge &Call : Read->Calls)
    require(std::max(Call.Caller, Call.Callee) < Read->Frames.size(),
            "a call has an unknown frame");
}

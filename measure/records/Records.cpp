#include "measure/records/Records.h"

namespace seamscan::measure {

Strings modeNames() {
  return {"describe", "warm-up", "time",  "application", "count", "memory",
          "null",     "record",  "check", "verify",      "replay"};
}

Strings gateStatusNames() { return {"open", "clear", "fired"}; }

Attempt SeamOutcome::attempt(const std::string &Name) const {
  auto Found = Attempts.find(Name);
  return Found == Attempts.end() ? Attempt() : Found->second;
}

const Case *Evaluation::find(const std::string &Seam, const std::string &Name,
                             uint64_t AtSize) const {
  for (const Case &Each : Cases)
    if (Each.Seam == Seam && Each.Name == Name && Each.Size == AtSize)
      return &Each;
  return nullptr;
}

const Case &Evaluation::timing(const std::string &Seam, const std::string &Name,
                               uint64_t AtSize) const {
  static const Case Empty;
  const Case *Found = find(Name == BaselineCase ? "" : Seam, Name, AtSize);
  return Found ? *Found : Empty;
}

std::string Evaluation::fileOf(const Case &Of) const {
  return concat("results/", Stamp, "-", Of.Seam, Of.Seam.empty() ? "" : ".",
                Of.Name, Of.Size == Size ? "" : concat(".size.", Of.Size),
                ".json");
}

} // namespace seamscan::measure

// Gate B: every call crosses between host and device, calls are small or
// infrequent, and the boundary cannot be widened. Only statements decide it.

#include "gates/Gates.h"

#include "llvm/ADT/STLExtras.h"

namespace seamscan::gates {
namespace {

Condition callsAreSlight(const Case &C) {
  auto Slight = [](CallSize Size) { return Size != CallSize::Large; };
  Fact<CallSize> Calls = C.stated(
      &Statement::Calls,
      [](CallSize Size) { return "calls: " + std::string(spelling(Size)); },
      Slight);
  if (!Calls.Value)
    return {std::nullopt, "whether calls are small or infrequent", Calls.From,
            "calls: small"};
  return {Slight(*Calls.Value),
          "calls are " + std::string(spelling(*Calls.Value)), Calls.From};
}

} // namespace

Verdict judgeBoundary(const Case &C) {
  const Condition Conditions[] = {
      C.flag(&Statement::CrossesEveryCall, "crosses-every-call", true,
             "data crosses between host and device on every call",
             "data does not cross between host and device on every call"),
      callsAreSlight(C),
      C.flag(&Statement::CanWiden, "can-widen", false,
             "the boundary can be widened", "the boundary cannot be widened")};
  Verdict V = C.allOf(Conditions, "boundary");

  const std::vector<Evidence> &Transfers = C.Subject.Facts.Transfers;
  if (V.Status == GateStatus::Open && !Transfers.empty()) {
    V.Reason += "; the source shows a transfer, but cannot show that the "
                "boundary is fixed";
    llvm::append_range(V.From, Transfers);
  }
  return V;
}

} // namespace seamscan::gates

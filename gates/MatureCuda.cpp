// Gate D: a maintained implementation runs through CUDA, meets the contract and
// is near the hardware limit. Source can establish where the work runs; the
// rest must be stated.

#include "gates/Gates.h"

#include "lib/config/Quantity.h"

#include "llvm/ADT/STLExtras.h"

namespace seamscan::gates {
namespace {

Condition runsThroughCuda(const Case &C) {
  Fact<Processor> On = C.stated(&Statement::RunsOn, [](Processor P) {
    return std::string(P == Processor::Cuda ? "runs-on: cuda" : "runs-on: cpu");
  });
  // That a fallback runs on the CPU says nothing of the GPU version beside it.
  const Seam &S = C.Subject;
  bool SourceShows = S.Facts.RunsOn == Processor::Cuda ||
                     (S.Facts.RunsOn == Processor::Cpu && !S.GpuVersion);
  if (On.From.empty() && SourceShows) {
    On = {S.Facts.RunsOn, S.Facts.RunsOnPath};
    if (On.From.empty())
      On.From.push_back({S.Where, "the work is here"});
  }
  if (!On.Value)
    return {std::nullopt, "whether the implementation runs through CUDA",
            On.From, "runs-on: cuda"};
  bool Cuda = On.Value == Processor::Cuda;
  return {Cuda,
          Cuda ? "the implementation runs through CUDA"
               : "the implementation runs on the CPU",
          On.From};
}

Condition nearTheLimit(const Case &C) {
  double Near = C.Known.Settings.Limits.NearLimit;
  auto Entry = [](double Share) {
    return "fraction-of-limit: " + formatShare(Share);
  };
  Fact<double> Reached = C.stated(&Statement::FractionOfLimit, Entry,
                                  [&](double Share) { return Share >= Near; });
  if (!Reached.Value)
    return {std::nullopt, "how near the hardware limit it is", Reached.From,
            Entry(Near)};
  bool Holds = *Reached.Value >= Near;
  return {Holds,
          "it reaches " + formatShare(*Reached.Value) +
              " of the hardware limit" +
              (Holds ? "" : ", under " + formatShare(Near)),
          Reached.From};
}

/// A goal other than speed keeps the seam, if it says what speed may be lost.
void applyGoal(const Case &C, Verdict &V) {
  auto Alike = [](const auto &) { return true; };
  Fact<std::string> Goal = C.stated(
      &Statement::NonPerformance,
      [](const std::string &Text) { return "non-performance: " + Text; },
      Alike);
  Fact<double> Budget = C.stated(
      &Statement::RegressionBudget,
      [](double Share) { return "regression-budget: " + formatShare(Share); },
      Alike);
  if (!Goal.Value || !Budget.Value || V.Status == GateStatus::Clear)
    return;
  llvm::append_range(Goal.From, Budget.From);
  V = {GateStatus::Clear,
       "the stated goal is " + *Goal.Value + ", with a regression budget of " +
           formatShare(*Budget.Value) + " (" + citations(Goal.From) + ")",
       Goal.From};
}

/// A defective incumbent is no baseline, whatever is stated of it.
void applyHazards(const Seam &S, std::span<const Hazard> Hazards, Verdict &V) {
  for (const Hazard &H : Hazards) {
    if (!affects(H, S))
      continue;
    std::string Check(spelling(H.Check));
    V.From.push_back({H.Where, H.Message + " [seamscan-" + Check + "]"});
    if (V.Status != GateStatus::Fired || H.Sure == Confidence::Low)
      continue;
    V.Status = GateStatus::Open;
    V.Reason = "it is stated that the implementation meets the contract, but "
               "its kernel has a defect (" +
               citation(H.Where) + ": " + Check + ")";
    V.Settle = "mend the defect, or if it is none, pass --checks=-" + Check;
  }
}

} // namespace

Verdict judgeMatureCuda(const Case &C, std::span<const Hazard> Hazards) {
  const Condition Conditions[] = {
      runsThroughCuda(C),
      C.flag(&Statement::Maintained, "maintained", true, "it is maintained",
             "the implementation is not maintained"),
      C.flag(&Statement::MeetsContract, "meets-contract", true,
             "it meets the contract",
             "the implementation does not meet the contract"),
      nearTheLimit(C)};
  Verdict V = C.allOf(Conditions, "incumbent");
  if (V.Status == GateStatus::Open) {
    if (Conditions[0].Holds == true)
      V.Reason = Conditions[0].Text + " (" +
                 citation(Conditions[0].From.back().Where) + "), but " +
                 V.Reason;
    if (const auto &Version = C.Subject.GpuVersion)
      V.From.push_back({Version->Where, "the project's GPU version is `" +
                                            Version->Name + "`"});
  }
  applyGoal(C, V);
  applyHazards(C.Subject, Hazards, V);
  return V;
}

} // namespace seamscan::gates

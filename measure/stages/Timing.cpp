// Stages 4 to 6: time the whole boundary, check the harness, and watch memory.

#include "measure/planfile/Scope.h"
#include "measure/stages/Session.h"

#include <algorithm>

namespace seamscan::measure {
namespace {

/// Whether the hook's waits, or its own cost, could show in the run's time.
bool hookDisturbs(const Case &Timed) {
  constexpr uint64_t ManyCalls = 1000;
  for (const ProcessRun &Process : Timed.Runs.back().Processes) {
    if (Process.UsedDevice)
      return true;
    for (const SeamRun &Seam : Process.Seams)
      if (Seam.Calls > ManyCalls)
        return true;
  }
  return false;
}

Attempt timeVariant(Session &S, const PlannedSeam &Seam, const Variant &Change,
                    const Copy &In) {
  Case &Into = S.caseOf(Seam.Id, Change.Name);
  if (Failure Failed = measureCase(S, Into, In, {&Seam}))
    return {Standing::Failed, Failed->Message, {}};
  Figures F = figuresOf(Into, Seam.Id);
  bool IsWarp = Change.Kind == VariantKind::Warp;
  if (F.PerCall.empty())
    return {Standing::Failed, "its timed runs never reached the seam", {}};
  if (IsWarp && contains(F.WarpDevices, "cpu"))
    return {Standing::Discarded, "Warp resolved to the CPU", {}};
  if (Change.Gpu && (F.hostFallback() || !F.UsedDevice))
    return {IsWarp ? Standing::Discarded : Standing::Measured,
            "host fallback: this GPU path launched no kernel",
            {}};
  if (Failure Failed = nullTest(S, Into, In, Seam))
    return {Standing::Discarded, Failed->Message, {}};
  return {Standing::Measured, "", {}};
}

/// A size at which an implementation fails is a finding, and ends its sweep.
void sweep(Session &S, const std::string &Seam, const std::string &Name,
           const Copy &In, const SeamList &Seams) {
  for (uint64_t Size : S.Whole.Sweep) {
    if (Size == S.Whole.Size || S.halted())
      continue;
    Case &Into = S.caseOf(Seam, Name, Size);
    if (!Into.Runs.empty())
      return;
    Failure Failed = S.repeat(Into, In, {Mode::WarmUp, Seams}, 1);
    Failed = Failed ? Failed
                    : S.repeat(Into, In, {Mode::Time, Seams},
                               std::min(S.P.Limits.Runs, SweepRuns));
    if (!Failed)
      S.run(Into, In, {Mode::Memory, Seams});
    else if (Size > S.Whole.Size)
      return;
  }
}

double judgedTime(const Threshold &Accept, const Figures &F) {
  return (Accept.OfApplication ? F.Application : F.PerCall).median();
}

/// Each part of the threshold that F misses. Rival is the time to beat.
Result<Strings> missesOf(const Threshold &Accept, const Figures &F,
                         double Rival, const std::string &RivalName,
                         uint64_t ContextBytes) {
  Strings Misses;
  double Time = judgedTime(Accept, F);
  if (Rival < Accept.Speedup * Time)
    Misses.push_back(concat(formatSeconds(Time), " against ",
                            formatSeconds(Rival), " for ", RivalName,
                            ", where a speed-up of ",
                            exactNumber(Accept.Speedup), " was required"));
  if (Accept.MaxSeconds > 0 && Time > Accept.MaxSeconds)
    Misses.push_back(concat(formatSeconds(Time), " against a limit of ",
                            formatSeconds(Accept.MaxSeconds)));
  if ((Accept.MaxHostBytes > 0 && !F.HostPeak) ||
      (Accept.MaxDeviceBytes > 0 && F.UsedDevice && !F.DevicePeak))
    return Error{"its threshold limits memory, and the peak is not available"};
  auto Limit = [&](uint64_t Peak, double Most, const char *Where) {
    if (Most > 0 && static_cast<double>(Peak) > Most)
      Misses.push_back(concat(formatBytes(static_cast<double>(Peak)), Where,
                              " against a limit of ", formatBytes(Most)));
  };
  Limit(F.HostPeak, Accept.MaxHostBytes, " on the host");
  Limit(F.DevicePeak - std::min(F.DevicePeak, ContextBytes),
        Accept.MaxDeviceBytes, " on the device");
  return Misses;
}

/// The threshold is for the Warp variants, against the fastest correct code
/// without Warp. In a plan that has none it is for the in-project variants.
void applyThreshold(Session &S, SeamOutcome &Seam) {
  const PlannedSeam &Planned = Seam.Planned;
  VariantKind Judged = Planned.first(VariantKind::Warp)
                           ? VariantKind::Warp
                           : VariantKind::InProject;
  std::string RivalName = "the present code";
  double Rival = judgedTime(Planned.Accept, S.figures(Planned, BaselineCase));
  Strings Reasons;
  bool Stands = false;
  for (const Variant *Each : Planned.candidates()) {
    Attempt &Tried = Seam.Attempts[Each->Name];
    Figures F = S.figures(Planned, Each->Name);
    if (Each->Kind != Judged) {
      if (Tried.timed() && judgedTime(Planned.Accept, F) < Rival)
        std::tie(Rival, RivalName) =
            std::pair(judgedTime(Planned.Accept, F), Each->Name);
      continue;
    }
    if (Tried.timed()) {
      Result<Strings> Misses =
          missesOf(Planned.Accept, F, Rival, RivalName,
                   S.Whole.Costs ? S.Whole.Costs->ContextBytes : 0);
      if (!Misses)
        Seam.Missing = Each->Name + ": " + Misses.error().Message;
      else if (!Misses->empty())
        Tried = {Standing::MissedThreshold, join(*Misses, "; "), Tried.Scored};
    }
    if (Tried.Outcome == Standing::Wrong)
      Reasons.push_back(
          concat("correctness: ", Each->Name, " has ", Tried.Why));
    else if (Tried.Outcome == Standing::MissedThreshold)
      Reasons.push_back(
          concat("threshold: ", Each->Name, " takes ", Tried.Why));
    else
      Stands = true;
  }
  if (!Stands)
    Seam.Abort = join(Reasons, "; ");
}

} // namespace

Failure measureCase(Session &S, Case &Into, const Copy &In,
                    const SeamList &Seams) {
  removeAll(In.Caches);
  unsigned Runs = S.P.Limits.Runs;
  Failure Failed = S.repeat(Into, In, {Mode::WarmUp, Seams}, 1);
  Failed = Failed ? Failed : S.repeat(Into, In, {Mode::Time, Seams}, Runs);
  if (!Failed && hookDisturbs(Into))
    Failed = S.repeat(Into, In, {Mode::Application, Seams}, Runs);
  if (Failed)
    return Failed;
  // If either of these fails, its figures read `not available`.
  if (S.Whole.Env.Gpu)
    S.run(Into, In, {Mode::Count, Seams});
  S.run(Into, In, {Mode::Memory, Seams});
  return std::nullopt;
}

Failure nullTest(Session &S, Case &Into, const Copy &In,
                 const PlannedSeam &Seam) {
  // Only the interpreter can repeat a call.
  if (!Seam.IsPython)
    return std::nullopt;
  S.run(Into, In, {Mode::Null, {&Seam}});
  Figures F = figuresOf(Into, Seam.Id);
  // A busy host makes the ratio too high, but only missed work makes it too
  // low.
  if (F.NullRatio && *F.NullRatio < LeastNullRatio && !F.ChangesArguments)
    return Error{concat("the null test failed: four calls took ",
                        figure(*F.NullRatio), " times as long as one")};
  return std::nullopt;
}

void timeVariants(Session &S, SeamOutcome &Seam,
                  const std::map<std::string, Copy> &Correct) {
  const PlannedSeam &Planned = Seam.Planned;
  SeamList Profiled;
  for (const SeamOutcome &Each : S.Whole.Seams)
    if (Each.attempt(BaselineCase).timed())
      Profiled.push_back(&Each.Planned);
  for (const Variant *Each : Planned.candidates()) {
    auto Found = Correct.find(Each->Name);
    if (Found == Correct.end() || S.halted())
      continue;
    Attempt &Tried = Seam.Attempts[Each->Name];
    Strings Open =
        Each->Kind == VariantKind::Warp ? openRoutes(Seam) : Strings();
    if (!Open.empty()) {
      Tried.Why = concat("not timed, since no variant of the route ",
                         join(Open, ", "), " could be run");
      continue;
    }
    Attempt Timed = timeVariant(S, Planned, *Each, Found->second);
    Tried = {Timed.Outcome, Timed.Why, Tried.Scored};
    if (Tried.timed()) {
      sweep(S, "", BaselineCase, S.Baseline, Profiled);
      sweep(S, Planned.Id, Each->Name, Found->second, {&Planned});
    }
    removeAll(parentOf(Found->second.Root));
  }
  if (!S.halted())
    applyThreshold(S, Seam);
  for (const auto &[Name, Tried] : Seam.Attempts)
    if (Seam.Missing.empty() && !Tried.timed() &&
        Tried.Outcome != Standing::Wrong && !Tried.Why.empty())
      Seam.Missing = Name + ": " + Tried.Why;
}

} // namespace seamscan::measure

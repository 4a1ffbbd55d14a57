// Stage 2: time the application with the seam's work taken out, and apply
// Gate F. The ceiling is measured, never found by subtraction.

#include "measure/stages/Session.h"

#include <algorithm>
#include <set>

namespace seamscan::measure {
namespace {

/// Gate F: a peak under this share of the memory budget is immaterial.
constexpr double SmallMemoryShare = 0.05;

Failure obstacleIn(const Run &Record, const PlannedSeam &Seam) {
  for (const SeamRun *Seen : recordsOf(Record, Seam.Id))
    if (!Seen->Obstacle.empty())
      return Error{Seen->Obstacle};
  return Record.Failure.empty() ? Failure() : Error{Record.Failure};
}

/// Only what every run of the present code agreed on counts, since a workload
/// may print its own timings.
Failure divergence(const std::vector<Outputs> &Usual, const Outputs &Now) {
  std::map<std::string, size_t> Agreeing;
  auto Distinct = [](const Outputs &Wrote) {
    Strings Lines = split(Wrote.Printed, "\n");
    std::set<std::string> Things;
    for (const std::string &Line : Lines)
      Things.insert("the line `" + Line + "`");
    for (const auto &[Name, Bytes] : Wrote.Files)
      Things.insert(
          concat("the file ", Name, " (", digestOf(Bytes).substr(0, 8), ")"));
    return Things;
  };
  for (const Outputs &Wrote : Usual)
    for (const std::string &Thing : Distinct(Wrote))
      ++Agreeing[Thing];
  std::set<std::string> Seen = Distinct(Now);
  for (const auto &[Thing, Runs] : Agreeing)
    if (Runs == Usual.size() && !Seen.contains(Thing))
      return Error{"an effect was not captured: the run no longer gives " +
                   Thing.substr(0, 200)};
  return std::nullopt;
}

Failure replay(Session &S, const PlannedSeam &Seam) {
  Case &Into = S.caseOf(Seam.Id, CeilingCase);
  Result<Recording> Made = record(S, Into, S.Baseline, Seam, false);
  if (!Made)
    return Made.error();
  S.Recordings[Seam.Id] = *Made;
  if (Failure Failed = obstacleIn(Into.Runs.back(), Seam))
    return Failed;
  Finished Trial =
      S.run(Into, S.Baseline, {Mode::Verify, {&Seam}, Made->Folder});
  std::vector<Outputs> Usual = S.BaselineOutputs;
  Usual.push_back(Made->Wrote);
  Failure Failed = obstacleIn(Trial.Record, Seam);
  Failed = Failed ? Failed : divergence(Usual, Trial.Wrote);
  auto Calls = [&](const Run &Record) {
    uint64_t Count = 0;
    for (const SeamRun *Seen : recordsOf(Record, Seam.Id))
      Count += Seen->Calls;
    return Count;
  };
  if (!Failed && Calls(Trial.Record) != Calls(Into.Runs.front()))
    Failed = Error{"it makes another number of calls"};
  if (Failed)
    return Error{"the replay diverged: " + Failed->Message};
  return S.repeat(Into, S.Baseline, {Mode::Replay, {&Seam}, Made->Folder},
                  S.P.Limits.Runs);
}

Failure runStub(Session &S, const PlannedSeam &Seam, const Variant &Stub) {
  Result<Copy> Made = S.Workloads.prepare(&Stub, {&Seam});
  if (!Made)
    return Made.error();
  Case &Into = S.caseOf(Seam.Id, CeilingCase);
  Failure Failed = S.repeat(Into, *Made, {Mode::WarmUp, {&Seam}}, 1);
  return Failed ? Failed
                : S.repeat(Into, *Made, {Mode::Time, {&Seam}}, S.P.Limits.Runs);
}

/// Whether going from Whole seconds to Left would matter to the objective.
bool isMaterial(const Objective &Goal, double Whole, double Left) {
  return Whole >= Goal.MaterialFactor * Left ||
         (Whole > Goal.TargetSeconds && Left <= Goal.TargetSeconds);
}

std::pair<GateStatus, std::string> judgeMemory(const Objective &Goal,
                                               const Figures &F) {
  if (Goal.CapacityLimited)
    return {GateStatus::Clear, "memory is stated to limit capacity"};
  if (Goal.MemoryBudgetBytes == 0 || !F.HostPeak ||
      (F.UsedDevice && !F.DevicePeak))
    return {GateStatus::Open,
            "its pattern consumes memory, and a memory budget "
            "or a measured peak is lacking"};
  auto Peak = static_cast<double>(std::max(F.HostPeak, F.DevicePeak));
  return {Peak < SmallMemoryShare * Goal.MemoryBudgetBytes ? GateStatus::Fired
                                                           : GateStatus::Clear,
          concat("the peak is ", formatBytes(Peak), " against a budget of ",
                 formatBytes(Goal.MemoryBudgetBytes))};
}

void applyGateF(const Session &S, SeamOutcome &Seam) {
  const Objective &Goal = S.Whole.Goal;
  Figures F = S.figures(Seam.Planned, BaselineCase);
  Samples Rest = ceilingTimes(S.Whole, Seam);
  if (Rest.empty() || F.Total.empty()) {
    Seam.GateFReason = "the ceiling is not available";
    return;
  }
  double Whole = F.Hooked.median(), Left = Rest.median();
  std::string &Reason = Seam.GateFReason;
  Reason = concat("the seam takes ", formatSeconds(F.Total.median()),
                  " of an application latency of ", formatSeconds(Whole),
                  "; with it free the run takes ", formatSeconds(Left),
                  Whole > Left ? concat(", at most ", factor(Whole / Left))
                               : std::string(", no less"),
                  ", against a material factor of ",
                  exactNumber(Goal.MaterialFactor));
  if (Goal.TargetSeconds > 0)
    Reason += " and a target of " + formatSeconds(Goal.TargetSeconds);
  // Wall times are noisy, and playing results back has a cost of its own, so
  // the ceiling fires the gate only where the seam's own time bears it out.
  bool ByCeiling = isMaterial(Goal, Whole, Left);
  bool ByOwnTime = isMaterial(Goal, Whole, Whole - F.Total.median());
  if (ByCeiling && !ByOwnTime && F.Hooked.least() <= Rest.most()) {
    Reason += "; the difference is within the spread of the runs";
    ByCeiling = false;
  }
  if (!S.Whole.Representative) {
    Reason += "; the workload is not declared representative";
  } else if (ByCeiling != ByOwnTime) {
    Reason += "; the ceiling and the seam's own time disagree";
  } else if (ByCeiling) {
    Seam.GateF = GateStatus::Clear;
  } else if (Seam.Planned.consumesMemory() || Goal.CapacityLimited) {
    auto [Status, Why] = judgeMemory(Goal, F);
    Seam.GateF = Status;
    Reason += "; " + Why;
  } else {
    Seam.GateF = GateStatus::Fired;
  }
}

/// Seams that are each too small may matter together.
void weighTogether(Session &S) {
  double Whole = 0, Together = 0;
  for (const SeamOutcome &Seam : S.Whole.Seams)
    if (Seam.GateF == GateStatus::Fired) {
      Figures F = S.figures(Seam.Planned, BaselineCase);
      Whole = F.Hooked.median();
      Together += F.Total.median();
    }
  for (SeamOutcome &Seam : S.Whole.Seams) {
    if (Seam.GateF != GateStatus::Fired)
      continue;
    if (isMaterial(S.Whole.Goal, Whole, Whole - Together)) {
      Seam.GateF = GateStatus::Open;
      Seam.GateFReason += "; but the small seams together take " +
                          formatSeconds(Together) + ", which is material";
    } else {
      Seam.Abort = "Gate F: " + Seam.GateFReason;
    }
  }
}

} // namespace

Result<Recording> record(Session &S, Case &Into, const Copy &In,
                         const PlannedSeam &Seam, bool WithArguments) {
  std::string Folder = S.Space.newFolder("recording");
  Finished Done =
      S.run(Into, In, {Mode::Record, {&Seam}, Folder, WithArguments});
  if (!Done.Record.Failure.empty())
    return Error{Done.Record.Failure};
  if (!busiest(Done.Record, Seam.Id))
    return Error{whyUnreached(Done.Record, In, Seam)};
  return Recording{Folder, Done.Wrote, WithArguments};
}

void findCeilings(Session &S) {
  for (SeamOutcome &Seam : S.Whole.Seams) {
    if (Seam.stopped() || S.halted())
      continue;
    const PlannedSeam &Planned = Seam.Planned;
    const Variant *Stub = Planned.first(VariantKind::Stub);
    Failure Failed = Stub ? runStub(S, Planned, *Stub)
                     : Planned.IsPython
                         ? replay(S, Planned)
                         : Error{"a C++ seam needs a `stub` variant"};
    if (Failed)
      Seam.NoCeiling = Failed->Message;
    if (Failed && Stub)
      Seam.Attempts[Stub->Name] = {Standing::Failed, Failed->Message, {}};
    applyGateF(S, Seam);
  }
  weighTogether(S);
}

} // namespace seamscan::measure

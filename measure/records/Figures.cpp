#include "measure/records/Figures.h"

#include "measure/base/Clock.h"

#include <numeric>

namespace seamscan::measure {
namespace {

using Place = std::pair<const ProcessRun *, const SeamRun *>;

Place busiestProcess(const Run &In, const std::string &Seam) {
  Place Best;
  for (const ProcessRun &Process : In.Processes)
    for (const SeamRun &Each : Process.Seams)
      if (Each.Id == Seam && Each.Calls && !Each.CallNanoseconds.empty() &&
          (!Best.second || Each.Nanoseconds > Best.second->Nanoseconds))
        Best = {&Process, &Each};
  return Best;
}

void addTimes(const Run &In, const ProcessRun &Process, const SeamRun &Seam,
              Figures &Into) {
  const std::vector<uint64_t> &Calls = Seam.CallNanoseconds;
  double Total = toSeconds(Seam.Nanoseconds), First = toSeconds(Calls.front());
  Into.Calls = Seam.Calls;
  Into.Processes = 0;
  for (const SeamRun *Each : recordsOf(In, Seam.Id))
    Into.Processes += Each->Calls > 0;
  Into.PerCall.add(Seam.Calls == 1
                       ? First
                       : (Total - First) / static_cast<double>(Seam.Calls - 1));
  Into.FirstCall.add(First);
  Into.Total.add(Total);
  Into.FirstEntry.add(Seam.FirstEntry);
  for (auto [Count, Totals] : {std::pair{10, &Into.Ten}, {100, &Into.Hundred}})
    if (std::ssize(Calls) >= Count)
      Totals->add(toSeconds(
          std::accumulate(Calls.begin(), Calls.begin() + Count, uint64_t{0})));
  if (!Seam.Overlapped)
    Into.Share.add(Total / In.Seconds);
  if (Process.WarpImport)
    Into.WarpStart.add(*Process.WarpImport + Process.WarpInit.value_or(0));
  if (Process.WarpLoad)
    Into.WarpLoad.add(*Process.WarpLoad);
}

void addRun(const Run &In, const std::string &Id, Figures &Into) {
  for (const SeamRun *Each : recordsOf(In, Id)) {
    if (Each->NullRatio) {
      Into.NullRatio = Each->NullRatio;
      Into.ChangesArguments = Each->ChangesArguments;
    }
  }
  auto [Process, Seam] = busiestProcess(In, Id);
  if (!Seam)
    return;
  Into.UsedDevice |= Process->UsedDevice;
  for (const std::string &Name : Process->WarpDevices)
    if (!contains(Into.WarpDevices, Name))
      Into.WarpDevices.push_back(Name);
  if (!In.Failure.empty())
    return;
  switch (In.Kind) {
  case Mode::Describe:
    Into.Signatures = Seam->Signatures;
    Into.BoundaryBytes = Seam->BoundaryBytes;
    break;
  case Mode::WarmUp:
    Into.ColdLoad = Process->WarpLoad;
    Into.ColdFirstCall = toSeconds(Seam->CallNanoseconds.front());
    Into.ColdApplication = In.Seconds;
    break;
  case Mode::Time:
    addTimes(In, *Process, *Seam, Into);
    break;
  case Mode::Count:
    Into.Work = Seam->Work;
    Into.Counters = Process->Counters;
    break;
  case Mode::Memory:
    Into.HostPeak = Seam->HostPeak;
    Into.DevicePeak = Seam->DevicePeak;
    Into.AllocatorPeaks = Process->AllocatorPeaks;
    break;
  default:
    break;
  }
}

} // namespace

std::vector<const SeamRun *> recordsOf(const Run &In, const std::string &Seam) {
  std::vector<const SeamRun *> Found;
  for (const ProcessRun &Process : In.Processes)
    for (const SeamRun &Each : Process.Seams)
      if (Each.Id == Seam)
        Found.push_back(&Each);
  return Found;
}

const SeamRun *busiest(const Run &In, const std::string &Seam) {
  return busiestProcess(In, Seam).second;
}

Samples wallTimes(const Case &Of, Mode Kind) {
  Samples Times;
  for (const Run &Each : Of.Runs)
    if (Each.Kind == Kind && Each.Failure.empty())
      Times.add(Each.Seconds);
  return Times;
}

Samples ceilingTimes(const Evaluation &Whole, const SeamOutcome &Seam) {
  if (!Seam.NoCeiling.empty())
    return {};
  return wallTimes(Whole.timing(Seam.Planned.Id, CeilingCase, Whole.Size),
                   Seam.Planned.first(VariantKind::Stub) ? Mode::Time
                                                         : Mode::Replay);
}

Strings openRoutes(const SeamOutcome &Seam) {
  Strings Open = routeNames();
  for (const auto &[Route, Why] : Seam.Planned.Routes)
    std::erase(Open, Route);
  for (const Variant &Each : Seam.Planned.Variants)
    if (Attempt Tried = Seam.attempt(Each.Name);
        Tried.timed() || Tried.Outcome == Standing::Wrong)
      std::erase(Open, Each.Route);
  return Open;
}

Figures figuresOf(const Case &Of, const std::string &Seam) {
  Figures Found;
  for (const Run &Each : Of.Runs)
    addRun(Each, Seam, Found);
  Found.Hooked = wallTimes(Of, Mode::Time);
  Found.Application = wallTimes(Of, Mode::Application);
  if (Found.Application.empty())
    Found.Application = Found.Hooked;
  return Found;
}

} // namespace seamscan::measure

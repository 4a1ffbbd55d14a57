// The figures that a case's runs give for one seam. The stages decide by them
// and the report prints them, so the two cannot disagree.

#pragma once

#include "measure/base/Samples.h"
#include "measure/records/Records.h"

namespace seamscan::measure {

/// Each process's record of the seam, whether or not it was called there.
std::vector<const SeamRun *> recordsOf(const Run &In, const std::string &Seam);
/// The record of the process that spent longest in the seam, or null if none
/// called it. Processes run side by side, so their times are never added.
const SeamRun *busiest(const Run &In, const std::string &Seam);

/// A Samples has one value for each run that ended well.
struct Figures {
  uint64_t Calls = 0;
  /// The processes that called it.
  unsigned Processes = 0;
  /// The mean of a run's calls after the first; or its only call.
  Samples PerCall;
  Samples FirstCall, Total, FirstEntry;
  /// The totals of a run's first 10 and first 100 calls.
  Samples Ten, Hundred;
  /// Of the run's wall time. Empty if threads were inside together.
  Samples Share;
  /// The wall time of the runs that timed the seam.
  Samples Hooked;
  /// The wall time without the hook; Hooked where that cannot differ.
  Samples Application;
  /// Warp's import and initialisation, and the loading of its modules.
  Samples WarpStart, WarpLoad;
  /// With empty caches.
  std::optional<double> ColdLoad, ColdFirstCall, ColdApplication;

  bool UsedDevice = false;
  /// Over all calls of the run that counted.
  std::optional<Activity> Work;
  CounterState Counters = CounterState::Unused;
  /// The process's peaks while it was in the seam.
  uint64_t HostPeak = 0, DevicePeak = 0;
  std::map<std::string, uint64_t> AllocatorPeaks;
  Strings Signatures, WarpDevices;
  uint64_t BoundaryBytes = 0;
  std::optional<double> NullRatio;
  bool ChangesArguments = false;

  /// Whether counting showed that the seam gave the device no kernel.
  bool hostFallback() const {
    return Work && Work->Launches + Work->GraphLaunches == 0;
  }
};

Figures figuresOf(const Case &Of, const std::string &Seam);
/// The wall times of the runs of one kind that ended well.
Samples wallTimes(const Case &Of, Mode Kind);
/// The application's wall times with the seam's work taken out.
Samples ceilingTimes(const Evaluation &Whole, const SeamOutcome &Seam);
/// The routes to a stronger baseline that are neither excused nor examined.
Strings openRoutes(const SeamOutcome &Seam);

/// The null test passes if four calls take this many times as long as one.
constexpr double LeastNullRatio = 2.5, MostNullRatio = 6;

} // namespace seamscan::measure

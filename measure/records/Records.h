// What a measurement leaves in `results/`. The report is a function of these
// records and of nothing else. Times are in seconds unless their name differs,
// and a count of bytes of 0 is one that was not available.

#pragma once

#include "measure/agent/Tally.h"
#include "measure/device/Device.h"
#include "measure/device/Nvml.h"
#include "measure/planfile/Plan.h"

#include <deque>

namespace seamscan::measure {

/// What one run of the workload is for.
enum class Mode : uint8_t {
  /// Notes what is passed and returned, and which copy of the code runs.
  Describe,
  /// As Time, with empty kernel caches. It is in no median.
  WarmUp,
  Time,
  /// No hook and no added wait: the application as its users run it.
  Application,
  Count,
  Memory,
  Null,
  Record,
  /// Scores each call against the recording.
  Check,
  /// Replays the recording and watches for divergence.
  Verify,
  Replay
};
Strings modeNames();

/// One implementation against the oracle.
struct Score {
  /// Calls that were scored, the different inputs among them, and calls whose
  /// inputs the oracle never saw.
  uint64_t Calls = 0, DistinctInputs = 0, Unmatched = 0;
  uint64_t Values = 0, Mismatches = 0;
  double LargestDifference = 0;
  Strings Examples;
  /// The outputs that were compared, and those that cannot be looked into.
  Strings Outputs, Opaque;
  /// The outputs in which a deliberate corruption was noticed, and was not.
  Strings Caught, Uncaught;
};

/// One seam in one process.
struct SeamRun {
  std::string Id;
  uint64_t Calls = 0, Nanoseconds = 0;
  /// The first TalliedCalls calls.
  std::vector<uint64_t> CallNanoseconds;
  /// From the start of the run to the start of the first call.
  double FirstEntry = 0;
  uint64_t Captured = 0;
  bool Overlapped = false;
  std::optional<Activity> Work;
  uint64_t HostPeak = 0, DevicePeak = 0;

  // The Python runtime's findings.
  Strings Signatures;
  uint64_t BoundaryBytes = 0;
  /// Why the calls cannot be played back.
  std::string Obstacle;
  /// The file that was imported instead of the scratch copy's.
  std::string OtherCopy;
  /// Set if a compiler took the function in: the caller of that compiler.
  std::optional<std::string> CompiledUnder;
  bool Registered = false, ChangesArguments = false;
  std::optional<double> NullRatio;
  std::optional<Score> Scored;
};

struct ProcessRun {
  uint64_t Id = 0;
  bool UsedDevice = false;
  uint64_t DeviceError = 0;
  CounterState Counters = CounterState::Unused;
  Attribution DeviceMemory = Attribution::None;
  uint64_t HostPeak = 0, DevicePeak = 0;
  std::map<std::string, std::string> Versions;
  std::optional<double> WarpImport, WarpInit, WarpLoad;
  Strings WarpDevices;
  std::map<std::string, uint64_t> AllocatorPeaks;
  std::vector<SeamRun> Seams;
};

struct Run {
  Mode Kind = Mode::Time;
  double Seconds = 0;
  /// Empty if the run ended well.
  std::string Failure;
  /// The processes that were on the device when it began.
  Strings Others;
  std::vector<ProcessRun> Processes;
};

/// The runs of one implementation at one size: one file of `results/`.
struct Case {
  /// Empty for the present code, whose runs serve every seam.
  std::string Seam;
  /// A variant's name, or one of the names below.
  std::string Name;
  uint64_t Size = 0;
  std::vector<Run> Runs;
};
constexpr const char *BaselineCase = "baseline";
/// These cannot be a variant's name, which has no full stop.
constexpr const char *CeilingCase = "baseline.ceiling";
constexpr const char *ChecksCase = "baseline.checks";

enum class Standing : uint8_t {
  NotRun,
  /// It could not be applied, built or run.
  Failed,
  /// Its runs are no evidence, as when Warp resolved to the CPU.
  Discarded,
  Wrong,
  /// Correct, and not timed yet.
  Correct,
  Measured,
  MissedThreshold
};

struct Attempt {
  Standing Outcome = Standing::NotRun;
  std::string Why;
  std::optional<Score> Scored;

  bool timed() const {
    return Outcome == Standing::Measured ||
           Outcome == Standing::MissedThreshold;
  }
};

enum class GateStatus : uint8_t { Open, Clear, Fired };
Strings gateStatusNames();

struct SeamOutcome {
  /// The files that it names are the report's own copies, from its folder.
  PlannedSeam Planned;
  /// Whether a variant has run, after which its terms cannot be loosened.
  bool TermsFixed = false;
  /// What stopped its evaluation: a finding, or evidence that is lacking.
  std::string Abort, Missing;
  /// Why there is no ceiling.
  std::string NoCeiling;
  GateStatus GateF = GateStatus::Open;
  std::string GateFReason;
  Strings Notes;
  /// By the variant's name, and BaselineCase for the present code.
  std::map<std::string, Attempt> Attempts;

  bool stopped() const { return !Abort.empty() || !Missing.empty(); }
  Attempt attempt(const std::string &Name) const;
};

/// The `env` object of every record.
struct Host {
  std::string Backend, System, Processor;
  uint64_t Cores = 0, MemoryBytes = 0;
  std::optional<Device> Gpu;
  /// Why there is no device.
  std::string NoGpu;
  /// Read before the first run and after the last.
  DeviceState Before, After;
};

/// One call of `measure`.
struct Evaluation {
  /// Starts the name of each of its records, and sorts by time.
  std::string Stamp;
  std::string Project, TreeDigest, Intent, Authorization, ScopeDigest;
  Strings Scope;
  std::string Command;
  bool Representative = false;
  uint64_t Size = 0;
  std::vector<uint64_t> Sweep;
  Objective Goal;
  Host Env;
  std::optional<Probe> Costs;
  /// Why a device that is present could not be probed.
  std::string NoProbe;
  std::vector<SeamOutcome> Seams;
  /// Why it ended early. It is set until the last stage has finished.
  std::string Unfinished;
  /// The stamps of the evaluations that the folder held before.
  Strings Earlier;
  /// The SHA-256 of each of its other files, by its path in the folder.
  std::map<std::string, std::string> Files;
  /// Each is stored in a file of its own.
  std::deque<Case> Cases;

  const Case *find(const std::string &Seam, const std::string &Name,
                   uint64_t AtSize) const;
  /// The case that times Name for Seam. It has no runs if there is none.
  const Case &timing(const std::string &Seam, const std::string &Name,
                     uint64_t AtSize) const;
  // Paths from the report's folder.
  std::string file() const { return "results/" + Stamp + "-evaluation.json"; }
  std::string stagesFile() const { return "results/" + Stamp + "-stages.json"; }
  std::string fileOf(const Case &Of) const;
};

} // namespace seamscan::measure

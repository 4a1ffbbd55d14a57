// What the stages share, and the stages themselves. A stage does not fail: it
// enters what it found, or what it lacks, in the evaluation.

#pragma once

#include "measure/records/Figures.h"
#include "measure/run/Runner.h"

namespace seamscan::measure {

using SeamList = std::vector<const PlannedSeam *>;

/// The oracle's calls of one seam, and what its run wrote.
struct Recording {
  std::string Folder;
  Outputs Wrote;
  bool HasArguments = false;
};

class Session {
public:
  Session(const Plan &P, const Tree &Source, Evaluation &Whole, Scratch &Space,
          const std::string &Folder, Progress &Status)
      : P(P), Whole(Whole), Space(Space), Folder(Folder),
        Workloads(P, Source, Whole.Env, Space, Folder, Status), Status(Status) {
  }

  /// Finds the case, or starts it.
  Case &caseOf(const std::string &Seam, const std::string &Name, uint64_t Size);
  Case &caseOf(const std::string &Seam, const std::string &Name) {
    return caseOf(Seam, Name, Whole.Size);
  }
  Figures figures(const PlannedSeam &Seam, const std::string &Name) const {
    return figuresOf(Whole.timing(Seam.Id, Name, Whole.Size), Seam.Id);
  }

  /// Runs the workload once and saves the run in Into, whether it failed or
  /// not.
  Finished run(Case &Into, const Copy &In, const Request &Asked);
  /// Runs it Most times, or until the case's time budget is spent.
  Failure repeat(Case &Into, const Copy &In, const Request &Asked,
                 unsigned Most);
  void save();
  /// After Ctrl-C, or when records can no longer be written.
  bool halted() const { return Unwritable || Space.children().interrupted(); }

  const Plan &P;
  Evaluation &Whole;
  Scratch &Space;
  const std::string Folder;
  Runner Workloads;
  Failure Unwritable;

  /// The present code, with a hook or timer on every seam.
  Copy Baseline;
  /// What each of its timed runs wrote.
  std::vector<Outputs> BaselineOutputs;
  /// The present code's recordings, by seam.
  std::map<std::string, Recording> Recordings;

private:
  Progress &Status;
};

/// Stage 1, with stages 5 and 6 for the present code.
void profile(Session &S);
/// Stage 2.
void findCeilings(Session &S);
/// Stage 3. Returns the copy of each variant that passed, by name.
std::map<std::string, Copy> checkVariants(Session &S, SeamOutcome &Seam);
/// Stages 4 to 6 for those variants, and the threshold.
void timeVariants(Session &S, SeamOutcome &Seam,
                  const std::map<std::string, Copy> &Correct);

// The parts that stages share.

/// A warm-up, then the runs that time, count and watch memory.
Failure measureCase(Session &S, Case &Into, const Copy &In,
                    const SeamList &Seams);
/// Runs the null test. It is an error if the clock misses work.
Failure nullTest(Session &S, Case &Into, const Copy &In,
                 const PlannedSeam &Seam);
Result<Recording> record(Session &S, Case &Into, const Copy &In,
                         const PlannedSeam &Seam, bool WithArguments);
/// Why a run never called the seam, and what to change.
std::string whyUnreached(const Run &Record, const Copy &In,
                         const PlannedSeam &Seam);

} // namespace seamscan::measure

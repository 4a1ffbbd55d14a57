// Stage 1: reach each seam in the real application, and profile it there.

#include "measure/planfile/Scope.h"
#include "measure/stages/Session.h"

namespace seamscan::measure {
namespace {

SeamList standingSeams(const Session &S) {
  SeamList Seams;
  for (const SeamOutcome &Seam : S.Whole.Seams)
    if (!Seam.stopped())
      Seams.push_back(&Seam.Planned);
  return Seams;
}

void stopAll(Session &S, const std::string &Why) {
  for (SeamOutcome &Seam : S.Whole.Seams)
    if (!Seam.stopped())
      Seam.Missing = Why;
}

/// Returns whether the hook has to go elsewhere to see the seam's calls.
bool moveHook(Session &S, SeamOutcome &Seam, const Run &Record) {
  PlannedSeam &Planned = Seam.Planned;
  for (const SeamRun *Seen : recordsOf(Record, Planned.Id)) {
    if (std::string Caller = Seen->CompiledUnder.value_or("");
        !Caller.empty() && Caller != Planned.Boundary.spelling()) {
      Seam.Notes.push_back(concat(
          Planned.Boundary.Name,
          " runs inside compiled code and cannot be hooked, so the figures are "
          "those of ",
          Caller, ", the nearest function that the interpreter calls"));
      size_t Colon = Caller.rfind(':');
      Planned.Boundary = {Caller.substr(0, Colon), Caller.substr(Colon + 1)};
      return true;
    }
    if (Seen->Registered && !S.Workloads.hooksInside(Planned.Id)) {
      S.Workloads.hookInside(Planned.Id);
      return true;
    }
  }
  return false;
}

/// Runs the workload until every hook is where the interpreter calls it.
Result<Run> reachSeams(Session &S, Case &Into) {
  for (unsigned Try = 1;; ++Try) {
    Result<Copy> Made = S.Workloads.prepare(nullptr, standingSeams(S));
    if (!Made)
      return Made.error();
    S.Baseline = *Made;
    Run Record = S.run(Into, *Made, {Mode::Describe, standingSeams(S)}).Record;
    bool Moved = false;
    for (SeamOutcome &Seam : S.Whole.Seams)
      Moved |= Try < HookTries && moveHook(S, Seam, Record);
    if (!Moved && !Record.Failure.empty())
      return Error{Record.Failure};
    if (!Moved)
      return Record;
  }
}

void noteCalls(SeamOutcome &Seam, const Run &Record) {
  const SeamRun &Seen = *busiest(Record, Seam.Planned.Id);
  if (Seen.Overlapped)
    Seam.Notes.emplace_back("threads were in it at the same time, so its time "
                            "is no share of the run");
  if (Seen.Captured)
    Seam.Notes.push_back(
        counted(Seen.Captured, "call") +
        " during graph capture queued no work and went untimed");
  if (Seen.CompiledUnder)
    Seam.Notes.emplace_back("compiled code also calls it, and those calls are "
                            "not in its figures");
}

} // namespace

std::string whyUnreached(const Run &Record, const Copy &In,
                         const PlannedSeam &Seam) {
  const Function &Timed = Seam.Boundary;
  for (const SeamRun *Seen : recordsOf(Record, Seam.Id)) {
    if (!Seen->OtherCopy.empty())
      return concat("the workload ran ", Seen->OtherCopy,
                    " and not the scratch copy ", In.Root, "/", Timed.Path,
                    "; use relative paths in the command, and name the "
                    "package's parent folder in `workload.python-path`");
    if (Seen->CompiledUnder || Seen->Captured)
      return Timed.Name + " runs only inside compiled or captured code; set "
                          "`boundary` to a function that the interpreter calls";
  }
  return concat("the workload never reached ", Timed.spelling(),
                Seam.IsPython ? ""
                              : "; check that the command runs what "
                                "`workload.build` built, by a relative path");
}

void profile(Session &S) {
  Case &Into = S.caseOf("", BaselineCase);
  const Host &Env = S.Whole.Env;
  auto NeedsDevice = [&](const SeamOutcome &Seam) {
    return Seam.Planned.Gpu && !Env.Gpu;
  };
  std::string NoDevice = "no CUDA device: " + Env.NoGpu;
  Result<Run> First = reachSeams(S, Into);
  if (!First) {
    for (SeamOutcome &Seam : S.Whole.Seams)
      if (NeedsDevice(Seam))
        Seam.Missing = NoDevice + "; " + First.error().Message;
    return stopAll(S, First.error().Message);
  }
  for (SeamOutcome &Seam : S.Whole.Seams) {
    if (busiest(*First, Seam.Planned.Id))
      noteCalls(Seam, *First);
    else
      Seam.Missing = whyUnreached(*First, S.Baseline, Seam.Planned);
  }
  if (standingSeams(S).empty())
    return;
  if (Failure Failed = measureCase(S, Into, S.Baseline, standingSeams(S)))
    return stopAll(S, Failed->Message);

  for (SeamOutcome &Seam : S.Whole.Seams) {
    if (Seam.stopped())
      continue;
    Attempt &Present = Seam.Attempts[BaselineCase];
    Failure Failed = nullTest(S, Into, S.Baseline, Seam.Planned);
    Present.Outcome = Failed ? Standing::Discarded : Standing::Measured;
    if (Failed)
      Seam.Missing = Present.Why = Failed->Message;
    else if (NeedsDevice(Seam))
      Seam.Missing = NoDevice;
    if (Seam.Planned.Gpu &&
        (!Env.Gpu || S.figures(Seam.Planned, BaselineCase).hostFallback()))
      Seam.Notes.emplace_back(
          "host fallback: this GPU path launched no kernel");
  }
}

} // namespace seamscan::measure

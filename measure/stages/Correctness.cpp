// Stage 3: score the present code and every variant against the oracle, before
// anything is timed.

#include "measure/stages/Outputs.h"
#include "measure/stages/Session.h"

#include <algorithm>

namespace seamscan::measure {
namespace {

void addNew(Strings &Into, const Strings &More) {
  for (const std::string &Item : More)
    if (!contains(Into, Item))
      Into.push_back(Item);
}

Score scoreOfAllProcesses(const Run &Record, const std::string &Seam) {
  Score Sum;
  for (const SeamRun *Seen : recordsOf(Record, Seam)) {
    Score Part = Seen->Scored.value_or(Score());
    Sum.Calls += Part.Calls;
    Sum.DistinctInputs = std::max(Sum.DistinctInputs, Part.DistinctInputs);
    Sum.Unmatched += Part.Unmatched;
    Sum.Values += Part.Values;
    Sum.Mismatches += Part.Mismatches;
    Sum.LargestDifference =
        std::max(Sum.LargestDifference, Part.LargestDifference);
    if (Sum.Examples.empty())
      Sum.Examples = Part.Examples;
    for (auto List :
         {&Score::Outputs, &Score::Opaque, &Score::Caught, &Score::Uncaught})
      addNew(Sum.*List, Part.*List);
  }
  return Sum;
}

/// Why a Warp variant's run is no evidence about Warp on a GPU, if it is not.
std::string misplacedWarp(const Run &Record, const PlannedSeam &Seam) {
  bool Started = !Seam.IsPython;
  for (const ProcessRun &Process : Record.Processes) {
    if (contains(Process.WarpDevices, "cpu"))
      return "Warp resolved to the CPU";
    Started |= Process.WarpInit || !Process.WarpDevices.empty();
  }
  return Started || !Record.Failure.empty()
             ? ""
             : "Warp was never used, so a fallback ran; is it installed, and "
               "does the variant need an `env` entry to turn it on?";
}

class Examiner {
public:
  Examiner(Session &S, SeamOutcome &Outcome)
      : S(S), Outcome(Outcome), Seam(Outcome.Planned) {}

  /// Records the oracle and scores the present code.
  Failure start() {
    Case &Into = S.caseOf(Seam.Id, ChecksCase);
    Result<Copy> Source = S.Baseline;
    for (const Variant &Each : Seam.Variants)
      if (Each.Name == Seam.Oracle)
        Source = S.Workloads.prepare(&Each, {&Seam});
    if (!Source)
      return Error{"the oracle cannot run: " + Source.error().Message};
    // A workload with unseeded inputs is scored on the oracle's own arguments.
    for (bool WithArguments : {false, true}) {
      bool Reuse = !WithArguments && Seam.Oracle.empty() &&
                   S.Recordings.contains(Seam.Id);
      Result<Recording> Made =
          Reuse ? S.Recordings[Seam.Id]
                : record(S, Into, *Source, Seam, WithArguments);
      if (!Made)
        return Error{"the oracle cannot run: " + Made.error().Message};
      Oracle = *Made;
      Present = examine(Into, S.Baseline, nullptr);
      if (!Present.Scored || Present.Scored->Calls ||
          !Present.Scored->Unmatched)
        break;
    }
    Outcome.Attempts[BaselineCase].Scored = Present.Scored;
    if (Present.Outcome == Standing::Failed)
      return Error{Present.Why};
    if (Oracle.HasArguments)
      Outcome.Notes.emplace_back(
          "the workload's inputs differ from run to run, "
          "so correctness was scored on captured arguments");
    if (!Present.Scored->Uncaught.empty())
      return Error{
          "the comparison cannot fail: it accepted a deliberately corrupted " +
          join(Present.Scored->Uncaught, ", ")};
    return std::nullopt;
  }

  Attempt examine(Case &Into, const Copy &In, const Variant *Change) {
    Finished Done = S.run(Into, In,
                          {Seam.IsPython ? Mode::Check : Mode::Describe,
                           {&Seam},
                           Oracle.Folder,
                           Oracle.HasArguments});
    if (Change && Change->Kind == VariantKind::Warp)
      if (std::string Why = misplacedWarp(Done.Record, Seam); !Why.empty())
        return {Standing::Discarded, Why, {}};
    if (Change && Change->Gpu && !S.Whole.Env.Gpu)
      return {Standing::Failed, "no CUDA device: " + S.Whole.Env.NoGpu, {}};
    Score Scored = scoreOfAllProcesses(Done.Record, Seam.Id);
    Failure Failed =
        Scored.Mismatches ? Failure() : finish(Into, In, Done, Scored);
    if (Failed)
      return {Standing::Failed, Failed->Message, Scored};
    if (!Scored.Mismatches)
      return {Standing::Correct, "", Scored};
    return {Standing::Wrong,
            concat(counted(Scored.Mismatches, "mismatch"), " in ",
                   counted(Scored.Values, "value"), ", such as ",
                   Scored.Examples.empty() ? "" : Scored.Examples.front()),
            Scored};
  }

  Attempt Present;

private:
  /// Adds the declared outputs, and makes sure that something was compared.
  Failure finish(Case &Into, const Copy &In, Finished Done, Score &Scored) {
    if (Done.Record.Failure.empty() && !busiest(Done.Record, Seam.Id))
      return Error{whyUnreached(Done.Record, In, Seam)};
    // The scored run was handed the oracle's results, so it printed the
    // oracle's.
    auto Declared = [](const Comparison &C) {
      return C.Source != OutputSource::Value;
    };
    if (Done.Record.Failure.empty() && Seam.IsPython &&
        std::any_of(Seam.Comparisons.begin(), Seam.Comparisons.end(), Declared))
      Done = S.run(Into, In, {Mode::Describe, {&Seam}});
    if (!Done.Record.Failure.empty())
      return Error{Done.Record.Failure};
    if (Seam.IsPython && !Scored.Calls)
      return Error{
          "no call had the inputs that the oracle saw, and its arguments "
          "cannot be captured; seed the workload"};
    if (Failure Failed = scoreOutputs(Seam, Oracle.Wrote, Done.Wrote, S.Space,
                                      S.Folder, Scored))
      return Failed;
    if (!Scored.Values && !Scored.Mismatches)
      return Error{
          "the oracle has no results: the seam returns nothing that can "
          "be compared and changes no argument; declare a `file` or "
          "`printed` output"};
    auto IsGradient = [](const std::string &Name) {
      return Name.starts_with("gradient.");
    };
    if (Seam.IsPython && contains(Seam.Contractual, "gradients") &&
        !Scored.Mismatches &&
        std::none_of(Scored.Outputs.begin(), Scored.Outputs.end(), IsGradient))
      return Error{"gradients are contractual, but no PyTorch or JAX gradient "
                   "flows through the seam in this workload"};
    return std::nullopt;
  }

  Session &S;
  SeamOutcome &Outcome;
  const PlannedSeam &Seam;
  Recording Oracle;
};

} // namespace

std::map<std::string, Copy> checkVariants(Session &S, SeamOutcome &Seam) {
  Examiner Judge(S, Seam);
  if (Failure Failed = Judge.start())
    Seam.Missing = Failed->Message;
  else if (Judge.Present.Outcome == Standing::Wrong)
    Seam.Abort = concat("correctness: the present code ",
                        Seam.Planned.Oracle.empty()
                            ? "does not agree with itself from run to run"
                            : "fails the oracle",
                        ", with ", Judge.Present.Why);
  std::map<std::string, Copy> Correct;
  for (const Variant *Each : Seam.Planned.candidates()) {
    if (Seam.stopped() || S.halted())
      break;
    Attempt &Tried = Seam.Attempts[Each->Name];
    Result<Copy> Made = S.Workloads.prepare(Each, {&Seam.Planned});
    if (!Made) {
      Tried = {Standing::Failed, Made.error().Message, {}};
      continue;
    }
    Seam.TermsFixed = true;
    S.save();
    Tried = Judge.examine(S.caseOf(Seam.Planned.Id, Each->Name), *Made, Each);
    if (Tried.Outcome == Standing::Correct)
      Correct[Each->Name] = *Made;
  }
  return Correct;
}

} // namespace seamscan::measure

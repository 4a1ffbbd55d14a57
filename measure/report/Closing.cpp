// The sections after the seams: correctness, caveats and the environment.

#include "measure/report/Sections.h"

#include <set>

namespace seamscan::measure {
using namespace markdown;
namespace {

std::string names(const Strings &Raw) {
  constexpr size_t MostShown = 8;
  Strings Shown;
  for (size_t I = 0; I < Raw.size() && I < MostShown; ++I)
    Shown.push_back(contains(Raw[I], " ") ? text(Raw[I]) : code(Raw[I]));
  if (Raw.size() > MostShown)
    Shown.emplace_back("and more");
  return join(Shown, ", ");
}

Strings uncheckedIn(const PlannedSeam &Planned, const Score &Present,
                    uint64_t Calls) {
  auto Named = [&](const char *Property) {
    return concat(Property, contains(Planned.Contractual, Property)
                                ? " (contractual)"
                                : "");
  };
  Strings Unchecked{Named("ties") + " and " + Named("overflow") +
                        " that the workload does not meet",
                    Named("streams")};
  for (const char *Property : {"gradients", "aliasing"})
    if (!Planned.IsPython || !contains(Planned.Contractual, Property))
      Unchecked.push_back(Named(Property));
  for (const Comparison &Rule : Planned.Comparisons) {
    auto Covered = [&](const std::string &Name) {
      return Name.starts_with(Rule.Name);
    };
    if (Rule.By == CompareBy::Ignore)
      Unchecked.push_back(text(Rule.subject()) + ", which the plan ignores");
    else if (Rule.By == CompareBy::Set)
      Unchecked.push_back("the order of " + text(Rule.subject()));
    if (Rule.Source == OutputSource::Value && Rule.Name != "*" &&
        std::none_of(Present.Outputs.begin(), Present.Outputs.end(), Covered))
      Unchecked.push_back(code(Rule.Name) +
                          ", which is no output of the present code");
  }
  if (!Present.Opaque.empty())
    Unchecked.push_back(names(Present.Opaque) +
                        ", which cannot be looked into");
  if (Planned.IsPython && Present.Calls < Calls)
    Unchecked.push_back(
        counted(Calls - Present.Calls, "call") +
        " beyond the capture budget, or with other inputs than the oracle's");
  if (Present.DistinctInputs == 1)
    Unchecked.emplace_back(
        "a stale result, since the workload has only one set of inputs");
  return Unchecked;
}

std::string scoresOf(const Evaluation &Whole, const SeamOutcome &Seam) {
  const PlannedSeam &Planned = Seam.Planned;
  std::vector<Entrant> All = entrantsOf(Whole, Seam);
  std::string Text = concat("### ", labelOf(Whole, Seam), ", ",
                            text(Planned.Where.Name), "\n\n");
  if (!All.front().Tried.Scored)
    return Text + "Correctness was not measured.\n\n";
  const Score &Present = *All.front().Tried.Scored;
  Strings Rules;
  for (const Comparison &Rule : Planned.Comparisons)
    Rules.push_back(text(Rule.subject() + " " + Rule.manner()));
  if (Planned.IsPython)
    Rules.emplace_back("any other result or changed argument exactly");
  Text +=
      item("Oracle", Planned.Oracle.empty()
                         ? "the present code, so its own row is its spread "
                           "from run to run."
                         : "the variant " + code(Planned.Oracle) + ".") +
      item("Compared, by rules recorded before any variant ran",
           listed(Rules) + ".") +
      item("Deliberate corruption was caught in",
           (Present.Caught.empty() ? "none" : names(Present.Caught)) + ".") +
      item("Unchecked",
           listed(uncheckedIn(Planned, Present, All.front().Measured.Calls)) +
               ".");
  std::vector<Strings> Rows{{"Scored", "Calls", "Values", "Mismatches",
                             "Largest difference", "Worst examples"}};
  for (const Entrant &Each : All) {
    if (!Each.Tried.Scored)
      continue;
    const Score &S = *Each.Tried.Scored;
    Rows.push_back(
        {Each.Change ? code(Each.Name) : "Present code",
         !Planned.IsPython ? NotApplicable
         : S.Unmatched
             ? concat(S.Calls, ", and ", S.Unmatched, " with other inputs")
             : concat(S.Calls),
         concat(S.Values), concat(S.Mismatches), figure(S.LargestDifference),
         text(listed(S.Examples, NotApplicable))});
  }
  return Text + "\n" + table(Rows);
}

Strings discardedIn(const Evaluation &Whole) {
  Strings Discarded{
      "each case's warm-up, which gives only the figures for empty caches"};
  for (const Case &Each : Whole.Cases)
    for (const Run &Record : Each.Runs)
      if (!Record.Failure.empty())
        Discarded.push_back(concat(
            "the ", modeNames()[static_cast<size_t>(Record.Kind)], " run in ",
            fileLink(Whole.fileOf(Each)), ", since ", text(Record.Failure)));
  for (const SeamOutcome &Seam : Whole.Seams)
    for (const auto &[Name, Tried] : Seam.Attempts)
      if (Tried.Outcome == Standing::Discarded)
        Discarded.push_back(concat(code(Name), " of ", labelOf(Whole, Seam),
                                   ", since ", message(Tried.Why)));
  if (!Whole.Earlier.empty())
    Discarded.push_back("this report leaves out the earlier evaluations " +
                        names(Whole.Earlier) + ", whose records are kept");
  return Discarded;
}

std::string describeState(const DeviceState &State) {
  auto Known = [](uint64_t Value, const char *Unit) {
    return Value ? concat(Value, Unit) : std::string(NotAvailable);
  };
  if (State.Driver.empty())
    return NotAvailable;
  return concat(State.BusyPercent, "% busy, clock ",
                Known(State.ClockMegahertz, " MHz"), ", temperature ",
                Known(State.Celsius, " °C"), ", ", bytes(State.UsedBytes),
                " in use");
}

} // namespace

std::string correctnessSection(const Evaluation &Whole) {
  std::string Text = "## Correctness\n\n";
  for (const SeamOutcome &Seam : Whole.Seams)
    Text += scoresOf(Whole, Seam);
  return Text;
}

std::string caveatsSection(const Evaluation &Whole) {
  Strings Sizes, Routes;
  for (uint64_t Size : Whole.Sweep)
    Sizes.push_back(concat(Size));
  for (const SeamOutcome &Seam : Whole.Seams) {
    Strings Open = openRoutes(Seam);
    for (const auto &[Route, Why] : Seam.Planned.Routes)
      if (Why.Waived)
        Open.push_back(Route + " (waived)");
    if (!Open.empty())
      Routes.push_back(labelOf(Whole, Seam) + " " + text(join(Open, ", ")));
  }
  std::set<std::string> Others(Whole.Env.Before.Processes.begin(),
                               Whole.Env.Before.Processes.end());
  for (const Case &Each : Whole.Cases)
    for (const Run &Record : Each.Runs)
      Others.insert(Record.Others.begin(), Record.Others.end());
  return "## Caveats that bound these numbers\n\n" +
         item("Workload provenance",
              Whole.Representative
                  ? "a live run of the user's command, declared representative."
                  : "a live run of the user's command; no representative "
                    "data.") +
         item("State variable",
              Sizes.size() < 2
                  ? "one workload at one size; other sizes are not measured."
                  : concat("the sizes ", join(Sizes, ", "),
                           "; correctness, memory and the threshold at ",
                           Whole.Size, " only.")) +
         item("Unmeasured routes", listed(Routes) + ".") +
         item("Other processes on the device",
              !Whole.Env.Gpu ? "n/a."
              : Whole.Env.Before.Driver.empty()
                  ? "not available."
                  : text(listed(Strings(Others.begin(), Others.end()))) + ".") +
         item("Ratios", "a ratio under 1.5 reads same. A memory ratio is of "
                        "host and device together.") +
         item("Measurements discarded, and why",
              listed(discardedIn(Whole)) + ".") +
         "\n";
}

std::string environmentSection(const Evaluation &Whole) {
  const Host &Env = Whole.Env;
  std::set<std::string> Versions, WarpDevices;
  for (const Case &Each : Whole.Cases)
    for (const Run &Record : Each.Runs)
      for (const ProcessRun &Process : Record.Processes) {
        for (const auto &[Name, Version] : Process.Versions)
          Versions.insert(Name + " " + Version);
        WarpDevices.insert(Process.WarpDevices.begin(),
                           Process.WarpDevices.end());
      }
  std::string Text =
      "## Environment and reproduction\n\n" +
      item("Host",
           concat(text(Env.Processor), ", ", counted(Env.Cores, "core"), ", ",
                  bytes(Env.MemoryBytes), "; ", text(Env.System), "."));
  if (!Versions.empty())
    Text += item("Software",
                 text(listed(Strings(Versions.begin(), Versions.end()))) + ".");
  if (Env.Gpu)
    Text += item("Device",
                 concat(text(Env.Gpu->Name), ", sm_", Env.Gpu->Architecture,
                        ", ", bytes(Env.Gpu->MemoryBytes), "; driver ",
                        Env.Before.Driver.empty() ? "unknown"
                                                  : text(Env.Before.Driver),
                        " for CUDA ", cudaVersionName(Env.Gpu->DriverCuda),
                        ". One exclusive lock was held throughout, and no "
                        "setting was changed.")) +
            item("Device state",
                 concat("before, ", describeState(Env.Before), "; after, ",
                        describeState(Env.After), "."));
  else
    Text += item("Device", concat(NotAvailable, Env.NoGpu.empty() ? "" : ": ",
                                  text(Env.NoGpu), "."));
  if (!WarpDevices.empty())
    Text += item("Warp resolved to",
                 text(listed(Strings(WarpDevices.begin(), WarpDevices.end()))) +
                     ".");
  Text += item("Method", "each run is a fresh process in a scratch copy. The "
                         "device is synchronised "
                         "before the clock starts and before it stops. Host "
                         "memory is VmHWM, and "
                         "device memory is NVML's figure for the process.") +
          "\n";
  if (Whole.Costs) {
    std::vector<Strings> Rows{{"Probe of this device", "Median"}};
    for (const auto &[Name, Figure] : describe(*Whole.Costs))
      Rows.push_back({Name, Figure});
    Text += table(Rows);
  } else if (!Whole.NoProbe.empty()) {
    Text += paragraph("Probe",
                      concat(NotAvailable, ": ", text(Whole.NoProbe), "."));
  }
  return Text + "Commands are in `benchmarks/README.md`.\n\n";
}

} // namespace seamscan::measure

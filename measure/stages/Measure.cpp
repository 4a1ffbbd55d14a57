#include "measure/stages/Measure.h"

#include "measure/device/DeviceLock.h"
#include "measure/planfile/Scope.h"
#include "measure/records/Folder.h"
#include "measure/report/Report.h"
#include "measure/stages/Session.h"
#include "measure/stages/Terms.h"

#include <cstdio>

namespace seamscan::measure {
namespace {

void printList(const std::string &Heading, const Strings &Lines) {
  std::fprintf(stderr, "%s\n", Heading.c_str());
  for (const std::string &Line : Lines)
    std::fprintf(stderr, "  %s\n", printable(Line).c_str());
}

/// Missing is what would be the next reason to refuse.
ExitStatus refuse(const std::string &Why, const Strings &Details,
                  const Strings &Missing = {}) {
  printList("refused: " + Why, Details);
  if (!Missing.empty())
    printList("The plan is incomplete; it still lacks:", Missing);
  std::fputs("Nothing was run.\n", stderr);
  return RefusedOrIncomplete;
}

Strings missingFrom(const Plan &P) {
  Result<Tree> Source = readTree(P);
  return Source ? whatIsMissing(P, *Source)
                : Strings{"a tree that can be read: " + Source.error().Message};
}

ExitStatus refuseUnauthorized(const Plan &P, const std::string &Folder) {
  std::string Why =
      "measuring runs the project's code and takes the GPU, so it "
      "needs --authorize 'YOUR WORDS'";
  Strings Stamps = stampsIn(Folder);
  Result<Evaluation> Last =
      Stamps.empty() ? Error{} : loadTerms(Folder, Stamps.back());
  if (Strings Grown = Last ? describeScope(P, Last->Scope) : Strings();
      !Grown.empty())
    return refuse(
        Why + "; the scope has grown since it was last authorised, by:", Grown,
        missingFrom(P));
  return refuse(Why + " for this scope:", describeScope(P), missingFrom(P));
}

/// The seam as the report keeps it: each file that it names becomes a copy in
/// the folder, which no later edit can reach. Files gets each copy's source.
PlannedSeam withOwnFiles(PlannedSeam Seam,
                         std::map<std::string, std::string> &Files) {
  auto Keep = [&](std::string &Path, const std::string &Stem,
                  const std::string &Ending) {
    if (Path.empty())
      return;
    Result<std::string> Digest = digestOfFile(Path);
    std::string Copy =
        concat(Stem, "-", Digest ? Digest->substr(0, 8) : "", Ending);
    Files[Copy] = std::exchange(Path, Copy);
  };
  Keep(Seam.TimerPatch, "benchmarks/" + Seam.Id + "-timer", ".patch");
  for (Comparison &Rule : Seam.Comparisons)
    Keep(Rule.PredicateFile, "benchmarks/predicate",
         Rule.PredicateFunction.empty() ? "" : ".py");
  for (Variant &Each : Seam.Variants) {
    bool Solves =
        Each.Kind == VariantKind::InProject || Each.Kind == VariantKind::Warp;
    Keep(Each.Patch,
         concat(Solves ? "solutions/" : "benchmarks/", Seam.Id, "-", Each.Name),
         ".patch");
    Keep(Each.TimerPatch, "benchmarks/" + Seam.Id + "-timer", ".patch");
  }
  return Seam;
}

Result<Strings> loosenedSince(const Plan &P, const std::string &Folder) {
  Strings Loosened;
  std::map<std::string, std::string> Unused;
  for (const std::string &Stamp : stampsIn(Folder)) {
    Result<Evaluation> Earlier = loadTerms(Folder, Stamp);
    if (!Earlier)
      return Earlier.error();
    for (const SeamOutcome &Then : Earlier->Seams)
      for (const PlannedSeam &Now : P.Seams)
        if (Then.TermsFixed && Then.Planned.Id == Now.Id &&
            !Now.candidates().empty())
          for (const std::string &Term :
               loosenedTerms(Then.Planned, withOwnFiles(Now, Unused)))
            if (std::string Line =
                    concat("seam ", Now.Id, " (", Now.Where.Name, "): ", Term);
                !contains(Loosened, Line))
              Loosened.push_back(Line);
  }
  return Loosened;
}

/// Makes the folder and records the terms, before anything runs.
Result<Evaluation> begin(const Plan &P, const Tree &Source,
                         const MeasureOptions &Options,
                         const std::string &Folder) {
  Evaluation Whole{.Stamp = newStamp(Folder),
                   .Project = P.Project,
                   .TreeDigest = digestOf(Source.pins()),
                   .Intent = P.Intent,
                   .Authorization = Options.Authorization,
                   .ScopeDigest = digestOf(join(scopeOf(P), "\n")),
                   .Scope = scopeOf(P),
                   .Command = P.Work.Command,
                   .Representative = *P.Work.Representative,
                   .Size = P.Work.Size,
                   .Sweep = P.Work.Sweep,
                   .Goal = P.Goal,
                   .Env = describeHost(),
                   .Unfinished = "the measurement did not finish",
                   .Earlier = stampsIn(Folder)};
  std::map<std::string, std::string> Files{
      {"benchmarks/" + Whole.Stamp + "-plan.yaml", P.File}};
  for (const PlannedSeam &Seam : P.Seams)
    Whole.Seams.push_back({withOwnFiles(Seam, Files)});
  Failure Failed = makeFolders(Folder + "/solutions");
  for (const auto &[Path, Original] : Files) {
    Failed = Failed ? Failed : copyFile(Original, Folder + "/" + Path);
    if (Result<std::string> Digest = digestOfFile(Folder + "/" + Path))
      Whole.Files[Path] = *Digest;
  }
  Failed = Failed ? Failed : saveEvaluation(Folder, Whole);
  Failed = Failed ? Failed : writeReport(Folder);
  if (Failed)
    return *Failed;
  return Whole;
}

Failure runStages(const Plan &P, Tree Source, Evaluation &Whole,
                  const std::string &Folder, const Supervisor &Children) {
  Result<Scratch> Space = Scratch::create(Children);
  if (!Space)
    return Space.error();
  // Every copy starts from this one, so the user may go on editing meanwhile.
  if (Failure Failed = Source.copyTo(Space->path("clean")))
    return Failed;
  Source.Root = Space->path("clean");
  Host &Env = Whole.Env;
  Result<Device> Gpu = findDevice(Children, P.Device);
  Result<DeviceLock> Lock =
      Gpu ? DeviceLock::acquire(Gpu->Uuid, Children) : Gpu.error();
  if (Gpu && !Lock)
    return Lock.error();
  Progress Status(mostWorkloadRuns(P));
  if (Gpu) {
    Env.Gpu = *Gpu;
    Env.Before = Nvml(Gpu->Uuid).state();
    Status.begin("probing the device", false);
    if (Result<Probe> Costs = probe(Children, *Gpu))
      Whole.Costs = *Costs;
    else
      Whole.NoProbe = Costs.error().Message;
  } else {
    Env.NoGpu = Gpu.error().Message;
  }

  Session S(P, Source, Whole, *Space, Folder, Status);
  profile(S);
  findCeilings(S);
  for (SeamOutcome &Seam : Whole.Seams) {
    if (Seam.stopped() || S.halted())
      continue;
    if (!Seam.Planned.candidates().empty())
      if (auto Correct = checkVariants(S, Seam); !Seam.stopped())
        timeVariants(S, Seam, Correct);
    if (const Variant *Stub = Seam.Planned.first(VariantKind::Stub);
        Stub && Seam.Missing.empty() && !Seam.NoCeiling.empty())
      Seam.Missing = Stub->Name + ": " + Seam.NoCeiling;
  }
  if (Gpu)
    Env.After = Nvml(Gpu->Uuid).state();
  return Children.interrupted() ? Error{"the measurement was interrupted"}
                                : S.Unwritable;
}

/// Fails if Folder is something that a report must not be written into.
Failure checkFolder(const std::string &Folder) {
  if (!exists(Folder) || (isFolder(Folder) && listFolder(Folder).empty()) ||
      !stampsIn(Folder).empty())
    return std::nullopt;
  return Error{Folder +
               " exists and holds no measurement; choose another --output"};
}

} // namespace

Result<ExitStatus> checkPlan(const MeasureOptions &Options) {
  Result<Plan> P = readPlan(Options.PlanFile);
  Result<Tree> Source = P ? readTree(*P) : P.error();
  Result<Strings> Loosened =
      Source ? loosenedSince(*P, Options.Folder) : Source.error();
  if (!Loosened)
    return Loosened.error();
  Strings Missing = whatIsMissing(*P, *Source);
  for (const std::string &Term : *Loosened)
    Missing.push_back("the terms of the earlier measurement: " + Term);
  std::fputs(preview(*P, Missing).c_str(), stdout);
  return Missing.empty() ? Ran : RefusedOrIncomplete;
}

Result<ExitStatus> measurePlan(const MeasureOptions &Options) {
  std::string Folder = resolve(Options.Folder);
  Result<Plan> P = readPlan(Options.PlanFile);
  if (split(Options.Authorization, " \t\r\n").empty())
    return P ? refuseUnauthorized(*P, Folder)
             : refuse("measuring needs --authorize 'YOUR WORDS', and a plan "
                      "that can be read:",
                      {P.error().Message});
  if (!P)
    return P.error();
  if (!P->intentSettled())
    return refuse(
        "intent is not settled: the plan's `intent` must be `optional` or "
        "`unconditional`, which say that an NVIDIA path is acceptable",
        {}, missingFrom(*P));
  if (Failure Failed = checkFolder(Folder))
    return *Failed;
  Result<Tree> Source = readTree(*P);
  Result<Strings> Loosened =
      Source ? loosenedSince(*P, Folder) : Source.error();
  if (!Loosened)
    return Loosened.error();
  if (Strings Missing = whatIsMissing(*P, *Source); !Missing.empty())
    return refuse("the plan still lacks:", Missing);
  if (!Loosened->empty())
    return refuse("variants have run, so their terms cannot be loosened:",
                  *Loosened);

  Supervisor Children;
  Result<Evaluation> Whole = begin(*P, *Source, Options, Folder);
  if (!Whole)
    return Whole.error();
  Whole->Unfinished = runStages(*P, *Source, *Whole, Folder, Children)
                          .value_or(Error{})
                          .Message;
  bool Profiled =
      !wallTimes(Whole->timing("", BaselineCase, Whole->Size), Mode::Time)
           .empty();
  Failure Failed = Profiled ? keepFile(Folder, *Whole, Whole->stagesFile(),
                                       stagesJson(*Whole))
                            : Failure();
  Failed = Failed ? Failed : saveEvaluation(Folder, *Whole);
  Failed = Failed ? Failed : writeReport(Folder);
  if (Failed)
    return *Failed;
  std::fputs(summarize(*Whole, Options.Folder).c_str(), stdout);
  return whatIsLacking(*Whole).empty() ? Ran : RefusedOrIncomplete;
}

} // namespace seamscan::measure

#include "measure/run/Runner.h"

#include "measure/run/Patches.h"

#include <cstdlib>
#include <cstring>
#include <memory>

namespace seamscan::measure {
namespace {

std::string inherited(const char *Name, const std::string &Default = "") {
  const char *Value = std::getenv(Name);
  return Value ? Value : Default;
}

std::string cuptiFolders() {
  std::string Toolkit = inherited("CUDA_HOME", "/usr/local/cuda");
  return join({inherited("SEAMSCAN_CUPTI_PATH"), Toolkit + "/lib64",
               Toolkit + "/extras/CUPTI/lib64", SEAMSCAN_CUPTI_FOLDER},
              ":");
}

SeamRun &entryFor(ProcessRun &Process, const std::string &Id) {
  for (SeamRun &Each : Process.Seams)
    if (Each.Id == Id)
      return Each;
  return Process.Seams.emplace_back(SeamRun{Id});
}

void addTally(const Tally &Counts, const Request &Asked, const Exit &End,
              ProcessRun &Into) {
  Into.UsedDevice = Counts.Synchronised || Counts.UsedCuda;
  Into.DeviceError = Counts.DeviceError;
  Into.Counters = Counts.Counters;
  Into.DeviceMemory = Counts.DeviceMemory;
  Into.HostPeak = Counts.HostPeak;
  Into.DevicePeak = Counts.DevicePeak;
  // A process that never initialised CUDA did no work on the device.
  bool Counted =
      Asked.Kind == Mode::Count &&
      (!Counts.UsedCuda || Counts.Counters == CounterState::Counting);
  for (size_t I = 0; I < Asked.Seams.size(); ++I) {
    const SeamTally &From = Counts.Seams[I];
    if (!From.FirstEntry)
      continue;
    SeamRun &Seam = entryFor(Into, Asked.Seams[I]->Id);
    Seam.Calls = From.Calls;
    Seam.Nanoseconds = From.Nanoseconds;
    Seam.CallNanoseconds.assign(From.Samples.begin(),
                                From.Samples.begin() +
                                    std::min<size_t>(From.Calls, TalliedCalls));
    Seam.FirstEntry = toSeconds(From.FirstEntry - End.StartNanoseconds);
    Seam.Captured = From.Captured;
    Seam.Overlapped = From.Overlapped;
    Seam.Work = Counted ? std::optional(From.Device) : std::nullopt;
    Seam.HostPeak = From.HostPeak;
    Seam.DevicePeak = From.DevicePeak;
  }
}

/// Each process leaves PID.facts, PID.tally or both.
void collect(const std::string &Folder, const Request &Asked, const Exit &End,
             Run &Into) {
  std::map<uint64_t, ProcessRun> Processes;
  auto Counts = std::make_unique<Tally>();
  for (const std::string &Name : listFolder(Folder)) {
    Result<std::string> Bytes = readFile(Folder + "/" + Name);
    uint64_t Id = std::strtoull(Name.c_str(), nullptr, 10);
    if (Bytes && Name.ends_with(".facts")) {
      Result<ProcessRun> Facts = parseFacts(*Bytes);
      if (Facts)
        Processes[Id] = std::move(*Facts);
      else
        Into.Failure =
            "a process's findings are unreadable: " + Facts.error().Message;
    } else if (Bytes && Name.ends_with(".tally") &&
               Bytes->size() == sizeof(Tally)) {
      std::memcpy(static_cast<void *>(Counts.get()), Bytes->data(),
                  sizeof(Tally));
      addTally(*Counts, Asked, End, Processes[Id]);
    }
  }
  for (auto &[Id, Process] : Processes) {
    Process.Id = Id;
    if (Process.DeviceError)
      Into.Failure = concat("waiting for the device gave CUDA error ",
                            Process.DeviceError);
    Into.Processes.push_back(std::move(Process));
  }
}

Strings declaredFiles(const Request &Asked) {
  Strings Names;
  for (const PlannedSeam *Seam : Asked.Seams)
    for (const Comparison &Rule : Seam->Comparisons)
      if (Rule.Source == OutputSource::File)
        Names.push_back(Rule.Name);
  return Names;
}

} // namespace

Runner::Runner(const Plan &P, const Tree &Source, const Host &Env,
               Scratch &Space, std::string ReportFolder, Progress &Status)
    : P(P), Source(Source), Env(Env), Space(Space),
      ReportFolder(std::move(ReportFolder)), Status(Status) {
  if (Env.Gpu)
    Monitor.emplace(Env.Gpu->Uuid);
}

Environment Runner::environment(const Copy &In) const {
  Environment Variables;
  for (const char *Cache :
       {"WARP_CACHE_PATH", "CUDA_CACHE_PATH", "NUMBA_CACHE_DIR",
        "CUPY_CACHE_DIR", "TRITON_CACHE_DIR", "TORCHINDUCTOR_CACHE_DIR"})
    Variables[Cache] = In.Caches + "/" + Cache;
  for (const Environment *Layer : {&P.Work.Variables, &In.Variables})
    for (const auto &[Name, Value] : *Layer)
      Variables[Name] = Value;
  // The workload sees only the device that is locked and synchronised.
  Variables["CUDA_VISIBLE_DEVICES"] = Env.Gpu ? Env.Gpu->Uuid : "";
  Strings Search{Space.runtime()};
  for (const std::string &Folder : P.Work.PythonPath)
    Search.push_back(resolve(Folder, In.Root));
  Variables.emplace("PYTHONPATH", inherited("PYTHONPATH"));
  if (!Variables["PYTHONPATH"].empty())
    Search.push_back(Variables["PYTHONPATH"]);
  Variables["PYTHONPATH"] = join(Search, ":");
  // The order of a set of strings would otherwise differ from run to run.
  Variables.emplace("PYTHONHASHSEED", inherited("PYTHONHASHSEED", "0"));
  Variables["PWD"] = resolve(P.Work.Folder, In.Root);
  return Variables;
}

Environment Runner::hookEnvironment(const Request &Asked,
                                    const Run &Next) const {
  Strings Ids;
  for (const PlannedSeam *Seam : Asked.Seams)
    Ids.push_back(Seam->Id);
  Environment Variables{
      {"SEAMSCAN_AGENT", Space.agent()},
      {"SEAMSCAN_REQUEST", Space.path("request.json")},
      {"SEAMSCAN_OUT", Space.path("out")},
      {"SEAMSCAN_MODE", modeNames()[static_cast<size_t>(Asked.Kind)]},
      {"SEAMSCAN_SEAMS", join(Ids, ",")},
      {"SEAMSCAN_DEVICE", Env.Gpu ? Env.Gpu->Uuid : ""},
      {"SEAMSCAN_OTHERS", join(Next.Others, ",")},
      {"SEAMSCAN_CUPTI_PATH", cuptiFolders()}};
  if (Env.Gpu && (Asked.Kind == Mode::Count || Asked.Kind == Mode::Memory))
    Variables["CUDA_INJECTION64_PATH"] = Space.agent();
  // JAX would otherwise take most of the device, whatever it needs.
  if (Asked.Kind == Mode::Memory)
    Variables["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false";
  // It is not known yet whether the workload imports from the user's own tree.
  if (Asked.Kind == Mode::Describe)
    Variables["PYTHONDONTWRITEBYTECODE"] = "1";
  return Variables;
}

Failure Runner::instrument(const Copy &In, const Variant *Change,
                           const PlannedSeam &Seam) {
  if (Change && !Change->TimerPatch.empty())
    return applyTimer(Space, ReportFolder + "/" + Change->TimerPatch, In.Root,
                      In.Root);
  if (!Seam.IsPython)
    return applyTimer(Space, ReportFolder + "/" + Seam.TimerPatch, Source.Root,
                      In.Root);
  std::string File = resolve(Seam.Boundary.Path, In.Root);
  if (!staysInside(relativeTo(File, In.Root)))
    return Error{Seam.Boundary.Path + " is a link that leaves the tree"};
  return Space.runTool("cannot hook " + Seam.Boundary.spelling(),
                       {{P.Work.Python, Space.runtime() + "/instrument.py",
                         File, Seam.Boundary.Name, Seam.Id},
                        resolve(P.Work.Folder, In.Root),
                        environment(In)});
}

Result<Copy> Runner::prepare(const Variant *Change,
                             const std::vector<const PlannedSeam *> &Seams) {
  Status.begin("preparing " + (Change ? Change->Name : BaselineCase), false);
  std::string Home = Space.newFolder("copy");
  Copy Made{Home + "/tree", Home + "/caches",
            Change ? Change->Variables : Environment()};
  Failure Failed = Source.copyTo(Made.Root);
  if (!Failed && Change)
    Failed = applyPatch(Space, ReportFolder + "/" + Change->Patch, Made.Root);
  for (const ExternalData &Data : P.Work.Data)
    Failed = Failed ? Failed : makeLink(Data.Path, Made.Root + "/" + Data.As);
  for (const PlannedSeam *Seam : Seams)
    Failed = Failed ? Failed : instrument(Made, Change, *Seam);
  if (!Failed && !P.Work.Build.empty())
    Failed = Space.runTool("the build failed",
                           {.Words = {"sh", "-c", P.Work.Build},
                            .Folder = resolve(P.Work.Folder, Made.Root),
                            .Variables = environment(Made),
                            .TimeoutSeconds = P.Limits.BuildSeconds},
                           [&](double Seconds) { Status.tick(Seconds); });
  if (Failed)
    return *Failed;
  return Made;
}

Finished Runner::run(const Copy &In, Request Asked, uint64_t Size) {
  Finished Done{{Asked.Kind}, {}};
  Run &Record = Done.Record;
  if (Monitor)
    Record.Others = Monitor->state().Processes;
  Asked.Root = In.Root;
  Asked.PredicateBase = ReportFolder;
  Asked.CaptureBudget = static_cast<uint64_t>(P.Limits.CaptureBytes);
  Asked.InsideDecorators = InsideDecorators;
  Command Workload{
      {"sh", "-c", replaceAll(P.Work.Command, "{size}", std::to_string(Size))},
      resolve(P.Work.Folder, In.Root),
      Asked.Kind == Mode::Application ? Environment()
                                      : hookEnvironment(Asked, Record),
      Space.path("stdout"),
      Space.path("stderr"),
      P.Limits.TimeoutSeconds};
  Workload.Variables.merge(environment(In));

  // A file from an earlier run must not pass for this one's result.
  for (const std::string &Name : declaredFiles(Asked))
    if (std::string Path = resolve(Name, Workload.Folder);
        staysInside(relativeTo(Path, In.Root)) && !isFolder(Path))
      removeAll(Path);
  removeAll(Space.path("out"));
  Failure Failed = makeFolders(Space.path("out"));
  Failed = Failed ? Failed
                  : writeFile(Space.path("request.json"), requestJson(Asked));
  if (Failed) {
    Record.Failure = Failed->Message;
    return Done;
  }

  Exit End = Space.children().run(
      Workload, [&](double Seconds) { Status.tick(Seconds); });
  Record.Seconds = End.Seconds;
  collect(Space.path("out"), Asked, End, Record);
  // The null test ends the run itself, once it has its answer.
  if (!End.succeeded() &&
      (Asked.Kind != Mode::Null || End.How != Ending::Signalled)) {
    std::string Words = End.How == Ending::Interrupted
                            ? ""
                            : Space.lastWords(Workload.ErrorFile);
    Record.Failure = concat("the workload ", End.describe(),
                            Words.empty() ? "" : ": ", Words);
  }
  if (Result<std::string> Text = readFile(Workload.OutputFile))
    Done.Wrote.Printed = replaceAll(*Text, In.Root, "TREE");
  for (const std::string &Name : declaredFiles(Asked))
    if (Result<std::string> Text = readFile(Workload.Folder + "/" + Name))
      Done.Wrote.Files[Name] = *Text;
  return Done;
}

} // namespace seamscan::measure

#include "measure/planfile/Scope.h"

#include "measure/base/Files.h"

#include <algorithm>

namespace seamscan::measure {
namespace {

std::string shortDigest(const std::string &File) {
  Result<std::string> Digest = digestOfFile(File);
  return Digest ? Digest->substr(0, 16) : "missing";
}

struct ScopeEntry {
  /// As it is recorded and hashed.
  std::string Line;
  /// What follows it on the screen.
  std::string Remark;
};

std::string whereIs(const std::string &File) {
  return ": the file " + relativeTo(File, resolve("."));
}

ScopeEntry timerEntry(const std::string &Owner, const std::string &Patch) {
  return {concat("time ", Owner, " with patch ", shortDigest(Patch)),
          whereIs(Patch) + ", which adds a timer to the scratch copy"};
}

std::vector<ScopeEntry> entriesOf(const Plan &P) {
  const Workload &W = P.Work;
  std::vector<ScopeEntry> Scope;
  auto Add = [&](const auto &...Parts) { Scope.push_back({concat(Parts...)}); };
  auto AddVariables = [&](const std::string &Owner, const auto &Variables) {
    for (const auto &[Name, Value] : Variables)
      Add("set ", Name, "=", Value, " for ", Owner);
  };
  if (!W.Command.empty())
    Add("run in ", W.Folder, ": ", W.Command);
  if (!W.Build.empty())
    Add("build: ", W.Build);
  AddVariables("the workload", W.Variables);
  for (const ExternalData &Data : W.Data)
    Add("use external data as ", Data.As);
  if (W.Size)
    Add("run at size ", W.Size);
  for (uint64_t Size : W.Sweep)
    if (Size != W.Size)
      Add("run at size ", Size);
  Add("hold CUDA device ", P.Device);
  bool IsHooked = false;
  for (const PlannedSeam &Seam : P.Seams) {
    Add("profile ", Seam.Boundary.spelling(), " (seam ", Seam.Id, ")");
    if (Seam.IsPython && !std::exchange(IsHooked, true))
      Add("hook functions with ", W.Python);
    if (!Seam.TimerPatch.empty())
      Scope.push_back(timerEntry(Seam.Boundary.Name, Seam.TimerPatch));
    for (const Comparison &Each : Seam.Comparisons)
      if (!Each.PredicateFile.empty())
        Add("run the predicate ", nameOf(Each.PredicateFile), " (",
            shortDigest(Each.PredicateFile), ")");
    for (const Variant &Each : Seam.Variants) {
      std::string Owner =
          concat("the ", variantKindNames()[static_cast<size_t>(Each.Kind)],
                 " variant ", Each.Name, " of ", Seam.Boundary.Name);
      Scope.push_back(
          {concat("run ", Owner, " (patch ", shortDigest(Each.Patch), ")"),
           whereIs(Each.Patch)});
      if (!Each.TimerPatch.empty())
        Scope.push_back(timerEntry(Owner, Each.TimerPatch));
      AddVariables(Owner, Each.Variables);
    }
  }
  return Scope;
}

void checkSeam(const PlannedSeam &Seam, const Tree &Now, Strings &Missing) {
  auto Lacks = [&](const std::string &What) {
    Missing.push_back(
        concat("seam ", Seam.Id, " (", Seam.Where.Name, "): ", What));
  };
  auto NeedFile = [&](const std::string &File) {
    if (!File.empty() && (!exists(File) || isFolder(File)))
      Lacks("the file " + File);
  };
  if (!Now.Files.contains(
          relativeTo(resolve(Seam.Boundary.Path, Now.Root), Now.Root)))
    Lacks("the file " + Seam.Boundary.Path + " in the tree");
  if (Seam.Boundary.Name.starts_with("<"))
    Lacks("`boundary`, a function that holds this code");
  if (!Seam.IsPython && Seam.TimerPatch.empty())
    Lacks("`timer`, the patch that times a C++ function");
  NeedFile(Seam.TimerPatch);
  for (const Variant &Each : Seam.Variants) {
    NeedFile(Each.Patch);
    NeedFile(Each.TimerPatch);
  }
  for (const Comparison &Each : Seam.Comparisons)
    NeedFile(Each.PredicateFile);
  if (Seam.candidates().empty())
    return;
  if (Seam.Hypothesis.empty())
    Lacks("`hypothesis`, a claim that a measurement could refute");
  if (Seam.Accept.empty())
    Lacks("`threshold`, what a variant must achieve");
  auto Compares = [](const Comparison &C) { return C.By != CompareBy::Ignore; };
  if (std::none_of(Seam.Comparisons.begin(), Seam.Comparisons.end(), Compares))
    Lacks("`compare`, how each output is compared");
  for (const std::string &Route : routeNames()) {
    auto Takes = [&](const Variant &V) { return V.Route == Route; };
    if (Seam.first(VariantKind::Warp) && !Seam.Routes.contains(Route) &&
        std::none_of(Seam.Variants.begin(), Seam.Variants.end(), Takes))
      Lacks(concat("the route `", Route,
                   "`: an in-project variant that takes it, or an entry in "
                   "`routes` that says why it is absent or waived"));
  }
}

} // namespace

Strings whatIsMissing(const Plan &P, const Tree &Now) {
  Strings Missing;
  if (!P.intentSettled())
    Missing.push_back("`intent`: optional or unconditional, if an NVIDIA path "
                      "is acceptable");
  if (P.Work.Command.empty())
    Missing.push_back("`workload.command`, which runs the real workload");
  if (contains(P.Work.Command, "{size}") && !P.Work.Size)
    Missing.push_back(
        "`workload.size`, which {size} in the command stands for");
  if (!P.Work.Representative)
    Missing.push_back("`workload.representative`: true or false");
  auto IsNative = [](const PlannedSeam &Seam) { return !Seam.IsPython; };
  if (P.Work.Build.empty() &&
      std::any_of(P.Seams.begin(), P.Seams.end(), IsNative))
    Missing.push_back("`workload.build`, which builds the C++ code");
  for (const ExternalData &Data : P.Work.Data)
    if (!exists(Data.Path))
      Missing.push_back("the data at " + Data.Path);
  Result<Strings> Changed = changedSincePinned(P, Now);
  if (!Changed)
    Missing.push_back("the tree's pins: " + Changed.error().Message);
  else if (!Changed->empty())
    Missing.push_back(concat(
        "the tree as it was planned: ", counted(Changed->size(), "file"),
        " changed, such as ", Changed->front(),
        "; `seamscan plan --refresh --output PLAN` pins it as it is now"));
  for (const PlannedSeam &Seam : P.Seams)
    checkSeam(Seam, Now, Missing);
  return Missing;
}

unsigned mostWorkloadRuns(const Plan &P) {
  unsigned Runs = P.Limits.Runs;
  // A warm-up, the timed runs with and without the hook, counts and memory.
  unsigned Case = 1 + 2 * Runs + 2;
  auto Sizes = static_cast<unsigned>(
      P.Work.Sweep.size() -
      std::count(P.Work.Sweep.begin(), P.Work.Sweep.end(), P.Work.Size));
  unsigned Sweep = Sizes * (1 + std::min(Runs, SweepRuns) + 1);
  bool Compares = std::any_of(P.Seams.begin(), P.Seams.end(), [](auto &Seam) {
    return !Seam.candidates().empty();
  });
  unsigned Total = HookTries + Case + (Compares ? Sweep : 0);
  for (const PlannedSeam &Seam : P.Seams) {
    unsigned Hooked = Seam.IsPython ? 1 : 0;
    // The null test; then the ceiling, recorded, checked and timed.
    Total +=
        2 * Hooked + (Hooked || Seam.first(VariantKind::Stub) ? 1 + Runs : 0);
    auto Candidates = static_cast<unsigned>(Seam.candidates().size());
    // The oracle and the incumbent, again if the inputs vary; then for each
    // variant two runs that are scored, the null test, the case and the sweep.
    if (Candidates)
      Total += 2 + 3 * Hooked + Candidates * (1 + 2 * Hooked + Case + Sweep);
  }
  return Total;
}

Strings scopeOf(const Plan &P) {
  Strings Scope;
  for (const ScopeEntry &Entry : entriesOf(P))
    Scope.push_back(Entry.Line);
  return Scope;
}

Strings describeScope(const Plan &P, const Strings &Known) {
  Strings Lines;
  for (const ScopeEntry &Entry : entriesOf(P))
    if (!contains(Known, Entry.Line))
      Lines.push_back(Entry.Line + Entry.Remark);
  return Lines;
}

std::string preview(const Plan &P, const Strings &Missing) {
  std::string Text = "Scope, all in a scratch copy of the tree:\n";
  for (const std::string &Line : describeScope(P))
    Text += "  " + printable(Line) + "\n";
  Text += concat("Cost: at most ", mostWorkloadRuns(P),
                 " runs of the workload, each stopped after ",
                 formatSeconds(P.Limits.TimeoutSeconds), ".\n");
  Text += Missing.empty() ? "Nothing is missing.\n" : "Still missing:\n";
  for (const std::string &Line : Missing)
    Text += "  " + printable(Line) + "\n";
  return Text;
}

} // namespace seamscan::measure

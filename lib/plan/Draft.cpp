#include "lib/plan/Draft.h"

#include "gates/Case.h"
#include "lib/files/Classify.h"
#include "lib/plan/Timer.h"
#include "measure/base/Files.h"
#include "measure/planfile/Plan.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace seamscan::plan {
namespace {

/// Plain where YAML would read it back as the same string, and else quoted.
std::string scalar(llvm::StringRef Text) {
  auto IsPlain = [](char C) {
    return llvm::isAlnum(C) || llvm::StringRef("_./-").contains(C);
  };
  if (!Text.empty() && Text != "-" && llvm::all_of(Text, IsPlain) &&
      !Text.equals_insensitive("null"))
    return Text.str();
  std::string Quoted = "\"";
  for (unsigned char Letter : Text)
    Quoted += Letter < ' ' || Letter == 0x7F ? fmt::format("\\x{:02x}", Letter)
              : Letter == '"' || Letter == '\\'
                  ? fmt::format("\\{:c}", Letter)
                  : std::string(1, static_cast<char>(Letter));
  return Quoted + "\"";
}

std::string stemOf(const std::string &PlanFile) {
  return PlanFile.substr(0, PlanFile.size() -
                                llvm::sys::path::extension(PlanFile).size());
}

/// A line that is commented out, with Example, until there is a Value.
std::string entry(std::string_view Key, const std::string &Value,
                  std::string_view Example) {
  return Value.empty() ? fmt::format("  # {}: {}\n", Key, Example)
                       : fmt::format("  {}: {}\n", Key, scalar(Value));
}

std::string intentOf(std::span<const Seam *const> Seams,
                     const gates::Grounds &Known) {
  bool Unconditional = true;
  for (const Seam *S : Seams) {
    if (S->Standing != State::AwaitingAuthorization)
      return "# Is an NVIDIA-only path acceptable? Nothing runs until this is "
             "settled.\n"
             "# intent: optional  # or unconditional\n";
    Unconditional &= llvm::any_of(
        gates::Case(*S, Known).Statements, [](const Statement *Said) {
          return Said->Target && Said->Target->Value == Deployment::Nvidia;
        });
  }
  return fmt::format("intent: {}\n", spelling(Known.Answer.value_or(
                                         Unconditional ? Intent::Unconditional
                                                       : Intent::Optional)));
}

/// Where the seams' statements differ, takes the one least likely to fire Gate
/// F.
std::string objectiveOf(std::span<const Seam *const> Seams,
                        const gates::Grounds &Known) {
  std::optional<double> Target, Budget;
  bool Limited = false;
  for (const Seam *S : Seams)
    for (const Statement *Said : gates::Case(*S, Known).Statements) {
      if (Said->TargetMs)
        Target = std::max(Target.value_or(0), Said->TargetMs->Value);
      if (const auto &Bytes = Said->MemoryBudgetBytes)
        Budget = std::min(Budget.value_or(Bytes->Value), Bytes->Value);
      Limited |= Said->Measure && Said->Measure->Value == Metric::Memory;
    }
  return "objective:  # what Gate F judges the whole run by\n" +
         entry("material-factor",
               fmt::format("{}", Known.Settings.Limits.MaterialSpeedup), "") +
         entry("target", Target ? fmt::format("{}ms", *Target) : "", "2s") +
         entry("memory-budget",
               Budget ? fmt::format("{}MiB", *Budget / (1 << 20)) : "",
               "8GiB") +
         entry("capacity-limited", Limited ? "true" : "", "true");
}

/// The folder from which the file at Path is imported.
std::string importRoot(const std::string &Root, const std::string &Path) {
  std::string Folder = measure::parentOf(Path);
  bool InPackage = false;
  for (; Folder != "." && measure::exists(Root + "/" + Folder + "/__init__.py");
       InPackage = true)
    Folder = measure::parentOf(Folder);
  // A folder of scripts, or a namespace package, is found from the root.
  return InPackage || Folder == "src" ? Folder : ".";
}

std::string workloadOf(std::span<const Seam *const> Seams,
                       const DraftOptions &Options) {
  std::vector<std::string> Search;
  bool AnyCxx = false;
  for (const Seam *S : Seams) {
    const std::string &Path = Options.Boundary.value_or(S->Function).Where.Path;
    if (!Path.ends_with(".py"))
      AnyCxx = true;
    else if (std::string Folder = scalar(importRoot(Options.Root, Path));
             !llvm::is_contained(Search, Folder))
      Search.push_back(Folder);
  }
  std::string Text =
      "workload:  # runs in a scratch copy of the tree, so keep its paths "
      "relative\n" +
      entry("command", Options.Command,
            Search.empty() ? "build/app input.txt" : "python3 run.py") +
      entry("representative", Options.Representative ? "true" : "",
            "true  # is this the work that production does?");
  if (AnyCxx || !Options.Build.empty())
    Text +=
        entry("build", Options.Build, "cmake -B build && cmake --build build");
  if (!Search.empty())
    Text += fmt::format("  python-path: [{}]\n  # python: python3  # the "
                        "project's interpreter\n",
                        fmt::join(Search, ", "));
  return Text + R"(  # folder: .
  # env: {OMP_NUM_THREADS: 8}
  # data: [{path: ../datasets/large, as: data}]  # linked in, never copied
  # size: 100000  # stands for {size} in the command; smaller decades are swept
)";
}

/// Generated is the entries of `variants` that are already known.
std::string placesFor(bool IsPython, const std::string &Generated) {
  return fmt::format(R"(    # The rest is needed only with variants.
    # hypothesis: A claim that a measurement could refute.
    # threshold: {{speedup: 2, of: call}}  # or of: application
    # compare:  # by: exact, tolerance, set, partition, predicate or ignore
    #   - {{{}, by: tolerance, relative: 1e-6}}
    # contractual: [order, ties]  # also overflow, gradients, streams, aliasing
    # routes:  # before Warp is timed, each needs a variant or one of these
    #   layout: {{absent: The evidence that there is none.}}
    #   compiler: {{waived: Your own words.}}
    #   dependency: {{absent: The evidence that there is none.}}
{}    #   - {{name: better, kind: in-project, route: algorithm, patch: better.patch}}
    #   - {{name: kernel, kind: warp, patch: kernel.patch}}
)",
                     IsPython ? "output: result" : "file: out.txt",
                     Generated.empty() ? "    # variants:\n"
                                       : "    variants:\n" + Generated);
}

/// Seams that one timer covers.
struct Entry {
  std::vector<const Seam *> Seams;
  FunctionPlace Boundary;
  std::optional<TimerPatch> Timer;

  bool coversAllOf(const FunctionPlace &Function) const {
    return Boundary.Where == Function.Where && !(Timer && Timer->OfRegion);
  }
};

llvm::Expected<Entry> entryFor(const Seam &S, const DraftOptions &Options) {
  Entry Made{{&S}, Options.Boundary.value_or(S.Function)};
  const std::string &Path = Made.Boundary.Where.Path;
  if (Path.ends_with(".py"))
    return Made;
  // A script with no extension is Python too.
  if (auto Lang = files::languageOf(Path);
      !Lang || Lang == ir::Language::Python)
    return llvm::createStringError(
        "a notebook or script cannot be measured; move '" + Made.Boundary.Name +
        "' from " + Path + " into a .py module");
  measure::Result<std::string> Source =
      measure::readFile(Options.Root + "/" + Path);
  if (!Source)
    return llvm::createStringError(Source.error().Message);
  if (llvm::Error E = timerPatch(*Source, Made.Boundary,
                                 Options.Boundary ? nullptr : &S.Region, S.Id)
                          .moveInto(Made.Timer))
    return E;
  return Made;
}

std::string textOf(const Entry &Covered, const std::string &TimerFile,
                   const std::string &Generated) {
  const Seam &S = *Covered.Seams.front();
  std::vector<std::string_view> Patterns;
  bool Gpu = false;
  std::string Text;
  for (const Seam *Each : Covered.Seams) {
    Gpu |= Each->Facts.RunsOn == Processor::Cuda;
    for (Pattern P : Each->Patterns)
      if (!llvm::is_contained(Patterns, spelling(P)))
        Patterns.push_back(spelling(P));
    if (Each != &S)
      Text += fmt::format("  # The next entry also covers the seam {}.\n",
                          Each->Id);
  }
  Text += fmt::format(
      "  - id: \"{}\"\n    path: {}\n    function: {}\n    line: {}\n"
      "    patterns: [{}]\n    finding: {}\n    contract:  # as inferred\n",
      S.Id, scalar(S.Where.Path), scalar(S.Function.Name), S.Where.Line,
      fmt::join(Patterns, ", "), scalar(S.Message));
  for (Field F : AllFields)
    if (!S.Terms[F].Value.empty())
      Text +=
          fmt::format("      {}: {}\n", spelling(F), scalar(S.Terms[F].Value));
  Text += fmt::format(
      "    gpu: {}  # whether the present code should run on the GPU\n", Gpu);
  if (Covered.Boundary.Where != S.Function.Where)
    Text += "    boundary: " +
            scalar(Covered.Boundary.Where.Path + ":" + Covered.Boundary.Name) +
            "\n";
  else if (!Covered.Timer)
    Text +=
        "    # boundary: FILE:FUNCTION  # time an enclosing function instead\n";
  if (Covered.Timer)
    Text += fmt::format("    timer: {}  # times {}\n", scalar(TimerFile),
                        Covered.Timer->OfRegion ? "the region"
                                                : "the whole function");
  for (const Evidence &Offer : S.Baselines)
    Text +=
        "    # For the route `dependency`: " + measure::printable(Offer.Text) +
        "\n";
  return Text + placesFor(!Covered.Timer, Generated);
}

} // namespace

std::string pinsFileOf(const std::string &PlanFile) {
  return stemOf(PlanFile) + ".sha256";
}

llvm::Expected<Draft> draft(std::span<const Seam *const> Seams,
                            const gates::Grounds &Known,
                            const DraftOptions &Options) {
  std::vector<Entry> Entries;
  for (const Seam *S : Seams) {
    llvm::Expected<Entry> Made = entryFor(*S, Options);
    if (!Made)
      return Made.takeError();
    auto Same = llvm::find_if(Entries, [&](const Entry &Earlier) {
      return Earlier.coversAllOf(Made->Boundary) &&
             Made->coversAllOf(Earlier.Boundary);
    });
    if (Same == Entries.end())
      Entries.push_back(*Made);
    else
      Same->Seams.push_back(S);
  }
  if (Entries.size() > measure::MaxSeams)
    return llvm::createStringError(
        fmt::format("a plan holds at most {} seams", measure::MaxSeams));

  Draft Made;
  Made.Text = fmt::format(
      "# A seamscan plan. Fill in the commented lines; `seamscan measure "
      "--check`\n"
      "# lists what is still missing. Paths start from this file's folder.\n"
      "version: {}\nproject: {}\n{}tree:\n  root: {}\n  pins: {}\n  # exclude: "
      "[datasets]\n{}{}"
      "# budget: {{runs: 5, time-per-case: 60s, timeout: 10min}}\nseams:\n",
      measure::PlanVersion, scalar(measure::nameOf(Options.Root)),
      intentOf(Seams, Known),
      scalar(
          measure::relativeTo(Options.Root, measure::parentOf(Options.File))),
      scalar(measure::nameOf(pinsFileOf(Options.File))),
      workloadOf(Seams, Options), objectiveOf(Seams, Known));
  for (const Entry &Each : Entries) {
    std::string TimerFile = fmt::format(
        "{}.{}.timer.patch", stemOf(Options.File), Each.Seams[0]->Id);
    if (Each.Timer)
      Made.Files[TimerFile] = Each.Timer->Text;
    std::string Generated;
    for (const Seam *S : Each.Seams)
      if (auto Patch = Options.Prototypes.find(S->Id);
          Patch != Options.Prototypes.end()) {
        std::string File =
            fmt::format("{}.{}.warp.patch", stemOf(Options.File), S->Id);
        Made.Files[File] = Patch->second;
        Generated +=
            fmt::format("      - {{name: {}, kind: warp, generated: true, "
                        "patch: {}, env: {{{}}}}}\n",
                        Generated.empty() ? "prototype" : "prototype-" + S->Id,
                        scalar(measure::nameOf(File)), Options.Switch);
      }
    Made.Text += textOf(Each, measure::nameOf(TimerFile), Generated);
  }
  return Made;
}

} // namespace seamscan::plan

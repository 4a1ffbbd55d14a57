#include "lib/files/Paths.h"
#include "lib/pipeline/Names.h"
#include "lib/plan/Draft.h"
#include "measure/base/Files.h"
#include "measure/planfile/Bundle.h"
#include "measure/planfile/Scope.h"
#include "tools/seamscan/Backend.h"
#include "tools/seamscan/Commands.h"
#include "tools/seamscan/Prototype.h"
#include "tools/seamscan/ScanFlags.h"
#include "tools/seamscan/Scanning.h"
#include "tools/seamscan/Streams.h"

#include "llvm/ADT/STLExtras.h"

namespace seamscan::cli {
namespace {

struct PlanFlags {
  std::vector<std::string> Ids;
  std::string Output, Boundary;
  bool Bundle = false, Refresh = false, Force = false, Prototype = false;
  plan::DraftOptions Drafting;
};

llvm::Error asError(const measure::Failure &Failed) {
  if (Failed)
    return llvm::createStringError(Failed->Message);
  return llvm::Error::success();
}

/// A seam that a gate screened out is an error, unless its name has a survivor.
llvm::Expected<std::vector<Seam>> chooseSeams(llvm::ArrayRef<std::string> Ids,
                                              const Scan &Done,
                                              const ScanOptions &Options) {
  std::vector<Seam> Chosen;
  for (const std::string &Id : Ids) {
    llvm::Expected<std::vector<Seam>> Matches = seamsNamed(Id, Done, Options);
    if (!Matches)
      return Matches.takeError();
    if (llvm::none_of(*Matches, survives))
      return llvm::createStringError(
          "'" + Id + "' was screened out: " + Matches->front().Abort);
    for (const Seam &S : *Matches)
      if (survives(S) && llvm::none_of(Chosen, [&](const Seam &Earlier) {
            return Earlier.Id == S.Id;
          }))
        Chosen.push_back(S);
  }
  return Chosen;
}

llvm::Expected<FunctionPlace> findBoundary(const std::string &Text,
                                           const Scan &Done) {
  auto Names = findFunctions({&Text, 1}, Done.Space.Tree);
  if (!Names)
    return Names.takeError();
  auto Found = Done.Linked->functions(Names->front());
  if (!Found)
    return Found.takeError();
  return Found->front();
}

/// One for each function. A declined one is reported, and planned without it.
llvm::Error addPrototypes(llvm::ArrayRef<const Seam *> Seams, const Scan &Done,
                          plan::DraftOptions &Into) {
  std::map<std::pair<std::string, uint32_t>, std::vector<Seam>> ByFunction;
  for (const Seam *S : Seams)
    ByFunction[{S->Where.Path, S->Function.Where.Line}].push_back(*S);
  Into.Switch = std::string(prototype::SwitchVariable) + ": \"" +
                std::string(prototype::SwitchOn) + '"';
  for (const auto &[Function, Own] : ByFunction) {
    auto Made = prototype::generate(*Done.Linked, Done.Found.Root, Own);
    if (!Made)
      return Made.takeError();
    printPrototypeNotes(Done.Found.Root, Own.front(), *Made);
    if (!Made->Patch.empty())
      Into.Prototypes[Own.front().Id] = Made->Patch;
  }
  return llvm::Error::success();
}

llvm::Expected<plan::Draft> draftPlan(PlanFlags Flags, ScanOptions Options) {
  // Here the flag speaks of the workload, and of profiles only if there are
  // any.
  Flags.Drafting.Representative = Options.Gates.Representative;
  Options.Gates.Representative &= !Options.Gates.Profiles.empty();
  llvm::Expected<const Scan &> Done = scanAndWarn(Options);
  if (!Done)
    return Done.takeError();
  auto Chosen = chooseSeams(Flags.Ids, *Done, Options);
  if (!Chosen)
    return Chosen.takeError();
  auto Seams =
      llvm::to_vector_of<const Seam *>(llvm::make_pointer_range(*Chosen));
  plan::DraftOptions &Drafting = Flags.Drafting;
  Drafting.File = measure::resolve(Flags.Output);
  Drafting.Root = Done->Found.Root;
  if (!Flags.Boundary.empty())
    if (llvm::Error E =
            findBoundary(Flags.Boundary, *Done).moveInto(Drafting.Boundary))
      return E;
  if (Flags.Prototype)
    if (llvm::Error E = addPrototypes(Seams, *Done, Drafting))
      return E;
  return plan::draft(Seams, *Done->Space.Grounds, Drafting);
}

llvm::Error writePlan(const PlanFlags &Flags, const ScanOptions &Options) {
  llvm::Expected<plan::Draft> Made = draftPlan(Flags, Options);
  if (!Made)
    return Made.takeError();
  if (measure::Result<std::string> Old = measure::readFile(Flags.Output);
      Old && !Old->empty() && *Old != Made->Text && !Flags.Force)
    return llvm::createStringError(
        "'" + Flags.Output +
        "' exists and differs; --force replaces it, and --refresh or "
        "--bundle without an ID keeps it");
  for (const auto &[Path, Text] : Made->Files)
    if (llvm::Error E = files::writeFile(Path, Text))
      return E;
  return files::writeFile(Flags.Output, Made->Text);
}

/// Pins the tree, packs the bundle, and previews the plan.
llvm::Error finishPlan(const PlanFlags &Flags) {
  measure::Result<measure::Plan> Read = measure::readPlan(Flags.Output);
  measure::Result<measure::Tree> Tree =
      Read ? measure::readTree(*Read) : Read.error();
  if (!Tree)
    return asError(Tree.error());
  if ((Flags.Refresh || !Flags.Ids.empty()) && !Read->Pins.empty())
    if (llvm::Error E = files::writeFile(Read->Pins, Tree->pins()))
      return E;
  std::string Text =
      "Plan: " + Flags.Output + "\n" +
      measure::preview(*Read, measure::whatIsMissing(*Read, *Tree));
  if (Flags.Bundle) {
    std::string Folder = measure::bundleFolderOf(Flags.Output),
                Backend = findBackend();
    if (llvm::Error E =
            asError(measure::writeBundle(*Read, *Tree, Backend, Folder)))
      return E;
    Text += "Bundle: " + Folder + "; copy it to the GPU host" +
            (Backend.empty()
                 ? ", with seamscan-measure, which was not found here.\n"
                 : ".\n");
    if (!Read->Work.Data.empty())
      Text += "External data is not in it: point `workload.data` at its place "
              "there.\n";
  }
  return writeResult(
      "", Text + "Nothing has been run. To measure: seamscan measure " +
              measure::shellQuoted(Flags.Output) +
              " --authorize 'YOUR WORDS'\n");
}

} // namespace

llvm::Expected<Exit> runPlan(CommandLine &Line) {
  ScanOptions Options;
  PlanFlags Flags;
  std::vector<std::string> Operands, Paths;
  Line.operands(Operands);
  Line.text("-o,--output", "PLAN", Flags.Output, "The plan's file");
  Line.text("--command", "TEXT", Flags.Drafting.Command,
            "The workload's command; --representative declares it so");
  Line.text("--build", "TEXT", Flags.Drafting.Build,
            "The command that builds the project");
  Line.text("--boundary", "FILE:FUNCTION", Flags.Boundary,
            "Time this enclosing function");
  Line.flag("--prototype", Flags.Prototype,
            "Generate a Warp variant of each seam, and name it in the plan");
  Line.flag("--bundle", Flags.Bundle,
            "Pack the plan, the tree and the backend for a GPU host");
  Line.flag("--refresh", Flags.Refresh,
            "Pin the tree as it is now, and keep the plan");
  Line.flag("--force", Flags.Force, "Replace a plan that has been edited");
  addScanFlags(Line, Options);
  if (llvm::Error E = Line.parse())
    return E;

  for (const std::string &Operand : Operands)
    (files::exists(Operand) || (Operand.find('/') != std::string::npos &&
                                !splitFunctionName(Operand))
         ? Paths
         : Flags.Ids)
        .push_back(Operand);
  if (Flags.Output.empty() || Flags.Output == "-")
    return llvm::createStringError("plan needs --output PLAN, a file");
  if (Flags.Ids.empty() && !Flags.Bundle && !Flags.Refresh)
    return llvm::createStringError("plan needs a seam's ID or FILE:FUNCTION");

  if (llvm::Error E = checkDestination(Flags.Output))
    return E;
  if (!Flags.Ids.empty()) {
    Paths.insert(Paths.begin(), Flags.Ids.front());
    setPathsFor(Paths, Options);
    if (llvm::Error E = writePlan(Flags, Options))
      return E;
  }
  if (llvm::Error E = finishPlan(Flags))
    return E;
  return Exit::Ran;
}

} // namespace seamscan::cli

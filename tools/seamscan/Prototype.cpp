#include "tools/seamscan/Prototype.h"

#include "lib/config/Wording.h"
#include "lib/pipeline/Names.h"
#include "tools/seamscan/Reporting.h"
#include "tools/seamscan/ScanFlags.h"
#include "tools/seamscan/Scanning.h"
#include "tools/seamscan/Streams.h"

#include <fmt/format.h>

namespace seamscan::cli {
namespace {

/// The seams that Id names, at any confidence. A function that has none is
/// taken for one, as with `--seam`.
llvm::Expected<std::vector<Seam>>
seamsToTranslate(const std::string &Id, const Scan &Done, ScanOptions Options) {
  if (splitFunctionName(Id))
    Options.NamedSeams.push_back(Id);
  llvm::Expected<std::vector<Seam>> Seams = seamsNamed(Id, Done, Options);
  if (!Seams)
    return Seams.takeError();
  for (const Seam &S : *Seams)
    if (S.Function.Where != Seams->front().Function.Where)
      return llvm::createStringError(fmt::format(
          "'{}' names more than one function; give a seam's id, such as {}", Id,
          S.Id));
  return Seams;
}

} // namespace

void printPrototypeNotes(const std::string &Root, const Seam &S,
                         const prototype::Prototype &Made) {
  output::Console Out(Root, output::screenOf(2));
  if (Made.Patch.empty()) {
    Out.diagnostic(S.Where, "error", output::Style::Error);
    Out.line(fmt::format(
        "seam {} in `{}` is declined: it cannot be translated faithfully", S.Id,
        S.Function.Name));
  }
  for (const Evidence &Blocker : Made.Blockers)
    Out.note({Blocker.Where, "blocker: " + Blocker.Text})
        .excerpt(Blocker.Where);
  for (const Evidence &Transfer : Made.Transfers)
    Out.note(Transfer);
  if (!Made.Patch.empty() && !S.Abort.empty())
    Out.note({S.Where, "a gate screened this seam out: " + S.Abort});
  llvm::errs() << Out.take();
}

llvm::Expected<Exit> runPrototype(CommandLine &Line) {
  ScanOptions Options;
  std::vector<std::string> Operands;
  std::string Output;
  Line.operands(Operands, 1);
  Line.text("-o,--output", "FILE", Output,
            "Write the patch to FILE, not to standard output");
  addScanFlags(Line, Options);
  if (llvm::Error E = Line.parse())
    return E;
  if (llvm::Error E = checkDestination(Output))
    return E;
  setPathsFor(Operands, Options);

  llvm::Expected<const Scan &> Done = scanAndWarn(Options);
  if (!Done)
    return Done.takeError();
  llvm::Expected<std::vector<Seam>> Seams =
      seamsToTranslate(Operands.front(), *Done, Options);
  if (!Seams)
    return Seams.takeError();
  llvm::Expected<prototype::Prototype> Made =
      prototype::generate(*Done->Linked, Done->Found.Root, *Seams);
  if (!Made)
    return Made.takeError();
  if (!Made->Patch.empty())
    if (llvm::Error E = writeResult(Output, Made->Patch))
      return E;
  if (!Made->Patch.empty() && !Output.empty() && Output != "-")
    llvm::errs() << fmt::format(
        "Wrote {}: a Warp variant of `{}` with {}, off until {}={} is set.\n",
        Output, Seams->front().Function.Name, counted(Made->Kernels, "kernel"),
        prototype::SwitchVariable, prototype::SwitchOn);
  printPrototypeNotes(Done->Found.Root, Seams->front(), *Made);
  return Made->Patch.empty() ? Exit::Failed : Exit::Ran;
}

} // namespace seamscan::cli

#include "lib/config/TextFile.h"
#include "lib/files/Paths.h"
#include "lib/pipeline/Names.h"
#include "lib/review/Render.h"
#include "tools/seamscan/Reporting.h"
#include "tools/seamscan/ScanFlags.h"
#include "tools/seamscan/Scanning.h"
#include "tools/seamscan/Streams.h"

namespace seamscan::cli {
namespace {

constexpr std::string_view ReportFolder = "warp-evaluation-report";

/// Name is a seam's id or `FILE:FUNCTION`, and Results a report's folder.
llvm::Expected<review::Prefill>
prefill(const std::string &Name, std::string Results, ScanOptions Options) {
  if (!Results.empty() && !files::isFolder(files::join(Results, "results")))
    return llvm::createStringError("--results: '" + Results +
                                   "' is not the folder of a report");
  // Any seam may be reviewed, and any function.
  Options.Least = Confidence::Low;
  if (!splitFunctionName(Name))
    Options.NamedSeams.pop_back();
  if (Options.Paths == std::vector<std::string>{"."})
    setPathsFor(Name, Options);
  llvm::Expected<const Scan &> Done = scanAndWarn(Options);
  if (!Done)
    return Done.takeError();
  auto Matches = findSeams(Name, Done->Found, *Done);
  if (!Matches)
    return Matches.takeError();
  const Seam &S = *Matches->front();
  llvm::Expected<const ir::Module &> M = findModule(S.Where.Path, Done->Code);
  if (!M)
    return M.takeError();

  std::vector<LoopReport> Loops;
  for (const FunctionReport &F : Done->Linked->report(*M))
    if (F.Function.Where == S.Function.Where)
      Loops = F.Loops;
  review::Prefill Offered = review::hypothesise(S, Loops);
  if (Results.empty())
    Results = files::isFolder(std::string(ReportFolder))
                  ? std::string(ReportFolder)
                  : files::join(Done->Found.Root, ReportFolder);
  Offered.Work = review::readMeasured(Results, S.Id);
  return Offered;
}

llvm::Expected<review::Worksheet> readWorksheet(const std::string &Path) {
  llvm::Expected<std::string> Text =
      readText(Path == "-" ? "/dev/stdin" : Path);
  if (!Text)
    return llvm::createStringError("cannot read " + Path + ": " +
                                   toString(Text.takeError()));
  return review::parseWorksheet(*Text, Path);
}

} // namespace

llvm::Expected<Exit> runReview(CommandLine &Line) {
  ScanOptions Options;
  std::string Input, Results, Output;
  bool AsJson = false;
  Line.operands(Options.Paths);
  Line.text("--input", "FILE", Input,
            "The worksheet to assess (default: write one to fill in)");
  Line.text("--results", "DIR", Results,
            "With --seam: the report that holds its measurements");
  addOutputFlags(Line, AsJson, Output);
  addScanFlags(Line, Options);
  if (llvm::Error E = Line.parse())
    return E;
  if (Options.NamedSeams.size() > 1)
    return llvm::createStringError("a worksheet is for one --seam");
  if (Options.NamedSeams.empty() && !Results.empty())
    return llvm::createStringError("--results needs --seam");
  if (Options.NamedSeams.empty() &&
      Options.Paths != std::vector<std::string>{"."})
    return llvm::createStringError(
        "PATH is scanned only for --seam; name a worksheet with --input");
  if (Input.empty() && !Output.empty() && Output != "-" &&
      files::exists(Output))
    return llvm::createStringError(
        "'" + Output + "' exists, and a blank worksheet would replace it");

  review::Worksheet Sheet;
  if (!Input.empty())
    if (llvm::Error E = readWorksheet(Input).moveInto(Sheet))
      return E;
  review::Prefill Offered;
  if (!Options.NamedSeams.empty())
    if (llvm::Error E =
            prefill(Options.NamedSeams[0], Results, Options).moveInto(Offered))
      return E;
  if (Input.empty())
    return finish(Output, AsJson ? review::blankJson(Offered)
                                 : review::blankWorksheet(Offered));

  llvm::Expected<review::Assessment> Judged = review::assess(Sheet);
  if (!Judged)
    return Judged.takeError();
  return finish(Output, AsJson ? review::writeJson(Sheet, *Judged, Offered)
                               : review::writeText(Sheet, *Judged, Offered,
                                                   screenFor(Output)));
}

} // namespace seamscan::cli

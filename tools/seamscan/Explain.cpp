#include "lib/output/Explain.h"
#include "lib/authoring/Authoring.h"
#include "lib/config/Spelling.h"
#include "lib/pipeline/Names.h"
#include "lib/pipeline/Rules.h"
#include "tools/seamscan/Reporting.h"
#include "tools/seamscan/ScanFlags.h"
#include "tools/seamscan/Scanning.h"
#include "tools/seamscan/Streams.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

namespace seamscan::cli {
namespace {

const Seam *inReport(const Seam &Match, const Report &Found) {
  auto At = llvm::find_if(Found.Seams,
                          [&](const Seam &S) { return S.Id == Match.Id; });
  return At == Found.Seams.end() ? nullptr : &*At;
}

std::string whyWithheld(const Seam &Match, const Scan &Done,
                        const ScanOptions &Options) {
  if (!Done.Space.Tree.Where.selects(Match.Where.Path))
    return "its file is outside PATH";
  for (const Suppressed &Hidden : Done.Found.Hidden)
    if (Hidden.SeamId == Match.Id)
      return Hidden.ByComment
                 ? "a comment suppresses it, at " + citation(Hidden.Comment)
                 : "the baseline accepts it";
  if (Match.Sure < Options.Least)
    return fmt::format("its confidence is {0}; --min-confidence {0} shows it",
                       spelling(Match.Sure));
  return "--checks turns its pattern off";
}

output::FunctionAccount accountOf(const Explanation &E, const Scan &Done,
                                  const ScanOptions &Options) {
  output::FunctionAccount Told{.Function = E.Function, .Reasons = E.Reasons};
  for (const Seam &S : Done.Found.Seams)
    if (S.Function.Where == E.Function.Where ||
        llvm::any_of(E.Own, [&](const Seam &Own) { return Own.Id == S.Id; }))
      Told.Reported.push_back(S);
  for (const Seam &Own : E.Own)
    if (!inReport(Own, Done.Found))
      Told.Unreported.push_back({Own, whyWithheld(Own, Done, Options)});
  for (const Seam &Reached : E.Reached) {
    if (const Seam *Judged = inReport(Reached, Done.Found))
      Told.Reached.push_back(*Judged);
    else if (Reached.Sure >= Options.Least)
      Told.Reached.push_back(Reached);
  }
  return Told;
}

llvm::Expected<output::Account> explainFunction(FunctionName Name,
                                                const ScanOptions &Options) {
  llvm::Expected<const Scan &> Done = scanAndWarn(Options);
  if (!Done)
    return Done.takeError();
  if (llvm::Error E =
          findSource(Name.Path, Done->Space.Tree).moveInto(Name.Path))
    return E;
  llvm::Expected<const ir::Module &> M = findModule(Name.Path, Done->Code);
  if (!M)
    return M.takeError();
  llvm::Expected<std::vector<Explanation>> All = Done->Linked->explain(
      Name, {.Rules = ruleRunner(*Done->Space.Rules, "")});
  if (!All)
    return All.takeError();
  output::Account Told{Done->Found.Root};
  for (Explanation &E : *All) {
    if (std::string Text = untriedInFunction(*Done->Space.Rules, Options.Checks,
                                             *M, E.Function.Where);
        !Text.empty())
      E.Reasons.insert(E.Reasons.begin(), {E.Function.Where, Text});
    Told.Functions.push_back(accountOf(E, *Done, Options));
  }
  return Told;
}

llvm::Expected<output::Account> explainSeam(const std::string &Id,
                                            const ScanOptions &Options) {
  llvm::Expected<const Scan &> Done = scanAndWarn(Options);
  if (!Done)
    return Done.takeError();
  llvm::Expected<std::vector<Seam>> Matches = seamsNamed(Id, *Done, Options);
  if (!Matches)
    return Matches.takeError();
  return output::Account{Done->Found.Root, {Matches->front()}};
}

llvm::Expected<std::string> explain(llvm::ArrayRef<std::string> Operands,
                                    ScanOptions Options, bool AsJson,
                                    output::Screen Look) {
  llvm::StringRef Id = Operands.front();
  Id.consume_front("seamscan-");
  if (std::optional<Pattern> P = patternNamed(Id))
    return AsJson ? output::patternJson(*P) : output::patternText(*P);

  std::optional<FunctionName> Name = splitFunctionName(Operands.front());
  setPathsFor(Operands, Options);
  if (!Name) {
    llvm::Expected<ProjectSettings> Project = settingsFor(Options);
    if (!Project)
      return Project.takeError();
    if (auto Page = authoring::describeCheck(*Project->Rules, Id, AsJson))
      return *Page;
    if (Id.empty() || !llvm::all_of(Id, llvm::isHexDigit)) {
      std::string Hint = didYouMean(Id, knownChecks(*Project->Rules));
      return llvm::createStringError(
          "'" + Operands.front() +
          "' is not a seam's id, a check, FILE:FUNCTION or FILE:LINE" +
          (Hint.empty() ? "; for a rule of your own, give --rules DIR" : Hint));
    }
  }
  llvm::Expected<output::Account> Told =
      Name ? explainFunction(*Name, Options) : explainSeam(Id.str(), Options);
  if (!Told)
    return Told.takeError();
  return AsJson ? output::explainJson(*Told) : output::explainText(*Told, Look);
}

} // namespace

llvm::Expected<Exit> runExplain(CommandLine &Line) {
  ScanOptions Options;
  std::vector<std::string> Operands;
  bool AsJson = false;
  std::string Output;
  Line.operands(Operands, 1);
  addOutputFlags(Line, AsJson, Output);
  addScanFlags(Line, Options);
  if (llvm::Error E = Line.parse())
    return E;
  return finish(Output, explain(Operands, Options, AsJson, screenFor(Output)));
}

} // namespace seamscan::cli

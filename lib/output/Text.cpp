#include "lib/output/Text.h"

#include "lib/config/Wording.h"
#include "lib/output/Summary.h"
#include "lib/pipeline/Suppress.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

namespace seamscan::output {
namespace {

using Seams = std::vector<const Seam *>;

/// How many lines a list of files or of ABORT sentences takes by default.
constexpr size_t ShortList = 5;

std::optional<Gate> firstFired(const Seam &S) {
  for (Gate G : AllGates)
    if (S.gate(G).Status == GateStatus::Fired)
      return G;
  return std::nullopt;
}

/// `gates: C, D clear; A, B, E, F open · high confidence · also mesh-query`
std::string gatesNote(const Seam &S) {
  std::vector<std::string> Groups;
  for (GateStatus Status :
       {GateStatus::Fired, GateStatus::Clear, GateStatus::Open}) {
    std::vector<llvm::StringRef> Letters;
    for (Gate G : AllGates)
      if (S.gate(G).Status == Status)
        Letters.emplace_back(spelling(G));
    if (!Letters.empty())
      Groups.push_back(
          fmt::format("{} {}", llvm::join(Letters, ", "), spelling(Status)));
  }
  std::string Note = fmt::format("gates: {} · {} confidence",
                                 llvm::join(Groups, "; "), spelling(S.Sure));
  if (S.Part != Role::Primary)
    Note += fmt::format(" · role {}", spelling(S.Part));
  for (size_t I = 1; I < S.Patterns.size(); ++I)
    Note +=
        fmt::format("{} {}", I == 1 ? " · also" : ",", spelling(S.Patterns[I]));
  return Note;
}

void writeSeam(Console &Out, const Seam &S) {
  writeHeadline(Out, S);
  Out.excerpt(S.Where).note({S.Where, contractNote(S)});
  Out.note({S.Where, survives(S) ? gatesNote(S) : S.Abort});
  if (S.Measured)
    Out.note({S.Where, "measured: " + describe(*S.Measured)});
  if (S.GpuVersion)
    Out.note(gpuVersionNote(*S.GpuVersion));
  for (const Evidence &Note : S.Notes)
    Out.note(Note);
  // The nearest call says how often the seam runs; `explain` has the rest.
  if (!S.CallPath.empty())
    Out.note(S.CallPath.front());
  Out.line();
}

void writeFirstLook(Console &Out, const Seams &Standing) {
  writeFolders(Out, Standing);
  bool Profiled = Standing.front()->Measured.has_value();
  Out.line().paragraph(fmt::format(
      "The first {} of {}, in reading order ({}role, confidence, path):",
      FirstLookSeams, Standing.size(), Profiled ? "measured cost, " : ""));
  for (const Seam *S : llvm::ArrayRef(Standing).take_front(FirstLookSeams)) {
    writeHeadline(Out, *S);
    std::string Cost = S->Measured ? describe(*S->Measured) + " · " : "";
    Out.put("    ").putFitting(Cost + contractNote(*S), Style::Faint).line();
  }
  Out.line();
}

void writeHazard(Console &Out, const Hazard &H) {
  Out.diagnostic(H.Where, "warning", Style::Warning);
  Out.put(H.Message, Style::Strong);
  Out.line(fmt::format(" [seamscan-{}]", spelling(H.Check))).excerpt(H.Where);
  for (const Evidence &Note : H.Notes)
    Out.note(Note);
  Out.line();
}

void writeCensus(Console &Out, std::span<const gates::CensusRow> Census) {
  if (Census.empty())
    return;
  Out.line("Stages that take a tenth or more of the profile:");
  for (const gates::CensusRow &Row : Census) {
    Out.put(fmt::format("  {:>18}  ", describe(Row.Measured)));
    Out.put(Row.Stage, Style::Strong);
    if (Row.Where)
      Out.put(" (" + Out.place(*Row.Where) + ")");
    if (!Row.Seams.empty())
      Out.line(fmt::format(": seam{} {}", Row.Seams.size() > 1 ? "s" : "",
                           llvm::join(Row.Seams, ", ")));
    else if (!Row.Command.empty())
      Out.line(": in another package, which this scans: " + Row.Command);
    else
      Out.line(": matches no pattern");
  }
  Out.line();
}

/// Each sentence once: a statement about the whole project stops every seam.
void writeAborts(Console &Out, const Seams &Screened) {
  llvm::MapVector<llvm::StringRef, size_t> Sentences;
  for (const Seam *S : Screened)
    ++Sentences[S->Abort];
  for (const auto &Entry : Sentences.getArrayRef().take_front(ShortList))
    Out.line(Entry.first);
  if (Sentences.size() > ShortList)
    Out.line(fmt::format("And {} more.", Sentences.size() - ShortList));
  Out.line();
}

void writeCounts(Console &Out, const Report &Found, const Seams &Standing,
                 const Seams &Screened, bool ScreenedShown) {
  if (!Standing.empty()) {
    auto Having = [&](Role R) {
      return llvm::count_if(Standing,
                            [&](const Seam *S) { return S->Part == R; });
    };
    std::string Line = "Found: " + counted(Standing.size(), "seam");
    if (auto Count = Having(Role::Fallback))
      Line += fmt::format(", {} with a GPU version in the project", Count);
    if (auto Count = Having(Role::Gpu))
      Line += fmt::format(", {} already GPU code", Count);
    Out.paragraph(Line + ".");
  }
  if (!Found.Hazards.empty())
    Out.line(fmt::format("Hazards in CUDA code: {}.", Found.Hazards.size()));
  if (size_t Count = Found.hidden(/*ByComment=*/true))
    Out.line(fmt::format("Suppressed by comments: {}.", Count));
  if (size_t Count = Found.hidden(/*ByComment=*/false))
    Out.line(fmt::format("Accepted by the baseline: {}.", Count));
  if (Screened.empty())
    return;
  std::vector<std::string> Parts;
  for (Gate G : AllGates)
    if (auto Count = llvm::count_if(
            Screened, [&](const Seam *S) { return firstFired(*S) == G; }))
      Parts.push_back(
          fmt::format("{} by Gate {} ({})", Count, spelling(G), topicOf(G)));
  Out.paragraph("Screened out: " + llvm::join(Parts, ", ") +
                (ScreenedShown ? "." : "; --show-screened lists them."));
}

void writeHints(Console &Out, const Seam &First, bool FirstLook) {
  std::string Root = Out.path("");
  Out.line(fmt::format("One seam in full: seamscan explain {}{}", First.Id,
                       Root == "." ? "" : " " + shellWord(Root)));
  if (!FirstLook)
    return;
  Out.paragraph("To see more: --all, a folder as PATH, or --checks "
                "'-*,PATTERN'. To order by measured cost: --profile FILE.");
}

void writeState(Console &Out, const Report &Found) {
  State Standing = Found.Outcome.Standing;
  if (Found.Outcome.Next)
    return writePrompt(Out.line(), Standing, *Found.Outcome.Next);
  Out.put(spelling(Standing), Style::Strong);
  const Coverage &Covered = Found.Covered;
  // "Could not analyse" must never look like "nothing found".
  if (Covered.Analysed + Covered.Partial.size() == 0)
    Out.put(": no Python, C, C++ or CUDA file was analysed");
  else if (!Covered.complete())
    Out.put(" in the code that could be analysed");
  if (Standing == State::NoPattern && !Found.Hidden.empty())
    Out.put(", apart from what is suppressed");
  Out.line();
}

} // namespace

std::string_view topicOf(Gate G) {
  constexpr std::array<std::string_view, AllGates.size()> Topics{
      "deployment",  "boundary",    "dense algebra",
      "mature CUDA", "obligations", "too small"};
  return Topics[static_cast<size_t>(G)];
}

std::string checkName(const Seam &S) {
  return fmt::format("seamscan-{}", checkOf(S));
}

Evidence gpuVersionNote(const FunctionPlace &Version) {
  return {Version.Where, "the project's GPU version is `" + Version.Name + "`"};
}

void writeHeadline(Console &Out, const Seam &S) {
  if (survives(S))
    Out.diagnostic(S.Where, "warning", Style::Warning);
  else
    Out.diagnostic(S.Where, "remark", Style::Note);
  Out.put(S.Message, Style::Strong).line(" [" + checkName(S) + "]");
}

std::string contractNote(const Seam &S) {
  return fmt::format("seam {} · contract ({}): {}", S.Id,
                     spelling(S.Terms.label()), S.Terms.line());
}

std::string describe(const Cost &Measured) {
  std::string Text = fmt::format("{:.1f}%", 100 * Measured.Share);
  if (std::optional<double> Time = Measured.Milliseconds)
    Text += *Time >= 1000 ? fmt::format(" ({:.2f} s)", *Time / 1000)
                          : fmt::format(" ({:.4g} ms)", *Time);
  return Text;
}

void writePrompt(Console &Out, State Standing, const gates::Prompt &Next) {
  Out.put(spelling(Standing), Style::Strong).put(": ").paragraph(Next.Text, 2);
  for (const std::string &Detail : Next.Details)
    Out.paragraph(Detail, 2);
  for (const Evidence &Lead : Next.Leads)
    Out.note(Lead);
  for (const gates::Answer &Choice : Next.Answers)
    Out.put("  ").line(Choice.Flag, Style::Strong).paragraph(Choice.Meaning, 6);
}

std::string writeText(const Report &Found, const TextOptions &Options) {
  Seams Standing, Screened;
  for (const Seam &S : Found.Seams)
    (survives(S) ? Standing : Screened).push_back(&S);
  bool FirstLook = Options.FirstLook && Standing.size() > FirstLookSeams;

  Console Out(Found.Root, Options.Look);
  Out.line(Disclaimer).line();
  if (FirstLook)
    writeFirstLook(Out, Standing);
  else
    for (const Seam *S : Standing)
      writeSeam(Out, *S);
  if (Options.ShowScreened)
    for (const Seam *S : Screened)
      writeSeam(Out, *S);
  else if (Found.Outcome.Standing == State::Abort)
    writeAborts(Out, Screened);
  for (const Hazard &H : Found.Hazards)
    writeHazard(Out, H);
  writeCensus(Out, Found.Outcome.Census);

  writeCounts(Out, Found, Standing, Screened, Options.ShowScreened);
  size_t Listed = Options.AllFiles ? SIZE_MAX : ShortList;
  writeCoverage(Out, Found.Covered, FirstLook ? Listed : SIZE_MAX, Listed);
  if (!Standing.empty())
    writeHints(Out, *Standing.front(), FirstLook);
  writeState(Out, Found);
  return Out.take();
}

} // namespace seamscan::output

#include "lib/output/Explain.h"

#include "lib/config/Wording.h"
#include "lib/output/JsonWriter.h"
#include "lib/output/Text.h"
#include "patterns/Pages.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

namespace seamscan::output {
namespace {

/// A top-level function can reach most of a project.
constexpr size_t MaxReached = 20;

void heading(Console &Out, std::string_view Title) {
  Out.line().line(Title, Style::Strong);
}

void writeEvidence(Console &Out, std::span<const Evidence> All, size_t Indent) {
  for (const Evidence &E : All) {
    Out.put(std::string(Indent, ' '));
    if (!E.Where.Path.empty())
      Out.put(Out.place(E.Where) + (E.Text.empty() ? "" : ": "), Style::Faint);
    Out.line(E.Text);
  }
}

void writeSection(Console &Out, std::string_view Title,
                  std::span<const Evidence> All) {
  if (All.empty())
    return;
  heading(Out, Title);
  writeEvidence(Out, All, 2);
}

void writeContract(Console &Out, const Contract &Terms) {
  heading(Out, "Contract");
  for (Field F : AllFields) {
    const Claim &C = Terms[F];
    Out.put(fmt::format("  {:10} ", spelling(F)));
    if (C.Known == Label::Unknown)
      Out.line(spelling(C.Known), Style::Faint);
    else
      Out.line(fmt::format("{} ({})", C.Value, spelling(C.Known)));
    writeEvidence(Out, C.From, 13);
  }
}

void writeGates(Console &Out, const Seam &S) {
  constexpr unsigned Indent = 6;
  heading(Out, "Gates");
  for (Gate G : AllGates) {
    const Verdict &V = S.gate(G);
    Out.put(fmt::format("  {}, {}: ", spelling(G), topicOf(G)));
    Out.line(spelling(V.Status),
             V.Status == GateStatus::Fired ? Style::Error : Style::Strong);
    Out.paragraph(V.Reason, Indent);
    writeEvidence(Out, V.From, Indent);
    if (V.Settle.empty())
      continue;
    Out.paragraph("To settle it:", Indent);
    for (llvm::StringRef Line :
         llvm::split(llvm::StringRef(V.Settle).rtrim(), '\n'))
      Out.put(std::string(Indent + 2, ' ')).line(Line, Style::Note);
  }
}

void writeWarpFit(Console &Out, const Seam &S) {
  heading(Out, "Warp blockers");
  writeEvidence(Out, S.Warp->Blockers, 2);
  Out.paragraph(S.Warp->Blockers.empty()
                    ? "None found. That it can be written in Warp is a "
                      "hypothesis; `seamscan prototype " +
                          S.Id + "` tries to."
                    : "That it can be written in Warp once these are removed "
                      "is a hypothesis.",
                2);
  writeSection(Out, "Hazards to the contract in Warp", S.Warp->Hazards);
}

void writeInFull(Console &Out, const Seam &S) {
  writeHeadline(Out, S);
  Out.excerpt(S.Where).note({S.Where, contractNote(S)});
  Out.line().paragraph(fmt::format("In `{}`; {} confidence; role {}.",
                                   S.Function.Name, spelling(S.Sure),
                                   spelling(S.Part)));
  if (S.GpuVersion)
    Out.line(fmt::format("The project's GPU version is `{}`, at {}.",
                         S.GpuVersion->Name, Out.place(S.GpuVersion->Where)));
  if (S.Measured)
    Out.line(fmt::format("Measured: {}, from {}.", describe(*S.Measured),
                         Out.place(S.Measured->From.Where)));

  writeSection(Out, "Evidence", S.Notes);
  writeSection(Out, "Called from", S.CallPath);
  writeContract(Out, S.Terms);
  writeGates(Out, S);
  if (S.Warp)
    writeWarpFit(Out, S);
  writeSection(Out, "Baselines that the project already has", S.Baselines);
  if (survives(S) && !S.Patterns.empty()) {
    heading(Out, "What would settle it");
    for (Pattern P : S.Patterns)
      Out.paragraph(fmt::format("{}: {}", spelling(P), whatSettles(P)), 2);
  }
  Out.line().line(survives(S) ? spelling(S.Standing) : S.Abort, Style::Strong);
}

std::string verdictOf(const FunctionAccount &F) {
  size_t Standing = llvm::count_if(F.Reported, survives);
  if (Standing != 0)
    return "is reported, with " + counted(Standing, "seam");
  if (!F.Reported.empty())
    return "matched a pattern, and a gate screened it out";
  if (!F.Unreported.empty())
    return "matched a pattern, but is not reported";
  return "is not reported: nothing in it matches a pattern";
}

void writeFunction(Console &Out, const FunctionAccount &F) {
  Out.note({F.Function.Where, "`" + F.Function.Name + "` " + verdictOf(F)});
  for (const Evidence &Reason : F.Reasons)
    Out.note(Reason).excerpt(Reason.Where);
  for (const Withheld &W : F.Unreported) {
    Out.diagnostic(W.Match.Where, "remark", Style::Note);
    Out.line(W.Match.Message + " [" + checkName(W.Match) + "]");
    Out.excerpt(W.Match.Where);
    Out.note({W.Match.Where, "not reported: " + W.Reason});
    for (const Evidence &Note : W.Match.Notes)
      Out.note(Note);
  }
  for (const Seam &S : F.Reported)
    writeInFull(Out.line(), S);

  if (!F.Reached.empty())
    heading(Out, "It reaches " + counted(F.Reached.size(), "seam"));
  for (const Seam &S : llvm::ArrayRef(F.Reached).take_front(MaxReached)) {
    Out.note({S.Where, fmt::format("seam {}{}: {} [{}]", S.Id,
                                   survives(S) ? "" : " (screened out)",
                                   S.Message, checkName(S))});
  }
  if (F.Reached.size() > MaxReached)
    Out.line(fmt::format("--format json lists the other {}.",
                         F.Reached.size() - MaxReached));
}

/// Enough to find a seam again. One that is not in the report has no gates.
void writeBrief(JsonWriter &Out, const Seam &S) {
  Out.text("id", S.Id);
  Out.place(S.Where);
  Out.text("function", S.Function.Name);
  Out.text("check", checkName(S));
  Out.text("message", S.Message);
}

} // namespace

std::string explainText(const Account &Told, Screen Look) {
  Console Out(Told.Root, Look);
  Out.line(Disclaimer);
  for (const Seam &S : Told.Seams)
    writeInFull(Out.line(), S);
  for (const FunctionAccount &F : Told.Functions)
    writeFunction(Out.line(), F);
  return Out.take();
}

std::string explainJson(const Account &Told) {
  std::vector<Seam> Seams = Told.Seams;
  for (const FunctionAccount &F : Told.Functions)
    llvm::append_range(Seams, F.Reported);
  return jsonDocument([&](JsonWriter &Out) {
    Out.text("schema", ExplainSchema);
    Out.objects("seams", Seams, [&](const Seam &S) { writeSeam(Out, S); });
    Out.objects("functions", Told.Functions, [&](const FunctionAccount &F) {
      Out.text("function", F.Function.Name);
      Out.place(F.Function.Where);
      Out.evidence("reasons", F.Reasons);
      Out.objects("unreported", F.Unreported, [&](const Withheld &W) {
        writeBrief(Out, W.Match);
        Out.text("reason", W.Reason);
      });
      Out.objects("reaches", F.Reached,
                  [&](const Seam &S) { writeBrief(Out, S); });
    });
  });
}

std::string patternText(Pattern P) { return std::string(patternPage(P)); }

std::string patternJson(Pattern P) {
  return jsonDocument([&](JsonWriter &Out) {
    Out.text("schema", ExplainSchema);
    Out.text("pattern", spelling(P));
    Out.text("settles", whatSettles(P));
    Out.text("page", patternPage(P));
  });
}

} // namespace seamscan::output

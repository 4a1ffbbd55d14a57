#include "lib/output/Json.h"

#include "lib/output/JsonWriter.h"

namespace seamscan::output {
namespace {

/// An object for a value that is there, and null for one that is not.
template <typename T, typename Writes>
void optional(JsonWriter &Out, llvm::StringRef Key,
              const std::optional<T> &Value, Writes Write) {
  if (Value)
    Out.attributeObject(Key, [&] { Write(*Value); });
  else
    Out.attribute(Key, nullptr);
}

void writeCost(JsonWriter &Out, const Cost &Measured) {
  Out.real("share", Measured.Share);
  if (Measured.Milliseconds)
    Out.real("milliseconds", *Measured.Milliseconds);
  Out.evidence("evidence", {&Measured.From, 1});
}

void writeContract(JsonWriter &Out, const Contract &Terms) {
  Out.text("line", Terms.line());
  for (Field F : AllFields)
    Out.attributeObject(spelling(F), [&] {
      Out.textOrNull("value", Terms[F].Value);
      Out.text("label", spelling(Terms[F].Known));
      Out.evidence("evidence", Terms[F].From);
    });
}

void writeGates(JsonWriter &Out, const Seam &S) {
  for (Gate G : AllGates)
    Out.attributeObject(spelling(G), [&] {
      const Verdict &V = S.gate(G);
      Out.text("status", spelling(V.Status));
      Out.text("reason", V.Reason);
      Out.evidence("evidence", V.From);
      if (!V.Settle.empty())
        Out.text("settle", V.Settle);
    });
}

void writeFit(JsonWriter &Out, const WarpFit &Fit) {
  Out.text("label", spelling(Label::Hypothesis));
  for (auto [Key, All] :
       {std::pair("blockers", &Fit.Blockers), {"hazards", &Fit.Hazards}})
    Out.objects(Key, *All, [&](const Evidence &E) {
      Out.place(E.Where);
      Out.text("reason", E.Text);
    });
}

void writeHazard(JsonWriter &Out, const Hazard &H) {
  Out.text("check", spelling(H.Check));
  Out.place(H.Where);
  Out.text("function", H.Function.Name);
  Out.text("confidence", spelling(H.Sure));
  Out.text("message", H.Message);
  Out.evidence("notes", H.Notes);
}

void writeCensusRow(JsonWriter &Out, const gates::CensusRow &Row) {
  Out.text("stage", Row.Stage);
  if (Row.Where)
    Out.place(*Row.Where);
  Out.attributeObject("measured", [&] { writeCost(Out, Row.Measured); });
  Out.texts("seams", Row.Seams);
  if (!Row.Command.empty())
    Out.text("command", Row.Command);
}

void writePrompt(JsonWriter &Out, const gates::Prompt &Next) {
  Out.text("text", Next.Text);
  Out.texts("details", Next.Details);
  Out.evidence("leads", Next.Leads);
  Out.objects("answers", Next.Answers, [&](const gates::Answer &Choice) {
    Out.text("flag", Choice.Flag);
    Out.text("meaning", Choice.Meaning);
  });
}

void writeCoverage(JsonWriter &Out, const Coverage &Covered) {
  Out.attribute("files", Covered.files());
  Out.attribute("analysed", Covered.Analysed);
  Out.attribute("functions", Covered.Functions);
  Out.attribute("fallback_functions", Covered.FallbackFunctions);
  Out.objects("partial", Covered.Partial, [&](const PartialFile &File) {
    Out.place(File.Where);
    Out.text("reason", File.Reason);
  });
  Out.objects("failed", Covered.Failed, [&](const files::Trouble &File) {
    Out.text("path", File.Path);
    Out.text("reason", File.Reason);
  });
  Out.objects("skipped", Covered.Skipped, [&](const files::Skipped &Entry) {
    Out.text("path", Entry.IsFolder ? Entry.Path + "/" : Entry.Path);
    Out.text("reason", files::spelling(Entry.Reason));
    if (Entry.IsFolder && Entry.Files)
      Out.attribute("files", *Entry.Files);
  });
}

} // namespace

void writeSeam(JsonWriter &Out, const Seam &S) {
  Out.text("id", S.Id);
  Out.place(S.Where);
  Out.text("function", S.Function.Name);
  Out.text("language", ir::spelling(S.Lang));
  Out.attributeArray("patterns", [&] {
    for (Pattern P : S.Patterns)
      Out.text(spelling(P));
  });
  if (!S.Rule.empty())
    Out.text("rule", S.Rule);
  Out.text("confidence", spelling(S.Sure));
  if (S.IsScored)
    Out.attribute("scored", true);
  Out.text("role", spelling(S.Part));
  Out.text("message", S.Message);
  Out.text("state", spelling(S.Standing));
  Out.textOrNull("abort", S.Abort);
  Out.attributeObject("region", [&] { Out.place(S.Region); });
  optional(Out, "gpu_version", S.GpuVersion, [&](const FunctionPlace &F) {
    Out.text("function", F.Name);
    Out.place(F.Where);
  });
  optional(Out, "measured", S.Measured,
           [&](const Cost &Measured) { writeCost(Out, Measured); });
  Out.evidence("notes", S.Notes);
  Out.evidence("callers", S.CallPath);
  Out.evidence("baselines", S.Baselines);
  Out.attributeObject("contract", [&] { writeContract(Out, S.Terms); });
  Out.attributeObject("gates", [&] { writeGates(Out, S); });
  optional(Out, "warp", S.Warp,
           [&](const WarpFit &Fit) { writeFit(Out, Fit); });
}

void writeJson(llvm::raw_ostream &To, const Report &Found) {
  writeJsonDocument(To, [&](JsonWriter &Out) {
    Out.text("schema", "seamscan/v1");
    Out.text("state", spelling(Found.Outcome.Standing));
    Out.objects("seams", Found.Seams,
                [&](const Seam &S) { writeSeam(Out, S); });
    Out.objects("hazards", Found.Hazards,
                [&](const Hazard &H) { writeHazard(Out, H); });
    Out.objects("census", Found.Outcome.Census,
                [&](const gates::CensusRow &Row) { writeCensusRow(Out, Row); });
    optional(Out, "next", Found.Outcome.Next,
             [&](const gates::Prompt &Next) { writePrompt(Out, Next); });
    Out.attributeObject("suppressed", [&] {
      Out.attribute("by_comment", Found.hidden(/*ByComment=*/true));
      Out.attribute("by_baseline", Found.hidden(/*ByComment=*/false));
    });
    Out.attributeObject("coverage", [&] { writeCoverage(Out, Found.Covered); });
  });
}

std::string writeJson(const Report &Found) {
  std::string Document;
  llvm::raw_string_ostream Stream(Document);
  writeJson(Stream, Found);
  return Document;
}

} // namespace seamscan::output

#include "lib/review/Render.h"

#include "lib/config/Quantity.h"
#include "lib/config/Wording.h"
#include "lib/config/Yaml.h"
#include "lib/ir/Embedded.h"
#include "lib/output/JsonWriter.h"

#include "llvm/ADT/StringExtras.h"

#include <cmath>
#include <fmt/format.h>

namespace seamscan::review {

std::span<const EmbeddedFile> worksheetFiles();

namespace {

using output::JsonWriter;
using output::Style;

constexpr std::array<std::string_view, AllLayers.size()> LayerTitles{
    "C, data path", "M, synchronisation", "P, numerics"};

std::string describe(const Hypothesis &H) {
  return fmt::format("{}; {}",
                     !H.Answer   ? "unknown"
                     : *H.Answer ? "true"
                                 : "false",
                     H.Why);
}

std::string describe(size_t Calls, std::string_view Noun,
                     std::optional<double> Ms) {
  return counted(Calls, Noun) +
         (Ms ? ", " + formatMilliseconds(*Ms) : ", time not measured");
}

/// One line of the blank worksheet, with what is offered for its key.
class LineFiller {
public:
  explicit LineFiller(const Prefill &Offered) : Offered(Offered) {}

  std::string fill(llvm::StringRef Line) {
    if (!Line.starts_with(' ') && !Line.starts_with('#'))
      Section = Line;
    if (Line == "operator:" && !Offered.Operator.empty())
      return " " + yaml::quote(Offered.Operator) + "  # seam " + Offered.SeamId;
    for (Question Q : AllQuestions)
      if (const Hypothesis &H = Offered.Hypotheses[Q];
          !H.Why.empty() && Line.drop_back() == llvm::StringRef(spelling(Q)))
        return "  # hypothesis, to confirm: " + output::printable(describe(H));
    if (Line == "  time:" && Section != "p:" && !Offered.SeamId.empty())
      return time(Section == "c:");
    if (Line == "  profile:" && Offered.Work)
      return " " + yaml::quote(Offered.Work->File);
    return {};
  }

private:
  std::string time(bool Copies) const {
    if (!Offered.Work)
      return "  # not measured";
    const Measured &W = *Offered.Work;
    std::optional<double> Ms = Copies ? W.CopyMs : W.WaitMs;
    return fmt::format(
        "{}  # measured in one run: {}",
        Ms ? fmt::format(" {:.4g} ms", *Ms) : "",
        counted(Copies ? W.Copies : W.Waits, Copies ? "transfer" : "wait"));
  }

  const Prefill &Offered;
  llvm::StringRef Section;
};

void writeScores(output::Console &Out, const Assessment &A) {
  Out.line(fmt::format("  {:20} {:>6}  {:>6}", "layer", "score", "weight"),
           Style::Faint);
  for (Layer L : AllLayers) {
    std::optional<double> Score = A.Scores[L];
    Out.line(fmt::format(
        "  {:20} {:>6}  {:>6.4f}", LayerTitles[static_cast<size_t>(L)],
        Score ? fmt::format("{:.4f}", *Score) : "n/a", A.Weights[L]));
  }
  Out.line();
}

void writeOffered(output::Console &Out, const Assessment &A,
                  const Prefill &Offered) {
  for (Question Q : A.Unanswered)
    if (const Hypothesis &H = Offered.Hypotheses[Q]; !H.Why.empty())
      Out.paragraph(fmt::format("Hypothesis, to confirm: `{}` is {}.",
                                spelling(Q), describe(H)));
  if (const std::optional<Measured> &W = Offered.Work)
    Out.paragraph(fmt::format("Measured in one run ({}): {}; {}.", W->File,
                              describe(W->Copies, "transfer", W->CopyMs),
                              describe(W->Waits, "wait", W->WaitMs)));
  else if (!Offered.SeamId.empty())
    Out.line("Copy and wait times: not measured.");
}

void realOrNull(JsonWriter &Out, llvm::StringRef Key,
                std::optional<double> Value) {
  if (Value)
    Out.real(Key, std::round(*Value * 1e4) / 1e4);
  else
    Out.attribute(Key, nullptr);
}

void writeOpening(JsonWriter &Out, const Prefill &Offered) {
  Out.text("schema", "seamscan-review/v1");
  Out.text("caveat", Caveat);
  Out.textOrNull("seam", Offered.SeamId);
  Out.attributeObject("hypotheses", [&] {
    for (Question Q : AllQuestions)
      if (const Hypothesis &H = Offered.Hypotheses[Q]; !H.Why.empty())
        Out.attributeObject(spelling(Q), [&] {
          Out.attribute("value", H.Answer);
          Out.text("label",
                   spelling(H.Answer ? Label::Hypothesis : Label::Unknown));
          Out.text("reason", H.Why);
        });
  });
  if (!Offered.Work)
    return Out.attribute("measured", nullptr);
  Out.attributeObject("measured", [&, &W = *Offered.Work] {
    Out.text("path", W.File);
    Out.attribute("copies", W.Copies);
    realOrNull(Out, "copy_ms", W.CopyMs);
    Out.attribute("waits", W.Waits);
    realOrNull(Out, "wait_ms", W.WaitMs);
  });
}

} // namespace

std::string blankWorksheet(const Prefill &Offered) {
  LineFiller Filler(Offered);
  std::string Text;
  for (llvm::StringRef Line :
       llvm::split(llvm::StringRef(worksheetFiles()[0].Text).rtrim(), '\n'))
    Text += Line.str() + (Line.empty() ? "" : Filler.fill(Line)) + "\n";
  return Text;
}

std::string writeText(const Worksheet &Sheet, const Assessment &A,
                      const Prefill &Offered, output::Screen Look) {
  output::Console Out("/", Look);
  Out.paragraph(Caveat).line();
  const std::string &Name =
      Sheet.Operator.empty() ? Offered.Operator : Sheet.Operator;
  if (!Name.empty())
    Out.line("Operator: " + Name).line();
  if (A.F) {
    writeScores(Out, A);
    Out.put(fmt::format("F = {:.4f}", *A.F), Style::Strong)
        .line(", " + A.Reason + ".");
  } else {
    Out.put("No score", Style::Strong).line(" (" + A.Reason + ").");
  }
  for (const std::string &Veto : A.Vetoes)
    Out.put("Veto: ", Style::Error).line(Veto + ".");
  if (A.UnreliableC)
    Out.line("C is unreliable: register use is " +
             formatShare(Sheet.RegisterUse.value_or(0)) + ", above 80%.");
  if (A.F && !Sheet.FixedSubset.empty())
    Out.line("The score holds only for: " + Sheet.FixedSubset + ".");
  if (!A.Risks.empty())
    Out.line("The top three risks, in no order:");
  for (const std::string &Risk : A.Risks)
    Out.line("  - " + Risk);

  std::vector<std::string_view> Open;
  Open.reserve(A.Unanswered.size());
  for (Question Q : A.Unanswered)
    Open.push_back(spelling(Q));
  if (A.F && !Open.empty())
    Out.paragraph(
        "Not answered, and so not applied: " + llvm::join(Open, ", ") + ".");
  writeOffered(Out, A, Offered);
  if (!Sheet.Owner.empty())
    Out.line("Owner: " + Sheet.Owner);
  if (!Sheet.NextStep.empty())
    Out.line("Next step: " + Sheet.NextStep);
  return Out.take();
}

std::string writeJson(const Worksheet &Sheet, const Assessment &A,
                      const Prefill &Offered) {
  return output::jsonDocument([&](JsonWriter &Out) {
    writeOpening(Out, Offered);
    Out.textOrNull("operator",
                   Sheet.Operator.empty() ? Offered.Operator : Sheet.Operator);
    realOrNull(Out, "f", A.F);
    Out.text("outcome", spelling(A.Is));
    Out.textOrNull("band", A.hasBand() ? spelling(A.Is) : "");
    Out.text("reason", A.Reason);
    Out.attributeObject("layers", [&] {
      for (Layer L : AllLayers)
        Out.attributeObject(spelling(L), [&] {
          realOrNull(Out, "score", A.Scores[L]);
          realOrNull(Out, "weight",
                     A.F ? std::optional(A.Weights[L]) : std::nullopt);
          if (L == Layer::C)
            Out.attribute("reliable", !A.UnreliableC);
        });
    });
    Out.texts("vetoes", A.Vetoes);
    Out.texts("risks", A.Risks);
    Out.attributeArray("unanswered", [&] {
      for (Question Q : A.Unanswered)
        Out.text(spelling(Q));
    });
    Out.textOrNull("fixed_subset", Sheet.FixedSubset);
    Out.textOrNull("owner", Sheet.Owner);
    Out.textOrNull("next_step", Sheet.NextStep);
  });
}

std::string blankJson(const Prefill &Offered) {
  return output::jsonDocument([&](JsonWriter &Out) {
    writeOpening(Out, Offered);
    Out.attribute("f", nullptr);
    Out.text("reason", "the worksheet is not filled in");
    Out.text("worksheet", blankWorksheet(Offered));
  });
}

} // namespace seamscan::review

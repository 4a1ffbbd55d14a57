#include "measure/planfile/Tree.h"
#include "measure/report/Report.h"
#include "measure/report/Sections.h"

#include <algorithm>

namespace seamscan::measure {
namespace {

std::string about(const Evaluation &Whole, const SeamOutcome &Seam,
                  const std::string &What) {
  return concat(labelOf(Whole, Seam), " (", Seam.Planned.Where.Name,
                "): ", What);
}

} // namespace

std::string labelOf(const Evaluation &Whole, const SeamOutcome &Seam) {
  return concat("B", &Seam - Whole.Seams.data() + 1);
}

std::vector<Entrant> entrantsOf(const Evaluation &Whole,
                                const SeamOutcome &Seam) {
  std::vector<Entrant> All{{nullptr, BaselineCase, {}, {}}};
  // The schema takes the last Warp row for the Warp measurement.
  for (bool Last : {false, true})
    for (const Variant *Each : Seam.Planned.candidates())
      if (Last ==
          (Each->Kind == VariantKind::Warp && Seam.attempt(Each->Name).timed()))
        All.push_back({Each, Each->Name, {}, {}});
  for (Entrant &Each : All) {
    Each.Tried = Seam.attempt(Each.Name);
    if (Each.Tried.timed())
      Each.Measured =
          figuresOf(Whole.timing(Seam.Planned.Id, Each.Name, Whole.Size),
                    Seam.Planned.Id);
  }
  return All;
}

Strings whatIsLacking(const Evaluation &Whole) {
  if (!Whole.Unfinished.empty())
    return {Whole.Unfinished};
  Strings Lacking;
  for (const SeamOutcome &Seam : Whole.Seams)
    if (!Seam.Missing.empty())
      Lacking.push_back(about(Whole, Seam, Seam.Missing));
  return Lacking;
}

std::string stateOf(const Evaluation &Whole) {
  if (Strings Lacking = whatIsLacking(Whole); !Lacking.empty())
    return "incomplete — " + join(Lacking, "; ");
  Strings Aborts, Gaps;
  for (const SeamOutcome &Seam : Whole.Seams) {
    Entrant Last = entrantsOf(Whole, Seam).back();
    if (!Seam.Abort.empty())
      Aborts.push_back(about(Whole, Seam, Seam.Abort));
    else if (!Last.Change || Last.Change->Kind != VariantKind::Warp ||
             Last.Measured.PerCall.empty())
      Gaps.push_back(about(Whole, Seam, "no Warp variant was measured"));
  }
  if (!Aborts.empty())
    return "aborted — " + join(Aborts, "; ");
  if (!Whole.Representative)
    Gaps.emplace_back("no representative data for any seam");
  return Gaps.empty() ? "complete" : "incomplete — " + join(Gaps, "; ");
}

std::string summarize(const Evaluation &Whole, const std::string &Folder) {
  Strings Lines;
  for (const SeamOutcome &Seam : Whole.Seams) {
    Lines.push_back(labelOf(Whole, Seam) + " " +
                    Seam.Planned.Boundary.spelling());
    std::vector<Entrant> All = entrantsOf(Whole, Seam);
    for (const Entrant &Each : All) {
      const Figures &F = Each.Measured;
      std::string Line =
          concat("  ", Each.Name, ": ", markdown::median(F.PerCall));
      if (!F.PerCall.empty())
        Line +=
            concat(" a call, ",
                   Each.Change
                       ? markdown::timeRatio(All[0].Measured.PerCall, F.PerCall)
                       : counted(F.Calls, "call"),
                   "; application ", markdown::median(F.Application), "; ",
                   markdown::memory(F, Whole));
      Lines.push_back(Line +
                      (Each.Tried.Why.empty() ? "" : "; " + Each.Tried.Why));
    }
    if (!Seam.GateFReason.empty())
      Lines.push_back(concat(
          "  Gate F ", gateStatusNames()[static_cast<size_t>(Seam.GateF)], ": ",
          Seam.GateFReason, Seam.NoCeiling.empty() ? "" : ": ",
          Seam.NoCeiling));
    for (const std::string &Note : Seam.Notes)
      Lines.push_back("  note: " + Note);
  }
  Lines.push_back(concat("With plots: ", Folder, "/", PageFileName));
  Lines.push_back(concat("Report: ", Folder, "/", ReportFileName));
  if (Whole.Files.contains(Whole.stagesFile()))
    Lines.push_back(concat("For `seamscan scan --profile`: ", Folder, "/",
                           Whole.stagesFile()));
  Strings Lacking = whatIsLacking(Whole);
  Lines.push_back(Lacking.empty() ? "Evaluation state: " + stateOf(Whole)
                                  : "INCOMPLETE — " + join(Lacking, "; "));
  std::transform(Lines.begin(), Lines.end(), Lines.begin(), printable);
  return join(Lines, "\n") + "\n";
}

} // namespace seamscan::measure

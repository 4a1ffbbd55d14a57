// A seam's findings, and its table of solutions.

#include "measure/report/Sections.h"

namespace seamscan::measure {
using namespace markdown;
namespace {

/// The inferred contract beside what the calls showed.
std::string contractOf(const SeamOutcome &Seam, const Figures &F) {
  const PlannedSeam &Planned = Seam.Planned;
  Strings Inferred, Seen, Verdicts;
  for (const auto &[Field, Value] : Planned.Contract)
    Inferred.push_back(Field + ": " + message(Value));
  for (const std::string &Signature : F.Signatures)
    Seen.push_back(code(Signature));
  std::string Passed = join(F.Signatures, " ");
  for (const char *Field : {"device", "dtype"}) {
    auto Claim = Planned.Contract.find(Field);
    if (Claim == Planned.Contract.end() || !F.BoundaryBytes)
      continue;
    // A claim such as `float64` or `cuda` is borne out if an array shows it.
    bool Shown = false;
    for (const std::string &Word : split(Claim->second, " ,;/[]"))
      for (const char *After : {"[", " ", ":"})
        Shown |=
            contains(Passed, " " + (Word == "device" ? "cuda" : Word) + After);
    Verdicts.push_back(concat(Field, Shown ? " confirmed" : " corrected"));
  }
  if (F.Calls)
    Seen.push_back(
        counted(F.Calls, "call") + " in a run" +
        (F.UsedDevice ? "" : ", in a process that never used the device"));
  return paragraph("Contract, as inferred", listed(Inferred, "unknown") + ".") +
         paragraph(
             "Contract, as measured",
             listed(Seen, NotMeasured) +
                 (Verdicts.empty() ? "" : " (" + join(Verdicts, ", ") + ")") +
                 ".");
}

std::string ceilingOf(const Evaluation &Whole, const SeamOutcome &Seam,
                      const Figures &F) {
  Samples Rest = ceilingTimes(Whole, Seam);
  if (!Seam.NoCeiling.empty())
    return concat(NotAvailable, ": ", message(Seam.NoCeiling));
  if (Rest.empty() || F.Hooked.empty())
    return NotMeasured;
  return concat("with the seam replaced by ",
                Seam.Planned.first(VariantKind::Stub) ? "the stub variant"
                                                      : "its recorded results",
                ", the application takes ", median(Rest), " (", spread(Rest),
                ") against ", median(F.Hooked), " (", spread(F.Hooked), "); ",
                fileLink(Whole.fileOf(
                    Whole.timing(Seam.Planned.Id, CeilingCase, Whole.Size))));
}

std::string evidenceOf(const Evaluation &Whole, const SeamOutcome &Seam,
                       const Entrant &Each) {
  Strings Parts;
  if (Each.Change)
    Parts.push_back(fileLink(Each.Change->Patch));
  if (!Each.Measured.PerCall.empty())
    Parts.push_back(spread(Each.Measured.PerCall));
  switch (Each.Tried.Outcome) {
  case Standing::Wrong:
    Parts.emplace_back("aborted on correctness, and not timed");
    break;
  case Standing::Discarded:
    Parts.emplace_back("discarded");
    break;
  case Standing::MissedThreshold:
    Parts.emplace_back("missed the threshold");
    break;
  default:
    break;
  }
  if (!Each.Tried.Why.empty())
    Parts.push_back(message(Each.Tried.Why));
  if (Each.Change && Each.Change->Generated)
    Parts.emplace_back("generated: one naive formulation, which does not bound "
                       "what Warp can do");
  if (const Case &Runs = Whole.timing(Seam.Planned.Id, Each.Name, Whole.Size);
      !Runs.Runs.empty())
    Parts.push_back(fileLink(Whole.fileOf(Runs)));
  return listed(Parts, NotApplicable);
}

std::string solutionsOf(const Evaluation &Whole, const SeamOutcome &Seam,
                        const std::vector<Entrant> &All) {
  std::vector<Strings> Rows{{"Solution", "Time", "vs baseline", "Peak mem",
                             "vs baseline", "Evidence"}};
  const Figures &Base = All.front().Measured;
  for (const Entrant &Each : All) {
    const Variant *Change = Each.Change;
    std::string Title = "**Baseline** — current code";
    if (Change)
      Title = concat(
          Change->Kind == VariantKind::Warp ? "**Warp** " : "In-project ",
          code(Each.Name),
          Change->Route.empty() ? "" : " (" + text(Change->Route) + ")");
    const Figures &F = Each.Measured;
    Rows.push_back({Title, median(F.PerCall),
                    Change ? timeRatio(Base.PerCall, F.PerCall) : "—",
                    memory(F, Whole),
                    Change ? memoryRatio(Base, F, Whole) : "—",
                    evidenceOf(Whole, Seam, Each)});
  }
  return table(Rows);
}

std::string routesOf(const SeamOutcome &Seam) {
  Strings Routes;
  for (const std::string &Route : routeNames()) {
    Strings Ways;
    for (const Variant &Each : Seam.Planned.Variants)
      if (Attempt Tried = Seam.attempt(Each.Name); Each.Route == Route)
        Ways.push_back(concat(Tried.timed() ? "measured"
                              : Tried.Outcome == Standing::Wrong
                                  ? "failed correctness"
                                  : NotMeasured,
                              " as ", code(Each.Name)));
    if (auto Found = Seam.Planned.Routes.find(Route);
        Found != Seam.Planned.Routes.end())
      Ways.push_back(concat(Found->second.Waived ? "waived" : "absent", ", “",
                            text(Found->second.Words), "”"));
    Routes.push_back(Route + " " +
                     (Ways.empty() ? NotMeasured : join(Ways, " and ")));
  }
  return listed(Routes);
}

} // namespace

std::string seamSection(const Evaluation &Whole, const SeamOutcome &Seam) {
  const PlannedSeam &Planned = Seam.Planned;
  std::vector<Entrant> All = entrantsOf(Whole, Seam);
  const Figures &Base = All.front().Measured;
  std::string Text =
      concat("## ", labelOf(Whole, Seam), " — ", text(Planned.Where.Name), " (",
             code(Planned.Where.Path +
                  (Planned.Line ? concat(":", Planned.Line) : "")),
             ")\n\n",
             paragraph("Finding", concat(Planned.Finding.empty()
                                             ? "named in the plan"
                                             : message(Planned.Finding),
                                         " (seam ", text(Planned.Id), ").")));
  if (Planned.Boundary.spelling() != Planned.Where.spelling())
    Text += paragraph("Boundary", code(Planned.Boundary.spelling()) + ".");
  if (!Planned.IsPython)
    Text += paragraph(
        "Timer", fileLink(Planned.TimerPatch) +
                     ". Work that a variant moves outside it shows only in the "
                     "application's time.");
  if (!Planned.Hypothesis.empty())
    Text += paragraph("Hypothesis", text(Planned.Hypothesis));
  if (!Planned.Accept.empty())
    Text += paragraph(
        "Threshold",
        Planned.Accept.describe() +
            (Planned.first(VariantKind::Warp)
                 ? ", for Warp against the fastest correct code without it."
                 : ", against the present code."));
  Text += solutionsOf(Whole, Seam, All) + contractOf(Seam, Base) +
          paragraph("Ceiling", ceilingOf(Whole, Seam, Base) + ".");
  if (!Seam.GateFReason.empty())
    Text += paragraph("Gate F",
                      concat(gateStatusNames()[static_cast<size_t>(Seam.GateF)],
                             ": ", message(Seam.GateFReason), "."));
  if (All.size() > 1)
    Text += paragraph("Routes to a stronger baseline", routesOf(Seam) + ".");
  for (const std::string &Note : Seam.Notes)
    Text += paragraph("Note", message(Note) + ".");
  if (!Seam.Abort.empty())
    Text += paragraph("Aborted", message(Seam.Abort) + ".");
  if (!Seam.Missing.empty())
    Text += paragraph("Incomplete", message(Seam.Missing) + ".");
  return Text;
}

} // namespace seamscan::measure

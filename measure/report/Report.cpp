#include "measure/report/Report.h"

#include "measure/base/Files.h"
#include "measure/planfile/Tree.h"
#include "measure/records/Folder.h"
#include "measure/report/Sections.h"

namespace seamscan::measure {
using namespace markdown;
namespace {

std::string opening(const Evaluation &Whole) {
  const std::string &Stamp = Whole.Stamp;
  std::string Date = Stamp.size() < 8
                         ? "unknown"
                         : concat(Stamp.substr(0, 4), "-", Stamp.substr(4, 2),
                                  "-", Stamp.substr(6, 2));
  return concat(
      SchemaLine, "\n# ", text(Whole.Project),
      ": Warp evaluation evidence\n\n**Tree** ",
      code(Whole.TreeDigest.substr(0, 12)), " (by content) · **Date** ",
      text(Date),
      " · **Status** nothing applied, production code unmodified.\n\n",
      paragraph("Authorization",
                concat("“", text(Whole.Authorization), "”, for the scope ",
                       code(Whole.ScopeDigest.substr(0, 12)),
                       ". Intent: ", text(Whole.Intent), ".")),
      StatePrefix, message(stateOf(Whole)), "\n\n");
}

std::string census(const Evaluation &Whole) {
  std::vector<Strings> Rows{
      {"ID", "Operation", "Time", "Peak mem", "Evaluation status"}};
  for (const SeamOutcome &Seam : Whole.Seams) {
    Figures F = entrantsOf(Whole, Seam).front().Measured;
    std::string Label = labelOf(Whole, Seam), Status = "§ " + Label + " below";
    if (F.Calls)
      Status += "; " + counted(F.Calls, "call");
    if (!F.Share.empty())
      Status += ", " + figure(F.Share.median() * 100) + "% of the run";
    if (Seam.stopped())
      Status += Seam.Missing.empty() ? "; aborted" : "; incomplete";
    Rows.push_back({"**" + Label + "**", code(Seam.Planned.Boundary.Name),
                    median(F.PerCall), memory(F, Whole), Status});
  }
  const Case *Source = Whole.find("", BaselineCase, Whole.Size);
  return concat(
      "## Where the time goes\n\nThe workload is ", code(Whole.Command),
      Whole.Size ? concat(" at size ", Whole.Size) : "",
      ". Source: ", fileLink(Source ? Whole.fileOf(*Source) : Whole.file()),
      ".\n\nTime is for one call, with its transfers, conversions and "
      "allocation: the mean of a "
      "run's calls after the first (or its only call), and of that the median "
      "over runs. Peak mem "
      "is the whole process's while it is in the seam, without the bare CUDA "
      "context.\n\n",
      table(Rows));
}

std::string reproduction(const Evaluation &Whole) {
  std::string Text = concat(
      "# What was run\n\nThe plan is ", fileLink(Whole.Stamp + "-plan.yaml"),
      ". To repeat it, point its paths at the tree and at the patches in this "
      "report, and run:\n\n"
      "    seamscan-measure measure PLAN --authorize 'YOUR WORDS'\n\n"
      "The scope that was authorised:\n\n");
  for (const std::string &Line : Whole.Scope)
    Text += "- " + text(Line) + "\n";
  return Text;
}

} // namespace

std::string openingSections(const Evaluation &Whole) {
  return opening(Whole) + census(Whole);
}

std::string closingSections(const Evaluation &Whole) {
  return correctnessSection(Whole) + caveatsSection(Whole) +
         environmentSection(Whole) +
         concat(WriterPrefix, text(Whole.Env.Backend), " from ",
                fileLink(Whole.file()),
                ". **Nothing in this report has been applied.**\n");
}

std::string renderReport(const Evaluation &Whole) {
  std::string Text = openingSections(Whole);
  for (const SeamOutcome &Seam : Whole.Seams)
    Text += seamSection(Whole, Seam) + regimeSections(Whole, Seam);
  return Text + closingSections(Whole);
}

Failure writeReport(const std::string &Folder) {
  Strings Stamps = stampsIn(Folder);
  if (Stamps.empty())
    return Error{Folder + " holds no record of a measurement"};
  Result<Evaluation> Whole = loadEvaluation(Folder, Stamps.back());
  if (!Whole)
    return Whole.error();
  Failure Failed =
      writeFile(Folder + "/benchmarks/README.md", reproduction(*Whole));
  // Version control would drop the folder if it were empty.
  Failed = Failed ? Failed
                  : writeFile(Folder + "/solutions/README.md",
                              "One patch for each variant. Each applies alone "
                              "to a clean tree, with `git apply`.\n");
  if (!Failed)
    Failed = writeFile(Folder + "/" + PageFileName, renderPage(*Whole));
  return Failed
             ? Failed
             : writeFile(Folder + "/" + ReportFileName, renderReport(*Whole));
}

} // namespace seamscan::measure

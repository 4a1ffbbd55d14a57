#include "measure/stages/Session.h"

#include "measure/records/Folder.h"

namespace seamscan::measure {

Case &Session::caseOf(const std::string &Seam, const std::string &Name,
                      uint64_t Size) {
  for (Case &Each : Whole.Cases)
    if (&Each == Whole.find(Seam, Name, Size))
      return Each;
  return Whole.Cases.emplace_back(Case{Seam, Name, Size, {}});
}

void Session::save() {
  if (!Unwritable)
    Unwritable = saveEvaluation(Folder, Whole);
}

Finished Session::run(Case &Into, const Copy &In, const Request &Asked) {
  if (halted())
    return {{Asked.Kind, 0, "the measurement was interrupted"}, {}};
  Status.begin(
      concat(Into.Seam.empty() ? "" : Asked.Seams.front()->Boundary.Name + ", ",
             Into.Name,
             Into.Size == Whole.Size ? "" : concat(" at ", Into.Size), ": ",
             modeNames()[static_cast<size_t>(Asked.Kind)]),
      true);
  Finished Done = Workloads.run(In, Asked, Into.Size);
  Into.Runs.push_back(Done.Record);
  Unwritable =
      keepFile(Folder, Whole, Whole.fileOf(Into), caseJson(Whole, Into));
  save();
  if (&Into == Whole.find("", BaselineCase, Whole.Size) &&
      Asked.Kind == Mode::Time)
    BaselineOutputs.push_back(Done.Wrote);
  return Done;
}

Failure Session::repeat(Case &Into, const Copy &In, const Request &Asked,
                        unsigned Most) {
  double Spent = 0;
  for (unsigned I = 0; I < Most && (!I || Spent < P.Limits.SecondsPerCase);
       ++I) {
    Run Record = run(Into, In, Asked).Record;
    if (!Record.Failure.empty())
      return Error{Record.Failure};
    Spent += Record.Seconds;
  }
  return std::nullopt;
}

} // namespace seamscan::measure

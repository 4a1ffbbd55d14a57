// Checks a report against the public schema, whoever wrote it; and one that
// this program wrote, against its records as well.

#include "measure/base/Files.h"
#include "measure/planfile/Tree.h"
#include "measure/records/Folder.h"
#include "measure/records/Json.h"
#include "measure/report/Report.h"

#include <algorithm>

namespace seamscan::measure {
namespace {

using Table = std::vector<Strings>;

/// Without emphasis. Empty if Line is not a row of a table.
Strings cellsOf(const std::string &Line) {
  Strings Cells;
  if (!Line.starts_with('|') || contains(Line, "---"))
    return Cells;
  for (size_t At = 1, End = 0; (End = Line.find('|', At)) != std::string::npos;
       At = End + 1)
    Cells.push_back(join(
        split(join(split(Line.substr(At, End - At), "*`"), ""), " "), " "));
  return Cells;
}

bool isLabel(const std::string &Word) {
  return Word.size() > 1 && Word[0] == 'B' &&
         Word.find_first_not_of("0123456789", 1) == std::string::npos;
}

bool isAbsent(const std::string &Cell) {
  return contains({"not measured", "not available", "no representative data",
                   "unknown", "n/a"},
                  Cell);
}

bool isRatio(const std::string &Cell) {
  size_t End = std::min(Cell.find_first_not_of("0123456789,."), Cell.size());
  return contains({"—", "-", "same", ""}, Cell) || isAbsent(Cell) ||
         (End && contains({"× faster", "× slower", "× less", "× more"},
                          Cell.substr(End)));
}

class SchemaCheck {
public:
  SchemaCheck(const std::string &Folder, const std::string &Text,
              Strings &Problems)
      : Folder(Folder), Text(Text), Lines(split(Text, "\r\n")),
        Problems(Problems) {}

  void run() {
    checkStructure();
    checkState();
    readTables();
    require(!Census.empty(), "the census has no row");
    for (const auto &[Label, Row] : Census)
      require(Solutions.contains(Label),
              Label + " is in the census and has no section");
    for (const auto &[Label, Rows] : Solutions)
      checkSolutions(Label, Rows);
    for (const std::string &Line : Lines)
      checkLine(Line);
  }

private:
  void require(bool Holds, const std::string &Otherwise) {
    if (!Holds)
      Problems.push_back(Otherwise);
  }

  void checkStructure() {
    require(std::count(Lines.begin(), Lines.end(), SchemaLine) == 1,
            concat("it must have the line ", SchemaLine, " exactly once"));
    require(!contains(Text, "<!--") && !contains(Text, "-->"),
            "it has an HTML comment");
    for (const char *Part :
         {"## Where the time goes", "## Caveats that bound these numbers",
          "## Environment and reproduction", "Measurements discarded"})
      require(contains(Text, Part), concat("it lacks `", Part, "`"));
    for (const char *Name : {"solutions", "benchmarks", "results"})
      require(isFolder(Folder + "/" + Name),
              concat("the folder ", Name, "/ is missing"));
    bool Recorded = false;
    for (const std::string &Name : listFolder(Folder + "/results"))
      if (Result<std::string> Record = readFile(Folder + "/results/" + Name))
        for (const std::string &Part :
             Name.ends_with(".jsonl") ? split(*Record, "\n") : Strings{*Record})
          Recorded = Recorded || hasEnv(Part);
    require(Recorded, "results/ has no record with an `env` object");
  }

  void checkState() {
    Strings States;
    for (const std::string &Line : Lines)
      if (Line.starts_with(StatePrefix))
        States.push_back(
            join(split(Line.substr(StatePrefix.size()), " "), " "));
    Complete = States == Strings{"complete"};
    require(Complete || (States.size() == 1 &&
                         (States[0].starts_with("aborted — ") ||
                          States[0].starts_with("incomplete — "))),
            "it must have one evaluation state: `complete`, `aborted — …` or "
            "`incomplete — …`");
  }

  void readTables() {
    bool InCensus = false;
    Table *Open = nullptr;
    for (const std::string &Line : Lines) {
      if (Line.starts_with("##")) {
        Strings Words = split(Line, " ");
        InCensus = Line.starts_with("## Where the time goes") ||
                   (InCensus && Words[0] != "##");
        Open = nullptr;
        if (Words.size() > 2 && Words[0] == "##" && isLabel(Words[1]) &&
            Words[2] == "—") {
          require(!Solutions.contains(Words[1]),
                  Words[1] + " has two sections");
          Open = &Solutions[Words[1]];
        }
      }
      Strings Cells = cellsOf(Line);
      if (InCensus && !Cells.empty() && isLabel(Cells[0]))
        require(Census.emplace(Cells[0], Cells).second,
                Cells[0] + " has two census rows");
      if (Open && Cells.size() >= 6 && Cells[0] != "Solution")
        Open->push_back(Cells);
    }
  }

  void checkSolutions(const std::string &Label, const Table &Rows) {
    if (Rows.empty() || !Rows[0][0].starts_with("Baseline"))
      return require(false,
                     Label + ": the first solution must be the baseline");
    auto Row = Census.find(Label);
    require(Row != Census.end() && Row->second.size() >= 4 &&
                Row->second[2] == Rows[0][1] && Row->second[3] == Rows[0][3],
            Label + ": the census must give the baseline's time and memory");
    bool WarpTimed = false;
    for (const Strings &Cells : Rows) {
      require(!contains(Cells, ""), Label + ": a cell is empty");
      for (const std::string &Cell : {Cells[2], Cells[4]})
        require(isRatio(Cell),
                concat(Label, ": `", Cell,
                       "` is not a ratio such as `3.1× faster`"));
      if (Cells[0].starts_with("Warp"))
        WarpTimed = !isAbsent(Cells[1]);
    }
    require(WarpTimed || !Complete,
            Label + ": the state is complete, but Warp has no time");
  }

  void checkLine(const std::string &Line) {
    for (size_t At = 0;
         (At = Line.find_first_of("<`", At)) != std::string::npos; ++At) {
      size_t End = Line.find(Line[At] == '<' ? '>' : '`', At + 1);
      if (End == std::string::npos)
        continue;
      std::string Inner = Line.substr(At + 1, End - At - 1);
      if (Line[At] == '<') {
        require(Inner.size() < 3 || Inner[0] < 'a' || Inner[0] > 'z' ||
                    Line.starts_with('>'),
                "the placeholder <" + Inner + "> is not filled in");
        continue;
      }
      for (std::string_view Place : {"solutions/", "benchmarks/", "results/"})
        if (Inner.starts_with(Place) && Inner != Place) {
          require(exists(Folder + "/" + Inner),
                  Inner + " is linked and does not exist");
          require(Place != "solutions/" || Inner.ends_with(".patch"),
                  Inner + " is not a patch");
        }
    }
  }

  const std::string &Folder, &Text;
  const Strings Lines;
  Strings &Problems;
  bool Complete = false;
  std::map<std::string, Strings> Census;
  std::map<std::string, Table> Solutions;
};

/// What must stay the same from one release's wording to the next: the state,
/// and the figures of the census and of each solution.
Strings essentialsOf(const std::string &Text) {
  Strings Kept;
  for (const std::string &Line : split(Text, "\r\n")) {
    Strings Cells = cellsOf(Line);
    if (Line.starts_with(StatePrefix))
      Kept.push_back(Line.substr(0, Line.find(" — ")));
    else if (Cells.size() >= 5 &&
             (isLabel(Cells[0]) || Cells[0].starts_with("Baseline") ||
              Cells[0].starts_with("In-project") ||
              Line.starts_with("| **Warp**")))
      Kept.push_back(join(Strings(Cells.begin(), Cells.end() - 1), " | "));
  }
  return Kept;
}

/// The schema does not ask for the page, so it may be missing.
Failure checkPage(const std::string &Folder, const Evaluation &Whole) {
  Result<std::string> Page = readFile(Folder + "/" + PageFileName);
  if (Page && split(*Page, "\r\n") != split(renderPage(Whole), "\n"))
    return Error{concat(PageFileName, " differs from what its records give")};
  return std::nullopt;
}

Failure checkRecords(const std::string &Folder, const std::string &Text) {
  Strings Stamps = stampsIn(Folder);
  if (Stamps.empty())
    return contains(Text, WriterPrefix)
               ? Error{"the evaluation's record is missing from results/"}
               : Failure();
  Result<Evaluation> Whole = Error{};
  for (const std::string &Stamp : Stamps)
    if (Whole = loadEvaluation(Folder, Stamp); !Whole)
      return Whole.error();
  std::string Rendered = renderReport(*Whole);
  bool SameRelease = Whole->Env.Backend == describeHost().Backend;
  Strings Found = SameRelease ? split(Text, "\r\n") : essentialsOf(Text);
  Strings Expected =
      SameRelease ? split(Rendered, "\n") : essentialsOf(Rendered);
  auto [Has, Wants] = std::mismatch(Found.begin(), Found.end(),
                                    Expected.begin(), Expected.end());
  if (Has == Found.end() && Wants == Expected.end())
    return SameRelease ? checkPage(Folder, *Whole) : Failure();
  return Error{concat("the report says `", Has == Found.end() ? "" : *Has,
                      "` where its records give `",
                      Wants == Expected.end() ? "" : *Wants, "`")};
}

} // namespace

Strings validateReport(const std::string &Folder) {
  Result<std::string> Text = readFile(Folder + "/" + ReportFileName);
  if (!Text)
    return {Text.error().Message};
  Strings Problems;
  SchemaCheck(Folder, *Text, Problems).run();
  if (Failure Failed = checkRecords(Folder, *Text))
    Problems.push_back(Failed->Message);
  return Problems;
}

} // namespace seamscan::measure

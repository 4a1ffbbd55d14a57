#include "lib/output/Summary.h"

#include "lib/config/Wording.h"
#include "lib/files/Paths.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>
#include <map>

namespace seamscan::output {
namespace {

constexpr size_t MaxRows = 12;
constexpr size_t MaxFolderWidth = 44;

struct Row {
  /// A folder, with all below it; or, if Rest is set, what other rows leave.
  std::string Folder;
  std::vector<const Seam *> Seams;
  bool Rest = false;
};

bool isFuller(const Row &A, const Row &B) {
  return std::pair(B.Seams.size(), A.Folder) <
         std::pair(A.Seams.size(), B.Folder);
}

/// Gives the Room largest subfolders of Whole their own rows. What remains of
/// Whole, if anything, comes last.
std::vector<Row> split(const Row &Whole, size_t Room) {
  std::map<std::string, Row> Below;
  Row Rest{Whole.Folder, {}, true};
  size_t Skip = Whole.Folder.empty() ? 0 : Whole.Folder.size() + 1;
  for (const Seam *S : Whole.Seams) {
    size_t Slash = S->Where.Path.find('/', Skip);
    if (Slash == std::string::npos) {
      Rest.Seams.push_back(S);
      continue;
    }
    std::string Folder = S->Where.Path.substr(0, Slash);
    Below.try_emplace(Folder, Row{Folder}).first->second.Seams.push_back(S);
  }
  std::vector<Row> Parts;
  llvm::append_range(Parts, llvm::make_second_range(Below));
  llvm::sort(Parts, isFuller);
  for (; Parts.size() > Room + (Rest.Seams.empty() ? 1 : 0); Parts.pop_back())
    llvm::append_range(Rest.Seams, Parts.back().Seams);
  if (!Rest.Seams.empty())
    Parts.push_back(std::move(Rest));
  return Parts;
}

/// Splits the fullest row until the table is full, so that the rows are fine
/// where the seams are many.
std::vector<Row> rowsFor(std::span<const Seam *const> Seams) {
  std::vector<Row> Rows{{"", {Seams.begin(), Seams.end()}}};
  auto Weight = [](const Row &R) { return R.Rest ? 0 : R.Seams.size(); };
  while (Rows.size() < MaxRows) {
    auto Fullest = llvm::max_element(Rows, [&](const Row &A, const Row &B) {
      return Weight(A) < Weight(B);
    });
    if (Weight(*Fullest) <= Seams.size() / MaxRows)
      break;
    // Half of the free rows are kept for the levels further down.
    size_t Room = (MaxRows - Rows.size() + 1) / 2;
    std::vector<Row> Parts = split(*Fullest, Room);
    Rows.erase(Fullest);
    llvm::append_range(Rows, Parts);
  }
  llvm::sort(Rows, isFuller);
  return Rows;
}

std::string labelOf(const Row &R, std::span<const Row> Rows) {
  bool HasRowsBelow = llvm::any_of(Rows, [&](const Row &Other) {
    return &Other != &R && files::isWithin(Other.Folder, R.Folder);
  });
  if (R.Folder.empty())
    return HasRowsBelow ? "(elsewhere)" : "./";
  return printable(R.Folder) + (HasRowsBelow ? "/ (the rest)" : "/");
}

std::string patternsOf(const Row &R) {
  llvm::MapVector<llvm::StringRef, size_t> Counts;
  for (const Seam *S : R.Seams)
    ++Counts[S->Patterns.empty() ? "named" : spelling(S->Patterns.front())];
  auto Sorted = Counts.takeVector();
  llvm::sort(Sorted, [](const auto &A, const auto &B) {
    return std::pair(B.second, A.first) < std::pair(A.second, B.first);
  });
  std::vector<std::string> Parts;
  for (const auto &[Name, Count] : Sorted)
    Parts.push_back(fmt::format("{} {}", Count, std::string_view(Name)));
  return llvm::join(Parts, ", ");
}

std::string skippedLine(std::span<const files::Skipped> Skipped) {
  struct Tally {
    size_t Files = 0;
    size_t Folders = 0;
  };
  std::map<files::Skip, Tally> Tallies;
  for (const files::Skipped &S : Skipped) {
    Tallies[S.Reason].Files += S.Files.value_or(0);
    Tallies[S.Reason].Folders += S.Files ? 0 : 1;
  }
  std::vector<std::string> Parts;
  for (const auto &[Reason, Count] : Tallies) {
    std::string Files = counted(Count.Files, "file");
    std::string Folders = counted(Count.Folders, "folder");
    Parts.push_back(fmt::format("{} ({})",
                                Count.Folders == 0 ? Files
                                : Count.Files == 0 ? Folders
                                                   : Files + " and " + Folders,
                                files::spelling(Reason)));
  }
  return "Skipped: " + llvm::join(Parts, ", ") + ".";
}

} // namespace

void writeFolders(Console &Out, std::span<const Seam *const> Seams) {
  std::vector<Row> Rows = rowsFor(Seams);
  size_t Width = std::string_view("folder").size();
  for (const Row &R : Rows)
    Width = std::clamp(widthOf(labelOf(R, Rows)), Width, MaxFolderWidth);
  Out.line(fmt::format("  seams  {:{}}  patterns", "folder", Width),
           Style::Faint);
  for (const Row &R : Rows) {
    Out.put(fmt::format("  {:5}  ", R.Seams.size()));
    Out.put(fmt::format("{:{}}", labelOf(R, Rows), Width), Style::Strong);
    Out.put("  ").putFitting(patternsOf(R)).line();
  }
}

void writeCoverage(Console &Out, const Coverage &Covered, size_t MaxFailed,
                   size_t MaxPartial) {
  std::string Line =
      fmt::format("Coverage: {} of {} analysed in full",
                  grouped(Covered.Analysed), counted(Covered.files(), "file"));
  if (!Covered.Partial.empty())
    Line += fmt::format(", {} in part", grouped(Covered.Partial.size()));
  if (!Covered.Failed.empty())
    Line += fmt::format(", {} failed", grouped(Covered.Failed.size()));
  Line += "; " + counted(Covered.Functions, "function");
  if (Covered.FallbackFunctions != 0)
    Line += fmt::format(", {} of them read by the fallback parser",
                        grouped(Covered.FallbackFunctions));
  Out.paragraph(Line + ".");
  if (!Covered.Skipped.empty())
    Out.paragraph(skippedLine(Covered.Skipped));

  auto Failed = llvm::ArrayRef(Covered.Failed).take_front(MaxFailed);
  auto Partial = llvm::ArrayRef(Covered.Partial).take_front(MaxPartial);
  for (const files::Trouble &File : Failed)
    Out.note({{File.Path}, "not analysed: " + File.Reason});
  for (const PartialFile &File : Partial)
    Out.note({File.Where, "analysed in part: " + File.Reason});
  size_t Unlisted = Covered.Failed.size() - Failed.size() +
                    Covered.Partial.size() - Partial.size();
  if (Unlisted != 0)
    Out.line(
        fmt::format("--all lists the other {}.", counted(Unlisted, "file")));
}

} // namespace seamscan::output

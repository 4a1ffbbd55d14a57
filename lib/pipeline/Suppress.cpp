#include "lib/pipeline/Suppress.h"

#include "lib/config/Spelling.h"
#include "lib/engine/Places.h"
#include "lib/pipeline/Checks.h"
#include "lib/pipeline/Rules.h"
#include "matchers/comments/Suppressions.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

#include <fnmatch.h>

namespace seamscan {
namespace {

llvm::SmallVector<llvm::StringRef> wordsOf(const ir::Suppression &Comment) {
  llvm::SmallVector<llvm::StringRef> Words;
  llvm::SplitString(Comment.Checks, Words, ", \t\r");
  return Words;
}

/// NOLINT is shared with other tools, so there the prefix is not optional.
bool wordNames(llvm::StringRef Word, bool IsNolint, std::string_view Name) {
  std::string Glob = Word.str(), Bare(Name);
  return fnmatch(Glob.c_str(), ("seamscan-" + Bare).c_str(), 0) == 0 ||
         (!IsNolint && fnmatch(Glob.c_str(), Bare.c_str(), 0) == 0);
}

/// Ids are those of the seams in the comment's file.
std::string whyIdle(llvm::StringRef Word, bool IsNolint,
                    llvm::ArrayRef<std::string_view> Checks,
                    llvm::ArrayRef<llvm::StringRef> Ids) {
  llvm::StringRef Id = Word;
  Id.consume_front("seamscan-");
  std::string Text = "this comment suppresses nothing: ";
  if (Id == "*")
    return Text + "no seam is here";
  if (Id.size() == 8 && llvm::all_of(Id, llvm::isHexDigit))
    return Text + "no seam here has the id " + Id.str();
  if (IsNolint && Id == Word)
    return Text + "NOLINT needs the full name, `seamscan-" + Id.str() + "`";
  if (llvm::any_of(Checks, [&](auto C) { return wordNames(Id, false, C); }))
    return Text + "`" + Word.str() + "` finds nothing here";
  for (llvm::StringRef Whole : Ids)
    if (!Id.empty() && Whole.starts_with_insensitive(Id))
      return Text + "it needs the seam's whole id, " + Whole.str();
  if (Id.size() >= 4 && llvm::all_of(Id, llvm::isHexDigit))
    return Text + "it needs a seam's whole id, of eight digits";
  return Text + "there is no check `" + Word.str() + "`" +
         didYouMean(Id, Checks);
}

} // namespace

std::string_view checkOf(const Seam &S) {
  if (!S.Rule.empty())
    return S.Rule;
  return S.Patterns.empty() ? "named" : spelling(S.Patterns.front());
}

Suppressor::Suppressor(const Workspace &Space, const Engine &Linked,
                       const ScanOptions &Options, Report &Found)
    : Space(Space), Linked(Linked), Options(Options), Found(Found) {
  auto CodeOf = [&](const Place &Region) {
    const analysis::Unit *File = Linked.program().unit(Region.Path);
    return !File || (Space.Accepted.empty() && Options.WriteBaseline.empty())
               ? ""
               : hashOfCode(*File->IR, Region);
  };
  for (const Hazard &H : Found.Hazards)
    Subjects.push_back({{H.Where.Path, H.Function.Name,
                         std::string(spelling(H.Check)), "", CodeOf(H.Where)},
                        H.Where,
                        commentOn(H.Where, H.Where.Line, spelling(H.Check))});
  for (const Seam &S : Found.Seams) {
    SeamSubjects[S.Id + S.Where.Path] = Subjects.size();
    Subjects.push_back({{S.Where.Path, S.Function.Name, std::string(checkOf(S)),
                         S.Id, CodeOf(S.Region)},
                        S.Where,
                        commentOn(S)});
  }
  if (Space.Accepted.empty())
    return;
  auto Entries = llvm::map_range(Subjects, std::mem_fn(&Subject::Entry));
  std::vector<bool> Known = matchBaseline(
      Space.Accepted, {Entries.begin(), Entries.end()}, Found.Root);
  for (size_t I = 0; I < Known.size(); ++I)
    Subjects[I].ByBaseline = Known[I];
}

std::optional<Place> Suppressor::commentOn(const Seam &S) {
  llvm::SmallVector<std::string_view> Names{S.Id, checkOf(S)};
  for (Pattern P : S.Patterns)
    Names.push_back(spelling(P));
  return commentOn(S.Where, S.Region.Line, Names);
}

std::optional<Place>
Suppressor::commentOn(const Place &Where, uint32_t StatementLine,
                      llvm::ArrayRef<std::string_view> Names) {
  const analysis::Unit *File = Linked.program().unit(Where.Path);
  if (!File)
    return std::nullopt;
  std::optional<Place> Earliest;
  for (const ir::Suppression &Comment : File->IR->Suppressions) {
    auto Touches = [&](uint32_t First, uint32_t Last) {
      return Comment.FirstLine <= std::max(First, Last) &&
             First <= Comment.LastLine;
    };
    // clang-tidy goes by the one line that it reports.
    if (Comment.IsNolint ? !Touches(Where.Line, Where.Line)
                         : !Touches(Where.Line, Where.EndLine) &&
                               !Touches(StatementLine, StatementLine))
      continue;
    for (auto [Index, Word] : llvm::enumerate(wordsOf(Comment)))
      for (std::string_view Name : Names)
        if (wordNames(Word, Comment.IsNolint, Name)) {
          Used.insert({&Comment, Index});
          if (!Earliest)
            Earliest = placeOf(*File->IR, Comment.Source);
        }
  }
  return Earliest;
}

bool Suppressor::keeps(const Seam &S) {
  auto At = SeamSubjects.find(S.Id + S.Where.Path);
  return At == SeamSubjects.end() ||
         keeps(Subjects[At->second], survives(S), S.Function);
}

bool Suppressor::keeps(const Subject &Finding, bool Survives,
                       const FunctionPlace &Function) {
  bool IsSelected = Space.Tree.Where.selects(Finding.Where.Path);
  if (IsSelected && Survives && !Finding.Comment &&
      !Options.WriteBaseline.empty())
    Found.NewBaseline.push_back(Finding.Entry);
  // What a gate has since screened out is reported as that.
  if (!Finding.Comment && !(Finding.ByBaseline && Survives))
    return true;
  if (IsSelected)
    Found.Hidden.push_back({Finding.Entry.Id, Function,
                            Finding.Comment.has_value(),
                            Finding.Comment.value_or(Place())});
  return false;
}

std::vector<Evidence> Suppressor::idleComments() const {
  std::vector<std::string_view> Checks = knownChecks(*Space.Rules);
  auto IsUnchecked = [&](llvm::StringRef Word) {
    return llvm::any_of(AllHazardChecks, [&](HazardCheck C) {
      return wordNames(Word, /*IsNolint=*/false, spelling(C)) &&
             (Options.Least == Confidence::High ||
              !isEnabled(Options.Checks, spelling(C)));
    });
  };
  std::vector<Evidence> Idle;
  for (const analysis::Unit &File : Linked.program().units()) {
    if (File.IR->Suppressions.empty() || !Space.Tree.Where.selects(File.path()))
      continue;
    std::vector<llvm::StringRef> Ids;
    for (const Subject &Finding : Subjects)
      if (Finding.Where.Path == File.path())
        Ids.emplace_back(Finding.Entry.Id);
    for (const ir::Suppression &Comment : File.IR->Suppressions) {
      Place Where = placeOf(*File.IR, Comment.Source);
      if (matchers::isNearMiss(Comment)) {
        Idle.push_back({Where, "this comment suppresses nothing: write it as "
                               "`seamscan: " +
                                   Comment.Checks + "`"});
        continue;
      }
      // Where code could not be read, a seam may well be.
      if (!File.IR->Problems.empty())
        continue;
      if (Comment.Checks.empty() && !Comment.IsNolint)
        Idle.push_back({Where, "this comment suppresses nothing: its "
                               "brackets name no check"});
      for (auto [Index, Word] : llvm::enumerate(wordsOf(Comment)))
        if (!Used.contains({&Comment, Index}) && !IsUnchecked(Word) &&
            (!Comment.IsNolint || Word.starts_with("seamscan-") ||
             llvm::is_contained(Checks, std::string_view(Word))))
          Idle.push_back({Where, whyIdle(Word, Comment.IsNolint, Checks, Ids)});
    }
  }
  return Idle;
}

void Suppressor::finish(const FindOptions &Wanted) {
  std::vector<Hazard> Hazards = std::exchange(Found.Hazards, {});
  for (size_t I = 0; I < Hazards.size(); ++I)
    if (keeps(Subjects[I], /*Survives=*/true))
      Found.Hazards.push_back(std::move(Hazards[I]));

  llvm::StringSet<> Doubtful;
  for (const Evidence &Idle : idleComments())
    Doubtful.insert(Idle.Where.Path);
  if (Doubtful.empty())
    return;
  // A comment is not idle just because this scan's flags hide its seam.
  FindOptions Wider{
      .Selects = [&](const ir::Module &M) { return Doubtful.contains(M.Path); },
      .Threads = Wanted.Threads,
      .Rules = ruleRunner(*Space.Rules, "")};
  for (Confidence Least : {Confidence::Low, Confidence::Medium}) {
    Wider.Least = Least;
    for (const Seam &S : llvm::cantFail(Linked.find(Wider)))
      commentOn(S);
  }
  llvm::append_range(Found.Outcome.Warnings, idleComments());
}

} // namespace seamscan

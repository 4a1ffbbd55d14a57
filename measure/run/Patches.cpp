#include "measure/run/Patches.h"

namespace seamscan::measure {
namespace {

/// Each line keeps its end.
Strings linesOf(const std::string &File) {
  Result<std::string> Text = readFile(File);
  Strings Lines;
  for (size_t At = 0; Text && At < Text->size(); At += Lines.back().size())
    Lines.push_back(Text->substr(
        At, std::min(Text->find('\n', At), Text->size()) - At + 1));
  return Lines;
}

Strings changedFiles(const std::string &Patch) {
  Strings Paths;
  for (const std::string &Line : linesOf(Patch))
    if (size_t Slash = Line.find('/');
        Line.starts_with("+++ ") && Slash != std::string::npos)
      if (Strings Parts = split(Line.substr(Slash + 1), "\t\r\n");
          !Parts.empty() && staysInside(Parts[0]))
        Paths.push_back(Parts[0]);
  return Paths;
}

/// What Timed adds before each line of Clean and after the last, if it only
/// adds.
std::optional<Strings> additions(const Strings &Clean, const Strings &Timed) {
  Strings Added(1);
  for (const std::string &Line : Timed) {
    if (Added.size() <= Clean.size() && Line == Clean[Added.size() - 1])
      Added.emplace_back();
    else
      Added.back() += Line;
  }
  return Added.size() > Clean.size() ? std::optional(Added) : std::nullopt;
}

/// For each line of Old, its index in New, or -1 if it did not survive.
std::vector<ptrdiff_t> survivors(const Scratch &Space, const std::string &Old,
                                 const std::string &New) {
  std::string Script = Space.path("diff.out");
  Space.children().run(
      {.Words = {"diff", "--text", "--old-line-format=-", "--new-line-format=+",
                 "--unchanged-line-format==", Old, New},
       .OutputFile = Script});
  Result<std::string> Steps = readFile(Script);
  std::vector<ptrdiff_t> Places;
  ptrdiff_t Next = 0;
  for (char Step : Steps ? *Steps : "") {
    if (Step != '+')
      Places.push_back(Step == '=' ? Next : -1);
    Next += Step != '-';
  }
  return Places;
}

Failure carryOver(const Scratch &Space, const std::string &Clean,
                  const std::string &Timed, const std::string &Target) {
  Strings Before = linesOf(Clean), Lines = linesOf(Target);
  std::optional<Strings> Added = additions(Before, linesOf(Timed));
  std::vector<ptrdiff_t> Places = survivors(Space, Clean, Target);
  Error Conflict{"the timer has no place in " + nameOf(Target) +
                 ", since the lines beside it have changed; give the variant a "
                 "`timer` of its own, or plan with a wider --boundary"};
  if (!Added || Places.size() != Before.size())
    return Conflict;
  Strings Gaps(Lines.size() + 1);
  for (size_t I = 0; I < Added->size(); ++I) {
    const std::string &Text = (*Added)[I];
    if (Text.empty())
      continue;
    bool Closes = Text.find('}') == Text.find_first_not_of(" \t");
    if (Closes ? I == Places.size() || Places[I] < 0 : I && Places[I - 1] < 0)
      return Conflict;
    Gaps[Closes ? Places[I] : I ? Places[I - 1] + 1 : 0] += Text;
  }
  for (size_t I = 0; I < Lines.size(); ++I)
    Gaps[I] += Lines[I];
  return writeFile(Target, join(Gaps, ""));
}

} // namespace

Failure applyPatch(const Scratch &Space, const std::string &Patch,
                   const std::string &Root) {
  Command Tool{.Folder = Root};
  if (!findProgram("patch").empty()) {
    Tool.Words = {"patch",           "--strip=1", "--fuzz=0",
                  "--force",         "--binary",  "--no-backup-if-mismatch",
                  "--reject-file=-", "--input",   Patch};
  } else if (!findProgram("git").empty()) {
    Tool.Words = {"git", "apply", Patch};
    Tool.Variables["GIT_CEILING_DIRECTORIES"] = parentOf(Root);
  } else {
    return Error{"neither `patch` nor `git` is installed to apply " +
                 nameOf(Patch)};
  }
  return Space.runTool(nameOf(Patch) + " does not apply", Tool);
}

Failure applyTimer(Scratch &Space, const std::string &Patch,
                   const std::string &Clean, const std::string &Root) {
  Strings Paths = changedFiles(Patch);
  bool Untouched = true;
  for (const std::string &Path : Paths) {
    if (!staysInside(relativeTo(resolve(Path, Root), Root)))
      return Error{Path + " is a link that leaves the tree"};
    Untouched &= linesOf(Clean + "/" + Path) == linesOf(Root + "/" + Path);
    if (Failure Failed =
            copyFile(Space.path("seamscan_timer.h"),
                     parentOf(Root + "/" + Path) + "/seamscan_timer.h"))
      return Failed;
  }
  if (Untouched)
    return applyPatch(Space, Patch, Root);
  std::string Timed = Space.newFolder("timed");
  Failure Failed;
  for (const std::string &Path : Paths)
    Failed = Failed ? Failed : copyFile(Clean + "/" + Path, Timed + "/" + Path);
  Failed = Failed ? Failed : applyPatch(Space, Patch, Timed);
  for (const std::string &Path : Paths)
    Failed = Failed ? Failed
                    : carryOver(Space, Clean + "/" + Path, Timed + "/" + Path,
                                Root + "/" + Path);
  return Failed;
}

} // namespace seamscan::measure

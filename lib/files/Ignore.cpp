#include "lib/files/Ignore.h"

#include "lib/files/Paths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <fnmatch.h>

namespace seamscan::files {
namespace {

std::vector<std::string> splitPath(std::string_view Path) {
  std::vector<std::string> Parts;
  for (llvm::StringRef Part : llvm::split(Path, '/'))
    if (!Part.empty())
      Parts.push_back(Part.str());
  return Parts;
}

bool matchesName(const std::string &Glob, const std::string &Name) {
  // Most rules fail on their first or last character, and fnmatch is slow.
  auto Differs = [](char Wanted, char Found) {
    return Wanted != Found && (llvm::isAlnum(Wanted) || Wanted == '.');
  };
  if (Differs(Glob.front(), Name.front()) || Differs(Glob.back(), Name.back()))
    return false;
  return fnmatch(Glob.c_str(), Name.c_str(), 0) == 0;
}

/// `**` stands for any number of folders, and at the end for at least one name.
bool matchesParts(llvm::ArrayRef<std::string> Globs,
                  llvm::ArrayRef<std::string> Names) {
  // Going back to the latest `**` alone is enough, and keeps this quadratic.
  size_t Glob = 0, Name = 0, AfterStars = 0, Swallowed = 0;
  while (Name < Names.size()) {
    if (Glob < Globs.size() && Globs[Glob] == "**") {
      AfterStars = ++Glob;
      if (Glob == Globs.size())
        return true;
      Swallowed = Name;
    } else if (Glob < Globs.size() && matchesName(Globs[Glob], Names[Name])) {
      ++Glob;
      ++Name;
    } else if (AfterStars != 0) {
      Glob = AfterStars;
      Name = ++Swallowed;
    } else {
      return false;
    }
  }
  return Glob == Globs.size();
}

} // namespace

void IgnoreRules::addLine(std::string_view Folder, std::string_view Line) {
  llvm::StringRef Text = Line;
  while (Text.ends_with(' ') && !Text.ends_with("\\ "))
    Text = Text.drop_back();
  if (Text.starts_with('#'))
    return;
  Rule R{std::string(Folder)};
  R.Negated = Text.consume_front("!");
  R.FoldersOnly = Text.consume_back("/");
  R.AnyDepth = !Text.contains('/');
  R.Parts = splitPath(Text);
  if (!R.Parts.empty())
    Rules.push_back(std::move(R));
}

void IgnoreRules::addFile(std::string_view Folder, std::string_view Text) {
  llvm::StringRef Lines = Text;
  Lines.consume_front("\xEF\xBB\xBF");
  for (llvm::StringRef Line : llvm::split(Lines, '\n'))
    addLine(Folder, Line.rtrim('\r'));
}

void IgnoreRules::addExclusion(std::string_view Glob) {
  llvm::StringRef Text = Glob;
  std::string Sign = Text.consume_front("!") ? "!" : "";
  bool Anchored = Text.consume_front("./");
  if (Text.ends_with("/**")) {
    Text = Text.drop_back(2);
    Anchored = true;
  }
  addLine("", Sign + (Anchored ? "/" : "") + Text.str());
}

bool IgnoreRules::matches(std::string_view Path, bool IsFolder) const {
  if (Rules.empty() || Path.empty())
    return false;
  std::vector<std::string> Names = splitPath(Path);
  for (const Rule &R : llvm::reverse(Rules)) {
    if ((R.FoldersOnly && !IsFolder) || !isWithin(Path, R.Folder))
      continue;
    size_t Depth = R.Folder.empty() ? 0 : llvm::count(R.Folder, '/') + 1;
    if (R.AnyDepth
            ? matchesName(R.Parts.front(), Names.back())
            : matchesParts(R.Parts, llvm::ArrayRef(Names).drop_front(Depth)))
      return !R.Negated;
  }
  return false;
}

} // namespace seamscan::files

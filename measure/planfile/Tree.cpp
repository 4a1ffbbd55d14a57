#include "measure/planfile/Tree.h"

#include "measure/base/Files.h"

#include <climits>
#include <fnmatch.h>
#include <sys/stat.h>
#include <unistd.h>

namespace seamscan::measure {
namespace {

constexpr size_t DigestLength = 64;

bool isExcluded(const Plan &P, const std::string &Path) {
  for (std::string Glob : P.Exclude) {
    if (Glob.ends_with('/'))
      Glob.pop_back();
    if (fnmatch(Glob.c_str(), Path.c_str(), FNM_LEADING_DIR) == 0 ||
        (Glob.starts_with("**/") &&
         fnmatch(Glob.c_str() + 3, Path.c_str(), FNM_LEADING_DIR) == 0))
      return true;
  }
  for (const ExternalData &Data : P.Work.Data)
    if (relativeTo(Path, Data.As) == ".")
      return true;
  return false;
}

/// The plan and its patches are edited after the tree is pinned.
bool belongsToPlan(const Plan &P, const std::string &Whole) {
  for (const FileMention &Mention : P.Mentions)
    if (Mention.Resolved == Whole && !Whole.ends_with(".py"))
      return true;
  return Whole == P.File;
}

bool isForeignFolder(const std::string &Whole) {
  for (const char *Marker : {"CACHEDIR.TAG", ReportFileName, BundleFileName})
    if (exists(Whole + "/" + Marker))
      return true;
  return false;
}

bool isSkipped(const std::string &Name, const Strings &Siblings) {
  if (contains({".git", ".hg", ".svn", "__pycache__", "node_modules"}, Name))
    return true;
  // A configured CMake build names the original tree, and would build there.
  return contains({"CMakeCache.txt", "CMakeFiles", "Makefile", "build.ninja"},
                  Name) &&
         contains(Siblings, "CMakeFiles");
}

std::string linkTarget(const std::string &Link, const std::string &Root) {
  std::string Target = resolve(Link);
  if (Target == Link) {
    // It dangles, perhaps until the build has run.
    std::string Written(PATH_MAX, '\0');
    ssize_t Size = readlink(Link.c_str(), Written.data(), Written.size());
    Target = resolve(Written.substr(0, Size < 0 ? 0 : Size), parentOf(Link));
  }
  return staysInside(relativeTo(Target, Root))
             ? relativeTo(Target, parentOf(Link))
             : Target;
}

Failure walk(const Plan &P, const std::string &Prefix, Tree &Into) {
  Strings Names = listFolder(P.Root + "/" + Prefix);
  for (const std::string &Name : Names) {
    std::string Path = Prefix + Name, Whole = P.Root + "/" + Path;
    struct stat Info{};
    if (isSkipped(Name, Names) || isExcluded(P, Path) ||
        belongsToPlan(P, Whole) || lstat(Whole.c_str(), &Info) != 0)
      continue;
    if (S_ISLNK(Info.st_mode)) {
      Into.Links[Path] = linkTarget(Whole, P.Root);
    } else if (exists(Whole + "/pyvenv.cfg") || exists(Whole + "/conda-meta")) {
      // A command may name the project's own environment by a relative path.
      Into.Links[Path] = Whole;
    } else if (S_ISDIR(Info.st_mode) && !isForeignFolder(Whole)) {
      Into.Folders.push_back(Path);
      if (Failure Failed = walk(P, Path + "/", Into))
        return Failed;
    } else if (S_ISREG(Info.st_mode)) {
      Result<std::string> Digest = digestOfFile(Whole);
      if (!Digest)
        return Error{Digest.error().Message + "; list it in `tree.exclude`"};
      Into.Files[Path] = *Digest;
    }
  }
  return std::nullopt;
}

} // namespace

std::string Tree::pins() const {
  std::string Text;
  for (const auto &[Path, Digest] : Files)
    if (!contains(Path, "\n"))
      Text += concat(Digest, "  ", Path, "\n");
  return Text;
}

Failure Tree::copyTo(const std::string &Folder) const {
  Failure Failed = makeFolders(Folder);
  for (const std::string &Path : Folders)
    Failed = Failed ? Failed : makeFolders(Folder + "/" + Path);
  for (const auto &[Path, Digest] : Files)
    Failed = Failed ? Failed : copyFile(Root + "/" + Path, Folder + "/" + Path);
  for (const auto &[Path, Target] : Links)
    Failed = Failed ? Failed : makeLink(Target, Folder + "/" + Path);
  return Failed;
}

Result<Tree> readTree(const Plan &P) {
  if (!isFolder(P.Root))
    return Error{"the tree's root, " + P.Root + ", is not a folder"};
  Tree Found{P.Root, {}, {}, {}};
  if (Failure Failed = walk(P, "", Found))
    return *Failed;
  return Found;
}

Result<Strings> changedSincePinned(const Plan &P, const Tree &Now) {
  Strings Changed;
  Result<std::string> Text = P.Pins.empty() ? std::string() : readFile(P.Pins);
  if (!Text)
    return Text.error();
  for (const std::string &Line : split(*Text, "\r\n")) {
    if (Line.size() <= DigestLength + 2)
      return Error{P.Pins + " is not a list of SHA-256 sums"};
    std::string Path = Line.substr(DigestLength + 2);
    auto Found = Now.Files.find(Path);
    if (Found != Now.Files.end()
            ? !Line.starts_with(Found->second)
            : !isExcluded(P, Path) && !belongsToPlan(P, P.Root + "/" + Path))
      Changed.push_back(Path);
  }
  return Changed;
}

} // namespace seamscan::measure

#include "lib/files/Paths.h"
#include "lib/files/Project.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <cstdlib>

namespace seamscan::files {
namespace {

std::vector<std::string> ceilings() {
  std::vector<std::string> Folders;
  if (const char *List = std::getenv("GIT_CEILING_DIRECTORIES"))
    for (llvm::StringRef Folder : llvm::split(List, ':'))
      if (auto Real = llvm::expectedToOptional(realPath(Folder.str())))
        Folders.push_back(*Real);
  return Folders;
}

std::optional<std::string> markedRootAbove(std::string Folder) {
  std::vector<std::string> Ceilings = ceilings();
  while (!exists(join(Folder, ".seamscan.yaml")) &&
         !exists(join(Folder, ".git"))) {
    std::string Parent(folderOf(Folder));
    if (Parent == Folder || llvm::is_contained(Ceilings, Parent))
      return std::nullopt;
    Folder = std::move(Parent);
  }
  return Folder;
}

std::string commonFolder(std::span<const std::string> Paths) {
  std::string_view Common = Paths.front();
  if (!isFolder(Paths.front()))
    Common = folderOf(Common);
  for (const std::string &Path : Paths)
    while (!isWithin(Path, Common))
      Common = folderOf(Common);
  return std::string(Common);
}

} // namespace

bool Scope::selects(std::string_view Path) const {
  for (;; Path = folderOf(Path)) {
    if (std::binary_search(Named.begin(), Named.end(), Path))
      return true;
    if (Path.empty() || Path == "/")
      return false;
  }
}

llvm::Expected<Scope> findScope(std::span<const std::string> Paths,
                                const std::string &Chosen) {
  if (Paths.empty())
    return llvm::createStringError("name a file or folder to scan");
  std::vector<std::string> Real(Paths.size());
  for (size_t I = 0; I < Paths.size(); ++I)
    if (llvm::Error E = realPath(Paths[I]).moveInto(Real[I]))
      return E;

  Scope Found;
  if (Chosen.empty()) {
    std::string Common = commonFolder(Real);
    std::optional<std::string> Marked = markedRootAbove(Common);
    Found.Root = Marked.value_or(Common);
    Found.WholeRoot = Marked.has_value();
  } else if (llvm::Error E = realPath(Chosen).moveInto(Found.Root)) {
    return E;
  } else if (!isFolder(Found.Root)) {
    return llvm::createStringError("the root '" + Chosen + "' is not a folder");
  }

  for (size_t I = 0; I < Paths.size(); ++I) {
    std::optional<std::string> Relative = relativeTo(Real[I], Found.Root);
    if (!Relative)
      return llvm::createStringError("'" + Paths[I] +
                                     "' is outside the root '" + Chosen + "'");
    Found.Named.push_back(std::move(*Relative));
  }
  llvm::sort(Found.Named);
  Found.Named.erase(llvm::unique(Found.Named), Found.Named.end());
  return Found;
}

} // namespace seamscan::files

#include "matchers/build/Headers.h"

#include "matchers/build/Database.h"
#include "matchers/clang/Toolchain.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <deque>

namespace seamscan::build {
namespace {

std::string nearestFolder(const std::vector<std::string> &Paths,
                          const std::string &Name, llvm::StringRef From) {
  llvm::StringRef Best;
  auto Rank = [&](llvm::StringRef Folder) {
    return std::tuple(sharedFolders(From, (Folder + "/").str()),
                      -static_cast<int>(Folder.count('/')), Folder);
  };
  for (llvm::StringRef Folder : Paths)
    if (Folder.consume_back("/" + Name) &&
        (Best.empty() || Rank(Folder) > Rank(Best)))
      Best = Folder;
  return Best.str();
}

/// Packages that are installed inside the checkout are no part of it.
bool holdsPackages(llvm::StringRef Folder) {
  llvm::StringRef Name = llvm::sys::path::filename(Folder);
  return Name.starts_with(".") || Name == "node_modules" ||
         Name == "site-packages" ||
         llvm::sys::fs::exists(Folder + "/conda-meta");
}

} // namespace

Headers::Headers(std::string Root, const std::vector<std::string> &Files)
    : Root(std::move(Root)) {
  for (const std::string &File : Files) {
    std::string Path = this->Root + "/" + File;
    Own.insert(Path);
    OwnByName[llvm::sys::path::filename(Path)].push_back(Path);
    std::optional<ir::Language> Lang = languageByName(File);
    if (Lang || isHeader(File))
      OwnCode.push_back(Path);
    for (llvm::StringRef Folder = Path; Lang && isInCheckout(Folder);) {
      Folder = Folder.rsplit('/').first;
      OnlyC.try_emplace(Folder, true).first->second &= Lang == ir::Language::C;
    }
  }
}

bool Headers::isInCheckout(llvm::StringRef Path) const {
  return Path.consume_front(Root) && Path.starts_with("/");
}

bool Headers::exists(const std::string &Path) {
  auto [At, IsNew] = Exists.try_emplace(Path);
  if (IsNew)
    At->second = llvm::sys::fs::is_regular_file(Path);
  return At->second;
}

const Glance &Headers::glance(const std::string &Path) {
  // A larger file is generated, and has its includes at the top.
  constexpr size_t MostBytes = 1 << 20;
  auto [At, IsNew] = Glances.try_emplace(Path);
  if (IsNew && exists(Path))
    if (auto File = llvm::MemoryBuffer::getFile(Path))
      At->second = glanceAt((*File)->getBuffer().take_front(MostBytes));
  return At->second;
}

bool Headers::isAmongC(llvm::StringRef Path) const {
  while (isInCheckout(Path)) {
    Path = Path.rsplit('/').first;
    if (auto Found = OnlyC.find(Path); Found != OnlyC.end())
      return Found->second;
  }
  return false;
}

std::string Headers::firstWith(llvm::ArrayRef<std::string> Folders,
                               const std::string &Name) {
  for (const std::string &Folder : Folders)
    if (exists(Folder + "/" + Name))
      return Folder;
  return "";
}

std::string Headers::nearestOwnWith(const std::string &Name,
                                    llvm::StringRef From) {
  return nearestFolder(OwnByName[llvm::sys::path::filename(Name)], Name, From);
}

std::string Headers::nearestOtherWith(const std::string &Name,
                                      llvm::StringRef From) {
  if (!OthersByName)
    indexOthers();
  return nearestFolder((*OthersByName)[llvm::sys::path::filename(Name)], Name,
                       From);
}

// Breadth first, so that a root such as a home folder costs little, and in
// sorted order, so that the limit falls alike on every machine.
void Headers::indexOthers() {
  namespace fs = llvm::sys::fs;
  constexpr size_t MostEntries = 100'000;
  OthersByName.emplace();
  size_t Seen = 0;
  for (std::deque Pending{Root}; !Pending.empty() && Seen < MostEntries;
       Pending.pop_front()) {
    std::vector<std::string> Folders;
    std::error_code Failure;
    for (fs::directory_iterator It(Pending.front(), Failure, false), End;
         It != End && !Failure; It.increment(Failure), ++Seen) {
      llvm::StringRef Name = llvm::sys::path::filename(It->path());
      if (It->type() == fs::file_type::directory_file) {
        if (!holdsPackages(It->path()))
          Folders.push_back(It->path());
      } else if (isHeader(Name) || !Name.contains('.')) {
        (*OthersByName)[Name].push_back(It->path());
      }
    }
    llvm::sort(Folders);
    llvm::append_range(Pending, Folders);
  }
}

const std::vector<std::string> &Headers::systemFolders() {
  if (!System)
    System = ast::systemIncludeFolders();
  return *System;
}

bool Headers::mayInclude(llvm::StringRef Name) {
  constexpr size_t SmallProject = 64;
  return OwnCode.size() > SmallProject ||
         llvm::any_of(OwnCode, [&](const std::string &Path) {
           return llvm::any_of(glance(Path).Includes, [&](const Include &I) {
             return I.Name == Name;
           });
         });
}

} // namespace seamscan::build

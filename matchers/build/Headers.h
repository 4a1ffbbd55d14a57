// The files of the checkout and of the system, each looked at once.

#pragma once

#include "matchers/build/Language.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace seamscan::build {

/// All paths are absolute.
class Headers {
public:
  /// Files are the project's own, relative to Root.
  Headers(std::string Root, const std::vector<std::string> &Files);

  bool isOwn(llvm::StringRef Path) const { return Own.contains(Path); }
  bool isInCheckout(llvm::StringRef Path) const;
  /// Whether Path is a regular file.
  bool exists(const std::string &Path);
  /// Valid for as long as this is.
  const Glance &glance(const std::string &Path);
  /// Whether the sources that stand nearest to Path are all C.
  bool isAmongC(llvm::StringRef Path) const;

  /// The first of Folders that has Name, or nothing.
  std::string firstWith(llvm::ArrayRef<std::string> Folders,
                        const std::string &Name);
  /// The folder of the checkout, nearest to From, that has Name, or nothing.
  /// Those of the project's own files come before all others.
  std::string nearestOwnWith(const std::string &Name, llvm::StringRef From);
  std::string nearestOtherWith(const std::string &Name, llvm::StringRef From);
  const std::vector<std::string> &systemFolders();
  /// Whether one of the project's own files includes Name. True without a look
  /// if there are many.
  bool mayInclude(llvm::StringRef Name);

private:
  /// Paths by their last part.
  using Index = llvm::StringMap<std::vector<std::string>>;
  void indexOthers();

  std::string Root;
  llvm::StringSet<> Own;
  std::vector<std::string> OwnCode;
  Index OwnByName;
  std::optional<Index> OthersByName;
  /// For each folder with sources in or below it: whether they are all C.
  llvm::StringMap<bool> OnlyC;
  llvm::StringMap<bool> Exists;
  llvm::StringMap<Glance> Glances;
  std::optional<std::vector<std::string>> System;
};

} // namespace seamscan::build

// Whether the headers that a C++ file read are still as they were.

#pragma once

#include "lib/files/Project.h"
#include "lib/store/Bytes.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Chrono.h"

namespace seamscan {

/// Reads each header once in its life, since most files share most of them.
class IncludeStamps {
public:
  explicit IncludeStamps(const files::Project &Tree) : Tree(Tree) {}

  /// Records Paths, which are absolute and sorted, with their present contents.
  /// False if one has changed during this scan: it may have been parsed before.
  bool write(store::Writer &Out, std::span<const std::string> Paths);
  /// Reads such a record, and says whether it still holds.
  bool holds(store::Reader &In);

private:
  struct Stamp {
    store::Digest Contents;
    bool Settled = true;
  };
  const Stamp &stampOf(const std::string &Path);
  llvm::StringRef namesakes(std::string_view Path);

  const files::Project &Tree;
  llvm::sys::TimePoint<> Start = std::chrono::system_clock::now();
  llvm::StringMap<Stamp> Stamps;
  /// For each file name, the project's files that have it.
  llvm::StringMap<std::string> ByName;
};

} // namespace seamscan

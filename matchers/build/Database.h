// A compile_commands.json, as far as it fits the checkout.

#pragma once

#include "matchers/build/Command.h"

#include <map>

namespace seamscan::build {

class Database {
public:
  /// Named is a build folder or the file, and a fault in it is an error. If it
  /// is empty, the usual places in Root are tried, and a fault is only a note.
  static llvm::Expected<Database> open(const std::string &Named,
                                       const std::string &Root,
                                       std::vector<std::string> &Notes);

  struct Entry {
    std::string Folder;
    /// The command is in one of these.
    std::vector<std::string> Words;
    std::string Line;
  };
  using Entries = std::map<std::string, Entry>;

  /// The entry of the absolute Path, else that of the most similar file, as for
  /// a header. Null if there are none.
  const Entries::value_type *nearest(const std::string &Path) const;

private:
  llvm::Error read(const std::string &Path, const std::string &Root,
                   std::vector<std::string> &Notes);

  /// The first entry for each file that exists, by its real path.
  Entries ByFile;
  std::multimap<std::string, const Entries::value_type *> ByStem;
};

/// How many leading folders two paths have in common.
unsigned sharedFolders(llvm::StringRef A, llvm::StringRef B);

} // namespace seamscan::build

// Follows a file's includes, and completes a command with what they need.

#pragma once

#include "matchers/Cxx.h"
#include "matchers/build/Command.h"
#include "matchers/build/Headers.h"

namespace seamscan::build {

/// What is found depends on the include folders alone, so the files whose
/// commands agree on them share a search.
class Search {
public:
  Search(Headers &Files, const Command &Given);

  /// Path is absolute.
  matchers::CxxFlags complete(const std::string &Path, ir::Language Lang,
                              Command Given);

private:
  /// Where one `#include` leads.
  struct Step {
    Include Written;
    /// Empty if the header is missing, and for a stand-in.
    std::string Path;
    /// The include folder, unless the header lies beside its includer.
    std::string Folder;
    /// Whether the command lacks that folder.
    bool IsInferred = false;
  };
  struct Needs;

  const std::vector<Step> &stepsFrom(const std::string &Path);
  Step find(const Include &Written, const std::string &From);
  std::string infer(const Include &Written, const std::string &From);
  /// Whether the header's own includes are to be followed.
  bool note(const Step &S, Needs &Into);

  Headers &Files;
  std::vector<std::string> Quoted, Angled;
  llvm::StringMap<std::vector<Step>> Steps;
};

} // namespace seamscan::build

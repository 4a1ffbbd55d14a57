// From source files to their modules: in worker processes, and from the cache
// where it can be. The result is the same for any number of workers and any
// state of the cache.

#pragma once

#include "lib/files/Project.h"
#include "lib/ir/Module.h"
#include "lib/store/Bytes.h"
#include "lib/workers/Workers.h"

#include <functional>
#include <map>

namespace seamscan {

/// A user's rule as a front end takes it: its id, and its query or matcher.
struct RuleQuery {
  std::string Rule;
  std::string Text;
};

struct LowerOptions {
  /// `-p`, and the flags after `--`.
  std::string BuildPath;
  std::vector<std::string> CompilerFlags;
  std::vector<RuleQuery> PythonQueries;
  std::vector<RuleQuery> CxxMatchers;
  /// Contents that stand in for files on disk, by path. They are not cached.
  std::map<std::string, std::string> Unsaved;

  unsigned Jobs = workers::availableCores();
  workers::Limits Bounds;
  /// Empty for no cache.
  std::string CacheFolder;
  unsigned CacheMiB = 1024;
  std::function<void(size_t Done, size_t Total)> Progress;
};

/// Each file is in Modules or in Failed. Both are sorted by path.
struct Lowered {
  std::vector<ir::Module> Modules;
  std::vector<files::Trouble> Failed;
  /// For the user, such as that a compilation database did not fit.
  std::vector<std::string> Notes;
  /// Of each of Modules, as `lower` gave them. Empty if they came otherwise.
  std::vector<store::Digest> Digests;
};

/// Lowers Files, which are some or all of Tree's sources, in their order. A bad
/// file is listed; only bad options, or a machine out of processes, fail.
llvm::Expected<Lowered> lower(const files::Project &Tree,
                              std::span<const files::SourceFile> Files,
                              const LowerOptions &Options);

/// Names the code that lowers Lang in this build: a hash of its sources.
std::string_view frontEndVersion(ir::Language Lang);
/// The same for the code that finds seams in modules.
std::string_view analysisVersion();

} // namespace seamscan

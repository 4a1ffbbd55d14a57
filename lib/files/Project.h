// The first stage: from the paths that the user names to the project's root and
// the files in it.

#pragma once

#include "lib/files/Classify.h"

#include "llvm/Support/Error.h"

#include <span>
#include <vector>

namespace seamscan::files {

struct Scope {
  /// Absolute, with links resolved.
  std::string Root;
  /// What the user named, relative to Root, sorted.
  std::vector<std::string> Named;
  /// False when nothing marks a root. The project is then just what was named,
  /// so that scanning `/tmp/a.py` does not link all of `/tmp`.
  bool WholeRoot = true;

  /// Whether Path is, or is below, something that was named.
  bool selects(std::string_view Path) const;
};

/// The root is Chosen if that is not empty, else the nearest folder at or above
/// all of Paths that has `.seamscan.yaml` or `.git`, else the folder that holds
/// them. Like Git, the search does not go up into `GIT_CEILING_DIRECTORIES`.
/// Fails if a path does not exist or lies outside Chosen.
llvm::Expected<Scope> findScope(std::span<const std::string> Paths,
                                const std::string &Chosen = {});

struct SourceFile {
  std::string Path;
  ir::Language Lang = ir::Language::Python;
};

struct Skipped {
  std::string Path;
  Skip Reason = Skip::Ignored;
  bool IsFolder = false;
  /// The source files in it. Unknown for a folder that is not entered.
  std::optional<uint32_t> Files;
};

/// A file or folder, and what kept it from being analysed in full.
struct Trouble {
  std::string Path;
  std::string Reason;
};

/// Orders anything that has a Path.
struct ByPath {
  bool operator()(const auto &A, const auto &B) const {
    return A.Path < B.Path;
  }
};

/// Paths are relative to the root, and each list is sorted by path.
struct Project {
  Scope Where;
  /// What is lowered and linked.
  std::vector<SourceFile> Sources;
  /// Every file that is not skipped: source, documents and manifests.
  std::vector<std::string> Files;
  /// What an `#include` may name: the C, C++ and CUDA files of Sources, and
  /// those that are skipped as tests, vendored or excluded.
  std::vector<std::string> Includable;
  /// These two cover only what was named.
  std::vector<Skipped> LeftOut;
  std::vector<Trouble> UnreadableFolders;
};

struct ListOptions {
  /// Globs from the configuration. Naming a path overrides them.
  std::vector<std::string> Exclude;
  /// Globs from the command line, which hold even for a path that is named.
  std::vector<std::string> AlwaysExclude;
  /// Sources holds only what was named.
  bool Isolated = false;
};

/// Follows no link, and opens no file but `.gitignore` and a named script.
Project listProject(const Scope &Where, const ListOptions &Options);

} // namespace seamscan::files

// The front end for C, C++ and CUDA, as the pipeline sees it. A FlagsResolver
// decides how each file is parsed, and a CxxFrontEnd lowers one file at a time.
// Nothing here needs Clang's headers.

#pragma once

#include "lib/ir/Module.h"

#include "llvm/Support/Error.h"

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace seamscan::matchers {

/// How one file is parsed. Every field affects the result, so all of them
/// belong in a cache key.
struct CxxFlags {
  ir::Language Lang = ir::Language::Cxx;
  /// For Clang's driver, without the compiler, the language and the file. Paths
  /// are absolute.
  std::vector<std::string> Arguments;
  /// The large library headers that the file reaches. They are parsed once for
  /// all files with an equal list, so such files are best lowered in a row.
  std::vector<std::string> Preamble;
  /// The includes that the file reaches and that were found nowhere.
  std::vector<std::string> Missing;

  bool operator==(const CxxFlags &) const = default;
};

struct FlagsOptions {
  /// Absolute.
  std::string Root;
  /// The project's own files, relative to Root. Other headers under Root, such
  /// as vendored ones, are found without being listed.
  std::vector<std::string> Files;
  /// `-p`: a build folder or a compile_commands.json. If empty, one is looked
  /// for in Root and in Root/build.
  std::string BuildPath;
  /// The flags after `--`. Their paths are relative to the working directory.
  std::vector<std::string> Extra;
};

/// Gives each file its flags: those of the compilation database where it has a
/// usable entry, else flags inferred from the tree. Not thread-safe.
class FlagsResolver {
public:
  /// Fails if BuildPath names no readable database, or if Extra is malformed.
  static llvm::Expected<FlagsResolver> create(FlagsOptions Options);
  FlagsResolver(FlagsResolver &&) noexcept;
  FlagsResolver &operator=(FlagsResolver &&) noexcept;
  ~FlagsResolver();

  /// Path is relative to the root. Reads the file and the headers that it
  /// reaches, each once in the resolver's life.
  CxxFlags flagsFor(const std::string &Path);
  /// For the user, such as that a database was written on another machine.
  const std::vector<std::string> &notes() const;

private:
  struct State;
  explicit FlagsResolver(std::unique_ptr<State> Self);
  std::unique_ptr<State> Self;
};

/// A user's rule: a clang-query matcher expression. What it binds as "seam", or
/// else the whole match, becomes an ir::Mark.
struct CxxRule {
  std::string Id;
  std::string Matcher;
};

struct CxxRequest {
  /// Absolute.
  std::string Root;
  /// Relative to Root.
  std::string Path;
  /// Stands in for the file on disk. The module's offsets refer to it.
  std::string_view Text;
  CxxFlags Flags;
  std::vector<CxxRule> Rules;
};

struct CxxResult {
  /// Only what the file itself defines. What could not be read is listed in
  /// its Problems; functions from tree-sitter carry flag::Fallback.
  ir::Module Module;
  /// The other files that the result depends on: absolute, sorted, and with the
  /// system's headers, which most files share.
  std::vector<std::string> FilesRead;
};

/// Keeps parsed library headers in memory between files, so a worker should
/// make one and keep it. A result never depends on the files lowered before.
/// Clang may crash or hang on bad input: use this in a worker process.
class CxxFrontEnd {
public:
  CxxFrontEnd();
  ~CxxFrontEnd();

  CxxResult lower(const CxxRequest &Request);

private:
  struct State;
  std::unique_ptr<State> Self;
};

/// Fails, with the place in it and the cause, unless Matcher is a clang-query
/// expression that a rule can use. It may span lines and hold `#` comments.
llvm::Error validateMatcher(std::string_view Matcher);

/// Whether Path has the extension of a C, C++ or CUDA source file or header.
bool isCxxPath(std::string_view Path);

} // namespace seamscan::matchers

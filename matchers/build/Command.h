// What a compiler's command line says about parsing. Only flags that are known
// here are kept, so that none can make Clang write a file, load a plugin or
// refuse another compiler's dialect.

#pragma once

#include "lib/ir/Kinds.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <string>
#include <vector>

namespace seamscan::build {

struct Command {
  std::optional<ir::Language> Lang;
  std::string Standard;
  /// Absolute folders, from `-iquote`, `-I` and `-isystem`.
  std::vector<std::string> Quoted, Angled, System;
  /// From `-include`.
  std::vector<std::string> Forced;
  /// Macros and dialects, a word each, as Clang spells them.
  std::vector<std::string> Switches;
  /// The root of a CUDA toolkit whose headers are there.
  std::string Toolkit;
  /// Words that are neither a flag nor the value of a known one.
  std::vector<std::string> Operands;
};

/// Words start with the compiler, or with a launcher such as ccache. Relative
/// paths start in Folder.
llvm::Error readCommand(llvm::ArrayRef<std::string> Words,
                        const std::string &Folder, Command &Into);
/// The same for flags alone, of any compiler.
llvm::Error readFlags(llvm::ArrayRef<std::string> Words,
                      const std::string &Folder, Command &Into);

/// Splits as a POSIX shell does.
std::vector<std::string> splitWords(llvm::StringRef Line);

/// Absolute and without dots, and without links if the path exists.
std::string resolvePath(llvm::StringRef Path, const std::string &Folder);

} // namespace seamscan::build

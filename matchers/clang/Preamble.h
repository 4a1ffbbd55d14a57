// Library headers, precompiled in memory once for all files that reach them.

#pragma once

#include "matchers/Cxx.h"

#include <list>

namespace seamscan::ast {

struct Preamble {
  /// With only the arguments that library headers depend on.
  matchers::CxxFlags Flags;
  /// The `#include` lines that it was made from.
  std::string Source;
  /// Empty if Clang gave none.
  std::string Precompiled;
  std::vector<std::string> FilesRead;
};

/// Both exist only in memory.
inline constexpr const char *PreambleSourcePath = "/seamscan-preamble/all.h";
inline constexpr const char *PreamblePath = "/seamscan-preamble/all.pch";

class Preambles {
public:
  /// Valid until the next call. It is made even for a single file, so that no
  /// result depends on which other files a worker was given.
  const Preamble &get(const matchers::CxxFlags &Flags);

private:
  /// The most recently used is first.
  std::list<Preamble> Kept;
};

} // namespace seamscan::ast

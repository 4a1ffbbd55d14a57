// A worker's side of lowering: one file to the bytes of its module.

#pragma once

#include "lib/lower/Includes.h"
#include "lib/lower/Lower.h"
#include "lib/store/Cache.h"
#include "matchers/Cxx.h"
#include "matchers/python/Python.h"

namespace seamscan {

enum class Origin : uint8_t { Parsed, Stored, Cached };

struct ModuleBytes {
  /// As store::writeModule wrote them.
  std::string Bytes;
  /// Stored: parsed, and put in the cache under Key.
  Origin From = Origin::Parsed;
  store::Digest Key;
};

/// Keeps its front ends from file to file, and makes each on first use.
class FileLowerer {
public:
  FileLowerer(const files::Project &Tree, const LowerOptions &Options,
              const store::Cache &Kept)
      : Tree(Tree), Options(Options), Kept(Kept), Includes(Tree) {}

  /// Flags are not looked at for Python. The error does not name the file.
  llvm::Expected<ModuleBytes> lower(const files::SourceFile &File,
                                    const matchers::CxxFlags &Flags);

private:
  store::Digest keyFor(const files::SourceFile &File,
                       const matchers::CxxFlags &Flags,
                       std::string_view Contents) const;
  llvm::Expected<matchers::CxxResult> parse(const files::SourceFile &File,
                                            const matchers::CxxFlags &Flags,
                                            std::string_view Contents);
  llvm::Expected<ir::Module> parsePython(const source::Source &Text);

  const files::Project &Tree;
  const LowerOptions &Options;
  const store::Cache &Kept;
  IncludeStamps Includes;
  std::optional<python::FrontEnd> Python;
  std::optional<matchers::CxxFrontEnd> Cxx;
};

} // namespace seamscan

// The pipeline, run on one translation unit.

#pragma once

#include "lib/pipeline/Pipeline.h"

namespace seamscan::tidy {

/// Paths are absolute, with links resolved.
struct TranslationUnit {
  std::string Path;
  /// Every file that it includes.
  std::vector<std::string> Headers;
  std::vector<std::string> Flags;
};

/// Reports on the unit's file and on those of its headers that belong to the
/// project. With LinksProject, calls are followed into all other files too.
llvm::Expected<Report> scanUnit(const TranslationUnit &Unit,
                                ScanOptions Options, bool LinksProject);

} // namespace seamscan::tidy

// Which checks are on, in the syntax of clang-tidy's `--checks`.

#pragma once

#include "lib/seam/Hazard.h"

#include "llvm/Support/Error.h"

#include <span>
#include <string_view>

namespace seamscan {

/// Globs is a list such as `-*,launch-loop`. Every check starts out on, a glob
/// turns on those that it matches, one behind `-` turns them off, and the last
/// to match decides. `seamscan-` before an id is optional.
bool isEnabled(std::string_view Globs, std::string_view Id);

/// The ids of the built-in patterns and hazards.
std::vector<std::string_view> builtinChecks();

/// One sentence.
std::string_view summaryOf(HazardCheck Check);

/// Fails on a glob that matches none of Ids, which is most likely misspelt.
llvm::Error validateChecks(std::string_view Globs,
                           std::span<const std::string_view> Ids);

} // namespace seamscan

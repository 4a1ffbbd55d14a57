// One file's IR and the facts about it, for those who write rules.

#pragma once

#include "lib/engine/Engine.h"
#include "lib/output/Console.h"

#include <span>

namespace seamscan::output {

/// Paths are shown as they are stored, relative to the root.
std::string dumpText(const ir::Module &M,
                     std::span<const FunctionReport> Functions, Screen Look);
/// As `seamscan-dump/v1`.
std::string dumpJson(const ir::Module &M,
                     std::span<const FunctionReport> Functions);

} // namespace seamscan::output

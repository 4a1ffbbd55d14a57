// What Clang has of its own on this machine.

#pragma once

#include "lib/ir/Embedded.h"
#include "lib/ir/Kinds.h"

#include <string>
#include <vector>

namespace seamscan::ast {

/// The folder of `stddef.h` and the like. It is looked for beside the Clang
/// library that is loaded, so that an installation can be moved.
std::string resourceFolder();

/// Where Clang looks for `<...>` with no flags given.
std::vector<std::string> systemIncludeFolders();

/// Whether `-std=Name` is a standard of Lang.
bool isStandardOf(std::string_view Name, ir::Language Lang);

/// The small headers that stand in for those of CUDA and OpenMP.
std::span<const EmbeddedFile> standIns();
/// The headers of the toolkit that the stand-in `cuda_runtime.h` also covers.
std::span<const std::string_view> runtimeHeaders();
bool hasStandIn(std::string_view Header);

} // namespace seamscan::ast

// Which language a file is written in, and what it includes.

#pragma once

#include "lib/ir/Kinds.h"

#include <optional>
#include <string>
#include <vector>

namespace seamscan::build {

bool isHeader(std::string_view Path);
/// Nothing for `.h`, and for a name that is not one of C, C++ or CUDA.
std::optional<ir::Language> languageByName(std::string_view Path);

struct Include {
  std::string Name;
  bool IsAngled = false;
};

/// What a file's tokens say, under whichever conditions they stand.
struct Glance {
  std::vector<Include> Includes;
  bool HasCxx = false;
  bool HasCxx20 = false;
  /// `__global__` or a launch.
  bool HasKernels = false;
  /// `__device__` and the like.
  bool HasDeviceCode = false;
};

Glance glanceAt(std::string_view Text);

} // namespace seamscan::build

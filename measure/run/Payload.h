// The files that the executable carries inside it.

#pragma once

#include <span>
#include <string_view>

namespace seamscan::measure {

struct PayloadFile {
  std::string_view Path;
  const char *Begin, *End;
};

/// The agent as `libSeamscanAgent.so`, `seamscan_timer.h`, `report.css`, and
/// the Python runtime under `python/`. The build generates the definition.
std::span<const PayloadFile> payload();

} // namespace seamscan::measure

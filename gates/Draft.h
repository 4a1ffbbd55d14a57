// The first `.seamscan.yaml` of a project.

#pragma once

#include <span>
#include <string>

namespace seamscan::gates {

struct Draft {
  /// States nothing: every statement in it is commented out.
  std::string Text;
  size_t Documents = 0;
  size_t Leads = 0;
};

/// Files lists the project, relative to Root.
Draft draftConfig(const std::string &Root, std::span<const std::string> Files);

} // namespace seamscan::gates

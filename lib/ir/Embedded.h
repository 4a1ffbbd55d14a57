// Text files built into the binary by seamscan_embed (cmake/Targets.cmake).

#pragma once

#include <span>
#include <string_view>

namespace seamscan {

struct EmbeddedFile {
  /// The file's name, without its folder.
  std::string_view Name;
  std::string_view Text;
};

} // namespace seamscan

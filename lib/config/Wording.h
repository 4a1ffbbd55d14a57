// Counts and paths as messages give them.

#pragma once

#include <string>
#include <string_view>

namespace seamscan {

/// `1,204`.
std::string grouped(size_t Count);
/// `1 seam`, `1,204 seams`.
std::string counted(size_t Count, std::string_view Noun);
/// Path as one word of a shell's command, and never as a flag.
std::string shellWord(std::string_view Path);

} // namespace seamscan

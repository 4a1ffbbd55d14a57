// Tells comments, strings, numbers and keywords apart, for colouring alone.

#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace seamscan::output {

enum class Ink : uint8_t { Plain, Comment, String, Number, Keyword };

/// One Ink for each byte of Text, which is C, C++ or CUDA unless it is Python.
std::vector<Ink> highlight(std::string_view Text, bool IsPython);

} // namespace seamscan::output

// The values of literals, spelled as the IR wants them. Both lowerings use
// these, so that they agree.

#pragma once

#include <string>
#include <string_view>

namespace seamscan::fallback {

/// From a number or a character as it is written: `0x10u` gives `16`.
std::string numberValue(std::string_view Literal);
/// From a string as it is written, without its quotes and escapes.
std::string stringValue(std::string_view Literal);
/// Cuts long text, unless it holds a kernel, and mends what escapes have left
/// that is not UTF-8.
std::string shortened(std::string_view Text);

} // namespace seamscan::fallback

// Lines of generated Python, broken to a width that can be read.

#pragma once

#include "llvm/ADT/ArrayRef.h"

#include <string>
#include <string_view>

namespace seamscan::prototype {

/// A statement of generated code, with its indent and a line break.
std::string wrapped(const std::string &Indent, std::string_view Statement);

/// Open, the items and Close: on one line if they fit, else an item on each.
/// Indent is that of the line on which Open stands, and is not written there.
std::string listed(const std::string &Indent, std::string_view Open,
                   llvm::ArrayRef<std::string> Items, std::string_view Close);

/// Text as a `#` comment, on as many lines as it needs.
std::string commented(std::string_view Text);

} // namespace seamscan::prototype

// Reading the files that people write by hand, however their editor saved them.

#pragma once

#include "llvm/Support/Error.h"

#include <string>
#include <string_view>

namespace seamscan {

/// The bytes of a file or pipe. The error is the cause alone, without the path.
llvm::Expected<std::string> readBytes(const std::string &Path);

/// Bytes as UTF-8, with no byte-order mark and `\n` for every line ending.
/// Reads UTF-8, UTF-16 with a mark, and otherwise Windows-1252. Fails on a file
/// that is not text.
llvm::Expected<std::string> decodeText(std::string_view Bytes);

llvm::Expected<std::string> readText(const std::string &Path);

/// Path as evidence cites it: relative to Root if it is inside, else as given.
std::string citedPath(const std::string &Root, const std::string &Path);

} // namespace seamscan

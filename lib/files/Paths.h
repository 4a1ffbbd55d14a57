// Paths as text, and whole files in and out. A "relative" path is relative to
// the project's root, has forward slashes, and is empty for the root itself.

#pragma once

#include "llvm/Support/Error.h"

#include <optional>
#include <string>
#include <string_view>

namespace seamscan::files {

/// Either side may be empty. An absolute Path is returned as it is.
std::string join(std::string_view Folder, std::string_view Path);
std::string_view baseName(std::string_view Path);
/// Empty for a bare name, and `/` for what is directly below `/`.
std::string_view folderOf(std::string_view Path);

/// Whether Path is Folder or lies below it.
bool isWithin(std::string_view Path, std::string_view Folder);
/// Path as seen from Folder, if it is within it.
std::optional<std::string> relativeTo(std::string_view Path,
                                      std::string_view Folder);

/// Absolute, with links resolved. The error names Path and the cause.
llvm::Expected<std::string> realPath(const std::string &Path);
bool isFolder(const std::string &Path);
bool exists(const std::string &Path);

/// Refuses, without blocking, anything but a regular file of at most MaxBytes.
/// The error gives the cause alone, since callers name the file their own way.
llvm::Expected<std::string> readFile(const std::string &Path,
                                     uint64_t MaxBytes = UINT64_MAX);

/// Puts a new file in place of whatever Path is, in one step, so that neither a
/// reader nor Ctrl-C finds it half written. On failure errno holds the cause.
bool replaceFile(const std::string &Path, std::string_view Bytes);

/// Like replaceFile, for a path that the user named: a file keeps its mode, and
/// a link, device or pipe is written through. The error names Path.
llvm::Error writeFile(const std::string &Path, std::string_view Bytes);

/// Writes what is too large to be held in memory first.
using Contents = llvm::function_ref<void(llvm::raw_ostream &)>;
/// As writeFile.
llvm::Error streamFile(const std::string &Path, Contents Write);
/// To an open descriptor. On failure errno holds the cause.
bool streamTo(int File, Contents Write);

} // namespace seamscan::files

// Unified diffs that only add text and files.

#pragma once

#include "llvm/ADT/StringRef.h"

#include <map>
#include <string>
#include <vector>

namespace seamscan::patch {

/// A file, and the lines that are to be put in at some of its offsets.
class Splice {
public:
  /// Bytes is the file as it is on disk, and must outlive this.
  explicit Splice(llvm::StringRef Bytes);

  size_t lineCount() const { return Starts.size() - 1; }
  /// From 1, with its line end. The one after the last is empty.
  llvm::StringRef line(size_t Number) const;
  /// Columns do not count a byte-order mark.
  size_t offset(size_t Line, size_t Column = 1) const;

  /// Each line of Text takes the file's line end.
  void addLines(size_t At, llvm::StringRef Text);
  std::string diff(std::string_view Path) const;

private:
  /// The new text of each line that has something put in or before it.
  std::map<size_t, std::string> changedLines() const;

  llvm::StringRef Bytes;
  /// The offset of each line, and then the file's size.
  std::vector<size_t> Starts;
  std::map<size_t, std::string> Added;
};

/// The part of a patch that makes a file.
std::string creation(std::string_view Path, llvm::StringRef Text);

} // namespace seamscan::patch

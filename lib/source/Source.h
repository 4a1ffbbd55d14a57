// From a file's bytes to the UTF-8 text that every IR offset refers to. Front
// ends and whatever prints source lines must all read files through here.

#pragma once

#include "llvm/Support/Error.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace seamscan::source {

enum class Format : uint8_t {
  /// C, C++, CUDA or any other text.
  Plain,
  /// Honours a `coding:` comment on the first two lines.
  Python,
  /// A Jupyter notebook. Its text is its code cells, joined.
  Notebook,
};

/// By the path's extension.
Format formatOf(std::string_view Path);

/// No longer text is analysed. A notebook's outputs do not count.
constexpr size_t MaxTextBytes = size_t{16} << 20;
/// No longer file is read.
constexpr size_t MaxFileBytes = size_t{256} << 20;

struct Source {
  /// Valid UTF-8 with no byte-order mark and no NUL. Lines end in LF or CRLF: a
  /// lone CR becomes LF, and an invalid byte becomes `?`, so no offset moves.
  std::string Text;
  /// As ir::Module::CellStarts. Empty unless the file is a notebook.
  std::vector<uint32_t> CellStarts;
  /// The length of the byte-order mark that was dropped.
  uint8_t MarkBytes = 0;
  /// Whether the file is a notebook, or in another coding than UTF-8. If not,
  /// an offset into the file is that into Text plus MarkBytes.
  bool Converted = false;
};

/// Fails, with a reason that does not name the file, on binary data, an unknown
/// coding, a broken notebook, or a text above the limit.
llvm::Expected<Source> decode(std::string_view Bytes, Format F);

/// Reads and decodes a file. Anything but a regular file fails unopened.
llvm::Expected<Source> read(const std::string &Path);

/// Text's lines without their ends; line N is at index N - 1.
std::vector<std::string_view> lines(std::string_view Text);

} // namespace seamscan::source

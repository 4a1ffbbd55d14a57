// A buffer that is open in the editor, and what is known of it so far.

#pragma once

#include "lib/ir/Module.h"
#include "lib/lsp/Client.h"

namespace seamscan::lsp {

/// The absolute path that a `file:` URI names; nothing for another scheme.
std::optional<std::string> pathOfUri(llvm::StringRef Uri);
std::string uriOfPath(std::string_view Path);

/// The protocol ends a line at LF, CRLF or CR. There is always a last line.
std::vector<std::string_view> protocolLines(std::string_view Text);

struct Document {
  std::string Uri;
  /// Absolute, with links resolved. The file need not exist.
  std::string File;
  ir::Language Lang = ir::Language::Python;
  std::string Text;
  json::Value Version = nullptr;

  /// Relative to its session's root.
  std::string Path;
  /// Moments on the server's count of edits: the last change to Text, and the
  /// texts that Module and Findings were made from.
  uint64_t Edited = 0, Parsed = 0, Judged = 0;
  /// Whether other code or the configuration has changed since it was judged.
  bool IsStale = true;
  std::optional<ir::Module> Module;
  /// As `present` gives them.
  json::Array Findings;
  /// In a large project: the files that its findings last rested on.
  std::vector<std::string> Near;

  /// Applies one of `contentChanges`. A malformed one changes nothing.
  void change(const json::Value &Change, source::Unit Counts);
};

} // namespace seamscan::lsp

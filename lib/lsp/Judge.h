// A task's side of judging: links the buffers with the index, as a scan would.

#pragma once

#include "lib/lsp/Document.h"
#include "lib/lsp/Index.h"

namespace seamscan::lsp {

struct Judgement {
  /// The task's own copy, whose scope is changed.
  Workspace &Space;
  const ScanOptions &Options;
  /// Null for a file that stands alone.
  const Index *Indexed = nullptr;
  /// Until it is, a comment or a statement may be about code not yet seen.
  bool IsIndexed = true;
  std::vector<const Document *> Open, Wanted;
  source::Unit Counts = source::Unit::Utf16;
};

/// Replies with JSON objects, for each of Wanted in turn. The last for a buffer
/// has its `findings`, lines to `log`, and its new Document::Near as `near`.
/// One with `findings` alone may come before it, from the files that are near.
void judgeBuffers(const Judgement &Asked, Task::Reply Reply);

} // namespace seamscan::lsp

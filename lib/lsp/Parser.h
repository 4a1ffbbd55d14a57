// Lowers buffers, one at a time, in a process that lives from edit to edit and
// so keeps Clang's parsed library headers.

#pragma once

#include "lib/lsp/Document.h"
#include "lib/lsp/Task.h"
#include "lib/pipeline/Pipeline.h"

namespace seamscan::lsp {

class Parser {
public:
  Parser(const Workspace &Space, const ScanOptions &Options);
  Parser(const Parser &) = delete;
  ~Parser();

  struct Result {
    std::string Uri;
    /// Document::Edited, as it was.
    uint64_t Edited = 0;
    std::optional<ir::Module> Module;
    std::string Failure;
  };

  int pipe() const { return Worker->pipe(); }
  bool isBusy() const { return Asked.has_value(); }
  /// A parser that has ended is of no more use.
  bool hasEnded() const { return Worker->hasEnded(); }
  void ask(const Document &Doc);
  /// The answer to `ask`, once it has come. Never waits.
  std::optional<Result> answer();

private:
  workers::Limits Bounds;
  int Requests = -1;
  std::optional<Task> Worker;
  std::optional<Result> Asked;
};

} // namespace seamscan::lsp

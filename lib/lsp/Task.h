// Work that runs in a forked process while the server goes on listening. All
// that reads users' code runs so: a crash or a hang then costs one result.

#pragma once

#include "lib/workers/Process.h"
#include "lib/workers/Workers.h"

#include <optional>
#include <vector>

namespace seamscan::lsp {

using Clock = std::chrono::steady_clock;

/// False if the other end is closed.
bool writeAll(int File, std::string_view Bytes);

class Task {
public:
  using Reply = llvm::function_ref<void(std::string_view)>;

  /// Runs Body on a copy of all that this process holds. If Input is a file, it
  /// is Body's standard input. A task that cannot start has ended.
  explicit Task(llvm::function_ref<void(Reply)> Body, int Input = -1);

  /// Readable when there is news; negative once the task has ended.
  int pipe() const { return Child ? Child->pipe() : -1; }
  /// The replies that have arrived since the last call. Never waits.
  std::vector<std::string> replies();
  /// Ends the task if it has been silent for too long, or has grown too large.
  void enforce(workers::Limits Bounds);
  void restartClock() { Heard = Clock::now(); }

  bool hasEnded() const { return !Child; }
  /// Why it ended, if not by finishing.
  const std::string &fault() const { return Fault; }

private:
  std::unique_ptr<workers::Process> Child;
  Clock::time_point Heard = Clock::now();
  std::string Fault;
};

} // namespace seamscan::lsp

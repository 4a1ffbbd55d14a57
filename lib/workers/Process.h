// A forked child and the pipe on which it replies. Linux only.

#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

#include <chrono>
#include <csignal>
#include <memory>
#include <string>
#include <string_view>

namespace seamscan::workers {

class Process {
public:
  using Send = llvm::function_ref<void(size_t Job, std::string_view Reply)>;

  /// Runs Body in the child, which then exits. It also ends if its parent does.
  /// If Input is a file, it is the child's standard input.
  static llvm::Expected<std::unique_ptr<Process>>
  start(llvm::function_ref<void(Send)> Body, int Input = -1);
  Process(const Process &) = delete;
  /// Ends the child if it still runs, and waits for it.
  ~Process();

  /// Readable when `receive` has something to do.
  int pipe() const { return Pipe; }
  /// Reads once, and hands each whole reply to Take. False at the pipe's end.
  bool receive(Send Take);
  /// Asks the child to end. It first finishes a file that it is writing.
  void stop() const;
  /// Waits for the child. Says how it died; nothing if it exited cleanly.
  std::optional<std::string> wait();

  std::chrono::nanoseconds processorTime() const;
  /// Resident memory of its own, beyond what the parent had at the fork.
  uint64_t grownBytes() const;

private:
  Process() = default;

  pid_t Id = 0;
  int Pipe = -1;
  uint64_t InheritedBytes = 0;
  std::string Inbox;
  size_t Filled = 0;
};

/// While it lives, holds back the signals that are about to end this process,
/// so that children can be ended first. They strike when it is destroyed.
class HeldSignals {
public:
  HeldSignals();
  HeldSignals(const HeldSignals &) = delete;
  ~HeldSignals();

  /// Readable once one has arrived.
  int file() const { return File; }

private:
  sigset_t Before;
  int File;
};

} // namespace seamscan::workers

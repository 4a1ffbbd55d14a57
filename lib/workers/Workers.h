// Runs jobs in worker processes, so that a crash, a hang or a runaway
// allocation costs one job. Workers are forked and not started afresh: they
// begin at once, see all of the caller's data, and live for many jobs.

#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

#include <span>
#include <string>
#include <string_view>

namespace seamscan::workers {

struct Limits {
  /// For one job: of processor time, or of making no progress at all. A busy
  /// machine therefore fails no job.
  unsigned Seconds = 60;
  /// For one worker, beyond what it inherits.
  unsigned MemoryMiB = 4096;
};

/// The processors that this process may use.
unsigned availableCores();

struct Work {
  /// Jobs are numbered from 0, and split into batches of these sizes. A batch
  /// stays with one worker until the others have run out of batches.
  std::span<const size_t> Batches;
  /// Runs in a worker, whose standard input and output are closed off. It must
  /// need no lock that another thread of the caller might hold.
  llvm::function_ref<std::string(size_t Job)> Run;
  /// Runs in the caller, once for each job, in no fixed order. The error says
  /// what became of a job that gave no reply.
  llvm::function_ref<void(size_t Job, llvm::Expected<std::string_view> Reply)>
      Receive;
};

/// Returns when every job is received and every worker has ended. Fails only if
/// no worker can be started. If Ctrl-C or the like is about to end the process,
/// the workers are ended first.
llvm::Error run(const Work &Jobs, unsigned Workers, Limits Bounds);

} // namespace seamscan::workers

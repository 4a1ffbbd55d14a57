// What workers share with each other and with their parent: which jobs are
// taken, and who is at which. Taking a job costs no message and no lock, so a
// worker may die at any moment without holding up the rest.

#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace seamscan::workers {

constexpr size_t NoJob = SIZE_MAX;

class Board {
public:
  Board(std::span<const size_t> Batches, unsigned Seats);
  Board(const Board &) = delete;
  ~Board();

  /// False if the shared memory could not be had.
  explicit operator bool() const { return Shared != nullptr; }

  /// Takes a job: from the batch of this process's last one, else from a fresh
  /// batch, else from any that is unfinished.
  std::optional<size_t> take();
  bool hasJobs() const;

  /// The job that the worker in Seat began last, or NoJob.
  std::atomic<size_t> &current(unsigned Seat) {
    return Shared[1 + Ends.size() + Seat];
  }

private:
  std::atomic<size_t> &nextBatch() { return Shared[0]; }
  std::atomic<size_t> &nextJob(size_t Batch) const { return Shared[1 + Batch]; }

  std::vector<size_t> Ends;
  size_t Cells;
  std::atomic<size_t> *Shared = nullptr;
  // Each process has its own copy of these.
  size_t Batch = NoJob;
  size_t Helped = 0;
};

} // namespace seamscan::workers

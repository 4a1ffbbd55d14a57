#include "lib/workers/Board.h"

#include <sys/mman.h>

namespace seamscan::workers {

static_assert(std::atomic<size_t>::is_always_lock_free);

Board::Board(std::span<const size_t> Batches, unsigned Seats)
    : Cells(1 + Batches.size() + Seats) {
  void *Memory = mmap(nullptr, Cells * sizeof(*Shared), PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (Memory == MAP_FAILED)
    return;
  Shared = new (Memory) std::atomic<size_t>[Cells];
  size_t Start = 0;
  for (size_t Size : Batches) {
    nextJob(Ends.size()) = Start;
    Ends.push_back(Start += Size);
  }
}

Board::~Board() {
  if (Shared)
    munmap(Shared, Cells * sizeof(*Shared));
}

std::optional<size_t> Board::take() {
  for (;;) {
    if (Batch < Ends.size())
      if (size_t Job = nextJob(Batch)++; Job < Ends[Batch])
        return Job;
    Batch = nextBatch()++;
    if (Batch < Ends.size())
      continue;
    if (Helped == Ends.size())
      return std::nullopt;
    // From the back, where the callers put the batches that are cheap to join.
    Batch = Ends.size() - ++Helped;
  }
}

bool Board::hasJobs() const {
  for (size_t I = 0; I < Ends.size(); ++I)
    if (nextJob(I) < Ends[I])
      return true;
  return false;
}

} // namespace seamscan::workers

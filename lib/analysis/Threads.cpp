#include "lib/analysis/Threads.h"

#include "llvm/Support/Alignment.h"
#include "llvm/Support/thread.h"

#include <atomic>
#include <memory>
#include <sys/mman.h>
#include <vector>

namespace seamscan::analysis {

void inParallel(unsigned Threads, size_t Count,
                llvm::function_ref<void(size_t)> Work) {
  // The evaluator recurses as deep as the IR does.
  constexpr unsigned StackBytes = 64 << 20;
  std::atomic<size_t> Next = 0;
  std::vector<llvm::thread> Pool;
  for (size_t I = 0; I < std::min<size_t>(std::max(Threads, 1U), Count); ++I)
    Pool.emplace_back(std::optional(StackBytes), [&] {
      prepareHeapFor(Count);
      for (size_t At = Next++; At < Count; At = Next++)
        Work(At);
    });
  for (llvm::thread &Thread : Pool)
    Thread.join();
}

void prepareHeapFor(size_t Jobs) {
  // Fewer do not fill a huge page, and so do not pay for clearing it.
  if (Jobs < 200)
    return;
  constexpr size_t HugePage = 2 << 20, Reach = 62 << 20;
  // Too large for a hole, and too small for a mapping of its own, a block lies
  // where the heap will grow.
  auto Probe = std::make_unique_for_overwrite<char[]>(100 << 10);
  madvise(Probe.get() +
              llvm::offsetToAlignedAddr(Probe.get(), llvm::Align(HugePage)),
          Reach, MADV_HUGEPAGE);
}

} // namespace seamscan::analysis

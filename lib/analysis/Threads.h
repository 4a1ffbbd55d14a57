// Threads, and heaps, that suit the analysis of many files.

#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"

namespace seamscan::analysis {

/// Calls Work once with each number below Count, on stacks that are deep enough
/// for any IR.
void inParallel(unsigned Threads, size_t Count,
                llvm::function_ref<void(size_t)> Work);

/// If Jobs are many, asks the kernel to back the next part of this thread's
/// heap with huge pages, which spares a fault for each small one.
void prepareHeapFor(size_t Jobs);

} // namespace seamscan::analysis

#include "lib/analysis/Lazy.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/xxhash.h"

namespace seamscan::analysis {
namespace {

struct Recording {
  llvm::SmallVector<Premise, 32> Direct;
  llvm::SmallVector<const Reads *, 64> Reused;
};

/// The innermost `record` on this thread's stack. As a parameter it would have
/// to pass through every analysis and pattern, and one that forgot it would
/// leave stale findings in the cache.
thread_local Recording *OpenRecording = nullptr;

template <typename List> auto distinct(List &Items) {
  llvm::sort(Items);
  return std::vector(Items.begin(), llvm::unique(Items));
}

template <typename List, typename Item> void addUnlessLast(List &To, Item New) {
  if (To.empty() || To.back() != New)
    To.push_back(New);
}

} // namespace

Premise Premise::named(Kind Is, std::string_view Name) {
  return {Is, static_cast<uint32_t>(llvm::xxh3_64bits(Name))};
}

void Reads::record(llvm::function_ref<void()> Work) {
  Recording Noted;
  llvm::SaveAndRestore Open(OpenRecording, &Noted);
  Work();
  Direct = distinct(Noted.Direct);
  Reused = distinct(Noted.Reused);
}

void Reads::note(Premise Read) {
  if (OpenRecording)
    addUnlessLast(OpenRecording->Direct, Read);
}

void Reads::note(const Reads &Earlier) {
  if (!OpenRecording)
    return;
  if (!Earlier.Reused.empty() || Earlier.Direct.size() > 1)
    addUnlessLast(OpenRecording->Reused, &Earlier);
  else if (!Earlier.Direct.empty())
    note(Earlier.Direct.front());
}

std::vector<Premise> Reads::all() const {
  std::vector<Premise> Found;
  std::vector<const Reads *> Queue{this};
  llvm::DenseSet<const Reads *> Seen;
  for (size_t I = 0; I < Queue.size(); ++I) {
    llvm::append_range(Found, Queue[I]->Direct);
    for (const Reads *Earlier : Queue[I]->Reused)
      if (Seen.insert(Earlier).second)
        Queue.push_back(Earlier);
  }
  return distinct(Found);
}

} // namespace seamscan::analysis

// Values that are computed on demand, and the record of which parts of the
// program a computation read. With that record a later scan can tell which
// findings an edit has left standing.

#pragma once

#include "llvm/ADT/StringMap.h"

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

namespace seamscan::analysis {

/// One thing that a result may depend on.
struct Premise {
  enum class Kind : uint8_t {
    /// The contents of the Python file that is unit number Key.
    Unit,
    /// That no other file defines a method of the name with the hash Key.
    Method,
    /// That no other file mentions the name with the hash Key.
    Mention,
  };
  Kind Is = Kind::Unit;
  uint32_t Key = 0;

  static Premise named(Kind Is, std::string_view Name);
  auto operator<=>(const Premise &) const = default;
};

class Reads {
public:
  /// Runs Work, and keeps what this thread notes meanwhile.
  void record(llvm::function_ref<void()> Work);
  static void note(Premise Read);
  /// Notes that a result was used for which Earlier, which must last, was read.
  static void note(const Reads &Earlier);

  /// With those of the results that were used; sorted.
  std::vector<Premise> all() const;

private:
  std::vector<Premise> Direct;
  std::vector<const Reads *> Reused;
};

/// A value that is computed once, by whichever thread first asks.
template <typename T> class Lazy {
public:
  template <typename Compute> const T &get(Compute &&Fill) const {
    if (!Ready.load(std::memory_order_acquire))
      std::call_once(Once, [&] {
        Kept = std::make_unique<std::pair<T, Reads>>();
        Kept->second.record([&] { Fill(Kept->first); });
        Ready.store(true, std::memory_order_release);
      });
    Reads::note(Kept->second);
    return Kept->first;
  }

private:
  mutable std::once_flag Once;
  mutable std::atomic<bool> Ready = false;
  mutable std::unique_ptr<std::pair<T, Reads>> Kept;
};

/// The same for each of many names.
template <typename T> class LazyMap {
public:
  template <typename Compute>
  const T &get(llvm::StringRef Name, Compute &&Fill) const {
    std::unique_lock Held(Lock);
    const Lazy<T> &Slot = Slots[Name];
    Held.unlock();
    return Slot.get(Fill);
  }

private:
  mutable std::mutex Lock;
  mutable llvm::StringMap<Lazy<T>> Slots;
};

} // namespace seamscan::analysis

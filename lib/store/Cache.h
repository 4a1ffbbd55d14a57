// Bytes kept on disk under a key. The cache only ever saves time: an entry that
// is missing, damaged or cannot be written is a miss, and any number of
// processes may use one folder at once.

#pragma once

#include "lib/store/Bytes.h"

#include <optional>
#include <span>

namespace seamscan::store {

/// `$XDG_CACHE_HOME/seamscan` or `~/.cache/seamscan`; empty with neither.
std::string defaultCacheFolder();

/// A part of the cache, with a folder and a share of the bound of its own.
struct Shelf {
  std::string_view Name;
  unsigned Quarters;
  /// Keys spread evenly, so each bucket keeps to its share.
  unsigned Buckets;
};
/// An entry for each file, and a larger one for each project.
constexpr Shelf ModuleShelf{"modules", 3, 32}, FindingShelf{"findings", 1, 1};

class Cache {
public:
  /// With an empty Top the cache holds nothing. The bound is for all shelves.
  Cache(const std::string &Top, unsigned BoundMiB, Shelf Part);

  bool enabled() const { return !Folder.empty(); }
  std::optional<std::string> get(Digest Key) const;
  /// Returns whether the entry was written.
  bool put(Digest Key, std::string_view Value) const;
  /// Restores the bound after Added were put, least recently used out first.
  /// Looks only at their buckets, so a small edit costs little in a full cache.
  void trim(std::span<const Digest> Added) const;

private:
  std::string bucketOf(Digest Key) const;

  std::string Folder;
  unsigned Buckets;
  uint64_t BucketBytes;
};

} // namespace seamscan::store

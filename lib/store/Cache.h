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

class Cache {
public:
  /// With an empty Folder the cache holds nothing.
  Cache(std::string Folder, uint64_t MaxBytes)
      : Folder(std::move(Folder)), MaxBytes(MaxBytes) {}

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
  uint64_t MaxBytes;
};

} // namespace seamscan::store

#include "lib/store/Cache.h"

#include "lib/files/Paths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

#include <cstdlib>
#include <set>

namespace seamscan::store {
namespace {

namespace fs = llvm::sys::fs;

constexpr Format EntryFormat{"cache entry", 1};
/// A file takes whole blocks of the disk.
constexpr uint64_t BlockBytes = 4096;

/// Tells backup tools to pass the folder over: https://bford.info/cachedir/
constexpr std::string_view Tag =
    "Signature: 8a477f597d28d172789f06886806bc55\n";

/// An entry, or what a killed process left of one. Nothing else is deleted.
bool isEntryName(llvm::StringRef Name) {
  llvm::StringRef Key = Name.split(".tmp").first;
  return Key.size() == Digest().hex().size() &&
         llvm::all_of(Key, llvm::isHexDigit);
}

void trimBucket(const std::string &Bucket, uint64_t MaxBytes) {
  struct Entry {
    std::string Path;
    uint64_t Bytes;
    llvm::sys::TimePoint<> Used;
  };
  std::vector<Entry> Entries;
  std::error_code Failure;
  for (fs::directory_iterator It(Bucket, Failure), End; !Failure && It != End;
       It.increment(Failure)) {
    if (!isEntryName(files::baseName(It->path())))
      continue;
    if (llvm::ErrorOr<fs::basic_file_status> Status = It->status())
      Entries.push_back({It->path(),
                         llvm::alignTo(Status->getSize(), BlockBytes),
                         std::max(Status->getLastAccessedTime(),
                                  Status->getLastModificationTime())});
  }
  llvm::sort(Entries,
             [](const Entry &A, const Entry &B) { return A.Used > B.Used; });
  uint64_t Kept = 0;
  for (const Entry &E : Entries)
    if (Kept + E.Bytes <= MaxBytes)
      Kept += E.Bytes;
    else
      std::ignore = fs::remove(E.Path);
}

} // namespace

std::string defaultCacheFolder() {
  const char *Xdg = std::getenv("XDG_CACHE_HOME");
  if (Xdg && *Xdg == '/')
    return files::join(Xdg, "seamscan");
  const char *Home = std::getenv("HOME");
  return Home && *Home == '/' ? files::join(Home, ".cache/seamscan") : "";
}

Cache::Cache(const std::string &Top, unsigned BoundMiB, Shelf Part)
    : Folder(Top.empty() ? Top : files::join(Top, Part.Name)),
      Buckets(Part.Buckets),
      BucketBytes((uint64_t{BoundMiB} << 20) / 4 * Part.Quarters / Buckets) {}

std::string Cache::bucketOf(Digest Key) const {
  return Folder + "/" + std::to_string(Key.Low % Buckets);
}

std::optional<std::string> Cache::get(Digest Key) const {
  if (!enabled())
    return std::nullopt;
  std::optional<std::string> Sealed = llvm::expectedToOptional(
      files::readFile(files::join(bucketOf(Key), Key.hex()), BucketBytes));
  if (!Sealed)
    return std::nullopt;
  auto Payload = llvm::expectedToOptional(unseal(EntryFormat, *Sealed));
  // The key is stored too, in case a file is copied over another.
  if (!Payload || !Payload->starts_with(Key.hex()))
    return std::nullopt;
  Sealed->erase(0, Sealed->size() - Payload->size() + Key.hex().size());
  return Sealed;
}

bool Cache::put(Digest Key, std::string_view Value) const {
  if (!enabled() || Value.size() > BucketBytes)
    return false;
  std::string Path = files::join(bucketOf(Key), Key.hex());
  std::string Sealed = seal(EntryFormat, Key.hex().append(Value));
  if (files::replaceFile(Path, Sealed))
    return true;
  if (fs::create_directories(bucketOf(Key)))
    return false;
  if (std::string Mark = Folder + "/CACHEDIR.TAG"; !files::exists(Mark))
    files::replaceFile(Mark, Tag);
  return files::replaceFile(Path, Sealed);
}

void Cache::trim(std::span<const Digest> Added) const {
  std::set<std::string> Grown;
  for (Digest Key : Added)
    Grown.insert(bucketOf(Key));
  for (const std::string &Bucket : Grown)
    trimBucket(Bucket, BucketBytes);
}

} // namespace seamscan::store

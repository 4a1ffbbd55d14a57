#include "lib/lower/Includes.h"

#include "lib/files/Paths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"

namespace seamscan {

llvm::StringRef IncludeStamps::namesakes(std::string_view Path) {
  if (ByName.empty())
    for (const std::string &File : Tree.Includable)
      ByName[files::baseName(File)].append(File).push_back('\0');
  return ByName[files::baseName(Path)];
}

const IncludeStamps::Stamp &IncludeStamps::stampOf(const std::string &Path) {
  auto [At, IsNew] = Stamps.try_emplace(Path);
  if (!IsNew)
    return At->second;
  store::Writer State;
  if (auto Text = llvm::expectedToOptional(files::readFile(Path)))
    State.digest(store::digestOf(*Text));
  // A new file of the same name may hide this one from the next `#include`.
  State.text(namesakes(Path));
  At->second.Contents = store::digestOf(State.Bytes);

  llvm::sys::fs::file_status Status;
  if (!llvm::sys::fs::status(Path, Status)) {
    llvm::sys::TimePoint<> Changed = Status.getLastModificationTime();
    At->second.Settled =
        Changed < Start || Changed > std::chrono::system_clock::now();
  }
  return At->second;
}

// Each path is stored as the length that it shares with the one before, and the
// rest: a thousand system headers would otherwise outweigh the module.
bool IncludeStamps::write(store::Writer &Out,
                          std::span<const std::string> Paths) {
  store::Writer All;
  bool Settled = true;
  std::string_view Last;
  Out.number(Paths.size());
  for (const std::string &Path : Paths) {
    size_t Shared = llvm::mismatch(Last, Path).first - Last.begin();
    Out.number(Shared);
    Last = Path;
    Out.text(Last.substr(Shared));
    const Stamp &S = stampOf(Path);
    All.digest(S.Contents);
    Settled &= S.Settled;
  }
  Out.digest(store::digestOf(All.Bytes));
  return Settled;
}

bool IncludeStamps::holds(store::Reader &In) {
  store::Writer All;
  std::string Path;
  for (uint32_t Left = In.count(); Left > 0; --Left) {
    Path.resize(In.upTo(Path.size()));
    Path += In.text();
    All.digest(stampOf(Path).Contents);
  }
  return In.digest() == store::digestOf(All.Bytes) && !In.failed();
}

} // namespace seamscan

#include "lib/files/Paths.h"

#include "llvm/ADT/ScopeExit.h"

#include <csignal>
#include <cstdlib>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace seamscan::files {
namespace {

std::string lastCause() { return std::generic_category().message(errno); }

/// Writes Bytes and closes File. On failure errno holds the cause.
bool writeAndClose(int File, std::string_view Bytes) {
  if (File < 0)
    return false;
  while (!Bytes.empty()) {
    ssize_t Count = write(File, Bytes.data(), Bytes.size());
    if (Count < 0 && errno != EINTR)
      break;
    Bytes.remove_prefix(std::max<ssize_t>(Count, 0));
  }
  return close(File) == 0 && Bytes.empty();
}

bool writeAndClose(int File, Contents Write) {
  if (File < 0)
    return false;
  bool Written = streamTo(File, Write);
  return close(File) == 0 && Written;
}

/// Holds back the signals that ask a process to end, until it is destroyed.
class DeferredInterrupts {
public:
  DeferredInterrupts() {
    sigset_t Held;
    sigemptyset(&Held);
    for (int Signal : {SIGINT, SIGTERM, SIGHUP})
      sigaddset(&Held, Signal);
    pthread_sigmask(SIG_BLOCK, &Held, &Before);
  }
  DeferredInterrupts(const DeferredInterrupts &) = delete;
  ~DeferredInterrupts() { pthread_sigmask(SIG_SETMASK, &Before, nullptr); }

private:
  sigset_t Before;
};

/// Bytes is text or Contents.
bool replace(const std::string &Path, auto Bytes,
             std::optional<unsigned> Mode = {}) {
  DeferredInterrupts Deferred;
  std::string Temporary;
  int File = -1;
  // Another machine that shares the folder may have the same process id.
  for (unsigned Try = 0; File < 0; ++Try) {
    Temporary =
        Path + ".tmp" + std::to_string(getpid()) + "-" + std::to_string(Try);
    File =
        open(Temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (File < 0 && errno != EEXIST)
      return false;
  }
  if (Mode)
    fchmod(File, *Mode);
  if (writeAndClose(File, Bytes) &&
      rename(Temporary.c_str(), Path.c_str()) == 0)
    return true;
  int Cause = errno;
  unlink(Temporary.c_str());
  errno = Cause;
  return false;
}

} // namespace

bool streamTo(int File, Contents Write) {
  llvm::raw_fd_ostream Stream(File, /*shouldClose=*/false);
  Write(Stream);
  Stream.flush();
  errno = Stream.error().value();
  // Left standing, an error would end the process.
  Stream.clear_error();
  return errno == 0;
}

bool replaceFile(const std::string &Path, std::string_view Bytes) {
  return replace(Path, Bytes);
}

std::string join(std::string_view Folder, std::string_view Path) {
  if (Folder.empty() || Path.starts_with('/'))
    return std::string(Path);
  std::string Joined(Folder);
  if (!Path.empty() && !Folder.ends_with('/'))
    Joined += '/';
  return Joined += Path;
}

std::string_view baseName(std::string_view Path) {
  return Path.substr(Path.rfind('/') + 1);
}

std::string_view folderOf(std::string_view Path) {
  size_t Slash = Path.rfind('/');
  if (Slash == std::string_view::npos)
    return {};
  return Path.substr(0, std::max<size_t>(Slash, 1));
}

bool isWithin(std::string_view Path, std::string_view Folder) {
  return Path.starts_with(Folder) &&
         (Folder.empty() || Folder.ends_with('/') ||
          Path.size() == Folder.size() || Path[Folder.size()] == '/');
}

std::optional<std::string> relativeTo(std::string_view Path,
                                      std::string_view Folder) {
  if (!isWithin(Path, Folder))
    return std::nullopt;
  Path.remove_prefix(Folder.size());
  return std::string(Path.substr(Path.starts_with('/') ? 1 : 0));
}

llvm::Expected<std::string> realPath(const std::string &Path) {
  std::unique_ptr<char, void (*)(void *)> Real(realpath(Path.c_str(), nullptr),
                                               std::free);
  if (!Real)
    return llvm::createStringError("cannot find '" + Path +
                                   "': " + lastCause());
  return std::string(Real.get());
}

bool isFolder(const std::string &Path) {
  struct stat Status;
  return stat(Path.c_str(), &Status) == 0 && S_ISDIR(Status.st_mode);
}

bool exists(const std::string &Path) { return access(Path.c_str(), F_OK) == 0; }

llvm::Expected<std::string> readFile(const std::string &Path,
                                     uint64_t MaxBytes) {
  int File = open(Path.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (File < 0)
    return llvm::createStringError(lastCause());
  llvm::scope_exit Close([File] { close(File); });

  struct stat Status;
  if (fstat(File, &Status) != 0)
    return llvm::createStringError(lastCause());
  if (!S_ISREG(Status.st_mode))
    return llvm::createStringError("not a regular file");
  if (static_cast<uint64_t>(Status.st_size) > MaxBytes)
    return llvm::createStringError("larger than the limit of " +
                                   llvm::Twine(MaxBytes >> 20) + " MiB");

  std::string Bytes(Status.st_size, '\0');
  size_t Filled = 0;
  while (Filled < Bytes.size()) {
    ssize_t Count = read(File, Bytes.data() + Filled, Bytes.size() - Filled);
    if (Count == 0)
      break;
    if (Count < 0 && errno != EINTR)
      return llvm::createStringError(lastCause());
    Filled += std::max<ssize_t>(Count, 0);
  }
  Bytes.resize(Filled);
  return Bytes;
}

llvm::Error writeFile(const std::string &Path, std::string_view Bytes) {
  return streamFile(Path, [&](llvm::raw_ostream &To) { To << Bytes; });
}

llvm::Error streamFile(const std::string &Path, Contents Write) {
  struct stat Status;
  bool Written = false;
  if (lstat(Path.c_str(), &Status) != 0)
    Written = replace(Path, Write);
  else if (S_ISREG(Status.st_mode))
    Written = replace(Path, Write, Status.st_mode & 0777);
  else
    Written = writeAndClose(
        open(Path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666),
        Write);
  if (Written)
    return llvm::Error::success();
  return llvm::createStringError("cannot write '" + Path + "': " + lastCause());
}

} // namespace seamscan::files

// Files and paths. Paths are strings, which keeps <filesystem> out of headers.

#pragma once

#include "measure/base/Result.h"
#include "measure/base/Text.h"

namespace seamscan::measure {

Result<std::string> readFile(const std::string &Path);
/// Makes any missing folder, and replaces the file in one step: a reader, or a
/// crash, finds either the old content or the new.
Failure writeFile(const std::string &Path, std::string_view Content);
/// Keeps the permissions and the time of last change.
Failure copyFile(const std::string &From, const std::string &To);
Failure makeFolders(const std::string &Path);
Failure makeLink(const std::string &Target, const std::string &Link);
/// Removes a file or a whole folder, if it is there. Never follows a link.
void removeAll(const std::string &Path);
bool exists(const std::string &Path);
bool isFolder(const std::string &Path);
/// The names in a folder, sorted; none if it cannot be read.
Strings listFolder(const std::string &Path);
/// The full path of a program on PATH, or empty.
std::string findProgram(const std::string &Name);

/// Path as seen from the folder Base, absolute and with links resolved.
std::string resolve(const std::string &Path, const std::string &Base = ".");
std::string relativeTo(const std::string &Path, const std::string &Base);
std::string parentOf(const std::string &Path);
std::string nameOf(const std::string &Path);
/// Whether a relative path stays at or below the folder that it starts from.
bool staysInside(const std::string &Path);

/// SHA-256, in hexadecimal.
std::string digestOf(std::string_view Content);
Result<std::string> digestOfFile(const std::string &Path);

/// A new private folder under TMPDIR, removed with all in it on destruction.
class TemporaryFolder {
public:
  static Result<TemporaryFolder> create();
  TemporaryFolder(TemporaryFolder &&Other) noexcept
      : Path(std::exchange(Other.Path, {})) {}
  ~TemporaryFolder();
  const std::string &path() const { return Path; }

private:
  explicit TemporaryFolder(std::string Path) : Path(std::move(Path)) {}
  std::string Path;
};

} // namespace seamscan::measure

#include "measure/base/Files.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <filesystem>
#include <memory>
#include <openssl/evp.h>
#include <unistd.h>

namespace seamscan::measure {
namespace fs = std::filesystem;
namespace {

Error cannot(std::string_view Verb, const std::string &Path,
             const std::string &Why = std::strerror(errno)) {
  return {concat("cannot ", Verb, " ", Path, ": ", Why)};
}

template <typename F> Failure readBlocks(const std::string &Path, F Take) {
  int File = open(Path.c_str(), O_RDONLY | O_CLOEXEC);
  if (File < 0)
    return cannot("read", Path);
  std::array<char, 1 << 16> Block;
  ssize_t Size = 0;
  while ((Size = read(File, Block.data(), Block.size())) > 0)
    Take(std::string_view(Block.data(), Size));
  Failure Failed = Size < 0 ? Failure(cannot("read", Path)) : std::nullopt;
  close(File);
  return Failed;
}

class Sha256 {
public:
  Sha256() { EVP_DigestInit_ex(Context.get(), EVP_sha256(), nullptr); }
  void add(std::string_view Bytes) {
    EVP_DigestUpdate(Context.get(), Bytes.data(), Bytes.size());
  }
  std::string finish() {
    std::array<unsigned char, 32> Bytes{};
    EVP_DigestFinal_ex(Context.get(), Bytes.data(), nullptr);
    std::string Hex;
    for (unsigned char Byte : Bytes)
      Hex += {"0123456789abcdef"[Byte >> 4], "0123456789abcdef"[Byte & 15]};
    return Hex;
  }

private:
  std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX *)> Context{EVP_MD_CTX_new(),
                                                              EVP_MD_CTX_free};
};

} // namespace

Result<std::string> readFile(const std::string &Path) {
  std::string Content;
  if (Failure Failed =
          readBlocks(Path, [&](std::string_view Block) { Content += Block; }))
    return *Failed;
  return Content;
}

Failure writeFile(const std::string &Path, std::string_view Content) {
  if (Failure Failed = makeFolders(parentOf(Path)))
    return Failed;
  std::string Partial = concat(Path, ".", getpid(), ".part");
  int File =
      open(Partial.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (File < 0)
    return cannot("write", Path);
  ssize_t Size = 0;
  while (!Content.empty() &&
         (Size = write(File, Content.data(), Content.size())) > 0)
    Content.remove_prefix(Size);
  if (close(File) == 0 && Content.empty() &&
      rename(Partial.c_str(), Path.c_str()) == 0)
    return std::nullopt;
  Error Why = cannot("write", Path);
  unlink(Partial.c_str());
  return Why;
}

Failure copyFile(const std::string &From, const std::string &To) {
  if (Failure Failed = makeFolders(parentOf(To)))
    return Failed;
  std::error_code Code;
  fs::copy_file(From, To, fs::copy_options::overwrite_existing, Code);
  // A copy of a read-only checkout must still take patches.
  if (!Code)
    fs::permissions(To, fs::perms::owner_write, fs::perm_options::add, Code);
  if (!Code)
    fs::last_write_time(To, fs::last_write_time(From, Code), Code);
  return Code ? Failure(cannot("copy", From, Code.message())) : std::nullopt;
}

Failure makeFolders(const std::string &Path) {
  std::error_code Code;
  fs::create_directories(Path, Code);
  return Code ? Failure(cannot("create", Path, Code.message())) : std::nullopt;
}

Failure makeLink(const std::string &Target, const std::string &Link) {
  if (Failure Failed = makeFolders(parentOf(Link)))
    return Failed;
  if (symlink(Target.c_str(), Link.c_str()) != 0)
    return cannot("create the link", Link);
  return std::nullopt;
}

void removeAll(const std::string &Path) {
  std::error_code Ignored;
  fs::remove_all(Path, Ignored);
}

bool exists(const std::string &Path) { return access(Path.c_str(), F_OK) == 0; }

bool isFolder(const std::string &Path) {
  std::error_code Ignored;
  return fs::is_directory(Path, Ignored);
}

Strings listFolder(const std::string &Path) {
  Strings Names;
  std::error_code Code;
  for (fs::directory_iterator It(Path, Code), End; !Code && It != End;
       It.increment(Code))
    Names.push_back(It->path().filename());
  std::sort(Names.begin(), Names.end());
  return Names;
}

std::string findProgram(const std::string &Name) {
  const char *Search = std::getenv("PATH");
  for (const std::string &Folder : split(Search ? Search : "", ":"))
    if (std::string Path = Folder + "/" + Name;
        access(Path.c_str(), X_OK) == 0 && !isFolder(Path))
      return Path;
  return "";
}

std::string resolve(const std::string &Path, const std::string &Base) {
  std::error_code Code;
  fs::path Whole = fs::absolute(fs::path(Base) / Path, Code);
  fs::path Real = fs::weakly_canonical(Whole, Code);
  std::string Text = Code ? Whole.lexically_normal() : Real;
  if (Text.size() > 1 && Text.ends_with('/'))
    Text.pop_back();
  return Text;
}

std::string relativeTo(const std::string &Path, const std::string &Base) {
  return fs::path(Path).lexically_relative(Base);
}

std::string parentOf(const std::string &Path) {
  std::string Parent = fs::path(Path).parent_path();
  return Parent.empty() ? "." : Parent;
}

std::string nameOf(const std::string &Path) {
  return fs::path(Path).filename();
}

bool staysInside(const std::string &Path) {
  fs::path Normal = fs::path(Path).lexically_normal();
  return !Normal.empty() && Normal.is_relative() && *Normal.begin() != "..";
}

std::string digestOf(std::string_view Content) {
  Sha256 Hash;
  Hash.add(Content);
  return Hash.finish();
}

Result<std::string> digestOfFile(const std::string &Path) {
  Sha256 Hash;
  if (Failure Failed =
          readBlocks(Path, [&](std::string_view Block) { Hash.add(Block); }))
    return *Failed;
  return Hash.finish();
}

Result<TemporaryFolder> TemporaryFolder::create() {
  const char *Base = std::getenv("TMPDIR");
  std::string Path =
      resolve(Base && *Base ? Base : "/tmp") + "/seamscan-XXXXXX";
  if (!mkdtemp(Path.data()))
    return cannot("create a scratch folder in", parentOf(Path));
  return TemporaryFolder(Path);
}

TemporaryFolder::~TemporaryFolder() {
  if (!Path.empty())
    removeAll(Path);
}

} // namespace seamscan::measure

#include "matchers/build/Database.h"

#include "lib/source/JsonText.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace seamscan::build {
namespace {

struct WrittenEntry : Database::Entry {
  std::string File;
};

bool fromJSON(const llvm::json::Value &Value, WrittenEntry &E,
              llvm::json::Path At) {
  llvm::json::ObjectMapper Fields(Value, At);
  if (!Fields || !Fields.map("directory", E.Folder) ||
      !Fields.map("file", E.File) || !Fields.mapOptional("command", E.Line) ||
      !Fields.mapOptional("arguments", E.Words))
    return false;
  if (E.Line.empty() && E.Words.empty())
    At.report("expected `command` or `arguments`");
  return !E.Line.empty() || !E.Words.empty();
}

llvm::Expected<std::vector<WrittenEntry>> readEntries(const std::string &Path) {
  if (!llvm::sys::fs::is_regular_file(Path))
    return llvm::createStringError("there is no such file");
  auto File = llvm::MemoryBuffer::getFile(Path);
  if (!File)
    return llvm::errorCodeToError(File.getError());
  llvm::StringRef Text = (*File)->getBuffer();
  Text.consume_front("\xef\xbb\xbf");
  if (!Text.ltrim().starts_with("["))
    return llvm::createStringError("expected a JSON array of commands");
  llvm::Expected<llvm::json::Value> Json = parseJsonText(Text);
  if (!Json)
    return Json.takeError();
  std::vector<WrittenEntry> Entries;
  if (llvm::json::Path::Root At("entry"); !fromJSON(*Json, Entries, At))
    return At.getError();
  return Entries;
}

} // namespace

llvm::Expected<Database> Database::open(const std::string &Named,
                                        const std::string &Root,
                                        std::vector<std::string> &Notes) {
  const std::string FileName = "/compile_commands.json";
  Database Found;
  if (!Named.empty()) {
    bool IsFolder = llvm::sys::fs::is_directory(Named);
    if (llvm::Error E = Found.read(llvm::StringRef(Named).rtrim('/').str() +
                                       (IsFolder ? FileName : ""),
                                   Root, Notes))
      return E;
    return Found;
  }
  for (const std::string &Path :
       {Root + FileName, Root + "/build" + FileName}) {
    if (!llvm::sys::fs::exists(Path))
      continue;
    if (llvm::Error E = Found.read(Path, Root, Notes))
      Notes.push_back(llvm::toString(std::move(E)) + "; flags are inferred");
    if (!Found.ByFile.empty())
      break;
  }
  return Found;
}

llvm::Error Database::read(const std::string &Path, const std::string &Root,
                           std::vector<std::string> &Notes) {
  llvm::StringRef Shown = Path;
  Shown.consume_front(Root + "/");
  llvm::Expected<std::vector<WrittenEntry>> Written = readEntries(Path);
  if (!Written)
    return llvm::createStringError("cannot read the compilation database " +
                                   Shown + ": " +
                                   llvm::toString(Written.takeError()));
  llvm::SmallString<256> Home;
  if (std::error_code Failure = llvm::sys::fs::real_path(Path, Home))
    return llvm::createFileError(Path, Failure);
  llvm::sys::path::remove_filename(Home);
  std::vector<std::string> Gone;
  bool Fits = false;
  for (WrittenEntry &E : *Written) {
    E.Folder = resolvePath(E.Folder, std::string(Home));
    std::string File = resolvePath(E.File, E.Folder);
    if (!llvm::sys::fs::exists(File)) {
      Gone.push_back(File);
      continue;
    }
    Fits |= File.starts_with(Root + "/");
    auto [At, IsNew] = ByFile.try_emplace(std::move(File), std::move(E));
    if (IsNew)
      ByStem.emplace(llvm::sys::path::stem(At->first), &*At);
  }

  if (!Fits) {
    *this = {};
    Notes.push_back(llvm::formatv(
        "the compilation database {0} names no file of this checkout{1}; flags "
        "are inferred",
        Shown,
        Written->empty() ? "" : " (was it written on another machine?)"));
  } else if (!Gone.empty()) {
    Notes.push_back(llvm::formatv(
        "the compilation database {0} is out of date: {1} of its {2} entries "
        "name files that are gone, such as {3}; flags are inferred where it "
        "has none",
        Shown, Gone.size(), Written->size(), Gone[0]));
  }
  return llvm::Error::success();
}

const Database::Entries::value_type *
Database::nearest(const std::string &Path) const {
  if (ByFile.empty())
    return nullptr;
  // In sorted order, the paths that share the most folders are neighbours.
  auto After = ByFile.lower_bound(Path);
  if (After != ByFile.end() && After->first == Path)
    return &*After;
  const Entries::value_type *Best = nullptr;
  auto Consider = [&](const Entries::value_type *Other) {
    if (!Best ||
        sharedFolders(Path, Other->first) > sharedFolders(Path, Best->first))
      Best = Other;
  };
  auto [First, Last] = ByStem.equal_range(llvm::sys::path::stem(Path).str());
  for (; First != Last; ++First)
    Consider(First->second);
  if (After != ByFile.end())
    Consider(&*After);
  if (After != ByFile.begin())
    Consider(&*std::prev(After));
  return Best;
}

unsigned sharedFolders(llvm::StringRef A, llvm::StringRef B) {
  return A.take_front(llvm::mismatch(A, B).first - A.begin()).count('/');
}

} // namespace seamscan::build

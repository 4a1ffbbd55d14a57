// Gives each file its language and its flags.

#include "matchers/Cxx.h"
#include "matchers/build/Database.h"
#include "matchers/build/Search.h"
#include "matchers/clang/Toolchain.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

namespace seamscan::matchers {

using build::Command;
using ir::Language;

struct FlagsResolver::State {
  explicit State(FlagsOptions Given)
      : Root(std::move(Given.Root)), Files(Root, Given.Files),
        Extra(std::move(Given.Extra)) {}

  llvm::Error checkExtra() const;
  Command commandFor(const std::string &Path);
  void settleFolders(Command &C);
  Language languageOf(const std::string &Path, const Command &C);

  std::string Root;
  build::Headers Files;
  std::vector<std::string> Extra;
  std::string WorkingFolder;
  build::Database Commands;
  /// By their include folders.
  llvm::StringMap<build::Search> Searches;
  std::vector<std::string> Notes;
  bool NotedEntry = false;
};

llvm::Error FlagsResolver::State::checkExtra() const {
  Command Read;
  if (llvm::Error E = build::readFlags(Extra, WorkingFolder, Read))
    return E;
  if (!Read.Operands.empty())
    return llvm::createStringError("`" + Read.Operands[0] +
                                   "` is not a flag; name paths before `--`");
  if (!Read.Standard.empty() &&
      !ast::isStandardOf(Read.Standard, Language::C) &&
      !ast::isStandardOf(Read.Standard, Language::Cxx))
    return llvm::createStringError("`" + Read.Standard +
                                   "` is not a standard of C or C++");
  return llvm::Error::success();
}

Command FlagsResolver::State::commandFor(const std::string &Path) {
  Command C;
  if (const auto *Nearest = Commands.nearest(Path)) {
    const auto &[File, Entry] = *Nearest;
    if (llvm::Error E = build::readCommand(
            Entry.Words.empty() ? build::splitWords(Entry.Line) : Entry.Words,
            Entry.Folder, C)) {
      // A build folder that was cleaned has this fault in every entry.
      std::string Cause = llvm::toString(std::move(E));
      if (!std::exchange(NotedEntry, true))
        Notes.push_back("in the compile command for " + File + ": " + Cause +
                        "; include folders are inferred");
    }
    if (File != Path)
      C.Lang.reset();
  }
  // These were checked when they were given.
  llvm::consumeError(build::readFlags(Extra, WorkingFolder, C));
  settleFolders(C);
  return C;
}

void FlagsResolver::State::settleFolders(Command &C) {
  // The stand-ins cannot be mixed with a toolkit's own headers.
  for (const auto *Folders : {&C.Angled, &C.System})
    if (std::string Found = Files.firstWith(*Folders, "crt/host_defines.h");
        C.Toolkit.empty() && Found.ends_with("/include"))
      C.Toolkit = llvm::StringRef(Found).rsplit('/').first;
  if (!C.Toolkit.empty()) {
    // nvcc adds these without being told; the second is new in CUDA 13.
    for (const char *Below : {"/include", "/include/cccl"}) {
      std::string Folder = build::resolvePath(C.Toolkit + Below, "/");
      std::erase(C.Angled, Folder);
      std::erase(C.System, Folder);
      if (llvm::sys::fs::is_directory(Folder))
        C.System.push_back(Folder);
    }
  }
  // Naming one of Clang's own would upset their order, and `#include_next`.
  for (auto *Folders : {&C.Angled, &C.System})
    std::erase_if(*Folders, [&](const std::string &Folder) {
      return llvm::is_contained(Files.systemFolders(), Folder);
    });
}

Language FlagsResolver::State::languageOf(const std::string &Path,
                                          const Command &C) {
  const build::Glance &Seen = Files.glance(Path);
  // Such a file is included by a `.cu` file, whatever its own name.
  if (Seen.HasKernels || (Seen.HasDeviceCode && build::isHeader(Path)))
    return Language::Cuda;
  if (std::optional<Language> Named =
          C.Lang ? C.Lang : build::languageByName(Path))
    return *Named;
  return !Seen.HasCxx && Files.isAmongC(Path) ? Language::C : Language::Cxx;
}

FlagsResolver::FlagsResolver(std::unique_ptr<State> Self)
    : Self(std::move(Self)) {}
FlagsResolver::FlagsResolver(FlagsResolver &&) noexcept = default;
FlagsResolver &FlagsResolver::operator=(FlagsResolver &&) noexcept = default;
FlagsResolver::~FlagsResolver() = default;

llvm::Expected<FlagsResolver> FlagsResolver::create(FlagsOptions Options) {
  std::string BuildPath = Options.BuildPath;
  auto Self = std::make_unique<State>(std::move(Options));
  llvm::SmallString<256> Here;
  Self->WorkingFolder = llvm::sys::fs::current_path(Here) ? "/" : Here.c_str();
  if (llvm::Error E = Self->checkExtra())
    return llvm::createStringError("in the compiler flags after `--`: " +
                                   llvm::toString(std::move(E)));
  if (llvm::Error E = build::Database::open(BuildPath, Self->Root, Self->Notes)
                          .moveInto(Self->Commands))
    return E;
  return FlagsResolver(std::move(Self));
}

CxxFlags FlagsResolver::flagsFor(const std::string &Path) {
  std::string Whole = Self->Root + "/" + Path;
  Command C = Self->commandFor(Whole);
  std::string Folders;
  for (const auto *List : {&C.Quoted, &C.Angled, &C.System})
    Folders += llvm::join(*List, "\n") + '\0';
  build::Search &Shared =
      Self->Searches.try_emplace(Folders, Self->Files, C).first->second;
  Language Lang = Self->languageOf(Whole, C);
  return Shared.complete(Whole, Lang, std::move(C));
}

const std::vector<std::string> &FlagsResolver::notes() const {
  return Self->Notes;
}

} // namespace seamscan::matchers

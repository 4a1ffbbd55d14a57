#include "lib/authoring/Authoring.h"

#include "lib/files/Paths.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

namespace seamscan::authoring {
namespace {

namespace fs = llvm::sys::fs;

/// The installation's own, else that of the LLVM which seamscan was built with,
/// else any on the PATH.
llvm::Expected<std::string> findTool(const std::string &Name) {
  std::string Bundle = files::join(
      files::folderOf(files::folderOf(fs::getMainExecutable(nullptr, nullptr))),
      "lib/seamscan/bin");
  for (const auto &Found :
       {llvm::sys::findProgramByName(Name, {Bundle, SEAMSCAN_LLVM_TOOLS}),
        llvm::sys::findProgramByName(Name + "-22"),
        llvm::sys::findProgramByName(Name)})
    if (Found)
      return *Found;
  return llvm::createStringError("cannot find `" + Name +
                                 "`; on Debian, install llvm-22-tools");
}

/// The files, relative to Folder, that hold a RUN line or an expectation.
std::vector<std::string> testsIn(const std::string &Folder) {
  std::vector<std::string> Tests;
  std::error_code Failure;
  for (fs::recursive_directory_iterator
           It(Folder, Failure, /*follow_symlinks=*/false),
       End;
       !Failure && It != End; It.increment(Failure)) {
    std::string_view Name = files::baseName(It->path());
    if (Name.starts_with('.') || Name == "Inputs" || Name == "Output") {
      It.no_push();
      continue;
    }
    if (!files::languageOf(Name) && !Name.ends_with(".test"))
      continue;
    std::string Text =
        llvm::expectedToOptional(files::readFile(It->path())).value_or("");
    if (llvm::StringRef(Text).contains("RUN:") ||
        llvm::StringRef(Text).contains("expected-"))
      Tests.push_back(*files::relativeTo(It->path(), Folder));
  }
  llvm::sort(Tests);
  return Tests;
}

/// Rules is absolute, and Tests are relative to it.
llvm::Expected<bool> runSuite(const std::string &Rules,
                              llvm::ArrayRef<std::string> Tests,
                              unsigned Jobs) {
  std::string Lit, FileCheck;
  if (llvm::Error E = findTool("lit").moveInto(Lit))
    return E;
  if (llvm::Error E = findTool("FileCheck").moveInto(FileCheck))
    return E;

  // The suite's configuration and output stay out of the user's folder.
  llvm::SmallString<128> Made;
  if (std::error_code Failure = fs::createUniqueDirectory("seamscan", Made))
    return llvm::createStringError("cannot make a temporary folder: " +
                                   Failure.message());
  std::string Scratch(Made);
  llvm::scope_exit Remove([&] { std::ignore = fs::remove_directories(Made); });
  if (llvm::Error E = files::writeFile(files::join(Scratch, "lit.cfg.py"),
                                       templateText("lit.cfg.py")))
    return E;

  std::string Tools(files::folderOf(
      llvm::expectedToOptional(files::realPath(FileCheck)).value_or("")));
  std::vector<std::string> Words{Lit,
                                 "--verbose",
                                 "--order=lexical",
                                 "--workers=" + std::to_string(Jobs),
                                 "-Drules=" + Rules,
                                 "-Dtools=" + Tools,
                                 "-Dseamscan=" +
                                     fs::getMainExecutable(nullptr, nullptr)};
  // lit finds the configuration by this path, and the test by its source root.
  for (const std::string &Test : Tests)
    Words.push_back(files::join(Scratch, Test));
  std::string Cause;
  int Status = llvm::sys::ExecuteAndWait(
      Lit, std::vector<llvm::StringRef>(Words.begin(), Words.end()),
      std::nullopt, {}, 0, 0, &Cause);
  if (Status != 0 && Status != 1)
    return llvm::createStringError("lit could not run the tests" +
                                   (Cause.empty() ? "" : ": " + Cause));
  return Status == 0;
}

} // namespace

llvm::Expected<bool> runTests(llvm::ArrayRef<std::string> Folders,
                              unsigned Jobs) {
  std::optional<bool> AllPassed;
  for (const std::string &Folder : Folders) {
    llvm::Expected<std::string> Rules = files::realPath(Folder);
    if (!Rules)
      return Rules.takeError();
    std::vector<std::string> Tests = testsIn(*Rules);
    if (Tests.empty())
      continue;
    llvm::Expected<bool> Passed = runSuite(*Rules, Tests, Jobs);
    if (!Passed)
      return Passed.takeError();
    AllPassed = AllPassed.value_or(true) && *Passed;
  }
  if (AllPassed)
    return *AllPassed;
  return llvm::createStringError(
      "there is no test in '" + llvm::join(Folders, "' or '") +
      "'; a test is a source file with a `RUN:` line or `expected-` comment");
}

} // namespace seamscan::authoring

#include "matchers/clang/Invocation.h"

#include "matchers/clang/Toolchain.h"

#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"

namespace seamscan::ast {
namespace {

/// Exists only in memory.
constexpr const char *StandInFolder = "/seamscan-stand-ins";

class RegularFiles : public llvm::vfs::ProxyFileSystem {
public:
  explicit RegularFiles(std::shared_ptr<std::set<std::string>> Opened)
      : ProxyFileSystem(llvm::vfs::createPhysicalFileSystem()),
        Opened(std::move(Opened)) {}

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override {
    // Opening a pipe would wait for ever.
    llvm::ErrorOr<llvm::vfs::Status> Found = status(Path);
    if (!Found || !Found->isRegularFile())
      return std::make_error_code(std::errc::no_such_file_or_directory);
    Opened->insert(Path.str());
    return ProxyFileSystem::openFileForRead(Path);
  }

private:
  std::shared_ptr<std::set<std::string>> Opened;
};

class MissingHeaders : public clang::PPCallbacks {
  bool FileNotFound(llvm::StringRef) override { return true; }
};

const char *driverName(ir::Language Lang) {
  return Lang == ir::Language::C      ? "c"
         : Lang == ir::Language::Cuda ? "cuda"
                                      : "c++";
}

} // namespace

Disk::Disk()
    : Opened(std::make_shared<std::set<std::string>>()),
      Memory(new llvm::vfs::InMemoryFileSystem),
      All(new llvm::vfs::OverlayFileSystem(new RegularFiles(Opened))) {
  All->pushOverlay(Memory);
  std::string Folder = std::string(StandInFolder) + "/";
  for (const EmbeddedFile &File : standIns())
    add(Folder + std::string(File.Name), File.Text);
  for (std::string_view Name : runtimeHeaders())
    add(Folder + std::string(Name), "#include <cuda_runtime.h>\n");
}

void Disk::add(llvm::StringRef Path, llvm::StringRef Contents) {
  Memory->addFileNoOwn(Path, 0, llvm::MemoryBufferRef(Contents, Path));
}

std::shared_ptr<clang::CompilerInvocation>
makeInvocation(const matchers::CxxFlags &Flags, const std::string &Path,
               const Disk &Files) {
  std::string Resources = resourceFolder();
  std::string Program = Resources + "/../../../bin/clang";
  std::vector<const char *> Words{
      Program.c_str(),          "-resource-dir",       Resources.c_str(),
      "-fsyntax-only",          "-Wno-everything",     "-ferror-limit=0",
      "-fbracket-depth=256",    "-fno-spell-checking", "-fno-access-control",
      "-fno-caret-diagnostics", "--no-default-config"};
  // These stay out of the driver, which would take a `.gch` for the header and
  // wants more of a toolkit than its headers.
  std::vector<std::string> Forced;
  bool HasToolkit = false;
  for (size_t I = 0; I < Flags.Arguments.size(); ++I) {
    const std::string &Word = Flags.Arguments[I];
    if (Word == "-include" && I + 1 < Flags.Arguments.size())
      Forced.push_back(Flags.Arguments[++I]);
    else if (Word.starts_with("--cuda-path="))
      HasToolkit = true;
    else
      Words.push_back(Word.c_str());
  }
  if (Flags.Lang == ir::Language::Cuda) {
    llvm::append_values(Words, "--cuda-host-only", "-nocudainc", "-nocudalib",
                        "--cuda-path=/seamscan-stand-ins", "-Xclang",
                        "-target-sdk-version=12.0");
    Forced.insert(Forced.begin(), HasToolkit ? "__clang_cuda_runtime_wrapper.h"
                                             : "seamscan_cuda.h");
  }
  llvm::append_values(Words, HasToolkit ? "-idirafter" : "-isystem",
                      StandInFolder, "-x", driverName(Flags.Lang),
                      Path.c_str());

  clang::DiagnosticOptions Quiet;
  clang::IgnoringDiagConsumer Ignore;
  std::shared_ptr<clang::CompilerInvocation> Made = clang::createInvocation(
      Words, {.Diags = clang::CompilerInstance::createDiagnostics(
                  *Files.view(), Quiet, &Ignore, /*ShouldOwnClient=*/false),
              .VFS = Files.view(),
              .RecoverOnError = true});
  if (!Made)
    return nullptr;
  llvm::append_range(Made->getPreprocessorOpts().Includes, Forced);
  Made->getFrontendOpts().DisableFree = false;
  Made->getFrontendOpts().SkipFunctionBodies = true;
  // Clang's wrappers of the standard headers are written for a real toolkit.
  if (!HasToolkit)
    llvm::erase_if(Made->getHeaderSearchOpts().UserEntries, [](auto &Entry) {
      return Entry.Path.ends_with("/cuda_wrappers");
    });
  return Made;
}

void runAction(clang::FrontendAction &Action,
               std::shared_ptr<clang::CompilerInvocation> Invocation,
               std::string_view Text, const Disk &Files,
               clang::DiagnosticConsumer &Errors) {
  llvm::StringRef Path = Invocation->getFrontendOpts().Inputs[0].getFile();
  Invocation->getPreprocessorOpts().addRemappedFile(
      Path, llvm::MemoryBuffer::getMemBufferCopy(Text, Path).release());
  clang::CompilerInstance Compiler(std::move(Invocation));
  Compiler.setVirtualFileSystem(Files.view());
  Compiler.createDiagnostics(&Errors, /*ShouldOwnClient=*/false);
  Compiler.getDiagnostics().setFatalsAsError(true);
  Compiler.ExecuteAction(Action);
}

void skipMissingHeaders(clang::Preprocessor &PP) {
  PP.addPPCallbacks(std::make_unique<MissingHeaders>());
}

} // namespace seamscan::ast

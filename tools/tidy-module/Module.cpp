// The door from clang-tidy. The unit is parsed again by the same front end as
// on the command line, since clang-tidy's tree lacks inactive code, and for a
// `.cu` file is the device's view.

#include "lib/files/Paths.h"
#include "lib/output/Text.h"
#include "lib/pipeline/Checks.h"
#include "lib/store/Cache.h"
#include "tools/tidy-module/UnitScan.h"

#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/StringExtras.h"

namespace seamscan::tidy {
namespace {

using clang::tidy::ClangTidyContext;

std::string checkNamed(std::string_view Id) {
  return "seamscan-" + std::string(Id);
}

/// Users' rules are not known until a project is opened. `seamscan-rules` lets
/// them run when every built-in check is off.
std::vector<std::string> checkNames() {
  std::vector<std::string> Names;
  for (std::string_view Id : builtinChecks())
    Names.push_back(checkNamed(Id));
  Names.push_back(checkNamed("rules"));
  return Names;
}

std::string realPathOf(const clang::FileManager &Files, llvm::StringRef Path) {
  llvm::SmallString<256> Whole(Path);
  Files.makeAbsolutePath(Whole);
  return llvm::expectedToOptional(files::realPath(std::string(Whole)))
      .value_or(std::string(Whole));
}

std::vector<std::string> flagsOf(const clang::Preprocessor &PP) {
  const clang::LangOptions &Lang = PP.getLangOpts();
  std::vector<std::string> Flags{"-x", Lang.CUDA        ? "cuda"
                                       : Lang.CPlusPlus ? "c++"
                                                        : "c"};
  const auto &Standard =
      clang::LangStandard::getLangStandardForKind(Lang.LangStd);
  Flags.push_back(std::string("-std=") + Standard.getName());
  if (Lang.OpenMP)
    Flags.emplace_back("-fopenmp");
  for (const auto &[Macro, IsUndefined] : PP.getPreprocessorOpts().Macros)
    Flags.push_back((IsUndefined ? "-U" : "-D") + Macro);
  for (const auto &Entry :
       PP.getHeaderSearchInfo().getHeaderSearchOpts().UserEntries)
    llvm::append_values(Flags,
                        Entry.Group == clang::frontend::Quoted   ? "-iquote"
                        : Entry.Group == clang::frontend::Angled ? "-I"
                                                                 : "-isystem",
                        realPathOf(PP.getFileManager(), Entry.Path));
  for (const std::string &Forced : PP.getPreprocessorOpts().Includes)
    if (!Forced.starts_with("__clang_"))
      llvm::append_values(Flags, "-include", Forced);
  return Flags;
}

/// Gives a report to clang-tidy, which applies its own filters to it.
class Emitter {
public:
  Emitter(ClangTidyContext &Context, clang::SourceManager &SM,
          const Report &Found)
      : Context(Context), SM(SM), Found(Found) {}

  /// What could not be analysed is reported under the check Fallback.
  void emit(const std::string &Fallback) {
    for (const Seam &S : Found.Seams) {
      if (!survives(S))
        continue;
      std::vector<Evidence> Notes{{S.Where, output::contractNote(S)}};
      if (S.GpuVersion)
        Notes.push_back(output::gpuVersionNote(*S.GpuVersion));
      llvm::append_range(Notes, S.Notes);
      llvm::append_range(Notes, llvm::ArrayRef(S.CallPath).take_front(1));
      warn(output::checkName(S), S.Where, S.Message, Notes);
    }
    for (const Hazard &H : Found.Hazards)
      warn(checkNamed(spelling(H.Check)), H.Where, H.Message, H.Notes);
    for (const PartialFile &Part : Found.Covered.Partial)
      warn(Fallback, Part.Where, "not analysed: " + Part.Reason, {});
    for (const files::Trouble &File : Found.Covered.Failed)
      warn(Fallback, {File.Path, 1, 1}, "not analysed: " + File.Reason, {});
  }

private:
  clang::SourceLocation locate(const Place &Where) {
    auto File = SM.getFileManager().getOptionalFileRef(
        files::join(Found.Root, Where.Path));
    if (!File || Where.Line == 0)
      return {};
    return SM.translateLineCol(
        SM.getOrCreateFileID(*File, clang::SrcMgr::C_User), Where.Line,
        std::max(Where.Column, 1U));
  }

  void warn(const std::string &Check, const Place &Where,
            const std::string &Message, llvm::ArrayRef<Evidence> Notes) {
    if (!Context.isCheckEnabled(Check))
      return;
    // As an argument, since a `%` in the source is not a placeholder.
    Context.diag(Check, locate(Where), "%0") << Message;
    for (const Evidence &Note : Notes)
      if (clang::SourceLocation At = locate(Note.Where); At.isValid())
        Context.diag(Check, At, "%0", clang::DiagnosticIDs::Note) << Note.Text;
  }

  ClangTidyContext &Context;
  clang::SourceManager &SM;
  const Report &Found;
};

/// One region is one seam, whichever patterns fit it. So the first check that
/// is enabled scans for all of them, and the others do nothing.
class SeamCheck : public clang::tidy::ClangTidyCheck {
public:
  SeamCheck(llvm::StringRef Name, ClangTidyContext *Context)
      : ClangTidyCheck(Name, Context), Name(Name), Context(*Context) {}

  void registerPPCallbacks(const clang::SourceManager &,
                           clang::Preprocessor *PP,
                           clang::Preprocessor *) override {
    Preprocessor = PP;
  }

  void registerMatchers(clang::ast_matchers::MatchFinder *Finder) override {
    std::vector<std::string> Names = checkNames();
    std::erase_if(Names, [&](auto &N) { return !Context.isCheckEnabled(N); });
    if (!Names.empty() && Names.front() == Name)
      Finder->addMatcher(clang::ast_matchers::translationUnitDecl(), this);
  }

  void
  check(const clang::ast_matchers::MatchFinder::MatchResult &Result) override {
    if (llvm::Error E = scan(*Result.SourceManager))
      Context.configurationDiag("seamscan: %0", clang::DiagnosticIDs::Error)
          << llvm::toString(std::move(E));
  }

private:
  llvm::StringRef option(const std::string &Key) const {
    const auto &All = Context.getOptions().CheckOptions;
    auto Found = All.find("seamscan." + Key);
    return Found == All.end() ? llvm::StringRef() : Found->second.Value;
  }

  llvm::Expected<ScanOptions> scanOptions() const {
    ScanOptions Wanted{.Root = option("Root").str(),
                       .ConfigFile = option("Config").str()};
    for (std::string_view Id : builtinChecks())
      if (!Context.isCheckEnabled(checkNamed(Id)))
        Wanted.Checks += "-" + std::string(Id) + ",";
    for (llvm::StringRef Folder : llvm::split(option("Rules"), ';'))
      if (!Folder.empty())
        Wanted.RuleFolders.push_back(Folder.str());
    // Whoever runs clang-tidy runs it on many units at once.
    Wanted.Lowering.Jobs = 1;
    Wanted.Lowering.CacheFolder = store::defaultCacheFolder();
    llvm::StringRef Least = option("MinConfidence");
    if (!llvm::is_contained({"", "low", "medium", "high"}, Least))
      return llvm::createStringError(
          "seamscan.MinConfidence must be low, medium or high");
    if (!Least.empty() && Least != "medium")
      Wanted.Least = Least == "low" ? Confidence::Low : Confidence::High;
    if (!llvm::is_contained({"", "true", "false"}, option("LinkProject")))
      return llvm::createStringError(
          "seamscan.LinkProject must be true or false");
    return Wanted;
  }

  llvm::Error scan(clang::SourceManager &SM) {
    auto Main = SM.getFileEntryRefForID(SM.getMainFileID());
    if (!Main)
      return llvm::Error::success();
    llvm::Expected<ScanOptions> Wanted = scanOptions();
    if (!Wanted)
      return Wanted.takeError();
    TranslationUnit Unit{realPathOf(SM.getFileManager(), Main->getName()),
                         {},
                         flagsOf(*Preprocessor)};
    for (auto File = SM.fileinfo_begin(); File != SM.fileinfo_end(); ++File)
      if (File->first != *Main)
        Unit.Headers.push_back(
            realPathOf(SM.getFileManager(), File->first.getName()));
    llvm::Expected<Report> Found =
        scanUnit(Unit, std::move(*Wanted), option("LinkProject") == "true");
    if (!Found)
      return Found.takeError();
    Emitter(Context, SM, *Found).emit(Name);
    return llvm::Error::success();
  }

  std::string Name;
  ClangTidyContext &Context;
  clang::Preprocessor *Preprocessor = nullptr;
};

class SeamscanModule : public clang::tidy::ClangTidyModule {
  void
  addCheckFactories(clang::tidy::ClangTidyCheckFactories &Checks) override {
    for (const std::string &Name : checkNames())
      Checks.registerCheck<SeamCheck>(Name);
  }
};

// Not const: the registry links its entries through them.
clang::tidy::ClangTidyModuleRegistry::Add<SeamscanModule>
    Registration("seamscan-module", "Finds seams for custom GPU kernels.");

} // namespace
} // namespace seamscan::tidy

#include "matchers/clang/Preamble.h"

#include "matchers/clang/Invocation.h"
#include "matchers/fallback/Lexer.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Serialization/ASTWriter.h"

namespace seamscan::ast {
namespace {

/// Each takes some tens of megabytes.
constexpr size_t MostPreambles = 6;

class Precompile : public clang::ASTFrontendAction {
public:
  std::shared_ptr<clang::PCHBuffer> Buffer =
      std::make_shared<clang::PCHBuffer>();

  clang::TranslationUnitKind getTranslationUnitKind() override {
    return clang::TU_Prefix;
  }

  std::unique_ptr<clang::ASTConsumer>
  CreateASTConsumer(clang::CompilerInstance &CI, llvm::StringRef) override {
    skipMissingHeaders(CI.getPreprocessor());
    return std::make_unique<clang::PCHGenerator>(
        CI.getPreprocessor(), CI.getModuleCache(), PreamblePath, "", Buffer,
        CI.getCodeGenOpts(),
        llvm::ArrayRef<std::shared_ptr<clang::ModuleFileExtension>>(),
        /*AllowASTWithErrors=*/true);
  }
};

/// A library is configured by reserved names and by those that start as its
/// folder does: `EIGEN_NO_DEBUG` for `Eigen/Core`.
bool configuresLibrary(llvm::StringRef Macro,
                       const std::vector<std::string> &Headers) {
  return Macro.starts_with("_") || Macro.starts_with("NDEBUG") ||
         llvm::any_of(Headers, [&](llvm::StringRef Header) {
           return Header.contains('/') &&
                  Macro.starts_with_insensitive(Header.split('/').first);
         });
}

/// Leaves out the project's own folders and macros, which differ from target to
/// target.
matchers::CxxFlags libraryFlags(const matchers::CxxFlags &Flags) {
  matchers::CxxFlags Shared{.Lang = Flags.Lang, .Preamble = Flags.Preamble};
  for (size_t I = 0; I < Flags.Arguments.size(); ++I) {
    llvm::StringRef Word = Flags.Arguments[I];
    if (fallback::isOneOf(Word, {"-I", "-iquote", "-include", "-imacros"}))
      ++I;
    else if (!(Word.consume_front("-D") || Word.consume_front("-U")) ||
             configuresLibrary(Word, Flags.Preamble))
      Shared.Arguments.push_back(Flags.Arguments[I]);
  }
  return Shared;
}

Preamble precompile(matchers::CxxFlags Flags) {
  Preamble Made{std::move(Flags)};
  for (const std::string &Header : Made.Flags.Preamble)
    Made.Source += "#include <" + Header + ">\n";
  Disk Files;
  Files.add(PreambleSourcePath, Made.Source);
  auto Invocation = makeInvocation(Made.Flags, PreambleSourcePath, Files);
  if (!Invocation)
    return Made;
  Invocation->getLangOpts().CompilingPCH = true;
  Precompile Action;
  clang::IgnoringDiagConsumer Ignore;
  runAction(Action, std::move(Invocation), Made.Source, Files, Ignore);
  if (Action.Buffer->IsComplete)
    Made.Precompiled.assign(Action.Buffer->Data.data(),
                            Action.Buffer->Data.size());
  Made.FilesRead.assign(Files.opened().begin(), Files.opened().end());
  return Made;
}

} // namespace

const Preamble &Preambles::get(const matchers::CxxFlags &Flags) {
  matchers::CxxFlags Shared = libraryFlags(Flags);
  auto Found =
      llvm::find_if(Kept, [&](const Preamble &P) { return P.Flags == Shared; });
  if (Found != Kept.end()) {
    Kept.splice(Kept.begin(), Kept, Found);
    return Kept.front();
  }
  if (Kept.size() == MostPreambles)
    Kept.pop_back();
  return Kept.emplace_front(precompile(std::move(Shared)));
}

} // namespace seamscan::ast

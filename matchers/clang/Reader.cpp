#include "matchers/clang/Reader.h"

#include "matchers/clang/Invocation.h"
#include "matchers/clang/Preamble.h"
#include "matchers/clang/Unit.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"

namespace seamscan::ast {
namespace {

/// Where in the file itself Loc was expanded, if it was.
std::optional<uint32_t> ownOffset(const clang::SourceManager &SM,
                                  clang::SourceLocation Loc) {
  auto [File, Offset] = SM.getDecomposedExpansionLoc(Loc);
  return File == SM.getMainFileID() ? std::optional(Offset) : std::nullopt;
}

class ErrorPlaces : public clang::DiagnosticConsumer {
public:
  explicit ErrorPlaces(Unit &U) : U(U) {}

  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &D) override {
    // A template that fails for some arguments is still lowered as written.
    if (Level < clang::DiagnosticsEngine::Error ||
        (Analysis && Analysis->inTemplateInstantiation()))
      return;
    if (D.hasSourceManager())
      if (auto Offset = ownOffset(D.getSourceManager(), D.getLocation()))
        U.Errors.insert(*Offset);
  }

  clang::Sema *Analysis = nullptr;

private:
  Unit &U;
};

class DirectiveWatcher : public clang::PPCallbacks {
public:
  DirectiveWatcher(const clang::Preprocessor &PP, Unit &U)
      : PP(PP), SM(PP.getSourceManager()), U(U) {}

  void SourceRangeSkipped(clang::SourceRange Skipped,
                          clang::SourceLocation) override {
    if (auto Begin = ownOffset(SM, Skipped.getBegin()))
      U.Inactive.push_back({*Begin, SM.getFileOffset(Skipped.getEnd())});
  }

  void MacroExpands(const clang::Token &, const clang::MacroDefinition &Macro,
                    clang::SourceRange Use, const clang::MacroArgs *) override {
    if (!SM.isWrittenInMainFile(Use.getBegin()) ||
        !SM.isWrittenInMainFile(Use.getEnd()))
      return;
    std::string Words;
    for (const clang::Token &T : Macro.getMacroInfo()->tokens())
      Words += PP.getSpelling(T) + " ";
    llvm::StringRef Body = Words;
    bool IsPragma = Body.split(' ').first.contains_insensitive("pragma");
    if (!Body.empty() && !IsPragma)
      return;
    uint32_t Begin = SM.getFileOffset(Use.getBegin());
    uint32_t Next = U.Tokens.indexAt(SM.getFileOffset(Use.getEnd())) + 1;
    uint32_t End = U.Tokens.token(Next - 1).end();
    U.BlankMacros[Begin] = End;
    // #define OMP(x) _Pragma(STRING(omp x))      OMP(parallel for)
    Words += U.Request.Text.substr(Begin, End - Begin);
    if (Body = Words; Body.contains("omp ") && Body.contains(" for"))
      U.ParallelLoops.insert(U.Tokens.token(Next).Begin);
  }

private:
  const clang::Preprocessor &PP;
  const clang::SourceManager &SM;
  Unit &U;
};

class Collector : public clang::SemaConsumer {
public:
  Collector(Unit &U, ErrorPlaces &Errors, llvm::function_ref<void()> Finish)
      : U(U), Errors(Errors), Finish(Finish) {}

  void InitializeSema(clang::Sema &S) override { Errors.Analysis = &S; }
  void ForgetSema() override { Errors.Analysis = nullptr; }
  void HandleInterestingDecl(clang::DeclGroupRef) override {}

  bool shouldSkipFunctionBody(clang::Decl *D) override {
    return !isOwn(D->getLocation());
  }

  bool HandleTopLevelDecl(clang::DeclGroupRef Group) override {
    if (Errors.Analysis->inTemplateInstantiation())
      return true;
    for (clang::Decl *D : Group)
      if (isOwn(D->getLocation()) || isOwn(D->getEndLoc()))
        Own.push_back(D);
    // Templates are lowered as written, and only a rule can ask for more.
    if (U.Request.Rules.empty())
      Errors.Analysis->PendingInstantiations.clear();
    return true;
  }

  void HandleTranslationUnit(clang::ASTContext &Context) override {
    Context.setTraversalScope(Own);
    U.Context = &Context;
    Finish();
  }

private:
  bool isOwn(clang::SourceLocation Loc) const {
    return ownOffset(Errors.Analysis->getSourceManager(), Loc).has_value();
  }

  Unit &U;
  ErrorPlaces &Errors;
  llvm::function_ref<void()> Finish;
  std::vector<clang::Decl *> Own;
};

class ParseAction : public clang::ASTFrontendAction {
public:
  /// Finish runs while the syntax tree lives.
  ParseAction(Unit &U, llvm::function_ref<void()> Finish)
      : Errors(U), U(U), Finish(Finish) {}

  std::unique_ptr<clang::ASTConsumer>
  CreateASTConsumer(clang::CompilerInstance &CI, llvm::StringRef) override {
    clang::Preprocessor &PP = CI.getPreprocessor();
    skipMissingHeaders(PP);
    PP.addPPCallbacks(std::make_unique<DirectiveWatcher>(PP, U));
    return std::make_unique<Collector>(U, Errors, Finish);
  }

  void ExecuteAction() override {
    // `a.cpp` includes `a.h`, which in a header-only build includes `a.cpp`.
    clang::Preprocessor &PP = getCompilerInstance().getPreprocessor();
    const clang::SourceManager &SM = PP.getSourceManager();
    if (auto Main = SM.getFileEntryRefForID(SM.getMainFileID()))
      PP.getHeaderSearchInfo().MarkFileIncludeOnce(*Main);
    ASTFrontendAction::ExecuteAction();
  }

  ErrorPlaces Errors;

private:
  Unit &U;
  llvm::function_ref<void()> Finish;
};

} // namespace

Reader::Reader() : Kept(std::make_unique<Preambles>()) {}
Reader::~Reader() = default;

Reading Reader::read(const matchers::CxxRequest &Request,
                     const fallback::Code &Tokens, ir::Builder &B) {
  Reading Result;
  std::string Path = Request.Root + "/" + Request.Path;
  Disk Files;
  auto Invocation = makeInvocation(Request.Flags, Path, Files);
  if (!Invocation)
    return Result;

  std::set<std::string> Read;
  if (!Request.Flags.Preamble.empty()) {
    const Preamble &Shared = Kept->get(Request.Flags);
    Read.insert(Shared.FilesRead.begin(), Shared.FilesRead.end());
    if (!Shared.Precompiled.empty()) {
      Files.add(PreambleSourcePath, Shared.Source);
      Files.add(PreamblePath, Shared.Precompiled);
      clang::PreprocessorOptions &Options = Invocation->getPreprocessorOpts();
      Options.ImplicitPCHInclude = PreamblePath;
      Options.AllowPCHWithCompilerErrors = true;
      Options.DisablePCHOrModuleValidation =
          clang::DisableValidationForModuleKind::PCH;
    }
  }

  Unit U{Request, Tokens};
  auto Finish = [&] {
    Result.Known = lowerDeclarations(U, B);
    Result.Marks = runRules(U);
  };
  ParseAction Action(U, Finish);
  runAction(Action, std::move(Invocation), Request.Text, Files, Action.Errors);

  Read.insert(Files.opened().begin(), Files.opened().end());
  Read.erase(Path);
  Result.FilesRead.assign(Read.begin(), Read.end());
  return Result;
}

} // namespace seamscan::ast

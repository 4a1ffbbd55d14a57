// From Clang's locations to the file's offsets, through macros.

#pragma once

#include "lib/ir/Module.h"

#include "clang/AST/ASTContext.h"

namespace seamscan::ast {

class Places {
public:
  explicit Places(const clang::ASTContext &Context)
      : SM(Context.getSourceManager()), Language(Context.getLangOpts()) {}

  /// Whether Loc is in the file itself, or in a macro that is used there.
  bool isOwn(clang::SourceLocation Loc) const;
  /// Whether D comes from a system header.
  bool isLibrary(const clang::Decl *D) const;
  /// A macro's argument stands where it is written, and its body where the
  /// macro is used. Text from another file stands at its `#include`.
  uint32_t offset(clang::SourceLocation Loc) const;
  ir::Range range(clang::SourceRange Tokens) const;

  /// If Loc is in the body of a library's function-like macro: that macro's
  /// name where it is used. Of several, the outermost.
  clang::SourceLocation libraryMacroAt(clang::SourceLocation Loc) const;
  std::string_view tokenAt(clang::SourceLocation Loc) const;

private:
  const clang::SourceManager &SM;
  const clang::LangOptions &Language;
};

} // namespace seamscan::ast

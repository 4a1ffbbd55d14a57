#include "matchers/clang/Places.h"

#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

namespace seamscan::ast {

using clang::SourceLocation;

bool Places::isOwn(SourceLocation Loc) const {
  return SM.isWrittenInMainFile(SM.getExpansionLoc(Loc));
}

bool Places::isLibrary(const clang::Decl *D) const {
  return SM.isInSystemHeader(D->getLocation()) || D->getLocation().isInvalid();
}

uint32_t Places::offset(SourceLocation Loc) const {
  Loc = SM.getFileLoc(Loc);
  while (Loc.isValid() && !SM.isWrittenInMainFile(Loc))
    Loc = SM.getFileLoc(SM.getIncludeLoc(SM.getFileID(Loc)));
  return Loc.isValid() ? SM.getFileOffset(Loc) : 0;
}

ir::Range Places::range(clang::SourceRange Tokens) const {
  SourceLocation Last = Tokens.getEnd();
  while (Last.isMacroID())
    Last = SM.isMacroArgExpansion(Last)
               ? SM.getImmediateSpellingLoc(Last)
               : SM.getImmediateExpansionRange(Last).getEnd();
  uint32_t Begin = offset(Tokens.getBegin()), End = offset(Last);
  if (SM.isWrittenInMainFile(Last))
    End += clang::Lexer::MeasureTokenLength(Last, SM, Language);
  // A macro may use its arguments in another order.
  return {Begin, std::max(Begin, End)};
}

SourceLocation Places::libraryMacroAt(SourceLocation Loc) const {
  SourceLocation Found;
  while (Loc.isMacroID()) {
    if (SM.isMacroArgExpansion(Loc)) {
      Loc = SM.getImmediateSpellingLoc(Loc);
      continue;
    }
    const clang::SrcMgr::ExpansionInfo &Use =
        SM.getSLocEntry(SM.getFileID(Loc)).getExpansion();
    // An object-like macro such as INT64_MAX may rest on a function-like one.
    if (SM.isInSystemHeader(Use.getSpellingLoc()))
      Found = Use.isFunctionMacroExpansion() ? Use.getExpansionLocStart()
                                             : SourceLocation();
    Loc = Use.getExpansionLocStart();
  }
  return Found;
}

std::string_view Places::tokenAt(SourceLocation Loc) const {
  Loc = SM.getSpellingLoc(Loc);
  return {SM.getCharacterData(Loc),
          clang::Lexer::MeasureTokenLength(Loc, SM, Language)};
}

} // namespace seamscan::ast

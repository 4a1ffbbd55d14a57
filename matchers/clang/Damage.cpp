// Whether Clang's tree is all of what is written. An error is not the only
// sign: a statement that uses an invalid declaration is dropped in silence, and
// so is all code under a false condition.

#include "matchers/clang/Lowering.h"

#include "clang/Basic/SourceManager.h"

namespace seamscan::ast {
namespace {

/// `#ifdef DEBUG`, or a test of the compiler such as `#if _WIN32`: what Clang
/// chose there is what a release build runs.
bool isSettled(llvm::StringRef Directive) {
  for (const fallback::Token &T : fallback::tokenize(Directive.drop_front())) {
    llvm::StringRef Word = T.Text;
    if (Word.starts_with("_") && !Word.contains_insensitive("cuda"))
      return true;
    for (const char *Hint : {"debug", "verbose", "trace", "print", "timing"})
      if (Word.contains_insensitive(Hint))
        return true;
  }
  return false;
}

} // namespace

bool Lowering::hidesWork(ir::Range Skipped) const {
  llvm::StringRef Text = C.source().substr(Skipped.Begin);
  if (isSettled(Text.substr(0, Text.find_first_of("\r\n"))))
    return false;
  for (uint32_t I = C.indexAt(Skipped.Begin), End = C.indexAt(Skipped.End);
       I < End; ++I)
    if (C[I] == "<<<" || (C.isName(I) && C[I + 1] == "("))
      return true;
  return false;
}

void Lowering::checkDeclaration(const clang::NamedDecl *D) {
  ir::Range Whole = range(D);
  // An unknown word before a declaration is left out of its range.
  uint32_t First = C.indexAt(Whole.Begin);
  if (C.token(First - 1).isWord())
    Whole.Begin = C.token(First - 1).Begin;
  auto Error = U.Errors.lower_bound(Whole.Begin);
  Damaged |= Error != U.Errors.end() && *Error <= Whole.End;

  auto Blank = U.BlankMacros.lower_bound(Whole.Begin);
  for (; Blank != U.BlankMacros.end() && Blank->first < Whole.End; ++Blank)
    for (uint32_t I = C.indexAt(Blank->first); I < C.indexAt(Blank->second);)
      Loops.insert(C.token(I++).Begin);
  Damaged |= !C.hasOnlyLoops(Whole, Loops);

  auto Skipped = llvm::partition_point(
      U.Inactive, [&](ir::Range R) { return R.Begin < Whole.Begin; });
  for (; Skipped != U.Inactive.end() && Skipped->End <= Whole.End; ++Skipped)
    Damaged |= hidesWork(*Skipped);
}

void Lowering::checkBlock(const clang::CompoundStmt *S) {
  if (!Where.isOwn(S->getLBracLoc()))
    return;
  uint32_t Open = Where.offset(S->getLBracLoc());
  uint32_t Close = Where.offset(S->getRBracLoc());
  if (C[C.indexAt(Open)] != "{" || Close < Open)
    return;
  // Clang closes a block that the end of the file cuts short.
  Damaged |= S->getRBracLoc().isFileID() && C[C.indexAt(Close)] != "}";
  uint32_t Covered = Open + 1;
  for (const clang::Stmt *Child : S->body()) {
    // The statement of an argument stands for the macro's whole use.
    ir::Range Next = range(Child);
    if (S->getLBracLoc().isFileID())
      Next = Where.range(U.Context->getSourceManager()
                             .getExpansionRange(Child->getSourceRange())
                             .getAsRange());
    checkNothingBetween(Covered, Next.Begin);
    Covered = std::max(Covered, Next.End);
  }
  checkNothingBetween(Covered, Close);
}

void Lowering::checkNothingBetween(uint32_t Begin, uint32_t End) {
  for (uint32_t I = C.indexAt(Begin);
       !Damaged && I < C.size() && C.token(I).Begin < End;) {
    uint32_t Offset = C.token(I).Begin;
    auto Skipped = llvm::partition_point(
        U.Inactive, [&](ir::Range R) { return R.End <= Offset; });
    if (Skipped != U.Inactive.end() && Skipped->Begin <= Offset)
      I = C.indexAt(Skipped->End);
    else if (auto Blank = U.BlankMacros.find(Offset);
             Blank != U.BlankMacros.end())
      I = std::max(I + 1, C.indexAt(Blank->second));
    else
      Damaged = C[I++] != ";";
  }
}

} // namespace seamscan::ast

#include "matchers/clang/Lowering.h"

namespace seamscan::ast {
namespace {

/// Whether a `break` or a `continue` stands anywhere in S.
bool holdsJump(const clang::Stmt *S) {
  return S && (isa<clang::BreakStmt, clang::ContinueStmt>(S) ||
               llvm::any_of(S->children(), holdsJump));
}

} // namespace

/// What the statement declares goes into Before.
Draft Lowering::condition(const auto *S, Drafts &Before) {
  statement(S->getInit(), Before);
  statement(S->getConditionVariableDeclStmt(), Before);
  return S->getCond() ? expression(S->getCond())
                      : add(Kind::Unknown, S, {}, "consteval");
}

void Lowering::statement(const clang::Stmt *S, Drafts &Out) {
  Level Here(*this);
  if (!S || Damaged)
    return;
  if (const auto *E = dyn_cast<clang::Expr>(S))
    return Out.push_back(expression(E));
  if (Draft Use = libraryMacro(S))
    return Out.push_back(Use);

  using llvm::cast;
  switch (S->getStmtClass()) {
  case clang::Stmt::NullStmtClass:
    // It also takes the place of a branch that was dropped.
    Damaged |= Where.tokenAt(S->getBeginLoc()) != ";";
    return;
  case clang::Stmt::CompoundStmtClass:
    return Out.push_back(block(S));
  case clang::Stmt::DeclStmtClass:
    for (const clang::Decl *D : cast<clang::DeclStmt>(S)->decls())
      if (Draft Lowered =
              isa<clang::FunctionDecl>(D) ? Draft() : declaration(D))
        Out.push_back(Lowered);
    return;
  case clang::Stmt::LabelStmtClass:
    return statement(cast<clang::LabelStmt>(S)->getSubStmt(), Out);
  case clang::Stmt::AttributedStmtClass:
    return statement(cast<clang::AttributedStmt>(S)->getSubStmt(), Out);
  case clang::Stmt::CaseStmtClass:
  case clang::Stmt::DefaultStmtClass:
    return statement(cast<clang::SwitchCase>(S)->getSubStmt(), Out);
  case clang::Stmt::CoroutineBodyStmtClass:
    return statement(cast<clang::CoroutineBodyStmt>(S)->getBody(), Out);
  case clang::Stmt::IfStmtClass: {
    const auto *If = cast<clang::IfStmt>(S);
    Draft Test = condition(If, Out);
    return Out.push_back(
        add(Kind::If, S, {Test, block(If->getThen()), block(If->getElse())}));
  }
  case clang::Stmt::SwitchStmtClass:
    return Out.push_back(switchOver(cast<clang::SwitchStmt>(S), Out));
  case clang::Stmt::ForStmtClass:
    return Out.push_back(forLoop(cast<clang::ForStmt>(S)));
  case clang::Stmt::CXXForRangeStmtClass: {
    const auto *For = cast<clang::CXXForRangeStmt>(S);
    statement(For->getInit(), Out);
    Damaged |= For->getLoopVariable()->isInvalidDecl() || !For->getRangeInit();
    return Out.push_back(
        loop(Kind::ForEach, S,
             {variable(For->getLoopVariable(), /*WithValue=*/false),
              expression(For->getRangeInit()), block(For->getBody())}));
  }
  case clang::Stmt::WhileStmtClass:
    return Out.push_back(whileLoop(cast<clang::WhileStmt>(S)));
  case clang::Stmt::DoStmtClass:
    return Out.push_back(doLoop(cast<clang::DoStmt>(S)));
  case clang::Stmt::BreakStmtClass:
    return Out.push_back(add(Kind::Break, S));
  case clang::Stmt::ContinueStmtClass:
    return Out.push_back(add(Kind::Continue, S));
  case clang::Stmt::ReturnStmtClass:
    return Out.push_back(
        add(Kind::Return, S,
            {expression(cast<clang::ReturnStmt>(S)->getRetValue())}));
  case clang::Stmt::CoreturnStmtClass:
    return Out.push_back(
        add(Kind::Return, S,
            {expression(cast<clang::CoreturnStmt>(S)->getOperand())}));
  case clang::Stmt::GotoStmtClass:
    return Out.push_back(add(Kind::Unknown, S, {}, "goto"));
  case clang::Stmt::GCCAsmStmtClass:
    return Out.push_back(add(Kind::Unknown, S, {}, "asm"));
  case clang::Stmt::CXXTryStmtClass: {
    const auto *Try = cast<clang::CXXTryStmt>(S);
    Drafts Parts{block(Try->getTryBlock())};
    for (unsigned I = 0; I < Try->getNumHandlers(); ++I)
      Parts.push_back(block(Try->getHandler(I)->getHandlerBlock()));
    return Out.push_back(add(Kind::Try, S, Parts));
  }
  default:
    return Out.push_back(unknown(S, "statement"));
  }
}

Draft Lowering::block(const clang::Stmt *S) {
  if (!S)
    return {};
  Drafts Statements;
  if (const auto *Braced = dyn_cast<clang::CompoundStmt>(S)) {
    checkBlock(Braced);
    for (const clang::Stmt *Child : Braced->body())
      statement(Child, Statements);
  } else {
    statement(S, Statements);
  }
  return add(Kind::Block, S, Statements);
}

Draft Lowering::loop(Kind K, const clang::Stmt *S, const Drafts &Children,
                     uint16_t Flags) {
  uint32_t Offset = Where.offset(S->getBeginLoc());
  Loops.insert(Offset);
  if (C.isParallel(Offset) || U.ParallelLoops.contains(Offset))
    Flags |= ir::flag::Parallel;
  return add(K, S, Children, {}, ir::Op::None, Flags);
}

Draft Lowering::forLoop(const clang::ForStmt *S) {
  Drafts Steps;
  statement(S->getInit(), Steps);
  Draft Init = Steps.empty()       ? Draft()
               : Steps.size() == 1 ? Steps[0]
                                   : add(Kind::Block, S->getInit(), Steps);
  // Clang drops an invalid step and keeps the loop.
  uint32_t Close = C.indexAt(Where.offset(S->getRParenLoc()));
  Damaged |= !S->getInc() && C[Close] == ")" && C[Close - 1] != ";";
  return loop(Kind::For, S,
              {Init, expression(S->getCond()), expression(S->getInc()),
               block(S->getBody())});
}

Draft Lowering::whileLoop(const clang::WhileStmt *S) {
  Draft Test = expression(S->getCond());
  if (const clang::VarDecl *V = S->getConditionVariable())
    Test = add(Kind::Assign, V, {Test, expression(V->getInit())});
  return loop(Kind::While, S, {Test, block(S->getBody())});
}

Draft Lowering::doLoop(const clang::DoStmt *S) {
  Loops.insert(Where.offset(S->getWhileLoc()));
  Draft Body = block(S->getBody());
  Draft Test = expression(S->getCond());
  // `do {...} while (0)` only makes a macro one statement.
  if (!Damaged && fallback::isOneOf(B.name(Test), {"0", "false"}) &&
      !holdsJump(S->getBody())) {
    Loops.insert(Where.offset(S->getDoLoc()));
    return Body;
  }
  return loop(Kind::While, S, {Test, Body}, ir::flag::TestsLast);
}

Draft Lowering::switchOver(const clang::SwitchStmt *S, Drafts &Before) {
  Drafts Parts{condition(S, Before)};
  const auto *Cases = dyn_cast_if_present<clang::CompoundStmt>(S->getBody());
  if (!Cases) {
    Parts.push_back(block(S->getBody()));
    return add(Kind::Switch, S, Parts);
  }
  checkBlock(Cases);
  Drafts Group;
  ir::Range Extent;
  auto Close = [&] {
    if (!Group.empty())
      Parts.push_back(B.add(Kind::Block, Extent, Group));
    Group.clear();
  };
  for (const clang::Stmt *Child : Cases->body()) {
    if (isa<clang::SwitchCase>(Child))
      Close();
    if (Group.empty())
      Extent = range(Child);
    statement(Child, Group);
    Extent.End = std::max(Extent.End, range(Child).End);
  }
  Close();
  return add(Kind::Switch, S, Parts);
}

} // namespace seamscan::ast

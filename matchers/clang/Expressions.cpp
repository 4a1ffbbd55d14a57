#include "matchers/clang/Lowering.h"
#include "matchers/fallback/Literals.h"
#include "matchers/fallback/Operators.h"
#include "matchers/fallback/Shapes.h"

namespace seamscan::ast {
namespace {

using clang::Expr;
using ir::Op;

/// E without the conversions and temporaries that nobody wrote.
const Expr *withoutImplicit(const Expr *E) {
  for (const Expr *Last = nullptr; E != Last;) {
    Last = E;
    E = E->IgnoreImplicit();
    if (const auto *Made = dyn_cast<clang::CXXConstructExpr>(E)) {
      if (Made->getParenOrBraceRange().isInvalid() && Made->getNumArgs() > 0 &&
          !isa<clang::CXXTemporaryObjectExpr>(E))
        E = Made->getArg(0);
    } else if (const auto *Call = dyn_cast<clang::CXXMemberCallExpr>(E)) {
      const Expr *Object = Call->getImplicitObjectArgument();
      if (llvm::isa_and_present<clang::CXXConversionDecl>(
              Call->getMethodDecl()) &&
          Object && Object->getEndLoc() == E->getEndLoc())
        E = Object;
    } else if (const auto *List =
                   dyn_cast<clang::CXXStdInitializerListExpr>(E)) {
      E = List->getSubExpr();
    } else if (const auto *Pseudo = dyn_cast<clang::PseudoObjectExpr>(E)) {
      E = Pseudo->getSyntacticForm();
    } else if (const auto *Copy = dyn_cast<clang::ArrayInitLoopExpr>(E)) {
      E = Copy->getCommonExpr();
    } else if (const auto *Shared = dyn_cast<clang::OpaqueValueExpr>(E)) {
      E = Shared->getSourceExpr() ? Shared->getSourceExpr() : E;
    }
  }
  return E;
}

} // namespace

void Lowering::expressions(const auto &List, Drafts &Out) {
  for (const Expr *E : List)
    if (E && !E->isDefaultArgument())
      Out.push_back(expression(E));
}

Draft Lowering::expression(const Expr *E) {
  Level Here(*this);
  Damaged |= E && E->containsErrors();
  if (!E || Damaged)
    return {};
  E = withoutImplicit(E);
  if (Draft Use = libraryMacro(E))
    return Use;
  if (const Expr *Inner = E->IgnoreParens(); Inner != E)
    return expression(Inner);
  if (Draft Named = name(E))
    return Named;
  if (Draft Value = literal(E))
    return Value;

  if (const auto *Operation = dyn_cast<clang::BinaryOperator>(E))
    return binary(Operation->getOpcodeStr(), E, Operation->getLHS(),
                  Operation->getRHS());
  if (const auto *Operation = dyn_cast<clang::CXXRewrittenBinaryOperator>(E))
    return binary(Operation->getOpcodeStr(), E, Operation->getLHS(),
                  Operation->getRHS());
  if (const auto *Operation = dyn_cast<clang::UnaryOperator>(E))
    return unary(clang::UnaryOperator::getOpcodeStr(Operation->getOpcode()), E,
                 Operation->getSubExpr(), Operation->isPostfix());
  if (const auto *Element = dyn_cast<clang::ArraySubscriptExpr>(E))
    return add(Kind::Index, E,
               {expression(Element->getLHS()), expression(Element->getRHS())});
  if (const auto *Call = dyn_cast<clang::CallExpr>(E))
    return call(Call);
  if (const auto *Choice = dyn_cast<clang::AbstractConditionalOperator>(E))
    return add(Kind::Conditional, E,
               {expression(Choice->getCond()),
                expression(Choice->getTrueExpr()),
                expression(Choice->getFalseExpr())});
  if (const auto *Cast = dyn_cast<clang::ExplicitCastExpr>(E))
    return cast(Cast);
  if (const auto *Made = dyn_cast<clang::CXXUnresolvedConstructExpr>(E)) {
    Draft Type = type(Made->getTypeAsWritten(), range(E));
    if (Made->getTypeAsWritten()->isScalarType() && Made->getNumArgs() == 1 &&
        !Made->isListInitialization())
      return add(Kind::Cast, E, {Type, expression(Made->getArg(0))});
    return fallback::construct(B, range(E), Type, arguments(E));
  }
  if (const auto *Made = dyn_cast<clang::CompoundLiteralExpr>(E))
    return fallback::construct(B, range(E), type(E->getType(), range(E)),
                               arguments(Made->getInitializer()));
  if (isa<clang::CXXTemporaryObjectExpr, clang::CXXScalarValueInitExpr>(E))
    return fallback::construct(B, range(E), type(E->getType(), range(E)),
                               arguments(E));
  if (isa<clang::InitListExpr, clang::CXXConstructExpr, clang::ParenListExpr,
          clang::CXXParenListInitExpr>(E))
    return add(Kind::List, E, arguments(E));
  if (const auto *Designated = dyn_cast<clang::DesignatedInitExpr>(E))
    return expression(Designated->getInit());
  if (const auto *Lambda = dyn_cast<clang::LambdaExpr>(E))
    return lambda(Lambda);
  if (const auto *New = dyn_cast<clang::CXXNewExpr>(E))
    return allocation(New);
  if (const auto *Delete = dyn_cast<clang::CXXDeleteExpr>(E))
    return add(Kind::Delete, E, {expression(Delete->getArgument())});
  if (const auto *Throw = dyn_cast<clang::CXXThrowExpr>(E))
    return add(Kind::Throw, E, {expression(Throw->getSubExpr())});
  if (const auto *Pack = dyn_cast<clang::PackExpansionExpr>(E))
    return add(Kind::Star, E, {expression(Pack->getPattern())});
  if (const auto *Size = dyn_cast<clang::UnaryExprOrTypeTraitExpr>(E);
      Size && Size->getKind() == clang::UETT_SizeOf && Size->isArgumentType())
    return add(Kind::Unknown, E, {type(Size->getArgumentType(), range(E))},
               "sizeof");
  if (isa<clang::UnaryExprOrTypeTraitExpr, clang::SizeOfPackExpr,
          clang::OffsetOfExpr>(E))
    return add(Kind::Unknown, E, {}, "sizeof");
  return unknown(E, isa<clang::StmtExpr>(E) ? "statements" : "expression");
}

Draft Lowering::literal(const Expr *E) {
  auto Number = [&](std::string_view Text) {
    return add(Kind::Number, E, {}, Text);
  };
  if (const auto *Whole = dyn_cast<clang::IntegerLiteral>(E))
    return integer(llvm::APSInt(Whole->getValue()), range(E));
  if (const auto *Letter = dyn_cast<clang::CharacterLiteral>(E))
    return Number(std::to_string(Letter->getValue()));
  if (isa<clang::FloatingLiteral>(E))
    return Number(fallback::numberValue(Where.tokenAt(E->getBeginLoc())));
  if (const auto *Text = dyn_cast<clang::StringLiteral>(E))
    return add(Kind::String, E, {},
               Text->getCharByteWidth() == 1
                   ? fallback::shortened(Text->getString())
                   : std::string());
  if (isa<clang::PredefinedExpr>(E))
    return add(Kind::String, E);
  if (const auto *Truth = dyn_cast<clang::CXXBoolLiteralExpr>(E))
    return add(Kind::Constant, E, {}, Truth->getValue() ? "true" : "false");
  // C's NULL is `(void *)0`.
  if (isa<clang::CXXNullPtrLiteralExpr, clang::GNUNullExpr>(E) ||
      (isa<clang::CStyleCastExpr>(E) && E->getType()->isVoidPointerType() &&
       llvm::cast<clang::CastExpr>(E)->getCastKind() ==
           clang::CK_NullToPointer))
    return add(Kind::Constant, E, {}, "none");
  const auto *List = dyn_cast<clang::InitListExpr>(E);
  if (List && List->getNumInits() > fallback::LongestList)
    return add(Kind::Unknown, E, {}, "table");
  return {};
}

Draft Lowering::unary(std::string_view Operator, const Expr *E,
                      const Expr *Operand, bool IsPostfix) {
  Draft Value = expression(Operand);
  if (Operator == "++" || Operator == "--")
    return add(Kind::Assign, E, {Value, add(Kind::Number, E, {}, "1")}, {},
               Operator == "++" ? Op::Add : Op::Sub,
               IsPostfix ? ir::flag::Postfix : 0);
  Op O = fallback::unaryOperator(Operator);
  return O == Op::None ? Value : add(Kind::Unary, E, {Value}, {}, O);
}

Draft Lowering::binary(std::string_view Operator, const Expr *E,
                       const Expr *Left, const Expr *Right) {
  Drafts Operands{expression(Left), expression(Right)};
  if (Op O = fallback::binaryOperator(Operator); O != Op::None)
    return add(Kind::Binary, E, Operands, {}, O);
  if (Operator.ends_with('='))
    return add(Kind::Assign, E, Operands, {},
               fallback::assignmentOperator(Operator));
  return add(Kind::Unknown, E, Operands, "expression");
}

Draft Lowering::call(const clang::CallExpr *E) {
  if (const auto *Operation = dyn_cast<clang::CXXOperatorCallExpr>(E))
    return overloaded(Operation);
  if (const auto *Suffixed = dyn_cast<clang::UserDefinedLiteral>(E))
    return E->getNumArgs() ? expression(Suffixed->getArg(0))
                           : add(Kind::Unknown, E, {}, "expression");
  Drafts Parts{expression(E->getCallee())};
  const auto *Launch = dyn_cast<clang::CUDAKernelCallExpr>(E);
  if (Launch) {
    const clang::CallExpr *Configuration = Launch->getConfig();
    Drafts Sizes;
    expressions(Configuration->arguments(), Sizes);
    Parts.push_back(add(Kind::Tuple, Configuration, Sizes));
  }
  expressions(E->arguments(), Parts);
  return add(Launch ? Kind::Launch : Kind::Call, E, Parts);
}

Draft Lowering::overloaded(const clang::CXXOperatorCallExpr *E) {
  clang::OverloadedOperatorKind Which = E->getOperator();
  if (Which == clang::OO_Call || Which == clang::OO_Subscript) {
    Drafts Parts;
    expressions(E->arguments(), Parts);
    return add(Which == clang::OO_Call ? Kind::Call : Kind::Index, E, Parts);
  }
  std::string_view Operator = clang::getOperatorSpelling(Which);
  bool Steps = Which == clang::OO_PlusPlus || Which == clang::OO_MinusMinus;
  if (E->getNumArgs() == 1 || Steps)
    return unary(Operator, E, E->getArg(0), E->getNumArgs() == 2);
  return binary(Operator, E, E->getArg(0), E->getArg(1));
}

Draft Lowering::cast(const clang::ExplicitCastExpr *E) {
  Draft Type = type(E->getTypeAsWritten(), range(E));
  if (isa<clang::CXXFunctionalCastExpr>(E) &&
      (!E->getType()->isScalarType() ||
       isa<clang::InitListExpr>(E->getSubExpr())))
    return fallback::construct(B, range(E), Type, arguments(E->getSubExpr()));
  return add(Kind::Cast, E, {Type, expression(E->getSubExpr())});
}

Draft Lowering::allocation(const clang::CXXNewExpr *E) {
  Draft Type = type(E->getAllocatedType(), range(E));
  if (std::optional<const Expr *> Count = E->getArraySize())
    return add(Kind::Call, E,
               {add(Kind::Name, E, {}, "new"), Type, expression(*Count)});
  Drafts Parts =
      E->hasInitializer() ? arguments(E->getInitializer()) : Drafts();
  Parts.insert(Parts.begin(), B.add(Kind::Name, range(E), B.children(Type),
                                    std::string(B.name(Type))));
  return add(Kind::Call, E, Parts);
}

Drafts Lowering::arguments(const Expr *E) {
  Drafts Given;
  Damaged |= E->containsErrors();
  E = E->IgnoreImplicit();
  if (const auto *Made = dyn_cast<clang::CXXConstructExpr>(E)) {
    if (Made->isStdInitListInitialization())
      return arguments(withoutImplicit(Made->getArg(0)));
    expressions(Made->arguments(), Given);
  } else if (const auto *Later =
                 dyn_cast<clang::CXXUnresolvedConstructExpr>(E)) {
    if (Later->isListInitialization())
      return arguments(Later->getArg(0));
    expressions(Later->arguments(), Given);
  } else if (const auto *List = dyn_cast<clang::InitListExpr>(E)) {
    expressions(
        (List->isSyntacticForm() ? List : List->getSyntacticForm())->inits(),
        Given);
  } else if (const auto *Parts = dyn_cast<clang::ParenListExpr>(E)) {
    for (unsigned I = 0; I < Parts->getNumExprs(); ++I)
      Given.push_back(expression(Parts->getExpr(I)));
  } else if (const auto *Fields = dyn_cast<clang::CXXParenListInitExpr>(E)) {
    expressions(Fields->getUserSpecifiedInitExprs(), Given);
  } else if (!isa<clang::CXXScalarValueInitExpr, clang::ImplicitValueInitExpr>(
                 E)) {
    Given.push_back(expression(E));
  }
  return Given;
}

Draft Lowering::unknown(const clang::Stmt *S, std::string_view What) {
  Drafts Parts;
  for (const clang::Stmt *Child : S->children())
    statement(Child, Parts);
  return add(Kind::Unknown, S, Parts, What);
}

// A library's macro is known by name, as its functions are, and its expansion
// may hold an argument many times: `AT_DISPATCH_ALL_TYPES(t, "f", [&] {...})`.
Draft Lowering::libraryMacro(const clang::Stmt *S) {
  clang::SourceLocation Use = Where.libraryMacroAt(S->getBeginLoc());
  if (Use.isInvalid() || Use != Where.libraryMacroAt(S->getEndLoc()))
    return {};
  std::string_view Name = Where.tokenAt(Use);

  std::map<std::pair<uint32_t, const char *>, const clang::Stmt *> Given;
  for (std::vector<const clang::Stmt *> Pending{S}; !Pending.empty();) {
    const clang::Stmt *Next = Pending.back();
    Pending.pop_back();
    if (!Next || Next->getBeginLoc().isInvalid())
      continue;
    clang::SourceLocation First = Next->getBeginLoc();
    if (Where.libraryMacroAt(First) == Use ||
        Where.libraryMacroAt(Next->getEndLoc()) == Use)
      llvm::append_range(Pending, Next->children());
    else if (Where.isOwn(First))
      Given.try_emplace({Where.offset(First), Where.tokenAt(First).data()},
                        Next);
  }
  Drafts Parts;
  for (const clang::Stmt *Argument : llvm::make_second_range(Given))
    statement(Argument, Parts);
  if (Name == "assert")
    return add(Kind::Assert, S, {Parts.empty() ? Draft() : Parts[0]});
  Parts.insert(Parts.begin(), add(Kind::Name, S, {}, Name));
  return add(Kind::Call, S, Parts);
}

} // namespace seamscan::ast

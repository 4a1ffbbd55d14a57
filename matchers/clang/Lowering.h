// From Clang's syntax tree to drafts of the IR. The shapes are those that the
// fallback gives for the same code; what Clang adds is that names are
// qualified, typedefs resolved and the project's macros expanded.

#pragma once

#include "matchers/clang/Places.h"
#include "matchers/clang/Unit.h"
#include "matchers/fallback/Shapes.h"

#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

namespace seamscan::ast {

using fallback::Draft;
using fallback::Drafts;
using ir::Kind;
using llvm::dyn_cast;
using llvm::dyn_cast_if_present;
using llvm::isa;

/// Whether this declaration of F has a body that is written out.
inline bool hasCode(const clang::FunctionDecl *F) {
  return F->doesThisDeclarationHaveABody() && !F->isDefaulted() && F->getBody();
}

/// Lowers one declaration.
class Lowering {
public:
  Lowering(const Unit &U, ir::Builder &B)
      : U(U), C(U.Tokens), B(B), Where(*U.Context) {}

  /// None if Clang dropped or damaged any of D.
  Draft lower(const clang::NamedDecl *D);

private:
  /// Stops the descent where the fallback, which needs less stack, does better.
  class Level {
  public:
    explicit Level(Lowering &L) : L(L) {
      L.Damaged |= ++L.Depth > ir::MaxDepth / 4;
    }
    ~Level() { --L.Depth; }

  private:
    Lowering &L;
  };

  ir::Range range(const auto *Node) const {
    return Where.range(Node->getSourceRange());
  }
  Draft add(Kind K, const auto *Node, const Drafts &Children = {},
            std::string_view Name = {}, ir::Op O = ir::Op::None,
            uint16_t Flags = 0) {
    return B.add(K, range(Node), Children, Name, O, Flags);
  }

  // Declarations.cpp
  Draft declaration(const clang::Decl *D);
  Draft function(const clang::FunctionDecl *F);
  Draft lambda(const clang::LambdaExpr *E);
  Draft parameters(const clang::FunctionDecl *F);
  Draft body(const clang::FunctionDecl *F);
  Draft variable(const clang::VarDecl *V, bool WithValue = true);
  Draft initialValue(const clang::Expr *Value, bool IsDirect, Draft Type);
  Draft localClass(const clang::RecordDecl *R);
  Draft import(const clang::Decl *D, std::string_view Local,
               const clang::NamedDecl *Target);

  // Names.cpp
  std::string nameOf(const clang::NamedDecl *D) const;
  std::string nameOf(clang::NestedNameSpecifier Scope,
                     clang::DeclarationName Name) const;
  Draft type(clang::QualType T, ir::Range At);
  /// Adds the type's template arguments to Arguments.
  std::string typeName(const clang::Type *T, ir::Range At, Drafts &Arguments);
  bool keepsItsName(const clang::Type *T) const;
  Draft templateArgument(const clang::TemplateArgument &A, ir::Range At);
  Drafts withArguments(Drafts Parts,
                       llvm::ArrayRef<clang::TemplateArgumentLoc> Written);
  /// None unless E is a name or a member.
  Draft name(const clang::Expr *E);
  Draft reference(const clang::DeclRefExpr *E);
  Draft member(const clang::Expr *E, const clang::Expr *Object,
               clang::DeclarationName Name,
               llvm::ArrayRef<clang::TemplateArgumentLoc> Written);
  Draft integer(const llvm::APSInt &Value, ir::Range At);

  // Statements.cpp
  void statement(const clang::Stmt *S, Drafts &Out);
  Draft block(const clang::Stmt *S);
  Draft condition(const auto *S, Drafts &Before);
  Draft loop(Kind K, const clang::Stmt *S, const Drafts &Children,
             uint16_t Flags = 0);
  Draft forLoop(const clang::ForStmt *S);
  Draft whileLoop(const clang::WhileStmt *S);
  Draft doLoop(const clang::DoStmt *S);
  Draft switchOver(const clang::SwitchStmt *S, Drafts &Before);

  // Expressions.cpp
  Draft expression(const clang::Expr *E);
  Draft literal(const clang::Expr *E);
  Draft unary(std::string_view Operator, const clang::Expr *E,
              const clang::Expr *Operand, bool IsPostfix);
  Draft binary(std::string_view Operator, const clang::Expr *E,
               const clang::Expr *Left, const clang::Expr *Right);
  Draft call(const clang::CallExpr *E);
  Draft overloaded(const clang::CXXOperatorCallExpr *E);
  Draft cast(const clang::ExplicitCastExpr *E);
  Draft allocation(const clang::CXXNewExpr *E);
  /// What stands between the brackets of an initialiser.
  Drafts arguments(const clang::Expr *E);
  void expressions(const auto &List, Drafts &Out);
  Draft unknown(const clang::Stmt *S, std::string_view What);
  /// None unless S is what a library's macro expanded to.
  Draft libraryMacro(const clang::Stmt *S);

  // Damage.cpp
  void checkDeclaration(const clang::NamedDecl *D);
  void checkBlock(const clang::CompoundStmt *S);
  void checkNothingBetween(uint32_t Begin, uint32_t End);
  bool hidesWork(ir::Range Skipped) const;

  const Unit &U;
  const fallback::Code &C;
  ir::Builder &B;
  Places Where;
  bool Damaged = false;
  unsigned Depth = 0;
  /// How far inside template arguments the lowering is.
  unsigned TypeDepth = 0;
  /// The offsets of the loop keywords that were lowered.
  std::set<uint32_t> Loops;
};

} // namespace seamscan::ast

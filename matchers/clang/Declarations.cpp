#include "matchers/clang/Lowering.h"
#include "matchers/fallback/Shapes.h"

#include "clang/AST/Attr.h"
#include "clang/ASTMatchers/ASTMatchFinder.h"

namespace seamscan::ast {
namespace {

namespace flag = ir::flag;

template <typename Attribute> bool isWrittenWith(const clang::Decl *D) {
  return llvm::any_of(D->specific_attrs<Attribute>(),
                      [](const Attribute *A) { return !A->isImplicit(); });
}

uint16_t targetFlags(const clang::FunctionDecl *F) {
  return (isWrittenWith<clang::CUDAGlobalAttr>(F) ? flag::Kernel : 0) |
         (isWrittenWith<clang::CUDADeviceAttr>(F) ? flag::Device : 0) |
         (isWrittenWith<clang::CUDAHostAttr>(F) ? flag::Host : 0);
}

/// Picks out what stands at the level of a namespace or a class.
class Picker : public clang::ast_matchers::MatchFinder::MatchCallback {
public:
  Picker(const Unit &U, ir::Builder &B) : U(U), B(B) {}

  fallback::Resolved pick() && {
    using namespace clang::ast_matchers;
    MatchFinder Finder;
    Finder.addMatcher(
        traverse(
            clang::TK_IgnoreUnlessSpelledInSource,
            namedDecl(anyOf(functionDecl(), fieldDecl(), typedefNameDecl(),
                            enumConstantDecl(), varDecl(hasGlobalStorage())))
                .bind("declaration")),
        this);
    Finder.matchAST(*U.Context);
    Known.Inactive = U.Inactive;
    return std::move(Known);
  }

private:
  void
  run(const clang::ast_matchers::MatchFinder::MatchResult &Result) override {
    const auto *D = Result.Nodes.getNodeAs<clang::NamedDecl>("declaration");
    Places Where(*U.Context);
    if (!Where.isOwn(D->getLocation()) || D->isTemplateParameter() ||
        D->getParentFunctionOrMethod(/*LexicalParent=*/true) ||
        isa<clang::CXXDeductionGuideDecl>(D) || !Seen.insert(D).second)
      return;
    Draft Lowered = Lowering(U, B).lower(D);
    if (!Lowered)
      return;
    if (const auto *F = dyn_cast<clang::FunctionDecl>(D); F && hasCode(F))
      Known.Definitions.emplace(Where.offset(F->getBody()->getBeginLoc()),
                                Lowered);
    else
      Known.Declarations.emplace(Where.offset(D->getLocation()), Lowered);
  }

  const Unit &U;
  ir::Builder &B;
  fallback::Resolved Known;
  llvm::DenseSet<const clang::Decl *> Seen;
};

} // namespace

fallback::Resolved lowerDeclarations(const Unit &U, ir::Builder &B) {
  return Picker(U, B).pick();
}

Draft Lowering::lower(const clang::NamedDecl *D) {
  Draft Lowered = declaration(D);
  checkDeclaration(D);
  return Damaged ? Draft() : Lowered;
}

Draft Lowering::declaration(const clang::Decl *D) {
  Damaged |= D->isInvalidDecl();
  if (Damaged || D->isImplicit())
    return {};
  if (const auto *V = dyn_cast<clang::VarDecl>(D))
    return variable(V);
  if (const auto *F = D->getAsFunction())
    return function(F);
  if (const auto *Field = dyn_cast<clang::FieldDecl>(D)) {
    Draft Type = type(Field->getType(), range(D));
    bool IsDirect = Field->getInClassInitStyle() == clang::ICIS_ListInit;
    return add(
        Kind::Declare, D,
        {Type, initialValue(Field->getInClassInitializer(), IsDirect, Type)},
        Field->getName());
  }
  if (const auto *Alias = dyn_cast<clang::TypedefNameDecl>(D))
    return add(Kind::Alias, D, {type(Alias->getUnderlyingType(), range(D))},
               nameOf(Alias));
  if (const auto *Named = dyn_cast<clang::EnumConstantDecl>(D)) {
    bool IsKnown = !Named->getDeclContext()->isDependentContext();
    Damaged |= Named->getInitExpr() && Named->getInitExpr()->containsErrors();
    return add(Kind::Declare, D,
               {add(Kind::Type, D, {}, "int", ir::Op::None, flag::Const),
                IsKnown ? integer(Named->getInitVal(), range(D))
                        : expression(Named->getInitExpr())},
               nameOf(Named));
  }
  if (const auto *R = dyn_cast<clang::RecordDecl>(D))
    return localClass(R);
  if (const auto *Using = dyn_cast<clang::UsingDirectiveDecl>(D))
    return import(D, "*", Using->getNominatedNamespace());
  if (const auto *Alias = dyn_cast<clang::NamespaceAliasDecl>(D))
    return import(D, Alias->getName(), Alias->getNamespace());
  if (const auto *Using = dyn_cast<clang::UsingDecl>(D))
    return add(Kind::Import, D,
               {add(Kind::String, D, {},
                    nameOf(Using->getQualifier(), Using->getDeclName()))},
               Using->getNameAsString());
  return {};
}

Draft Lowering::import(const clang::Decl *D, std::string_view Local,
                       const clang::NamedDecl *Target) {
  return add(Kind::Import, D, {add(Kind::String, D, {}, nameOf(Target))},
             Local);
}

Draft Lowering::function(const clang::FunctionDecl *F) {
  uint16_t Flags = targetFlags(F);
  if (const auto *Method = dyn_cast<clang::CXXMethodDecl>(F))
    Flags |= Method->isStatic() ? 0 : flag::Method;
  if (F->isStatic() || F->isInAnonymousNamespace())
    Flags |= flag::Static;

  Drafts Decorators;
  for (const auto *Bounds : F->specific_attrs<clang::CUDALaunchBoundsAttr>()) {
    Drafts Parts{add(Kind::Name, F, {}, "__launch_bounds__"),
                 expression(Bounds->getMaxThreads())};
    if (Bounds->getMinBlocks())
      Parts.push_back(expression(Bounds->getMinBlocks()));
    Decorators.push_back(add(Kind::Call, F, Parts));
  }
  if (const auto *Template = F->getDescribedFunctionTemplate()) {
    Drafts Parts{add(Kind::Name, F, {}, "template")};
    for (const clang::NamedDecl *P : *Template->getTemplateParameters())
      Parts.push_back(add(Kind::Name, F, {}, P->getName()));
    Decorators.push_back(add(Kind::Call, F, Parts));
  }
  Draft Result;
  if (!isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl,
           clang::CXXConversionDecl>(F))
    Result = type(F->getReturnType(), range(F));
  return add(Kind::Function, F,
             {parameters(F), Result, add(Kind::Tuple, F, Decorators), body(F)},
             nameOf(F), ir::Op::None, Flags);
}

Draft Lowering::lambda(const clang::LambdaExpr *E) {
  const clang::FunctionDecl *F = E->getCallOperator();
  Drafts Statements;
  // `[p = v.data()]` declares p for the body.
  for (const clang::LambdaCapture &Capture : E->explicit_captures())
    if (E->isInitCapture(&Capture))
      Statements.push_back(declaration(Capture.getCapturedVar()));
  Draft Body = fallback::prepend(B, std::move(Statements), block(E->getBody()));
  return add(Kind::Function, E,
             {parameters(F), Draft(), add(Kind::Tuple, E), Body}, {},
             ir::Op::None, targetFlags(F));
}

Draft Lowering::parameters(const clang::FunctionDecl *F) {
  Drafts Declared;
  for (const clang::ParmVarDecl *P : F->parameters()) {
    Damaged |= P->isInvalidDecl();
    Declared.push_back(variable(P, !P->hasInheritedDefaultArg() &&
                                       !P->hasUnparsedDefaultArg() &&
                                       !P->hasUninstantiatedDefaultArg()));
  }
  clang::SourceRange List = F->getParametersSourceRange();
  return B.add(Kind::Tuple, List.isValid() ? Where.range(List) : range(F),
               Declared);
}

Draft Lowering::body(const clang::FunctionDecl *F) {
  if (!hasCode(F))
    return {};
  Drafts Statements;
  if (const auto *Constructor = dyn_cast<clang::CXXConstructorDecl>(F)) {
    for (const clang::CXXCtorInitializer *Member : Constructor->inits()) {
      if (!Member->isWritten())
        continue;
      Drafts Values = arguments(Member->getInit());
      Draft Target =
          add(Kind::Attribute, Member, {add(Kind::Name, Member, {}, "this")},
              Where.tokenAt(Member->getSourceLocation()));
      Statements.push_back(
          add(Kind::Assign, Member,
              {Target, Values.size() == 1 ? Values[0]
                                          : add(Kind::List, Member, Values)}));
    }
  }
  return fallback::prepend(B, std::move(Statements), block(F->getBody()));
}

Draft Lowering::variable(const clang::VarDecl *V, bool WithValue) {
  const clang::Expr *Value = WithValue ? V->getInit() : nullptr;
  bool IsDirect = V->getInitStyle() != clang::VarDecl::CInit;
  if (const auto *Parts = dyn_cast<clang::DecompositionDecl>(V)) {
    Drafts Names;
    for (const clang::BindingDecl *Part : Parts->bindings())
      Names.push_back(add(Kind::Name, Part, {}, Part->getName()));
    Draft Target = add(Kind::Tuple, V, Names);
    return Value ? add(Kind::Assign, V, {Target, expression(Value)}) : Target;
  }
  uint16_t Flags = V->isParameterPack() ? flag::Variadic : 0;
  Flags |= V->hasAttr<clang::CUDASharedAttr>() ? flag::Shared : 0;
  Flags |= V->getStorageClass() == clang::SC_Extern ? flag::Extern : 0;
  // Clang makes a `__shared__` variable static.
  if ((V->getStorageClass() == clang::SC_Static && !(Flags & flag::Shared)) ||
      (V->getDeclContext()->isFileContext() && V->isInAnonymousNamespace()))
    Flags |= flag::Static;

  const auto *Parameter = dyn_cast<clang::ParmVarDecl>(V);
  Draft Type =
      type(Parameter ? Parameter->getOriginalType() : V->getType(), range(V));
  bool IsField = V->getLexicalDeclContext()->isRecord();
  return add(Kind::Declare, V, {Type, initialValue(Value, IsDirect, Type)},
             IsField ? V->getNameAsString() : nameOf(V), ir::Op::None, Flags);
}

Draft Lowering::initialValue(const clang::Expr *Value, bool IsDirect,
                             Draft Type) {
  if (!Value || Damaged)
    return {};
  const auto *Made = dyn_cast<clang::CXXConstructExpr>(Value->IgnoreImplicit());
  if (Made && Made->getParenOrBraceRange().isInvalid() &&
      (Made->getNumArgs() == 0 || Made->getArg(0)->isDefaultArgument()))
    return {};
  return IsDirect ? fallback::construct(B, range(Value), Type, arguments(Value))
                  : expression(Value);
}

Draft Lowering::localClass(const clang::RecordDecl *R) {
  if (!R->isThisDeclarationADefinition())
    return {};
  Drafts Bases, Members;
  if (const auto *Derived = dyn_cast<clang::CXXRecordDecl>(R))
    for (const clang::CXXBaseSpecifier &Base : Derived->bases())
      Bases.push_back(type(Base.getType(), range(&Base)));
  for (const clang::Decl *Member : R->decls())
    if (Draft D = declaration(Member))
      Members.push_back(D);
  return add(Kind::Class, R,
             {add(Kind::Tuple, R, Bases), add(Kind::Tuple, R),
              add(Kind::Block, R, Members)},
             nameOf(R));
}

} // namespace seamscan::ast

// The names of declarations and types.

#include "matchers/clang/Lowering.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace seamscan::ast {
namespace {

std::string ownName(const clang::NamedDecl *D) {
  if (isa<clang::CXXConstructorDecl, clang::CXXDestructorDecl>(D))
    return (isa<clang::CXXDestructorDecl>(D) ? "~" : "") +
           ownName(llvm::cast<clang::NamedDecl>(D->getDeclContext()));
  // typedef struct {...} A;
  if (const auto *Tag = dyn_cast<clang::TagDecl>(D))
    if (const auto *Alias = Tag->getTypedefNameForAnonDecl())
      D = Alias;
  return D->getNameAsString();
}

bool addsToNames(const clang::DeclContext *Scope) {
  if (const auto *Enumeration = dyn_cast<clang::EnumDecl>(Scope))
    return Enumeration->isScoped();
  return Scope->isRecord() ||
         (Scope->isNamespace() && !Scope->isInlineNamespace());
}

/// The value of an enumerator or of an integer constant, where it has one.
std::optional<llvm::APSInt> constantValue(const clang::ValueDecl *D) {
  if (D->getDeclContext()->isDependentContext())
    return std::nullopt;
  if (const auto *Named = dyn_cast<clang::EnumConstantDecl>(D))
    return Named->getInitVal();
  const auto *V = dyn_cast<clang::VarDecl>(D);
  if (!V || V->isLocalVarDeclOrParm() || !V->getType()->isIntegerType() ||
      V->getType()->isBooleanType() || !V->getInit() ||
      V->getInit()->isValueDependent() ||
      !V->isUsableInConstantExpressions(V->getASTContext()))
    return std::nullopt;
  const clang::APValue *Value = V->evaluateValue();
  return Value && Value->isInt() ? std::optional(Value->getInt())
                                 : std::nullopt;
}

} // namespace

std::string Lowering::nameOf(const clang::NamedDecl *D) const {
  std::string Name = ownName(D);
  if (D->isTemplateParameter() || isa<clang::ParmVarDecl>(D))
    return Name;
  for (const clang::DeclContext *Scope = D->getDeclContext();
       Scope && !Scope->isFunctionOrMethod(); Scope = Scope->getParent()) {
    if (!addsToNames(Scope))
      continue;
    std::string Part = ownName(llvm::cast<clang::NamedDecl>(Scope));
    if (!Part.empty())
      Name.insert(0, Part + "::");
  }
  return Name;
}

std::string Lowering::nameOf(clang::NestedNameSpecifier Scope,
                             clang::DeclarationName Name) const {
  using Form = clang::NestedNameSpecifier::Kind;
  std::string Prefix;
  if (Scope.getKind() == Form::Namespace) {
    Prefix = nameOf(Scope.getAsNamespaceAndPrefix().Namespace->getNamespace());
  } else if (Scope.getKind() == Form::Type) {
    ir::Builder Scratch;
    Prefix = Scratch.name(
        Lowering(U, Scratch).type(clang::QualType(Scope.getAsType(), 0), {}));
  }
  return (Prefix.empty() ? "" : Prefix + "::") + Name.getAsString();
}

/// A library's types are known by the names that it documents: `std::string`
/// and `cudaStream_t` say more than what they stand for. Not so `size_t`, or
/// `Eigen::Vector3f`, whose arguments give the extents.
bool Lowering::keepsItsName(const clang::Type *T) const {
  if (const auto *Deduced = dyn_cast<clang::AutoType>(T)) {
    // What a library returns is often a view, which `auto` does not copy.
    const clang::CXXRecordDecl *R = T->getAsCXXRecordDecl();
    return !Deduced->isSugared() || T->isDependentType() ||
           (R && (R->isLambda() || Where.isLibrary(R)));
  }
  const auto *Alias = dyn_cast<clang::TypedefType>(T);
  if (!Alias || !Where.isLibrary(Alias->getDecl()) || T->isArithmeticType() ||
      Alias->getDecl()->getDeclContext()->isRecord())
    return false;
  return Alias->getDecl()->isInStdNamespace() ||
         !llvm::isa_and_present<clang::ClassTemplateSpecializationDecl>(
             T->getAsCXXRecordDecl());
}

Draft Lowering::type(clang::QualType T, ir::Range At) {
  Level Here(*this);
  uint16_t Flags = 0;
  Drafts Extents;
  bool IsConst = false;
  auto Enter = [&](uint16_t Flag, clang::QualType Inner) {
    Flags |= Flag;
    IsConst = IsConst && Flag == ir::flag::Array;
    T = Inner;
  };
  while (!T.isNull() && !Damaged) {
    IsConst |= T.isLocalConstQualified();
    const clang::Type *Now = T.getTypePtr();
    const auto *Written = dyn_cast<clang::TemplateSpecializationType>(Now);
    // An unknown type has become `int`.
    if (const auto *Alias = dyn_cast<clang::TypedefType>(Now))
      Damaged |= Alias->getDecl()->isInvalidDecl();
    if (keepsItsName(Now) || (Written && !Written->isTypeAlias()))
      break;
    if (isa<clang::PointerType>(Now)) {
      Enter(ir::flag::Pointer, Now->getPointeeType());
    } else if (isa<clang::ReferenceType>(Now)) {
      Enter(ir::flag::Reference, Now->getPointeeType());
    } else if (const auto *Array = dyn_cast<clang::ArrayType>(Now)) {
      Draft Extent;
      if (const auto *Fixed = dyn_cast<clang::ConstantArrayType>(Array))
        Extent = integer(llvm::APSInt(Fixed->getSize()), At);
      else if (const auto *Open = dyn_cast<clang::VariableArrayType>(Array))
        Extent = expression(Open->getSizeExpr());
      else if (const auto *Later =
                   dyn_cast<clang::DependentSizedArrayType>(Array))
        Extent = expression(Later->getSizeExpr());
      Extents.push_back(Extent);
      Enter(ir::flag::Array, Array->getElementType());
    } else if (const auto *Pack = dyn_cast<clang::PackExpansionType>(Now)) {
      T = Pack->getPattern();
    } else if (const auto *Callable = dyn_cast<clang::FunctionType>(Now)) {
      T = Callable->getReturnType();
    } else {
      clang::QualType Next =
          Now->getLocallyUnqualifiedSingleStepDesugaredType();
      if (Next.getTypePtr() == Now)
        break;
      T = Next;
    }
  }
  Damaged |= T.isNull() || T->containsErrors();
  if (Damaged)
    return {};
  Drafts Arguments;
  std::string Name = typeName(T.getTypePtr(), At, Arguments);
  return B.add(Kind::Type, At, Flags & ir::flag::Array ? Extents : Arguments,
               Name, ir::Op::None, Flags | (IsConst ? ir::flag::Const : 0));
}

std::string Lowering::typeName(const clang::Type *T, ir::Range At,
                               Drafts &Arguments) {
  auto Add = [&](llvm::ArrayRef<clang::TemplateArgument> Given) {
    // Expression templates nest without end, and say nothing down there.
    constexpr unsigned DeepestArgument = 3;
    llvm::SaveAndRestore Inside(TypeDepth, TypeDepth + 1);
    if (TypeDepth <= DeepestArgument)
      for (const clang::TemplateArgument &A : Given)
        if (Draft D = templateArgument(A, At))
          Arguments.push_back(D);
  };
  if (const auto *Alias = dyn_cast<clang::TypedefType>(T))
    return nameOf(Alias->getDecl());
  if (isa<clang::AutoType>(T))
    return "auto";
  if (const auto *Builtin = dyn_cast<clang::BuiltinType>(T))
    return T->isBooleanType() ? "bool"
           : T->isDependentType()
               ? "auto"
               : Builtin->getName(U.Context->getPrintingPolicy()).str();
  if (const auto *Written = dyn_cast<clang::TemplateSpecializationType>(T)) {
    Add(Written->template_arguments());
    const auto *Template = Written->getTemplateName().getAsTemplateDecl();
    return Template ? nameOf(Template) : "auto";
  }
  if (const auto *Parameter = dyn_cast<clang::TemplateTypeParmType>(T))
    return Parameter->getDecl() && !Parameter->getDecl()->isImplicit()
               ? Parameter->getDecl()->getNameAsString()
               : "auto";
  if (const auto *Member = dyn_cast<clang::DependentNameType>(T))
    return nameOf(Member->getQualifier(), Member->getIdentifier());
  const clang::TagDecl *Tag = T->getAsTagDecl();
  if (const auto *Instance =
          dyn_cast_if_present<clang::ClassTemplateSpecializationDecl>(Tag))
    Add(Instance->getTemplateArgs().asArray());
  return !Tag ? "auto" : Tag->isEnum() ? "int" : nameOf(Tag);
}

Draft Lowering::templateArgument(const clang::TemplateArgument &A,
                                 ir::Range At) {
  switch (A.getKind()) {
  case clang::TemplateArgument::Type:
    return type(A.getAsType(), At);
  case clang::TemplateArgument::Integral:
    return integer(A.getAsIntegral(), At);
  case clang::TemplateArgument::Expression: {
    const clang::Expr *E = A.getAsExpr();
    if (!E->isValueDependent())
      if (auto Value = E->getIntegerConstantExpr(*U.Context))
        return integer(*Value, At);
    // That of a typedef in a header has no place in this file.
    return Where.isOwn(E->getBeginLoc())
               ? expression(E)
               : B.add(Kind::Unknown, At, {}, "expression");
  }
  default:
    return {};
  }
}

Drafts
Lowering::withArguments(Drafts Parts,
                        llvm::ArrayRef<clang::TemplateArgumentLoc> Written) {
  for (const clang::TemplateArgumentLoc &A : Written)
    if (Draft D = templateArgument(A.getArgument(), range(&A)))
      Parts.push_back(D);
  return Parts;
}

Draft Lowering::integer(const llvm::APSInt &Value, ir::Range At) {
  return B.add(Kind::Number, At, {},
               llvm::toString(Value, 10, Value.isSigned()));
}

Draft Lowering::reference(const clang::DeclRefExpr *E) {
  const clang::ValueDecl *D = E->getDecl();
  Damaged |= D->isInvalidDecl();
  // A library's constants are known by name, as `cudaMemcpyDeviceToHost` is.
  if (!Damaged && !Where.isLibrary(D))
    if (std::optional<llvm::APSInt> Value = constantValue(D))
      return integer(*Value, range(E));
  // `std::sqrt` is a using-declaration of `::sqrt`.
  bool AsWritten =
      E->hasQualifier() && isa<clang::UsingShadowDecl>(E->getFoundDecl());
  return add(Kind::Name, E, withArguments({}, E->template_arguments()),
             nameOf(AsWritten ? E->getFoundDecl() : D));
}

/// Object is null for an implicit `this`.
Draft Lowering::member(const clang::Expr *E, const clang::Expr *Object,
                       clang::DeclarationName Name,
                       llvm::ArrayRef<clang::TemplateArgumentLoc> Written) {
  Draft Owner = Object ? expression(Object) : add(Kind::Name, E, {}, "this");
  // The members of an unnamed union belong to the enclosing class.
  return Name.isEmpty()
             ? Owner
             : add(Kind::Attribute, E, withArguments({Owner}, Written),
                   Name.getAsString());
}

Draft Lowering::name(const clang::Expr *E) {
  auto Unresolved = [&](const auto *M) {
    return member(E, M->isImplicitAccess() ? nullptr : M->getBase(),
                  M->getMemberNameInfo().getName(), M->template_arguments());
  };
  if (const auto *Named = dyn_cast<clang::DeclRefExpr>(E))
    return reference(Named);
  if (isa<clang::CXXThisExpr>(E))
    return add(Kind::Name, E, {}, "this");
  if (const auto *M = dyn_cast<clang::MemberExpr>(E)) {
    Damaged |= M->getMemberDecl()->isInvalidDecl();
    return member(E, M->getBase(), M->getMemberDecl()->getDeclName(),
                  M->template_arguments());
  }
  if (const auto *M = dyn_cast<clang::CXXDependentScopeMemberExpr>(E))
    return Unresolved(M);
  if (const auto *M = dyn_cast<clang::UnresolvedMemberExpr>(E))
    return Unresolved(M);
  // With a toolkit, `threadIdx.x` is a property.
  if (const auto *M = dyn_cast<clang::MSPropertyRefExpr>(E))
    return member(E, M->getBaseExpr(), M->getPropertyDecl()->getDeclName(), {});
  if (const auto *Later = dyn_cast<clang::DependentScopeDeclRefExpr>(E))
    return add(Kind::Name, E, withArguments({}, Later->template_arguments()),
               nameOf(Later->getQualifier(), Later->getDeclName()));
  const auto *Set = dyn_cast<clang::UnresolvedLookupExpr>(E);
  if (!Set)
    return {};
  bool IsOne = Set->getNumDecls() == 1 && !Set->getQualifier();
  return add(Kind::Name, E, withArguments({}, Set->template_arguments()),
             IsOne ? nameOf(Set->decls_begin()->getUnderlyingDecl())
                   : nameOf(Set->getQualifier(), Set->getName()));
}

} // namespace seamscan::ast

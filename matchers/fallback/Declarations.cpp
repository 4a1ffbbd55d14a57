#include "matchers/fallback/Lowering.h"

#include <algorithm>
#include <utility>

namespace seamscan::fallback {
namespace {

/// Spells `long unsigned int` as Clang does.
std::string builtinName(std::string_view Written) {
  std::vector<Token> Words = tokenize(Written);
  auto Count = [&](std::string_view Word) {
    return std::count_if(Words.begin(), Words.end(),
                         [&](const Token &T) { return T.Text == Word; });
  };
  std::string Sign = Count("unsigned") ? "unsigned " : "";
  if (Count("char"))
    return Count("signed") ? "signed char" : Sign + "char";
  if (Count("double"))
    return Count("long") ? "long double" : "double";
  if (Count("long"))
    return Sign + (Count("long") > 1 ? "long long" : "long");
  return Sign + (Count("short") ? "short" : "int");
}

} // namespace

Fragment::Declarator Fragment::declarator(Node N) {
  Declarator D;
  while (N) {
    Node Inner = N.child(F.Declarator);
    switch (kind(N)) {
    case Syntax::InitDeclarator:
      D.Value = N.child(F.Value);
      break;
    case Syntax::PointerDeclarator:
      D.Flags |= ir::flag::Pointer;
      break;
    case Syntax::ReferenceDeclarator:
      D.Flags |= ir::flag::Reference;
      Inner = N.named(0);
      break;
    case Syntax::ArrayDeclarator:
      D.Flags |= ir::flag::Array;
      D.Extents.insert(D.Extents.begin(), expression(N.child(F.Size)));
      break;
    case Syntax::FunctionDeclarator:
      if (kind(Inner) != Syntax::EnclosedDeclarator)
        D.Parameters = N.child(F.Parameters);
      break;
    case Syntax::VariadicDeclarator:
      D.IsVariadic = true;
      Inner = N.named(0);
      break;
    case Syntax::EnclosedDeclarator:
      Inner = N.named(0);
      break;
    default:
      D.Name = N;
      return D;
    }
    N = Inner;
  }
  return D;
}

Draft Fragment::type(Node Owner, const Declarator &D) {
  Node Written = Owner.child(F.Type);
  if (!Written)
    return {};
  uint16_t Flags = D.Flags;
  for (Node Child : Owner.children())
    if (kind(Child) == Syntax::Qualifier && text(Child).starts_with("const"))
      Flags |= ir::flag::Const;
  Drafts Arguments;
  std::string Name;
  switch (kind(Written)) {
  case Syntax::Sized:
    Name = builtinName(text(Written));
    break;
  case Syntax::Auto:
    Name = "auto";
    break;
  case Syntax::Record:
    Name = nameOf(Written.child(F.Name), &Arguments);
    break;
  default:
    Name = nameOf(Written, &Arguments);
  }
  return add(Kind::Type, Written,
             Flags & ir::flag::Array ? D.Extents : Arguments, Name,
             ir::Op::None, Flags);
}

Draft Fragment::type(Node Descriptor) {
  if (kind(Descriptor) != Syntax::TypeDescriptor)
    return add(Kind::Type, Descriptor, {}, "auto");
  return type(Descriptor, declarator(Descriptor.child(F.Declarator)));
}

Draft Fragment::initialValue(Node Owner, const Declarator &D, Draft Type) {
  Drafts Arguments;
  if (D.Parameters) {
    // The grammar reads `Grid g(nx, ny)` as a function's declaration.
    Span List = tokens(D.Parameters);
    Fragment Again(S, C, List, "void _(){return _", ";}");
    Again.expressions(Again.first(Syntax::Arguments), Arguments);
    return construct(S.B, range(D.Parameters), Type, std::move(Arguments));
  }
  bool IsDirect =
      kind(D.Value) == Syntax::Arguments ||
      (kind(D.Value) == Syntax::List && C[tokens(D.Value).First - 1] != "=");
  if (!IsDirect || !Owner.child(F.Type))
    return expression(D.Value);
  expressions(D.Value, Arguments);
  return construct(S.B, range(D.Value), Type, std::move(Arguments));
}

Draft Fragment::resolved(Node Name) const {
  // A local variable is never among them, and a macro's body has no offsets in
  // common with them.
  auto Found = S.Known.Declarations.find(C.token(tokens(Name).End - 1).Begin);
  return Name && Found != S.Known.Declarations.end() ? Found->second : Draft();
}

Draft Fragment::variable(Node Owner, Node Written, Node Value) {
  Declarator D = declarator(Written);
  if (Draft Known = resolved(D.Name))
    return Known;
  if (Value)
    D.Value = Value;
  ir::Range Extent{range(Owner).Begin, range(D.Value   ? D.Value
                                             : Written ? Written
                                                       : Owner)
                                           .End};
  if (kind(D.Name) == Syntax::Bindings) {
    Drafts Names;
    expressions(D.Name, Names);
    Draft Target = add(Kind::Tuple, D.Name, Names);
    Node Source =
        kind(D.Value) == Syntax::Arguments ? D.Value.named(0) : D.Value;
    return Source ? S.B.add(Kind::Assign, Extent, {Target, expression(Source)})
                  : Target;
  }
  uint16_t Flags = D.IsVariadic ? ir::flag::Variadic : 0;
  for (Node Child : Owner.children()) {
    if (kind(Child) != Syntax::Qualifier)
      continue;
    Flags |= text(Child) == "static" ? ir::flag::Static : 0;
    Flags |= text(Child) == "extern" ? ir::flag::Extern : 0;
    Flags |= text(Child) == "__shared__" ? ir::flag::Shared : 0;
  }
  std::string Name = std::string(Scope) + nameOf(D.Name, nullptr);
  std::string_view Outer = std::exchange(Scope, "");
  Draft Type = type(Owner, D);
  Draft Initial = initialValue(Owner, D, Type);
  Scope = Outer;
  return S.B.add(Kind::Declare, Extent, {Type, Initial}, Name, ir::Op::None,
                 Flags);
}

void Fragment::declaration(Node N, Drafts &Out) {
  if (localClass(N, Out))
    return;
  for (auto It = N.children().begin(); It != N.children().end();) {
    Node Written = *It;
    ++It;
    if (Written.field() != F.Declarator)
      continue;
    if (kind(N) == Syntax::Typedef) {
      Declarator D = declarator(Written);
      Draft Known = resolved(D.Name);
      Out.push_back(Known ? Known
                          : add(Kind::Alias, N, {type(N, D)},
                                std::string(Scope) + nameOf(D.Name, nullptr)));
      continue;
    }
    // A field's value stands beside its declarator.
    Node Value;
    for (auto Next = It;
         Next != N.children().end() && (*Next).field() != F.Declarator; ++Next)
      if ((*Next).field() == F.DefaultValue)
        Value = *Next;
    // In a body, `T f();` and `T f(int);` do declare functions.
    if (kind(Written) == Syntax::FunctionDeclarator &&
        kind(Written.child(F.Declarator)) != Syntax::EnclosedDeclarator) {
      uint32_t First = tokens(Written.child(F.Parameters)).First + 1;
      if (C[First] == ")" || (isKeyword(C[First]) && C[First + 1] != "(" &&
                              !isOneOf(C[First], {"new", "sizeof"})))
        continue;
    }
    Out.push_back(variable(N, Written, Value));
  }
}

/// A class that is defined in a body is outlined like any other.
bool Fragment::localClass(Node N, Drafts &Out) {
  Node Record = kind(N) == Syntax::Record ? N : N.child(F.Type);
  if (kind(Record) != Syntax::Record || !Record.child(F.Body))
    return false;
  Span Whole = tokens(N);
  Whole.End += C[Whole.End] == ";";
  for (const Item &I : outline(C, Whole))
    lowerItem(S, C, I, Out);
  return true;
}

void Fragment::usingDeclaration(Node N, Drafts &Out) {
  if (kind(N) == Syntax::Alias) {
    Draft Known = resolved(N.child(F.Name));
    return Out.push_back(
        Known ? Known
              : add(Kind::Alias, N, {type(N.child(F.Type))},
                    std::string(Scope).append(text(N.child(F.Name)))));
  }
  uint32_t At = tokens(N).First + 1;
  std::string_view Local;
  if (kind(N) == Syntax::NamespaceAlias) {
    Local = C[At];
    At += 2;
  } else if (isOneOf(C[At], {"namespace", "enum"})) {
    Local = "*";
    ++At;
  }
  WrittenName Target = readName(C, At + (C[At] == "typename"));
  Out.push_back(add(Kind::Import, N, {add(Kind::String, N, {}, Target.Text)},
                    Local.empty() ? C[Target.Last] : Local));
}

Drafts Fragment::parameters(Node List) {
  Drafts Declared;
  for (Node Child : List.children()) {
    if (!Child.isNamed() || Child.isError() || text(Child) == "void")
      continue;
    Declared.push_back(variable(Child, Child.child(F.Declarator),
                                Child.child(F.DefaultValue)));
  }
  return Declared;
}

} // namespace seamscan::fallback

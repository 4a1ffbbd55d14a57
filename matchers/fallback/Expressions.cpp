#include "matchers/fallback/Literals.h"
#include "matchers/fallback/Lowering.h"
#include "matchers/fallback/Operators.h"

namespace seamscan::fallback {

using ir::Op;

Draft Fragment::expression(Node N) {
  if (!N)
    return {};
  Level Here(S);
  if (Here.isTooDeep())
    return tooDeep(N);
  // An operand that is missing must not read as an absent child.
  auto Operand = [&](syntax::Field Field) {
    Draft D = expression(N.child(Field));
    return D ? D : add(Kind::Unknown, N, {}, "unparsed");
  };
  switch (kind(N)) {
  case Syntax::Identifier:
  case Syntax::Qualified:
  case Syntax::Template:
  case Syntax::Primitive:
    return name(N);
  case Syntax::Number:
    return number(N);
  case Syntax::String:
    return string(N);
  case Syntax::UserLiteral:
    return expression(N.named(0));
  case Syntax::Constant:
    return add(Kind::Constant, N, {},
               isOneOf(text(N), {"true", "TRUE"}) ? "true" : "false");
  case Syntax::Null:
    return add(Kind::Constant, N, {}, "none");
  case Syntax::Parentheses:
    return kind(N.named(0)) == Syntax::Block ? unknown(N, "statements")
                                             : expression(N.named(0));
  case Syntax::Assignment:
    return add(Kind::Assign, N, {Operand(F.Left), Operand(F.Right)}, {},
               assignmentOperator(text(N.child(F.Operator))));
  case Syntax::Binary:
    return binary(N);
  case Syntax::Comma:
    return commas(N);
  case Syntax::Unary:
    return unary(N);
  case Syntax::Update: {
    Node Operator = N.child(F.Operator);
    return add(Kind::Assign, N,
               {Operand(F.Argument), add(Kind::Number, Operator, {}, "1")}, {},
               text(Operator) == "++" ? Op::Add : Op::Sub,
               Operator == *N.children().begin() ? 0 : ir::flag::Postfix);
  }
  case Syntax::Conditional: {
    Draft Test = Operand(F.Condition);
    Draft Then = expression(N.child(F.Consequence));
    return add(Kind::Conditional, N,
               {Test, Then ? Then : Test, Operand(F.Alternative)});
  }
  case Syntax::Cast:
    return add(Kind::Cast, N, {type(N.child(F.Type)), Operand(F.Value)});
  case Syntax::Call:
    return call(N);
  case Syntax::Subscript: {
    Drafts Parts{Operand(F.Argument)};
    expressions(N.child(F.Indices), Parts);
    // `t[]`, as in a lambda's or a declarator's place, has no index.
    Parts.resize(std::max<size_t>(Parts.size(), 2));
    return add(Kind::Index, N, Parts);
  }
  case Syntax::Member: {
    Drafts Parts{Operand(F.Argument)};
    std::string Member = nameOf(N.child(F.Field), &Parts);
    uint32_t Next = tokens(N).End;
    if (C[Next] == "<" && C.token(Next).Begin < Extent.End &&
        Text[PrefixLength + C.token(Next).Begin - Extent.Begin] == ' ') {
      Fragment Hidden(S, C, {Next, C.afterAngles(Next)}, "using _=_", ";");
      Hidden.expressions(Hidden.first(Syntax::TemplateArguments), Parts);
    }
    return add(Kind::Attribute, N, Parts, Member.substr(Member.rfind(':') + 1));
  }
  case Syntax::List: {
    Drafts Elements;
    expressions(N, Elements);
    return add(Kind::List, N, Elements);
  }
  case Syntax::Designated:
    return Operand(F.Value);
  case Syntax::Construction: {
    Drafts Arguments;
    expressions(N.child(F.Value), Arguments);
    Node Type = N.child(F.Type);
    return construct(S.B, range(N),
                     kind(Type) == Syntax::TypeDescriptor ? type(Type)
                                                          : type(N, {}),
                     std::move(Arguments));
  }
  case Syntax::New:
    return allocation(N);
  case Syntax::Delete:
    return add(Kind::Delete, N, {expression(N.named(0))});
  case Syntax::Lambda:
    return lambda(N);
  case Syntax::Size:
    return size(N);
  case Syntax::Pack:
    return add(Kind::Star, N, {expression(N.named(0))});
  case Syntax::TypeDescriptor:
    // The grammar takes the `N` of `f<N>` for a type.
    if (Span Word = tokens(N); Word.End == Word.First + 1 &&
                               kind(N.child(F.Type)) == Syntax::Identifier &&
                               !S.TypeNames.contains(text(N)))
      return name(N.child(F.Type));
    return type(N);
  default:
    return unknown(N, N.isError() ? "unparsed" : "expression");
  }
}

void Fragment::expressions(Node List, Drafts &Out) {
  for (Node Child : List.children())
    if (Child.isNamed())
      if (Draft D = expression(Child))
        Out.push_back(D);
}

Draft Fragment::unknown(Node N, std::string_view What) {
  Drafts Parts;
  if (kind(N) == Syntax::Block)
    Parts.push_back(block(N));
  else
    for (Node Child : N.children())
      statement(Child, Parts);
  return add(Kind::Unknown, N, Parts, What);
}

std::string Fragment::nameOf(Node N, Drafts *Arguments) {
  std::string Name;
  for (; kind(N) == Syntax::Qualified; N = N.child(F.Name)) {
    Node Part = N.child(F.Scope);
    if (kind(Part) == Syntax::Template)
      Part = Part.child(F.Name);
    if (Part)
      Name.append(kind(Part) == Syntax::Auto ? "auto" : text(Part))
          .append("::");
  }
  if (kind(N) == Syntax::Template) {
    if (Arguments)
      expressions(N.child(F.Arguments), *Arguments);
    N = N.child(F.Name);
  }
  for (char Letter : text(N))
    if (Letter != ' ')
      Name += Letter;
  return Name;
}

Draft Fragment::name(Node N) {
  if (text(N) == "_" && written(N) != "_")
    return add(Kind::Unknown, N, {}, written(N) == "{" ? "table" : "asm");
  Drafts Arguments;
  std::string Name = nameOf(N, &Arguments);
  if (Name.empty())
    return add(Kind::Unknown, N, {}, "unparsed");
  return add(Kind::Name, N, Arguments, Name);
}

Draft Fragment::number(Node N) {
  // The grammar takes a sign as part of the number.
  const Token &Digits = C.token(tokens(N).End - 1);
  Draft Value =
      S.B.add(Kind::Number, Digits.range(), {}, numberValue(Digits.Text));
  return text(N).starts_with('-') ? add(Kind::Unary, N, {Value}, {}, Op::Neg)
                                  : Value;
}

Draft Fragment::string(Node N) {
  std::string Value;
  for (Span Parts = tokens(N); !Parts.empty(); ++Parts.First)
    if (C.token(Parts.First).Kind == TokenKind::String)
      Value += stringValue(C[Parts.First]);
  return add(Kind::String, N, {}, shortened(Value));
}

Draft Fragment::size(Node N) {
  Drafts Measured;
  // The grammar reads `sizeof(T)` as the size of a variable.
  Node Inner = N.child(F.Value).named(0);
  if (written(N) == "sizeof" && N.child(F.Type))
    Measured.push_back(type(N.child(F.Type)));
  else if (kind(N.child(F.Value)) == Syntax::Parentheses &&
           kind(Inner) == Syntax::Identifier &&
           S.TypeNames.contains(text(Inner)))
    Measured.push_back(add(Kind::Type, Inner, {}, text(Inner)));
  return add(Kind::Unknown, N, Measured, "sizeof");
}

Draft Fragment::unary(Node N) {
  Draft Operand = expression(N.child(F.Argument));
  Op O = unaryOperator(text(N.child(F.Operator)));
  return O == Op::None ? Operand : add(Kind::Unary, N, {Operand}, {}, O);
}

Draft Fragment::binary(Node N) {
  // A long sum nests to the left, and is walked without recursion.
  std::vector<Node> Chain;
  for (; kind(N) == Syntax::Binary; N = N.child(F.Left))
    Chain.push_back(N);
  Draft Left = expression(N);
  for (; !Chain.empty(); Chain.pop_back()) {
    Node Operator = Chain.back().child(F.Operator);
    Op O = binaryOperator(text(Operator));
    if (O == Op::Gt && written(Operator) == "<")
      O = Op::Lt;
    Left = add(Kind::Binary, Chain.back(),
               {Left, expression(Chain.back().child(F.Right))}, {}, O);
  }
  return Left;
}

/// The grammar nests these to the right, and the language to the left.
Draft Fragment::commas(Node N) {
  uint32_t Begin = range(N).Begin;
  Draft Left = expression(N.child(F.Left));
  while (kind(N) == Syntax::Comma) {
    N = N.child(F.Right);
    Node Next = kind(N) == Syntax::Comma ? N.child(F.Left) : N;
    Left = S.B.add(Kind::Binary, {Begin, std::max(Begin, range(Next).End)},
                   {Left, expression(Next)}, {}, Op::Comma);
  }
  return Left;
}

Draft Fragment::call(Node N) {
  Node Callee = N.child(F.Function);
  Node Arguments = N.child(F.Arguments);
  if (kind(Callee) == Syntax::Template &&
      isOneOf(text(Callee.child(F.Name)), {"static_cast", "reinterpret_cast",
                                           "const_cast", "dynamic_cast"}))
    return add(Kind::Cast, N,
               {type(Callee.child(F.Arguments).named(0)),
                expression(Arguments.named(0))});
  if (text(Callee) == "assert")
    return add(Kind::Assert, N, {expression(Arguments.named(0))});
  if (text(Callee) == "unsigned" && Arguments.named(0))
    return add(Kind::Cast, N,
               {add(Kind::Type, Callee, {}, "unsigned int"),
                expression(Arguments.named(0))});
  if ((kind(Callee) == Syntax::Primitive || isTypeKeyword(text(Callee))) &&
      Arguments.named(0))
    return add(Kind::Cast, N,
               {add(Kind::Type, Callee, {}, text(Callee)),
                expression(Arguments.named(0))});

  // `Real(i)` converts, though the header that defines `Real` is missing.
  bool Converts = kind(Callee) == Syntax::Identifier &&
                  S.TypeNames.contains(text(Callee)) &&
                  !looksLikeMacro(text(Callee)) && Arguments.named(0) &&
                  !Arguments.named(1);
  Drafts Parts{Converts ? add(Kind::Type, Callee, {}, text(Callee))
                        : expression(Callee)};
  Node Configuration = childOf(N, Syntax::Launch);
  if (Configuration) {
    Drafts Sizes;
    expressions(Configuration, Sizes);
    Parts.push_back(add(Kind::Tuple, Configuration, Sizes));
  }
  expressions(Arguments, Parts);
  return add(Configuration ? Kind::Launch : Kind::Call, N, Parts);
}

Draft Fragment::allocation(Node N) {
  Node Extent = N.child(F.Declarator);
  Declarator Stars;
  if (Extent && C[tokens(Extent).First - 1] == "*")
    Stars.Flags = ir::flag::Pointer;
  Draft Type = type(N, Stars);
  if (Extent)
    return add(Kind::Call, N,
               {add(Kind::Name, N, {}, "new"), Type,
                expression(Extent.child(F.Length))});
  std::string Name(S.B.name(Type));
  Drafts Parts{S.B.add(Kind::Name, range(N), S.B.children(Type), Name)};
  expressions(N.child(F.Arguments), Parts);
  return add(Kind::Call, N, Parts);
}

Draft Fragment::lambda(Node N) {
  Node List = N.child(F.Declarator).child(F.Parameters);
  Span Head{tokens(N).First, tokens(N.child(F.Body)).First};
  uint16_t Flags = ir::flag::Fallback;
  Flags |= C.contains(Head, "__device__") ? ir::flag::Device : 0;
  Flags |= C.contains(Head, "__host__") ? ir::flag::Host : 0;
  return add(Kind::Function, N,
             {add(Kind::Tuple, List ? List : N, parameters(List)), Draft(),
              add(Kind::Tuple, N), block(N.child(F.Body))},
             {}, Op::None, Flags);
}

} // namespace seamscan::fallback

#include "matchers/python/Lowering.h"

#include "llvm/ADT/STLExtras.h"

namespace seamscan::python {

using Draft = Lowering::Draft;

void Lowering::statements(Node Block, Drafts &Out) {
  for (Node Child : Block.children())
    if (Child.isNamed())
      statement(Child, Out);
}

Draft Lowering::block(Node N) {
  Drafts Body;
  statements(N, Body);
  return B.add(Kind::Block, range(N), Body);
}

void Lowering::statement(Node N, Drafts &Out) {
  switch (V.form(N)) {
  case Form::ExpressionStatement:
    if (Draft Lowered = expressionStatement(N))
      Out.push_back(Lowered);
    return;
  case Form::If:
    return Out.push_back(branch(N));
  case Form::For:
    Out.push_back(
        B.add(Kind::ForEach, range(N),
              {expression(N.child(V.Left)), expression(N.child(V.Right)),
               block(N.child(V.Body))}));
    return loopElse(N, Out);
  case Form::While:
    Out.push_back(
        B.add(Kind::While, range(N),
              {expression(N.child(V.Condition)), block(N.child(V.Body))}));
    return loopElse(N, Out);
  case Form::Break:
    return Out.push_back(B.add(Kind::Break, range(N)));
  case Form::Continue:
    return Out.push_back(B.add(Kind::Continue, range(N)));
  case Form::Pass:
    return;
  case Form::Return:
    return Out.push_back(
        B.add(Kind::Return, range(N), {expression(N.named(0))}));
  case Form::Raise:
    return Out.push_back(
        B.add(Kind::Throw, range(N), {expression(N.named(0))}));
  case Form::Assert:
    return Out.push_back(
        B.add(Kind::Assert, range(N), {expression(N.named(0))}));
  case Form::Delete:
    return Out.push_back(
        V.form(N.named(0)) == Form::Tuple
            ? B.add(Kind::Delete, range(N), B.children(expression(N.named(0))))
            : over(Kind::Delete, N));
  case Form::Global:
    for (Node Name : N.children())
      if (Name.isNamed())
        Out.push_back(B.add(Kind::Global, range(N), {}, text(Name)));
    return;
  case Form::Import:
  case Form::FromImport:
    return imports(N, Out);
  case Form::Function:
  case Form::Class:
    return Out.push_back(definition(N, {}));
  case Form::Decorated:
    return Out.push_back(definition(N.child(V.Definition), N));
  case Form::Try:
    return tryStatement(N, Out);
  case Form::With:
    return Out.push_back(with(N));
  case Form::Match:
    return Out.push_back(match(N));
  case Form::TypeAlias:
    return Out.push_back(B.add(Kind::Alias, range(N),
                               {expression(N.child(V.Right))},
                               text(N.child(V.Left))));
  case Form::Print:
  case Form::Exec: {
    // Python 2's statements are Python 3's calls.
    Node Keyword = *N.children().begin();
    Drafts Parts{B.add(Kind::Name, range(Keyword), {}, text(Keyword))};
    expressions(N, Parts);
    return Out.push_back(B.add(Kind::Call, range(N), Parts));
  }
  default:
    return Out.push_back(B.add(Kind::Unknown, range(N), {}, SyntaxError));
  }
}

Draft Lowering::expressionStatement(Node N) {
  Node First = N.named(0);
  if (First.range().End != N.range().End)
    return over(Kind::Tuple, N);
  if (V.form(First) == Form::String || V.form(First) == Form::Strings)
    return string(First, /*Whole=*/true);
  return expression(First);
}

/// Each `elif` is an If alone in the `else` of the one before.
Draft Lowering::branch(Node N) {
  llvm::SmallVector<Node, 4> Arms{N};
  Draft Else;
  for (Node Clause : N.children()) {
    if (V.form(Clause) == Form::Elif)
      Arms.push_back(Clause);
    else if (V.form(Clause) == Form::Else)
      Else = block(Clause.child(V.Body));
  }
  for (Node Arm : llvm::reverse(Arms)) {
    ir::Range R{range(Arm).Begin, range(N).End};
    Else = B.add(Kind::If, R,
                 {expression(Arm.child(V.Condition)),
                  block(Arm.child(V.Consequence)), Else});
    if (Arm != N)
      Else = B.add(Kind::Block, R, {Else});
  }
  return Else;
}

/// A loop's `else` follows the loop, under a condition that is not modelled.
void Lowering::loopElse(Node Loop, Drafts &Out) {
  if (Node Else = Loop.child(V.Alternative))
    Out.push_back(B.add(Kind::If, range(Else),
                        {B.add(Kind::Unknown, range(Else), {}, "no break"),
                         block(Else.child(V.Body)), Draft()}));
}

void Lowering::tryStatement(Node N, Drafts &Out) {
  Drafts Body, Parts(1);
  Node Finally;
  statements(N.child(V.Body), Body);
  for (Node Clause : N.children()) {
    if (V.form(Clause) == Form::Except)
      Parts.push_back(handler(Clause));
    else if (V.form(Clause) == Form::Else)
      statements(Clause.child(V.Body), Body);
    else if (V.form(Clause) == Form::Finally)
      Finally = Clause.named(0);
  }
  Parts[0] = B.add(Kind::Block, range(N.child(V.Body)), Body);
  Out.push_back(B.add(Kind::Try, range(N), Parts));
  statements(Finally, Out);
}

/// The block is named after what it catches.
Draft Lowering::handler(Node N) {
  Node Caught = N.child(V.Value), Bound = N.child(V.Alias);
  if (V.form(Caught) == Form::As) {
    Bound = Caught.child(V.Alias);
    Caught = Caught.named(0);
  }
  Drafts Body;
  if (Bound)
    Body.push_back(B.add(Kind::Assign, range(Bound),
                         {expression(Bound), B.add(Kind::Unknown, range(Bound),
                                                   {}, "exception")}));
  for (Node Child : N.children())
    if (V.form(Child) == Form::Block)
      statements(Child, Body);
  return B.add(Kind::Block, range(N), Body, text(Caught));
}

Draft Lowering::withItem(Node N) {
  Draft Item = expression(N);
  if (V.form(N) != Form::Conditional || B.children(Item).size() != 3)
    return Item;
  // The grammar reads `a if c else b as x` as `a if c else (b as x)`.
  Drafts Parts(B.children(Item).begin(), B.children(Item).end());
  if (V.form(N.named(2)) != Form::As)
    return Item;
  Draft Target = B.children(Parts[2])[0];
  Parts[2] = B.children(Parts[2])[1];
  return B.add(Kind::Assign, range(N),
               {Target, B.add(Kind::Conditional, range(N), Parts)});
}

Draft Lowering::with(Node N) {
  Node Clause = N.named(0);
  Drafts Items;
  for (Node Item : Clause.children()) {
    Node Value = Item.child(V.Value);
    if (V.form(Value) == Form::Tuple)
      expressions(Value, Items); // `with (a as x,):`
    else if (Value)
      Items.push_back(withItem(Value));
  }
  return B.add(
      Kind::With, range(N),
      {B.add(Kind::Tuple, range(Clause), Items), block(N.child(V.Body))});
}

/// In `Point(x=0, y=[a, *b], z=Color.RED) as p` these are a, b and p.
void Lowering::bindCaptures(Node Pattern, Drafts &Out) {
  Form F = V.form(Pattern);
  if (F == Form::Identifier && text(Pattern) != "_")
    return Out.push_back(
        B.add(Kind::Assign, range(Pattern),
              {expression(Pattern),
               B.add(Kind::Unknown, range(Pattern), {}, "capture")}));
  if (F == Form::DottedName && Pattern.named(1))
    return;
  bool Labelled = F == Form::ClassPattern || F == Form::KeywordPattern;
  for (Node Child : Pattern.children())
    if (!Labelled || Child != Pattern.named(0))
      bindCaptures(Child, Out);
}

Draft Lowering::match(Node N) {
  Drafts Subjects;
  for (Node Child : N.children())
    if (Child.field() == V.Subject)
      Subjects.push_back(expression(Child));
  Drafts Parts{tupleOrOnly(N, Subjects)};
  for (Node Case : N.child(V.Body).children()) {
    Drafts Body;
    for (Node Pattern : Case.children())
      if (Pattern.field() == 0)
        bindCaptures(Pattern, Body);
    if (Node Guard = Case.child(V.Guard))
      Body.push_back(B.add(Kind::If, {range(Guard).Begin, range(Case).End},
                           {expression(Guard.named(0)),
                            block(Case.child(V.Consequence)), Draft()}));
    else
      statements(Case.child(V.Consequence), Body);
    Parts.push_back(B.add(Kind::Block, range(Case), Body));
  }
  return B.add(Kind::Switch, range(N), Parts);
}

/// Without the blanks that `a . b` may have.
std::string Lowering::dottedName(Node N) const {
  std::string Name;
  for (Node Part : N.subtree())
    if (Part.children().empty())
      Name += text(Part);
  return Name;
}

void Lowering::imports(Node N, Drafts &Out) {
  std::string From;
  if (V.form(N) == Form::FromImport)
    From = N.child(V.ModuleName) ? dottedName(N.child(V.ModuleName))
                                 : "__future__";
  std::string Prefix = From.empty() || From.back() == '.' ? From : From + '.';
  auto Bind = [&](std::string_view Local, Node At, std::string_view Target) {
    Out.push_back(B.add(Kind::Import, range(N),
                        {B.add(Kind::String, range(At), {}, Target)}, Local));
  };
  for (Node Item : N.children()) {
    if (V.form(Item) == Form::Wildcard) {
      Bind("*", Item, From);
    } else if (V.form(Item) == Form::AliasedImport) {
      Bind(text(Item.child(V.Alias)), Item,
           Prefix + dottedName(Item.child(V.Name)));
    } else if (Item.field() == V.Name) {
      std::string_view Local = text(Item.named(0));
      Bind(Local, Item, Prefix + std::string(Local));
    }
  }
}

uint16_t Lowering::damageFlag(Node N) const {
  ir::Range R = range(N);
  auto First = llvm::partition_point(Program.Damages, [&](const Damage &D) {
    return D.Source.Begin < R.Begin;
  });
  return First != Program.Damages.end() && First->Source.Begin < R.End
             ? ir::flag::Damaged
             : 0;
}

/// Its range starts at `def` or `class`, after any decorators.
Draft Lowering::definition(Node N, Node Decorated) {
  Node Name = N.child(V.Name);
  Drafts Parts;
  for (Node Decorator : Decorated.children())
    if (Decorator != N)
      Parts.push_back(expression(Decorator.named(0)));
  Draft Decorators =
      B.add(Kind::Tuple,
            Parts.empty() ? range(Name) : span(Parts[0], Parts.back()), Parts);
  if (V.form(N) == Form::Class) {
    Node Bases = N.child(V.Superclasses);
    return B.add(
        Kind::Class, range(N),
        {Bases ? over(Kind::Tuple, Bases) : B.add(Kind::Tuple, range(Name)),
         Decorators, block(N.child(V.Body))},
        text(Name));
  }
  return B.add(Kind::Function, range(N),
               {parameters(N.child(V.Parameters), N),
                expression(N.child(V.ReturnType)), Decorators,
                block(N.child(V.Body))},
               text(Name), ir::Op::None, damageFlag(Decorated ? Decorated : N));
}

Draft Lowering::parameters(Node List, Node Owner) {
  Drafts All;
  uint16_t Later = 0;
  for (Node Parameter : List.children()) {
    Form F = V.form(Parameter);
    if (F == Form::KeywordSeparator)
      Later = ir::flag::ByKeyword;
    if (!Parameter.isNamed() || F == Form::KeywordSeparator ||
        F == Form::PositionalSeparator)
      continue;
    // Only a parameter with a type or a default has no form of its own.
    Node Name = F == Form::Other ? Parameter.named(0) : Parameter;
    uint16_t Flags = Later;
    if (V.form(Name) == Form::Star || V.form(Name) == Form::DoubleStar) {
      Later = ir::flag::ByKeyword;
      Flags = ir::flag::Variadic | (V.form(Name) == Form::Star ? 0 : Later);
      Name = Name.named(0);
    }
    All.push_back(B.add(Kind::Declare, range(Parameter),
                        {expression(Parameter.child(V.Type)),
                         expression(Parameter.child(V.Value))},
                        text(Name), ir::Op::None, Flags));
  }
  return B.add(Kind::Tuple, range(List ? List : Owner), All);
}

} // namespace seamscan::python

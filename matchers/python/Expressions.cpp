#include "matchers/python/Lowering.h"

#include "llvm/ADT/STLExtras.h"

namespace seamscan::python {

using Draft = Lowering::Draft;
using ir::Op;

void Lowering::expressions(Node Parent, Drafts &Out) {
  for (Node Child : Parent.children())
    if (Child.isNamed())
      Out.push_back(expression(Child));
}

/// A node over the expressions among N's children.
Draft Lowering::over(Kind K, Node N, std::string_view Name) {
  Drafts Children;
  expressions(N, Children);
  return B.add(K, range(N), Children, Name);
}

/// Items are children of N, and a comma there makes them a tuple.
Draft Lowering::tupleOrOnly(Node N, const Drafts &Items) {
  bool HasComma = false;
  for (Node Child : N.children())
    HasComma |= V.form(Child) == Form::Comma;
  if (Items.size() == 1 && !HasComma)
    return Items[0];
  bool Bare = V.form(N) != Form::Tuple && !Items.empty();
  return B.add(Kind::Tuple, Bare ? span(Items[0], Items.back()) : range(N),
               Items);
}

/// A node whose text starts with its first child. In `[*f(x)]` the grammar
/// binds the star to `f`, so a star there is moved outside the whole.
Draft Lowering::headedBy(Kind K, ir::Range R, Drafts Children,
                         std::string_view Name, Op O) {
  if (!is(Children[0], Kind::Star))
    return B.add(K, R, Children, Name, O);
  Children[0] = B.children(Children[0])[0];
  Draft Inner = B.add(K, {R.Begin + 1, R.End}, Children, Name, O);
  return B.add(Kind::Star, R, {Inner});
}

Draft Lowering::expression(Node N) {
  if (!N)
    return {};
  switch (V.form(N)) {
  case Form::Identifier:
    return B.add(Kind::Name, range(N), {}, text(N));
  case Form::Attribute:
    return headedBy(Kind::Attribute, range(N), {expression(N.named(0))},
                    text(N.named(1)));
  case Form::Call:
    return call(N);
  case Form::Subscript:
  case Form::GenericType:
    return subscript(N);
  case Form::Slice:
    return slice(N);
  case Form::Assignment:
    return assignment(N);
  case Form::Walrus:
    return over(Kind::Assign, N);
  case Form::As:
    return B.add(Kind::Assign, range(N),
                 {expression(N.child(V.Alias)), expression(N.named(0))});
  case Form::Binary:
  case Form::UnionType:
    return binary(N);
  case Form::Unary:
    return unary(N);
  case Form::Not:
    return B.add(Kind::Unary, range(N), {expression(N.named(0))}, {}, Op::Not);
  case Form::Comparison:
    return comparison(N);
  case Form::Conditional:
    return conditional(N);
  case Form::Parentheses:
    // An alias of the grammar's can stand for a name, with no child.
    return N.named(0) ? expression(N.named(0))
                      : B.add(Kind::Name, range(N), {}, text(N));
  case Form::Keyword:
    return B.add(Kind::Keyword, range(N), {expression(N.child(V.Value))},
                 text(N.child(V.Name)));
  case Form::Star:
    return B.add(Kind::Star, range(N), {expression(N.named(0))});
  case Form::DoubleStar:
    return B.add(Kind::Star, range(N), {expression(N.named(0))}, {}, Op::None,
                 ir::flag::ByKeyword);
  case Form::Tuple: {
    Drafts Items;
    expressions(N, Items);
    return tupleOrOnly(N, Items);
  }
  case Form::Pair:
  case Form::ListPattern:
    return over(Kind::Tuple, N);
  case Form::List:
    return over(Kind::List, N);
  case Form::Set:
    return over(Kind::Set, N);
  case Form::Dict:
    return dictionary(N);
  case Form::ListComprehension:
    return comprehension(N, "list");
  case Form::SetComprehension:
    return comprehension(N, "set");
  case Form::DictComprehension:
    return comprehension(N, "dict");
  case Form::Generator:
    return comprehension(N, "generator");
  case Form::Lambda:
    return lambda(N);
  case Form::Yield:
    return yield(N);
  case Form::Await:
    return over(Kind::Unknown, N, "await");
  case Form::Number:
    return number(N);
  case Form::String:
  case Form::Strings:
    return string(N, /*Whole=*/false);
  case Form::True:
    return B.add(Kind::Constant, range(N), {}, "true");
  case Form::False:
    return B.add(Kind::Constant, range(N), {}, "false");
  case Form::None:
    return B.add(Kind::Constant, range(N), {}, "none");
  case Form::Ellipsis:
    return B.add(Kind::Constant, range(N), {}, "...");
  default:
    return B.add(Kind::Unknown, range(N), {}, SyntaxError);
  }
}

/// Empty for a bare annotation of anything but a name.
Draft Lowering::assignment(Node N) {
  Node Target = N.child(V.Left), Type = N.child(V.Type);
  Draft Value = expression(N.child(V.Right));
  if (Type && V.form(Target) == Form::Identifier)
    return B.add(Kind::Declare, range(N), {expression(Type), Value},
                 text(Target));
  if (!Value)
    return {};
  return B.add(Kind::Assign, range(N), {expression(Target), Value}, {},
               V.op(N.child(V.Operator)));
}

Draft Lowering::binary(Node N) {
  Op O = V.form(N) == Form::UnionType ? Op::BitOr : V.op(N.child(V.Operator));
  if (O == Op::BitAnd)
    return bitwise(N);
  return headedBy(Kind::Binary, range(N),
                  {expression(N.named(0)), expression(N.named(1))}, {}, O);
}

/// The grammar binds `^` tighter than `&`, and Python the other way round. So a
/// run of the two is taken apart and grouped again.
Draft Lowering::bitwise(Node N) {
  struct Part {
    Draft Value;
    /// With any parentheses, which the value's own range leaves out.
    ir::Range Source;
  };
  auto Join = [&](Part Left, Op O, Part Right) {
    ir::Range R{Left.Source.Begin, Right.Source.End};
    return !Left.Value ? Right
                       : Part{headedBy(Kind::Binary, R,
                                       {Left.Value, Right.Value}, {}, O),
                              R};
  };
  Part Xors, Ands;
  for (llvm::SmallVector<Node> Pending{N}; !Pending.empty();) {
    Node Next = Pending.pop_back_val();
    Op O = V.op(Next.child(V.Operator));
    if (V.form(Next) == Form::Binary && (O == Op::BitAnd || O == Op::BitXor))
      Pending.append(
          {Next.child(V.Right), Next.child(V.Operator), Next.child(V.Left)});
    else if (Next.isNamed())
      Ands = Join(Ands, Op::BitAnd, {expression(Next), range(Next)});
    else if (V.op(Next) == Op::BitXor)
      Xors = Join(Xors, Op::BitXor, std::exchange(Ands, {}));
  }
  return Join(Xors, Op::BitXor, Ands).Value;
}

Draft Lowering::unary(Node N) {
  Draft Operand = expression(N.named(0));
  std::string_view Sign = text(N.child(V.Operator));
  if (Sign == "+")
    return Operand;
  if (Sign == "*")
    return B.add(Kind::Star, range(N), {Operand});
  return B.add(Kind::Unary, range(N), {Operand}, {},
               Sign == "-" ? Op::Neg : Op::BitNot);
}

Draft Lowering::comparison(Node N) {
  Draft All, Left;
  uint32_t LeftBegin = 0;
  bool LeftRepeats = false;
  Op O = Op::None;
  for (Node Child : N.children()) {
    if (!Child.isNamed()) {
      O = V.op(Child);
      if (All)
        ++Repeats;
      // Repeating what itself repeats would grow exponentially.
      if (All && LeftRepeats)
        Left =
            B.add(Kind::Unknown, B.data(Left).Source, {}, "repeated operand");
      continue;
    }
    unsigned Before = Repeats;
    Draft Right = expression(Child);
    LeftRepeats = Repeats != Before;
    ir::Range R = range(Child);
    if (Left) {
      Draft Test =
          headedBy(Kind::Binary, {LeftBegin, R.End}, {Left, Right}, {}, O);
      All = All ? headedBy(Kind::Binary, {range(N).Begin, R.End}, {All, Test},
                           {}, Op::And)
                : Test;
    }
    Left = Right;
    LeftBegin = R.Begin;
  }
  return All;
}

Draft Lowering::conditional(Node N) {
  Node Then = N.named(0);
  // The grammar reads `x := a if c else b` as `(x := a) if c else b`.
  bool Binds = V.form(Then) == Form::Walrus;
  Node Value = Binds ? Then.child(V.Value) : Then;
  Draft First = expression(Value);
  bool Unpacks = is(First, Kind::Star);
  Draft Whole =
      B.add(Kind::Conditional, {range(Value).Begin, range(N).End},
            {expression(N.named(1)), Unpacks ? B.children(First)[0] : First,
             expression(N.named(2))});
  if (Binds)
    return B.add(Kind::Assign, range(N), {expression(Then.named(0)), Whole});
  return Unpacks ? B.add(Kind::Star, range(N), {Whole}) : Whole;
}

Draft Lowering::call(Node N) {
  Drafts Parts{expression(N.named(0))};
  Node Arguments = N.named(1);
  if (V.form(Arguments) == Form::Generator)
    Parts.push_back(expression(Arguments));
  else
    expressions(Arguments, Parts);
  return headedBy(Kind::Call, range(N), std::move(Parts));
}

Draft Lowering::subscript(Node N) {
  Drafts Parts;
  if (V.form(N) == Form::GenericType) {
    Parts.push_back(expression(N.named(0)));
    expressions(N.named(1), Parts);
  } else {
    expressions(N, Parts);
  }
  // `a[(i, j)]` is `a[i, j]`.
  if (Parts.size() == 2 && is(Parts[1], Kind::Tuple) &&
      !B.children(Parts[1]).empty()) {
    std::span<const Draft> Indices = B.children(Parts.pop_back_val());
    Parts.append(Indices.begin(), Indices.end());
  }
  return headedBy(Kind::Index, range(N), std::move(Parts));
}

Draft Lowering::slice(Node N) {
  Draft Bounds[3];
  unsigned Colons = 0;
  for (Node Child : N.children()) {
    if (V.form(Child) == Form::Colon)
      ++Colons;
    else
      Bounds[std::min(Colons, 2U)] = expression(Child);
  }
  return B.add(Kind::Slice, range(N), Bounds);
}

/// `**other` is a Star under an Empty key.
Draft Lowering::dictionary(Node N) {
  Drafts Parts;
  for (Node Entry : N.children()) {
    if (V.form(Entry) == Form::Pair)
      Parts.append({expression(Entry.named(0)), expression(Entry.named(1))});
    else if (Entry.isNamed())
      Parts.append({Draft(), expression(Entry)});
  }
  return B.add(Kind::Dict, range(N), Parts);
}

Draft Lowering::comprehension(Node N, std::string_view Name) {
  Node Element = N.child(V.Body);
  llvm::SmallVector<Node, 4> Clauses;
  for (Node Child : N.children())
    if (Child.isNamed() && Child != Element)
      Clauses.push_back(Child);
  Draft Inner = B.add(Kind::Yield, range(Element), {expression(Element)});
  for (Node Clause : llvm::reverse(Clauses)) {
    Draft Body = B.add(Kind::Block, range(Element), {Inner});
    if (V.form(Clause) != Form::ForClause) {
      Inner = B.add(Kind::If, range(Clause),
                    {expression(Clause.named(0)), Body, Draft()});
      continue;
    }
    Drafts Items;
    for (Node Item : Clause.children())
      if (Item.isNamed() && Item.field() == V.Right)
        Items.push_back(expression(Item));
    Inner = B.add(
        Kind::ForEach, range(Clause),
        {expression(Clause.child(V.Left)), tupleOrOnly(Clause, Items), Body});
  }
  return B.add(Kind::Comprehension, range(N), {Inner}, Name);
}

Draft Lowering::lambda(Node N) {
  Node Body = N.child(V.Body);
  Draft Result = B.add(Kind::Return, range(Body), {expression(Body)});
  return B.add(Kind::Function, range(N),
               {parameters(N.child(V.Parameters), N), Draft(),
                B.add(Kind::Tuple, range(N)),
                B.add(Kind::Block, range(Body), {Result})},
               {}, Op::None, damageFlag(N));
}

/// `yield from a` yields a Star.
Draft Lowering::yield(Node N) {
  Draft Value = expression(N.named(0));
  for (Node Child : N.children())
    if (V.form(Child) == Form::From)
      Value = B.add(Kind::Star, range(N.named(0)), {Value});
  return B.add(Kind::Yield, range(N), {Value});
}

} // namespace seamscan::python

// Numbers and their operators, with the promotions that Warp does not make.

#include "lib/prototype/Fit.h"
#include "lib/prototype/kernel/Writer.h"

#include "llvm/Support/SaveAndRestore.h"

#include <fmt/format.h>

namespace seamscan::prototype {
namespace {

Value infix(const Value &A, std::string_view Sign, const Value &B, Binds Level,
            const Type &Is) {
  // Floats do not associate, and comparisons would chain.
  auto Tighter = static_cast<Binds>(static_cast<int>(Level) + 1);
  return computed(
      fmt::format("{} {} {}",
                  A.operand(Level == Binds::Compare ? Tighter : Level), Sign,
                  B.operand(Tighter)),
      Is, Level, {A, B});
}

std::pair<std::string_view, Binds> signOf(Op O) {
  switch (O) {
  case Op::Add:
    return {"+", Binds::Sum};
  case Op::Sub:
    return {"-", Binds::Sum};
  case Op::Mul:
    return {"*", Binds::Product};
  case Op::Div:
    return {"/", Binds::Product};
  case Op::BitAnd:
    return {"&", Binds::BitAnd};
  case Op::BitOr:
    return {"|", Binds::BitOr};
  case Op::BitXor:
    return {"^", Binds::BitXor};
  case Op::Shl:
    return {"<<", Binds::Shift};
  case Op::Shr:
    return {">>", Binds::Shift};
  case Op::Eq:
    return {"==", Binds::Compare};
  case Op::Ne:
    return {"!=", Binds::Compare};
  case Op::Lt:
    return {"<", Binds::Compare};
  case Op::Le:
    return {"<=", Binds::Compare};
  case Op::Gt:
    return {">", Binds::Compare};
  case Op::Ge:
    return {">=", Binds::Compare};
  default:
    return {"", Binds::Atom};
  }
}

/// Sums and multiples of counters keep different threads apart.
void trackPolynomial(Value &V, Op O, const Value &A, const Value &B) {
  const Motion &L = A.Moves, &R = B.Moves;
  V.Moves.Key = fmt::format("({} {} {})", L.Key, signOf(O).first, R.Key);
  if (O == Op::Mul) {
    V.Moves.Opaque = L.Opaque || R.Opaque || (L.Varies && R.Varies) ||
                     A.integer() == 0 || B.integer() == 0;
    V.Moves.Scaled = V.Moves.Varies;
    return;
  }
  V.Moves.Opaque =
      L.Opaque || R.Opaque || (L.Varies & R.Varies & ~Motion::Serial);
  V.Moves.Scaled = L.Scaled | R.Scaled;
  // In `points[i] - centre` both sides have the same axes.
  if (A.Likelihood + B.Likelihood <= 2 && !A.Origins.empty() &&
      !B.Origins.empty() && std::max(A.Likelihood, B.Likelihood) == 1) {
    V.Origins = A.Origins;
    V.Origins.insert(B.Origins.begin(), B.Origins.end());
    V.Likelihood = 2;
  }
}

std::optional<Value> namedConstant(std::string_view External) {
  if (!External.starts_with("math.") && !External.starts_with("numpy."))
    return std::nullopt;
  std::string_view Name = analysis::lastPart(External);
  const char *Digits = Name == "pi"    ? "3.141592653589793"
                       : Name == "tau" ? "6.283185307179586"
                       : Name == "e"   ? "2.718281828459045"
                       : Name == "inf" ? "wp.inf"
                       : Name == "nan" ? "wp.nan"
                                       : nullptr;
  return Digits ? std::optional(literal(Digits, Type::real())) : std::nullopt;
}

} // namespace

Value Writer::expression(Node N) {
  for (auto &[Source, V] : Operands)
    if (Source == N || sameTree(Source, N))
      return V;
  if (std::string_view Why = whyNotInKernels(N); !Why.empty())
    return block(N, std::string(Why));
  bool IsPolynomial = N.op() == Op::Add || N.op() == Op::Sub ||
                      N.op() == Op::Mul || N.op() == Op::Neg;
  std::string Path = pathOf(N);
  llvm::SaveAndRestore Context(
      InSubscript,
      InSubscript && (IsPolynomial || !Path.empty() || N.is(Kind::Call)));
  switch (N.kind()) {
  case Kind::Number:
    if (std::optional<int64_t> Whole = integerOf(N))
      return literal(*Whole);
    if (N.name().find_first_of(".e") == std::string_view::npos)
      return block(N, "this integer needs more than 64 bits");
    return literal(std::string(N.name()), Type::real());
  case Kind::Constant:
    if (N.name() == "true" || N.name() == "false")
      return literal(N.name() == "true" ? "True" : "False", Type::truth());
    return block(N, "kernels have no `None`");
  case Kind::Index:
    if (Path.empty())
      return subscript(N);
    [[fallthrough]];
  case Kind::Attribute:
    if (N.is(Kind::Attribute) &&
        (Path.empty() || isMetadata(N.name()) || N.name() == "T"))
      return attribute(N);
    [[fallthrough]];
  case Kind::Name: {
    if (std::optional<Value> Constant = namedConstant(Here->In.external(N)))
      return *Constant;
    Value V = variable(N, Path);
    V.Updated =
        Updating && sameTree(N, Updating.Target) ? Updating.By : Op::None;
    return V;
  }
  case Kind::Unary:
    return N.op() == Op::Not ? unary(N, Op::Not, test(N[0]))
                             : unary(N, N.op(), expression(N[0]));
  case Kind::Binary: {
    if (N.op() == Op::And || N.op() == Op::Or)
      return shortCircuit(N, /*AsTest=*/false);
    Value Left = expression(N[0]);
    return binary(N, N.op(), Left, expression(N[1]));
  }
  case Kind::Conditional:
    return choose(
        N, test(N[0]), [&] { return number(N[1]); },
        [&] { return number(N[2]); });
  case Kind::Tuple:
  case Kind::List: {
    std::vector<Value> Parts;
    for (Node Part : N.children())
      Parts.push_back(hold(expression(Part)));
    return sequence(std::move(Parts), N);
  }
  case Kind::Call:
    return call(N);
  case Kind::String:
    return block(N, "kernels have no text");
  default:
    return block(N, "kernels have no such expression");
  }
}

Value Writer::number(Node N) {
  Value V = expression(N);
  return V.rank() == 0
             ? V
             : block(N, "a kernel needs a number here, and this is an array");
}

/// Not converted: Warp refuses a subscript that turns out to be a float or a
/// mask.
Value Writer::index(Node N) {
  llvm::SaveAndRestore Context(InSubscript, true);
  Value V = expression(N);
  if (V.Is == Type::truth())
    return block(
        N, "a mask selects a number of elements that a kernel cannot know");
  return V.rank() == 0 && V.Is.isFloat() ? convert(V, Type::index()) : V;
}

Value Writer::test(Node N) {
  if (N.is(Kind::Binary) && (N.op() == Op::And || N.op() == Op::Or))
    return shortCircuit(N, /*AsTest=*/true);
  return truth(number(N));
}

Value Writer::truth(const Value &V) { return convert(V, Type::truth()); }

/// Evaluates only the side that Test selects, with the statements that it
/// needs.
Value Writer::choose(Node At, const Value &Test,
                     llvm::function_ref<Value()> Then,
                     llvm::function_ref<Value()> Else) {
  auto Aside = [&](llvm::function_ref<Value()> Side) {
    llvm::SaveAndRestore Own(Here->Lines, {});
    llvm::SaveAndRestore Deeper(Here->Indent, Here->Indent + 1);
    Value V = Side();
    return std::pair(V, Here->Lines);
  };
  auto [A, LinesOfA] = Aside(Then);
  auto [B, LinesOfB] = Aside(Else);
  if (A.rank() + B.rank() > 0)
    return block(At, "a kernel cannot choose between arrays");
  Type Is = holding({A, B});
  A = convert(A, Is);
  B = convert(B, Is);
  if (LinesOfA.empty() && LinesOfB.empty()) {
    if (Is == Type::truth() && (B.Code == "False" || A.Code == "True"))
      return B.Code == "False" ? infix(Test, "and", A, Binds::And, Is)
                               : infix(Test, "or", B, Binds::Or, Is);
    Value V = computed(fmt::format("{} if {} else {}", A.operand(Binds::Or),
                                   Test.operand(Binds::Or), B.Code),
                       Is, Binds::Choice, {A, B});
    V.Moves.Opaque = true;
    return V;
  }
  std::string Name = fresh("t");
  line(fmt::format("{} = {}(0)", Name, spell(Is)));
  auto Arm = [&](const std::string &Head, const std::vector<std::string> &Lines,
                 const Value &V) {
    nested(Head, [&] {
      llvm::append_range(Here->Lines, Lines);
      line(Name + " = " + V.Code);
    });
  };
  Arm("if " + Test.Code, LinesOfA, A);
  Arm("else", LinesOfB, B);
  return {.Code = Name, .Is = Is, .IsStable = true, .Moves = {.Opaque = true}};
}

Value Writer::shortCircuit(Node N, bool AsTest) {
  Value Left = AsTest ? test(N[0]) : number(N[0]);
  bool IsAnd = N.op() == Op::And;
  Left = Left.Is == Type::truth() ? Left : hold(Left);
  auto Kept = [&] {
    return Left.Is == Type::truth() ? literal(IsAnd ? "False" : "True", Left.Is)
                                    : Left;
  };
  auto Right = [&] { return AsTest ? test(N[1]) : number(N[1]); };
  return IsAnd ? choose(N, truth(Left), Right, Kept)
               : choose(N, truth(Left), Kept, Right);
}

Value Writer::attribute(Node N) {
  llvm::SaveAndRestore Context(InSubscript, false);
  if (!llvm::is_contained({"shape", "size", "T"}, N.name()))
    return block(N, "kernels have no objects with attributes such as " +
                        quoted(N));
  Componentwise = false;
  Value Array = expression(N[0]);
  if (!needRank(Array, 1, N[0]))
    return {.Code = "?"};
  if (N.name() == "shape")
    return sequence(Array.Extents, N);
  if (N.name() == "size") {
    Value Size = Array.Extents[0];
    for (const Value &Extent : llvm::drop_begin(Array.Extents))
      Size = arithmetic(N, Op::Mul, Size, Extent);
    return Size;
  }
  Value Turned = Array;
  Turned.Code.clear();
  std::ranges::reverse(Turned.Extents);
  Turned.At = [this, Array](Subscripts P) {
    return at(Array, std::vector(P.rbegin(), P.rend()));
  };
  if (Array.Locate)
    Turned.Locate = [Array](Subscripts P) {
      return Array.Locate(std::vector(P.rbegin(), P.rend()));
    };
  return Turned;
}

Value Writer::unary(Node At, Op O, const Value &V) {
  if (V.rank() > 0)
    return map({V},
               [=, this](Subscripts Each) { return unary(At, O, Each[0]); });
  if (O == Op::Not)
    return computed("not " + V.operand(Binds::Not), V.Is, Binds::Not, V);
  if (O == Op::Neg && V.IsLiteral && V.Is != Type::truth())
    return literal(V.Code.starts_with('-') ? V.Code.substr(1) : "-" + V.Code,
                   V.Is);
  // `~` negates one of NumPy's truth values, and gives -1 or -2 for Python's.
  if (O == Op::BitNot && V.Is == Type::truth() && !InArrays && !Around.Compiled)
    return block(At, "`~` means one thing for Python's truth values and "
                     "another for NumPy's");
  if (O == Op::BitNot)
    return computed(callOf("py.invert", convert(V, V.Is)), V.Is, Binds::Atom,
                    V);
  Type Is = V.Is == Type::truth() ? Type::integer()
            : Around.Compiled && !InArrays && V.Is.hasDtype()
                ? V.Is | Type::sum()
                : V.Is;
  Value Negated =
      computed("-" + convert(V, Is).operand(Binds::Atom), Is, Binds::Sign, V);
  Negated.Moves.Opaque = V.Moves.Opaque;
  return Negated;
}

Value Writer::binary(Node At, Op O, const Value &A, const Value &B) {
  if (O == Op::MatMul)
    return dot(At, A, B);
  if (O == Op::Is || O == Op::IsNot)
    return block(At, "kernels have no `is`");
  if (O == Op::In || O == Op::NotIn) {
    Value Any = literal("False", Type::truth());
    for (const Value &Part : B.Parts)
      Any = Part.rank() + A.rank() > 0
                ? block(At, "kernels cannot compare tuples")
                : infix(Any, "or", compare(Op::Eq, A, Part), Binds::Or, Any.Is);
    return O == Op::In ? Any : unary(At, Op::Not, Any);
  }
  if (A.rank() + B.rank() == 0)
    return O >= Op::Eq ? compare(O, A, B) : arithmetic(At, O, A, B);
  auto IsArray = [](const Value &V) { return V.rank() > 0 && V.Parts.empty(); };
  if (!IsArray(A) && !IsArray(B))
    return block(At, "kernels have no operators on lists and tuples");
  return map({A, B}, [=, this](Subscripts Each) {
    return binary(At, O, Each[0], Each[1]);
  });
}

Type Writer::common(Subscripts Values) const {
  Type Is;
  for (const Value &V : Values)
    Is = Is | V.Is;
  // To numba, a Python float is a float64 like any other.
  if (Around.Compiled &&
      llvm::any_of(Values, [](const Value &V) { return V.Is == Type::real(); }))
    return Type::real();
  return Is;
}

/// A type in which each of Values keeps its value.
Type Writer::holding(Subscripts Values) const {
  Type Is = common(Values);
  bool MayNotFit = llvm::any_of(Values, [&](const Value &V) {
    return V.Is != Is && !V.Is.hasDtype() && V.Is != Type::truth() &&
           !(V.integer() >= 0 && V.integer() < 128);
  });
  return MayNotFit && Is.hasDtype() ? Is | Type::wide() : Is;
}

Value Writer::compare(Op O, const Value &A, const Value &B) {
  Type Is = holding({A, B});
  if (Is == Type::truth() && O != Op::Eq && O != Op::Ne)
    Is = Type::index();
  return infix(convert(A, Is), signOf(O).first, convert(B, Is), Binds::Compare,
               Type::truth());
}

Value Writer::arithmetic(Node At, Op O, const Value &A, const Value &B) {
  Type Is = common({A, B});
  bool IsBitwise = O == Op::BitAnd || O == Op::BitOr || O == Op::BitXor;
  if ((IsBitwise || O == Op::Shl || O == Op::Shr) && Is.isFloat())
    return block(At, "a variable here holds integers and floats by turns, and "
                     "in Warp it has one type");
  if (IsBitwise && Is.mayBeTruth())
    return computed(callOf(O == Op::BitAnd  ? "py.bit_and"
                           : O == Op::BitOr ? "py.bit_or"
                                            : "py.bit_xor",
                           {convert(A, Is), convert(B, Is)}),
                    Is, Binds::Atom, {A, B});
  if (Is == Type::truth() && !Around.Compiled)
    return block(At, "arithmetic means one thing for Python's truth values and "
                     "another for NumPy's");
  bool Grows = O == Op::Pow || O == Op::Shl || (O == Op::Mul && !InSubscript);
  if (O == Op::Div ||
      (O == Op::Pow && B.integer() && *B.integer() < 0 && !Around.Compiled))
    Is = Is | Type::floating();
  else if (Is == Type::truth() || (Is == Type::index() && Grows))
    Is = Type::integer();
  else if (Around.Compiled && !InArrays && Is != Type::index())
    Is = Is | Type::sum();

  // numba keeps a float32 that is raised to a whole power.
  if (O == Op::Pow && B.integer() && Around.Compiled && !InArrays &&
      A.Is.hasDtype())
    Is = A.Is | Type::sum();
  if (O == Op::Pow && B.integer() == 2) {
    Value Base = convert(A, Is);
    return computed(callOf("py.square", Base), Is, Binds::Atom, Base);
  }
  Value Left = convert(A, Is), Right = convert(B, Is);
  if (O == Op::FloorDiv || O == Op::Mod || O == Op::Pow)
    return computed(callOf(O == Op::Pow   ? "py.power"
                           : O == Op::Mod ? "py.remainder"
                                          : "py.floor_divide",
                           {Left, Right}),
                    Is, Binds::Atom,
                    {A, O == Op::Pow ? Value{.Moves = B.Moves} : B});
  Value V = infix(Left, signOf(O).first, Right, signOf(O).second, Is);
  if (O == Op::Add || O == Op::Sub || O == Op::Mul)
    trackPolynomial(V, O, A, B);
  V.Moves.Opaque |= Is.isFloat();
  V.IsStable = Is == Type::index() && A.IsStable && B.IsStable;
  return V;
}

Value Writer::convert(const Value &V, const Type &To) {
  // A bare literal is a 32-bit number to Warp.
  bool IsBare = To == Type::index() || To == Type::truth();
  Value Converted = V;
  Converted.Is = To;
  if (V.IsLiteral ? IsBare && V.Is == To
                  : V.Is == To || (!To.spelling().empty() &&
                                   V.Is.spelling() == To.spelling()))
    return Converted;
  std::string Inner = V.IsLiteral && V.Is == Type::truth()
                          ? (V.Code == "True" ? "1" : "0")
                          : V.Code;
  Converted.Code = spell(To) + "(" + Inner + ")";
  Converted.Level = Binds::Atom;
  Converted.IsLiteral = false;
  Converted.Moves.Opaque |= V.Is.isFloat() || To == Type::truth();
  return Converted;
}

} // namespace seamscan::prototype

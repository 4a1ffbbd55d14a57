// Library routines, and the project's helpers as `wp.func`.

#include "lib/prototype/Fit.h"
#include "lib/prototype/kernel/Writer.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

#include <fmt/format.h>

namespace seamscan::prototype {
namespace {

/// Registers are few, so only short vectors are a thread's own.
constexpr int64_t MaxVectorLength = 16;

bool hasOnlyKeywords(Node Call,
                     std::initializer_list<std::string_view> Allowed) {
  for (Node N : Call.children().drop(1))
    if (N.is(Kind::Star) ||
        (N.is(Kind::Keyword) && !llvm::is_contained(Allowed, N.name())))
      return false;
  return true;
}

Type typeNamed(std::string_view Warp) {
  return Warp == "int"     ? Type::integer()
         : Warp == "float" ? Type::real()
         : Warp == "bool"  ? Type::truth()
                           : Type::named(Warp);
}

std::string untranslatedForm(Node Call) {
  return quoted(Call) + " is not translated with these arguments";
}

} // namespace

Value Writer::call(Node N) {
  Callee Called = Here->In.callee(N);
  llvm::SaveAndRestore Context(InSubscript,
                               InSubscript && Called.is(Does::Choose));
  if (Called.Helper)
    return helper(N, Called);
  if (Called.Receiver && N[0].name() == "item" && N.childCount() == 1)
    return number(Called.Receiver);
  if (!Called.Known)
    return block(N, whyNotCallable(N, Called));
  const Routine &Known = *Called.Known;
  if (Known.Is == Does::Reduce)
    return reduction(N, Called);
  if (Known.Is == Does::Choose)
    return chooseAmong(N, Known);
  if (Known.Is == Does::Allocate)
    return allocate(N, Known);
  if (Known.Is == Does::Convert && Known.Warp == "float" &&
      N[1].is(Kind::String) &&
      llvm::is_contained({"inf", "-inf", "nan"}, N[1].name()))
    return literal(N[1].name() == "-inf" ? "-wp.inf"
                                         : "wp." + std::string(N[1].name()),
                   Type::real());

  llvm::SmallVector<Node, 4> Nodes = positional(N);
  if (Called.Receiver)
    Nodes.insert(Nodes.begin(), Called.Receiver);
  if (Known.Is >= Does::Range || Nodes.size() != Known.Operands ||
      !hasOnlyKeywords(N, {}))
    return block(N, untranslatedForm(N));
  std::vector<Value> Values;
  for (Node Each : Nodes)
    Values.push_back(expression(Each));
  if (Known.isElementwise() &&
      llvm::all_of(Values, [](const Value &V) { return V.rank() == 0; }))
    return elementwise(N, Called, Values);
  if (Known.isElementwise())
    return map(Values, [=, this](Subscripts Each) {
      return elementwise(N, Called, Each);
    });
  if (Known.Is == Does::Dot)
    return dot(N, Values[0], Values[1]);
  for (auto [V, Source] : llvm::zip(Values, Nodes))
    if (!needRank(V, 1, Source))
      return {.Code = "?"};
  if (Known.Is == Does::Length)
    return Values[0].Extents[0];
  if (Known.Is == Does::Array && Known.Name == "asarray" && Values[0].Locate)
    return Values[0];
  if (Known.Is == Does::Array)
    return map(Values, [this](Subscripts Each) {
      const Type &Is = Each[0].Is;
      return Is.hasDtype() || Is.mayBeTruth()
                 ? Each[0]
                 : convert(Each[0], Type::named(Is.isFloat() ? "wp.float64"
                                                             : "wp.int64"));
    });

  if (Values[0].rank() != 1 || Values[1].rank() != 1)
    return block(N, untranslatedForm(N));
  std::vector<Value> Parts;
  llvm::SaveAndRestore Whole(InArrays, true);
  auto Term = [&](int64_t I, int64_t J) {
    Value Left = elementOf(Values[0], literal(I % 3));
    return arithmetic(N, Op::Mul, Left, elementOf(Values[1], literal(J % 3)));
  };
  for (int64_t I = 0; I < 3; ++I) {
    Value Left = Term(I + 1, I + 2);
    Parts.push_back(hold(arithmetic(N, Op::Sub, Left, Term(I + 2, I + 1))));
  }
  // Vectors of two elements have another product, so the launch checks for
  // three.
  for (const Value &V : Values)
    requireLength(N, V.Extents[0], 3);
  return map({sequence(Parts, N)}, [](Subscripts Each) { return Each[0]; });
}

Value Writer::elementwise(Node At, const Callee &Called, Subscripts Values) {
  const Routine &Known = *Called.Known;
  auto Apply = [&](std::string_view Name, const Type &In, const Type &Out,
                   Subscripts Of) {
    std::vector<Value> Converted;
    for (const Value &V : Of)
      Converted.push_back(convert(V, In));
    return computed(callOf(Name, Converted), Out, Binds::Atom, Of);
  };
  Type Is = common(Values);
  // NumPy's routines give its own numbers, and those of `math` Python's.
  Type Real = !Called.isNumPy() && !Around.Compiled ? Type::real()
              : (Is | Type::floating()) == Type::real()
                  ? Type::named("wp.float64")
                  : Is | Type::floating();
  switch (Known.Is) {
  case Does::Real:
    return Apply(Known.Warp, Real, Real, Values);
  case Does::Classify:
    return Apply(Known.Warp, Real, Type::truth(), Values);
  case Does::Round:
    return convert(Apply(Known.Warp, Real, Real, Values),
                   !Called.isNumPy()                ? Type::integer()
                   : Is.hasDtype() || !Is.isFloat() ? Is
                                                    : Real);
  case Does::Keep:
    Is = Is == Type::truth() || (Is == Type::index() && Known.Name == "square")
             ? Type::integer()
             : Is;
    return Apply(Known.Warp, Is, Is, Values);
  case Does::Operate:
    return binary(At, Known.By, Values[0], Values[1]);
  case Does::Logic:
    return Known.By == Op::Not
               ? unary(At, Op::Not, truth(Values[0]))
               : Apply(Known.By == Op::And ? "py.bit_and" : "py.bit_or",
                       Type::truth(), Type::truth(), Values);
  case Does::Clip:
    Is = holding(Values);
    return Apply(
        "py.minimum", Is, Is,
        {Apply("py.maximum", Is, Is, Values.take_front(2)), Values[2]});
  case Does::Where:
    return choose(
        At, truth(Values[0]), [&] { return Values[1]; },
        [&] { return Values[2]; });
  default:
    return convert(Values[0], typeNamed(Known.Warp));
  }
}

Value Writer::reduction(Node N, const Callee &Called) {
  std::string_view How = Called.Known->Name;
  llvm::SmallVector<Node, 4> Nodes = positional(N);
  if (Called.Receiver)
    Nodes.insert(Nodes.begin(), Called.Receiver);
  size_t Most = Called.isNumPy() && How != "linalg.norm" ? 2 : 1;
  if (Nodes.empty() || Nodes.size() > Most || !hasOnlyKeywords(N, {"axis"}))
    return block(N, untranslatedForm(N));
  if (Nodes[0].is(Kind::Comprehension) && Nodes[0].name() != "set" &&
      Nodes[0].name() != "dict" && How == "sum")
    return generated(Nodes[0]);
  Value Array = expression(Nodes[0]);
  if (!Called.isNumPy() && Array.rank() > 1)
    return block(N, untranslatedForm(N));
  return reduce(N, How, Array,
                Nodes.size() > 1 ? Nodes[1] : argument(N, "axis"));
}

/// `sum(f(k) for k in range(n) if test)`
Value Writer::generated(Node N) {
  // Its variables would be the function's, here.
  for (auto &[Path, Count] : assignments(N))
    if (exposedRead(Here->Body, Path) || laterRead(Here->Body, Current, Path) ||
        mentions(Current, Path))
      return block(N, fmt::format("`{}` names one variable inside this "
                                  "comprehension and another outside it",
                                  Path));
  llvm::SaveAndRestore Outer(
      Sum, {fresh("total"), fmt::format("{}#sum{}", Here->Key, N.id())});
  size_t Start = Here->Lines.size();
  line("");
  statement(N[0]);
  Type Is = Facts.Types[Sum.second];
  Here->Lines[Start] += fmt::format("{} = {}(0)", Sum.first, spell(Is));
  return {
      .Code = Sum.first, .Is = Is, .IsStable = true, .Moves = {.Opaque = true}};
}

void Writer::addToSum(Node Term) {
  Value V = number(Term);
  Value Total{
      .Code = Sum.first,
      .Is = widen(Sum.second, {.Is = V.Is | Type::wide()}, /*IsOnly=*/false)};
  line(Total.Code + " += " + convert(V, Total.Is).Code);
}

Value Writer::chooseAmong(Node N, const Routine &Known) {
  if (N.childCount() < 2 || !hasOnlyKeywords(N, {}))
    return block(N, untranslatedForm(N));
  if (N.childCount() == 2) {
    llvm::SaveAndRestore Context(InSubscript, false);
    Value Array = expression(N[1]);
    return Array.rank() > 1 ? block(N, untranslatedForm(N))
                            : reduce(N, Known.Warp, Array, {});
  }
  Value Best = number(N[1]);
  for (Node Other : N.children().drop(2)) {
    Value Next = number(Other);
    Type Is = holding({Best, Next});
    // Without NaNs, Warp's own are the same.
    std::string Name = Is == Type::index() || Is == Type::integer()
                           ? "wp." + std::string(Known.Name)
                           : std::string(Known.Warp);
    Best = computed(callOf(Name, {convert(Best, Is), convert(Next, Is)}), Is,
                    Binds::Atom, {Best, Next});
  }
  return Best;
}

Value Writer::allocate(Node N, const Routine &Known) {
  Node Shape = argument(N, "shape", 0), Dtype = argument(N, "dtype", 1);
  std::optional<int64_t> Length = integerOf(
      Shape.is(Kind::Tuple) && Shape.childCount() == 1 ? Shape[0] : Shape);
  if (!Length || *Length < 1 || *Length > MaxVectorLength ||
      !hasOnlyKeywords(N, {"shape", "dtype"}))
    return block(N, fmt::format("kernels cannot allocate: `{}` needs a length "
                                "written as a number, of at most {}",
                                Known.Name, MaxVectorLength));
  std::string Name = Dtype ? Here->In.external(Dtype) : "numpy.float64";
  Type Is;
  if (Dtype.is(Kind::Attribute) && Dtype.name() == "dtype")
    Is = expression(Dtype[0]).Is;
  else if (llvm::is_contained(
               {"numpy.float64", "numpy.float32", "numpy.int64", "numpy.int32"},
               Name))
    Is = Type::named("wp." + std::string(analysis::lastPart(Name)));
  if (Is == Type())
    return block(N, untranslatedForm(N));
  std::string Vector =
      fresh(Current.is(Kind::Assign) && Current[0].is(Kind::Name)
                ? nameFor(Current[0].name()) + "_vector"
                : "vector");
  line(fmt::format("{} = wp.vector(length={}, dtype={})", Vector, *Length,
                   spell(Is)));
  return stored(Vector, Vector, {literal(*Length)}, Is, /*IsPrivate=*/true);
}

Value Writer::helper(Node N, const Callee &Called) {
  const analysis::Function &Fn = *Called.Helper;
  for (const Frame *Active = Here; Active; Active = Active->Caller)
    if (Active->In.Fn == &Fn)
      return block(N, "recursion: kernels cannot call " + quoted(N) +
                          " from within itself");
  Frame F{.In = {Top.In.P, &Fn},
          .Caller = Here,
          .Key = fmt::format("{}{}/", Here->Key, N.id())};
  if (!Fn.isPython() || Fn.has(ir::flag::Damaged) || ++Inlined > 500)
    return block(N, "unsupported call: " + quoted(N) +
                        " cannot be read as Python, or is one helper too many");
  bool IsStatic = false;
  for (Node Decorator : Fn.decorators().children()) {
    IsStatic |= Decorator.name() == "staticmethod";
    if (Decorator.name() != "staticmethod" && Decorator != F.In.compiler())
      return block(N, "unsupported call: " + quoted(N) + " is wrapped by " +
                          quoted(Decorator));
  }
  Componentwise = false;
  enter(F, Fn.body());
  bool HasSelf = Fn.Owner && !IsStatic;
  if (HasSelf && (!Called.Receiver || !Fn.parameters()[0] ||
                  Fn.parameters()[0].name() != Called.Receiver.name()))
    return block(N, untranslatedForm(N));

  std::vector<std::pair<Node, Value>> Reassigned;
  unsigned Position = 0;
  for (Node Parameter : Fn.parameters().children().drop(HasSelf)) {
    std::string Path(Parameter.name());
    Node Given = argument(N, Path, Position++);
    if (Parameter.has(ir::flag::Variadic) || Given.is(Kind::Star) ||
        (!Given && (!Parameter[1] || anyNode(Parameter[1], [](Node Part) {
          return Part.is(Kind::Name);
        }))))
      return block(N, untranslatedForm(N));
    Value V = expression(Given ? Given : Parameter[1]);
    if (V.rank() > 0 && (V.Code.empty() || V.Origins.empty()))
      return block(Given, "a helper of a kernel takes numbers, arrays and "
                          "their rows, and this is none of them");
    bool Changes = V.rank() == 0 && F.Assigned.contains(Path);
    llvm::SaveAndRestore Inside(Here, &F);
    Value Received =
        receive(F, Changes ? fresh(nameFor(Path) + "_in") : nameFor(Path), V);
    if (Changes)
      Reassigned.emplace_back(Parameter, Received);
    else
      F.Variables[Path] = {Received, F.Body};
  }

  llvm::SaveAndRestore Outer(Updating, {});
  llvm::SaveAndRestore Scalar(InArrays, false);
  {
    llvm::SaveAndRestore Inside(Here, &F);
    llvm::SaveAndRestore Now(Current, F.Body);
    for (auto &[Parameter, Received] : Reassigned) {
      ++F.Assigned[std::string(Parameter.name())];
      bind(Parameter, std::string(Parameter.name()), Received);
    }
    statements(F.Body);
    declareHoisted();
    if (F.Lines.empty())
      line("pass");
  }
  if (F.Results > 0U && !alwaysReturns(F.Body))
    return block(
        Fn.Def,
        "a helper of a kernel must return as many values on every path");
  return defineHelper(N, F);
}

/// Returns the call of F, which has been translated.
Value Writer::defineHelper(Node Call, Frame &F) {
  // Calls with the same types share one definition.
  std::string Stem = nameFor(F.In.Fn->shortName()) + "_func", Name = Stem;
  for (unsigned Suffix = 2;; Name = fmt::format("{}{}", Stem, Suffix++)) {
    std::string Text = definition(F, Name);
    auto Known = llvm::find_if(
        Helpers, [&](const auto &Entry) { return Entry.first == Name; });
    if (Known == Helpers.end())
      Helpers.emplace_back(Name, Text);
    else if (Known->second != Text)
      continue;
    break;
  }
  std::vector<Value> Parts;
  for (unsigned I = 0; I < F.Results.value_or(0); ++I)
    Parts.push_back({.Code = callOf(Name, F.Passed),
                     .Is = Facts.Types[fmt::format("{}#{}", F.Key, I)],
                     .Moves = {.Opaque = true}});
  if (Parts.size() == 1)
    return Parts[0];
  if (Parts.empty() && Call != Current)
    return block(Call,
                 "kernels have no `None`, which " + quoted(Call) + " returns");
  std::string Targets;
  for (Value &Part : Parts) {
    Part.Code = fresh("t");
    Part.IsStable = true;
    Targets += Part.Code + (&Part == &Parts.back() ? " = " : ", ");
  }
  line(Targets + callOf(Name, F.Passed));
  return Parts.empty() ? Value() : sequence(Parts, Call);
}

} // namespace seamscan::prototype

#include "lib/hazards/Walker.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace seamscan::hazards {

using ir::Kind;
using ir::Node;

namespace {

/// What is known of a variable can only shrink so often.
constexpr unsigned MaxPasses = 8;

bool hasEquality(Node Condition) {
  for (Node Part : Condition.subtree())
    if (Part.op() == ir::Op::Eq || Part.op() == ir::Op::Not)
      return true;
  return false;
}

bool endsInReturn(Node Block) {
  return Block && Block.lastChild().is(Kind::Return);
}

} // namespace

Facts walk(const analysis::Program &P, const analysis::Function &F,
           const Launch &From) {
  return Walker(P, F, From).run();
}

Walker::Walker(const analysis::Program &P, const analysis::Function &Root,
               const Launch &From)
    : P(P), From(From), OnDevice(Root.has(ir::flag::Kernel | ir::flag::Device)),
      Current(&Root) {}

Facts Walker::run() && {
  bindTemplate(*Current, From.TemplateArguments);
  for (Node Decorator : Current->decorators().children())
    if (Decorator.is(Kind::Call) && Decorator[0].name() == "__launch_bounds__")
      Found.Bound = evaluate(Decorator[1]).Number.constant();

  // A kernel is given whole allocations; a device function may be given parts.
  AssumesBase = !Current->has(ir::flag::Device);
  std::vector<Value> Arguments = From.Arguments;
  Arguments.resize(Current->parameters().childCount());
  for (auto [Parameter, Argument] :
       llvm::zip(Current->parameters().children(), Arguments)) {
    // A block's threads share their arguments, whoever launched them.
    if (Argument.varies())
      Argument = {};
    Argument = convert(std::move(Argument), Parameter[0], /*IsCast=*/false);
  }
  AssumesBase = !OnDevice;
  enter(Current->Def, Arguments);
  return std::move(Found);
}

void Walker::scoped(llvm::function_ref<void()> Body) {
  size_t Outer = Now.Variables.size();
  Body();
  Now.Variables.resize(Outer);
}

void Walker::execute(Node N) {
  if (!N || !Now.Reached || Budget <= 0)
    return;
  llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  switch (N.kind()) {
  case Kind::Block:
    return scoped([&] {
      for (Node Statement : N.children())
        execute(Statement);
    });
  case Kind::Declare:
    return declare(N, evaluate(N[1]));
  case Kind::If:
    return branch(N);
  case Kind::Switch:
    return select(N);
  case Kind::For:
  case Kind::ForEach:
  case Kind::While:
    return scoped([&] { loop(N); });
  case Kind::Break:
  case Kind::Continue:
  case Kind::Return:
    return leave(N);
  case Kind::Throw:
    Now.Reached = false;
    return;
  case Kind::Try:
    for (Node Part : N.children())
      choose(N, {}, [&] { execute(Part); }, [] {});
    return;
  case Kind::Class:
  case Kind::Alias:
  case Kind::Import:
    return;
  default:
    evaluate(N);
  }
}

void Walker::declare(Node Declaration, Value Initial) {
  Node Type = Declaration[0];
  bool IsArray = Type && Type.has(ir::flag::Array);
  bool IsScalar = Type && !IsArray && !Type.has(ir::flag::Pointer);
  if (Type && Type.name() == "dim3" && IsScalar && !Declaration[1])
    Initial.Number = Integer::of(1);
  Variable Made{Declaration.name(), {}, ++Versions};
  Made.Held = IsArray || Declaration.has(ir::flag::Shared)
                  ? allocate(Declaration)
                  : convert(std::move(Initial), Type, /*IsCast=*/false);
  Made.IsConst = (IsScalar && Type.has(ir::flag::Const)) || IsArray ||
                 Declaration.has(ir::flag::Shared);
  Made.IsReal = IsScalar && (Type.name() == "float" || Type.name() == "double");
  Now.Variables.push_back(std::move(Made));
}

void Walker::choose(Node Condition, const Value &Test,
                    llvm::function_ref<void()> Then,
                    llvm::function_ref<void()> Else, bool OneReturns) {
  if (std::optional<int64_t> Known = Test.Number.constant();
      Known && Test.Steps.empty())
    return *Known != 0 ? Then() : Else();

  bool Parts = Test.Number.varies();
  Region Arms{.TestsResidue = Test.IsResidue,
              .PicksOne = Parts && hasEquality(Condition)};
  if (Parts)
    Arms.Parted = {OneReturns ? Parting::Cause::Return : Parting::Cause::Branch,
                   here(Condition), Calls.size()};
  Regions.push_back(std::move(Arms));
  State Other = Now;
  scoped(Then);
  std::swap(Now, Other);
  scoped(Else);
  Regions.pop_back();
  // `if (i % 4) return;` guards all that follows.
  if (Test.IsResidue && Now.Reached != Other.Reached && !Regions.empty())
    Regions.back().TestsResidue = true;
  merge(Now, Other, Parts);
}

void Walker::branch(Node If) {
  Value Test = evaluate(If[0]);
  // `if (threads > limit) return;` may be what keeps a constant from a launch.
  if (!OnDevice && !Test.Number.constant())
    for (Node Part : If[0].subtree())
      if (Part.is(Kind::Binary) && Part.op() >= ir::Op::Lt &&
          Part.op() <= ir::Op::Ge)
        for (Node Side : Part.children())
          if (Variable *Compared = variable(Side))
            Compared->Held.Number = {};
  choose(
      If[0], Test, [&] { execute(If[1]); }, [&] { execute(If[2]); },
      endsInReturn(If[1]) != endsInReturn(If[2]) && If[2]);
}

void Walker::select(Node Switch) {
  bool Parts = evaluate(Switch[0]).Number.varies();
  Regions.push_back({Region::Form::Switch});
  if (Parts)
    Regions.back().Parted = {Parting::Cause::Branch, here(Switch[0]),
                             Calls.size()};
  State Entry = Now;
  for (Node Case : Switch.children().drop(1)) {
    merge(Now, Entry, Parts);
    execute(Case);
  }
  merge(Now, Entry, Parts);
  merge(Now, Regions.back().Left, Regions.back().Parted.has_value());
  Now.Variables.resize(Entry.Variables.size());
  Regions.pop_back();
}

void Walker::loop(Node Loop) {
  Node Condition = Loop.is(Kind::While) ? Loop[0] : Node();
  if (Loop.is(Kind::For)) {
    Condition = Loop[1];
    // Several counters may be declared at once, and outlive their Block.
    if (Loop[0].is(Kind::Block))
      llvm::for_each(Loop[0].children(), [&](Node N) { execute(N); });
    else
      execute(Loop[0]);
  } else if (Loop.is(Kind::ForEach) && Loop[0].is(Kind::Declare)) {
    declare(Loop[0], {Integer::some(evaluate(Loop[1]).varies())});
  }

  size_t Index = Regions.size(), Declared = Now.Variables.size();
  Regions.push_back({Region::Form::Loop});
  auto Test = [&] {
    Value Result = Condition || Loop.is(Kind::ForEach) ? evaluate(Condition)
                                                       : Value{Integer::of(1)};
    Region &Self = Regions[Index];
    if (Result.Number.varies() && !Self.Parted)
      Self.Parted = {Parting::Cause::Loop, here(Condition), Calls.size()};
    Self.TestsResidue |= Result.IsResidue;
    if (Result.Number.constant().value_or(0) == 0)
      merge(Self.Left, Now, Self.Parted.has_value());
    Now.Reached &= Result.Number.constant() != 0;
  };

  State Top = Now;
  for (unsigned Pass = 0; Pass < MaxPasses && Budget > 0; ++Pass) {
    bool WasParted = Regions[Index].Parted.has_value();
    if (!Loop.has(ir::flag::TestsLast))
      Test();
    execute(Loop.lastChild());
    Region &Self = Regions[Index];
    merge(Now, std::exchange(Self.Again, {}),
          std::exchange(Self.Skipped, {}).has_value());
    Now.Variables.resize(Declared);
    if (Loop.is(Kind::For))
      execute(Loop[2]);
    if (Loop.has(ir::flag::TestsLast) && Now.Reached)
      Test();
    if (!merge(Top, Now, /*ByThread=*/false) && Pass > 0 &&
        WasParted == Regions[Index].Parted.has_value())
      break;
    Now = Top;
  }
  Now = std::move(Regions[Index].Left);
  Now.Variables.resize(Declared);
  Regions.pop_back();
}

void Walker::leave(Node Jump) {
  using enum Region::Form;
  bool Returns = Jump.is(Kind::Return);
  Value Result = Returns ? evaluate(Jump[0]) : Value();
  size_t Index = Regions.size() - 1;
  auto Ends = [&](Region::Form Is) {
    return Is == Call || (Is == Loop && !Returns) ||
           (Is == Switch && Jump.is(Kind::Break));
  };
  while (!Ends(Regions[Index].Is))
    --Index;

  std::optional<Parting> Apart = parting(Index + 1);
  Region &Target = Regions[Index];
  bool Continues = Jump.is(Kind::Continue);
  std::optional<Parting> &Mark = Continues ? Target.Skipped : Target.Parted;
  if (!Apart && !Continues)
    Apart = Target.Skipped;
  if (Apart && !Mark) {
    Mark = Apart;
    Mark->By = Returns ? Parting::Cause::Return : Parting::Cause::Jump;
  }
  merge(Continues ? Target.Again : Target.Left, Now, Mark.has_value());
  if (Target.Result)
    merge(*Target.Result, Result, Mark.has_value());
  else if (Returns)
    Target.Result = std::move(Result);
  Now.Reached = false;
}

std::optional<Parting> Walker::parting(size_t First) const {
  std::optional<Parting> Weak;
  for (const Region &R : llvm::drop_begin(Regions, First))
    for (const std::optional<Parting> &Why : {R.Parted, R.Skipped}) {
      if (Why && Why->By != Parting::Cause::Return)
        return Why;
      Weak = Weak ? Weak : Why;
    }
  return Weak;
}

} // namespace seamscan::hazards

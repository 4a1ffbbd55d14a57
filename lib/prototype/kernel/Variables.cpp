// Variables, arguments and memory.

#include "lib/prototype/kernel/Writer.h"

#include <fmt/format.h>

namespace seamscan::prototype {
namespace {

constexpr unsigned MaxRank = 4;

std::vector<Value> shapeOf(const std::string &Array, unsigned Rank) {
  std::vector<Value> Extents;
  for (unsigned Axis = 0; Axis < Rank; ++Axis) {
    std::string Code = fmt::format("{}.shape[{}]", Array, Axis);
    Extents.push_back({.Code = Code,
                       .Is = Type::index(),
                       .IsStable = true,
                       .Moves = {.Key = Code},
                       .Shapes = {fmt::format("\"{}\", {}", Array, Axis)}});
  }
  return Extents;
}

std::string elementCode(const std::string &Array, Subscripts Position) {
  std::string List = callOf("", Position);
  return Array + "[" + List.substr(1, List.size() - 2) + "]";
}

} // namespace

Value Writer::variable(Node N, const std::string &Path) {
  auto Found = Here->Variables.find(Path);
  if (Found == Here->Variables.end() && !Here->Assigned.contains(Path)) {
    std::string Root(rootOf(Path));
    if (Root != Path &&
        (Here->Assigned.contains(Root) || Here->Variables.contains(Root)))
      return block(N, fmt::format("kernels have no objects, and `{}` is one "
                                  "that changes with each iteration",
                                  Root));
    return outside(*Here, N, Path);
  }
  std::string Key = Here->Key + Path;
  if (Found != Here->Variables.end() && Found->second.Holds.rank() > 0) {
    Variable &V = Found->second;
    V.UsedAt = ++Clock;
    if (V.IsStale)
      return block(N, fmt::format("the array `{}` would have to be stored, and "
                                  "kernels cannot allocate",
                                  Path));
    return V.Holds;
  }
  if (Found == Here->Variables.end() || !Found->second.Home.contains(Current))
    Facts.Changed |= Facts.Hoisted.insert(Key).second;
  if (Found == Here->Variables.end())
    return {.Code = nameFor(Path),
            .Is = Facts.Types[Key],
            .Moves = {.Opaque = true}};
  return Found->second.Holds;
}

/// A value from beyond the kernel, handed down through each helper on the way.
Value Writer::outside(Frame &F, Node N, const std::string &Path) {
  if (F.Caller) {
    if (auto Known = F.Variables.find(Path); Known != F.Variables.end())
      return Known->second.Holds;
    Node Root = N;
    while (!Root.is(Kind::Name))
      Root = Root[0];
    analysis::Referent Meant = F.In.resolve(Root);
    bool IsSelf = Meant.Bound.Scope == F.In.Fn && F.In.Fn->Owner;
    if (F.In.Fn->File != Top.In.Fn->File || Top.Assigned.contains(Path) ||
        Top.Assigned.contains(std::string(rootOf(Path))) ||
        (!IsSelf &&
         Meant.Bound.Definition != Top.In.resolve(Root).Bound.Definition) ||
        (F.Caller != &Top && F.Caller->Assigned.contains(Path))) {
      // The host cannot name it, but a constant can be written out.
      analysis::Referent Named = F.In.resolve(N);
      Node Definition = Named.Bound.Definition;
      if (Named.Bound.Count == 1 && Definition.is(Kind::Assign) &&
          Definition[0].is(Kind::Name) &&
          !anyNode(Definition[1], [](Node Part) {
            return !Part.is(Kind::Number) && !Part.is(Kind::Unary) &&
                   !Part.is(Kind::Binary);
          }))
        return expression(Definition[1]);
      return block(N, fmt::format("`{}` is neither a constant nor a variable "
                                  "that the seam can pass",
                                  Path));
    }
    Value Passed = outside(*F.Caller, N, Path);
    return (F.Variables[Path] = {receive(F, nameFor(Path), Passed), F.Body})
        .Holds;
  }
  Argument &A = argumentFor(N, Path);
  ++A.Uses;
  if (A.Rank > MaxRank)
    return block(
        N, fmt::format("`{}` has {} axes, and Warp's arrays have at most {}",
                       Path, A.Rank, MaxRank));
  if (A.Rank > 0)
    return stored(Path, A.Name, shapeOf(A.Name, A.Rank), Type::of(A.Name, true),
                  /*IsPrivate=*/false);
  if (InSubscript && Facts.Indices.insert(Path).second)
    Facts.Changed = Facts.Spoilt = true;
  Value V{.Code = A.Name,
          .Is = Facts.Indices.contains(Path) ? Type::index()
                                             : Type::of(A.Name, false),
          .IsStable = true,
          .Moves = {.Key = "$" + Path}};
  if (!Around.Scalars.contains(Path) && !Facts.Indices.contains(Path))
    V.Origins = {Path};
  return V;
}

Writer::Argument &Writer::argumentFor(Node N, const std::string &Path) {
  for (Argument &A : Arguments)
    if (A.Path == Path)
      return A;
  auto Rank = Facts.Ranks.find(Path);
  return Arguments.emplace_back(Argument{
      {nameFor(Path), N, Rank == Facts.Ranks.end() ? 0 : Rank->second}, Path});
}

Value Writer::stored(const std::string &Root, const std::string &Code,
                     std::vector<Value> Extents, const Type &Is,
                     bool IsPrivate) {
  Value Array{
      .Code = Code, .Is = Is, .Extents = std::move(Extents), .Likelihood = 1};
  if (!IsPrivate)
    Array.Origins = {Root};
  Array.Locate = [=](Subscripts Position) {
    Element E{Root, elementCode(Code, Position), Is, {}, IsPrivate};
    for (const Value &Subscript : Position)
      E.Path.push_back(Subscript.Moves);
    return E;
  };
  return Array;
}

/// Makes Passed a parameter of the helper F, and returns it as F sees it.
Value Writer::receive(Frame &F, const std::string &Name, const Value &Passed) {
  Value Inside = Passed;
  Inside.Code = Name;
  Inside.Level = Binds::Atom;
  Inside.IsLiteral = false;
  Inside.IsStable = true;
  F.Taken.insert(Name);
  F.Parameters.push_back(Name + ": " + annotation(Passed));
  F.Passed.push_back(Passed.rank() ? Passed : convert(Passed, Passed.Is));
  if (Passed.rank() > 0) {
    Inside.Extents = shapeOf(Name, Passed.rank());
    for (auto [Own, Outer] : llvm::zip(Inside.Extents, Passed.Extents)) {
      Own.Moves = Outer.Moves;
      Own.Shapes = Outer.Shapes;
    }
    Inside.Locate = [Name, Locate = Passed.Locate](Subscripts Position) {
      Element E = Locate(Position);
      E.Code = elementCode(Name, Position);
      return E;
    };
  }
  return Inside;
}

/// A variable has one type in Warp, which must hold all that Python puts in it.
Type Writer::widen(const std::string &Key, const Value &V, bool IsOnly) {
  Type &Is = Facts.Types[Key];
  Type Wider = Is | (V.Is == Type::index() && !IsOnly ? Type::integer() : V.Is);
  bool FitsAnyDtype = V.integer() && *V.integer() >= 0 && *V.integer() < 128;
  if (!V.Is.hasDtype() && V.Is != Type::truth() && V.Is != Type() &&
      !FitsAnyDtype && Wider.hasDtype())
    Wider = Wider | Type::wide();
  Facts.Changed |= Wider != Is;
  return Is = Wider;
}

void Writer::bind(Node Target, const std::string &Path, const Value &V) {
  auto Earlier = Here->Variables.find(Path);
  bool WasNumber =
      Earlier != Here->Variables.end() && Earlier->second.Holds.rank() == 0;
  if (V.rank() > 0 && WasNumber &&
      needRank(Earlier->second.Holds, V.rank(), {}))
    return;
  if (V.rank() > 0 && WasNumber)
    block(Target,
          fmt::format("`{}` is first a number and then an array", Path));
  if (V.rank() == 0 && !WasNumber && Earlier != Here->Variables.end() &&
      Earlier->second.Home != Here->Block)
    block(Target,
          fmt::format("`{}` is an array on one path and a number on another",
                      Path));
  if (V.rank() > 0)
    return bindArray(Target, Path, V);
  if (Here->Caller && Path != rootOf(Path))
    block(Target, fmt::format("a helper of a kernel cannot assign `{}`", Path));

  std::string Key = Here->Key + Path, Name = nameFor(Path);
  bool IsOnly = Here->Assigned[Path] <= 1 && !Facts.Hoisted.contains(Key);
  Type Is = widen(Key, V, IsOnly);
  if (WasNumber && !Earlier->second.Home.contains(Current))
    Facts.Changed |= Facts.Hoisted.insert(Key).second;
  // Were V a vector, the variable would be a second name for it.
  if (!V.IsLiteral && V.Level == Binds::Atom && !V.Code.ends_with(')')) {
    Viewed.insert(V.Origins.begin(), V.Origins.end());
    Componentwise &= IsOnly || V.Origins.empty();
  }
  Value Stored = convert(V, Is);
  // Warp takes a bare literal for a constant, which no loop may assign.
  if (Stored.IsLiteral)
    Stored.Code = spell(Is) + "(" + Stored.Code + ")";
  bool IsFlag = Here == &Top && Reductions.contains(Path) &&
                Reductions[Path].By == Op::None;
  line((IsFlag ? Name + "_total[0]" : Name) + " = " + Stored.Code);

  Value Held{.Code = Name,
             .Is = Is,
             .IsStable = IsOnly,
             .Moves = IsOnly ? V.Moves : Motion{.Opaque = true},
             .Origins = V.Origins,
             .Likelihood = V.Likelihood};
  Here->Variables[Path] = {Held,
                           WasNumber ? Earlier->second.Home : Here->Block};
}

void Writer::bindArray(Node Target, const std::string &Path, Value V) {
  if (Path != rootOf(Path))
    block(Target,
          fmt::format("a kernel cannot make `{}` name another array", Path));
  // Under another name, its uses can no longer be told apart.
  for (Argument &A : Arguments)
    A.Uses += A.Name == V.Code ? UINT16_MAX : 0;
  V.Updated = Op::None;
  Here->Variables[Path] = {
      .Holds = std::move(V), .Home = Here->Block, .BoundAt = ++Clock};
}

void Writer::declareHoisted() {
  std::vector<std::string> Declarations;
  for (auto &[Path, Count] : Here->Assigned)
    if (Facts.Hoisted.contains(Here->Key + Path) &&
        (Here != &Top || !Reductions.contains(Path)))
      Declarations.push_back(fmt::format("{} = {}(0)", nameFor(Path),
                                         spell(Facts.Types[Here->Key + Path])));
  Here->Lines.insert(Here->Lines.begin() + (Here == &Top ? 1 : 0),
                     Declarations.begin(), Declarations.end());
}

/// If V has too few axes, supposes that the arguments it came from have more. A
/// launch checks every rank, so a wrong supposition cannot give a wrong result.
/// Without At, the result says whether anything was supposed.
bool Writer::needRank(const Value &V, unsigned Rank, Node At) {
  if (V.rank() >= Rank)
    return true;
  if (!Facts.Spoilt)
    for (const Argument &A : Arguments)
      if (V.Origins.contains(A.Path) && A.Rank <= MaxRank) {
        Facts.Ranks[A.Path] = A.Rank + Rank - V.rank();
        Facts.Changed = Facts.Spoilt = true;
      }
  if (!At)
    return Facts.Spoilt;
  if (V.Code != "?")
    block(At, quoted(At) + " is used as an array, with more axes than it has");
  return false;
}

void Writer::requireLength(Node At, const Value &Extent, int64_t Length) {
  if (Extent.integer() == Length)
    return;
  if (Extent.Shapes.empty())
    block(At, fmt::format("this needs vectors of {} elements, and a launch "
                          "cannot check that it has them",
                          Length));
  for (const std::string &Shape : Extent.Shapes)
    Terms.insert(fmt::format("T.require({}, {})", Shape, Length));
}

Value Writer::hold(const Value &V) {
  if (V.IsStable || V.rank() > 0 || V.Code == "?")
    return V;
  Value Held = V;
  Held.Code = fresh("t");
  Held.Level = Binds::Atom;
  Held.IsStable = true;
  line(Held.Code + " = " + V.Code);
  return Held;
}

Value Writer::load(const Element &E, Op Updated) {
  if (!E.IsPrivate)
    Touches[E.Root].push_back({Current, E.Path, /*Writes=*/false, Updated});
  Value V{
      .Code = E.Code, .Is = E.Is, .Moves = {.Opaque = true}, .Likelihood = 1};
  if (!E.IsPrivate)
    V.Origins = {E.Root};
  return V;
}

void Writer::store(Node At, const Element &E, const Value &V, Op Updated) {
  bool IsAtomic = Updated != Op::None && Facts.Atomic.contains(E.Root);
  if (!E.IsPrivate)
    Touches[E.Root].push_back(
        {At, E.Path, /*Writes=*/true, Updated,
         V.IsLiteral && Updated == Op::None ? V.Code : ""});
  Value Stored = convert(V, E.Is);
  if (IsAtomic) {
    size_t Open = E.Code.find('[');
    line(fmt::format("wp.atomic_{}({}, {}, {})",
                     Updated == Op::Add   ? "add"
                     : Updated == Op::Sub ? "sub"
                     : Updated == Op::Gt  ? "max"
                                          : "min",
                     E.Code.substr(0, Open),
                     E.Code.substr(Open + 1, E.Code.size() - Open - 2),
                     Stored.Code));
  } else {
    line(E.Code + " = " + Stored.Code);
  }
  for (Frame *F = Here; F; F = F->Caller)
    for (auto &[Path, Named] : F->Variables)
      Named.IsStale |= Named.Holds.Reads.contains(E.Root);
}

} // namespace seamscan::prototype

#include "lib/prototype/Fit.h"
#include "lib/prototype/kernel/Writer.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

#include <fmt/format.h>

namespace seamscan::prototype {

void Writer::statements(Node Block) {
  llvm::SaveAndRestore Inside(Here->Block, Block);
  for (Node N : Block.children())
    statement(N);
  for (auto &[Path, V] : Here->Variables)
    V.IsStale |= V.Home == Block && V.Holds.rank() > 0 && Block != Here->Body;
}

void Writer::nested(const std::string &Head, llvm::function_ref<void()> Body) {
  line(Head + ":");
  size_t Before = Here->Lines.size();
  llvm::SaveAndRestore Deeper(Here->Indent, Here->Indent + 1);
  Body();
  if (Here->Lines.size() == Before)
    line("pass");
}

void Writer::statement(Node N) {
  llvm::SaveAndRestore Now(Current, N);
  llvm::SaveAndRestore Outer(Updating);
  if (Update U = updateOf(N);
      U && !(Updating && sameTree(U.Target, Updating.Target))) {
    if (U.By >= Op::Lt && N.is(Kind::Assign) &&
        !Here->In.callee(N[1]).is(Does::Choose))
      U = {};
    Updating = U;
    if (U && atomically(N, U))
      return;
  }
  switch (N.kind()) {
  case Kind::Assign:
    return assignment(N);
  case Kind::Declare:
    return N[1] ? bind(N, std::string(N.name()), expression(N[1])) : void();
  case Kind::If:
    return branch(N);
  case Kind::ForEach:
    if (auto Axes = iterationsOf(Here->In, N);
        !Axes.empty() && (Axes.size() == 1 || !jumps(N[2], Kind::Break)))
      return loopBody(N, [&] { forLoop(N, Axes); });
    block(N, "a kernel can loop over a range or over arrays, and this loop "
             "does neither");
    return;
  case Kind::While:
    return loopBody(N, [&] { whileLoop(N); });
  case Kind::Break:
    return line("break");
  case Kind::Continue:
    if (Here != &Top || Top.Loops > 0)
      return line("continue");
    endThread();
    return line("return");
  case Kind::Return:
    return Here == &Top ? void() : returnFrom(N);
  case Kind::Assert:
    block(N, "kernels cannot raise exceptions (`assert`)");
    return;
  case Kind::Yield:
    if (!Sum.first.empty())
      return addToSum(N[0]);
    block(N, "kernels cannot `yield`");
    return;
  case Kind::String:
    return;
  default:
    if (Value V = expression(N);
        N.is(Kind::Call) && V.rank() == 0 && !V.Code.empty())
      line(V.Code);
  }
}

void Writer::assignment(Node N) {
  Node Target = N[0];
  if (N.op() == Op::None) {
    llvm::SmallVector<Node, 2> Targets{Target};
    Node Source = N[1];
    for (; Source.is(Kind::Assign); Source = Source[1])
      Targets.push_back(Source[0]);
    Value V = expression(Source);
    if (Source.is(Kind::Attribute) && Source.name() == "shape" &&
        Target.is(Kind::Tuple))
      needRank(expression(Source[0]), Target.childCount(), Source[0]);
    // Two names for one temporary would have to see each other's changes.
    if ((Source.is(Kind::Name) || Targets.size() > 1) && V.rank() > 0 &&
        !V.Locate && V.Parts.empty() && Target.is(Kind::Name))
      block(N, "a kernel cannot give a temporary array a second name");
    V = Targets.size() > 1 ? hold(V) : V;
    for (Node Each : Targets)
      assign(Each, V);
    return;
  }
  std::string Path = pathOf(Target);
  Value Old = Path.empty() && Target.is(Kind::Index)
                  ? subscript(Target, /*AsView=*/true)
                  : expression(Target);
  Value Amount = expression(N[1]);
  if (!Old.Locate)
    return assign(Target, binary(N, N.op(), Old, Amount));
  if (needRank(Old, Amount.rank(), Target))
    fill(N, Old, binary(N, N.op(), Old.rank() ? Old : at(Old, {}), Amount));
}

void Writer::assign(Node Target, const Value &V) {
  if (std::string Path = pathOf(Target); !Path.empty()) {
    // `force = force + pull`, for a vector of the thread's own.
    auto Earlier = Here->Variables.find(Path);
    if (Earlier != Here->Variables.end() && !Earlier->second.IsStale &&
        Earlier->second.Holds.Locate && Earlier->second.Home != Here->Block &&
        V.rank() == 1 && !V.Locate &&
        V.Reads.contains(Earlier->second.Holds.Code) &&
        Earlier->second.Holds.Origins.empty() &&
        Earlier->second.Holds.Is == Type::named("wp.float64"))
      return fill(Target, Earlier->second.Holds, V);
    return bind(Target, Path, V);
  }
  if (Target.is(Kind::Index)) {
    Value Held =
        V.rank() == 0 && Target.size() > 2 &&
                anyNode(Target, [](Node N) { return N.is(Kind::Slice); })
            ? hold(V)
            : V;
    Value View = subscript(Target, /*AsView=*/true);
    if (View.Locate && needRank(View, V.rank(), Target))
      fill(Target, View, Held);
    else if (!View.Locate && View.Code != "?")
      block(Target,
            quoted(Target) +
                " would have to be stored, and kernels cannot allocate");
    return;
  }
  if (!Target.is(Kind::Tuple)) {
    block(Target, "kernels cannot assign to this");
    return;
  }
  if (!needRank(V, 1, Target))
    return;
  if (!V.Parts.empty() && V.Parts.size() != Target.childCount()) {
    block(Target, "the numbers of targets and of values differ");
    return;
  }
  std::vector<Value> Parts;
  bool Stores = anyNode(Target, [](Node N) { return N.is(Kind::Index); });
  for (unsigned I = 0; I < Target.childCount(); ++I) {
    Value Part = elementOf(V, literal(I));
    Parts.push_back(Stores ? hold(Part) : Part);
  }
  for (unsigned I = 0; I < Parts.size(); ++I)
    assign(Target[I], Parts[I]);
}

/// Stores V in each element of the view Target.
void Writer::fill(Node At, const Value &Target, const Value &Source) {
  Value V = Target.rank() > 0 ? hold(Source) : Source;
  std::vector<Value> Position;
  sweep(Target.Extents, Position, [&] {
    Element E = Target.Locate(Position);
    size_t Before = Touches[E.Root].size();
    Value Each = broadcastAt(V, Position, Target.Extents);
    // NumPy would have read them all before it stored any.
    for (const Touch &T : llvm::drop_begin(Touches[E.Root], Before))
      if (!Position.empty() &&
          !std::ranges::equal(T.Path, E.Path, {}, &Motion::Key, &Motion::Key))
        block(At, fmt::format("this reads other elements of `{}` than it "
                              "stores, so it needs a temporary array",
                              E.Root));
    store(At, E, Each, Target.Updated);
  });
}

bool Writer::atomically(Node N, const Update &U) {
  if (Facts.Atomic.empty() ||
      (!U.Target.is(Kind::Index) &&
       (N.op() == Op::None || expression(U.Target).rank() == 0)))
    return false;
  size_t Lines = Here->Lines.size();
  Value View = pathOf(U.Target).empty() ? subscript(U.Target, /*AsView=*/true)
                                        : expression(U.Target);
  if (!View.Locate || !Facts.Atomic.contains(View.Locate(View.Extents).Root)) {
    Here->Lines.resize(Lines);
    return false;
  }
  Value V = expression(U.Value);
  if (U.By < Op::Lt) {
    fill(N, View, V);
    return true;
  }
  // The test keeps a NaN out, as it does in Python.
  V = hold(V);
  nested("if " + compare(U.By, V, at(View, {})).Code,
         [&] { fill(N, View, V); });
  return true;
}

void Writer::branch(Node N) {
  nested("if " + test(N[0]).Code, [&] { statements(N[1]); });
  if (!N[2])
    return;
  size_t Else = Here->Lines.size();
  nested("else", [&] { statements(N[2]); });
  std::vector<std::string> &Lines = Here->Lines;
  if (N[2].childCount() != 1 || !N[2][0].is(Kind::If) ||
      !llvm::StringRef(Lines[Else + 1]).ltrim().starts_with("if "))
    return;
  Lines.erase(Lines.begin() + static_cast<ptrdiff_t>(Else));
  for (std::string &Line : llvm::drop_begin(Lines, Else))
    Line.erase(0, 4);
  Lines[Else].insert(size_t{4} * Here->Indent, "el");
}

/// The counter keeps its name unless the variable has a life outside its loops.
std::string Writer::counterName(const Iteration &Axis) {
  if (!Axis.Counter)
    return fresh("n");
  std::string_view Name = Axis.Counter.name();
  bool IsPlain =
      !Here->Caller || llvm::none_of(Here->In.Fn->parameters().children(),
                                     [&](Node P) { return P.name() == Name; });
  Node Binder;
  for (Node N : Here->Body.subtree()) {
    bool IsInside = Binder && Binder.contains(N);
    if (N.is(Kind::ForEach) && !IsInside &&
        llvm::any_of(iterationsOf(Here->In, N), [&](const Iteration &Other) {
          return Other.Counter && Other.Counter.name() == Name;
        })) {
      Binder = N;
      IsPlain &= !assignments(N[2]).contains(std::string(Name)) &&
                 !mentions(N[1], Name);
    } else if (!IsInside && N.is(Kind::Name) && N.name() == Name) {
      IsPlain = false;
    }
  }
  return IsPlain ? nameFor(Name) : fresh(nameFor(Name));
}

void Writer::forLoop(Node N, llvm::ArrayRef<Iteration> Axes) {
  if (Axes.empty())
    return statements(N[2]);
  const Iteration &Axis = Axes.front();
  std::vector<Value> Sources;
  for (auto [Target, Source] : Axis.Items)
    if (!needRank(Sources.emplace_back(expression(Source)), 1, Source))
      return;
  Value Counter{.Is = Type::index(), .IsStable = true};
  auto Body = [&] {
    llvm::SaveAndRestore Inside(Here->Block, N[2]);
    llvm::SaveAndRestore Now(Current, N[2]);
    if (Axis.Counter && Counter.Code == nameFor(Axis.Counter.name()))
      Here->Variables[pathOf(Axis.Counter)] = {Counter, N};
    else if (Axis.Counter)
      assign(Axis.Counter, Counter);
    for (auto [Item, Source] : llvm::zip(Axis.Items, Sources))
      assign(Item.first, elementOf(Source, Counter));
    forLoop(N, Axes.drop_front());
  };

  if (Here == &Top && llvm::is_contained(Nest, N)) {
    auto Thread = llvm::find_if(Result.Threads, [&](const auto &Known) {
      return Known.second.Counter == Axis.Counter;
    });
    size_t Number = Thread - Result.Threads.begin();
    Counter.Code = Thread->first;
    Counter.Moves = {.Varies = static_cast<uint8_t>(1 << Number),
                     .Key = fmt::format("#{}", Number)};
    return Body();
  }

  std::vector<Value> Bounds;
  for (Node Bound : {Axis.Start, Axis.Stop, Axis.Step})
    if (Bound && Axis.ShapeAxis >= 0) {
      if (Value Array = expression(Bound[0]);
          needRank(Array, Axis.ShapeAxis + 1, Bound[0]))
        Bounds.push_back(Array.Extents[Axis.ShapeAxis]);
    } else if (Bound) {
      Bounds.push_back(convert(index(Bound), Type::index()));
    }
  for (const Value &Source : Sources)
    Bounds = {
        Bounds.empty()
            ? Source.Extents[0]
            : Value{.Code = callOf("wp.min", {Bounds[0], Source.Extents[0]})}};
  Counter.Code = counterName(Axis);
  Counter.Moves = {.Varies = Motion::Serial,
                   .Key = fmt::format("@{}", ++Clock)};
  auto IsThread = [&](Node Bound) {
    Node Base = Bound.is(Kind::Binary) && Bound.op() == Op::Add &&
                        integerOf(Bound[1]) == 1
                    ? Bound[0]
                    : Bound;
    return Base.is(Kind::Name) && expression(Base).Moves.Key == "#0";
  };
  if (!Axis.Step && Axis.Stop)
    Counter.Moves.Flank = static_cast<int8_t>(
        IsThread(Axis.Start) ? 1
        : IsThread(Axis.Stop) && (!Axis.Start || integerOf(Axis.Start) >= 0)
            ? -1
            : 0);
  llvm::SaveAndRestore Deeper(Here->Loops, Here->Loops + 1);
  nested("for " + Counter.Code + " in " + callOf("range", Bounds), Body);
}

void Writer::whileLoop(Node N) {
  llvm::SaveAndRestore Deeper(Here->Loops, Here->Loops + 1);
  size_t Head = Here->Lines.size();
  nested("while True", [&] {
    Value Goes = test(N[0]);
    if (Here->Lines.size() == Head + 1)
      Here->Lines[Head].replace(Here->Lines[Head].size() - 5, 4, Goes.Code);
    else
      nested("if not " + Goes.operand(Binds::Not), [&] { line("break"); });
    statements(N[1]);
  });
}

/// An array that is recomputed at each use must be the same in every iteration.
void Writer::loopBody(Node Loop, llvm::function_ref<void()> Write) {
  unsigned Start = ++Clock;
  std::map<std::string, Variable> Before = Here->Variables;
  Write();
  for (auto &[Path, Earlier] : Before) {
    const Variable &Now = Here->Variables[Path];
    bool Rebound = Now.BoundAt > Start && exposedRead(Loop.lastChild(), Path);
    if (Earlier.Holds.rank() > 0 && !Earlier.IsStale &&
        (Rebound || (Now.IsStale && Now.UsedAt > Start && Now.BoundAt < Start)))
      block(Loop, fmt::format("the array `{}` would have to be stored, and "
                              "kernels cannot allocate",
                              Path));
  }
}

void Writer::returnFrom(Node N) {
  std::vector<Value> Parts;
  if (N[0].is(Kind::Tuple))
    for (Node Part : N[0].children())
      Parts.push_back(number(Part));
  else if (N[0])
    Parts.push_back(number(N[0]));
  if (Here->Results.value_or(Parts.size()) != Parts.size())
    block(N, "a helper of a kernel must return as many values on every path");
  Here->Results = Parts.size();
  std::vector<std::string> Codes;
  Codes.reserve(Parts.size());
  for (const Value &Part : Parts)
    Codes.push_back(
        convert(Part, widen(fmt::format("{}#{}", Here->Key, Codes.size()), Part,
                            /*IsOnly=*/false))
            .Code);
  line(Codes.empty() ? "return" : "return " + llvm::join(Codes, ", "));
}

} // namespace seamscan::prototype

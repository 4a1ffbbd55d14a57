// Rows, windows and other arrays inside a kernel, which become loops over their
// elements where they are reduced or stored.

#include "lib/prototype/kernel/Writer.h"

#include "llvm/Support/SaveAndRestore.h"

#include <fmt/format.h>

namespace seamscan::prototype {
namespace {

Value indexCall(std::string_view Name, Subscripts Arguments) {
  Value V =
      computed(callOf(Name, Arguments), Type::index(), Binds::Atom, Arguments);
  V.Origins.clear();
  return V;
}

Value broadcastLength(const Value &A, const Value &B) {
  Value Length = indexCall("py.broadcast", {A, B});
  if (!A.Shapes.empty() && !B.Shapes.empty()) {
    Length.Shapes = A.Shapes;
    llvm::append_range(Length.Shapes, B.Shapes);
  }
  return Length;
}

/// What any array that is computed from Operand inherits from it.
void deriveFrom(Value &Array, const Value &Operand) {
  Array.Reads.insert(Operand.Reads.begin(), Operand.Reads.end());
  if (Operand.rank() == 0)
    return;
  Array.Origins.insert(Operand.Origins.begin(), Operand.Origins.end());
  if (Operand.Locate)
    Array.Reads.insert(Operand.Locate(Operand.Extents).Root);
}

/// One axis of an array under a subscript.
struct Pick {
  /// The position, or where a slice starts.
  Value Start;
  /// The axis of the result that runs along it, if one does.
  int Along = -1;
};

} // namespace

Value Writer::at(const Value &Array, Subscripts Position) {
  return Array.Locate ? load(Array.Locate(Position), Array.Updated)
         : Array.At   ? Array.At(Position)
                      : Array;
}

Value Writer::elementOf(const Value &Array, Subscripts Leading) {
  if (!Array.Parts.empty() && Leading[0].integer() >= 0 &&
      Leading[0].integer() < std::ssize(Array.Parts)) {
    const Value &Part = Array.Parts[*Leading[0].integer()];
    return Leading.size() > 1 ? elementOf(Part, Leading.drop_front()) : Part;
  }
  if (Leading.size() >= Array.rank())
    return at(Array, Leading);
  Value Row = Array;
  Row.Parts.clear();
  Row.Extents.erase(Row.Extents.begin(),
                    Row.Extents.begin() + std::ssize(Leading));
  auto Whole = [First = Leading.vec()](Subscripts Rest) {
    std::vector<Value> All = First;
    llvm::append_range(All, Rest);
    return All;
  };
  Row.At = [this, Array, Whole](Subscripts Rest) {
    return at(Array, Whole(Rest));
  };
  if (Array.Locate)
    Row.Locate = [Array, Whole](Subscripts Rest) {
      return Array.Locate(Whole(Rest));
    };
  if (!Array.Code.empty()) {
    std::string List = callOf("", Leading);
    Row.Code += "[" + List.substr(1, List.size() - 2) + "]";
  }
  return Row;
}

/// Returns the slice's length, and sets where it starts.
Value Writer::sliceOf(Node Slice, const Value &Length, Value &Start) {
  if (Slice[2] && integerOf(Slice[2]) != 1)
    return block(Slice, "a slice with a step is not translated inside a loop");
  auto Bound = [&](Node N) {
    return hold(
        indexCall("py.clip", {convert(index(N), Type::index()), Length}));
  };
  Start = Slice[0] && integerOf(Slice[0]) != 0 ? Bound(Slice[0]) : literal(0);
  Value Stop = Slice[1] ? Bound(Slice[1]) : Length;
  if (Start.integer() == 0)
    return Stop;
  return hold(indexCall("wp.max",
                        {arithmetic(Slice, Op::Sub, Stop, Start), literal(0)}));
}

Value Writer::subscript(Node N, bool AsView) {
  llvm::SaveAndRestore Context(InSubscript, false);
  if (std::optional<int64_t> Axis = integerOf(N[1]);
      Axis && N[0].is(Kind::Attribute) && N[0].name() == "shape") {
    Value Array = expression(N[0][0]);
    Componentwise &= *Axis >= 0;
    if (!needRank(Array, *Axis < 0 ? -*Axis : *Axis + 1, N[0][0]))
      return {.Code = "?"};
    return Array.Extents[*Axis < 0 ? *Axis + Array.rank() : *Axis];
  }
  auto IsNewAxis = [&](Node S) {
    return (S.is(Kind::Constant) && S.name() == "none") ||
           Here->In.external(S) == "numpy.newaxis";
  };
  unsigned Used = 0;
  for (Node S : N.children().drop(1))
    Used += !IsNewAxis(S);
  Value Array = expression(N[0]);
  if (!needRank(Array, std::max(Used, 1U), N[0]))
    return {.Code = "?"};

  std::vector<Pick> Picks;
  std::vector<Value> Extents;
  std::optional<Value> Gather;
  bool IsScalar = Used == Array.rank() && Used + 1 == N.childCount() &&
                  !anyNode(N, [](Node S) { return S.is(Kind::Slice); });
  for (Node S : N.children().drop(1)) {
    if (IsNewAxis(S)) {
      Extents.push_back(literal(1));
      continue;
    }
    const Value &Length = Array.Extents[Picks.size()];
    Pick &P = Picks.emplace_back();
    if (S.is(Kind::Slice)) {
      P.Along = static_cast<int>(Extents.size());
      Extents.push_back(sliceOf(S, Length, P.Start));
      continue;
    }
    P.Start = index(S);
    if (P.Start.rank() > 0 &&
        (N.childCount() != 2 || P.Start.rank() > 1 || AsView ||
         !P.Start.Parts.empty() || Array.Code.empty()))
      return block(S, "inside a loop, an array of indices is translated only "
                      "to read along a first axis");
    if (P.Start.rank() > 0) {
      Gather = P.Start;
      P.Along = 0;
      Extents.push_back(Gather->Extents[0]);
      continue;
    }
    // Warp itself counts from the end of an array that it can name.
    if (Array.Code.empty() && !(P.Start.integer() >= 0))
      P.Start =
          P.Start.integer()
              ? offset(Length, P.Start)
              : indexCall("py.wrap", {convert(P.Start, Type::index()), Length});
    P.Start = IsScalar ? P.Start : hold(P.Start);
  }
  Array.Updated =
      Updating && sameTree(N, Updating.Target) ? Updating.By : Op::None;
  if (Extents.empty() && (!AsView || Used < Array.rank())) {
    std::vector<Value> Leading;
    Leading.reserve(Picks.size());
    for (const Pick &P : Picks)
      Leading.push_back(P.Start);
    return elementOf(Array, Leading);
  }
  while (Picks.size() < Array.rank()) {
    Extents.push_back(Array.Extents[Picks.size()]);
    Picks.push_back({literal(0), static_cast<int>(Extents.size()) - 1});
  }
  auto Source = [this, Picks, Gather](Subscripts Position) {
    std::vector<Value> All;
    All.reserve(Picks.size());
    for (const Pick &P : Picks)
      All.push_back(P.Along < 0 ? P.Start
                    : Gather && All.empty()
                        ? at(*Gather, Position[0])
                        : offset(P.Start, Position[P.Along]));
    return All;
  };
  Value View{.Is = Array.Is,
             .Extents = Extents,
             .Reads = Array.Reads,
             .Updated = Array.Updated,
             .Origins = Array.Origins,
             .Likelihood = 1};
  View.At = [this, Array, Source](Subscripts Position) {
    return at(Array, Source(Position));
  };
  if (Array.Locate && !Gather)
    View.Locate = [Array, Source](Subscripts Position) {
      return Array.Locate(Source(Position));
    };
  if (Gather) {
    deriveFrom(View, Array);
    deriveFrom(View, *Gather);
  }
  return View;
}

Value Writer::sequence(std::vector<Value> Parts, Node At) {
  if (Parts.empty() || llvm::any_of(Parts, [&](const Value &Part) {
        return Part.rank() != Parts[0].rank();
      }))
    return block(
        At, "a kernel's tuples hold only numbers, or only arrays of one rank");
  Value All{.Is = holding(Parts),
            .Extents = {literal(std::ssize(Parts))},
            .Parts = Parts};
  llvm::append_range(All.Extents, Parts[0].Extents);
  for (const Value &Part : Parts)
    All.Reads.insert(Part.Reads.begin(), Part.Reads.end());
  All.At = [this, Parts](Subscripts Position) {
    std::vector<Value> Choices;
    Choices.reserve(Parts.size());
    for (const Value &Part : Parts)
      Choices.push_back(at(Part, Position.drop_front()));
    Type Is = holding(Choices);
    std::string Code;
    for (size_t I = 0; I + 1 < Choices.size(); ++I)
      Code += fmt::format(
          "{} if {} else ", convert(Choices[I], Is).operand(Binds::Or),
          compare(Op::Eq, Position[0], literal(static_cast<int64_t>(I))).Code);
    return Value{.Code = Code + convert(Choices.back(), Is).Code,
                 .Is = Is,
                 .Level = Binds::Choice,
                 .Moves = {.Opaque = true}};
  };
  return All;
}

/// The element of Array that broadcasts to Position in an array of Extents.
Value Writer::broadcastAt(const Value &Array, Subscripts Position,
                          Subscripts Extents) {
  std::vector<Value> Own;
  for (auto [Length, Index, Whole] :
       llvm::zip(Array.Extents, Position.take_back(Array.rank()),
                 Extents.take_back(Array.rank())))
    Own.push_back(Length.Code == Whole.Code || Length.integer() > 1 ? Index
                  : Length.integer() == 1
                      ? literal(0)
                      : indexCall("py.stretch", {Index, Length}));
  // A stretched index differs only where the other side has one element too.
  for (auto [Each, Index] : llvm::zip(Own, Position.take_back(Array.rank())))
    if (!Each.IsLiteral)
      Each.Moves.Key = Index.Moves.Key;
  return at(Array, Own);
}

Value Writer::map(std::vector<Value> Values,
                  std::function<Value(Subscripts)> Each) {
  Value Array{.Likelihood = 2};
  for (Value &V : Values) {
    V = hold(V);
    deriveFrom(Array, V);
    if (V.rank() > Array.rank())
      Array.Extents.insert(Array.Extents.begin(), V.rank() - Array.rank(),
                           literal(1));
    for (auto [Whole, Own] :
         llvm::zip(llvm::reverse(Array.Extents), llvm::reverse(V.Extents)))
      if (Whole.integer() == 1 || Own.integer() > 1)
        Whole = Own;
      else if (Own.integer() != 1 && !Whole.IsLiteral && Own.Code != Whole.Code)
        Whole = hold(broadcastLength(Whole, Own));
  }
  for (const Value &V : Values)
    for (Argument &A : Arguments)
      if (Here == &Top && Values.size() > 1 && V.rank() > 0 &&
          V.Code == A.Name) {
        ++A.Broadcasts;
        A.BroadcastRank = std::max(A.BroadcastRank, Array.rank());
      }
  Array.At = [this, Values, Each = std::move(Each),
              Extents = Array.Extents](Subscripts Position) {
    std::vector<Value> Elements;
    Elements.reserve(Values.size());
    for (const Value &V : Values)
      Elements.push_back(broadcastAt(V, Position, Extents));
    llvm::SaveAndRestore Whole(InArrays, true);
    return Each(Elements);
  };
  return Array;
}

/// Writes a loop for each of Extents, and calls Body with their counters in
/// Position.
void Writer::sweep(Subscripts Extents, std::vector<Value> &Position,
                   llvm::function_ref<void()> Body) {
  if (Extents.empty())
    return Body();
  Componentwise = false;
  std::string Name = fresh("k");
  Position.push_back({.Code = Name,
                      .Is = Type::index(),
                      .IsStable = true,
                      .Moves = {.Varies = Motion::Serial, .Key = "@" + Name}});
  nested(fmt::format("for {} in range({})", Name, Extents[0].Code),
         [&] { sweep(Extents.drop_front(), Position, Body); });
}

Value Writer::reduce(Node At, std::string_view How, const Value &Array,
                     Node Axis) {
  std::vector<int64_t> Named;
  if (Axis)
    forEachTarget(Axis, [&](Node Part) {
      Named.push_back(integerOf(Part).value_or(INT32_MAX));
    });
  int64_t Least = 1;
  for (int64_t Each : Named)
    Least = std::max(Least, Each < 0 ? -Each : Each + 1);
  if (Least > INT16_MAX || (How == "linalg.norm" && Named.size() > 2))
    return block(At, "the axes of a reduction must be written as numbers");
  if (!needRank(Array, Least, At))
    return {.Code = "?"};
  std::vector<bool> Folds(Array.rank(), Named.empty());
  for (int64_t Each : Named)
    Folds[Each < 0 ? Each + Array.rank() : Each] = true;
  Value Reduced{.Likelihood = 2};
  std::vector<Value> Folded;
  for (unsigned I = 0; I < Array.rank(); ++I)
    (Folds[I] ? Folded : Reduced.Extents).push_back(Array.Extents[I]);
  deriveFrom(Reduced, Array);
  Reduced.At = [=, this](Subscripts Kept) {
    return fold(At, How, Folded, [&](Subscripts Inner) {
      std::vector<Value> Position;
      Position.reserve(Folds.size());
      size_t NextKept = 0, NextInner = 0;
      for (bool IsFolded : Folds)
        Position.push_back(IsFolded ? Inner[NextInner++] : Kept[NextKept++]);
      return at(Array, Position);
    });
  };
  return Reduced.rank() > 0 ? Reduced : Reduced.At({});
}

Value Writer::fold(Node At, std::string_view How, Subscripts Extents,
                   llvm::function_ref<Value(Subscripts)> Each) {
  llvm::SaveAndRestore Context(InSubscript, false);
  bool Seeks = How.starts_with("arg"),
       Least = How.ends_with("min") || How == "py.least";
  bool Selects = Least || How.ends_with("max") || How == "py.greatest",
       Tests = How == "any" || How == "all";
  Value Total{.Code = fresh(Selects ? "best" : "total"),
              .IsStable = true,
              .Moves = {.Opaque = true}};
  Value Count{.Code = Selects || How == "mean" ? fresh("count") : "",
              .Is = Type::integer()};
  Value Found{.Code = Seeks ? fresh("found") : "",
              .Is = Type::named("wp.int64"),
              .IsStable = true,
              .Moves = {.Opaque = true}};
  for (const Value *Counter : {&Count, &Found})
    if (!Counter->Code.empty())
      line(Counter->Code + " = wp.int64(0)");
  size_t Start = Here->Lines.size();
  line("");
  std::vector<Value> Position;
  sweep(Extents, Position, [&] {
    Value V = Each(Position);
    if (Tests || How == "count_nonzero")
      V = truth(V);
    // NumPy sums integers in 64 bits, but not in a dot product.
    Total.Is = Selects || Tests || How == "dot"        ? V.Is
               : How == "mean" || How == "linalg.norm" ? V.Is | Type::floating()
                                                       : V.Is | Type::wide();
    Total.Is = Total.Is == Type::index() ? Type::integer() : Total.Is;
    V = convert(V, Total.Is);
    if (Selects) {
      V = hold(V);
      // NumPy's take the first NaN, and Python's only what compares as better.
      std::string Better =
          fmt::format("{} {} {}", V.Code, Least ? "<" : ">", Total.Code);
      if (!How.starts_with("py."))
        Better +=
            fmt::format(" or ({0} != {0} and {1} == {1})", V.Code, Total.Code);
      nested(fmt::format("if {} == wp.int64(0) or {}", Count.Code, Better),
             [&] {
               line(Total.Code + " = " + V.Code);
               if (Seeks)
                 line(Found.Code + " = " + Count.Code);
             });
    } else {
      std::string_view Sign = How == "any"    ? "or"
                              : How == "all"  ? "and"
                              : How == "prod" ? "*"
                                              : "+";
      line(fmt::format(
          "{0} = {0} {1} {2}", Total.Code, Sign,
          How == "linalg.norm"
              ? callOf("py.square", V)
              : V.operand(How == "prod" ? Binds::Sign : Binds::Product)));
    }
    if (!Count.Code.empty())
      line(Count.Code + " += wp.int64(1)");
  });
  Here->Lines[Start] += fmt::format("{} = {}({})", Total.Code, spell(Total.Is),
                                    How == "all" || How == "prod" ? 1 : 0);
  if (How == "mean")
    return arithmetic(At, Op::Div, Total, convert(Count, Total.Is));
  if (How == "linalg.norm")
    return computed(callOf("wp.sqrt", Total), Total.Is, Binds::Atom, Total);
  return Seeks ? Found : Total;
}

Value Writer::dot(Node At, const Value &A, const Value &B) {
  if (!needRank(A, 1, At) || !needRank(B, 1, At))
    return {.Code = "?"};
  if (A.rank() > 2 || B.rank() > 2)
    return block(
        At, "a product of arrays with more than two axes is not translated");
  Value Product{.Likelihood = 2};
  deriveFrom(Product, A);
  deriveFrom(Product, B);
  if (A.rank() == 2)
    Product.Extents.push_back(A.Extents[0]);
  if (B.rank() == 2)
    Product.Extents.push_back(B.Extents[1]);
  Product.At = [=, this](Subscripts Kept) {
    return fold(At, "dot", A.Extents.back(), [&](Subscripts K) {
      Value Left = A.rank() == 2 ? at(A, {Kept.front(), K[0]}) : at(A, K);
      Value Right = B.rank() == 2 ? at(B, {K[0], Kept.back()}) : at(B, K);
      llvm::SaveAndRestore Whole(InArrays, true);
      return arithmetic(At, Op::Mul, Left, Right);
    });
  };
  return Product.rank() > 0 ? Product : Product.At({});
}

} // namespace seamscan::prototype

#include "lib/prototype/Syntax.h"

#include "lib/engine/Places.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace seamscan::prototype {
namespace {

Node firstMention(Node Within, std::string_view Path) {
  Node Hiding;
  for (Node N : Within.subtree()) {
    if (Hiding && Hiding.contains(N))
      continue;
    // A comprehension's variables are its own.
    if (N.is(Kind::Comprehension) &&
        assignments(N).contains(std::string(Path)) &&
        !firstMention(N[0][1], Path))
      Hiding = N;
    else if (pathOf(N) == Path)
      return N;
  }
  return {};
}

bool containsTree(Node Within, Node Part) {
  return anyNode(Within, [&](Node N) { return sameTree(N, Part); });
}

/// What the statements so far do to a variable.
struct Flow {
  Node Read;
  /// No path leaves them with the earlier value still in it.
  bool Settled = false;

  bool ended() const { return Read || Settled; }
};

Flow flowThrough(Node N, std::string_view Path);

Flow flowThroughTarget(Node Target, std::string_view Path) {
  Flow F;
  forEachTarget(Target, [&](Node Part) {
    if (pathOf(Part) == Path)
      F.Settled = true;
    else if (!F.ended())
      F.Read = firstMention(Part, Path);
  });
  return F;
}

Flow flowThrough(Node N, std::string_view Path) {
  switch (N.kind()) {
  case Kind::Block:
    for (Node Statement : N.children())
      if (Flow F = flowThrough(Statement, Path); F.ended())
        return F;
    return {};
  case Kind::If: {
    if (Node Read = firstMention(N[0], Path))
      return {Read};
    Flow Then = flowThrough(N[1], Path), Else = flowThrough(N[2], Path);
    return {Then.Read ? Then.Read : Else.Read, Then.Settled && Else.Settled};
  }
  case Kind::ForEach:
    if (Node Read = firstMention(N[1], Path))
      return {Read};
    return {flowThroughTarget(N[0], Path).Settled
                ? Node()
                : flowThrough(N[2], Path).Read};
  case Kind::While:
    if (Node Read = firstMention(N[0], Path))
      return {Read};
    return {flowThrough(N[1], Path).Read};
  case Kind::Assign:
    if (N.op() != Op::None)
      return {firstMention(N, Path)};
    if (Flow F = flowThrough(N[1], Path); F.ended())
      return F;
    return flowThroughTarget(N[0], Path);
  case Kind::Declare:
    return {firstMention(N[1], Path), N[1] && N.name() == Path};
  case Kind::Break:
  case Kind::Continue:
  case Kind::Return:
  case Kind::Throw:
    return {firstMention(N, Path), true};
  default:
    return {firstMention(N, Path)};
  }
}

Update guardedUpdate(Node If) {
  Node Test = If[0], Store = If[1][0];
  if (If[2] || If[1].childCount() != 1 || !Store.is(Kind::Assign) ||
      Store.op() != Op::None || !Test.is(Kind::Binary) || Test.op() < Op::Lt ||
      Test.op() > Op::Ge)
    return {};
  bool Greater = Test.op() >= Op::Gt;
  if (sameTree(Test[0], Store[1]) && sameTree(Test[1], Store[0]))
    return {Store[0], Store[1], Greater ? Op::Gt : Op::Lt};
  if (sameTree(Test[0], Store[0]) && sameTree(Test[1], Store[1]))
    return {Store[0], Store[1], Greater ? Op::Lt : Op::Gt};
  return {};
}

Update assignedUpdate(Node N) {
  Node Target = N[0], Value = N[1];
  if (N.op() != Op::None)
    return N.op() == Op::Add || N.op() == Op::Sub
               ? Update{Target, Value, N.op()}
               : Update();
  if (Value.is(Kind::Binary) &&
      (Value.op() == Op::Add || Value.op() == Op::Sub)) {
    if (sameTree(Value[0], Target))
      return {Target, Value[1], Value.op()};
    if (Value.op() == Op::Add && sameTree(Value[1], Target))
      return {Target, Value[0], Op::Add};
  }
  if (Value.is(Kind::Call) && Value.childCount() == 3 &&
      Value[0].is(Kind::Name) &&
      (Value[0].name() == "max" || Value[0].name() == "min"))
    for (unsigned Side : {1, 2})
      if (sameTree(Value[Side], Target))
        return {Target, Value[3 - Side],
                Value[0].name() == "max" ? Op::Gt : Op::Lt};
  return {};
}

} // namespace

Evidence at(Node N, std::string Text) {
  Place Where = placeOf(N);
  Where.EndLine = Where.EndColumn = 0;
  return {std::move(Where), std::move(Text)};
}

std::string pathOf(Node N) {
  if (N.is(Kind::Name))
    return std::string(N.name());
  bool IsKey = N.is(Kind::Index) && N.childCount() == 2 &&
               N[1].is(Kind::String) && N[1].size() == 1 &&
               llvm::all_of(N[1].name(), [](char C) {
                 return llvm::isAlnum(C) || C == '_';
               });
  if (!IsKey && !N.is(Kind::Attribute))
    return {};
  std::string Path = pathOf(N[0]);
  if (!Path.empty())
    (Path += '.') += IsKey ? N[1].name() : N.name();
  return Path;
}

std::string_view rootOf(std::string_view Path) {
  return Path.substr(0, Path.find('.'));
}

std::string quoted(Node N) {
  std::string Path = pathOf(N);
  if (!Path.empty())
    return "`" + Path + "`";
  if (N.is(Kind::Attribute))
    return "`." + std::string(N.name()) + "`";
  return N.is(Kind::Index) || N.is(Kind::Call) ? quoted(N[0])
                                               : "this expression";
}

bool isMetadata(std::string_view Attribute) {
  return llvm::is_contained(
      {"shape", "size", "ndim", "dtype", "itemsize", "nbytes"}, Attribute);
}

bool sameTree(Node A, Node B) {
  if (!A || !B || A.size() != B.size())
    return false;
  auto Other = B.subtree().begin();
  for (Node N : A.subtree()) {
    Node M = *Other;
    if (N.kind() != M.kind() || N.op() != M.op() || N.size() != M.size() ||
        N.name() != M.name())
      return false;
    ++Other;
  }
  return true;
}

bool mentions(Node Within, std::string_view Path) {
  return static_cast<bool>(firstMention(Within, Path));
}

bool anyNode(Node Within, llvm::function_ref<bool(Node)> Test) {
  for (Node N : Within.subtree())
    if (Test(N))
      return true;
  return false;
}

std::optional<int64_t> integerOf(Node N) {
  bool Negated = N.is(Kind::Unary) && N.op() == Op::Neg;
  Node Digits = Negated ? N[0] : N;
  int64_t Value = 0;
  if (!Digits.is(Kind::Number) ||
      llvm::StringRef(Digits.name()).getAsInteger(10, Value))
    return std::nullopt;
  return Negated ? -Value : Value;
}

bool jumps(Node Body, Kind Jump) {
  for (Node N : Body.children())
    if (N.is(Jump) || (!ir::isLoop(N.kind()) && jumps(N, Jump)))
      return true;
  return false;
}

bool alwaysReturns(Node Block) {
  Node Last = Block ? Block.lastChild() : Node();
  return Last.is(Kind::Return) ||
         (Last.is(Kind::If) && alwaysReturns(Last[1]) &&
          alwaysReturns(Last[2]));
}

llvm::SmallVector<Node, 4> positional(Node Call) {
  llvm::SmallVector<Node, 4> All;
  for (Node N : Call.children().drop(1))
    if (!N.is(Kind::Keyword))
      All.push_back(N);
  return All;
}

Node argument(Node Call, std::string_view Name, unsigned Position) {
  for (Node N : Call.children().drop(1))
    if (N.is(Kind::Keyword) && N.name() == Name)
      return N[0];
  llvm::SmallVector<Node, 4> All = positional(Call);
  return Position < All.size() ? All[Position] : Node();
}

void forEachTarget(Node Target, llvm::function_ref<void(Node)> Visit) {
  if (!Target.is(Kind::Tuple) && !Target.is(Kind::List) &&
      !Target.is(Kind::Star))
    return Visit(Target);
  for (Node Part : Target.children())
    forEachTarget(Part, Visit);
}

std::map<std::string, unsigned> assignments(Node Within) {
  std::map<std::string, unsigned> Counts;
  for (Node N : Within.subtree()) {
    if (N.is(Kind::Declare))
      ++Counts[std::string(N.name())];
    else if (N.is(Kind::Assign) || N.is(Kind::ForEach))
      forEachTarget(N[0], [&](Node Part) { ++Counts[pathOf(Part)]; });
  }
  Counts.erase("");
  return Counts;
}

Update updateOf(Node Statement) {
  Update U = Statement.is(Kind::If)       ? guardedUpdate(Statement)
             : Statement.is(Kind::Assign) ? assignedUpdate(Statement)
                                          : Update();
  return U && !containsTree(U.Value, U.Target) ? U : Update();
}

Node exposedRead(Node Block, std::string_view Path) {
  return flowThrough(Block, Path).Read;
}

Node laterRead(Node Body, Node Statement, std::string_view Path) {
  llvm::SmallVector<Node> Enclosing;
  for (Node N : Body.subtree()) {
    // A nested function could be called at any time.
    if (N.is(Kind::Function) && !N.contains(Statement) &&
        !assignments(N).contains(std::string(Path)))
      if (Node Read = firstMention(N, Path))
        return Read;
    if (N.contains(Statement) && N != Statement)
      Enclosing.push_back(N);
  }
  for (Node Outer : llvm::reverse(Enclosing)) {
    if (ir::isLoop(Outer.kind())) {
      if (Node Read = flowThrough(Outer, Path).Read)
        return Read;
    } else if (Outer.is(Kind::Block)) {
      bool Leaves = jumps(Outer, Kind::Break) || jumps(Outer, Kind::Continue);
      for (Node Next : Outer.children()) {
        Flow F = Next.id() > Statement.id() ? flowThrough(Next, Path) : Flow();
        if (F.Read || (F.Settled && !Leaves))
          return F.Read;
        if (F.Settled)
          break;
      }
    }
  }
  return {};
}

} // namespace seamscan::prototype

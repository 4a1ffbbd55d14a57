// Loops over what something yields: ranges, collections, their products, and
// the routines that call a function on each item.

#include "lib/analysis/evaluator/Evaluator.h"

namespace seamscan::analysis {

using ir::Kind;
using ir::Node;

namespace {

/// `arange(n)` and `arange(1, n)`, which a loop takes as it does a range.
bool countsByOne(const Value *V) {
  return V->calls(Role::Sequence) && V->Site.is(Kind::Call) &&
         V->Site[0].name() == "arange" && V->Operands.size() <= 2 &&
         !canUseDevice(V->Uses) &&
         llvm::all_of(V->Operands, [](const Value *Bound) {
           return Bound->Is == Sort::Int ||
                  (Bound->Is == Sort::Unknown && !Bound->is(Form::External));
         });
}

/// The targets that each stand for a loop of their own, in
/// `for i, j in ndindex(shape)`, `for a, b in product(xs, ys)` and
/// `for (i, j), x in ndenumerate(a)`.
Node productTargets(Node ForEach, const Value *Iterable) {
  constexpr unsigned MostAxes = 6;
  bool IsGrid = Iterable->calls(Role::Grid) || Iterable->calls(Role::Cells);
  if ((!IsGrid && !Iterable->calls(Role::Product)) ||
      Iterable->Operands.empty() || !Iterable->Site.is(Kind::Call))
    return {};
  Node Targets = Iterable->calls(Role::Cells) ? ForEach[0][0] : ForEach[0];
  auto IsPlain = [](Node N) {
    return !N.is(Kind::Star) && !N.is(Kind::Keyword);
  };
  // A `break` would leave all of them.
  auto Breaks = [](Node N) { return N.is(Kind::Break); };
  bool Fits = Targets.is(Kind::Tuple) && Targets[0] &&
              Targets.childCount() <= MostAxes &&
              llvm::all_of(Targets.children(), IsPlain) &&
              (IsGrid || (Targets.childCount() == Iterable->Operands.size() &&
                          llvm::all_of(Iterable->Site.children(), IsPlain)));
  return Fits && llvm::none_of(ForEach[2].subtree(), Breaks) ? Targets : Node();
}

} // namespace

Value *Evaluator::item(Loop &L, Value *Iterable, Node Site) {
  // list(range(n))
  if (Iterable->calls(Role::ListType) && Iterable->Operands.size() == 1 &&
      Iterable->Operands[0]->calls(Role::Range) && !Iterable->Stored)
    Iterable = Iterable->Operands[0];
  Values Parts = Iterable->Operands;
  if (Iterable->calls(Role::Endless)) {
    if (!L.Counter)
      count(L, Parts.empty() ? number(0) : Parts[0], nullptr, number(1));
    return L.Counter;
  }
  if ((Iterable->calls(Role::Range) || Iterable->calls(Role::ParallelRange) ||
       countsByOne(Iterable)) &&
      !Parts.empty()) {
    if (!L.Counter)
      count(L, Parts.size() > 1 ? Parts[0] : number(0),
            Parts[Parts.size() > 1 ? 1 : 0],
            Parts.size() > 2 ? Parts[2] : number(1));
    L.DeclaredParallel |= Iterable->calls(Role::ParallelRange);
    return L.Counter;
  }
  // ndindex(shape) runs over the cells, and not over the shape's lengths.
  if (Iterable->calls(Role::Grid) && !L.Counter && !Parts.empty() &&
      !llvm::all_of(Parts[0]->is(Form::Tuple) ? Parts[0]->Operands : Parts,
                    [](const Value *Length) { return Length->isNumber(); })) {
    count(L, number(0), nullptr, number(1));
    L.Axes = 2;
    return L.Counter;
  }
  bool IsProduct = Iterable->Lib && isBetween(Iterable->Lib->Does, Role::Grid,
                                              Role::Combinations);
  bool Numbers =
      Iterable->calls(Role::Enumerate) || Iterable->calls(Role::Cells);
  if ((Numbers || Iterable->calls(Role::Zip) || IsProduct) && !Parts.empty()) {
    llvm::SmallVector<Value *, 4> Items;
    for (Value *Part : Numbers ? Parts.take_front() : Parts)
      Items.push_back(item(L, Part, Site));
    if (Numbers)
      Items.insert(Items.begin(), L.Counter);
    if (IsProduct) {
      L.Axes = std::max<unsigned>(2, Items.size());
      L.Trips = L.isShort() ? L.Trips : std::nullopt;
      return element(Iterable, L.Counter, Site);
    }
    return make(Form::Tuple, Items, Site);
  }
  if (!L.Counter) {
    bool IsWritten = Iterable->is(Form::Tuple) && !Iterable->Stored;
    count(L, number(0),
          IsWritten ? number(static_cast<double>(Parts.size()))
                    : extent(Iterable, 0, {}),
          number(1));
  }
  L.Over = L.Over ? L.Over : Iterable;
  return read(element(Iterable, L.Counter, Site), Site);
}

/// Enters one more of the loops that N stands for. Items are those of the loops
/// around it.
void Evaluator::execProduct(Node N, Value *Product, Node Targets,
                            llvm::SmallVectorImpl<Value *> &Items) {
  size_t Axis = Items.size();
  Value *First = Product->Operands[0];
  if (Axis == Targets.childCount()) {
    for (auto [Target, Item] : llvm::zip(Targets.children(), Items))
      assignTo(Target, Item);
    if (Product->calls(Role::Cells))
      assignTo(N[0][1], read(element(First, Items, N[1]), N[1]));
    exec(N[2]);
    return;
  }
  Value *Length = Product->calls(Role::Product) ? nullptr
                  : Product->calls(Role::Cells)
                      ? extent(First, static_cast<int>(Axis), N[1])
                  : Product->Operands.size() == Targets.childCount()
                      ? Product->Operands[Axis]
                      : element(First, number(static_cast<double>(Axis)), N[1]);
  Loop &L = enterLoop(N, N);
  if (Length)
    count(L, number(0), Length, number(1));
  Items.push_back(Length ? L.Counter : item(L, Product->Operands[Axis], N[1]));
  execProduct(N, Product, Targets, Items);
  leaveLoop(L);
}

void Evaluator::execForEach(Node N) {
  size_t Declared = Hidden.size();
  Value *Iterable = eval(N[1]);
  if (Node Targets = productTargets(N, Iterable)) {
    llvm::SmallVector<Value *, 4> Items;
    return execProduct(N, Iterable, Targets, Items);
  }
  Loop &L = enterLoop(N, N);
  Value *Item = item(L, Iterable, N[1]);
  if (N[0].is(Kind::Declare))
    bindDeclared(N[0], {Item});
  else
    assignTo(N[0], Item);
  exec(N[2]);
  leaveLoop(L);
  for (; Hidden.size() > Declared; Hidden.pop_back())
    Current->Locals[Hidden.back().first] = Hidden.back().second;
}

/// Calls Lambda in a nest with one loop for each of its parameters. Cell holds
/// the counters of the loops that have been entered.
void Evaluator::callForCells(Value *Lambda, Invocation &Cell, bool IsParallel) {
  if (Quiet > 0)
    return;
  Node Index = Lambda->Site[0][Cell.Arguments.size()];
  if (!Index) {
    call(Lambda, Cell);
    return;
  }
  Loop &L = enterLoop(Cell.Site, Lambda->Site);
  L.DeclaredParallel = IsParallel;
  count(L, number(0), nullptr, number(1));
  Cell.Arguments.push_back({L.Counter});
  callForCells(Lambda, Cell, IsParallel);
  leaveLoop(L);
}

/// What a step is handed of State, the parts of which keep their types.
Value *Evaluator::carry(Loop &L, Value *State, Node Site) {
  L.Data.raise(Dependence::Carried, nameOf(State), Site);
  auto Renew = [&](Value *Part) {
    Value *Now = derive(Form::Unknown, Part, Site);
    Now->Varies |= L.bit();
    return Now;
  };
  if (!State->is(Form::Tuple))
    return Renew(State);
  Value *Parts = make(Form::Tuple,
                      llvm::to_vector(llvm::map_range(State->Operands, Renew)),
                      State->Site);
  Parts->Is = Sort::List;
  return Parts;
}

/// while_loop(test, step, state)
Value *Evaluator::callWhile(Value *Test, Value *Step, Value *State, Node Site) {
  if (Quiet > 0)
    return unknown(Site);
  Loop &L = enterLoop(Site, {});
  Invocation Asks{.Site = Site, .Arguments = {{carry(L, State, Site)}}},
      Steps = Asks;
  L.Exits.push_back(call(Test, Asks));
  call(Step, Steps);
  leaveLoop(L);
  return derive(Form::After, State, Site);
}

Value *Evaluator::callInLoop(Value *Callee, Value *Iterable,
                             const Invocation &Call, bool IsParallel,
                             Value *State) {
  if (Quiet > 0)
    return unknown(Call.Site);
  Value *Results = make(Form::Fresh, {}, Call.Site);
  Results->Is = Sort::List;
  Loop &L = enterLoop(Call.Site,
                      Callee->is(Form::Closure) && !Callee->Fn && !isPython()
                          ? Callee->Site
                          : Node());
  L.DeclaredParallel = IsParallel;
  Invocation Step{.Site = Call.Site,
                  .Arguments = {{item(L, Iterable, Call.Site)}}};
  // Only `fori_loop` hands over the state after the item.
  if (State)
    Step.Arguments.insert(Call.name() == "fori_loop" ? Step.Arguments.end()
                                                     : Step.Arguments.begin(),
                          {carry(L, State, Call.Site)});
  Value *Each = call(Callee, Step);
  if (!Call.Discarded && !State)
    store(element(Results, L.Counter, Call.Site), Each, Call.Site);
  leaveLoop(L);
  return State ? derive(Form::After, State, Call.Site) : Results;
}

} // namespace seamscan::analysis

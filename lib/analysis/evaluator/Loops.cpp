// Entering and leaving a loop. The body is evaluated once, with a Counter for
// the index and a Carried value for each variable that the loop assigns.

#include "lib/analysis/evaluator/Loops.h"
#include "lib/analysis/Polynomial.h"
#include "lib/analysis/Provenance.h"
#include "lib/analysis/evaluator/Evaluator.h"

#include <cmath>

namespace seamscan::analysis {

using ir::Kind;
using ir::Node;
using ir::Op;

namespace {

void noteTargets(Node Target, bool Grows, Assignments &Into) {
  if (Target.is(Kind::Name) || Target.is(Kind::Declare)) {
    Assigned &A = Into[Target.symbol()];
    A.Name = Target.name();
    A.OnlyGrows &= Grows;
  } else if (Target.is(Kind::Tuple) || Target.is(Kind::List) ||
             Target.is(Kind::Star)) {
    for (Node Part : Target.children())
      noteTargets(Part, false, Into);
  }
}

} // namespace

std::pair<Node, Op> increment(Node N) {
  if (!N.is(Kind::Assign) || !N[0].is(Kind::Name))
    return {};
  if (N.op() == Op::Add || N.op() == Op::Sub)
    return {N[1], N.op()};
  Node Sum = N[1];
  if (N.op() == Op::None && Sum.is(Kind::Binary) &&
      (Sum.op() == Op::Add || Sum.op() == Op::Sub) && Sum[0].is(Kind::Name) &&
      Sum[0].symbol() == N[0].symbol())
    return {Sum[1], Sum.op()};
  return {};
}

Assignments assignedIn(llvm::ArrayRef<Node> Regions, bool IsPython) {
  Assignments All;
  for (Node Region : Regions)
    if (Region)
      forEachOwnNode(Region, [&](Node N) {
        if (N.is(Kind::Assign) && N[0].is(Kind::Name))
          All[N[0].symbol()].OnlySteps &=
              N.op() == Op::Add && N[1].name() == "1";
        if (N.is(Kind::Assign))
          noteTargets(N[0], static_cast<bool>(increment(N).first), All);
        else if (N.is(Kind::Declare) && !IsPython)
          All[N.symbol()].IsDeclared = true;
        else if (N.is(Kind::Declare) || N.is(Kind::ForEach))
          noteTargets(N.is(Kind::Declare) ? N : N[0], false, All);
      });
  return All;
}

Loop &Evaluator::enterLoop(Node Site, llvm::ArrayRef<Node> Scanned,
                           ir::Symbol Except) {
  Loop &L = T.Loops.emplace_back();
  static_cast<Moment &>(L) = now(Site);
  L.Depth = Innermost ? Innermost->Depth + 1 : 0;
  L.DeclaredParallel = ir::isLoop(Site.kind()) && Site.has(ir::flag::Parallel);
  if (Innermost)
    Innermost->Inner.push_back(&L);

  // Python's variables belong to the function, wherever they are first set.
  Assignments Changed = assignedIn(Scanned, isPython());
  for (auto &[Symbol, A] : Changed)
    if (isPython() && !Current->Locals.lookup(Symbol))
      declare(Symbol, A.Name, make(Form::Undefined));

  make(Form::Unknown); // Sets the time apart from that of the declarations.
  Innermost = &L;
  L.Values.Begin = T.Values.size();
  L.Accesses.Begin = T.Accesses.size();
  L.Events.Begin = T.Events.size();
  L.Loops.Begin = T.Loops.size() - 1;
  for (auto &[Symbol, A] : Changed) {
    Variable *Slot = A.IsDeclared || Symbol == Except ? nullptr : find(Symbol);
    if (!Slot || Slot->Aliases)
      continue;
    // A walking pointer is a fixed array with a running offset.
    bool Walks = A.OnlyGrows &&
                 (Slot->Now->Is == Sort::Pointer ||
                  (!isPython() && A.OnlySteps && mayBeIterator(Slot->Now)));
    Value *Before = Walks ? offset(Slot->Now, number(0), Site) : Slot->Now;
    Value *Top =
        derive(Form::Carried, Walks ? Before->Operands[1] : Before, Site);
    if (Top->Is == Sort::Int && isPython() && !A.OnlyGrows)
      Top->Is = Sort::Unknown;
    Top->Varies |= L.bit();
    Top->Name = A.Name;
    Top->OnlyGrows = A.OnlyGrows;
    Top->Grown = nullptr;
    L.Variables.push_back({.Slot = Slot, .Top = Top});
    set(*Slot, Walks ? offset(Before->Operands[0], Top, Site) : Top);
  }
  return L;
}

void Evaluator::noteLateAssignment(Variable &V, Value *New) {
  // Through a reference, a pointer or a lambda, which the scan above misses.
  for (Loop *L = Innermost; L && V.Born < L->Values.Begin; L = L->In) {
    if (llvm::any_of(L->Variables,
                     [&](const CarriedVariable &C) { return C.Slot == &V; }))
      continue;
    L->Variables.push_back({.Slot = &V});
    if (V.ReadAt <= L->Values.Begin || V.Now->is(Form::Undefined) ||
        (V.Now->is(Form::Fresh) && V.Now->Operands.empty()))
      continue;
    bool Accumulates = New->isOperator(Op::Add) && New->Operands[0] == V.Now;
    L->Data.raise(Accumulates                          ? Dependence::Reduction
                  : New->is(Form::Result) && !New->Lib ? Dependence::Unknown
                                                       : Dependence::Carried,
                  std::string(V.Name), New->Site);
  }
}

void Evaluator::leaveLoop(Loop &L) {
  // What a `continue` leaves and what the body's end leaves meet inside the
  // loop.
  for (CarriedVariable &V : L.Variables)
    V.Next = merge(V.Next, V.Slot->Now);
  L.Values.End = T.Values.size();
  L.Accesses.End = T.Accesses.size();
  L.Events.End = T.Events.size();
  L.Loops.End = T.Loops.size();
  Innermost = L.In;

  LoopMask Bounds =
      (L.Start ? L.Start->Varies : 0) | (L.Stop ? L.Stop->Varies : 0);
  auto Settle = [&](Value *V) {
    if (V->Kind >= Form::Closure)
      return V;
    Value *Final = derive(Form::After, V, V->Site ? V->Site : L.Site);
    Final->Varies = (Final->Varies | Bounds) & (L.bit() - 1);
    Final->Name = V->is(Form::Member) || V->is(Form::Constant) ? "" : V->Name;
    return Final;
  };
  for (CarriedVariable &V : L.Variables) {
    Value *Last = merge(V.Next, V.AtExit);
    bool Walks = V.Top && V.Top->OnlyGrows && Last->is(Form::Offset);
    if (Walks && V.Next->is(Form::Offset))
      V.Next = V.Next->Operands[1];
    set(*V.Slot,
        Walks ? offset(Last->Operands[0], Settle(Last->Operands[1]), L.Site)
              : Settle(Last));
  }
  for (const Access &A : T.accesses(L)) {
    if (!A.writes())
      continue;
    L.Writes = true;
    for (Value *Holder : {arrayOf(A.Place), rootOf(A.Place)})
      if (Holder->Stored && Holder->Stored->Varies >= L.bit())
        Holder->Stored = Settle(Holder->Stored);
  }
}

void Evaluator::count(Loop &L, Value *Start, Value *Stop, Value *Step) {
  L.Start = Start;
  L.Stop = Stop;
  L.Step = Step;
  L.Counter =
      make(Form::Counter, Stop ? Values({Start, Stop}) : Values(Start), L.Site);
  L.Counter->Is = Sort::Int;
  L.Counter->Traits = 0;
  // Where a loop stops does not change the values that it counts through.
  L.Counter->Varies = L.bit() | Start->Varies;
  markIndex(Start);
  if (!Stop)
    return;
  markIndex(Stop);
  // range(x.ndim)
  L.IsBounded |=
      Stop->is(Form::Extent) &&
      (Stop->Operands[0]->is(Form::Extents) ||
       (Stop->Site.is(Kind::Attribute) && Stop->Site.name() == "ndim"));
  std::optional<int64_t> Length =
      (Polynomial(Stop) - Polynomial(Start)).constant();
  if (Length && Step->isNumber() && Step->Number != 0)
    L.Trips = std::ceil(static_cast<double>(*Length) / Step->Number);
}

} // namespace seamscan::analysis

// The loops that step and test, C's `for` and `while`, and what they count
// with.

#include "lib/analysis/Polynomial.h"
#include "lib/analysis/Provenance.h"
#include "lib/analysis/evaluator/Evaluator.h"
#include "lib/analysis/evaluator/Loops.h"

#include "llvm/Support/SaveAndRestore.h"

namespace seamscan::analysis {

using ir::Kind;
using ir::Node;
using ir::Op;

namespace {

/// The operands of a chain of one operator: `a && b && c`, or `++i, ++j`.
void flatten(Node N, Op By, llvm::SmallVectorImpl<Node> &Into) {
  if (N.is(Kind::Binary) && N.op() == By) {
    flatten(N[0], By, Into);
    flatten(N[1], By, Into);
  } else if (N) {
    Into.push_back(N);
  }
}

bool names(Node N, ir::Symbol Name) {
  return N.is(Kind::Cast) ? names(N[1], Name)
                          : N.is(Kind::Name) && N.symbol() == Name;
}

/// The Attribute of `v.x` or `v.x()`, if N is one of those.
Node memberOfVariable(Node N) {
  Node Member = N.is(Kind::Call) && !N[1] ? N[0] : N;
  return Member.is(Kind::Attribute) && Member[0].is(Kind::Name) ? Member
                                                                : Node();
}

/// `it`, `it.valid()` or `!it.atEnd()`.
bool asksIterator(Node Test, ir::Symbol Iterator) {
  if (Test.is(Kind::Unary) && Test.op() == Op::Not)
    return Test[0].is(Kind::Call) && asksIterator(Test[0], Iterator);
  return names(Test, Iterator) ||
         (Test.is(Kind::Call) && memberOfVariable(Test) &&
          names(Test[0][0], Iterator));
}

/// The `p` of `for (...; p != end; p = p->next)` or `p = p->next()`, if the
/// body leaves it and its link alone.
Node linkedCursor(Node For) {
  Node Step = For[2];
  if (!Step.is(Kind::Assign) || Step.op() != Op::None ||
      !Step[0].is(Kind::Name))
    return {};
  ir::Symbol Cursor = Step[0].symbol();
  Node Link = Step[1].is(Kind::Call) && !Step[1][1] ? Step[1][0] : Step[1];
  if (!Link.is(Kind::Attribute) || !names(Link[0], Cursor))
    return {};
  Node Test = For[1];
  bool TestsCursor = Test.is(Kind::Binary) && Test.op() == Op::Ne
                         ? names(Test[0], Cursor) || names(Test[1], Cursor)
                         : names(Test, Cursor);
  auto Relinks = [&](Node N) {
    return N.is(Kind::Assign) &&
           (names(N[0], Cursor) ||
            (N[0].is(Kind::Attribute) && N[0].symbol() == Link.symbol()));
  };
  return TestsCursor && For[3] && llvm::none_of(For[3].subtree(), Relinks)
             ? Step[0]
             : Node();
}

} // namespace

void Evaluator::execFor(Node N) {
  size_t Declared = Hidden.size();
  if (N[0].is(Kind::Block))
    for (Node Statement : N[0].children())
      exec(Statement);
  else
    exec(N[0]);
  Node Cursor = linkedCursor(N);
  if (Variable *Slot = Cursor ? find(Cursor.symbol()) : nullptr)
    walkList(N, *Slot);
  else if (!execMemberCounted(N))
    execCounted(N);
  for (; Hidden.size() > Declared; Hidden.pop_back())
    Current->Locals[Hidden.back().first] = Hidden.back().second;
}

/// A linked list is a collection like any other, which starts at the cursor.
void Evaluator::walkList(Node N, Variable &Cursor) {
  Value *Nodes = Cursor.Now;
  Loop &L = enterLoop(N, N[3]);
  count(L, number(0), extent(Nodes, 0, {}), number(1));
  L.Over = Nodes;
  Value *Item = read(element(Nodes, L.Counter, N[2]), N[2]);
  Item->Cls = Nodes->Cls;
  Item->Is = Sort::Object;
  set(Cursor, Item);
  exec(N[3]);
  leaveLoop(L);
  set(Cursor, convert(unknown(N), Cursor.Declared, N));
}

/// for (cell.x = 0; cell.x < n; ++cell.x), also as `cell.x()`. Each iteration
/// has its own copy of `cell`, whose member is the counter.
bool Evaluator::execMemberCounted(Node N) {
  Node Start = N[0].is(Kind::Block) ? N[0][0] : N[0], Test = N[1], Step = N[2];
  Node Member = Step.is(Kind::Assign) ? memberOfVariable(Step[0]) : Node();
  if (!Member || Step.op() != Op::Add)
    return false;
  auto IsCounter = [&](Node Place) {
    Node Other = memberOfVariable(Place);
    return Other && Other.symbol() == Member.symbol() &&
           Other[0].symbol() == Member[0].symbol();
  };
  auto Disturbs = [&](Node At) {
    return At.is(Kind::Assign) &&
           (IsCounter(At[0]) || names(At[0], Member[0].symbol()));
  };
  Variable *Slot = find(Member[0].symbol());
  if (!Slot || Slot->Aliases || Slot->Now->Is == Sort::Pointer ||
      !Start.is(Kind::Assign) || Start.op() != Op::None ||
      !IsCounter(Start[0]) || !Test.is(Kind::Binary) ||
      (Test.op() != Op::Lt && Test.op() != Op::Le) || !IsCounter(Test[0]) ||
      !N[3] || llvm::any_of(N[3].subtree(), Disturbs))
    return false;

  Value *From = operand(Start[1]), *Stop = operand(Test[1]),
        *By = eval(Step[1]);
  if (Test.op() == Op::Le)
    Stop = binary(Op::Add, Stop, number(1), Test);
  Value *Before = Slot->Now;
  Loop &L = enterLoop(N, N[3]);
  count(L, From, Stop, By);
  Value *Own = derive(Form::Copy, Before, Member[0]);
  Own->Varies |= L.Counter->Varies;
  Own->Name = Slot->Name;
  for (const Loop *Outer = L.In; Outer; Outer = Outer->In)
    if (Node Other = Outer->Site.is(Kind::For)
                         ? memberOfVariable(Outer->Site[2][0])
                         : Node())
      if (Value *Held = Fields.lookup({Before, Other.name()}))
        Fields[{Own, Other.name()}] = Held;
  Fields[{Own, Member.name()}] = L.Counter;
  set(*Slot, Own);
  exec(N[3]);
  leaveLoop(L);
  set(*Slot, Before);
  return true;
}

void Evaluator::execCounted(Node N) {
  // The counter is a variable that the step alone changes and the test reads.
  llvm::SmallVector<Node, 2> Steps, Tests;
  flatten(N[2], Op::Comma, Steps);
  flatten(N[1], Op::And, Tests);
  Assignments InBody = assignedIn(N[3], false);
  Node Step, Test;
  for (Node Candidate : Steps)
    if (increment(Candidate).first &&
        (!InBody.contains(Candidate[0].symbol()) ||
         InBody[Candidate[0].symbol()].IsDeclared))
      for (Node Part : Tests)
        if (!Step && llvm::any_of(Part.subtree(), [&](Node At) {
              return names(At, Candidate[0].symbol());
            })) {
          Step = Candidate;
          Test = Part;
        }

  Variable *Slot = Step ? find(Step[0].symbol()) : nullptr;
  if (Step && !Slot) // A global or a member.
    Slot = declare(Step[0].symbol(), Step[0].name(), unknown(Step));
  Value *Start = nullptr, *Stop = nullptr, *By = nullptr, *Array = nullptr;
  if (Step) {
    auto [Amount, Sign] = increment(Step);
    By = Sign == Op::Sub ? binary(Op::Sub, number(0), eval(Amount), Step)
                         : eval(Amount);
    Start = Slot->Now;
    bool IsBound =
        Test.is(Kind::Binary) && Test.op() >= Op::Ne && Test.op() <= Op::Ge;
    // i + 1 < n
    Node Margin =
        IsBound && Test[0].is(Kind::Binary) &&
                (Test[0].op() == Op::Add || Test[0].op() == Op::Sub) &&
                names(Test[0][0], Step[0].symbol())
            ? Test[0]
            : Node();
    int Side = !IsBound                                     ? -1
               : Margin || names(Test[0], Step[0].symbol()) ? 1
               : names(Test[1], Step[0].symbol())           ? 0
                                                            : -1;
    if (Side >= 0) {
      Stop = operand(Test[Side]);
      if (Margin)
        Stop = binary(Margin.op() == Op::Add ? Op::Sub : Op::Add, Stop,
                      operand(Margin[1]), Test);
      if (Test.op() == Op::Le || Test.op() == Op::Ge)
        Stop = binary(Sign, Stop, number(1), Test);
    } else if (!mayBeIterator(Start) || !asksIterator(Test, Step[0].symbol())) {
      Test = {};
    }
    if (Start->Is == Sort::Pointer || Start->is(Form::Fresh)) { // An iterator.
      Array = Start->is(Form::Offset) ? Start->Operands[0] : Start;
      Start = Start->is(Form::Offset) ? Start->Operands[1] : number(0);
      Stop = Stop && Stop->is(Form::Offset) ? Stop->Operands[1]
                                            : extent(Array, 0, Test);
    }
  }

  Loop &L = enterLoop(N, {N[1], N[2], N[3]}, Step ? Step[0].symbol() : 0);
  if (Step) {
    count(L, Start, Stop, By);
    L.Over = Array;
    L.Counter->Name = Slot->Name;
    L.Counter->Is = Slot->Declared.Is == Sort::Real ? Sort::Real : Sort::Int;
    set(*Slot, Array ? offset(Array, L.Counter, N) : L.Counter);
  }
  for (Node Part : Tests)
    if (Part != Test)
      L.Exits.push_back(condition(Part));
  exec(N[3]);
  // A `continue` takes the steps too.
  for (CarriedVariable &V : L.Variables)
    if (V.Next && Steps.size() > 1)
      set(*V.Slot, merge(std::exchange(V.Next, nullptr), V.Slot->Now));
  for (Node Part : Steps)
    if (Part != Step)
      eval(Part);
  if (!Step && !Tests.empty() && countByTest(L, L.Exits.front()))
    L.Exits.erase(L.Exits.begin());
  leaveLoop(L);
  if (Step)
    set(*Slot, convert(unknown(N), Slot->Declared, N));
}

/// while start + width < n: ...; start += hop
bool Evaluator::countByHops(Loop &L, Value *Test) {
  if (Test->O != Op::Lt && Test->O != Op::Le)
    return false;
  for (const CarriedVariable &V : L.Variables) {
    Value *Next = V.Slot->Now;
    if (!V.Top || !V.Top->OnlyGrows || V.Next || !V.Top->Indexes ||
        !Next->isOperator(Op::Add) || Next->Operands[0] != V.Top ||
        Next->Operands[1]->isNumber() || (Next->Operands[1]->Varies & L.bit()))
      continue;
    Polynomial Tested(Test->Operands[0]);
    if (Tested.coefficientOf(V.Top).constant() != 1 ||
        llvm::any_of(Tested.without(V.Top).factors(),
                     [&](Value *F) { return F->Varies & L.bit(); }))
      continue;
    count(L, V.Top->Operands[0], nullptr, Next->Operands[1]);
    L.Counter = V.Top;
    return true;
  }
  return false;
}

/// Finds the counter of a loop whose body or test does the stepping:
///   while (i < n) { ...; i += 1; }     while (n--)     while (p != end) *p++
bool Evaluator::countByTest(Loop &L, Value *Test) {
  if ((!Test->isOrdering() && !Test->isOperator(Op::Ne)) ||
      (Test->Operands[1]->Varies & L.bit()))
    return false;
  auto Place = [](Value *V) {
    return V->is(Form::Offset) ? V->Operands[1] : V;
  };
  Value *Moving = Test->Operands[0], *Stop = Test->Operands[1];
  if (countByHops(L, Test))
    return true;
  Polynomial Tested(Place(Moving));
  auto Index = llvm::find_if(L.Variables, [&](const CarriedVariable &V) {
    return V.Top && V.Top->OnlyGrows && V.Top->Is == Sort::Int &&
           (Tested - Polynomial(V.Top)).constant();
  });
  if (Index == L.Variables.end())
    return false;
  Polynomial Top(Index->Top);
  int64_t Step =
      (Polynomial(Place(Index->Slot->Now)) - Top).constant().value_or(0);
  if (Step == 0)
    return false;

  if (Moving->is(Form::Offset)) {
    L.Over = Moving->Operands[0];
    Stop = Stop->is(Form::Offset) ? Place(Stop) : extent(L.Over, 0, Test->Site);
  }
  bool TestsLast = L.Site.is(Kind::While) && L.Site.has(ir::flag::TestsLast);
  int64_t Beyond = (TestsLast ? Step : 0) -
                   (Tested - Top).constant().value_or(0) + (Test->O == Op::Le) -
                   (Test->O == Op::Ge);
  if (Beyond != 0)
    Stop =
        binary(Op::Add, Stop, number(static_cast<double>(Beyond)), Test->Site);
  count(L, Index->Top->Operands[0], Stop, number(static_cast<double>(Step)));
  L.Counter = Index->Top;
  return true;
}

/// while (!it.atEnd()) { ...; ++it; }
bool Evaluator::execStepped(Node N) {
  auto Steps = [&](Node Statement) {
    return increment(Statement).first &&
           asksIterator(N[0], Statement[0].symbol());
  };
  auto Step = llvm::find_if(N[1].children(), Steps);
  if (isPython() || Step == N[1].children().end())
    return false;
  Variable *Slot = find((*Step)[0].symbol());
  Value *Range = !Slot                         ? nullptr
                 : Slot->Now->is(Form::Offset) ? Slot->Now->Operands[0]
                                               : Slot->Now;
  if (!Range || !mayBeIterator(Range) ||
      !assignedIn(N[1], false)[(*Step)[0].symbol()].OnlySteps)
    return false;
  Loop &L = enterLoop(N, N, (*Step)[0].symbol());
  count(L, number(0), extent(Range, 0, {}), number(1));
  L.Over = Range;
  // Its steps are the counter's, so they change no variable of the loop.
  Variable *Own =
      declare((*Step)[0].symbol(), Slot->Name, offset(Range, L.Counter, N));
  Own->Declared = Slot->Declared;
  exec(N[1]);
  leaveLoop(L);
  Current->Locals[Hidden.back().first] = Hidden.back().second;
  Hidden.pop_back();
  return true;
}

void Evaluator::execWhile(Node N) {
  // do { ... } while (0)
  if (N[0].name() == "0" ||
      (N[0].is(Kind::Constant) && N[0].name() == "false")) {
    llvm::SaveAndRestore AsSwitch(Switches, 1U);
    exec(N[1]);
    return;
  }
  if (execStepped(N))
    return;
  Loop &L = enterLoop(N, N);
  if (N.has(ir::flag::TestsLast))
    exec(N[1]);
  Value *Test = condition(N[0]);
  if (!N.has(ir::flag::TestsLast))
    exec(N[1]);
  if (!countByTest(L, Test))
    L.Exits.insert(L.Exits.begin(), Test);
  leaveLoop(L);
}

} // namespace seamscan::analysis

// Blocks, branches and jumps.

#include "lib/analysis/evaluator/Evaluator.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Support/SaveAndRestore.h"

namespace seamscan::analysis {

using ir::Kind;
using ir::Node;

namespace {

/// `EXPECT(i < n) << "text"` and `EXPECT_LT(i, n) << "text"`, whose message is
/// made only on failure.
bool isStreamedAssertion(Node N) {
  bool HasText = false;
  for (; N.is(Kind::Binary) && N.op() == ir::Op::Shl; N = N[0])
    HasText |= N[1].is(Kind::String);
  return HasText && N.is(Kind::Call) && N[0].is(Kind::Name) &&
         (N[2] || N[1].is(Kind::Binary) || N[1].is(Kind::Unary));
}

} // namespace

const Guard *Evaluator::guard(Value *Condition, Node Site, bool Fails,
                              int Arm) {
  return new (T.Arena) Guard{
      Guarded, Condition, Innermost, Site, Fails || (Guarded && Guarded->Fails),
      Arm};
}

bool Evaluator::endsInFailure(Node Arm) const {
  Node Last = Arm.is(Kind::Block) ? Arm.lastChild() : Arm;
  if (Last.is(Kind::Block))
    return endsInFailure(Last);
  if (!Last.is(Kind::Call))
    return Last.is(Kind::Throw);
  Referent Callee = P.resolve(*Current->Scope, Last[0]);
  const Entry *Lib = Callee.Is == Referent::Kind::External
                         ? P.library().find(Callee.Name)
                         : nullptr;
  return Lib && Lib->Does == Role::Exit;
}

Value *Evaluator::condition(Node N) {
  Value *V =
      N.is(Kind::Declare) ? bindDeclared(N, {eval(N[1])})->Now : operand(N);
  noteWait(V, N);
  if (V->is(Form::Operator) || V->is(Form::Constant))
    return V;
  // So that the test counts as a use of V.
  Value *Test = make(Form::Operator, {V, number(0)}, N);
  Test->O = ir::Op::Ne;
  Test->Is = Sort::Bool;
  return Test;
}

Evaluator::Flow Evaluator::execBlock(Node N) {
  size_t Declared = Hidden.size();
  // A jump in a branch guards the rest of the block.
  llvm::SaveAndRestore InGuard(Guarded);
  Flow Out = Flow::Falls;
  for (Node Statement : N.children()) {
    if (Flow Next = exec(Statement); Out == Flow::Falls)
      Out = Next;
    // In C++, a label or another `#if` arm may follow.
    if (isPython() && (Statement.is(Kind::Return) || Statement.is(Kind::Throw)))
      break;
  }
  // A function's own variables stay, for lambdas that are run afterwards.
  if (N == Current->Scope->body())
    Hidden.resize(Declared);
  for (; Hidden.size() > Declared; Hidden.pop_back())
    Current->Locals[Hidden.back().first] = Hidden.back().second;
  return Out;
}

Evaluator::Flow Evaluator::execBranches(Node Site, Value *Condition,
                                        llvm::ArrayRef<Node> Arms) {
  struct Outcome {
    Value *Merged = nullptr;
    unsigned Arms = 0;
  };
  llvm::SmallMapVector<Variable *, Outcome, 8> Changed;
  unsigned Falling = 0, Jumping = 0;
  size_t Start = Trail.size();
  unsigned Began = T.Values.size();
  for (auto [Turn, Arm] : llvm::enumerate(Arms)) {
    bool Fails = endsInFailure(Arm);
    llvm::SaveAndRestore InGuard(
        Guarded, guard(Condition, Site, Fails, static_cast<int>(Turn)));
    Flow Out = exec(Arm);
    Out = Fails ? Flow::Fails : Out;
    Falling += Out == Flow::Falls ? 1 : 0;
    Jumping += Out == Flow::Jumps ? 1 : 0;

    llvm::SmallMapVector<Variable *, Value *, 8> Final;
    for (; Trail.size() > Start; Trail.pop_back()) {
      auto [Slot, Before] = Trail.back();
      Final.try_emplace(Slot, Slot->Now);
      Slot->Now = Before;
    }
    if (Out != Flow::Falls)
      continue;
    for (auto [Slot, Last] : Final) {
      Outcome &So = Changed[Slot];
      So = {merge(So.Merged, Last, Condition), So.Arms + 1};
    }
  }
  for (auto [Slot, So] : Changed)
    if (Slot->Born <= Began || isPython())
      set(*Slot, So.Arms == Falling ? So.Merged
                                    : merge(So.Merged, Slot->Now, Condition));
  if (Falling == 0)
    return Jumping > 0 ? Flow::Jumps : Flow::Fails;
  if (Jumping > 0)
    Guarded = guard(Condition, Site, false);
  return Flow::Falls;
}

Evaluator::Flow Evaluator::execJump(Node N) {
  if (N.is(Kind::Break) && Switches > 0)
    return Flow::Falls;
  Loop *L = Innermost != Current->Base ? Innermost : nullptr;
  if (N.is(Kind::Return)) {
    Value *V = N[0] ? eval(N[0]) : nullptr;
    if (V && Current == &Frames.front())
      record(Act::Return, N, use(V));
    if (V && L) {
      V = derive(Form::After, V, N);
      V->Varies &= Current->Base ? 2 * Current->Base->bit() - 1 : 0;
    }
    Current->Result =
        merge(Current->Result, V, Guarded ? Guarded->Condition : nullptr);
  }
  if (!L)
    return Flow::Jumps;
  if (!N.is(Kind::Continue) && Guarded && Guarded->In == L)
    L->Exits.push_back(Guarded->Condition);
  for (CarriedVariable &V : L->Variables) {
    Value *&Into = N.is(Kind::Continue) ? V.Next : V.AtExit;
    Into = merge(Into, V.Slot->Now);
  }
  return Flow::Jumps;
}

Evaluator::Flow Evaluator::exec(Node N) {
  llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  if (Nesting > ir::MaxDepth)
    return Flow::Falls;
  switch (N.kind()) {
  case Kind::Empty:
  case Kind::Alias:
  case Kind::Class:
  case Kind::Import:
    return Flow::Falls;
  case Kind::Block:
    return execBlock(N);
  case Kind::If: {
    Value *Test = condition(N[0]);
    // `if False:` switches code off. In C++ it is as a rule a macro's setting.
    if (isPython() && N[0].childCount() == 0 && !N[0].is(Kind::Name) &&
        Test->is(Form::Constant) &&
        (Test->isNumber(0) || (Test->Is == Sort::Bool && Test->Name != "true")))
      return exec(N[2]);
    // A callee's flag that this caller fixes.
    bool IsGlobal = N[0].is(Kind::Name) && !find(N[0].symbol());
    if (Current->Anchor && !IsGlobal && Test->is(Form::Constant) &&
        (Test->Is == Sort::Bool || Test->isNone()))
      return exec(Test->Name == "true" ? N[1] : N[2]);
    return execBranches(N, Test, {N[1], N[2]});
  }
  case Kind::Switch: {
    llvm::SaveAndRestore InSwitch(Switches, Switches + 1);
    Value *Subject = condition(N[0]);
    llvm::SmallVector<Node, 8> Arms;
    for (Node Arm : N.children().drop(1))
      Arms.push_back(Arm);
    // No case may apply, so control goes on whatever the cases do.
    execBranches(N, Subject, Arms);
    return Flow::Falls;
  }
  case Kind::Try: {
    Flow Out = exec(N[0]);
    for (Node Handler : N.children().drop(1)) {
      size_t Start = Trail.size();
      llvm::SaveAndRestore InGuard(Guarded,
                                   guard(unknown(), Handler, /*Fails=*/true));
      exec(Handler);
      for (; Trail.size() > Start; Trail.pop_back())
        Trail.back().first->Now = Trail.back().second;
    }
    return Out;
  }
  case Kind::With:
    eval(N[0]);
    return exec(N[1]);
  case Kind::For:
  case Kind::ForEach:
  case Kind::While:
    if (Quiet == 0) {
      llvm::SaveAndRestore InSwitch(Switches, 0U);
      N.is(Kind::For)     ? execFor(N)
      : N.is(Kind::While) ? execWhile(N)
                          : execForEach(N);
    }
    return Flow::Falls;
  case Kind::Break:
  case Kind::Continue:
  case Kind::Return:
    return execJump(N);
  case Kind::Throw:
    return Flow::Fails;
  case Kind::Assert: {
    llvm::SaveAndRestore InGuard(Guarded, guard(unknown(), N, /*Fails=*/true));
    eval(N[0]);
    return Flow::Falls;
  }
  case Kind::Delete:
    for (Node Target : N.children())
      if (Target.is(Kind::Index))
        store(evalPlace(Target[0]), unknown(), N, Access::Mode::Remove);
    return Flow::Falls;
  case Kind::Global:
    if (!find(N.symbol()))
      declare(N.symbol(), N.name(), input(N.name(), nullptr, N))->Aliases =
          true;
    return Flow::Falls;
  case Kind::Declare:
    if (isPython()) {
      if (!N[1])
        return Flow::Falls;
      Value *V = eval(N[1]);
      if (!V->is(Form::Constant))
        adoptType(*V, typeOf(N[0], *Current->Scope));
      assignTo(N, V);
    } else if (!Current->Scope->isTopLevel()) {
      bindDeclared(N, {N[1] ? eval(N[1]) : nullptr,
                       {},
                       N[1].is(Kind::Name) ? find(N[1].symbol()) : nullptr});
    }
    return Flow::Falls;
  case Kind::Call:
    evalCall(N, /*Discarded=*/true);
    return Flow::Falls;
  default: {
    llvm::SaveAndRestore InGuard(Guarded,
                                 !isPython() && isStreamedAssertion(N)
                                     ? guard(unknown(), N, /*Fails=*/true)
                                     : Guarded);
    eval(N);
    return Flow::Falls;
  }
  }
}

} // namespace seamscan::analysis

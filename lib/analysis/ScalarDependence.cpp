// Dependence through the variables that a loop assigns. A variable's value at
// the top of an iteration is followed forwards, to see what is done with it.

#include "lib/analysis/Dependence.h"
#include "lib/analysis/Polynomial.h"
#include "lib/analysis/Provenance.h"
#include "lib/analysis/evaluator/Evaluator.h"

#include "llvm/ADT/SmallPtrSet.h"

namespace seamscan::analysis {
namespace {

using ir::Op;

/// How a value stands to the variable's value at the top of the iteration.
struct Descent {
  /// The operator that has combined it with other values, if any. Lt stands for
  /// the least or greatest, and Comma for several operators.
  Op By = Op::None;
  /// Some path to it goes round an assignment.
  bool IsConditional = false;
};

Op accumulator(const Value *V, const Value *Operand) {
  if ((V->calls(Role::Extremum) || V->calls(Role::Clamp)) &&
      V->Operands.size() == 2)
    return Op::Lt;
  if (V->calls(Role::Join) ||
      (V->isOperator(Op::Sub) && V->Operands[0] == Operand))
    return Op::Add;
  bool Commutes = V->O == Op::Add || V->O == Op::Mul ||
                  (V->O >= Op::BitAnd && V->O <= Op::BitXor) ||
                  V->O == Op::And || V->O == Op::Or;
  return V->is(Form::Operator) && Commutes ? V->O : Op::None;
}

Op both(Op A, Op B) {
  return A == Op::None || A == B ? B : B == Op::None ? A : Op::Comma;
}

bool passesOn(const Value *V) {
  return V->is(Form::Merge) || V->is(Form::After) || V->is(Form::Carried) ||
         (V->is(Form::Copy) && V->Is <= Sort::Real);
}

/// In `a, b = b, a + b` the parts are followed on their own, and `if best is
/// None` only starts a reduction.
bool isNoUse(const Value *V) {
  return (V->is(Form::Tuple) && V->Site.is(ir::Kind::Tuple)) ||
         V->isOperator(Op::Is) || V->isOperator(Op::IsNot);
}

bool startsUnset(const Value *V) {
  while (V->is(Form::Carried) || V->is(Form::After))
    V = V->Operands[0];
  return V->is(Form::Undefined) ||
         (V->is(Form::Fresh) && V->Operands.empty() && V->Is != Sort::List);
}

class Uses {
public:
  Uses(const Trace &T, const Loop &L, const CarriedVariable &Of)
      : Top(Of.Top), Family(std::max(L.Values.End, Top->Id + 1) - Top->Id) {
    Family.front().emplace();
    for (Value *V : T.values(L))
      if (V->Id > Top->Id)
        follow(V);
    for (const Access &A : T.accesses(L)) {
      note(A.Stored, Computes);
      if (rootOf(A.Place) == Top && A.How != Access::Mode::Append &&
          !(A.How == Access::Mode::Read && A.Place == Top))
        note(Top, Computes);
    }
    for (const Event &E : T.events(L))
      if (E.is(Act::Launch) || E.is(Act::Return))
        for (Value *Operand : E.Operands)
          note(Operand, Computes);
    for (const CarriedVariable &Other : L.Variables)
      if (&Other != &Of && Other.Top && Other.Next != Of.Next)
        note(Other.Next, Feeds);
  }

  const Descent *descent(const Value *V) const {
    size_t At = V->Id - Top->Id;
    return At < Family.size() && Family[At] ? &*Family[At] : nullptr;
  }

  bool Computes = false, Indexes = false, Feeds = false;
  /// Some use is of the very value that the iteration before left.
  bool Directly = false;
  /// What it is ordered against.
  llvm::SmallVector<Value *, 2> Rivals;

private:
  void note(const Value *V, bool &Use) {
    if (const Descent *D = V ? descent(V) : nullptr) {
      Use = true;
      Directly |= !D->IsConditional;
    }
  }

  void follow(Value *V) {
    Descent Next;
    unsigned Count = 0;
    Value *From = nullptr;
    for (Value *Operand : V->Operands)
      if (const Descent *D = descent(Operand)) {
        Next = {both(Next.By, D->By), Next.IsConditional || D->IsConditional};
        From = Operand;
        ++Count;
      }
    if (Count == 0)
      return;
    if (passesOn(V)) {
      Next.IsConditional |= V->is(Form::Merge);
      Family[V->Id - Top->Id] = Next;
    } else if (Op By = accumulator(V, From); By != Op::None && Count == 1) {
      Family[V->Id - Top->Id] = Descent{both(Next.By, By), Next.IsConditional};
    } else if (V->isOrdering() && Count == 1) {
      Rivals.push_back(V->Operands[V->Operands[0] == From ? 1 : 0]);
    } else if (!isNoUse(V)) {
      bool IsIndex = V->is(Form::Slice) || V->is(Form::Counter) ||
                     V->calls(Role::Range) ||
                     ((V->is(Form::Element) || V->is(Form::Offset)) &&
                      !descent(V->Operands[0]));
      note(From, IsIndex ? Indexes : Computes);
    }
  }

  Value *Top;
  /// For each value of the loop, from Top on.
  std::vector<std::optional<Descent>> Family;
};

/// Whether V depends on a variable of L by more than being added to.
bool feedsBack(Value *V, const Loop &L, const Uses &Of) {
  return findSource(V, [&](Value *At) {
    if (Of.descent(At))
      return false;
    return llvm::any_of(At->Operands,
                        [&](Value *Operand) {
                          return Of.descent(Operand) && !At->is(Form::Counter);
                        }) ||
           (At->is(Form::Carried) && At->In == &L && At != L.Counter &&
            !At->OnlyGrows && !At->Indexes);
  });
}

/// Every iteration sets it anew, or none does:
///   w = 1; for i in ...: if weighted: w = weights[i]
bool isSetByAllOrNone(const Trace &T, const Loop &L, const CarriedVariable &V) {
  auto Reads = [&](const Value *At) {
    return At != V.Next && llvm::is_contained(At->Operands, V.Top);
  };
  return V.Next->is(Form::Merge) && V.Next->Test &&
         llvm::is_contained(V.Next->Operands, V.Top) &&
         isSteady(V.Next->Test, L) && llvm::none_of(T.values(L), Reads);
}

Dependence classifyVariable(const Trace &T, const Loop &L, CarriedVariable &V) {
  if (V.Next == V.Top)
    return Dependence::Independent;
  std::optional<int64_t> Step =
      (Polynomial(V.Next) - Polynomial(V.Top)).constant();
  Uses Used(T, L, V);
  const Descent *Next = Used.descent(V.Next);
  bool IsUsed = Used.Computes || Used.Indexes || !Used.Rivals.empty();
  if (!IsUsed && !Used.Feeds) {
    if (!Next || Next->By == Op::None)
      return Dependence::Independent;
    return Next->By == Op::Comma ? Dependence::Carried : Dependence::Reduction;
  }
  // A temporary that is set and read under the same condition.
  if (!Used.Directly && ((startsUnset(V.Top) && Used.Rivals.empty()) ||
                         isSetByAllOrNone(T, L, V)))
    return Dependence::Independent;

  bool IsIndex = V.Top->Is == Sort::Int || (V.Top->Is == Sort::Unknown &&
                                            (Used.Indexes || V.Top->Indexes));
  if (Next && Next->By == Op::Add && !feedsBack(V.Next, L, Used)) {
    bool IsSteady =
        llvm::all_of((Polynomial(V.Next) - Polynomial(V.Top)).factors(),
                     [&](Value *F) { return F->Varies < L.bit(); });
    // x += spacing
    bool IsCoordinate = V.Top->Is == Sort::Real && L.Counter;
    // A running offset is known before the loop runs, unless it is the result.
    V.Advances =
        !Next->IsConditional &&
        (Step || (IsSteady && IsCoordinate) ||
         (IsIndex && (IsSteady || Used.Indexes || V.Next->is(Form::After))));
    // out[n++] = x appends, however regularly.
    bool Appends = V.Slot->Declared.Is != Sort::Pointer &&
                   llvm::any_of(T.accesses(L), [&](const Access &A) {
                     return A.How == Access::Mode::Write &&
                            A.Place->is(Form::Element) &&
                            A.Place->Operands[1] == V.Top;
                   });
    if (V.Advances)
      return Appends ? Dependence::Scatter : Dependence::Independent;
    bool IsCursor =
        IsIndex && llvm::any_of(T.accesses(L), [&](const Access &A) {
          // faces[n].corner = v
          Value *Item =
              A.Place->is(Form::Member) ? A.Place->Operands[0] : A.Place;
          return A.writes() && Item->is(Form::Element) &&
                 derivesFrom(Item, V.Top);
        });
    // It numbers what is appended: edges.push_back({n, n + 1}); n += 2;
    IsCursor |= V.Top->Is == Sort::Int && V.Top->OnlyGrows &&
                llvm::any_of(T.accesses(L), [&](const Access &A) {
                  return A.How == Access::Mode::Append &&
                         A.Stored->Is != Sort::Text &&
                         A.Stored->is(Form::Tuple) &&
                         llvm::is_contained(A.Stored->Operands, V.Top);
                });
    return IsCursor ? Dependence::Scatter : Dependence::Carried;
  }
  // start = ends[i]
  if (!Next && IsIndex && Used.Indexes && !Used.Computes &&
      V.Next->has(trait::Loaded) && !feedsBack(V.Next, L, Used)) {
    V.Advances = true;
    return Dependence::Independent;
  }
  // if (d < best) best = d;
  if (Next && (Next->By == Op::None || Next->By == Op::Lt) && !Used.Computes &&
      !Used.Indexes && llvm::all_of(Used.Rivals, [&](Value *Rival) {
        return derivesFrom(V.Next, Rival);
      }))
    return Dependence::Reduction;
  return Dependence::Carried;
}

/// The values from the iteration before that anything in L refers to.
llvm::SmallPtrSet<const Value *, 16> carriedInUse(const Trace &T,
                                                  const Loop &L) {
  llvm::SmallPtrSet<const Value *, 16> InUse;
  auto Note = [&](const Value *V) {
    if (V && V->is(Form::Carried))
      InUse.insert(V);
  };
  for (const Value *V : T.values(L))
    llvm::for_each(V->Operands, Note);
  for (const Access &A : T.accesses(L)) {
    Note(A.Stored);
    Note(rootOf(A.Place));
  }
  for (const Event &E : T.events(L))
    llvm::for_each(E.Operands, Note);
  for (const CarriedVariable &V : L.Variables)
    Note(V.Next);
  return InUse;
}

} // namespace

void classifyVariables(const Trace &T, Loop &L) {
  // Most variables are temporaries, which one pass can tell of them all.
  llvm::SmallPtrSet<const Value *, 16> InUse = carriedInUse(T, L);
  for (CarriedVariable &V : L.Variables) {
    if (!V.Top || V.Top == L.Counter ||
        (V.Top->is(Form::Carried) && !InUse.contains(V.Top)))
      continue;
    Dependence Class = classifyVariable(T, L, V);
    V.Recurs = Class == Dependence::Carried;
    L.Data.raise(Class, std::string(V.Top->Name), V.Next->Site);
  }
}

} // namespace seamscan::analysis

// Reports the region of a function that scores best, and says why.

#include "patterns/ElementWords.h"
#include "patterns/Patterns.h"
#include "patterns/scores/Scorecards.h"

#include "llvm/ADT/SmallPtrSet.h"

namespace seamscan::patterns {
namespace {

/// The array from outside the region that most passes go back to. One that is
/// only gathered from is a table, and the work is not over its elements.
Value *mainArrayOf(llvm::ArrayRef<const Event *> Passes) {
  auto IsGiven = [](Value *V) {
    return V->isArray() && !V->Name.empty() && !V->HasCalleesName &&
           (V->is(Form::Input) || V->is(Form::Member) || V->is(Form::Carried));
  };
  auto IsGathered = [](const Value *V) {
    return V->is(Form::Element) && V->Operands[1]->isArray() &&
           V->Operands[1]->Holds != Sort::Bool;
  };
  llvm::SmallPtrSet<Value *, 8> Tables;
  for (const Event *E : Passes)
    if (IsGathered(E->Subject))
      Tables.insert(E->Subject->Operands[0]);
  llvm::SmallDenseMap<Value *, unsigned, 8> Uses;
  Value *Most = nullptr;
  for (const Event *E : Passes)
    if (Value *Given = findSource(E->Subject, [&](Value *V) {
          return IsGiven(V) && !Tables.contains(V);
        })) {
      unsigned Count = ++Uses[Given];
      Most = Count > Uses.lookup(Most) ? Given : Most;
    }
  return Most ? Most : Passes.front()->Subject;
}

Finding &reportChain(Body &B) {
  std::vector<const Event *> Passes = passesOf(B, nullptr);
  Value *Data = mainArrayOf(Passes);
  // Checks and conversions of other arrays come first as a rule.
  auto First = llvm::find_if(Passes, [&](const Event *E) {
    return E->Subject->is(Form::Operator) && derivesFrom(E->Subject, Data);
  });
  return B.report(Pattern::ElementLoop, Confidence::Medium,
                  (First == Passes.end() ? Passes.front() : *First)->Site,
                  "works on each element of " + source(Data) + " in " +
                      std::to_string(mostInOneRun(Passes)) +
                      " whole-array operations",
                  Data);
}

Finding &reportSteps(Body &B, const Loop &L) {
  std::vector<const Event *> Passes = passesOf(B, &L);
  auto State = llvm::find_if(L.Variables, [](const CarriedVariable &V) {
    return V.Recurs && V.Next->isArray();
  });
  Value *Data = State == L.Variables.end() ? mainArrayOf(Passes) : State->Top;
  bool Launches = llvm::all_of(Passes,
                               [](const Event *E) {
                                 return E->Subject->Uses != Framework::NumPy;
                               }) &&
                  llvm::any_of(Passes, [](const Event *E) {
                    return directEffects(*E).has(Effect::DeviceWork);
                  });
  Finding &F = B.report(
      Launches ? Pattern::LaunchLoop : Pattern::ElementLoop, Confidence::Medium,
      L.Site,
      "works on " + code(nameOf(Data)) + " in " +
          std::to_string(mostInOneRun(Passes)) +
          (Launches ? " device operations" : " whole-array operations") +
          " on every step",
      Data);
  if (!tripsOf(L).empty())
    F.Size = tripsOf(L) + " steps";
  return F;
}

std::string reasonsFor(const Candidate &C, const Score &S) {
  constexpr size_t MostReasons = 3;
  std::string Text = "found by its marks, with " + std::to_string(S.Points) +
                     " points where " + std::to_string(S.Needed) +
                     " are needed";
  for (auto [Turn, M] :
       llvm::enumerate(llvm::ArrayRef(S.Reasons).take_front(MostReasons))) {
    Text += Turn == 0 ? ": " : "; ";
    Text += Meanings[static_cast<size_t>(M)].Words;
    if (C.Has[M] > 1)
      Text += " (" + std::to_string(C.Has[M]) + ")";
  }
  return Text;
}

} // namespace

void findByScore(Body &B) {
  std::vector<Candidate> All = candidatesOf(B);
  const Candidate *Best = nullptr;
  Score Top;
  for (const Candidate &C : All)
    if (Score S = scoreOf(C); !Best || S.margin() > Top.margin()) {
      Best = &C;
      Top = std::move(S);
    }
  if (!Best)
    return;
  if (Top.margin() < 0) {
    B.Declined.push_back(
        {Best->L ? Best->L->Site : passesOf(B, nullptr).front()->Site,
         "not found by its marks: it has " + std::to_string(Top.Points) +
             " points where " + std::to_string(Top.Needed) + " are needed"});
    return;
  }
  // A pattern that matched at low confidence says more than a general one,
  // unless signs speak against it and the general one is true in any case.
  const Finding *Weak = weakMatchIn(B, Best->L);
  if (Weak && !Weak->Grounds.empty() && Best->L && Best->By != Card::Steps &&
      B.facts(*Best->L).isParallel() && Weak->Is != Pattern::ElementLoop)
    Weak = nullptr;
  Finding &F = Weak                      ? B.Found.emplace_back(Finding(*Weak))
               : Best->By == Card::Chain ? reportChain(B)
               : Best->By == Card::Steps ? reportSteps(B, *Best->L)
                                         : reportElements(B, *Best->L);
  F.Sure = Confidence::Medium;
  F.IsScored = true;
  F.Grounds = reasonsFor(*Best, Top);
}

} // namespace seamscan::patterns

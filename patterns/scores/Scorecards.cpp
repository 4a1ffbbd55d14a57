#include "patterns/scores/Scorecards.h"

#include "patterns/Patterns.h"
#include "patterns/Steps.h"

#include "llvm/ADT/MapVector.h"

#include <functional>

namespace seamscan::patterns {
namespace {

/// A region has the points if it has the mark at least so many times.
struct Term {
  Card On;
  Mark Counted;
  unsigned AtLeast;
  int Points;
};

constexpr Term Terms[] = {
#define NEEDS(On, Points)
#define POINTS(On, Counted, AtLeast, Points)                                   \
  {Card::On, Mark::Counted, AtLeast, Points},
#include "patterns/scores/Scorecards.def"
};

int pointsNeeded(Card By) {
  switch (By) {
#define NEEDS(On, Points)                                                      \
  case Card::On:                                                               \
    return Points;
#define POINTS(On, Counted, AtLeast, Points)
#include "patterns/scores/Scorecards.def"
  }
  llvm_unreachable("every card has a bar");
}

/// Fewer whole-array operations are a formula, or a few steps of set-up.
constexpr size_t LeastPasses = 3;
/// Generated code may have hundreds of loops, each in all those before it.
constexpr size_t MostLoops = 24;

/// Whether each step needs the elements that the steps before it wrote:
///   for i in range(n): x[i] = b[i] - a[i, :i] @ x[:i]
bool recursAlongArray(const Body &B, const Loop &L) {
  return L.Counter && llvm::any_of(B.T.accesses(L), [&](const Access &Write) {
           return Write.writes() && Write.Place->is(Form::Element) &&
                  llvm::any_of(Write.Place->Operands.drop_front(),
                               [&](Value *Index) {
                                 return !Index->has(trait::Loaded) &&
                                        derivesFrom(Index, L.Counter);
                               }) &&
                  !isPrivate(rootOf(Write.Place), L) &&
                  findSource(Write.Stored, [&](Value *V) {
                    return V->is(Form::Element) &&
                           arrayOf(V) == arrayOf(Write.Place);
                  });
         });
}

/// Whether what L is seen to carry is a helper's own state, which as a rule is
/// scratch, a cache or a generator: `sampler.next()`, `work.resize(n)`.
bool carriesOnlyInHelper(const Body &B, const Loop &L) {
  return llvm::none_of(L.Variables, std::mem_fn(&CarriedVariable::Recurs)) &&
         llvm::any_of(B.T.accesses(L), [&](const Access &A) {
           return A.writes() && !A.isOwn() && A.Anchor == L.Data.Site &&
                  A.Anchor.is(ir::Kind::Call);
         });
}

/// Those that no test of the step's own item passes by:
///   for group in groups: if group.name == wanted: ...
size_t passesOfEveryStep(const Body &B, const Loop &L) {
  return llvm::count_if(passesOf(B, &L), [&](const Event *E) {
    for (const Guard *G = E->Under; G && L.encloses(G->In); G = G->Outer)
      if (G->Arm >= 0 && G->Condition->isOperator(ir::Op::Eq) &&
          (G->Condition->Varies & L.bit()))
        return false;
    return true;
  });
}

/// The card for L, unless it is one of the loops that the manual rules out.
std::optional<Card> cardFor(const Body &B, const Loop &L) {
  const LoopFacts &Facts = B.facts(L);
  if (L.isShort() || Facts.IsFewByDefault ||
      Facts.Does.any({Effect::Train, Effect::Layer, Effect::Capture}) ||
      isMatrixProduct(B, L) || hasDecisiveSign(B, L) ||
      (L.Over && uploadsItems(B, L)))
    return std::nullopt;
  if (L.Counter && (L.Data.Class != Dependence::Carried || L.DeclaredParallel ||
                    carriesOnlyInHelper(B, L)))
    return B.isPython() ? Card::Items : Card::Nest;
  if (!B.isPython())
    return weakMatchIn(B, &L) ? std::optional(Card::Nest) : std::nullopt;
  auto Recurs = [&](const Loop &Each) {
    return Each.isOwn() && Each.Data.Class == Dependence::Carried &&
           recursAlongArray(B, Each);
  };
  // On the host, pairs or scatters in a helper are its seam, which L only
  // drives.
  auto IsHelpers = [&](const Event &E) {
    return !E.isOwn() && (E.is(Act::Growth) || E.is(Act::Scatter)) &&
           !Facts.Does.has(Effect::DeviceWork);
  };
  if ((weakMatchIn(B, &L) || passesOfEveryStep(B, L) >= LeastPasses) &&
      llvm::none_of(B.T.events(L), IsHelpers) &&
      llvm::none_of(B.T.nest(L), Recurs) && !isNoLoopOfSteps(B, L))
    return Card::Steps;
  return std::nullopt;
}

} // namespace

std::string_view spelling(Card C) {
  static constexpr std::string_view Names[] = {"Chain", "Items", "Steps",
                                               "Nest"};
  return Names[static_cast<size_t>(C)];
}

bool isSettled(const Body &B) {
  return llvm::any_of(B.Found, [](const Finding &F) {
    return F.Sure != Confidence::Low && !F.IsScored;
  });
}

std::vector<Candidate> candidatesOf(const Body &B) {
  std::vector<Candidate> All;
  if (isSettled(B))
    return All;
  if (B.isPython() && passesOf(B, nullptr).size() >= LeastPasses)
    All.push_back({Card::Chain});
  for (const Loop &L : B.ownLoops())
    if (std::optional<Card> By =
            All.size() <= MostLoops ? cardFor(B, L) : std::nullopt)
      All.push_back({*By, &L});
  llvm::erase_if(All, [&](const Candidate &C) {
    const Finding *Weak = weakMatchIn(B, C.L);
    return Weak && Weak->IsRuledOut;
  });
  if (All.empty() || B.isPresentation())
    return {};
  Marks Shared = marksOfFunction(B);
  for (Candidate &C : All) {
    C.Has = Shared;
    addMarksOfShape(B, C.L, C.Has);
    addMarksOfWork(B, C.L, C.Has);
  }
  return All;
}

Score scoreOf(const Candidate &C) {
  Score S{.Needed = pointsNeeded(C.By)};
  llvm::SmallMapVector<Mark, int, 16> Given;
  for (const Term &T : Terms)
    if (T.On == C.By && C.Has[T.Counted] >= T.AtLeast) {
      S.Points += T.Points;
      if (Meanings[static_cast<size_t>(T.Counted)].Leans == Lean::For)
        Given[T.Counted] += T.Points;
    }
  llvm::append_range(S.Reasons, llvm::make_first_range(Given));
  llvm::sort(S.Reasons, [&](Mark A, Mark Z) {
    return std::pair(-Given.lookup(A), A) < std::pair(-Given.lookup(Z), Z);
  });
  return S;
}

} // namespace seamscan::patterns

#include "patterns/ElementWords.h"

#include "lib/analysis/Polynomial.h"

#include "llvm/ADT/bit.h"

namespace seamscan::patterns {
namespace {

/// How many of the long loops, from L inwards, A's indices count with.
int axesOf(const Access &A, const Loop &L) {
  LoopMask Counted = 0;
  for (const Path::Step &S : pathOf(A.Place).Steps)
    if (Value *Index = S.Index && S.Index->is(Form::Slice)
                           ? S.Index->Operands[0]
                           : S.Index)
      for (Value *F :
           Polynomial(Index, Polynomial::Reading::Interior).factors())
        if ((F->is(Form::Counter) || F->is(Form::Carried)) && F->In->isOwn())
          Counted |= F->In->bit();
  return llvm::popcount(Counted & longLoops(A) & ~(L.bit() - 1));
}

/// for (y...) for (x...) a[y][x] += nu * a[y][x - 1];
bool recursAlongLines(const Body &B, const Loop &L, Value *Array) {
  return llvm::any_of(B.T.nest(L), [&](const Loop &Inner) {
    return Inner.isOwn() && Inner.Inner.empty() && Inner.Counter &&
           !Inner.isShort() && Inner.Data.Class == Dependence::Carried &&
           Inner.Data.Variable == nameOf(Array);
  });
}

std::string describeLoop(const Body &B, const Loop &L, Value *Input,
                         Value *Output) {
  auto Named = [&](Value *V) {
    auto Steps = [&](const CarriedVariable &Each) {
      return Each.Slot && Each.Top && Each.Top->Name == V->Name;
    };
    if (V && !B.isPython() && mayBeIterator(V) &&
        (V == L.Over || llvm::any_of(L.Variables, Steps)))
      V = V->Operands[0];
    return V && !V->Site.is(ir::Kind::Yield) &&
                   (!V->Name.empty() || V->is(Form::Member))
               ? code(nameOf(V))
               : "";
  };
  std::string How = B.facts(L).isParallel() ? " independently" : "";
  std::string From = Named(Input), Into = Named(Output), Each = "each element";
  // A table that is looked into is an input, but the loop is not over it.
  bool IsOverInput =
      !From.empty() && llvm::any_of(B.T.accesses(L), [&](const Access &A) {
        return arrayIn(A.Place, L) == Input && axesOf(A, L) > 0;
      });
  if (IsOverInput)
    Each =
        (recursAlongLines(B, L, Input) ? "each line of " : "each element of ") +
        From;
  else if (std::string Over = Named(L.Over); !Over.empty() && Over != From)
    Each = "each of " + Over;
  std::string Using =
      From.empty() || From == Into || IsOverInput ? "" : " from " + From;
  if (Into.empty())
    return (How.empty() ? "does arithmetic for "
                        : "does independent arithmetic for ") +
           Each;
  if (L.Data.Class == Dependence::Scatter) {
    bool Adds = llvm::any_of(B.T.accesses(L), [&](const Access &A) {
      return A.writes() && A.How != Access::Mode::Write &&
             arrayIn(A.Place, L) == Output;
    });
    return "works on " + Each + How + " and " +
           (Adds ? "adds to " : "writes to ") + Into;
  }
  if (From == Into && IsOverInput)
    return "updates " + Each + How;
  return "computes " + Into + Using + " for " + Each + How;
}

} // namespace

Value *arrayOver(const Body &B, const Loop &L, bool Writes) {
  Value *Best = nullptr;
  int Most = -1;
  for (const Access &A : B.T.accesses(L)) {
    bool IsOwnPlace =
        A.How == Access::Mode::Append
            ? A.Stored->Varies >= L.bit()
            : llvm::any_of(pathOf(A.Place).Steps, [&](const Path::Step &S) {
                return S.Index &&
                       (S.Index->Varies & L.bit() ||
                        (S.Index->Varies > L.bit() && !S.Index->In->isShort()));
              });
    bool Reads = A.How == Access::Mode::Read || A.How == Access::Mode::Update;
    if ((Writes ? A.writes() : Reads) && IsOwnPlace &&
        !isPrivate(rootOf(A.Place), L) && arrayOf(A.Place)->Is != Sort::Map &&
        !A.onErrorPath())
      if (int Axes = axesOf(A, L); Axes > Most) {
        Most = Axes;
        Best = arrayIn(A.Place, L);
      }
  }
  return Best;
}

Finding &reportElements(Body &B, const Loop &L) {
  const LoopFacts &Facts = B.facts(L);
  Value *Output = arrayOver(B, L, true), *Input = arrayOver(B, L, false);
  Finding &F =
      B.report(Pattern::ElementLoop, Confidence::Medium, L.Site,
               describeLoop(B, L, Input, Output), Input ? Input : Output);
  if (std::string Trips = tripsOfNest(B, L); !Trips.empty())
    F.Size = Trips + " iterations";
  if (Facts.Whole.Class > Dependence::Scatter && !L.DeclaredParallel)
    F.Notes.push_back({Facts.Whole.Site, "iterations may share the state of " +
                                             code(Facts.Whole.Variable)});
  return F;
}

} // namespace seamscan::patterns

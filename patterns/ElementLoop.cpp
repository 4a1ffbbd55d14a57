// element-loop: independent numeric work for each particle, face, cell or
// pixel.

#include "patterns/Patterns.h"

namespace seamscan::patterns {
namespace {

constexpr Pattern Elements = Pattern::ElementLoop;

// The least arithmetic in an iteration, by how plainly the loop is a hot one.
constexpr unsigned WhenMarked = 3, WhenNested = 7, WhenFlat = 12;

/// An array that is read or written at each iteration's own place.
Value *arrayOver(const Body &B, const Loop &L, bool Writes) {
  for (const Access &A : B.T.accesses(L)) {
    bool IsOwnPlace = A.How == Access::Mode::Append
                          ? A.Stored->Varies >= L.bit()
                          : A.Place->Varies >= L.bit() && isPlace(A.Place);
    if (A.writes() == Writes && IsOwnPlace && !isPrivate(rootOf(A.Place), L) &&
        arrayOf(A.Place)->Is != Sort::Map && !A.onErrorPath())
      return arrayOf(A.Place);
  }
  return nullptr;
}

bool isNested(const Body &B, const Loop &L) {
  return L.Axes > 1 || llvm::any_of(B.T.nest(L), [&](const Loop &Inner) {
           return &Inner != &L && !Inner.isShort();
         });
}

void findInElementLoop(Body &B, const Loop &L) {
  const LoopFacts &Facts = B.facts(L);
  if (!Facts.isParallel())
    return B.decline(Elements, L.Site, Facts.Obstacle);
  if (Facts.Does.any({Effect::Text, Effect::Launch, Effect::Clock}) ||
      isMatrixProduct(B, L))
    return B.decline(Elements, L.Site,
                     "its work is on text, on the device or a matrix product");
  bool IsMarked = L.DeclaredParallel || B.T.isDecorated(Role::Jit),
       Nests = isNested(B, L);
  // Each iteration of such a loop is already a whole parallel operation.
  if (Facts.DeviceOperations > 0 && !Nests)
    return B.decline(Elements, L.Site, "each iteration works on whole arrays");
  unsigned Least = IsMarked ? WhenMarked : Nests ? WhenNested : WhenFlat;
  if (Facts.Arithmetic < Least + 2 * Facts.UnresolvedCalls * (IsMarked ? 0 : 1))
    return B.decline(Elements, L.Site,
                     "an iteration does little arithmetic on data");
  Value *Output = arrayOver(B, L, true), *Input = arrayOver(B, L, false);
  if (!Output &&
      !(Input && (IsMarked || L.Data.Class == Dependence::Reduction ||
                  Facts.Does.has(Effect::WritesArguments))))
    return B.decline(Elements, L.Site, "it leaves no result for each element");

  std::string Over = Input ? " of " + code(nameOf(Input)) : "",
              Into = Output ? code(nameOf(Output)) : "";
  std::string Message =
      !Output ? "does independent arithmetic for each element" + Over
      : L.Data.Class == Dependence::Scatter
          ? "works on each element" + Over + " independently and adds to " +
                Into
      : Input == Output
          ? "updates each element of " + Into + " independently"
          : "computes " + Into + " for each element" + Over + " independently";
  bool IsSure =
      L.DeclaredParallel || (Facts.Arithmetic >= 3 * Least &&
                             Facts.Whole.Class <= Dependence::Scatter);
  Finding &F =
      B.report(Elements, IsSure ? Confidence::High : Confidence::Medium, L.Site,
               Message, Input ? Input : Output);
  if (!tripsOf(L).empty())
    F.Size = tripsOf(L) + " iterations";
  if (Facts.Whole.Class > Dependence::Scatter && !L.DeclaredParallel)
    F.Notes.push_back({Facts.Whole.Site, "iterations share the state of " +
                                             code(Facts.Whole.Variable)});
}

} // namespace

void findElementLoop(Body &B) {
  for (const Loop &L : B.ownLoops())
    if (!B.isFound(Elements, L))
      findInElementLoop(B, L);
}

} // namespace seamscan::patterns

// The test of one pair of subscripts. A flattened index is read axis by axis:
// terms with different strides are taken to belong to different axes.

#include "lib/analysis/Dependence.h"
#include "lib/analysis/Polynomial.h"
#include "lib/analysis/Provenance.h"

#include <cmath>

namespace seamscan::analysis {
namespace {

/// An index, as it moves from one iteration of a loop to the next.
struct Subscript {
  /// The counter that it moves with, and how far for each unit of that.
  Value *Counter = nullptr;
  Polynomial Stride;
  /// What changes within an iteration, each with its stride.
  llvm::SmallVector<std::pair<Value *, Polynomial>, 3> Inner;
  Polynomial Fixed;
  bool IsLinear = true;
};

bool advances(Value *V, const Loop &L) {
  const CarriedVariable *Variable =
      V->is(Form::Carried) ? L.variable(V) : nullptr;
  return V == L.Counter || (Variable && Variable->Advances);
}

/// The counter of an inner loop whose range is its own in each iteration of L:
///   for (j = start[i]; j < start[i + 1]; ++j)
bool countsSegment(Value *V, const Loop &L) {
  const Loop *Inner = V->In;
  if (!Inner || Inner == &L || Inner->Counter != V || !Inner->Stop ||
      !(Inner->Start->Varies & Inner->Stop->Varies & L.bit()))
    return false;
  Polynomial Start(Inner->Start);
  if (!L.Counter || !Inner->Trips)
    return Inner->Start->has(trait::Loaded) || !L.Counter ||
           !L.Step->isNumber(1) ||
           Start.coefficientOf(L.Counter).constant() != 1;
  std::optional<int64_t> Moves =
      (Start.coefficientOf(L.Counter) * Polynomial(L.Step)).constant();
  return !Moves || *Moves == 0 ||
         static_cast<double>(std::abs(*Moves)) >=
             *Inner->Trips * std::abs(Inner->Step->Number);
}

Subscript decompose(Value *Index, const Loop &L) {
  Polynomial Rest(Index);
  // A running offset of an inner loop goes on from where it was set.
  llvm::SmallVector<Value *, 4> Running;
  for (bool Again = true; Again && Running.size() < 8;) {
    Again = false;
    for (Value *F : Rest.factors())
      if ((F->is(Form::After) ||
           (F->is(Form::Carried) && F->In != &L && F->OnlyGrows)) &&
          F->Varies >= L.bit() && !llvm::is_contained(Running, F)) {
        Running.push_back(F);
        Rest = Rest + Rest.coefficientOf(F) * Polynomial(F->Operands[0]);
        Again = true;
      }
  }
  Subscript S;
  for (Value *F : Rest.factors()) {
    if (F->Varies < L.bit())
      continue;
    Polynomial Stride = Rest.coefficientOf(F);
    Rest = Rest.without(F);
    S.IsLinear &= llvm::all_of(Stride.factors(),
                               [&](Value *V) { return V->Varies < L.bit(); });
    if (!S.Counter && (advances(F, L) || countsSegment(F, L))) {
      S.Counter = F;
      S.Stride = std::move(Stride);
    } else if (!llvm::is_contained(Running, F)) {
      // `i - i % 2` and `i + shift[i]` are no functions of an inner loop.
      S.IsLinear &= !(F->Varies & L.bit()) || F->Varies >= 2 * L.bit() ||
                    F->has(trait::Loaded);
      S.Inner.emplace_back(F, std::move(Stride));
    }
  }
  S.Fixed = std::move(Rest);
  return S;
}

/// The least and greatest of the inner terms with constant strides, of those
/// that share an axis with Stride. Nothing if they are unbounded.
std::optional<std::pair<int64_t, int64_t>> reach(const Subscript &S,
                                                 const Loop &L) {
  int64_t Low = 0, High = 0;
  std::optional<int64_t> Own = S.Stride.constant();
  for (const auto &[F, Stride] : S.Inner) {
    std::optional<int64_t> By = Stride.constant();
    if (!Own || !By) {
      if (Stride.multipleOf(S.Stride))
        return std::nullopt;
      continue;
    }
    const Loop *Of = F->In && F->In->Counter == F ? F->In : nullptr;
    if (Of && Of->Trips && Of->Start->isNumber()) {
      auto First = static_cast<int64_t>(Of->Start->Number) * *By;
      auto Last =
          First +
          static_cast<int64_t>((*Of->Trips - 1) * Of->Step->Number) * *By;
      bool IsOuterAxis =
          L.Trips && L.Step->isNumber() &&
          static_cast<double>(std::abs(*By)) >=
              std::abs(static_cast<double>(*Own) * *L.Trips * L.Step->Number);
      Low += IsOuterAxis ? 0 : std::min(First, Last);
      High += IsOuterAxis ? 0 : std::max(First, Last);
    } else if (std::abs(*By) == std::abs(*Own) &&
               (!L.Step || L.Step->isNumber(1) || L.Step->isNumber(-1))) {
      return std::nullopt;
    }
  }
  return std::pair(Low, High);
}

/// Whether Point lies outside the range that L counts through.
bool isOutside(const Polynomial &Point, const Loop &L) {
  if (!L.Step || !L.Step->isNumber())
    return false;
  int64_t Sign = L.Step->Number > 0 ? 1 : -1;
  std::optional<int64_t> Before = (Polynomial(L.Start) - Point).constant();
  std::optional<int64_t> Beyond =
      L.Stop ? (Point - Polynomial(L.Stop)).constant() : std::nullopt;
  return (Before && *Before * Sign > 0) || (Beyond && *Beyond * Sign >= 0);
}

/// a[i * n:(i + 1) * n], but not a[i:i + 3].
bool areOwnSegments(Value *A, Value *B, const Loop &L) {
  if (A != B || !(A->Operands[0]->Varies & A->Operands[1]->Varies & L.bit()))
    return false;
  Polynomial Start(A->Operands[0]), Width = Polynomial(A->Operands[1]) - Start;
  Polynomial Moves = L.Counter
                         ? Start.coefficientOf(L.Counter) * Polynomial(L.Step)
                         : Polynomial();
  return Moves.isZero() || Moves == Width ||
         Moves.constant().value_or(INT64_MAX) >= Width.constant().value_or(2);
}

} // namespace

bool neverMeet(Value *A, Value *B, const Loop &L) {
  for (Value **Index : {&A, &B}) // a[i:i + 1] is a[i].
    if (Value *V = *Index;
        V->is(Form::Slice) && !V->Operands[0]->isNone() &&
        (Polynomial(V->Operands[1]) - Polynomial(V->Operands[0])).constant() ==
            1)
      *Index = V->Operands[0];
  if (A->is(Form::Slice) || B->is(Form::Slice))
    return areOwnSegments(A, B, L);
  if (A->is(Form::Constant) && B->is(Form::Constant))
    return A != B && A->Is == B->Is && A->Number >= 0 && B->Number >= 0;
  if (A == B && A == L.Counter)
    return true;
  // Arrays under two names are taken for two arrays, as two parameters are.
  if (A->Is == Sort::Text && B->Is == Sort::Text && A != B &&
      (A->Varies | B->Varies) < L.bit())
    return true;
  Subscript X = decompose(A, L), Y = decompose(B, L);
  if (!X.IsLinear || !Y.IsLinear)
    return false;
  Polynomial Apart = X.Fixed - Y.Fixed;
  if (!X.Counter)
    std::swap(X, Y);
  bool IsPlain = X.Inner.empty() && Y.Inner.empty();
  if (!X.Counter)
    return IsPlain && Apart.isNeverZero();
  if (!Y.Counter)
    return IsPlain && X.Counter == L.Counter && X.Stride.constant() == 1 &&
           isOutside(Y.Fixed - X.Fixed, L);
  bool AreSegments = X.Counter->In != &L && Y.Counter->In != &L &&
                     X.Counter->Operands == Y.Counter->Operands;
  if ((X.Counter != Y.Counter && !AreSegments) || X.Stride != Y.Stride)
    return false;
  if (X.Counter != L.Counter)
    return Apart.isZero() || !Apart.constant() || X.Stride.constant() != 1 ||
           X.Counter->In == &L;

  std::optional<std::pair<int64_t, int64_t>> Left = reach(X, L),
                                             Right = reach(Y, L);
  if (!Left || !Right)
    return false;
  Polynomial Moves = X.Stride * Polynomial(L.Step);
  Polynomial Whole = L.Stop
                         ? X.Stride * (Polynomial(L.Stop) - Polynomial(L.Start))
                         : Polynomial();
  std::optional<int64_t> Step = Moves.constant();
  int64_t Near = 0;
  for (const Polynomial::Term &Term : Apart.terms()) {
    Polynomial Part(Term.Coefficient);
    for (Value *F : Term.Factors)
      Part = Part * Polynomial(F);
    if (Term.Factors.empty() && Step)
      Near = Term.Coefficient;
    // A whole row further on, or a distance that nothing bounds.
    else if (Step ? !llvm::is_contained(Term.Factors, L.Stop) &&
                        !Part.multipleOf(Whole) && !Apart.multipleOf(Whole) &&
                        (!L.Stop || !Part.multipleOf(Polynomial(L.Stop)))
                  : Part.multipleOf(X.Stride) ||
                        (!Apart.isZero() && Apart.multipleOf(X.Stride)))
      return false;
  }
  if (!Step || *Step == 0)
    return !Step;
  // Whether any other iteration is a distance away that the terms can make up.
  int64_t Size = std::abs(*Step), Low = Near + Left->first - Right->second,
          High = Near + Left->second - Right->first;
  auto Least = static_cast<int64_t>(
      std::ceil(static_cast<double>(Low) / static_cast<double>(Size)));
  auto Most = static_cast<int64_t>(
      std::floor(static_cast<double>(High) / static_cast<double>(Size)));
  if (L.Trips) {
    auto Span = static_cast<int64_t>(std::min(*L.Trips, 1e15)) - 1;
    Least = std::max(Least, -Span);
    Most = std::min(Most, Span);
  }
  return Least > Most || (Least == 0 && Most == 0);
}

} // namespace seamscan::analysis

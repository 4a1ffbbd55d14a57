// window-reuse: a patch or window for each output, with overlapping reads.

#include "lib/analysis/Polynomial.h"
#include "patterns/Patterns.h"

namespace seamscan::patterns {
namespace {

constexpr Pattern Window = Pattern::WindowReuse;

bool movesWith(Value *V, const Loop &Grid) {
  return V && !Polynomial(V, Polynomial::Reading::Interior)
                   .coefficientOf(Grid.Counter)
                   .isZero();
}

/// Whether Index walks a window around the counter of Grid.
bool isWindowIndex(Value *Index, const Loop &Grid) {
  // a[i - r:i + r + 1]
  if (Index->is(Form::Slice)) {
    Polynomial Start(Index->Operands[0], Polynomial::Reading::Interior);
    return Start.coefficientOf(Grid.Counter).constant() == 1 &&
           Grid.Step->isNumber(1) && movesWith(Index->Operands[1], Grid) &&
           (Polynomial(Index->Operands[1]) - Start).constant().value_or(3) > 2;
  }
  Polynomial At(Index, Polynomial::Reading::Interior);
  Polynomial Stride = At.coefficientOf(Grid.Counter);
  // A pointer that walks along with the counter.
  for (const CarriedVariable &V : Grid.Variables)
    if (V.Advances && Stride.isZero() &&
        (Polynomial(V.Next) - Polynomial(V.Top)).constant() == 1)
      Stride = At.coefficientOf(V.Top);
  return llvm::any_of(At.factors(), [&](Value *F) {
    if (F->Varies < 2 * Grid.bit() || !Grid.Step->isNumber(1))
      return false;
    // a[i + k], or a[i + offsets[k]]
    if (std::optional<int64_t> Times =
            Stride.isZero() ? std::nullopt
                            : At.coefficientOf(F).multipleOf(Stride))
      return std::abs(*Times) == 1 && !(F->Varies & Grid.bit()) &&
             (F->is(Form::Counter) ? F->In->Trips.value_or(3) > 2
                                   : !F->In->isShort());
    // for (k = i - r; k <= i + r; ++k) a[k]
    return F->is(Form::Counter) && F->In->Stop &&
           movesWith(F->In->Start, Grid) && movesWith(F->In->Stop, Grid) &&
           (Polynomial(F->In->Stop, Polynomial::Reading::Interior) -
            Polynomial(F->In->Start, Polynomial::Reading::Interior))
                   .constant()
                   .value_or(3) > 2 &&
           Polynomial(F->In->Start, Polynomial::Reading::Interior)
                   .coefficientOf(Grid.Counter)
                   .constant() == 1;
  });
}

/// The `s` of `a[i * s + k]` or `a[i * s:i * s + n]`, if the window is not
/// plainly as long as that. With rows of a padded matrix it looks the same.
Value *windowStep(Value *Index, const Loop &Grid) {
  Polynomial At(Index->is(Form::Slice) ? Index->Operands[0] : Index,
                Polynomial::Reading::Interior);
  Polynomial Stride = At.coefficientOf(Grid.Counter);
  for (Value *Step : Stride.factors()) {
    if (Index->is(Form::Slice) && Stride == Polynomial(Step) &&
        Polynomial(Index->Operands[1]) - At != Stride)
      return Step;
    for (Value *F : At.factors())
      if (F->is(Form::Counter) && F->Varies >= 2 * Grid.bit() &&
          F->In->Stop != Step && F->In->Data.Class != Dependence::Independent &&
          At.coefficientOf(F) * Polynomial(Step) == Stride)
        return Step;
  }
  return nullptr;
}

void findWindowLoops(Body &B) {
  for (const Access &A : B.T.Accesses) {
    if (!A.In || !A.Place->is(Form::Element) || A.How == Access::Mode::Write ||
        A.How > Access::Mode::Update)
      continue;
    Path Steps = pathOf(A.Place);
    const Loop *Axis = nullptr;
    unsigned Axes = 0;
    for (const Loop *Grid = A.In; Grid; Grid = Grid->In)
      if (Grid->Counter && B.facts(*Grid).isParallel() &&
          llvm::any_of(Steps.Steps, [&](const Path::Step &S) {
            return S.Index && isWindowIndex(S.Index, *Grid);
          })) {
        Axis = Grid;
        ++Axes;
      }
    // A strided window shows itself by one step along two axes.
    llvm::SmallVector<Value *, 2> Strides;
    for (const Loop *Grid = Axis ? nullptr : A.In; Grid; Grid = Grid->In)
      for (const Path::Step &S : Steps.Steps)
        if (Value *Step =
                S.Index && Grid->Counter && B.facts(*Grid).isParallel()
                    ? windowStep(S.Index, *Grid)
                    : nullptr) {
          Axis = llvm::is_contained(Strides, Step) ? Grid : Axis;
          Axes = 2;
          Strides.push_back(Step);
        }
    Axis = Axis ? B.parallelAround(A, A.Place->Varies | Axis->bit()) : nullptr;
    if (!Axis || B.isFound(Window, *Axis) ||
        arrayOf(A.Place)->Is == Sort::Text ||
        B.facts(*Axis).Does.has(Effect::Text))
      continue;
    // Along one axis, a run of a list is as often a run of words or factors.
    bool IsNumeric = arrayOf(A.Place)->isArray() ||
                     arrayOf(A.Place)->Is == Sort::Pointer ||
                     B.facts(*Axis).Numeric >= 2;
    if (A.Calls > 2 ||
        (Axes < 2 && (!IsNumeric || (!A.isNear() && A.In->In != Axis))))
      continue;
    // A window that is only copied is not worked on.
    if (B.facts(*Axis).Arithmetic == 0 &&
        (Axes < 2 || B.facts(*Axis).Whole.Class > Dependence::Scatter ||
         !A.Consumed))
      continue;
    Finding &F = B.report(
        Window, Axes > 1 ? Confidence::High : Confidence::Medium, Axis->Site,
        std::string(A.writes() ? "updates" : "reads") +
            " an overlapping window of " + code(nameOf(arrayOf(A.Place))) +
            " for each element",
        arrayOf(A.Place));
    notePlace(F, A, "the window is reached");
  }
}

bool isConsumed(const Event &E) {
  return E.is(Act::Reduction) || E.calls(Role::Sort) || E.calls(Role::Search);
}

///   patches = x.unfold(2, k, 1).unfold(3, k, 1); (patches * w).sum(-1)
void findWindowArrays(Body &B) {
  for (const Event &Use : B.T.Events) {
    if (!isConsumed(Use) || Use.Operands.empty() || Use.onErrorPath())
      continue;
    // A convolution with one-hot kernels copies each window into channels.
    bool Ranks = !Use.is(Act::Reduction);
    Value *Windows = findSource(Use.Operands[0], [&](Value *V) {
      return (V->calls(Role::Window) && V->Grown) ||
             (Ranks && V->calls(Role::Convolution) && canUseDevice(V->Uses) &&
              Use.Operands.size() > 1 && V == unwrap(Use.Operands[0]));
    });
    if (!Windows || Windows->Operands.empty() ||
        (!Use.isOwn() && !B.T.Of->Def.contains(Windows->Site)))
      continue;
    Finding &F = B.report(Window, Confidence::High,
                          B.T.Of->Def.contains(Windows->Site) ? Windows->Site
                                                              : Use.Anchor,
                          "forms a window of " + source(Windows->Operands[0]) +
                              " for each element and reduces it",
                          Windows->Operands[0]);
    return notePlace(F, Use, "the windows are reduced");
  }
}

} // namespace

void findWindowReuse(Body &B) {
  findWindowLoops(B);
  findWindowArrays(B);
}

} // namespace seamscan::patterns

// window-reuse: a patch or window for each output, with overlapping reads.

#include "lib/analysis/Polynomial.h"
#include "lib/analysis/Shape.h"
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
    // `table[n + m]` for every m below n is a triangle, and `c[i + j] += ...`
    // in Python the product of two short polynomials.
    auto Grows = [&](const Loop &Inner) {
      return Inner.Stop && (A.Place->Varies & Inner.bit()) &&
             movesWith(Inner.Stop, *Axis) && !movesWith(Inner.Start, *Axis);
    };
    if (Axes < 2 && ((Axis->Counter && llvm::any_of(B.T.nest(*Axis), Grows)) ||
                     (A.writes() && B.isPython())))
      continue;
    // A helper's own table, or a sum of many counters, as in a series.
    Value *Root = rootOf(A.Place);
    if (addsManyCounters(A.Place->Operands.back()) ||
        (Axes < 2 && !A.isOwn() && isLocal(Root) &&
         !B.T.Of->Def.contains(Root->Site)))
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

/// How many axes of V are cut to a fixed width, at a place that moves with the
/// loops in Among.
unsigned movingCuts(Value *V, LoopMask Among) {
  if (!V->is(Form::Element) || (V->Operands[0]->Varies & Among))
    return 0;
  return llvm::count_if(V->Operands.drop_front(), [&](Value *Index) {
    if (!Index->is(Form::Slice) || !(Index->Operands[0]->Varies & Among))
      return false;
    Polynomial Width =
        Polynomial(Index->Operands[1], Polynomial::Reading::Interior) -
        Polynomial(Index->Operands[0], Polynomial::Reading::Interior);
    return llvm::none_of(Width.factors(),
                         [&](Value *F) { return F->Varies & Among; });
  });
}

///   for y, x in corners: fit(image[y - r:y + r + 1, x - r:x + r + 1])
void findPatches(Body &B, const Loop &L) {
  constexpr unsigned LeastWork = 4;
  const LoopFacts &Facts = B.facts(L);
  if (!Facts.isParallel() || Facts.Arithmetic < LeastWork ||
      Facts.Does.has(Effect::Text))
    return;
  for (const Access &A : B.T.accesses(L))
    if (!A.writes() && A.isNear() && movingCuts(A.Place, L.bit()) >= 2 &&
        llvm::any_of(A.Place->Operands.drop_front(), [](Value *Index) {
          return Index->has(trait::Loaded) && !Index->has(trait::Random);
        })) {
      Finding &F =
          B.report(Window, Confidence::Medium, L.Site,
                   "works on a patch of " + code(nameOf(arrayOf(A.Place))) +
                       " around each element",
                   arrayOf(A.Place));
      return notePlace(F, A, "the patch is cut out");
    }
}

///   for start in range(0, n, hop): spectrum(signal[start:start + width])
void findFrames(Body &B, const Loop &L) {
  constexpr unsigned LeastWork = 2;
  const LoopFacts &Facts = B.facts(L);
  if (!Facts.isParallel() || !L.Counter || L.Step->isNumber(1) ||
      Facts.Arithmetic < LeastWork || Facts.Does.has(Effect::Launch))
    return;
  for (const Access &A : B.T.accesses(L)) {
    if (A.How != Access::Mode::Read || !A.isOwn() ||
        !A.Place->is(Form::Element) ||
        (A.Place->Operands[0]->Varies & L.bit()) ||
        arrayOf(A.Place)->Is == Sort::Text)
      continue;
    for (Value *Index : A.Place->Operands.drop_front()) {
      if (!Index->is(Form::Slice) || Index->Operands[0] != L.Counter)
        continue;
      // The last frame may be cut short.
      Polynomial Width =
          Polynomial(Index->Operands[1], Polynomial::Reading::Interior) -
          Polynomial(L.Counter);
      Polynomial Hop(L.Step, Polynomial::Reading::Interior);
      if ((Width - Hop).constant().value_or(3) <= 2 ||
          Width.constant().has_value() != Hop.constant().has_value() ||
          Index->Operands[1]->isNone() ||
          llvm::any_of(Width.factors(),
                       [&](Value *F) { return F->Varies & L.bit(); }) ||
          (!Width.constant() && Width.terms().size() > 1))
        continue;
      Finding &F = B.report(
          Window, Confidence::Medium, L.Site,
          "works on one frame of " + code(nameOf(arrayOf(A.Place))) +
              " after another, whose width is not the step between them",
          arrayOf(A.Place));
      return notePlace(F, A, "the frame is cut out");
    }
  }
}

/// The array that E uses whole, moved by an offset that the loops in Among
/// give.
Value *shiftedCopy(const Event &E, LoopMask Among) {
  auto IsOffset = [&](Value *V) {
    return llvm::any_of(Polynomial(V).factors(), [&](Value *F) {
      return F->is(Form::Counter) && (F->In->bit() & Among) &&
             F->In->Step->isNumber(1);
    });
  };
  // roll(a, (i, j), (0, 1)), or roll(roll(a, dy[k], 0), dx[k], 1)
  if (E.calls(Role::Shift) && E.Operands.size() > 2 &&
      !E.Operands[1]->has(trait::Random)) {
    Value *Moved = E.Operands[0], *By = E.Operands[1];
    bool IsSecond = Moved->calls(Role::Shift) && Moved->Operands.size() > 2 &&
                    (Moved->Operands[1]->Varies & Among) &&
                    Moved->Operands.back() != E.Operands.back();
    Value *Whole = IsSecond ? Moved->Operands[0] : Moved;
    bool IsFixed = !(Whole->Varies & Among) ||
                   (!E.isOwn() && !(unwrap(Whole)->Varies & Among));
    if ((By->Varies & Among) && IsFixed &&
        (IsSecond || (By->Is == Sort::List && E.In->In)))
      return Whole;
  }
  if (E.calls(Role::Shift) && E.Operands.size() > 1)
    return E.isOwn() &&
                   (E.In->In || !E.In->Start || !E.In->Start->isNumber(0)) &&
                   (E.Operands[1]->Varies & Among) &&
                   (!(E.Operands[0]->Varies & E.In->bit()) ||
                    (E.Operands[1] == E.In->Counter &&
                     E.In->Start->Number < 0)) &&
                   !E.Operands[1]->has(trait::Random)
               ? E.Operands[0]
               : nullptr;
  if (!E.is(Act::Arithmetic))
    return nullptr;
  // padded[i:i + h, j:j + w], or left[..., d:] against right[..., :-d].
  unsigned Ends = 0;
  for (Value *V : E.Subject->Operands) {
    if (!V->is(Form::Element) || (V->Operands[0]->Varies & Among))
      continue;
    unsigned Moved = 0;
    for (Value *Index : V->Operands.drop_front()) {
      if (!Index->is(Form::Slice))
        continue;
      Value *Start = Index->Operands[0], *Stop = Index->Operands[1];
      Moved += IsOffset(Start) &&
               (Start->is(Form::Counter) || Start->isOperator(ir::Op::Add)) &&
               Polynomial(Start).terms().back().Coefficient == 1 &&
               Polynomial(Start).terms().back().Factors.size() == 1;
      if (V->Operands.size() > 2)
        Ends |= (Stop->isNone() && IsOffset(Start) ? 1 : 0) |
                (Start->isNone() && Stop->isOperator(ir::Op::Neg) &&
                         IsOffset(Stop->Operands[0])
                     ? 2
                     : 0);
    }
    if (Ends == 3 || (Moved >= 2 && movingCuts(V, Among) >= 2))
      return V->Operands[0];
  }
  return nullptr;
}

/// A window's loops on the outside, and whole arrays within:
///   for i in range(-r, r + 1): for j in ...: total += roll(roll(a, i, 0), j,
///   1)
void findShiftedCopies(Body &B, const Loop &L) {
  if (!L.Counter || L.Data.Class > Dependence::Scatter ||
      B.facts(L).Does.any({Effect::Io, Effect::Log, Effect::Layer}))
    return;
  for (const Event &E : B.T.events(L))
    if (Value *Whole = E.isNear() && (E.varies() & L.bit())
                           ? shiftedCopy(E, ~(L.bit() - 1))
                           : nullptr) {
      // Numbers that are rotated are no data.
      if (unwrap(Whole)->calls(Role::Sequence))
        continue;
      for (Pattern Is : {Window, Pattern::GridStencil})
        notePlace(B.report(Is, Confidence::Medium, L.Site,
                           "works on a shifted copy of " + source(Whole) +
                               " for each offset in a window",
                           Whole),
                  E, "it is shifted");
      return;
    }
}

/// A volume of costs, with a layer for each offset:
///   for d in range(n): volume[:, :, d, :, d:] = right[:, :, :, :-d]
void findShiftedLayers(Body &B, const Loop &L) {
  auto CutsEnd = [&](const Value *Index) {
    return Index->is(Form::Slice) && Index->Operands[0]->isNone() &&
           Index->Operands[1]->isOperator(ir::Op::Neg) &&
           Index->Operands[1]->Operands[0] == L.Counter;
  };
  for (const Access &A : B.T.accesses(L))
    if (A.How == Access::Mode::Write && A.isOwn() && !L.isShort() &&
        llvm::is_contained(A.Place->Operands, L.Counter) &&
        A.Stored->is(Form::Element) && A.Stored->Operands.size() > 3 &&
        llvm::any_of(A.Stored->Operands, CutsEnd)) {
      for (Pattern Is : {Window, Pattern::BigIntermediate})
        notePlace(B.report(Is, Confidence::Medium, L.Site,
                           "stores a shifted copy of " + source(A.Stored) +
                               " for each offset in a window",
                           arrayOf(A.Stored)),
                  A, "it is shifted");
      return;
    }
}

/// A convolution with the rows of an identity copies each window into channels.
void findCopiedWindows(Body &B, const Event &E) {
  auto IsIdentity = [](Value *V) {
    return V->calls(Role::Create) && V->Site.is(ir::Kind::Call) &&
           (V->Site[0].name() == "eye" || V->Site[0].name() == "identity");
  };
  // As it is made, an identity only sums along a diagonal.
  if (E.Operands.size() >= 2 && !IsIdentity(E.Operands[1]) &&
      findSource(E.Operands[1], IsIdentity) &&
      !findSource(E.Operands[1], [](Value *V) {
        return V->is(Form::Operator) && V->isArray();
      }))
    B.report(Window, Confidence::Medium, E.Site,
             "copies the window around each element of " +
                 source(E.Operands[0]) + " into channels",
             E.Operands[0]);
}

bool isConsumed(const Event &E) {
  return E.is(Act::Reduction) || E.is(Act::Dense) || E.calls(Role::Sort) ||
         E.calls(Role::Search);
}

///   patches = x.unfold(2, k, 1).unfold(3, k, 1); (patches * w).sum(-1)
void findWindowArrays(Body &B) {
  if (llvm::none_of(B.T.Events, [](const Event &E) {
        return E.calls(Role::Window) || E.calls(Role::Convolution);
      }))
    return;
  for (const Event &Use : B.T.Events) {
    if (!isConsumed(Use) || Use.Operands.empty() || Use.onErrorPath())
      continue;
    // A convolution with one-hot kernels copies each window into channels.
    bool Ranks = Use.is(Act::LibraryCall);
    Value *Windows = findSource(
        Use.is(Act::Dense) ? Use.Subject : Use.Operands[0], [&](Value *V) {
          return (V->calls(Role::Window) && V->Grown) ||
                 (Ranks && V->calls(Role::Convolution) &&
                  canUseDevice(V->Uses) && Use.Operands.size() > 1 &&
                  V == unwrap(Use.Operands[0]));
        });
    // windows[::step] hardly overlap.
    auto Thins = [&](Value *V) {
      return V->is(Form::Element) && V->Operands[0] == Windows &&
             V->Operands[1]->is(Form::Slice) &&
             !V->Operands[1]->Operands[2]->isNone();
    };
    // What a helper has made of its own windows is no window any more, and a
    // solver is given a matrix whose rows happen to overlap.
    auto IsWindows = [&](const Value *V) { return V->Grown == Windows->Grown; };
    if (Windows && (Use.calls(Role::Solve) || Use.Subject->calls(Role::Solve) ||
                    (!B.T.Of->Def.contains(Windows->Site) && Windows->Grown &&
                     llvm::none_of(Use.Operands, IsWindows))))
      continue;
    if (!Windows || Windows->Operands.empty() ||
        (Use.is(Act::Dense) && findSource(Use.Subject, Thins)) ||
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

/// Whether V adds a grid of offsets to each of many centres.
bool spreadsCentres(Value *V) {
  auto AreOffsets = [](Value *Side) {
    return !Side->has(trait::Gathered) && !findSource(Side, [](Value *Part) {
      return Part->calls(Role::Reduction);
    }) && findSource(Side, [](Value *Part) {
      return Part->calls(Role::Pairing) && Part->Operands.size() > 1 &&
             llvm::all_of(Part->Operands.take_front(2), [](Value *Axis) {
               return unwrap(Axis)->calls(Role::Sequence);
             });
    });
  };
  auto AreCentres = [](Value *Side) {
    Value *Shaped = Side->is(Form::Operator) ? Side->Operands[0] : Side;
    return llvm::any_of(Shaped->Axes.Axes, isUnit);
  };
  return V->isOperator(ir::Op::Add) && V->isArray() &&
         ((AreCentres(V->Operands[0]) && AreOffsets(V->Operands[1])) ||
          (AreCentres(V->Operands[1]) && AreOffsets(V->Operands[0])));
}

///   grid_sample(image, centres[:, None, None] + stack(meshgrid(dy, dx), -1))
void findSampledWindows(Body &B) {
  for (const Event &E : B.T.Events) {
    if (!E.is(Act::Gather) || !E.isNear() || E.onErrorPath() ||
        E.Operands.size() < 2)
      continue;
    Value *Places = findSource(E.Operands[1], [&](Value *V) {
      return B.T.Of->Def.contains(V->Site) && spreadsCentres(V);
    });
    auto Overwrites = [&](const Event &Later) {
      return Later.is(Act::Scatter) && Later.Subject == E.Subject;
    };
    if (!Places || llvm::any_of(B.T.Events, Overwrites))
      continue;
    Finding &F = B.report(Window, Confidence::Medium, Places->Site,
                          "reads a window of " + source(E.Operands[0]) +
                              " around each of many places",
                          E.Operands[0]);
    return notePlace(F, E, "the windows are read");
  }
}

} // namespace

void findWindowReuse(Body &B) {
  findWindowLoops(B);
  findWindowArrays(B);
  if (!B.has(Window))
    findSampledWindows(B);
  for (const Event &E : B.T.Events)
    if (E.calls(Role::Convolution) && E.isOwn() && !B.has(Window))
      findCopiedWindows(B, E);
  for (const Event &E : B.T.Events)
    if (E.calls(Role::WindowFilter) && E.isOwn() && !E.Operands.empty() &&
        !B.has(Window))
      B.report(Window, Confidence::Medium, E.Site,
               "calls a function on the window around each element of " +
                   source(E.Operands[0]) + ", through " + callee(E),
               E.Operands[0]);
  for (const Loop &L : B.ownLoops())
    for (auto *Find :
         {findPatches, findFrames, findShiftedCopies, findShiftedLayers})
      if (B.isPython() && !B.isFound(Window, L) &&
          !B.isFound(Pattern::SpatialNeighbors, L))
        Find(B, L);
}

} // namespace seamscan::patterns

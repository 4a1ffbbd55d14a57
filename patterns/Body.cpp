#include "patterns/Body.h"

#include "lib/analysis/Dependence.h"
#include "lib/analysis/Polynomial.h"
#include "lib/analysis/Presets.h"
#include "lib/ir/Print.h"

#include "llvm/ADT/MapVector.h"

namespace seamscan::patterns {
namespace {

std::string obstacleTo(const Loop &L, const LoopFacts &Facts) {
  if (L.isShort())
    return "it runs only a few times";
  // Beside this much work, a message only reports progress.
  constexpr unsigned MuchWork = 60;
  if (Facts.Does.has(Effect::Io) ||
      (Facts.Does.has(Effect::Log) && Facts.Numeric < MuchWork))
    return "it does input or output";
  if (Facts.Does.any({Effect::Train, Effect::Layer}))
    return "it runs a neural network";
  if (L.DeclaredParallel)
    return {};
  if (Facts.IsFewByDefault)
    return "it runs only a few times, as its defaults and callers have it";
  if (!L.Counter)
    return "it runs until a condition holds";
  if (L.Data.Class == Dependence::Carried)
    return "an iteration needs " + code(L.Data.Variable) +
           " from the one before";
  if (L.Data.Class == Dependence::Unknown)
    return "iterations may meet in " + code(L.Data.Variable);
  // `i < n && i < m` is only a second bound.
  auto Searches = [&](const Value *Exit) {
    bool Bounds = Exit->isOrdering() && Exit->Operands[0] == L.Counter &&
                  Exit->Operands[1]->Varies < L.bit();
    return (Exit->Varies & L.bit()) && !Bounds;
  };
  if (llvm::any_of(L.Exits, Searches))
    return "it stops at the first iteration that passes a test";
  return {};
}

bool isNumeric(const Value *V) {
  bool Scales =
      V->O == ir::Op::Mul || V->O == ir::Op::Div || V->O == ir::Op::Pow;
  return V->Is == Sort::Real || V->Is == Sort::Vector ||
         (V->Is != Sort::Int && (Scales || V->Lib));
}

/// A helper may iterate for one element, as over its neighbours or to converge.
bool isDirect(const Event &E) {
  unsigned Foreign = 0;
  for (const Loop *L = E.In; L && !L->isOwn(); L = L->In)
    if (!L->isShort())
      Foreign += L->Data.Class == Dependence::Reduction ||
                         L->Data.Class == Dependence::Carried
                     ? 1
                     : 2;
  return Foreign <= 1 && (!E.Within->isPython() || E.Calls <= 2);
}

LoopFacts factsOf(const Summaries &Calls, const Trace &T, const Loop &L) {
  LoopFacts Facts{.Whole = dependenceOf(Calls, T, L)};
  for (const Event &E : T.events(L)) {
    if (E.onErrorPath())
      continue;
    Effects Does = Calls.effectsOf(E);
    // A message under a condition reports progress or trouble.
    bool IsOccasional = E.Under && L.encloses(E.Under->In);
    // So does any output under one in a loop that is declared parallel, or in
    // a C++ helper.
    if (IsOccasional &&
        (L.DeclaredParallel ||
         (!T.Of->isPython() && !L.Site.contains(E.Under->Site))))
      Does = Does.without(optionalEffects());
    if (Does.any(optionalEffects()) && E.isOptional(&L))
      Does = Does.without(optionalEffects());
    Facts.Does |= Does.without(IsOccasional ? Effects{Effect::Log, Effect::Text}
                                            : Effects());
    Facts.ArrayOperations +=
        E.is(Act::ArrayOperation) || E.is(Act::Dense) ? 1 : 0;
    Facts.DeviceOperations += Does.has(Effect::DeviceWork) ? 1 : 0;
    Facts.UnresolvedCalls += E.is(Act::UnknownCall) ? 1 : 0;
    if (E.varies() < L.bit())
      continue;
    bool IsSummarised = E.is(Act::Call) && !E.Inlined;
    unsigned Weight =
        IsSummarised ? Calls.arithmeticOf(*E.Callee) : weightOf(E);
    Facts.Arithmetic += Weight;
    Facts.Direct +=
        (IsSummarised && Does.has(Effect::Loops)) || !isDirect(E) ? 0 : Weight;
    if (IsSummarised
            ? Does.any({Effect::Distance, Effect::Determinant, Effect::Dense})
            : Weight > 0 && isNumeric(E.Subject))
      Facts.Numeric += Weight;
  }
  // This reads the callers, so it is asked only of a loop that does some work.
  constexpr double FewByDefault = 8;
  if (!L.isShort() && (Facts.Arithmetic + Facts.DeviceOperations > 1 ||
                       Facts.Does.has(Effect::Launch)))
    Facts.IsFewByDefault =
        presetTrips(Calls, *T.Of, L).value_or(FewByDefault) < FewByDefault;
  Facts.Obstacle = obstacleTo(L, Facts);
  auto Differs = [&](const Value *V) {
    return V != L.Counter && (V->Varies & L.bit()) && !V->is(Form::Carried);
  };
  if (Facts.isParallel() && !L.DeclaredParallel &&
      llvm::none_of(T.values(L), Differs))
    Facts.Obstacle = "every iteration repeats the same work";
  return Facts;
}

} // namespace

Body::Body(const Summaries &Calls, const Trace &T) : Calls(Calls), T(T) {
  for (const Loop &L : T.Loops)
    Facts.push_back(L.isOwn() ? factsOf(Calls, T, L)
                              : LoopFacts{.Whole = L.Data,
                                          .Obstacle = "it is in a callee"});
  for (const Event &E : T.Events)
    if (!E.onErrorPath())
      Does |= directEffects(E);
}

bool Body::isPresentation() const {
  auto Shows = [](const Event &E) {
    return E.calls(Role::Io) && E.Discarded && E.isOwn() && !E.onErrorPath();
  };
  return isPython() && llvm::count_if(T.Events, Shows) >= 3;
}

const Loop *Body::parallelAround(const Moment &At, LoopMask Among) const {
  const Loop *Best = nullptr;
  for (const Loop *L = At.In; L; L = L->In)
    if ((L->bit() & Among) && facts(*L).isParallel())
      Best = L;
  return Best;
}

bool Body::isInHotLoop(ir::Node Site) const {
  return llvm::any_of(ownLoops(), [&](const Loop &L) {
    bool Nests = llvm::any_of(L.Inner, [](const Loop *Inner) {
      return Inner->isOwn() && !Inner->isShort();
    });
    return !L.isShort() && L.Site.contains(Site) &&
           (Nests || (L.Data.Class == Dependence::Carried && !L.Over));
  });
}

bool Body::isFound(Pattern P, const Loop &L) const {
  return llvm::any_of(Found, [&](const Finding &F) {
    return F.Is == P && F.Site.contains(L.Site);
  });
}

Finding &Body::report(Pattern P, Confidence Sure, ir::Node Site,
                      std::string Message, Value *Data) {
  return Found.emplace_back(Finding{P, Sure, Site, std::move(Message), Data});
}

void Body::decline(Pattern P, ir::Node Site, std::string_view Reason) {
  Note Why{Site,
           "not " + std::string(spelling(P)) + ": " + std::string(Reason)};
  if (Declined.empty() || Declined.back().Site != Site ||
      Declined.back().Text != Why.Text)
    Declined.push_back(std::move(Why));
}

LoopMask longLoops(const Moment &At) {
  LoopMask Mask = 0;
  for (const Loop *L = At.In; L; L = L->In)
    Mask |= L->isShort() ? 0 : L->bit();
  return Mask;
}

bool nestsLoops(const Loop &L) {
  return L.Axes > 1 || llvm::any_of(L.Inner, [](const Loop *Inner) {
           return Inner->isOwn() && !Inner->isShort();
         });
}

bool isOverData(const Loop &L) {
  return L.Counter && !L.isShort() && L.Step && L.Step->isNumber(1) &&
         !(L.Over && (L.Over->Is == Sort::Map || L.Over->calls(Role::MapType) ||
                      L.Over->calls(Role::Split) || L.Over->is(Form::Tuple)));
}

Value *rangeOf(const Loop &L) {
  Value *Range = L.Over ? L.Over : L.Stop;
  return Range && Range->is(Form::Extent) ? Range->Operands[0] : Range;
}

bool addsManyCounters(Value *Index) {
  Polynomial Sum(Index);
  return llvm::count_if(Sum.factors(), [&](Value *F) {
           return F->is(Form::Counter) && Sum.coefficientOf(F).constant() == 1;
         }) > 2;
}

const Loop *outermost(const Moment &At, LoopMask Among) {
  const Loop *Best = nullptr;
  for (const Loop *L = At.In; L; L = L->In)
    Best = L->bit() & Among ? L : Best;
  return Best;
}

bool areOfTwoLoops(Value *Left, Value *Right, LoopMask Long) {
  if ((Left->Varies & Long) > (Right->Varies & Long))
    std::swap(Left, Right);
  LoopMask Outer = Left->Varies & Long, Inner = Right->Varies & Long & ~Outer;
  if (!Outer || !Inner || (Outer & ~Right->Varies))
    return Outer && Inner;
  auto IsTriangle = [&](Value *V) {
    const Loop *L = V->In;
    return V->is(Form::Counter) && (L->bit() & Inner) && L->Stop &&
           (L->Start->Varies & Outer) && !(L->Stop->Varies & Outer);
  };
  // for b in points[i + 1:]
  auto IsTail = [&](Value *V) {
    return V->is(Form::Slice) &&
           (V->Operands[0]->Varies & Outer) != (V->Operands[1]->Varies & Outer);
  };
  return findSource(Right, IsTriangle) || findSource(Right, IsTail);
}

bool isUntypedGather(Value *V) {
  if (!V->is(Form::Element) || V->Is == Sort::Int ||
      V->Operands[0]->Is == Sort::Map || V->Operands[0]->Is == Sort::List)
    return false;
  auto Indices =
      llvm::make_filter_range(V->Operands.drop_front(), [](Value *Index) {
        return !Index->is(Form::Slice) && Index->Name != "...";
      });
  Value *Index = llvm::hasSingleElement(Indices) ? *Indices.begin() : nullptr;
  return Index && Index->Is == Sort::Unknown && !Index->is(Form::Constant) &&
         Index->Varies == 0;
}

Value *arrayIn(Value *Place, const Loop &L) {
  Value *Array = arrayOf(Place);
  for (Value *At = Place; isPlace(At); At = At->Operands[0])
    if (At->is(Form::Element) && At->Varies >= L.bit() &&
        At->Operands[0]->is(Form::Member) && At->Operands[0]->Varies < L.bit())
      Array = At->Operands[0];
  return Array;
}

unsigned mostInOneRun(llvm::ArrayRef<const Event *> Events) {
  // Arms before the branches around them; null stands for the function.
  llvm::SmallMapVector<const Guard *, unsigned, 16> InArm;
  auto Enter = [&](auto &Self, const Guard *G) -> void {
    if (G && !InArm.contains(G))
      Self(Self, G->Outer);
    InArm.try_emplace(G, 0);
  };
  for (const Event *E : Events) {
    Enter(Enter, E->Under);
    ++InArm[E->Under];
  }
  llvm::SmallDenseMap<std::pair<const Guard *, const void *>, unsigned> Longest;
  for (auto &[G, Count] : llvm::reverse(InArm)) {
    if (!G)
      return Count;
    unsigned &Rival = Longest[{G->Outer, G->Site.key()}];
    InArm.find(G->Outer)->second += std::max(Rival, Count) - Rival;
    Rival = std::max(Rival, Count);
  }
  return 0;
}

std::string code(std::string_view Text) {
  return "`" + std::string(Text) + "`";
}

std::string callee(const Event &E) {
  if (E.Callee)
    return code(E.Callee->name());
  ir::Node Named = E.Site.is(ir::Kind::Call) || E.Site.is(ir::Kind::Launch)
                       ? E.Site[0]
                       : E.Site;
  // Of `(a + b).sum` the receiver says nothing.
  if (Named.is(ir::Kind::Attribute) && Named.size() > 4)
    return code(Named.name());
  return code(ir::printExpression(Named));
}

std::string tripsOf(const Loop &L) {
  if (L.Trips)
    return std::to_string(
        static_cast<int64_t>(std::clamp(*L.Trips, 0.0, 1e18)));
  if (L.Stop && L.Stop->is(Form::Extent) && L.Stop->Name.empty() && L.Over)
    return "len(" + nameOf(L.Over) + ")";
  if (!L.Stop || L.Stop->is(Form::Constant) || !L.Start->isNumber() ||
      !L.Step->isNumber(1))
    return {};
  // The bound of `i <= n` or `i + 1 < n` is computed, and not written.
  bool IsDerived = L.Stop->Name.empty() && L.Stop->Site.is(ir::Kind::Binary) &&
                   L.Stop->Site.op() >= ir::Op::Ne &&
                   L.Stop->Site.op() <= ir::Op::Ge;
  if (IsDerived)
    return {};
  std::string Stop = nameOf(L.Stop);
  return Stop.find(' ') == std::string::npos ? Stop : "(" + Stop + ")";
}

std::string tripsOfNest(const Body &B, const Loop &L) {
  std::string Trips = tripsOf(L);
  auto *Next = llvm::find_if(L.Inner, [&](const Loop *Inner) {
    return B.facts(*Inner).isParallel() &&
           Inner->Data.Class != Dependence::Reduction;
  });
  std::string Rest =
      Next == L.Inner.end() || Trips.empty() ? "" : tripsOfNest(B, **Next);
  return Rest.empty() ? Trips : Trips + "×" + Rest;
}

std::string both(Value *A, Value *B) {
  std::string First = source(A), Second = source(B);
  return First == Second ? First : First + " and " + Second;
}

void notePlace(Finding &F, const Moment &At, std::string_view Text) {
  F.Notes.push_back(
      {At.Site, std::string(Text) +
                    (At.isOwn() ? " here" : " in " + code(At.Within->name()))});
}

} // namespace seamscan::patterns

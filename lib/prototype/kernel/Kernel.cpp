#include "lib/prototype/kernel/Kernel.h"

#include "lib/prototype/Fit.h"
#include "lib/prototype/kernel/Writer.h"

namespace seamscan::prototype {
namespace {

/// Warp launches over at most this many axes.
constexpr size_t MaxThreadAxes = 4;

bool readRange(const Scope &In, Node Call, Iteration &Axis) {
  if (!Call.is(Kind::Call) || !In.callee(Call).is(Does::Range))
    return false;
  llvm::SmallVector<Node, 4> Bounds = positional(Call);
  if (Bounds.empty() || Bounds.size() > 3 ||
      Bounds.size() + 1 != Call.childCount())
    return false;
  Axis.Start = Bounds.size() > 1 ? Bounds[0] : Node();
  Axis.Stop = Bounds[Bounds.size() > 1 ? 1 : 0];
  Axis.Step = Bounds.size() > 2 ? Bounds[2] : Node();
  return true;
}

bool readItems(const Scope &In, Node Target, Node Source, Iteration &Axis) {
  if (!Source.is(Kind::Call) || !In.callee(Source).is(Does::Zip)) {
    Axis.Items.push_back({Target, Source});
    return true;
  }
  if (!Target.is(Kind::Tuple) || Target.childCount() + 1 != Source.childCount())
    return false;
  for (unsigned I = 0; I < Target.childCount(); ++I)
    Axis.Items.push_back({Target[I], Source[I + 1]});
  return true;
}

llvm::SmallVector<Iteration, 2> readProduct(const Scope &In, Node Target,
                                            Node Call, bool OfRanges) {
  llvm::SmallVector<Iteration, 2> Axes;
  Node Shape = Call[1].is(Kind::Star) ? Call[1][0] : Call[1];
  bool IsShape = !OfRanges && Call.childCount() == 2 &&
                 Shape.is(Kind::Attribute) && Shape.name() == "shape";
  if (!Target.is(Kind::Tuple) ||
      (!IsShape && Target.childCount() + 1 != Call.childCount()))
    return {};
  for (Node Counter : Target.children()) {
    Iteration Axis{.Counter = Counter,
                   .Stop = IsShape ? Shape : Call[Axes.size() + 1],
                   .ShapeAxis = IsShape ? static_cast<int>(Axes.size()) : -1};
    if (!Counter.is(Kind::Name) ||
        (OfRanges && !readRange(In, Axis.Stop, Axis)))
      return {};
    Axes.push_back(Axis);
  }
  return Axes;
}

/// Whether the host can work out a bound once, before the nest starts.
bool isFixedBound(const Scope &In, Node Bound,
                  const std::map<std::string, unsigned> &Assigned) {
  return !anyNode(Bound, [&](Node N) {
    if (N.is(Kind::Call))
      return !In.callee(N).is(Does::Length) && !In.callee(N).is(Does::Choose);
    if (N.is(Kind::Index))
      return N[0].name() != "shape";
    return Assigned.contains(pathOf(N));
  });
}

/// The loop that ends Outer's body, if each of its iterations can be a thread.
/// What comes before it is then repeated in each.
Node collapsible(const Scope &In, Node Outermost, Node Outer) {
  Node Inner = Outer[2].lastChild();
  if (!Inner.is(Kind::ForEach) || jumps(Inner[2], Kind::Break))
    return {};
  llvm::SmallVector<Iteration, 2> Axes = iterationsOf(In, Inner);
  std::map<std::string, unsigned> Assigned = assignments(Outermost);
  if (Axes.size() != 1 || !Axes[0].Items.empty())
    return {};
  for (Node Bound : {Axes[0].Start, Axes[0].Stop, Axes[0].Step})
    if (!isFixedBound(In, Bound, Assigned))
      return {};
  for (auto &[Path, Count] : assignments(Inner))
    if (Assigned[Path] != Count)
      return {};
  for (Node Before : Outer[2].children())
    if (Before != Inner &&
        (!Before.is(Kind::Assign) || !Before[0].is(Kind::Name) ||
         exposedRead(Outermost[2], Before[0].name()) ||
         anyNode(Before, [&](Node N) {
           return N.is(Kind::Call) && !In.callee(N).Known;
         })))
      return {};
  return Inner;
}

Kernel untilSettled(const Setting &Around, Node Site,
                    llvm::function_ref<Kernel(Writer &)> Pass) {
  constexpr unsigned MaxPasses = 200;
  Learned Facts{.Ranks = Around.Ranks};
  for (unsigned Passes = 0; Passes < MaxPasses; ++Passes) {
    Facts.Changed = Facts.Spoilt = false;
    Writer W(Around, Facts);
    Kernel K = Pass(W);
    tidy(K.Blockers);
    if (!Facts.Changed)
      return K;
    if (Facts.Spoilt)
      Facts = {.Ranks = Facts.Ranks, .Indices = Facts.Indices};
  }
  return {
      .Blockers = {
          at(Site, "the ranks and types of the variables here do not settle")}};
}

} // namespace

llvm::SmallVector<Iteration, 2> iterationsOf(const Scope &In, Node Loop) {
  Node Target = Loop[0], Source = Loop[1];
  Callee Called = Source.is(Kind::Call) ? In.callee(Source) : Callee();
  Iteration Axis;
  if (Called.is(Does::Product))
    return readProduct(In, Target, Source, !Called.isNumPy());
  if (Called.is(Does::Range)) {
    Axis.Counter = Target;
    if (!Target.is(Kind::Name) || !readRange(In, Source, Axis))
      return {};
  } else if (Called.is(Does::Enumerate)) {
    Axis.Counter = Target[0];
    if (!Target.is(Kind::Tuple) || Target.childCount() != 2 ||
        !Target[0].is(Kind::Name) || Source.childCount() != 2 ||
        !readItems(In, Target[1], Source[1], Axis))
      return {};
  } else if (!readItems(In, Target, Source, Axis)) {
    return {};
  }
  return {Axis};
}

Kernel translateLoop(const Setting &Around, Node Loop, Dependence Class) {
  size_t Axes = iterationsOf(Around.In, Loop).size();
  if (Axes == 0 || Axes > MaxThreadAxes)
    return {.Blockers = {at(Loop, "a kernel can loop over a range or over "
                                  "arrays, and this loop does neither")}};
  llvm::SmallVector<Node, MaxThreadAxes> Nest{Loop};
  for (; Axes < MaxThreadAxes; ++Axes) {
    Node Inner = collapsible(Around.In, Loop, Nest.back());
    if (!Inner)
      break;
    Nest.push_back(Inner);
  }
  // More threads are better, but not at the price of atomics.
  std::optional<Kernel> Best;
  for (; !Nest.empty(); Nest.pop_back()) {
    Kernel K = untilSettled(Around, Loop,
                            [&](Writer &W) { return W.loop(Nest, Class); });
    if (!Best || !Best->Blockers.empty() ||
        (K.Blockers.empty() && K.Atomics < Best->Atomics))
      Best = std::move(K);
  }
  return *Best;
}

Kernel translateFormula(const Setting &Around, const Formula &F) {
  return untilSettled(Around, F.Expression,
                      [&](Writer &W) { return W.formula(F); });
}

} // namespace seamscan::prototype

#include "patterns/rules/Rule.h"

#include "lib/config/Statement.h"
#include "patterns/Body.h"

namespace seamscan::rules {
namespace {

using namespace analysis;
using patterns::Body;

bool spans(ir::Range Outer, ir::Range Inner) {
  return Outer.Begin <= Inner.Begin && Inner.End <= Outer.End;
}

/// The smallest node around Marked, if that is in F's own text. A query may
/// capture what the IR has no node for, such as brackets or a method's name.
ir::Node nodeAt(const Function &F, ir::Range Marked) {
  if (!F.isTopLevel() && !spans(F.Def.range(), Marked))
    return {};
  for (ir::Node At = F.Def;;) {
    // A list, such as that of the parameters, may have its parent's range.
    ir::Node Next;
    for (ir::Node Child : At.children())
      if (Child && spans(Child.range(), Marked) &&
          (!Next || spans(Next.range(), Child.range())))
        Next = Child;
    // A comprehension's element is written before the loops that hold it.
    if (!Next && At.is(ir::Kind::Comprehension))
      for (ir::Node Part : At.subtree().drop(1))
        if (!Next && Part && spans(Part.range(), Marked))
          Next = Part;
    if (!Next)
      return At;
    if (Next.is(ir::Kind::Function) && Next.symbol() != 0)
      return {};
    // Of nodes with one extent the outermost means most, unless it only wraps.
    if (spans(Marked, At.range()) && !At.is(ir::Kind::Block) &&
        !At.is(ir::Kind::Tuple) && !At.is(ir::Kind::Yield))
      return At;
    At = Next;
  }
}

/// Whether N runs on each iteration of the loop at Site, or is that loop.
bool repeats(ir::Node Site, ir::Node N) {
  return Site.contains(N) &&
         !(Site.is(ir::Kind::ForEach) && Site[1].contains(N)) &&
         !(Site.is(ir::Kind::For) && Site[0].contains(N));
}

bool hasRole(const Event &E, analysis::Role Wanted) {
  using enum analysis::Role;
  return (E.Lib && E.Lib->Does == Wanted) ||
         (Wanted == Launch && E.is(Act::Launch)) ||
         (Wanted == Wait && E.is(Act::Wait)) ||
         (Wanted == Download && E.is(Act::Download)) ||
         (Wanted == Upload && E.is(Act::Upload));
}

template <typename Enum, typename Test>
bool anyChosen(const Choices &Chosen, Test Holds) {
  for (size_t I = 0; I < Chosen.size(); ++I)
    if (Chosen[I] && Holds(static_cast<Enum>(I)))
      return true;
  return Chosen.empty();
}

/// What the analyses know of one piece of code.
struct Match {
  Match(const Body &B, ir::Node Site) : B(B), Site(Site) {
    for (const Loop &L : B.ownLoops())
      // A loop is in the trace once for each time that it was evaluated.
      if (repeats(L.Site, Site) &&
          (!Around || !L.Site.contains(Around->Site))) {
        Around = &L;
        ++Depth;
      }
    for (const Event &E : B.T.Events)
      if (Site.contains(E.Anchor))
        add(E);
    for (const Access &A : B.T.Accesses)
      if (Site.contains(A.Anchor))
        add(arrayOf(A.Place));
  }

  void add(const Event &E) {
    Events.push_back(&E);
    Does |= B.Calls.effectsOf(E);
    for (Value *Operand : E.Operands)
      add(Operand);
    add(E.Subject);
  }

  void add(Value *V) {
    if (V && (V->isArray() || V->Is == Sort::Pointer || V->Is == Sort::List ||
              V->Lives != Residency::Unknown))
      Arrays.push_back(V);
  }

  bool livesOn(Residency Where) const {
    auto Has = [&](Residency R) {
      return (R == Residency::Device && Does.has(Effect::Launch)) ||
             llvm::any_of(Arrays, [&](Value *V) { return V->Lives == R; });
    };
    return Where != Residency::Unknown
               ? Has(Where)
               : !Has(Residency::Host) && !Has(Residency::Device) &&
                     !Has(Residency::Either);
  }

  bool calls(analysis::Role R) const {
    return llvm::any_of(Events, [&](const Event *E) { return hasRole(*E, R); });
  }

  /// The key of the first condition that does not hold; empty if all do.
  std::string_view unmet(const Conditions &C) const {
    const ir::Module &M = Site.module();
    if (!anyChosen<ir::Language>(C.Language,
                                 [&](auto L) { return L == M.Lang; }))
      return "language";
    if (!C.Paths.empty() && llvm::none_of(C.Paths, [&](const std::string &G) {
          return coversPath(G, M.Path);
        }))
      return "paths";
    if (Depth < C.LeastDepth || Depth > C.MostDepth)
      return "loop-depth";
    if (!anyChosen<Dependence>(C.Dependence, [&](auto D) {
          return Around && B.facts(*Around).Whole.Class == D;
        }))
      return "dependence";
    if (!anyChosen<Residency>(C.Device, [&](auto R) { return livesOn(R); }))
      return "device";
    if (!anyChosen<analysis::Role>(C.Role, [&](auto R) { return calls(R); }))
      return "role";
    if (!anyChosen<Effect>(C.Effect, [&](auto E) { return Does.has(E); }))
      return "effect";
    if (llvm::any_of(C.Not,
                     [&](const Conditions &N) { return unmet(N).empty(); }))
      return "not";
    return {};
  }

  const Body &B;
  ir::Node Site;
  /// The innermost loop that is Site or repeats it.
  const Loop *Around = nullptr;
  unsigned Depth = 0;
  std::vector<const Event *> Events;
  std::vector<Value *> Arrays;
  Effects Does;
};

/// What the rule's query marked. Without one: the calls that have the wanted
/// role, or with no role the loops.
std::vector<ir::Node> candidatesFor(const Rule &R, const Body &B) {
  std::vector<ir::Node> Sites;
  if (R.hasQuery()) {
    for (const ir::Mark &Mark : B.T.Of->Def.module().Marks)
      if (ir::Node N =
              Mark.Rule == R.Id ? nodeAt(*B.T.Of, Mark.Source) : ir::Node())
        Sites.push_back(N);
  } else if (R.Where.Role.empty()) {
    for (const Loop &L : B.ownLoops())
      Sites.push_back(L.Site);
  } else {
    for (const Event &E : B.T.Events)
      if (B.T.Of->Def.contains(E.Anchor) &&
          anyChosen<analysis::Role>(
              R.Where.Role, [&](auto Wanted) { return hasRole(E, Wanted); }))
        Sites.push_back(E.Anchor);
  }
  llvm::sort(Sites, [](ir::Node A, ir::Node Z) { return A.id() < Z.id(); });
  Sites.erase(llvm::unique(Sites), Sites.end());
  return Sites;
}

} // namespace

void apply(const Rule &R, Body &B) {
  for (ir::Node Site : candidatesFor(R, B)) {
    Match Facts(B, Site);
    if (std::string_view Key = Facts.unmet(R.Where); !Key.empty()) {
      B.Declined.push_back({Site, "not " + R.Id + ": its condition " +
                                      patterns::code(Key) + " does not hold"});
      continue;
    }
    bool Moves = R.AtLoop && Facts.Around;
    patterns::Finding &Found =
        B.report(R.Is, R.Sure, Moves ? Facts.Around->Site : Site, R.Message,
                 Facts.Arrays.empty() ? nullptr : Facts.Arrays.front());
    Found.Rule = R.Id;
    if (Moves)
      Found.Notes.push_back({Site, "the rule matches here"});
  }
}

} // namespace seamscan::rules

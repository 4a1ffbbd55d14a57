#include "lib/analysis/Summaries.h"

#include "lib/analysis/Provenance.h"

#include "llvm/ADT/SmallPtrSet.h"

namespace seamscan::analysis {
namespace {

constexpr unsigned MaxHopsDown = 6;
constexpr size_t MaxReached = 120;
constexpr size_t MaxMentions = 24;

Effects effectsOfRole(Role Does) {
  switch (Does) {
  case Role::DeviceCall:
    return {Effect::DeviceWork};
  case Role::Capture:
    return {Effect::Capture};
  case Role::SelectDevice:
    return {Effect::SelectDevice};
  case Role::Io:
    return {Effect::Io};
  case Role::Log:
    return {Effect::Log};
  case Role::Clock:
    return {Effect::Clock};
  case Role::Random:
    return {Effect::Random};
  case Role::Train:
    return {Effect::Train};
  case Role::Layer:
    return {Effect::Layer};
  case Role::Search:
  case Role::Sort:
  case Role::Compact:
  case Role::Count:
    return {Effect::Irregular};
  case Role::SpatialQuery:
    return {Effect::SpatialQuery, Effect::HostRoutine};
  case Role::DeviceSearch:
    return {Effect::DeviceWork, Effect::Irregular};
  case Role::MeshQuery:
    return {Effect::MeshQuery, Effect::HostRoutine};
  case Role::Solve:
    return {Effect::Solve};
  case Role::Fit:
    return {Effect::Solve, Effect::HostRoutine};
  case Role::GraphRoutine:
  case Role::Regions:
  case Role::WindowFilter:
  case Role::Isosurface:
  case Role::HostRoutine:
    return {Effect::HostRoutine};
  default:
    return {};
  }
}

CallSite callSite(const Function &Caller, const Event &E) {
  CallSite Call{.Caller = &Caller,
                .Callee = E.Callee,
                .Site = E.Anchor,
                .IsLaunch = E.is(Act::Launch),
                .IsRelayed = !E.isOwn(),
                .IsOptional = E.isOptional()};
  for (const Loop *L = E.In; L && !Call.Loop; L = L->In)
    if (!L->isShort() && L->isOwn())
      Call.Loop = L->Site;
  for (const Loop *L = E.In; L; L = L->In)
    Call.IsForEachItem |=
        L->Counter && !L->isShort() &&
        (L->Data.Class <= Dependence::Scatter || L->DeclaredParallel) &&
        llvm::any_of(E.Operands,
                     [&](const Value *V) { return V->Varies & L->bit(); });
  Call.Branch = E.Under ? E.Under->Site : ir::Node();
  for (const Value *Operand : E.Operands) {
    if (!Operand->is(Form::Constant))
      Call.Arguments.push_back(Operand->Id);
    if (Operand->isArray() && (Call.Passes.Is == Sort::Unknown ||
                               Operand->Lives == Residency::Device))
      Call.Passes = *Operand;
  }
  return Call;
}

void summarise(const Trace &T, Summary &S) {
  auto Note = [&](Effects Does, ir::Node Site,
                  const Function *Callee = nullptr) {
    if (!Does.any(Does.without(S.Does)))
      return;
    for (size_t I = 0; I < EffectCount; ++I)
      if (auto E = static_cast<Effect>(I); Does.has(E) && !S.Does.has(E))
        S.Witnesses.emplace_back(E, Hop{Site, Callee});
    S.Does |= Does;
  };

  for (const Event &E : T.Events) {
    if (E.onErrorPath())
      continue;
    // A message under a condition is a warning, not the function's work.
    Effects Does = directEffects(E).without(
        E.Under ? Effects{Effect::Log, Effect::Text} : Effects());
    Note(Does.without(Does.any(optionalEffects()) && E.isOptional()
                          ? optionalEffects()
                          : Effects()),
         E.Site, E.Callee);
    S.Arithmetic += weightOf(E);
    if (E.Callee)
      S.Calls.push_back(callSite(*T.Of, E));
    if (E.Callee == T.Of)
      Note({Effect::Recursion}, E.Site);
  }
  for (const Loop &L : T.Loops)
    if (!L.isShort())
      Note(converges(L) ? Effects{Effect::Loops, Effect::Converges}
                        : Effects{Effect::Loops},
           L.Site);
  for (const Access &A : T.Accesses)
    if (Value *Root = rootOf(A.Place);
        A.writes() && Root->is(Form::Input) && !A.onErrorPath())
      Note({llvm::is_contained(T.Parameters, Root) || Root->Name == "this"
                ? Effect::WritesArguments
                : Effect::WritesGlobals},
           A.Site);
}

} // namespace

Effects directEffects(const Event &E) {
  bool OnDevice = E.Subject && canUseDevice(E.Subject->Uses) &&
                  E.Subject->Lives != Residency::Host;
  switch (E.Does) {
  case Act::LibraryCall:
    return effectsOfRole(E.Lib->Does);
  case Act::UnknownCall:
    return {Effect::Unresolved};
  case Act::ArrayOperation:
    return OnDevice ? Effects{Effect::DeviceWork} : Effects();
  case Act::Dense:
    return OnDevice ? Effects{Effect::Dense, Effect::DeviceWork}
                    : Effects{Effect::Dense};
  case Act::Distance:
    return {Effect::Distance};
  case Act::Determinant:
    return {Effect::Determinant};
  case Act::Gather:
  case Act::Scatter:
  case Act::Mask:
    return {Effect::Irregular};
  case Act::Launch:
    return {Effect::Launch};
  case Act::Wait:
    return {Effect::Wait};
  case Act::Download:
    return {Effect::Download};
  case Act::Upload:
    return {Effect::Upload};
  case Act::Text:
    return {Effect::Text};
  default:
    return {};
  }
}

bool converges(const Loop &L) {
  auto IsReal = [](Value *V) {
    return V->Is != Sort::Int &&
           (V->isOperator(ir::Op::Mul) || V->calls(Role::Norm) ||
            V->calls(Role::Elementwise) || V->calls(Role::Math) ||
            V->calls(Role::Extremum));
  };
  auto Passes = [&](Value *Test) {
    if (!Test->isOrdering())
      return false;
    Value *Residual = Test->Operands[0], *Bound = Test->Operands[1];
    if (Bound->Varies & L.bit())
      std::swap(Residual, Bound);
    return (Residual->Varies & L.bit()) && !(Bound->Varies & L.bit()) &&
           Residual->Is != Sort::Int && !Bound->is(Form::Extent) &&
           !Residual->has(trait::Random) &&
           (findSource(Residual, IsReal) ||
            (Bound->Is == Sort::Real && Bound->Number != 0));
  };
  // while (angle > pi) angle -= 2 * pi;
  auto OnlySteps = [&](const CarriedVariable &V) {
    return (V.Next->isOperator(ir::Op::Add) ||
            V.Next->isOperator(ir::Op::Sub)) &&
           V.Next->Operands[0] == V.Top &&
           !(V.Next->Operands[1]->Varies & L.bit());
  };
  if (!L.Variables.empty() && !L.Writes && llvm::all_of(L.Variables, OnlySteps))
    return false;
  return L.Data.Class == Dependence::Carried &&
         llvm::any_of(L.Exits,
                      [&](Value *Exit) { return findSource(Exit, Passes); });
}

unsigned weightOf(const Event &E) {
  if (!E.is(Act::Arithmetic) || E.Subject->Indexes ||
      (E.Subject->O >= ir::Op::BitAnd && E.Subject->O <= ir::Op::Shr &&
       !E.Subject->isArray()))
    return 0;
  if (E.Subject->calls(Role::Cross))
    return 6;
  return E.Subject->calls(Role::Math) || E.Subject->calls(Role::Norm) ? 3 : 1;
}

Summaries::Summaries(const Program &P)
    : P(P), Own(P.functions().size()), Closures(P.functions().size()) {}

const Summary &Summaries::own(const Function &F) const {
  return Own[F.Id].get([&](Summary &S) {
    if (!F.has(ir::flag::Damaged))
      summarise(*trace(P, F, Depth::Shallow), S);
  });
}

std::vector<Summaries::Reached> Summaries::search(const Function &F) const {
  std::vector<Reached> Queue{{&F}};
  llvm::SmallPtrSet<const Function *, 16> Seen{&F};
  for (size_t I = 0; I < Queue.size(); ++I)
    for (const CallSite &Call : own(*Queue[I].Fn).Calls)
      if (!Call.IsLaunch && Queue[I].Depth < MaxHopsDown &&
          Queue.size() < MaxReached && Seen.insert(Call.Callee).second)
        Queue.push_back({Call.Callee, &Call, I, Queue[I].Depth + 1,
                         Queue[I].IsOptional || Call.IsOptional});
  return Queue;
}

const Summaries::Closure &Summaries::closure(const Function &F) const {
  return Closures[F.Id].get([&](Closure &C) {
    for (const Reached &At : search(F)) {
      const Summary &S = own(*At.Fn);
      // A helper's arguments may be its caller's locals.
      Effects Does = S.Does.without(
          At.Depth > 0 ? Effects{Effect::WritesArguments} : Effects());
      C.Does |= Does.without(At.IsOptional ? optionalEffects() : Effects());
      C.Arithmetic += At.Depth <= 2 ? S.Arithmetic : 0;
    }
  });
}

Effects Summaries::effectsOf(const Event &E) const {
  return E.is(Act::Call) && !E.Inlined ? effectsOf(*E.Callee)
                                       : directEffects(E);
}

std::vector<const Function *> Summaries::reachedFrom(const Function &F) const {
  std::vector<const Function *> All;
  for (const Reached &At : search(F))
    All.push_back(At.Fn);
  return All;
}

std::vector<Hop> Summaries::pathTo(const Function &F, Effect Wanted) const {
  std::vector<Reached> All = search(F);
  auto At = llvm::find_if(
      All, [&](const Reached &R) { return own(*R.Fn).Does.has(Wanted); });
  if (At == All.end())
    return {};
  const Summary &Last = own(*At->Fn);
  std::vector<Hop> Hops{{llvm::find_if(Last.Witnesses, [&](const auto &W) {
                           return W.first == Wanted;
                         })->second}};

  for (const Reached *R = &*At; R->By; R = &All[R->From])
    Hops.insert(Hops.begin(), {R->By->Site, R->Fn});
  return Hops;
}

std::vector<const CallSite *> Summaries::callersOf(const Function &F) const {
  std::string_view Name = F.Owner && F.shortName() == "__init__"
                              ? F.Owner->Def.name()
                              : F.shortName();
  llvm::SmallVector<const Function *, 16> Candidates(
      F.isTopLevel() ? llvm::ArrayRef<const Function *>() : P.mentions(Name));
  if (Candidates.size() > MaxMentions) {
    auto Nearness = [&](const Function *G) {
      return std::pair(G->File == F.File
                           ? ~0U
                           : sharedFolders(G->File->path(), F.File->path()),
                       ~G->Id);
    };
    auto Ranked =
        llvm::to_vector(llvm::map_range(Candidates, [&](const Function *G) {
          return std::pair(Nearness(G), G);
        }));
    std::partial_sort(Ranked.begin(), Ranked.begin() + MaxMentions,
                      Ranked.end(), std::greater());
    Candidates.resize(MaxMentions);
    llvm::copy(
        llvm::make_second_range(llvm::ArrayRef(Ranked).take_front(MaxMentions)),
        Candidates.begin());
  }
  std::vector<const CallSite *> Found;
  for (const Function *Caller : Candidates)
    for (const CallSite &Call : own(*Caller).Calls)
      if (Call.Callee == &F && Caller != &F)
        Found.push_back(&Call);
  return Found;
}

std::string_view spelling(Effect E) {
  static constexpr std::array<std::string_view, EffectCount> Names{
      "launches",
      "device-work",
      "waits",
      "downloads",
      "uploads",
      "captures",
      "selects-device",
      "io",
      "logs",
      "reads-clock",
      "random",
      "text",
      "trains",
      "layers",
      "dense",
      "solves",
      "irregular",
      "distance",
      "determinant",
      "spatial-query",
      "mesh-query",
      "host-routine",
      "unresolved-call",
      "loops",
      "converges",
      "recursion",
      "writes-arguments",
      "writes-globals"};
  return Names[static_cast<size_t>(E)];
}

} // namespace seamscan::analysis

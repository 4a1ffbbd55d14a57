// The analysed facts of a file, for `seamscan dump`.

#include "lib/analysis/Dependence.h"
#include "lib/analysis/Shape.h"
#include "lib/engine/Engine.h"
#include "lib/engine/Places.h"
#include "patterns/Body.h"

namespace seamscan {
namespace {

using namespace analysis;

std::string arrayFacts(Value *V) {
  std::string Text =
      std::string(spelling(V->Lives)) +
      (V->Uses == Framework::None ? "" : " " + std::string(spelling(V->Uses)));
  return Text + (V->Dtype.empty() ? "" : " " + std::string(V->Dtype)) + " " +
         describe(V->Axes);
}

std::string factOf(const Event &E) {
  using patterns::callee;
  switch (E.Does) {
  case Act::Call:
    return "call " + callee(E) + ": " + citation(placeOf(E.Callee->Def));
  case Act::LibraryCall:
    return "call " + callee(E) + ": role " + std::string(spelling(E.Lib->Does));
  case Act::UnknownCall:
    return "call " + callee(E) + ": unresolved";
  case Act::Launch:
    return "launch " + callee(E);
  case Act::Growth:
    return "grows to " + describe(E.Subject->Axes);
  case Act::Reduction:
    return "reduces " + describe(E.Operands[0]->Axes) + " to " +
           describe(E.Subject->Axes);
  case Act::Distance:
    return "distance";
  case Act::Determinant:
    return "determinant";
  case Act::Selection:
    return "selects by distance";
  case Act::Gather:
    return "gathers";
  case Act::Scatter:
    return "scatters";
  case Act::Wait:
    return "waits";
  case Act::Download:
    return "downloads";
  case Act::Upload:
    return "uploads";
  default:
    return {};
  }
}

FunctionReport reportOn(const Summaries &Calls, const Function &F) {
  FunctionReport Report{placeOf(F)};
  for (size_t I = 0; I < EffectCount; ++I)
    if (Calls.effectsOf(F).has(static_cast<Effect>(I)))
      Report.Effects.emplace_back(spelling(static_cast<Effect>(I)));

  std::unique_ptr<Trace> T = trace(Calls.program(), F, Depth::Deep);
  for (const Loop &L : T->Loops) {
    auto IsListed = [&](const LoopReport &Seen) {
      return Seen.Where == headOf(L.Site);
    };
    if (!L.isOwn() || llvm::any_of(Report.Loops, IsListed))
      continue;
    DependenceFact Fact = dependenceOf(Calls, *T, L);
    Report.Loops.push_back({headOf(L.Site), F.name(),
                            std::string(spelling(Fact.Class)), Fact.Variable});
  }
  for (const Event &E : T->Events)
    if (std::string Text = factOf(E);
        !Text.empty() && (E.isOwn() || E.Does > Act::UnknownCall))
      Report.Facts.push_back(evidence(
          E.Anchor,
          Text +
              (E.isOwn() ? "" : ", in " + patterns::code(E.Within->name()))));
  for (Value *V : T->Values)
    if (V->isArray() && !V->Name.empty() && F.Def.contains(V->Site) &&
        V->Kind != Form::Carried && V->Kind != Form::After &&
        V->Kind != Form::Merge)
      Report.Facts.push_back(evidence(V->Site, "array " +
                                                   patterns::code(nameOf(V)) +
                                                   ": " + arrayFacts(V)));
  llvm::sort(Report.Facts, [](const Evidence &A, const Evidence &Z) {
    return std::tie(A.Where.Line, A.Where.Column, A.Text) <
           std::tie(Z.Where.Line, Z.Where.Column, Z.Text);
  });
  return Report;
}

} // namespace

std::vector<FunctionReport> Engine::report(const ir::Module &M) const {
  std::vector<FunctionReport> Reports;
  if (const Unit *File = Linked->unit(M.Path))
    for (const Function *F : File->Functions)
      if (!F->has(ir::flag::Damaged) && (!F->isTopLevel() || F->isPython()))
        Reports.push_back(reportOn(*Calls, *F));
  return Reports;
}

} // namespace seamscan

// What the source establishes about a region: what its work is, where that
// runs, and whether the project has a GPU version of it.

#include "lib/engine/Places.h"
#include "lib/engine/Regions.h"
#include "patterns/Patterns.h"

namespace seamscan {
namespace {

using namespace analysis;
using patterns::Body;

std::vector<Evidence> cited(const std::vector<patterns::Note> &Notes) {
  constexpr size_t MostCited = 8;
  std::vector<Evidence> All;
  for (const patterns::Note &N : llvm::ArrayRef(Notes).take_front(MostCited))
    All.push_back(evidence(N.Site, N.Text));
  return All;
}

void noteKernel(const Function *Kernel, SourceFacts &Facts) {
  if (Kernel && !llvm::is_contained(Facts.Kernels, placeOf(Kernel->Def)))
    Facts.Kernels.push_back(placeOf(Kernel->Def));
}

void noteLaunch(const Body &B, const Event &E, SourceFacts &Facts) {
  if (E.is(Act::Launch))
    noteKernel(E.Callee, Facts);
  else
    for (const Function *Reached : B.Calls.reachedFrom(*E.Callee))
      for (const CallSite &Call : B.Calls.own(*Reached).Calls)
        noteKernel(Call.IsLaunch ? Call.Callee : nullptr, Facts);
  if (Facts.RunsOn == Processor::Cuda)
    return;
  Facts.RunsOn = Processor::Cuda;
  Facts.RunsOnPath = {
      evidence(E.Site, (E.is(Act::Launch) ? "launches " : "calls ") +
                           patterns::callee(E))};
  std::vector<Hop> Way = E.is(Act::Launch)
                             ? std::vector<Hop>()
                             : B.Calls.pathTo(*E.Callee, Effect::Launch);
  for (const Hop &H : Way) {
    bool IsCall = &H != &Way.back();
    Facts.RunsOnPath.push_back(evidence(
        H.Site,
        (IsCall ? "calls " : "launches ") +
            (H.Callee ? patterns::code(H.Callee->name()) : "a kernel")));
  }
}

void inferProcessor(const Body &B, const Region &R, SourceFacts &Facts) {
  Effects Does;
  const Event *Native = nullptr;
  for (const Event &E : B.T.Events) {
    bool IsLaunch = E.is(Act::Launch) && E.isOwn();
    // An entry point's launches are all one seam.
    if (E.onErrorPath() || (!R.contains(E.Anchor) &&
                            !(IsLaunch && Facts.RunsOn == Processor::Cuda)))
      continue;
    Effects Own = B.Calls.effectsOf(E);
    if (Own.has(Effect::Launch))
      noteLaunch(B, E, Facts);
    if (E.is(Act::Download) || E.is(Act::Upload))
      Facts.Transfers.push_back(evidence(E.Site, E.is(Act::Upload)
                                                     ? "copies to the device"
                                                     : "copies to the host"));
    // An unresolved call inside compiled code is no sign of a device.
    if (E.is(Act::Call) && B.isPython() && !E.Callee->isPython()) {
      Native = &E;
      Own = Own.without({Effect::Unresolved, Effect::DeviceWork});
    }
    Does |= Own;
  }
  bool IsOpaque = Does.has(Effect::DeviceWork) ||
                  (B.isPython() && Does.has(Effect::Unresolved));
  if (Facts.RunsOn == Processor::Cuda || (IsOpaque && !Native))
    return;
  Facts.RunsOn = Processor::Cpu;
  if (Native)
    Facts.RunsOnPath = {
        evidence(Native->Site, "calls " + patterns::callee(*Native)),
        {placeOf(Native->Callee->Def), "which reaches no kernel launch"}};
}

/// Whether two calls of one caller do the same job: one stands in for the other
/// under a condition, or both are given much the same arguments.
bool areAlternatives(const CallSite &A, const CallSite &Z) {
  size_t Shared = llvm::count_if(A.Arguments, [&](unsigned Id) {
    return llvm::is_contained(Z.Arguments, Id);
  });
  bool AreArms = (A.Branch || Z.Branch) &&
                 (A.Branch == Z.Branch || !A.Branch || !Z.Branch);
  return Shared >= (AreArms ? 1 : 3) &&
         2 * Shared >= std::max(A.Arguments.size(), Z.Arguments.size());
}

const Function *gpuVersionOf(const Summaries &Calls, const Function &F,
                             unsigned Depth = 0) {
  for (const CallSite *Call : Calls.callersOf(F)) {
    const Summary &Caller = Calls.own(*Call->Caller);
    for (const CallSite &Other : Caller.Calls)
      if (Other.Callee != &F && areAlternatives(*Call, Other) &&
          (Other.IsLaunch ||
           Calls.effectsOf(*Other.Callee).has(Effect::Launch)))
        return Other.Callee;
    // Through a wrapper that does nothing else.
    if (Depth < 2 && !Call->Loop && Caller.Calls.size() <= 2)
      if (const Function *Found = gpuVersionOf(Calls, *Call->Caller, Depth + 1))
        return Found;
  }
  return nullptr;
}

} // namespace

void inferSourceFacts(const Body &B, const Region &R, Seam &S) {
  patterns::DenseFacts Dense = patterns::denseFacts(B, R.Statements);
  S.Facts.DenseCalls = cited(Dense.Dense);
  S.Facts.Irregular = cited(Dense.Irregular);
  S.Facts.Unresolved = cited(Dense.Unresolved);
  inferProcessor(B, R, S.Facts);
  if (S.Facts.RunsOn == Processor::Cuda) {
    S.Part = seamscan::Role::Gpu;
  } else if (S.Patterns != std::vector{Pattern::DenseAlgebra}) {
    // Neither a caller nor a callee of this function stands in for it.
    auto Reaches = [&](const Function *From, const Function *To) {
      return llvm::is_contained(B.Calls.reachedFrom(*From), To);
    };
    if (const Function *Version = gpuVersionOf(B.Calls, *B.T.Of);
        Version && !Reaches(Version, B.T.Of) && !Reaches(B.T.Of, Version)) {
      S.Part = seamscan::Role::Fallback;
      S.GpuVersion = placeOf(*Version);
    }
  }
}

} // namespace seamscan

#include "lib/hazards/Hazards.h"

#include "lib/hazards/Checks.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"

namespace seamscan::hazards {
namespace {

using analysis::Function;

/// The launches and opt-ins of the project. A function that launches is walked
/// alone and from each caller, which may pass it constants.
Facts walkHosts(const analysis::Program &P) {
  llvm::SetVector<const Function *> Roots;
  for (const Function &F : P.functions())
    if (configuresKernels(F))
      Roots.insert(&F);
  for (size_t I = 0, Direct = Roots.size(); I < Direct; ++I)
    if (Roots[I]->parameters().childCount() != 0)
      for (const Function *Caller : P.mentions(Roots[I]->shortName()))
        if (!Caller->isPython() && !Caller->isTopLevel())
          Roots.insert(Caller);

  Facts All;
  for (const Function *Root : Roots) {
    Facts Found = walk(P, *Root);
    llvm::move(Found.Launches, std::back_inserter(All.Launches));
    llvm::append_range(All.OptIns, Found.OptIns);
  }
  return All;
}

bool sameNumbers(llvm::ArrayRef<Value> A, llvm::ArrayRef<Value> B) {
  return llvm::equal(A, B, [](const Value &X, const Value &Y) {
    return X.Number == Y.Number;
  });
}

/// Loops and callers show one launch many times.
bool repeats(const Launch &A, const Launch &B) {
  return A.Kernel == B.Kernel && A.Grid == B.Grid && A.Block == B.Block &&
         A.DynamicBytes == B.DynamicBytes &&
         sameNumbers(A.TemplateArguments, B.TemplateArguments) &&
         sameNumbers(A.Arguments, B.Arguments);
}

/// `threadIdx.x < blockDim.x` holds in any block, which shows only once the
/// block has a size. A prime one makes nothing else come out even.
void dropUniform(const analysis::Program &P, const Function &F, Launch Shape,
                 std::vector<PartedBarrier> &Barriers) {
  constexpr std::array<int64_t, 3> Primes{1021, 1021, 61};
  for (size_t Axis = 0; Axis < 3; ++Axis)
    Shape.Block[Axis] = Shape.Block[Axis].value_or(Primes[Axis]);
  Facts Sized = walk(P, F, Shape);
  llvm::erase_if(Barriers, [&](const PartedBarrier &B) {
    ir::Node At = B.Path.back().At;
    return llvm::is_contained(Sized.WholeBarriers, At) &&
           llvm::none_of(Sized.Barriers, [&](const PartedBarrier &Still) {
             return Still.Path.back().At == At;
           });
  });
}

} // namespace

std::vector<Hazard> find(const analysis::Program &P,
                         const std::optional<Architecture> &Arch) {
  Facts Hosts = walkHosts(P);
  Findings Into;
  llvm::DenseSet<const Function *> Walked;
  auto Check = [&](const Function *F, const Launch &From) {
    // A barrier must be right for any argument, so only the block is given.
    Launch Shape{.Block = From.Block,
                 .TemplateArguments = From.TemplateArguments};
    Facts Found = F ? walk(P, *F, Shape) : Facts();
    if (!Found.Barriers.empty())
      dropUniform(P, *F, Shape, Found.Barriers);
    Walked.insert(F);
    Walked.insert_range(Found.Entered);
    Run R{F && F->has(ir::flag::Kernel) ? F : nullptr, From, Found};
    checkBarriers(R, Into);
    checkSharedMemory(R, Hosts.OptIns, Arch, Into);
    if (From.Where.At)
      checkLaunchLimits(R, Into);
    if (F && !Found.Accesses.empty() && !From.Arguments.empty())
      Found = walk(P, *F, From);
    checkAlignment(R, Into);
  };

  constexpr size_t MaxWaysToLaunch = 16;
  llvm::DenseMap<const ir::NodeData *, std::vector<const Launch *>> Seen;
  for (const Launch &L : Hosts.Launches) {
    std::vector<const Launch *> &Ways = Seen[L.Where.At.key()];
    if (Ways.size() == MaxWaysToLaunch ||
        llvm::any_of(Ways, [&](const Launch *W) { return repeats(*W, L); }))
      continue;
    Ways.push_back(&L);
    Check(L.Kernel, L);
  }
  for (uint16_t Kind : {ir::flag::Kernel, ir::flag::Device})
    for (const Function &F : P.functions())
      if (!F.isPython() && F.has(Kind) && !Walked.contains(&F))
        Check(&F, {});
  return std::move(Into).take();
}

} // namespace seamscan::hazards

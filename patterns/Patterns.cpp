#include "patterns/Patterns.h"

namespace seamscan::patterns {

void findAll(Body &B) {
  for (auto *Find :
       {findStatefulFfi, findHostFallback, findMeshQuery, findSpatialNeighbors,
        findGraphLabeling, findWindowReuse, findGridStencil, findRaggedBatch,
        findLaunchLoop, findCudaIncumbent, findBigIntermediate, findElementLoop,
        findDenseAlgebra})
    Find(B);
  // The arrays that a constructor forms outside any loop are tables, made once.
  if (B.isPython() && B.T.Of->shortName() == "__init__")
    for (Finding &F : B.Found)
      if ((F.Is == Pattern::BigIntermediate || F.Is == Pattern::ElementLoop) &&
          llvm::none_of(B.ownLoops(), [&](const Loop &L) {
            return !L.isShort() && L.Site.contains(F.Site);
          }))
        F.Sure = Confidence::Low;
  // The main loop of a script that also plots is still its main loop.
  if (B.isPresentation())
    for (Finding &F : B.Found)
      if (F.Is != Pattern::GridStencil && F.Is != Pattern::CudaIncumbent &&
          F.Is != Pattern::DenseAlgebra && !B.isInHotLoop(F.Site))
        F.Sure = Confidence::Low;
}

} // namespace seamscan::patterns

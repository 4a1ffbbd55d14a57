#include "patterns/Patterns.h"

namespace seamscan::patterns {

void findAll(Body &B) {
  for (auto *Find :
       {findStatefulFfi, findHostFallback, findMeshQuery, findSpatialNeighbors,
        findGraphLabeling, findWindowReuse, findGridStencil, findRaggedBatch,
        findLaunchLoop, findCudaIncumbent, findBigIntermediate, findElementLoop,
        findDenseAlgebra})
    Find(B);
  // The main loop of a script that also plots is still its main loop.
  if (B.isPresentation())
    for (Finding &F : B.Found)
      if (F.Is != Pattern::GridStencil && F.Is != Pattern::CudaIncumbent &&
          F.Is != Pattern::DenseAlgebra && !B.isInHotLoop(F.Site))
        F.Sure = Confidence::Low;
}

} // namespace seamscan::patterns

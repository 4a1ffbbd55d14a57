#include "patterns/Patterns.h"

namespace seamscan::patterns {

void findAll(Body &B) {
  for (auto *Find :
       {findStatefulFfi, findHostFallback, findMeshQuery, findSpatialNeighbors,
        findBoxPairs, findCellLists, findGraphLabeling, findWindowReuse,
        findGridStencil, findStencilArrays, findRaggedBatch, findLaunchLoop,
        findCudaIncumbent, findBigIntermediate, findElementLoop,
        findElementArrays, findDenseAlgebra})
    Find(B);
  weighSigns(B);
  findByScore(B);
}

} // namespace seamscan::patterns

// The built-in patterns. Each has a file here, or one for each way in which it
// is spelled, a page in docs/patterns and samples in test/patterns.

#pragma once

#include "patterns/Body.h"

namespace seamscan::patterns {

void findStatefulFfi(Body &B);
void findHostFallback(Body &B);
void findMeshQuery(Body &B);
void findSpatialNeighbors(Body &B);
void findBoxPairs(Body &B);
void findCellLists(Body &B);
void findGraphLabeling(Body &B);
void findWindowReuse(Body &B);
void findGridStencil(Body &B);
void findStencilArrays(Body &B);
void findRaggedBatch(Body &B);
void findLaunchLoop(Body &B);
void findCudaIncumbent(Body &B);
void findBigIntermediate(Body &B);
void findGatheredRows(Body &B);
void findElementLoop(Body &B);
/// The same pattern, by the shape of L alone. Says whether it reported.
bool findLightLoop(Body &B, const Loop &L);
/// The same pattern, without a loop.
void findElementArrays(Body &B);
void findMappedElements(Body &B);
void findElementIdioms(Body &B);
void findDenseAlgebra(Body &B);

/// Lowers the confidence of the findings that too much speaks against.
void weighSigns(Body &B);

/// Whether one of the signs of L alone would do that to a finding there.
bool hasDecisiveSign(const Body &B, const Loop &L);

/// Where nothing stands, reports the region whose marks score best, if they
/// score enough.
void findByScore(Body &B);

/// Runs every pattern. B.Found is then ordered from the pattern that says most
/// about a region to the one that says least.
void findAll(Body &B);

/// What Gate C reads, for the events inside any of the regions.
struct DenseFacts {
  std::vector<Note> Dense, Irregular, Unresolved;
};
DenseFacts denseFacts(const Body &B, llvm::ArrayRef<ir::Node> Regions);

/// Whether Indices only give one value for each group that is spread over its
/// members, or a property of each one's kind: `total[batch]`,
/// `radius[species[sender]]`.
bool isLookUp(Value *Indices, const Event &Shrinks);

/// Whether L is a matrix product written out: c[i][j] += a[i][k] * b[k][j].
bool isMatrixProduct(const Body &B, const Loop &L);

} // namespace seamscan::patterns

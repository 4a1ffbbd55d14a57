// graph-labeling, where whole passes over a graph or grid spread the labels.

#pragma once

#include "patterns/Body.h"

namespace seamscan::patterns {

/// Whether A may give a node its label.
bool isMarking(const Access &A);

void findSweeps(Body &B, const Loop &L);
void findRelaxation(Body &B, const Loop &L);
void findAllPaths(Body &B, const Loop &L);
void findRasterLabels(Body &B, const Loop &L);
void findPropagation(Body &B, const Loop &L);

} // namespace seamscan::patterns

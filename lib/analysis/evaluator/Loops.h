// What the text of a loop assigns, read before the loop is evaluated.

#pragma once

#include "lib/ir/Module.h"

#include "llvm/ADT/MapVector.h"

namespace seamscan::analysis {

/// The amount in `v += e`, `v -= e`, `v = v + e` or `v = v - e`, and its sign.
std::pair<ir::Node, ir::Op> increment(ir::Node N);

struct Assigned {
  std::string_view Name;
  bool OnlyGrows = true;
  /// By `++` alone.
  bool OnlySteps = true;
  bool IsDeclared = false;
};

using Assignments = llvm::SmallMapVector<ir::Symbol, Assigned, 8>;

Assignments assignedIn(llvm::ArrayRef<ir::Node> Regions, bool IsPython);

} // namespace seamscan::analysis

// From IR nodes to the places of the seam record.

#pragma once

#include "lib/analysis/Program.h"
#include "lib/seam/Seam.h"

namespace seamscan {

Place placeOf(const ir::Module &M, ir::Range Source);
inline Place placeOf(ir::Node N) { return placeOf(N.module(), N.range()); }
/// For a loop its head, without the body; else the whole of N.
Place headOf(ir::Node N);
FunctionPlace placeOf(const analysis::Function &F);

inline Evidence evidence(ir::Node N, std::string Text) {
  return {headOf(N), std::move(Text)};
}

} // namespace seamscan

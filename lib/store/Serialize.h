// A module as bytes, about six for each node.

#pragma once

#include "lib/ir/Module.h"
#include "lib/store/Bytes.h"

namespace seamscan::store {

/// Leaves out M's path, so that equal files share their bytes.
void writeModule(Writer &Out, const ir::Module &M);

/// Unless In has failed, the result is a tree that is safe to walk: subtrees
/// nest, no deeper than the builder allows, and every symbol is in its table.
ir::Module readModule(Reader &In);

} // namespace seamscan::store

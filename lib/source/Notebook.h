// The Python in a Jupyter notebook.

#pragma once

#include "lib/source/Source.h"

namespace seamscan::source {

/// The code cells of the notebook Json, joined. Each ends in a line break, and
/// what IPython rather than Python would read is blanked. Clean is applied to
/// each cell's text first.
llvm::Expected<Source> joinCells(std::string_view Json,
                                 void (*Clean)(std::string &));

} // namespace seamscan::source

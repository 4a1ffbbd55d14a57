// From a function as the user names it to those of the linked program.

#pragma once

#include "lib/analysis/Program.h"
#include "lib/engine/Engine.h"

namespace seamscan {

/// Several if the name is overloaded, or ends several names. Fails if there is
/// none, and says what may have been meant.
llvm::Expected<std::vector<const analysis::Function *>>
lookUp(const analysis::Program &P, const FunctionName &Wanted);

} // namespace seamscan

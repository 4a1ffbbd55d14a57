// seamscan-measure, to which `doctor`, `probe`, `measure` and `validate` pass.

#pragma once

#include "tools/seamscan/Commands.h"

namespace seamscan::cli {

/// Beside this program, or else on PATH. Empty if it is in neither place.
std::string findBackend();

/// Becomes `seamscan-measure COMMAND WORDS…`, and so returns only an error.
llvm::Expected<Exit> runBackend(CommandLine &Line);

} // namespace seamscan::cli

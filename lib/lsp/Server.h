// The language server; see docs/editors.md.

#pragma once

#include "lib/pipeline/Pipeline.h"

namespace seamscan::lsp {

/// Serves one editor on standard input and output until it leaves. Returns
/// whether it asked for a shutdown first. Options.Paths is not looked at.
bool serve(const ScanOptions &Options);

} // namespace seamscan::lsp

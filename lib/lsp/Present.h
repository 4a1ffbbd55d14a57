// Findings in the protocol's terms. Each is an object with its `diagnostic`,
// and for a seam or hazard its `hover` and the `action` that suppresses it,
// with the `range` that they apply to. The diagnostic and the action are JSON
// as text, since copying them as objects would cost more than the analysis.

#pragma once

#include "lib/lsp/Document.h"
#include "lib/pipeline/Report.h"

#include <span>

namespace seamscan::lsp {

enum class Severity : uint8_t { Error = 1, Warning, Information, Hint };

/// What Found says of Doc. Open holds the buffers that stand in for files.
json::Array present(const Report &Found, const Document &Doc,
                    std::span<const Document *const> Open, source::Unit Counts);

/// A finding about all of a line, which counts from 1.
json::Value remark(uint32_t Line, Severity How, std::string Message);

} // namespace seamscan::lsp

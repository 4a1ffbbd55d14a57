// The flags that every command which scans has in common.

#pragma once

#include "lib/pipeline/Pipeline.h"
#include "tools/seamscan/CommandLine.h"

namespace seamscan::cli {

/// Declares the flags that decide which files are read and how, and the words
/// after `--`. Sets the command line's defaults: the path `.`, the user's cache
/// and a progress line. The operands are left to the caller.
void addSourceFlags(CommandLine &Line, ScanOptions &Options);
/// Declares the flags that decide what is found and how it is judged.
void addFindingFlags(CommandLine &Line, ScanOptions &Options);
/// Both of the above: all that affects a seam.
void addScanFlags(CommandLine &Line, ScanOptions &Options);

} // namespace seamscan::cli

// Results go to standard output or `--output`; all else to standard error.

#pragma once

#include "lib/files/Paths.h"
#include "lib/output/Console.h"

#include "llvm/Support/Error.h"

#include <functional>
#include <span>

namespace seamscan::cli {

// File is the value of `--output`; empty or `-` is standard output.

/// Fails now, and not after a long scan, if File plainly cannot be written.
llvm::Error checkDestination(const std::string &File);
output::Screen screenFor(const std::string &File);
/// Writes File in one step, or not at all.
llvm::Error writeResult(const std::string &File, std::string_view Bytes);
llvm::Error streamResult(const std::string &File, files::Contents Write);

void printError(llvm::Error E);
/// Their places are relative to Root.
void printWarnings(const std::string &Root, std::span<const Evidence> Warnings);

/// For LowerOptions::Progress. Draws only on a terminal, and only once the work
/// has gone on long enough to be noticed.
std::function<void(size_t Done, size_t Total)> progressLine();

} // namespace seamscan::cli

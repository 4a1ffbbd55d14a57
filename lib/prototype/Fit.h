// How a Python seam compares with Warp's kernel language.

#pragma once

#include "lib/prototype/Routines.h"

#include <span>

namespace seamscan::prototype {

/// A seam's place in the IR.
struct Located {
  Scope In;
  /// The statements of its region.
  std::vector<Node> Statements;
};

/// Nothing for a seam in another language than Python.
std::optional<Located> locate(const analysis::Program &P, const Seam &S);

/// Reads the region, and the project's functions that it calls.
WarpFit fitOf(const Located &Region, const Seam &S);

/// Fills in Seam::Warp for each Python seam.
void assessFit(const analysis::Program &P, std::span<Seam> Seams);

/// Why kernels have no such node; empty if they do, or if that depends on more.
std::string_view whyNotInKernels(Node N);
/// Why a kernel cannot make this call, to a routine that it has no stand-in
/// for.
std::string whyNotCallable(Node Call, const Callee &Called);

/// By place, and each text once.
void tidy(std::vector<Evidence> &All);

} // namespace seamscan::prototype

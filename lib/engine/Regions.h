// One seam for each region: gathers a function's findings and writes the
// record.

#pragma once

#include "lib/engine/Engine.h"
#include "patterns/Body.h"

namespace seamscan {

struct Region {
  /// Best first. Empty for a function that the user named.
  std::vector<const patterns::Finding *> Findings;
  /// The statements that do the work, in source order.
  std::vector<ir::Node> Statements;

  bool contains(ir::Node N) const {
    return llvm::any_of(Statements, [&](ir::Node S) { return S.contains(N); });
  }
};

/// The seams of B's function, in source order. If IsNamed there is at least
/// one.
std::vector<Seam> seamsOf(const patterns::Body &B, const FindOptions &Options,
                          bool IsNamed);

/// Fills in Terms, CallPath and Facts.Drivers.
void inferContract(const patterns::Body &B, const Region &R, Seam &S);

/// Fills in the rest of Facts, the role and the GPU version.
void inferSourceFacts(const patterns::Body &B, const Region &R, Seam &S);

} // namespace seamscan

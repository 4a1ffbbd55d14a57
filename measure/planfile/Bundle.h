// Packs all that a separate GPU host needs into one folder.

#pragma once

#include "measure/planfile/Tree.h"

namespace seamscan::measure {

/// `plan.bundle` for `plan.yaml`.
std::string bundleFolderOf(const std::string &PlanFile);

/// Writes the plan, the files that it names, the tree and, unless Backend is
/// empty, that executable into Folder, which must not exist. The plan keeps its
/// comments. External data is not packed.
Failure writeBundle(const Plan &P, const Tree &Now, const std::string &Backend,
                    const std::string &Folder);

} // namespace seamscan::measure

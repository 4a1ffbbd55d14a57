// One reader for each kind of manifest.

#pragma once

#include "lib/manifest/Manifest.h"

#include "llvm/ADT/StringRef.h"

namespace seamscan::manifest {

void readPyproject(llvm::StringRef Text, Manifest &M);
void readCMake(llvm::StringRef Text, Manifest &M);

/// Adds the package of a requirement such as `scipy[all]>=1.9; os_name=="nt"`.
void addRequirement(Manifest &M, llvm::StringRef Requirement, uint32_t Line,
                    bool Optional = false);

} // namespace seamscan::manifest

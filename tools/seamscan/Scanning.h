// The scan that a command runs, and the seams that its operands name.

#pragma once

#include "lib/pipeline/Pipeline.h"

#include "llvm/ADT/ArrayRef.h"

namespace seamscan::cli {

/// Sets what to scan, for a command whose operands are `ID [PATH...]`.
void setPathsFor(llvm::ArrayRef<std::string> Operands, ScanOptions &Options);

struct ProjectSettings {
  std::string Root;
  Config Settings;
  std::shared_ptr<const rules::RuleSet> Rules;
};

/// What a scan with Options would load, without listing a file.
llvm::Expected<ProjectSettings> settingsFor(const ScanOptions &Options);

/// Scans, and prints the warnings. The result lasts until the process ends,
/// which frees it much faster than its destructors would.
llvm::Expected<const Scan &> scanAndWarn(const ScanOptions &Options);
llvm::Expected<const Scan &> keepAndWarn(llvm::Expected<Scan> Result);

/// The seams that an id or `FILE:FUNCTION` names: those of Done's report, or
/// else those that Options give at any confidence. Fails if there is none.
llvm::Expected<std::vector<Seam>>
seamsNamed(const std::string &Name, const Scan &Done, ScanOptions Options);

} // namespace seamscan::cli

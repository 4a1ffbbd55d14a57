// What `seamscan rules` does for those who write rules; see docs/rules.md.

#pragma once

#include "lib/pipeline/Pipeline.h"

namespace seamscan::authoring {

/// The built-in checks and the loaded rules, as a table or as
/// `seamscan-rules/v1`.
std::string listChecks(const rules::RuleSet &Loaded, bool AsJson);
/// What `explain` says of a rule or a hazard; nothing if Id names neither.
std::optional<std::string> describeCheck(const rules::RuleSet &Loaded,
                                         std::string_view Id, bool AsJson);
/// The roles that library knowledge can give a name, with their meanings.
std::string listRoles(bool AsJson);

/// Makes the folder Parent/Id with a rule and its tests, and returns the files.
/// Overwrites nothing.
llvm::Expected<std::vector<std::string>> scaffold(const std::string &Id,
                                                  const std::string &Parent);

/// Runs lit, on this process's own output, over the tests in and below each of
/// Folders. Returns whether they all passed, and fails if there is none.
llvm::Expected<bool> runTests(llvm::ArrayRef<std::string> Folders,
                              unsigned Jobs);

/// Holds the scan against the `expected-` comments in the files that it
/// selects, and returns each difference.
std::vector<Evidence> verify(const Scan &Done);

/// A file of templates/, which is built into the binary.
std::string_view templateText(std::string_view Name);

} // namespace seamscan::authoring

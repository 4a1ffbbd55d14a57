// Finds, reads and checks the files in users' folders of rules.

#pragma once

#include "lib/config/Config.h"
#include "patterns/rules/Rule.h"

#include <functional>
#include <span>

namespace seamscan {

/// Reads the YAML files in and below the configuration's folders and Given,
/// which are relative to the working folder. A broken rule fails with its file,
/// line and cause.
llvm::Expected<std::shared_ptr<const rules::RuleSet>>
loadRules(const std::string &Root, const Config &Settings,
          std::span<const std::string> Given);

/// The ids of the built-in patterns and hazards, and of the rules.
std::vector<std::string_view> knownChecks(const rules::RuleSet &Loaded);

/// For FindOptions::Rules: applies those that the globs of `--checks` leave on.
/// Empty if there are none.
std::function<void(patterns::Body &)> ruleRunner(const rules::RuleSet &Loaded,
                                                 std::string_view Checks);

} // namespace seamscan

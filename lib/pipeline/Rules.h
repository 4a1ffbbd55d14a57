// Finds, reads and checks the files in users' folders of rules.

#pragma once

#include "lib/config/Config.h"
#include "lib/files/Project.h"
#include "lib/ir/Module.h"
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

// A `cxx` matcher sees only what Clang compiled. These two speak of the rules
// that Checks leaves on, and are empty if Clang compiled all that they need.

/// One warning, for the files that Where selects.
std::string untriedInProject(const rules::RuleSet &Loaded,
                             std::string_view Checks,
                             std::span<const ir::Module> Modules,
                             const files::Scope &Where);
/// A note for the function of M that is defined at Function.
std::string untriedInFunction(const rules::RuleSet &Loaded,
                              std::string_view Checks, const ir::Module &M,
                              const Place &Function);

} // namespace seamscan

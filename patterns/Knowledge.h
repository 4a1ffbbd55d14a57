// Reads library knowledge: the files in patterns/library, and users' own. The
// format is described in docs/patterns.md.

#pragma once

#include "lib/analysis/Library.h"
#include "lib/config/Yaml.h"

namespace seamscan::patterns {

/// Adds the groups listed in Groups, the value of a `library` key. Knowledge
/// that is the user's own may also describe the project's functions and
/// classes.
void readKnowledge(const yaml::Value &Groups, bool IsUsers,
                   analysis::Library &Into, yaml::Checker &Check);

/// What is built into the binary.
analysis::Library builtinKnowledge();

} // namespace seamscan::patterns

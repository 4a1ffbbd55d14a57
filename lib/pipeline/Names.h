// How users name a function or a seam on the command line.

#pragma once

#include "lib/pipeline/Pipeline.h"

namespace seamscan {

/// `FILE:FUNCTION` in its two parts, with FILE as it was written. Nothing if
/// Text has another form. Either part may hold colons of its own. In place of
/// FUNCTION may stand a line, as reports print it: `12`, `12:5:`, `cell
/// 3:12:5`.
std::optional<FunctionName> splitFunctionName(std::string_view Text);

/// File is relative to the working folder or to the root, or is the end of one
/// source file's path. Returns it relative to the root. Fails, saying why, if
/// that is not a file which the scan reads.
llvm::Expected<std::string> findSource(const std::string &File,
                                       const files::Project &Tree);

/// The module of the source file Path, or why there is none.
llvm::Expected<const ir::Module &> findModule(const std::string &Path,
                                              const Lowered &Code);

/// Each of Texts is `FILE:FUNCTION`. Only FILE is checked.
llvm::Expected<std::vector<FunctionName>>
findFunctions(std::span<const std::string> Texts, const files::Project &Tree);

/// The seams that Text names: by id, by its first four or more digits, or as
/// `FILE:FUNCTION`. They are those of Found, a report on Done's code. Fails if
/// there is none, and says what keeps one out of it.
llvm::Expected<std::vector<const Seam *>>
findSeams(const std::string &Text, const Report &Found, const Scan &Done);

} // namespace seamscan

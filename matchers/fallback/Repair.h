// Rewrites tokens into text that tree-sitter's grammar reads as a compiler
// would. Every token keeps its offset, so what a repair hides can be read back
// from the source.

#pragma once

#include "matchers/fallback/Code.h"

#include <unordered_set>

namespace seamscan::fallback {

using NameSet = std::unordered_set<std::string_view>;

/// The names that C uses as types, by standing before another name.
NameSet findTypeNames(const Code &C);

/// Whether a macro's name says that it opens a loop, as `FOR_EACH` does.
bool namesLoop(std::string_view Macro);

/// The text of Tokens, without comments and directives, and with these changes:
///  - literals become `000` and `"  "`;
///  - attributes and decorating macros become spaces;
///  - a macro that opens a block becomes `if`, and one that opens a lambda
///  `[]`;
///  - a macro that stands as a statement gains its semicolon;
///  - a macro round statements becomes a block, as does a declaration that is
///    a whole branch;
///  - a type among a macro's arguments becomes the name `_`, and a macro that
///    gives a type loses its arguments;
///  - `const T *p(x)` becomes `const T *p = x`;
///  - a keyword of C++ that C uses as a name loses its first letter;
///  - a `<` that can only be a comparison becomes `>`;
///  - the template arguments of a called member become spaces;
///  - `asm(...)`, and a braced size in `<<<...>>>`, become the name `_`.
std::string repair(const Code &C, Span Tokens, const NameSet &TypeNames);

} // namespace seamscan::fallback

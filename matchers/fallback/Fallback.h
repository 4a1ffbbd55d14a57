// Lowers a C, C++ or CUDA file from its text alone. It lays out every module,
// also where Clang ran: each declaration that Clang read cleanly takes the
// place of the one that tree-sitter would give.

#pragma once

#include "lib/ir/Builder.h"
#include "matchers/fallback/Outline.h"

#include <map>

namespace seamscan::fallback {

/// What Clang lowered, as drafts of the same builder.
struct Resolved {
  /// Functions, by the offset of the body's opening brace. Those that a macro
  /// defines share its offset.
  std::multimap<uint32_t, ir::Builder::Draft> Definitions;
  /// Prototypes, variables, fields, enumerators and aliases, by the offset of
  /// the name.
  std::map<uint32_t, ir::Builder::Draft> Declarations;
  /// The text under conditions that were false.
  std::vector<ir::Range> Inactive;
};

/// Fills M's nodes and problems. Items is the outline of the whole of C.
void lower(const Code &C, const std::vector<Item> &Items, Resolved Known,
           ir::Builder B, ir::Module &M);

} // namespace seamscan::fallback

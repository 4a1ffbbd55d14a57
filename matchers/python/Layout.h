// From logical lines to a program that parses. tree-sitter's own recovery can
// lose every function after an error, and it accepts any indentation. So blocks
// are worked out here, and a faulty line is replaced by a stub that keeps its
// place among them: a `def` stays a `def` of the same name.

#pragma once

#include "matchers/python/Lines.h"
#include "matchers/syntax/Tree.h"

namespace seamscan::python {

struct Damage {
  /// In the file.
  ir::Range Source;
  std::string_view Reason;
};

struct Layout {
  Rewritten Text;
  /// In source order.
  std::vector<Damage> Damages;
  /// Ascending: where the code has a number that stands for a faulty line.
  std::vector<uint32_t> Stubs;
};

/// In a notebook's cell, IPython allows a common margin, and a block may have
/// held nothing but a magic. Fails on blocks above MaxNesting.
llvm::Expected<Layout> layOut(const Lines &Split, bool IsCell);

/// Parses each line alone, and sets the Fault of those that the grammar
/// refuses.
void findFaults(Lines &Split, syntax::Parser &Parser);

} // namespace seamscan::python

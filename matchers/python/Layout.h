// From logical lines to a program that parses. tree-sitter's own recovery can
// lose every function after an error, and it accepts any indentation. So blocks
// are worked out here, and a faulty line is replaced by a stub that keeps its
// place among them: a `def` stays a `def` of the same name.

#pragma once

#include "matchers/python/Lines.h"

namespace seamscan::python {

/// How a line starts, as far as that decides where it may stand.
enum class Head : uint8_t {
  Simple,
  Decorator,
  Def,
  Class,
  If,
  Elif,
  Else,
  Loop,
  With,
  Try,
  Except,
  Finally,
  Match,
  Case,
};

Head headOf(std::string_view Code, bool InMatch);

/// Whether such a line goes on with the statement before it.
constexpr bool isClause(Head H) {
  return H == Head::Elif || H == Head::Else || H == Head::Except ||
         H == Head::Finally;
}

/// The grammar would let `x = 1 +` go on with the next line.
bool needsSemicolon(std::string_view Code);

struct WrittenLine {
  /// In the layout's text, without indentation.
  ir::Range Code;
  /// How many blocks it stands in.
  uint32_t Depth = 0;
  Head Starts = Head::Simple;
  /// It ends with a colon.
  bool Opens = false;
};

struct Damage {
  /// In the file.
  ir::Range Source;
  std::string_view Reason;
};

struct Layout {
  Rewritten Text;
  std::vector<WrittenLine> Written;
  /// In source order.
  std::vector<Damage> Damages;
  /// Ascending: where the code has a number that stands for a faulty line.
  std::vector<uint32_t> Stubs;
};

/// In a notebook's cell, IPython allows a common margin, and a block may have
/// held nothing but a magic. Fails on blocks above MaxNesting.
llvm::Expected<Layout> layOut(const Lines &Split, bool IsCell);

} // namespace seamscan::python

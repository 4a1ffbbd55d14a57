// Reads policy from prose. It takes a sentence as a statement only when it
// knows the words that carry it and nothing around it casts doubt, since a
// wrong abort is the worst mistake and an open gate costs one question.

#pragma once

#include "lib/seam/Seam.h"

namespace seamscan::gates::prose {

enum class Says : uint8_t {
  /// Gate A.
  NoNvidia,
  /// An optional NVIDIA path is acceptable.
  Permitted,
  // Gate E.
  NoRuntimeCompilation,
  NoCompiledDependencies,
  NoWritableCache,
};

struct Reading {
  Says What = Says::NoNvidia;
  /// Whether it is beyond doubt. Otherwise it is only a lead.
  bool Plain = false;
  Place Where;
  /// On one line, without markup. A list's item comes with its lead-in.
  std::string Sentence;

  bool forbids() const { return What >= Says::NoRuntimeCompilation; }
  Evidence quoted() const { return {Where, "“" + Sentence + "”"}; }
};

/// The statements and leads in Markdown, reStructuredText or plain text, in the
/// document's order. Text is decoded, and Path is its name in places.
std::vector<Reading> read(std::string_view Text, const std::string &Path);

} // namespace seamscan::gates::prose

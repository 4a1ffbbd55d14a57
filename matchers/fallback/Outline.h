// Splits a file into its declarations by tokens and brackets alone. tree-sitter
// then reads each one apart, so that what it cannot read costs one declaration
// and never the rest of a namespace.

#pragma once

#include "matchers/fallback/Code.h"

#include <optional>

namespace seamscan::fallback {

/// A name with its qualifiers, such as `ns::Tree<T>::find` or `operator()`.
struct WrittenName {
  Span Tokens;
  /// The token of its last part.
  uint32_t Last = 0;
  /// Without template arguments.
  std::string Text;
};

/// The name that starts at Index; it has no tokens if none does.
WrittenName readName(const Code &C, uint32_t Index);

struct Signature {
  WrittenName Name;
  /// With the parentheses.
  Span Parameters;
  /// Without the macros that stand before it. Empty if there is none.
  Span Result;
};

/// The function that Head declares, if it declares one. Head starts after any
/// `template <...>`. Owner is the enclosing class's own name.
std::optional<Signature> readSignature(const Code &C, Span Head,
                                       std::string_view Owner);

struct Item {
  enum class Form : uint8_t {
    Definition,
    Prototype,
    Class,
    Enum,
    /// Anything that tree-sitter reads as one statement.
    Other,
  };

  Form Is = Form::Other;
  /// From after any `template <...>`.
  Span Tokens;
  /// With the braces.
  Span Body;
  /// The enclosing namespaces and classes, each followed by `::`.
  std::string Scope;
  bool InClass = false;
  bool InUnnamedNamespace = false;

  // Definition and Prototype.
  Signature Function;
  /// Those of the last `template <...>` before it, with the angle brackets.
  Span TemplateParameters;
  /// A constructor's initialisers, from the colon.
  Span Initialisers;
  /// The declarations of parameters in the style of Kernighan and Ritchie.
  Span OldParameters;

  // Class and Enum.
  std::string Name;
  Span Bases;
  /// What follows the body, as in `struct {...} a, *b;`.
  Span Declarators;
  std::vector<Item> Members;
};

/// The declarations in Within, with namespaces flattened.
std::vector<Item> outline(const Code &C, Span Within);

} // namespace seamscan::fallback

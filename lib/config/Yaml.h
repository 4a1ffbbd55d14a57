// YAML as a plain tree whose values know their places, and a checker that turns
// a wrong key or value into one exact message.

#pragma once

#include "lib/seam/Seam.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace seamscan::yaml {

struct Value {
  enum Form : uint8_t { Null, Scalar, List, Map };

  Form Is = Null;
  std::string Text;
  /// For an entry of a map.
  std::string Key;
  Place KeyPlace;
  Place Where;
  /// A list's items or a map's entries, in the file's order.
  std::vector<Value> Items;

  /// The entry whose key is Name in any letter case, or null.
  const Value *find(std::string_view Name) const;
};

/// Text is decoded, and Path is its name in places and messages. A key that
/// stands twice in a map, or a second document, is an error.
llvm::Expected<Value> parse(std::string_view Text, const std::string &Path);

using Names = llvm::ArrayRef<std::string_view>;

/// Keeps the first fault. After one, its readers give harmless defaults, so
/// that a caller reads straight on and asks once, at the end.
class Checker {
public:
  void fail(const Place &Where, const std::string &Message);
  /// "`key` takes WANTED, not `value`".
  void reject(const Value &V, std::string_view Wanted);

  /// Checks that V is a map, or empty, with no keys but these.
  void keys(const Value &V, Names Known);
  /// A scalar that is not blank.
  std::string text(const Value &V);
  bool flag(const Value &V);
  /// The index of V among Choices, in any letter case.
  size_t choice(const Value &V, Names Choices);
  /// A list's items. A lone value counts as a list of one.
  llvm::ArrayRef<Value> items(const Value &V);
  double quantity(const Value &V,
                  std::optional<double> (*Parse)(std::string_view),
                  std::string_view Wanted);

  llvm::Error finish() const;

private:
  std::string Fault;
};

/// Text as a double-quoted YAML scalar, on one line.
std::string quote(std::string_view Text);

} // namespace seamscan::yaml

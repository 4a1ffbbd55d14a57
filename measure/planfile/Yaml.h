// Typed, checked access to a YAML document. The first problem is kept, with its
// line; reading goes on harmlessly after it, so that callers check only once.

#pragma once

#include "measure/base/Result.h"
#include "measure/base/Text.h"

#include <map>
#include <memory>

namespace seamscan::measure {

class YamlValue {
public:
  /// File is used in messages only.
  static Result<YamlValue> parse(const std::string &Text,
                                 const std::string &File);

  /// False for a key that is absent or has no value.
  explicit operator bool() const;
  /// The document's first problem.
  Failure problem() const;
  void reject(const std::string &Why) const;
  /// Where the value starts in the text.
  size_t offset() const;

  /// Checks that this is a mapping with no other keys, and none twice.
  const YamlValue &allow(const Strings &Keys) const;
  YamlValue operator[](const std::string &Key) const;
  /// As operator[], but a key without a value is a problem.
  YamlValue require(const std::string &Key) const;
  /// A lone value counts as a list of one.
  std::vector<YamlValue> items() const;
  bool isList() const;

  // Each returns Default when there is no value.
  std::string text(const std::string &Default = "") const;
  bool flag(bool Default = false) const;
  /// Finite and not negative.
  double number(double Default = 0) const;
  uint64_t integer(uint64_t Least, uint64_t Most, uint64_t Default) const;
  /// Such as `50ms`.
  double seconds(double Default = 0) const;
  /// Such as `8GiB`.
  double bytes(double Default = 0) const;
  /// One of Words, in any letter case, or empty.
  std::string word(const Strings &Words) const;
  Strings texts() const;
  std::map<std::string, std::string> textMap() const;

private:
  struct Node;
  explicit YamlValue(std::shared_ptr<const Node> Held)
      : Held(std::move(Held)) {}
  double quantity(const std::map<std::string, double> &Units,
                  const std::string &Example, double Default) const;

  std::shared_ptr<const Node> Held;
};

} // namespace seamscan::measure

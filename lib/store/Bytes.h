// The encoding that cache entries, shards and workers' replies share: numbers
// in LEB128, texts behind their length, and an envelope with a checksum.

#pragma once

#include "llvm/Support/Error.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace seamscan::store {

/// A 128-bit hash. It tells contents apart; it does not resist an attacker.
struct Digest {
  uint64_t Low = 0;
  uint64_t High = 0;

  bool operator==(const Digest &) const = default;
  std::string hex() const;
};

Digest digestOf(std::string_view Bytes);

class Writer {
public:
  void number(uint64_t Value) {
    for (; Value >= 0x80; Value >>= 7)
      Bytes.push_back(static_cast<char>(Value | 0x80));
    Bytes.push_back(static_cast<char>(Value));
  }
  void text(std::string_view Text) {
    number(Text.size());
    Bytes += Text;
  }
  void digest(Digest D) {
    number(D.Low);
    number(D.High);
  }
  template <typename Texts> void texts(const Texts &All) {
    number(All.size());
    for (std::string_view Text : All)
      text(Text);
  }

  std::string Bytes;
};

/// Reads what a Writer wrote. Past the end, or on a value out of range, it
/// fails and yields zeros from then on, so callers check once, with `done`.
class Reader {
public:
  explicit Reader(std::string_view Bytes)
      : At(Bytes.data()), End(Bytes.data() + Bytes.size()) {}

  uint64_t number() {
    if (At != End && static_cast<uint8_t>(*At) < 0x80)
      return static_cast<uint8_t>(*At++);
    return longNumber();
  }
  /// A number of at most Max.
  uint32_t upTo(uint32_t Max) {
    uint64_t Value = number();
    return Value <= Max ? static_cast<uint32_t>(Value) : fail();
  }
  /// The length of a list whose items take a byte or more each, so that a
  /// damaged length cannot ask for more memory than the input warrants.
  uint32_t count() {
    uint32_t Value = upTo(UINT32_MAX);
    return Value <= End - At ? Value : fail();
  }
  std::string_view text() {
    uint32_t Size = count();
    At += Size;
    return {At - Size, Size};
  }
  Digest digest() { return {number(), number()}; }
  std::vector<std::string> texts();

  uint32_t fail() {
    At = End;
    Failed = true;
    return 0;
  }
  bool failed() const { return Failed; }
  /// Whether all of the input was read, and nothing was amiss.
  bool done() const { return !Failed && At == End; }

private:
  uint64_t longNumber();

  const char *At;
  const char *End;
  bool Failed = false;
};

/// A stored format. Its first line is `seamscan NAME VERSION`.
struct Format {
  std::string_view Name;
  unsigned Version = 1;
};

std::string seal(Format F, std::string_view Payload);
/// The payload, or an error that says what Sealed is instead: another kind of
/// file, another version, or damaged.
llvm::Expected<std::string_view> unseal(Format F, std::string_view Sealed);

} // namespace seamscan::store

#include "matchers/fallback/Literals.h"

#include "llvm/Support/JSON.h"

#include <array>
#include <charconv>
#include <cstdint>

namespace seamscan::fallback {
namespace {

/// The shortest text that reads back as Value, with a `.` or an `e`.
std::string realValue(double Value) {
  std::array<char, 32> Buffer{};
  std::string Text(Buffer.data(),
                   std::to_chars(Buffer.begin(), Buffer.end(), Value).ptr);
  if (Text.find('n') != std::string::npos)
    return "1e999";
  return Text.find_first_of(".e") == std::string::npos ? Text + ".0" : Text;
}

/// Reads a number from the start of Text, and removes it.
uint64_t takeInteger(std::string_view &Text, int Base, size_t Longest) {
  uint64_t Value = 0;
  std::string_view Digits = Text.substr(0, Longest);
  Text.remove_prefix(
      std::from_chars(Digits.begin(), Digits.end(), Value, Base).ptr -
      Digits.begin());
  return Value;
}

std::string unescape(std::string_view Text) {
  constexpr std::string_view Letters = "abfnrtv", Codes = "\a\b\f\n\r\t\v";
  std::string Value;
  while (!Text.empty()) {
    char C = Text.front();
    Text.remove_prefix(1);
    if (C != '\\' || Text.empty()) {
      Value += C;
    } else if (Text.front() >= '0' && Text.front() <= '7') {
      Value += static_cast<char>(takeInteger(Text, 8, 3));
    } else {
      C = Text.front();
      Text.remove_prefix(1);
      if (C == 'x')
        Value += static_cast<char>(takeInteger(Text, 16, 2));
      else if (size_t Index = Letters.find(C); Index < Letters.size())
        Value += Codes[Index];
      else if (C != '\n' && C != '\r')
        Value += C;
    }
  }
  return Value;
}

} // namespace

std::string numberValue(std::string_view Literal) {
  if (Literal.ends_with('\'')) {
    std::string Value = unescape(Literal.substr(Literal.find('\'') + 1));
    return std::to_string(static_cast<unsigned char>(Value.c_str()[0]));
  }
  std::string Plain;
  for (char C : Literal)
    if (C != '\'')
      Plain += C >= 'A' && C <= 'Z' ? static_cast<char>(C - 'A' + 'a') : C;
  std::string_view Digits = Plain;
  int Base = Digits.starts_with("0x") ? 16 : Digits.starts_with("0b") ? 2 : 10;
  Digits.remove_prefix(Base == 10 ? 0 : 2);
  if (Digits.find_first_of(Base == 16 ? ".p" : ".e") < Digits.size()) {
    double Value = 0;
    std::from_chars(Digits.begin(), Digits.end(), Value,
                    Base == 16 ? std::chars_format::hex
                               : std::chars_format::general);
    return realValue(Value);
  }
  if (Base == 10 && Digits.starts_with('0'))
    Base = 8;
  return std::to_string(takeInteger(Digits, Base, Digits.size()));
}

std::string stringValue(std::string_view Literal) {
  size_t Quote = Literal.find('"');
  bool IsRaw = Literal.substr(0, Quote).ends_with('R');
  Literal.remove_prefix(Quote + 1);
  Literal.remove_suffix(Literal.ends_with('"'));
  if (!IsRaw)
    return unescape(Literal);
  size_t Fence = Literal.find('(') + 1;
  return Literal.size() < 2 * Fence
             ? std::string()
             : std::string(Literal.substr(Fence, Literal.size() - 2 * Fence));
}

std::string shortened(std::string_view Text) {
  size_t Length = 256;
  if (Text.size() > Length && Text.find("__global__") >= Text.size()) {
    while (Length > 0 && (Text[Length] & 0xc0) == 0x80)
      --Length;
    Text = Text.substr(0, Length);
  }
  return llvm::json::isUTF8(Text) ? std::string(Text)
                                  : llvm::json::fixUTF8(Text);
}

} // namespace seamscan::fallback

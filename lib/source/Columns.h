// Places as other programs spell them: columns in other units than bytes, and
// paths as URIs.

#pragma once

#include "llvm/ADT/StringExtras.h"

namespace seamscan::source {

enum class Unit : uint8_t { Utf8, Utf16, Utf32 };

/// The units that start at this byte of UTF-8.
inline uint32_t unitsAt(char Byte, Unit In) {
  auto Bits = static_cast<uint8_t>(Byte);
  if (In == Unit::Utf8)
    return 1;
  if ((Bits & 0xC0) == 0x80)
    return 0;
  return In == Unit::Utf16 && Bits >= 0xF0 ? 2 : 1;
}

inline uint32_t unitsIn(std::string_view Text, Unit In) {
  uint32_t Count = 0;
  for (char Byte : Text)
    Count += unitsAt(Byte, In);
  return Count;
}

/// The length in bytes of the first Units of Text, in whole characters.
inline size_t bytesFor(std::string_view Text, uint64_t Units, Unit In) {
  size_t At = 0;
  for (uint64_t Count = 0;
       At < Text.size() &&
       (Count < Units || unitsAt(Text[At], Unit::Utf32) == 0);
       ++At)
    Count += unitsAt(Text[At], In);
  return At;
}

inline std::string percentEncoded(std::string_view Path) {
  std::string Uri;
  for (char C : Path)
    if (llvm::isAlnum(C) || llvm::StringRef("/-._~").contains(C))
      Uri += C;
    else
      Uri += "%" + llvm::toHex(llvm::StringRef(&C, 1));
  return Uri;
}

} // namespace seamscan::source

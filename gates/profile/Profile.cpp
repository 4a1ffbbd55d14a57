#include "gates/profile/Profile.h"

#include "lib/config/Quantity.h"
#include "lib/config/TextFile.h"

#include <cmath>

using llvm::StringRef;

namespace seamscan::gates {
namespace {

/// A marshalled dictionary opens with `{`, with or without the reference bit,
/// and then a tuple's code, or `0` if it is empty.
bool isMarshalled(StringRef Bytes) {
  return Bytes.starts_with("\xFB") ||
         (Bytes.size() >= 2 && Bytes[0] == '{' &&
          StringRef("()0").contains(static_cast<char>(Bytes[1] & 0x7F)));
}

llvm::Expected<Profile> parseByContent(StringRef Bytes) {
  if (isMarshalled(Bytes))
    return parsePstats(Bytes);
  if (Bytes.starts_with("PERFILE"))
    return llvm::createStringError("it is perf's raw data; fold it with `perf "
                                   "script | stackcollapse-perf.pl`");
  if (Bytes.starts_with("\x1F\x8B"))
    return llvm::createStringError("it is compressed with gzip");
  llvm::Expected<std::string> Text = decodeText(Bytes);
  if (!Text) {
    consumeError(Text.takeError());
    return llvm::createStringError(
        "its format is unknown: it is neither text nor cProfile's output");
  }
  StringRef Start = StringRef(*Text).ltrim();
  if (Start.empty())
    return llvm::createStringError("it is empty");
  if (Start.starts_with("<?xml") || Start.starts_with("<svg"))
    return llvm::createStringError("it is a picture of a flame graph; record "
                                   "with `py-spy record --format speedscope`");
  if (Start.take_front(400).contains(" function calls "))
    return llvm::createStringError(
        "it is cProfile's printed table; save the data with `-o FILE`");
  // A folded stack may open with `[unknown]`.
  bool IsJson = Start.starts_with('{') ||
                (Start.starts_with('[') && Start.rtrim().ends_with(']'));
  return IsJson ? parseJsonProfile(*Text) : parseFolded(*Text);
}

} // namespace

std::string Profile::amount(double Weight) const {
  return Timed ? formatMilliseconds(Weight)
               : formatNumber(Weight) + (Weight == 1 ? " sample" : " samples");
}

llvm::Expected<Profile> parseProfile(std::string_view Bytes) {
  llvm::Expected<Profile> Read = parseByContent(Bytes);
  if (Read && !(Read->Total > 0 && std::isfinite(Read->Total)))
    return llvm::createStringError("it records no time and no samples");
  return Read;
}

} // namespace seamscan::gates

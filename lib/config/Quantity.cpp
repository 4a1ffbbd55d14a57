#include "lib/config/Quantity.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <charconv>
#include <cmath>

using llvm::StringRef;

namespace seamscan {
namespace {

struct Quantity {
  double Number;
  /// In lower case.
  std::string Unit;
};

struct Unit {
  StringRef Name;
  double Factor;
};

constexpr double KiB = 1024, MiB = KiB * KiB, GiB = MiB * KiB;

std::optional<Quantity> split(StringRef Text) {
  Text = Text.trim();
  Text.consume_front("+");
  double Number = 0;
  auto [End, Fault] = std::from_chars(Text.begin(), Text.end(), Number);
  if (Fault != std::errc() || !std::isfinite(Number) || Number < 0)
    return std::nullopt;
  StringRef Rest = Text.substr(End - Text.begin());
  // Word processors put a no-break space, or a narrow one, before a unit.
  if (!Rest.consume_front("\u00A0"))
    Rest.consume_front("\u202F");
  return Quantity{Number, Rest.trim().lower()};
}

std::optional<double> convert(StringRef Text, llvm::ArrayRef<Unit> Units) {
  std::optional<Quantity> Read = split(Text);
  if (!Read)
    return std::nullopt;
  for (const Unit &U : Units)
    if (Read->Unit == U.Name ||
        (U.Name.size() > 2 && Read->Unit == U.Name.str() + "s"))
      return Read->Number * U.Factor;
  return std::nullopt;
}

} // namespace

std::optional<double> parseNumber(std::string_view Text) {
  return convert(Text, {{"", 1}});
}

std::optional<double> parseMilliseconds(std::string_view Text) {
  constexpr Unit Units[] = {
      {"ns", 1e-6},       {"nanosecond", 1e-6},  {"us", 1e-3},
      {"\u00B5s", 1e-3},  {"\u03BCs", 1e-3},     {"ms", 1},
      {"msec", 1},        {"microsecond", 1e-3}, {"s", 1e3},
      {"millisecond", 1}, {"sec", 1e3},          {"second", 1e3},
      {"min", 6e4},       {"minute", 6e4},       {"h", 3.6e6},
      {"hour", 3.6e6}};
  return convert(Text, Units);
}

std::optional<double> parseBytes(std::string_view Text) {
  constexpr Unit Units[] = {{"b", 1},          {"byte", 1},  {"kb", 1e3},
                            {"mb", 1e6},       {"gb", 1e9},  {"tb", 1e12},
                            {"kib", KiB},      {"mib", MiB}, {"gib", GiB},
                            {"tib", GiB * KiB}};
  return convert(Text, Units);
}

std::optional<double> parsePerSecond(std::string_view Text) {
  std::optional<Quantity> Read = split(Text);
  if (!Read || Read->Unit.starts_with(','))
    return std::nullopt;
  StringRef Name = Read->Unit;
  if (Name == "hz" || Name == "fps" || Name == "qps" || Name == "rps" ||
      Name.ends_with("/s") || Name.ends_with("/sec") ||
      Name.ends_with("per second"))
    return Read->Number;
  return std::nullopt;
}

std::optional<double> parseShare(std::string_view Text) {
  std::optional<Quantity> Read = split(Text);
  if (Read && Read->Unit == "%")
    return Read->Number / 100;
  if (Read && Read->Unit.empty() && Read->Number <= 1)
    return Read->Number;
  return std::nullopt;
}

std::string formatNumber(double Value) {
  int Decimals = 0;
  while (Value != 0 && Decimals < 9 &&
         std::abs(Value) * std::pow(10, Decimals) < 100)
    ++Decimals;
  char Digits[320];
  StringRef Text(Digits, std::to_chars(Digits, std::end(Digits), Value,
                                       std::chars_format::fixed, Decimals)
                                 .ptr -
                             Digits);
  return (Decimals > 0 ? Text.rtrim('0').rtrim('.') : Text).str();
}

std::string formatMilliseconds(double Ms) {
  return Ms >= 1e4 ? formatNumber(Ms / 1e3) + " s" : formatNumber(Ms) + " ms";
}

std::string formatBytes(double Bytes) {
  return Bytes >= GiB ? formatNumber(Bytes / GiB) + " GiB"
                      : formatNumber(Bytes / MiB) + " MiB";
}

std::string formatShare(double Share) {
  return formatNumber(Share * 100) + "%";
}

} // namespace seamscan

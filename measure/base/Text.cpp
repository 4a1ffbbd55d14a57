#include "measure/base/Text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdio>

namespace seamscan::measure {
namespace {

size_t editDistance(std::string_view A, std::string_view B) {
  std::vector<size_t> Row(B.size() + 1);
  for (size_t J = 0; J < Row.size(); ++J)
    Row[J] = J;
  for (char Letter : A) {
    size_t Diagonal = Row[0]++;
    for (size_t J = 1; J < Row.size(); ++J) {
      size_t Cost = std::min({Row[J] + 1, Row[J - 1] + 1,
                              Diagonal + (Letter == B[J - 1] ? 0 : 1)});
      Diagonal = Row[J];
      Row[J] = Cost;
    }
  }
  return Row.back();
}

double rounded(double Value) {
  std::array<char, 32> Text{};
  std::snprintf(Text.data(), Text.size(), "%.1e", Value);
  return parseNumber(Text.data()).value_or(Value);
}

/// The unit is chosen after rounding, so that 999.9 ms reads 1.0 s.
std::string scaled(double Value, double Step, const Strings &Units) {
  size_t Unit = 0;
  for (; Unit + 1 < Units.size() && rounded(Value) >= 1000; ++Unit)
    Value /= Step;
  return figure(Value) + " " + Units[Unit];
}

} // namespace

std::string join(const Strings &Parts, std::string_view Separator) {
  std::string Text;
  for (size_t I = 0; I < Parts.size(); ++I)
    Text.append(I ? Separator : "").append(Parts[I]);
  return Text;
}

Strings split(std::string_view Text, std::string_view Separators) {
  Strings Parts;
  while (!Text.empty()) {
    size_t End = std::min(Text.find_first_of(Separators), Text.size());
    if (End)
      Parts.emplace_back(Text.substr(0, End));
    Text.remove_prefix(std::min(End + 1, Text.size()));
  }
  return Parts;
}

std::string replaceAll(std::string Text, std::string_view Old,
                       std::string_view New) {
  for (size_t At = 0;
       !Old.empty() && (At = Text.find(Old, At)) != std::string::npos;
       At += New.size())
    Text.replace(At, Old.size(), New);
  return Text;
}

bool contains(const Strings &List, std::string_view Item) {
  return std::find(List.begin(), List.end(), Item) != List.end();
}

bool contains(std::string_view Text, std::string_view Part) {
  return Text.find(Part) != std::string_view::npos;
}

std::string counted(uint64_t Count, std::string_view Noun) {
  bool Sibilant = Noun.ends_with("ch") || Noun.ends_with("s");
  return concat(Count, " ", Noun, Count == 1 ? "" : Sibilant ? "es" : "s");
}

std::string shellQuoted(std::string_view Word) {
  auto IsSafe = [](unsigned char C) {
    return std::isalnum(C) ||
           std::string_view("_-./:=+@").find(static_cast<char>(C)) !=
               std::string_view::npos;
  };
  if (!Word.empty() && std::all_of(Word.begin(), Word.end(), IsSafe))
    return std::string(Word);
  return "'" + replaceAll(std::string(Word), "'", "'\\''") + "'";
}

std::string printable(std::string_view Text) {
  std::string Line(Text);
  std::replace_if(
      Line.begin(), Line.end(), [](unsigned char C) { return std::iscntrl(C); },
      ' ');
  return Line;
}

std::string nearest(std::string_view Word, const Strings &Candidates) {
  auto Best = std::min_element(
      Candidates.begin(), Candidates.end(), [&](auto &A, auto &B) {
        return editDistance(Word, A) < editDistance(Word, B);
      });
  return Best == Candidates.end() ? "" : *Best;
}

std::optional<double> parseNumber(std::string_view Text) {
  if (Text.starts_with('+'))
    Text.remove_prefix(1);
  double Value = 0;
  const char *First = std::to_address(Text.begin());
  const char *Last = std::to_address(Text.end());
  auto [End, Status] = std::from_chars(First, Last, Value);
  if (Status != std::errc() || End != Last)
    return std::nullopt;
  return Value;
}

std::string exactNumber(double Value) {
  std::array<char, 32> Text{};
  return {Text.data(),
          std::to_chars(Text.data(), Text.data() + Text.size(), Value).ptr};
}

std::string figure(double Value) {
  if (Value == 0)
    return "0";
  Value = rounded(Value);
  std::array<char, 64> Text{};
  double Size = std::abs(Value);
  if (!(Size >= 1e-3 && Size < 1e12)) {
    std::snprintf(Text.data(), Text.size(), "%.1e", Value);
    return Text.data();
  }
  int Decimals =
      std::max(0, 1 - static_cast<int>(std::floor(std::log10(Size))));
  std::snprintf(Text.data(), Text.size(), "%.*f", Decimals, Value);
  std::string Digits = Text.data();
  size_t Sign = Value < 0 ? 1 : 0;
  for (size_t At = Digits.size(); !Decimals && At > 3 + Sign;)
    Digits.insert(At -= 3, ",");
  return Digits;
}

std::string factor(double Value) {
  std::array<char, 32> Text{};
  std::snprintf(Text.data(), Text.size(), "%.2f", Value);
  return (Value < 1.1 ? Text.data() : figure(Value)) + "×";
}

std::string formatSeconds(double Seconds) {
  return scaled(Seconds * 1e9, 1000, {"ns", "µs", "ms", "s"});
}

std::string formatBytes(double Bytes) {
  if (Bytes < 10)
    return concat(std::lround(Bytes), " B");
  return scaled(Bytes, 1024, {"B", "KiB", "MiB", "GiB", "TiB"});
}

std::string formatRate(double BytesPerSecond) {
  return scaled(BytesPerSecond, 1000, {"B/s", "kB/s", "MB/s", "GB/s", "TB/s"});
}

} // namespace seamscan::measure

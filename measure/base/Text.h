// Strings, and figures as reports print them.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace seamscan::measure {

using Strings = std::vector<std::string>;

/// Joins strings and integers.
template <typename... Ts> std::string concat(const Ts &...Parts) {
  std::string Text;
  auto Append = [&Text]<typename T>(const T &Part) {
    if constexpr (std::is_integral_v<T>)
      Text += std::to_string(Part);
    else
      Text += Part;
  };
  (Append(Parts), ...);
  return Text;
}

std::string join(const Strings &Parts, std::string_view Separator);
/// Leaves out empty parts.
Strings split(std::string_view Text, std::string_view Separators);
std::string replaceAll(std::string Text, std::string_view Old,
                       std::string_view New);
bool contains(const Strings &List, std::string_view Item);
bool contains(std::string_view Text, std::string_view Part);
/// `1 call`, `2 calls`.
std::string counted(uint64_t Count, std::string_view Noun);
/// One word for a POSIX shell.
std::string shellQuoted(std::string_view Word);
/// With a space for each control character, so that it is one harmless line.
std::string printable(std::string_view Text);
/// The candidate that takes the fewest edits to reach from Word.
std::string nearest(std::string_view Word, const Strings &Candidates);

/// The number that is all of Text, if there is one.
std::optional<double> parseNumber(std::string_view Text);
/// The shortest spelling that reads back as Value.
std::string exactNumber(double Value);

// Each of these has two significant digits.
std::string figure(double Value);
/// `1.5×`. Close to 1 it has a third digit, without which it would say nothing.
std::string factor(double Value);
std::string formatSeconds(double Seconds);
std::string formatBytes(double Bytes);
std::string formatRate(double BytesPerSecond);

} // namespace seamscan::measure

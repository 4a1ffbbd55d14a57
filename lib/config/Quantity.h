// Numbers with units, as people write them: `50ms`, `50 ms`, `8 GiB`, `10%`.
// Units are in any letter case. No quantity is negative or infinite.

#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace seamscan {

std::optional<double> parseNumber(std::string_view Text);
std::optional<double> parseMilliseconds(std::string_view Text);
std::optional<double> parseBytes(std::string_view Text);
/// `200/s`, `200 frames/s`, `60 fps` or `60 Hz`.
std::optional<double> parsePerSecond(std::string_view Text);
/// `10%` or `0.1`. A bare number above 1 could be either, and is refused.
std::optional<double> parseShare(std::string_view Text);

// With at most three significant digits after the point, and no exponent.
std::string formatNumber(double Value);
std::string formatMilliseconds(double Ms);
std::string formatBytes(double Bytes);
std::string formatShare(double Share);

} // namespace seamscan

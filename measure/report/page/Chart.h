// Charts as inline SVG. Their colours come from report.css.

#pragma once

#include "measure/base/Text.h"

namespace seamscan::measure::page {

/// Raw as the text of an element or an attribute.
std::string escaped(std::string_view Raw);

struct Point {
  uint64_t Size = 0;
  /// All above 0, since both axes are logarithmic.
  double Value = 0, Least = 0, Most = 0;
};

struct Curve {
  std::string Name;
  std::vector<Point> Points;
  /// The ranges of size in which it crosses the first curve.
  std::vector<std::pair<uint64_t, uint64_t>> Crossings;
};

/// Empty unless a curve has two points. Format spells a value.
std::string lineChart(const std::string &Title, const std::vector<Curve> &All,
                      std::string (*Format)(double));

struct Bar {
  std::string Name;
  /// One for each phase.
  std::vector<double> Seconds;
};

/// Stacked bars, and a table of their figures. Empty if there is no bar.
std::string barChart(const std::string &Title, const Strings &Phases,
                     const std::vector<Bar> &Bars);

} // namespace seamscan::measure::page

#include "measure/report/page/Chart.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace seamscan::measure::page {
namespace {

// The plotting area, in a picture of 520 by 300.
constexpr long PlotLeft = 70, PlotRight = 490, PlotTop = 20, PlotBottom = 255;
/// How many looks report.css has for a curve or a phase.
constexpr size_t Looks = 6;

struct LogAxis {
  double Low, High;
  long From, To;

  long at(double Value) const {
    return From + std::lround(static_cast<double>(To - From) *
                              std::log(Value / Low) / std::log(High / Low));
  }
  long at(uint64_t Size) const { return at(static_cast<double>(Size)); }
};

std::string lookOf(size_t Index) { return concat("look", Index % Looks); }

std::string rule(long X1, long Y1, long X2, long Y2) {
  return concat("<path d='M", X1, " ", Y1, "L", X2, " ", Y2, "'/>");
}

std::string caption(long X, long Y, const char *Anchor,
                    const std::string &Text) {
  return concat("<text x='", X, "' y='", Y, "' text-anchor='", Anchor, "'>",
                escaped(Text), "</text>");
}

std::string axes(const LogAxis &X, const LogAxis &Y,
                 const std::set<uint64_t> &Sizes,
                 std::string (*Format)(double)) {
  std::string Svg = caption((PlotLeft + PlotRight) / 2, 294, "middle", "size");
  long Taken = 0;
  for (uint64_t Size : Sizes) {
    long At = X.at(Size), Half = 4 * std::ssize(concat(Size)) + 2;
    Svg += rule(At, PlotTop, At, PlotBottom);
    if (At - Half < Taken)
      continue;
    Svg += caption(At, PlotBottom + 18, "middle", concat(Size));
    Taken = At + Half;
  }
  long Decades = std::lround(std::log10(Y.High / Y.Low));
  for (long Decade = 0; Decade <= Decades; ++Decade) {
    for (double Step : {1, 2, 5}) {
      double Value = Step * Y.Low * std::pow(10, Decade);
      if (Step == 1 || (Decades <= 3 && Decade < Decades))
        Svg += rule(PlotLeft, Y.at(Value), PlotRight, Y.at(Value)) +
               caption(PlotLeft - 8, Y.at(Value) + 4, "end", Format(Value));
    }
  }
  return "<g class='axes'>" + Svg + "</g>";
}

std::string drawn(const Curve &C, const LogAxis &X, const LogAxis &Y,
                  std::string (*Format)(double)) {
  std::string Svg, Corners;
  for (auto [Low, High] : C.Crossings)
    Svg += concat("<rect class='crossover' x='", X.at(Low), "' y='", PlotTop,
                  "' width='", X.at(High) - X.at(Low), "' height='",
                  PlotBottom - PlotTop, "'/>");
  for (const Point &P : C.Points) {
    long At = X.at(P.Size);
    Corners += concat(At, ",", Y.at(P.Value), " ");
    Svg +=
        concat(rule(At, Y.at(P.Least), At, Y.at(P.Most)), "<circle cx='", At,
               "' cy='", Y.at(P.Value), "' r='4'><title>", escaped(C.Name),
               " at size ", P.Size, ": ", Format(P.Value), "</title></circle>");
  }
  return Svg + "<polyline points='" + Corners + "'/>";
}

std::string legendEntry(const Curve &C, size_t Index) {
  std::string Text = escaped(C.Name);
  for (auto [Low, High] : C.Crossings)
    Text += concat("; crossover between ", Low, " and ", High, " (shaded)");
  return concat("<li><svg class='key ", lookOf(Index),
                "' aria-hidden='true'><polyline points='0,6 30,6'/></svg>",
                Text, "</li>");
}

double lengthOf(const Bar &B) {
  return std::accumulate(B.Seconds.begin(), B.Seconds.end(), 0.0);
}

std::string barRow(const Bar &B, double Longest) {
  std::string Svg, Cells;
  double Done = 0;
  for (size_t I = 0; I < B.Seconds.size(); ++I) {
    long Begin = std::lround(1000 * Done / Longest);
    Done += B.Seconds[I];
    Svg += concat("<rect class='", lookOf(I), "' x='", Begin, "' width='",
                  std::lround(1000 * Done / Longest) - Begin, "' height='1'/>");
    Cells += concat(
        "<td>", B.Seconds[I] > 0 ? formatSeconds(B.Seconds[I]) : "0", "</td>");
  }
  return concat("<tr><th scope='row'>", escaped(B.Name),
                "</th><td class='bar'><svg viewBox='0 0 1000 1' "
                "preserveAspectRatio='none' aria-hidden='true'>",
                Svg, "</svg></td><td>", formatSeconds(Done), "</td>", Cells,
                "</tr>");
}

} // namespace

std::string escaped(std::string_view Raw) {
  std::string Text;
  for (char Letter : printable(Raw))
    Text += contains("&<>'\"", {&Letter, 1})
                ? concat("&#", static_cast<int>(Letter), ";")
                : std::string(1, Letter);
  return Text;
}

std::string lineChart(const std::string &Title, const std::vector<Curve> &All,
                      std::string (*Format)(double)) {
  if (std::ranges::all_of(All, [](auto &C) { return C.Points.size() < 2; }))
    return "";
  std::set<uint64_t> Sizes;
  std::set<double> Values;
  for (const Curve &C : All) {
    for (const Point &P : C.Points) {
      Sizes.insert(P.Size);
      Values.insert({P.Least, P.Most});
    }
  }
  LogAxis X{static_cast<double>(*Sizes.begin()),
            static_cast<double>(*Sizes.rbegin()), PlotLeft, PlotRight};
  LogAxis Y{std::pow(10, std::floor(std::log10(*Values.begin()))),
            std::pow(10, std::floor(std::log10(*Values.rbegin())) + 1),
            PlotBottom, PlotTop};
  std::string Svg = axes(X, Y, Sizes, Format), Legend;
  for (size_t I = 0; I < All.size(); ++I) {
    if (All[I].Points.empty())
      continue;
    Svg += concat("<g class='", lookOf(I), "'>", drawn(All[I], X, Y, Format),
                  "</g>");
    Legend += legendEntry(All[I], I);
  }
  return concat("<figure><figcaption>", Title,
                "</figcaption><svg viewBox='0 0 520 300' role='img' "
                "aria-label='",
                Title, "'>", Svg, "</svg><ul>", Legend, "</ul></figure>\n");
}

std::string barChart(const std::string &Title, const Strings &Phases,
                     const std::vector<Bar> &Bars) {
  if (Bars.empty())
    return "";
  std::string Rows = "<tr><th>Run</th><td></td><th>In all</th>";
  for (size_t I = 0; I < Phases.size(); ++I)
    Rows += concat("<th><span class='swatch ", lookOf(I), "'></span>",
                   Phases[I], "</th>");
  Rows += "</tr>";
  double Longest = lengthOf(std::ranges::max(Bars, {}, lengthOf));
  for (const Bar &B : Bars)
    Rows += barRow(B, Longest > 0 ? Longest : 1);
  return concat("<figure class='wide' tabindex='0'><figcaption>", Title,
                "</figcaption><table>", Rows, "</table></figure>\n");
}

} // namespace seamscan::measure::page

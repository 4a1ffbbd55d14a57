// The page is the Markdown report turned into HTML, with plots between its
// sections, so the two cannot disagree. Only what Markdown.h writes is read.

#include "measure/report/Report.h"
#include "measure/report/Sections.h"
#include "measure/report/page/Chart.h"
#include "measure/report/page/Plots.h"
#include "measure/run/Payload.h"

namespace seamscan::measure {
namespace {

/// Outside code, `&` starts an entity that `markdown::text` wrote.
std::string spansAsHtml(std::string_view Line) {
  std::string Html;
  bool Bold = false;
  for (size_t At = 0; At < Line.size(); ++At) {
    size_t Close = Line[At] == '`' ? Line.find('`', At + 1) : std::string::npos;
    if (Close != std::string::npos) {
      Html +=
          concat("<code>", page::escaped(Line.substr(At + 1, Close - At - 1)),
                 "</code>");
      At = Close;
    } else if (Line.substr(At).starts_with("**")) {
      Html += Bold ? "</strong>" : "<strong>";
      Bold = !Bold;
      ++At;
    } else {
      Html += Line[At] == '<' ? "&lt;" : Line.substr(At, 1);
    }
  }
  return Html;
}

std::string rowAsHtml(const std::string &Line, const char *Tag) {
  std::string Html;
  for (const std::string &Cell : split(Line, "|"))
    Html += concat("<", Tag, ">", spansAsHtml(Cell), "</", Tag, ">");
  return "<tr>" + Html + "</tr>\n";
}

std::string blocksAsHtml(const std::string &Markdown) {
  std::string Html;
  Strings Lines = split(Markdown, "\n");
  for (size_t At = 0; At < Lines.size();) {
    const std::string &Line = Lines[At];
    auto Continues = [&](size_t I, const char *Prefix) {
      return I < Lines.size() && Lines[I].starts_with(Prefix);
    };
    if (Continues(At + 1, "|---")) {
      Html += "<div class='wide' tabindex='0'><table>" + rowAsHtml(Line, "th");
      for (At += 2; Continues(At, "| ") && !Continues(At + 1, "|---"); ++At)
        Html += rowAsHtml(Lines[At], "td");
      Html += "</table></div>\n";
    } else if (Continues(At, "- ")) {
      Html += "<ul>";
      for (; Continues(At, "- "); ++At)
        Html += "<li>" + spansAsHtml(Lines[At].substr(2)) + "</li>\n";
      Html += "</ul>\n";
    } else {
      size_t Level = std::min(Line.find_first_not_of('#'), Line.size());
      std::string Tag = Level ? concat("h", Level) : "p";
      Html += concat("<", Tag, ">", spansAsHtml(Line.substr(Level)), "</", Tag,
                     ">\n");
      ++At;
    }
  }
  return Html;
}

} // namespace

std::string renderPage(const Evaluation &Whole) {
  const PayloadFile &Style =
      *std::ranges::find(payload(), "report.css", &PayloadFile::Path);
  std::string Html = concat(
      "<!doctype html>\n<html lang='en'>\n<meta charset='utf-8'>\n"
      "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"
      "<meta http-equiv='Content-Security-Policy' content=\"default-src "
      "'none'; img-src data:; style-src 'unsafe-inline'\">\n"
      "<link rel='icon' href='data:,'>\n<title>",
      page::escaped(Whole.Project),
      ": Warp evaluation evidence</title>\n<style>",
      std::string_view(Style.Begin, Style.End), "</style>\n<main>\n",
      blocksAsHtml(openingSections(Whole)));
  for (const SeamOutcome &Seam : Whole.Seams)
    Html += blocksAsHtml(seamSection(Whole, Seam)) +
            page::plotsOf(Whole, Seam) +
            blocksAsHtml(regimeSections(Whole, Seam));
  return Html + blocksAsHtml(closingSections(Whole)) + "</main>\n</html>\n";
}

} // namespace seamscan::measure

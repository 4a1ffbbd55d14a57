#include "lib/output/Html.h"

#include "lib/config/Wording.h"
#include "lib/files/Classify.h"
#include "lib/files/Paths.h"
#include "lib/ir/Embedded.h"
#include "lib/output/Highlight.h"
#include "lib/output/Json.h"
#include "lib/output/JsonWriter.h"
#include "lib/output/Text.h"
#include "lib/source/Source.h"
#include "patterns/Pages.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/SHA256.h"

#include <fmt/format.h>
#include <map>
#include <set>

namespace seamscan::output {

/// The files of page/.
std::span<const EmbeddedFile> pageFiles();

namespace {

/// An excerpt has at most this many lines before and after its finding's line.
constexpr uint32_t PageLinesBefore = 12, PageLinesAfter = 28;
/// And this many on each side of a shorter region.
constexpr uint32_t PageContext = 2;
constexpr size_t PageLineBytes = 400;

using CitedLines = std::map<std::string, std::set<uint32_t>>;

void citeRegion(CitedLines &Cited, const Place &Head, const Place &Region) {
  auto Before = [](uint32_t Line, uint32_t Count) {
    return Line - std::min(Line, Count);
  };
  uint32_t First = std::max({Before(Region.Line, PageContext),
                             Before(Head.Line, PageLinesBefore), 1U});
  uint32_t Last = std::min(std::max(Region.EndLine, Head.Line) + PageContext,
                           Head.Line + PageLinesAfter);
  for (uint32_t Line = First; Line <= Last; ++Line)
    Cited[Head.Path].insert(Line);
}

CitedLines citedBy(const Report &Found) {
  CitedLines Cited;
  auto Cite = [&](std::span<const Evidence> All) {
    for (const Evidence &E : All)
      if (E.Where.Line != 0 && files::languageOf(E.Where.Path))
        Cited[E.Where.Path].insert(E.Where.Line);
  };
  for (const Seam &S : Found.Seams) {
    citeRegion(Cited, S.Where, S.Region);
    Cite(S.Notes);
    Cite(S.CallPath);
  }
  for (const Hazard &H : Found.Hazards) {
    citeRegion(Cited, H.Where, H.Where);
    Cite(H.Notes);
  }
  return Cited;
}

/// A line as its runs of one ink: `[ink, text, ink, text, …]`.
void writeRuns(JsonWriter &Out, llvm::StringRef Line, const Ink *Inks) {
  size_t End = std::min(Line.size(), PageLineBytes);
  while (End < Line.size() && (Line[End] & 0xC0) == 0x80)
    ++End;
  for (size_t Begin = 0, At = 1; At <= End; ++At) {
    if (At < End && Inks[At] == Inks[Begin])
      continue;
    Out.value(static_cast<int>(Inks[Begin]));
    Out.text(Line.slice(Begin, At));
    Begin = At;
  }
  if (End < Line.size()) {
    Out.value(static_cast<int>(Ink::Comment));
    Out.text("…");
  }
}

/// Writes no line of a file that cannot be read, as after a merge elsewhere.
void writeCited(JsonWriter &Out, const std::string &File,
                const std::set<uint32_t> &Wanted) {
  auto Read = llvm::expectedToOptional(source::read(File));
  if (!Read)
    return;
  std::vector<Ink> Inks =
      highlight(Read->Text, source::formatOf(File) != source::Format::Plain);
  std::vector<std::string_view> Lines = source::lines(Read->Text);
  for (uint32_t Number : Wanted) {
    if (Number > Lines.size())
      break;
    std::string_view Line = Lines[Number - 1];
    Out.attributeArray(std::to_string(Number), [&] {
      if (!Line.empty())
        writeRuns(Out, Line, &Inks[Line.data() - Read->Text.data()]);
    });
  }
}

/// What the page shows and the JSON report lacks.
std::string pageExtras(const Report &Found) {
  return jsonDocument([&](JsonWriter &Out) {
    Out.attributeObject("topics", [&] {
      for (Gate G : AllGates)
        Out.text(spelling(G), topicOf(G));
    });
    Out.attributeObject("patterns", [&] {
      for (size_t I = 0; I < PatternCount; ++I) {
        auto P = static_cast<Pattern>(I);
        Out.attributeObject(spelling(P), [&] {
          Out.text("summary", patternSummary(P));
          Out.text("settles", whatSettles(P));
        });
      }
    });
    Out.objects("sources", citedBy(Found), [&](const auto &File) {
      Out.text("path", File.first);
      Out.attributeObject("lines", [&] {
        writeCited(Out, files::join(Found.Root, File.first), File.second);
      });
    });
  });
}

/// Json without its indentation, and with no `<` that could end the element.
std::string asScriptData(llvm::StringRef Json) {
  std::string Data;
  for (llvm::StringRef Line : llvm::split(Json, '\n'))
    for (char C : Line.ltrim(' '))
      if (C == '<')
        Data += "\\u003c";
      else
        Data += C;
  return Data;
}

std::string asPageText(std::string_view Text) {
  std::string Escaped;
  llvm::raw_string_ostream Out(Escaped);
  llvm::printHTMLEscaped(printable(Text), Out);
  return Escaped;
}

/// For a viewer that runs no script, as some CI servers' do not.
std::string plainListing(const Report &Found) {
  std::string Text = fmt::format(
      "{}\n{} of {} analysed in full.\n\n", spelling(Found.Outcome.Standing),
      grouped(Found.Covered.Analysed), counted(Found.Covered.files(), "file"));
  auto Add = [&](const auto &Finding, std::string_view Check) {
    Text += asPageText(fmt::format("{}: {} [{}]", citation(Finding.Where),
                                   Finding.Message, Check));
    Text += '\n';
  };
  for (const Seam &S : Found.Seams)
    Add(S, checkName(S) + (survives(S) ? "" : ", screened out"));
  for (const Hazard &H : Found.Hazards)
    Add(H, spelling(H.Check));
  return Text;
}

std::string pageText(llvm::StringRef Extension) {
  std::string Text;
  for (const EmbeddedFile &File : pageFiles())
    if (File.Name.ends_with(Extension))
      Text += File.Text;
  return Text;
}

} // namespace

std::string writeHtml(const Report &Found) {
  std::string Script = pageText(".js");
  // The page's policy lets only the script with this digest run.
  std::string Digest = llvm::encodeBase64(
      llvm::SHA256::hash(llvm::arrayRefFromStringRef(Script)));
  return fmt::format(
      fmt::runtime(pageText(".html")), fmt::arg("digest", Digest),
      fmt::arg("project", asPageText(files::baseName(Found.Root))),
      fmt::arg("disclaimer", Disclaimer), fmt::arg("style", pageText(".css")),
      fmt::arg("listing", plainListing(Found)),
      fmt::arg("report", asScriptData(writeJson(Found))),
      fmt::arg("extras", asScriptData(pageExtras(Found))),
      fmt::arg("script", Script));
}

} // namespace seamscan::output

#include "lib/lsp/Present.h"

#include "lib/files/Paths.h"
#include "lib/output/Text.h"
#include "lib/pipeline/Checks.h"
#include "lib/pipeline/Suppress.h"
#include "lib/source/Source.h"
#include "patterns/Pages.h"
#include "patterns/rules/Rule.h"

#include <fmt/format.h>
#include <map>

namespace seamscan::lsp {
namespace {

constexpr std::string_view ByteOrderMark = "\xEF\xBB\xBF";

json::Object positionAt(uint32_t Line, uint32_t Character) {
  return json::Object{{"line", Line}, {"character", Character}};
}

/// Text as Markdown that shows just it, but for its `code`.
std::string markdown(std::string_view Text) {
  std::string Safe = output::printable(Text), Out;
  bool HasSpans = llvm::count(Safe, '`') % 2 == 0 &&
                  Safe.find("``") == std::string::npos,
       InSpan = false;
  for (char C : Safe) {
    if (C == '`' && HasSpans)
      InSpan = !InSpan;
    else if (!InSpan && llvm::StringRef("\\`*[<&").contains(C))
      Out += '\\';
    Out += C;
  }
  return Out;
}

std::string hoverFor(const Seam &S, const Report &Found) {
  std::string Text = fmt::format(
      "**{}** · {} confidence · role {}\n\n{}\n\n```text\n{}\n```\n\n",
      checkOf(S), spelling(S.Sure), spelling(S.Part), markdown(S.Message),
      output::printable(output::contractNote(S)));
  for (Gate G : AllGates)
    Text += fmt::format("- Gate {}, {}: **{}**. {}\n", spelling(G),
                        output::topicOf(G), spelling(S.gate(G).Status),
                        markdown(S.gate(G).Reason));
  if (S.Measured)
    Text += "\nMeasured: " + output::describe(*S.Measured) + "\n";
  // The author of a rule writes its help in Markdown.
  if (const rules::Rule *Own = Found.Rules->find(S.Rule);
      Own && !Own->Help.empty())
    Text += "\n" + Own->Help + "\n";
  if (!S.Patterns.empty())
    Text += "\nWhat would settle it: " + whatSettles(S.Patterns.front()) + "\n";
  return Text + fmt::format("\n{} · `seamscan explain {}`",
                            spelling(S.Standing), S.Id);
}

class Presenter {
public:
  Presenter(const Report &Found, const Document &Doc,
            std::span<const Document *const> Open, source::Unit Counts)
      : Found(Found), Doc(Doc), Open(Open), Counts(Counts) {}

  json::Object diagnostic(const Place &Where, Severity How, std::string Text) {
    return json::Object{{"range", rangeOf(Where)},
                        {"severity", static_cast<int>(How)},
                        {"source", "seamscan"},
                        {"message", jsonText(std::move(Text))}};
  }

  json::Value finding(const Place &Where, std::string_view Check,
                      const std::string &Message,
                      std::span<const Evidence> Notes, std::string Hover) {
    json::Object Made = diagnostic(Where, Severity::Warning, Message);
    Made["code"] = fmt::format("seamscan-{}", Check);
    json::Array Related;
    for (const Evidence &Note : Notes)
      if (!Note.Where.Path.empty() && Note.Where.Cell == 0)
        Related.push_back(json::Object{
            {"location", json::Object{{"uri", fileAt(Note.Where.Path).Uri},
                                      {"range", rangeOf(Note.Where)}}},
            {"message", jsonText(Note.Text)}});
    Made["relatedInformation"] = std::move(Related);
    json::Object Action{
        {"title", fmt::format("Suppress {} here", Check)},
        {"kind", "quickfix"},
        {"edit", json::Object{{"changes",
                               json::Object{{Doc.Uri, json::Array{suppression(
                                                          Where, Check)}}}}}}};
    return json::Object{{"diagnostic", serialized(std::move(Made))},
                        {"range", rangeOf(Where)},
                        {"hover", jsonText(std::move(Hover))},
                        {"action", serialized(std::move(Action))}};
  }

private:
  struct File {
    std::string Uri, Text;
    std::vector<std::string_view> Lines;
  };

  const File &fileAt(const std::string &Path) {
    auto [At, IsNew] = Files.try_emplace(Path);
    File &F = At->second;
    if (!IsNew)
      return F;
    auto Buffer = llvm::find_if(
        Open, [&](const Document *Other) { return Other->Path == Path; });
    if (Path == Doc.Path || Buffer != Open.end()) {
      const Document &Shown = Path == Doc.Path ? Doc : **Buffer;
      F = {Shown.Uri, Shown.Text};
    } else {
      std::string Absolute = files::join(Found.Root, Path);
      F = {uriOfPath(Absolute), llvm::expectedToOptional(source::read(Absolute))
                                    .value_or(source::Source())
                                    .Text};
    }
    F.Lines = protocolLines(F.Text);
    return F;
  }

  /// Both count from 1, and Column counts bytes after any byte-order mark.
  json::Object position(const std::string &Path, uint32_t Line, size_t Column) {
    const File &F = fileAt(Path);
    Line = std::clamp<size_t>(Line, 1, F.Lines.size());
    if (Line == 1 && F.Text.starts_with(ByteOrderMark))
      Column += ByteOrderMark.size();
    return positionAt(
        Line - 1,
        source::unitsIn(F.Lines[Line - 1].substr(0, Column - 1), Counts));
  }

  json::Object rangeOf(const Place &P) {
    bool HasEnd = P.EndLine != 0 && P.EndColumn != 0;
    return json::Object{
        {"start", position(P.Path, P.Line, std::max(P.Column, 1U))},
        {"end", position(P.Path, HasEnd ? P.EndLine : P.Line,
                         HasEnd ? P.EndColumn : UINT32_MAX)}};
  }

  /// The edit that adds a comment, on a line of its own where that is safe.
  json::Object suppression(const Place &Where, std::string_view Check) {
    const std::vector<std::string_view> &Lines = fileAt(Doc.Path).Lines;
    uint32_t Line = std::clamp<size_t>(Where.Line, 1, Lines.size());
    auto Above = [&] {
      return Line > 1 ? llvm::StringRef(Lines[Line - 2]) : "";
    };
    auto Insert = [&](size_t Column, std::string Text) {
      return json::Object{
          {"range", json::Object{{"start", position(Doc.Path, Line, Column)},
                                 {"end", position(Doc.Path, Line, Column)}}},
          {"newText", std::move(Text)}};
    };
    bool IsPython = Doc.Lang == ir::Language::Python;
    if (!IsPython &&
        (Above().ends_with('\\') || Above().contains("NOLINTNEXT")))
      return Insert(Where.Column,
                    fmt::format("/* NOLINT(seamscan-{}) */ ", Check));
    while (Above().ends_with('\\'))
      --Line;
    std::string_view Code = Lines[Line - 1];
    return Insert(
        1, fmt::format(
               "{}{}{}", Code.substr(0, Code.find_first_not_of(" \t")),
               IsPython ? fmt::format("# seamscan: ignore[{}]", Check)
                        : fmt::format("// NOLINTNEXTLINE(seamscan-{})", Check),
               Doc.Text.find("\r\n") == std::string::npos ? "\n" : "\r\n"));
  }

  const Report &Found;
  const Document &Doc;
  std::span<const Document *const> Open;
  source::Unit Counts;
  std::map<std::string, File> Files;
};

} // namespace

json::Array present(const Report &Found, const Document &Doc,
                    std::span<const Document *const> Open,
                    source::Unit Counts) {
  Presenter Out(Found, Doc, Open, Counts);
  json::Array All;
  for (const Seam &S : Found.Seams) {
    if (!survives(S) || S.Where.Path != Doc.Path)
      continue;
    std::vector<Evidence> Notes = S.Notes;
    if (S.GpuVersion)
      Notes.push_back(output::gpuVersionNote(*S.GpuVersion));
    if (!S.CallPath.empty())
      Notes.push_back(S.CallPath.front());
    All.push_back(
        Out.finding(S.Where, checkOf(S), S.Message, Notes, hoverFor(S, Found)));
  }
  for (const Hazard &H : Found.Hazards)
    if (H.Where.Path == Doc.Path)
      All.push_back(
          Out.finding(H.Where, spelling(H.Check), H.Message, H.Notes,
                      fmt::format("**{}** · {} confidence\n\n{}\n\n{}",
                                  spelling(H.Check), spelling(H.Sure),
                                  markdown(H.Message), summaryOf(H.Check))));
  auto Add = [&](const Place &Where, Severity How, const std::string &Text) {
    All.push_back(json::Object{
        {"diagnostic", serialized(Out.diagnostic(Where, How, Text))}});
  };
  for (const Evidence &Warning : Found.Outcome.Warnings)
    if (Warning.Where.Path == Doc.Path)
      Add(Warning.Where, Severity::Warning, Warning.Text);
  // Quietly, since code is like this whenever someone is typing.
  if (!Doc.Module->Problems.empty()) {
    const ir::Problem &First = Doc.Module->Problems.front();
    ir::Position At = Doc.Module->position(First.Offset);
    Add({Doc.Path, At.Line, At.Column}, Severity::Hint,
        "not analysed here: " + First.Reason);
  }
  return All;
}

json::Value remark(uint32_t Line, Severity How, std::string Message) {
  Line = std::max(Line, 1U);
  return json::Object{
      {"diagnostic",
       serialized(json::Object{
           {"range", json::Object{{"start", positionAt(Line - 1, 0)},
                                  {"end", positionAt(Line, 0)}}},
           {"severity", static_cast<int>(How)},
           {"source", "seamscan"},
           {"message", jsonText(std::move(Message))}})}};
}

} // namespace seamscan::lsp

#include "lib/output/Sarif.h"

#include "lib/files/Paths.h"
#include "lib/output/JsonWriter.h"
#include "lib/output/Text.h"
#include "lib/pipeline/Checks.h"
#include "lib/source/Columns.h"
#include "lib/source/Source.h"
#include "lib/store/Bytes.h"
#include "patterns/Pages.h"
#include "patterns/rules/Rule.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

#include <fmt/format.h>

namespace seamscan::output {
namespace {

// GitHub shows no more than these.
constexpr size_t MostRelated = 100;
constexpr size_t LongestDescription = 1024;

/// What SARIF calls a rule: a pattern, a user's rule or a hazard.
struct Descriptor {
  std::string Summary;
  std::string Help;
  std::string_view Tag;
};

/// A seam or a hazard.
struct SarifResult {
  std::string Check, Id, Message;
  Place Where;
  std::string Function;
  Confidence Sure = Confidence::Medium;
  std::vector<Evidence> Related;
  const Seam *Of = nullptr;
};

Descriptor descriptorOf(const Seam &S, const Report &Found) {
  if (S.Patterns.empty())
    return {"A function that was named as a seam.",
            "`--seam` makes a function a seam, whether or not it matches.",
            "performance"};
  Pattern First = S.Patterns.front();
  const rules::Rule *Own = Found.Rules ? Found.Rules->find(S.Rule) : nullptr;
  if (!Own)
    return {patternSummary(First), std::string(patternPage(First)),
            "performance"};
  return {Own->Message,
          fmt::format("{}\n\nIt counts as the pattern `{}`. {}",
                      Own->Help.empty() ? Own->Message : Own->Help,
                      spelling(First), whatSettles(First)),
          "performance"};
}

Descriptor descriptorOf(HazardCheck Check) {
  std::string Summary(summaryOf(Check));
  return {Summary, Summary + " It is a defect in existing CUDA code.",
          "correctness"};
}

SarifResult resultOf(const Seam &S) {
  SarifResult Made{checkName(S),
                   S.Id,
                   S.Message + ".\n" + contractNote(S),
                   S.Where,
                   S.Function.Name,
                   S.Sure,
                   S.Notes,
                   &S};
  if (S.GpuVersion)
    Made.Related.push_back(gpuVersionNote(*S.GpuVersion));
  llvm::append_range(Made.Related, S.CallPath);
  // And the places that the contract was read from.
  for (Field F : AllFields)
    for (const Evidence &E : S.Terms[F].From)
      if (E.Where != S.Where &&
          llvm::none_of(Made.Related, [&](const Evidence &Seen) {
            return Seen.Where == E.Where;
          }))
        Made.Related.push_back(
            {E.Where, fmt::format("{}: {}", spelling(F), E.Text)});
  return Made;
}

/// `a[i](x)` would be read as a link.
std::string withoutLinks(std::string_view Text) {
  if (Text.find("](") == std::string_view::npos)
    return std::string(Text);
  std::string Escaped;
  for (char C : Text)
    Escaped.append(C == '[' || C == ']' || C == '\\' ? "\\" : "").push_back(C);
  return Escaped;
}

class SarifWriter {
public:
  SarifWriter(JsonWriter &Out, const Report &Found) : Out(Out), Found(Found) {
    llvm::StringMap<unsigned> Turns;
    for (const Hazard &H : Found.Hazards) {
      std::string Check = fmt::format("seamscan-{}", spelling(H.Check));
      std::string Key = H.Where.Path + "\n" + H.Function.Name + "\n" + Check;
      Key += std::to_string(Turns[Key]++);
      add({Check, store::digestOf(Key).hex().substr(0, 8), H.Message + ".",
           H.Where, H.Function.Name, H.Sure, H.Notes},
          [&] { return descriptorOf(H.Check); });
    }
    for (const Seam &S : Found.Seams)
      if (survives(S))
        add(resultOf(S), [&] { return descriptorOf(S, Found); });
  }

  void run() {
    Out.attributeObject("tool", [&] {
      Out.attributeObject("driver", [&] {
        Out.text("name", "seamscan");
        Out.text("version", SEAMSCAN_VERSION);
        message("fullDescription", Disclaimer);
        Out.objects("rules", Descriptors, [&](const auto &Entry) {
          descriptor(Entry.first, Entry.second);
        });
      });
    });
    Out.text("columnKind", "utf16CodeUnits");
    Out.objects("results", Results, [&](const SarifResult &R) { result(R); });
    one("invocations", [&] {
      Out.attribute("executionSuccessful", true);
      Out.attributeArray("toolExecutionNotifications", [&] { notices(); });
    });
    Out.attributeObject("properties", [&] {
      Out.text("state", spelling(Found.Outcome.Standing));
    });
  }

private:
  void add(SarifResult Made, llvm::function_ref<Descriptor()> Describe) {
    if (Results.size() == MostSarifResults) {
      ++Omitted;
      return;
    }
    if (!Descriptors.contains(Made.Check))
      Descriptors[Made.Check] = Describe();
    llvm::erase_if(Made.Related, [](const Evidence &E) {
      return E.Where.Path.empty() || E.Where.Path.starts_with('/');
    });
    Made.Related.resize(std::min(Made.Related.size(), MostRelated));
    Results.push_back(std::move(Made));
  }

  /// An array of one object.
  void one(llvm::StringRef Key, llvm::function_ref<void()> Write) {
    Out.attributeArray(Key, [&] { Out.object(Write); });
  }

  void message(llvm::StringRef Key, std::string_view Text) {
    Out.attributeObject(Key, [&] { Out.text("text", withoutLinks(Text)); });
  }

  void descriptor(const std::string &Id, const Descriptor &D) {
    Out.text("id", Id);
    Out.text("name", Id);
    std::string Summary = D.Summary.substr(0, LongestDescription / 2);
    message("shortDescription", Summary);
    message("fullDescription", Summary);
    Out.attributeObject("help", [&] {
      Out.text("text", D.Help);
      Out.text("markdown", D.Help);
    });
    Out.attributeObject("defaultConfiguration",
                        [&] { Out.text("level", "warning"); });
    Out.attributeObject("properties", [&] {
      Out.attributeArray("tags", [&] { Out.text(D.Tag); });
    });
  }

  uint32_t column(const std::string &Path, uint32_t Line, uint32_t Bytes) {
    auto [At, IsNew] = Files.try_emplace(Path);
    File &F = At->second;
    if (IsNew)
      if (auto Read = llvm::expectedToOptional(
              source::read(files::join(Found.Root, Path))))
        if (!llvm::isASCII(Read->Text))
          F.Lines = source::lines(F.Text = std::move(Read->Text));
    return Line > F.Lines.size()
               ? Bytes
               : 1 + source::unitsIn(F.Lines[Line - 1].substr(0, Bytes - 1),
                                     source::Unit::Utf16);
  }

  void region(const Place &P) {
    // A notebook's lines are those of its cells, not of its file.
    bool HasLine = P.Line != 0 && P.Cell == 0;
    Out.attribute("startLine", HasLine ? P.Line : 1);
    if (!HasLine || P.Column == 0)
      return;
    Out.attribute("startColumn", column(P.Path, P.Line, P.Column));
    if (P.EndLine == 0 || P.EndColumn == 0)
      return;
    Out.attribute("endLine", P.EndLine);
    Out.attribute("endColumn", column(P.Path, P.EndLine, P.EndColumn));
  }

  void location(const Place &P) {
    Out.attributeObject("physicalLocation", [&] {
      Out.attributeObject("artifactLocation", [&] {
        Out.text("uri", source::percentEncoded(P.Path));
        Out.text("uriBaseId", "%SRCROOT%");
      });
      Out.attributeObject("region", [&] { region(P); });
    });
  }

  static std::string inCell(const Place &P, const std::string &Text) {
    return P.Cell == 0
               ? Text
               : fmt::format("Cell {}, line {}: {}", P.Cell, P.CellLine, Text);
  }

  void result(const SarifResult &R) {
    Out.text("ruleId", R.Check);
    Out.attribute("ruleIndex", Descriptors.find(R.Check) - Descriptors.begin());
    Out.text("level", "warning");
    message("message", inCell(R.Where, R.Message));
    one("locations", [&] {
      location(R.Where);
      one("logicalLocations", [&] {
        Out.text("name", R.Function);
        Out.text("kind", "function");
      });
    });
    Out.objects("relatedLocations", R.Related, [&](const Evidence &E) {
      Out.attribute("id", &E - R.Related.data() + 1);
      location(E.Where);
      message("message", inCell(E.Where, E.Text));
    });
    Out.attributeObject("partialFingerprints", [&] {
      // The only key that GitHub reads.
      Out.text("primaryLocationLineHash", R.Id + ":1");
      Out.text("seamscanId/v1", R.Id);
    });
    Out.attributeObject("properties", [&] {
      Out.text("confidence", spelling(R.Sure));
      if (!R.Of)
        return;
      Out.text("role", spelling(R.Of->Part));
      Out.text("state", spelling(R.Of->Standing));
      Out.attributeObject("gates", [&] {
        for (Gate G : AllGates)
          Out.text(spelling(G), spelling(R.Of->gate(G).Status));
      });
    });
  }

  void notice(const Place &Where, const std::string &Text) {
    Out.object([&] {
      Out.text("level", "warning");
      message("message", inCell(Where, Text));
      if (!Where.Path.empty() && !Where.Path.starts_with('/'))
        one("locations", [&] { location(Where); });
    });
  }

  void notices() {
    if (Omitted != 0)
      notice({}, fmt::format("{} more findings are left out; a run holds at "
                             "most {}",
                             Omitted, MostSarifResults));
    for (const files::Trouble &File : Found.Covered.Failed)
      notice({File.Path}, "not analysed: " + File.Reason);
    for (const PartialFile &File : Found.Covered.Partial)
      notice(File.Where, "analysed in part: " + File.Reason);
    for (const Evidence &Warning : Found.Outcome.Warnings)
      notice(Warning.Where, Warning.Text);
  }

  /// Empty where a column's bytes are its units too.
  struct File {
    std::string Text;
    std::vector<std::string_view> Lines;
  };

  JsonWriter &Out;
  const Report &Found;
  llvm::MapVector<std::string, Descriptor, llvm::StringMap<unsigned>>
      Descriptors;
  std::vector<SarifResult> Results;
  size_t Omitted = 0;
  llvm::StringMap<File> Files;
};

} // namespace

std::string writeSarif(const Report &Found) {
  return jsonDocument([&](JsonWriter &Out) {
    Out.text("$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    Out.text("version", "2.1.0");
    Out.attributeArray(
        "runs", [&] { Out.object([&] { SarifWriter(Out, Found).run(); }); });
  });
}

} // namespace seamscan::output

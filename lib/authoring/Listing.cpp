#include "lib/authoring/Authoring.h"

#include "lib/output/Console.h"
#include "lib/output/Explain.h"
#include "lib/output/JsonWriter.h"
#include "lib/pipeline/Checks.h"
#include "patterns/Pages.h"
#include "patterns/rules/Rule.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

namespace seamscan::authoring {
namespace {

struct Listed {
  std::string_view Id, Kind;
  std::string Summary;
  const rules::Rule *Own = nullptr;
};

std::string listing(const std::vector<Listed> &All, llvm::StringRef Key,
                    bool AsJson) {
  if (AsJson)
    return output::jsonDocument([&](output::JsonWriter &Out) {
      Out.text("schema", "seamscan-rules/v1");
      Out.objects(Key, All, [&](const Listed &L) {
        Out.text("id", L.Id);
        Out.text("kind", L.Kind);
        Out.text("summary", L.Summary);
        if (L.Own) {
          Out.text("pattern", spelling(L.Own->Is));
          Out.place(L.Own->Defined);
        }
      });
    });
  std::string Text;
  for (const Listed &L : All) {
    std::string Line = fmt::format("{:23} {:7}  {}", L.Id, L.Kind, L.Summary);
    if (L.Own)
      Line += fmt::format(" ({}; {})", spelling(L.Own->Is),
                          citation(L.Own->Defined));
    Text += output::printable(Line) + "\n";
  }
  return Text;
}

/// The keys that `where` has.
std::vector<std::string> keysOf(const rules::Conditions &C) {
  std::vector<std::string> Keys;
  for (auto [Key, IsGiven] :
       {std::pair{"language", !C.Language.empty()},
        {"paths", !C.Paths.empty()},
        {"loop-depth", C.LeastDepth != 0 || C.MostDepth != ~0U},
        {"dependence", !C.Dependence.empty()},
        {"device", !C.Device.empty()},
        {"role", !C.Role.empty()},
        {"effect", !C.Effect.empty()},
        {"not", !C.Not.empty()}})
    if (IsGiven)
      Keys.emplace_back(Key);
  return Keys;
}

std::string ruleJson(const rules::Rule &R) {
  return output::jsonDocument([&](output::JsonWriter &Out) {
    Out.text("schema", output::ExplainSchema);
    Out.text("rule", R.Id);
    Out.place(R.Defined);
    Out.text("pattern", spelling(R.Is));
    Out.text("confidence", spelling(R.Sure));
    Out.text("message", R.Message);
    Out.textOrNull("python", R.Python.Text);
    Out.textOrNull("cxx", R.Cxx.Text);
    Out.texts("conditions", keysOf(R.Where));
    Out.textOrNull("help", R.Help);
  });
}

std::string ruleText(const rules::Rule &R) {
  output::Console Out("", {});
  Out.line(fmt::format("{}: a rule, defined at {}", R.Id, citation(R.Defined)));
  auto Section = [&](std::string_view Title, llvm::StringRef Text) {
    if (Text.empty())
      return;
    Out.line().line(Title);
    for (llvm::StringRef Line : llvm::split(Text.rtrim(), '\n'))
      Out.put(Line.empty() ? "" : "  ").line(Line);
  };
  Section("Message", R.Message);
  Section("Counts as",
          fmt::format("{0}, with {1} confidence; see `seamscan explain {0}`",
                      spelling(R.Is), spelling(R.Sure)));
  Section("Python query", R.Python.Text);
  Section("C++ matcher", R.Cxx.Text);
  Section("Has conditions on", llvm::join(keysOf(R.Where), ", "));
  Section("Help", R.Help);
  return Out.take();
}

std::string hazardJson(HazardCheck Check) {
  return output::jsonDocument([&](output::JsonWriter &Out) {
    Out.text("schema", output::ExplainSchema);
    Out.text("hazard", spelling(Check));
    Out.text("summary", summaryOf(Check));
  });
}

} // namespace

std::optional<std::string> describeCheck(const rules::RuleSet &Loaded,
                                         std::string_view Id, bool AsJson) {
  if (const rules::Rule *R = Loaded.find(Id))
    return AsJson ? ruleJson(*R) : ruleText(*R);
  for (HazardCheck Check : AllHazardChecks)
    if (spelling(Check) == Id)
      return AsJson ? hazardJson(Check)
                    : fmt::format("{}: a hazard. {}\n", Id, summaryOf(Check));
  return std::nullopt;
}

std::string listChecks(const rules::RuleSet &Loaded, bool AsJson) {
  std::vector<Listed> All;
  for (size_t I = 0; I < PatternCount; ++I) {
    auto P = static_cast<Pattern>(I);
    All.push_back({spelling(P), "pattern", patternSummary(P)});
  }
  for (HazardCheck Check : AllHazardChecks)
    All.push_back({spelling(Check), "hazard", std::string(summaryOf(Check))});
  for (const rules::Rule &R : Loaded.Rules)
    All.push_back({R.Id, "rule", R.Message, &R});
  return listing(All, "checks", AsJson);
}

std::string listRoles(bool AsJson) {
  std::vector<Listed> All{
#define ROLE(Enumerator, Spelling, Meaning) {Spelling, "role", Meaning},
#include "lib/analysis/Roles.def"
  };
  return listing(All, "roles", AsJson);
}

} // namespace seamscan::authoring

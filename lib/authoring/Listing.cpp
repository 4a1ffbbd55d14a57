#include "lib/authoring/Authoring.h"

#include "lib/output/Console.h"
#include "lib/output/JsonWriter.h"
#include "lib/pipeline/Checks.h"
#include "patterns/Pages.h"
#include "patterns/rules/Rule.h"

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

} // namespace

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

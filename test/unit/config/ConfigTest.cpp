#include "lib/config/Config.h"
#include "lib/config/Quantity.h"

#include <gtest/gtest.h>

namespace seamscan {
namespace {

Config parsed(std::string_view Text) {
  llvm::Expected<Config> Read = parseConfig(Text, "c.yaml");
  if (Read)
    return *Read;
  ADD_FAILURE() << toString(Read.takeError());
  return {};
}

std::string fault(std::string_view Text) {
  return toString(parseConfig(Text, "c.yaml").takeError());
}

TEST(Config, ReadsEveryKey) {
  Config C = parsed(R"(version: 1
exclude: ["vendor/**"]
rules: tools/rules
context: [docs/policy.md]
profiles: [{path: run.pstats, representative: true}, other.json]
thresholds: {near-limit: 90%, material-speedup: 1.2}
statements:
  - paths: ["sim/**"]
    source: docs/policy.md:7
    deployment: vendor-parity
  - forbids: [writable-cache, runtime-compilation]
  - functions: [rank]
    boundary: {crosses-every-call: true, calls: infrequent, can-widen: no}
    incumbent: {runs-on: cuda, maintained: true, meets-contract: false,
                fraction-of-limit: 0.87}
    objective: {metric: latency, target: 0.05 s, memory-budget: 8GiB}
    goal: {non-performance: autodiff, regression-budget: 10%}
    contract: {dtype: float32, shape: [N, 3], size: "N = 2e6"}
)");
  EXPECT_EQ(C.Exclude.at(0), "vendor/**");
  EXPECT_EQ(C.Rules.at(0), "tools/rules");
  EXPECT_EQ(C.Context.at(0).Value, "docs/policy.md");
  EXPECT_EQ(C.Profiles.at(0).Representative, true);
  EXPECT_EQ(C.Profiles.at(1).Path.Value, "other.json");
  EXPECT_EQ(C.Limits.NearLimit, 0.9);
  EXPECT_EQ(C.Limits.MaterialSpeedup, 1.2);
  ASSERT_EQ(C.Statements.size(), 3U);
  EXPECT_EQ(C.Statements[0].Source, "docs/policy.md:7");
  EXPECT_EQ(C.Statements[0].Target->Value, Deployment::VendorParity);
  EXPECT_EQ(citation(C.Statements[0].Target->Where), "c.yaml:10");
  EXPECT_EQ(C.Statements[1].Forbids->Value.at(0), Obligation::WritableCache);
  const Statement &S = C.Statements[2];
  EXPECT_TRUE(S.CrossesEveryCall->Value);
  EXPECT_EQ(S.Calls->Value, CallSize::Infrequent);
  EXPECT_FALSE(S.CanWiden->Value);
  EXPECT_EQ(S.RunsOn->Value, Processor::Cuda);
  EXPECT_FALSE(S.MeetsContract->Value);
  EXPECT_EQ(S.FractionOfLimit->Value, 0.87);
  EXPECT_EQ(S.TargetMs->Value, 50);
  EXPECT_EQ(S.MemoryBudgetBytes->Value, 8589934592.0);
  EXPECT_EQ(S.NonPerformance->Value, "autodiff");
  EXPECT_EQ(S.RegressionBudget->Value, 0.1);
  EXPECT_EQ(S.Corrections[static_cast<size_t>(Field::Shape)]->Value, "[N,3]");
}

TEST(Config, MayBeEmpty) {
  for (const char *Text : {"", "# nothing\n", "---\n", "statements:\n"})
    EXPECT_TRUE(parsed(Text).Statements.empty());
}

TEST(Config, ReadsFilesAsEditorsSaveThem) {
  std::string Plain = "statements:\n  - deployment: cpu-only\n";
  std::string Utf16 = "\xFF\xFE";
  for (char C : Plain)
    Utf16 += {C, '\0'};
  for (const std::string &Text : std::vector<std::string>{
           Utf16, "\xEF\xBB\xBF" + Plain,
           "statements:\r\n  - deployment: cpu-only\r\n",
           "statements:\r  - deployment: cpu-only\r",
           "statements: # caf\xE9\n  - deployment: cpu-only  ",
           "Statements:\n  - Deployment: CPU-Only\n"}) {
    Said<Deployment> Target = parsed(Text).Statements.at(0).Target;
    EXPECT_EQ(Target->Value, Deployment::CpuOnly);
    EXPECT_EQ(Target->Where.Line, 2U);
  }
}

TEST(Config, NamesThePlaceAndCauseOfAFault) {
  const std::pair<const char *, const char *> Cases[] = {
      {"exlude: [a]", "1:1: unknown key `exlude`; did you mean `exclude`?"},
      {"exclude: [a]\n,", "2:1: invalid YAML"},
      {",", "1:1: invalid YAML: unexpected character"},
      {"{exclude: [a]},", "1:15: invalid YAML: unexpected character"},
      {"statements:\n- deployment: cpu",
       "2:15: unknown value `cpu` for `deployment`; did you mean `cpu-only`?"},
      {"statements:\n- forbids: [runtime_compilation]",
       "2:13: unknown value `runtime_compilation` for `forbids`; did you mean "
       "`runtime-compilation`?"},
      {"statements:\n- boundary: {can-widen: flase}",
       "2:25: unknown value `flase` for `can-widen`; did you mean `false`?"},
      {"statements:\n- deployment:\n", "2:3: `deployment` takes one of"},
      {"statements:\n- forbids:\n", "2:3: `forbids` takes a list, `[]` if"},
      {"statements:\n- objective: {target: 50}",
       "2:23: `target` takes a time with its unit, such as `50ms`, not `50`"},
      {"statements:\n- incumbent: {fraction-of-limit: 87}",
       "2:34: `fraction-of-limit` takes a share such as"},
      {"statements:\n- paths: [a]\n- deployment: cpu-only",
       "2:3: this statement states nothing"},
      {"statements:\n- paths: []\n  deployment: cpu-only",
       "2:10: `paths` is empty"},
      {"statements:\n- paths: [“a”]\n  deployment: cpu-only",
       "2:11: `“a”` has curly quotes"},
      {"statements:\n- deployment: nvidia\n  deployment: cpu-only",
       "3:3: `deployment` is given twice"},
      {"deployment: cpu-only",
       "1:1: `deployment` belongs in an entry of `statements`"},
      {"version: 2\nnovel: 1", "1:10: `version` takes 1"},
      {"statements:\n\t- deployment: nvidia",
       "2:1: YAML is indented with spaces, and this is a tab"},
      {"exclude: [*.py]", "1:11: invalid YAML: the referenced anchor is not "
                          "defined; a glob that starts with `*` needs quotes"},
      {"rules: a\n---\nrules: b", "3:1: a second YAML document"},
      {"rules: &a [*a, *a]", "1:8: the file is nested too deeply"},
      {"profiles: [{representative: true}]", "1:12: a profile needs a `path`"},
      {"- a", "1:1: the file takes `key: value` pairs"},
  };
  for (auto [Text, Wanted] : Cases) {
    std::string Start = std::string("c.yaml:") + Wanted;
    EXPECT_EQ(fault(Text).substr(0, Start.size()), Start);
  }
}

TEST(Scope, PathsStartAtTheRoot) {
  for (const char *Glob : {"sim", "sim/", "./sim/**", "sim/*/a.py", "**/a.py",
                           "*.py", "sim\\core", "sim/core/a.py", "."})
    EXPECT_TRUE(coversPath(Glob, "sim/core/a.py")) << Glob;
  for (const char *Glob : {"core", "si", "sim/*.py", "a.py", "*.cu", "Sim"})
    EXPECT_FALSE(coversPath(Glob, "sim/core/a.py")) << Glob;
}

TEST(Scope, FunctionsMayLeaveOutWhatEnclosesThem) {
  FunctionPlace F{"Grid::relax", {"src/grid.cpp", 4}};
  for (const char *Name : {"relax", "relax()", "Grid::relax", "Grid.relax",
                           "Grid", "rel*", "src/grid.cpp:Grid::relax"})
    EXPECT_TRUE(coversFunction(Name, F)) << Name;
  for (const char *Name : {"lax", "Mesh::relax", "src/mesh.cpp:relax", "::"})
    EXPECT_FALSE(coversFunction(Name, F)) << Name;
}

TEST(Quantity, ReadsUnitsAsPeopleWriteThem) {
  for (const char *Text : {"50ms", "50 ms", "50 MS", "50\u00A0ms", "0.05s",
                           "5e4 µs", "50 milliseconds"})
    EXPECT_EQ(parseMilliseconds(Text), 50) << Text;
  for (const char *Text : {"50", "ms", "-1ms", "1,5 ms", "inf s", "5 m"})
    EXPECT_FALSE(parseMilliseconds(Text)) << Text;
  EXPECT_EQ(parseBytes("2 kib"), 2048);
  EXPECT_EQ(parseBytes("2GB"), 2e9);
  EXPECT_EQ(parseShare("80 %"), 0.8);
  EXPECT_EQ(parsePerSecond("200 frames/s"), 200);
  EXPECT_FALSE(parsePerSecond("1,000/s"));
}

TEST(Quantity, PrintsThreeDigits) {
  EXPECT_EQ(formatMilliseconds(98.8), "98.8 ms");
  EXPECT_EQ(formatMilliseconds(100), "100 ms");
  EXPECT_EQ(formatMilliseconds(12345), "12.3 s");
  EXPECT_EQ(formatShare(0.012), "1.2%");
  EXPECT_EQ(formatShare(0), "0%");
  EXPECT_EQ(formatBytes(14 << 20), "14 MiB");
}

} // namespace
} // namespace seamscan

#include "lib/config/Config.h"

#include "lib/config/Quantity.h"
#include "lib/config/TextFile.h"
#include "lib/config/Yaml.h"
#include "lib/files/Paths.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

namespace seamscan {
namespace {

using yaml::Value;

class Reader {
public:
  llvm::Expected<Config> read(const Value &Root, const std::string &Path) {
    Config Read{.Path = Path};
    // A later version's keys are not this version's misspellings.
    if (const Value *V = Root.find("version"); V && parseNumber(V->Text) != 1)
      Check.reject(*V, "1, the only version that this seamscan reads");
    for (std::string_view Key : {"deployment", "forbids", "boundary",
                                 "incumbent", "objective", "goal", "contract"})
      if (const Value *V = Root.find(Key))
        Check.fail(V->KeyPlace,
                   "`" + V->Key + "` belongs in an entry of `statements`");
    Check.keys(Root, {"version", "exclude", "rules", "context", "profiles",
                      "statements", "thresholds"});

    for (const Value &V : items(Root, "exclude"))
      Read.Exclude.push_back(Check.text(V));
    for (const Value &V : items(Root, "rules"))
      Read.Rules.push_back(Check.text(V));
    for (const Value &V : items(Root, "context"))
      Read.Context.push_back(text(V));
    for (const Value &V : items(Root, "profiles"))
      Read.Profiles.push_back(profile(V));
    for (const Value &V : items(Root, "statements"))
      Read.Statements.push_back(statement(V));
    if (const Value *V = Root.find("thresholds"))
      Read.Limits = thresholds(*V);

    if (llvm::Error Fault = Check.finish())
      return Fault;
    return Read;
  }

private:
  llvm::ArrayRef<Value> items(const Value &Map, std::string_view Key) {
    const Value *V = Map.find(Key);
    return V ? Check.items(*V) : llvm::ArrayRef<Value>();
  }

  Stated<std::string> text(const Value &V) { return {Check.text(V), V.Where}; }

  Said<bool> flag(const Value &Map, std::string_view Key) {
    if (const Value *V = Map.find(Key))
      return {{Check.flag(*V), V->Where}};
    return std::nullopt;
  }

  /// Last is the enumeration's last value.
  template <typename Enum> Stated<Enum> choice(const Value &V, Enum Last) {
    std::vector<std::string_view> Names;
    for (size_t I = 0; I <= static_cast<size_t>(Last); ++I)
      Names.push_back(spelling(static_cast<Enum>(I)));
    return {static_cast<Enum>(Check.choice(V, Names)), V.Where};
  }

  Stated<double> share(const Value &V) {
    return {Check.quantity(V, parseShare, "a share such as `0.25` or `25%`"),
            V.Where};
  }

  Stated<double> fraction(const Value &V) {
    Stated<double> Read = share(V);
    if (Read.Value > 1)
      Check.reject(V, "a share of at most 100%");
    return Read;
  }

  Stated<double> positive(const Value &V,
                          std::optional<double> (*Parse)(std::string_view),
                          std::string_view Wanted) {
    double Read = Check.quantity(V, Parse, Wanted);
    if (Read == 0)
      Check.reject(V, "more than zero");
    return {Read, V.Where};
  }

  ProfileEntry profile(const Value &V) {
    if (V.Is != Value::Map)
      return {text(V)};
    Check.keys(V, {"path", "representative"});
    ProfileEntry Entry;
    if (const Value *Path = V.find("path"))
      Entry.Path = text(*Path);
    else
      Check.fail(V.Where, "a profile needs a `path`");
    if (Said<bool> Declared = flag(V, "representative"))
      Entry.Representative = Declared->Value;
    return Entry;
  }

  Thresholds thresholds(const Value &Map) {
    Check.keys(Map, {"near-limit", "material-speedup"});
    Thresholds Read;
    if (const Value *V = Map.find("near-limit"))
      Read.NearLimit = fraction(*V).Value;
    if (const Value *V = Map.find("material-speedup")) {
      Read.MaterialSpeedup = parseNumber(V->Text).value_or(0);
      if (Read.MaterialSpeedup < 1)
        Check.reject(*V, "a factor of 1 or more, such as `1.05`");
    }
    return Read;
  }

  /// An empty scope is refused: read as "everything", it could abort every
  /// seam.
  std::vector<Stated<std::string>> scope(const Value &Map,
                                         std::string_view Key) {
    std::vector<Stated<std::string>> Read;
    for (const Value &V : items(Map, Key))
      Read.push_back(text(V));
    if (const Value *V = Map.find(Key); V && Read.empty())
      Check.fail(V->Where,
                 "`" + V->Key + "` is empty; leave it out to mean everything");
    return Read;
  }

  /// The group of facts under Key, which has no keys but Known.
  const Value &group(const Value &Map, std::string_view Key,
                     yaml::Names Known) {
    const Value *V = Map.find(Key);
    if (!V)
      return Nothing;
    Check.keys(*V, Known);
    if (V->Items.empty())
      Check.fail(V->Where, "`" + V->Key + "` is empty; it takes " +
                               llvm::join(Known, ", "));
    return *V;
  }

  Statement statement(const Value &Map) {
    Check.keys(Map, {"paths", "functions", "source", "deployment", "forbids",
                     "boundary", "incumbent", "objective", "goal", "contract"});
    Statement S{.Where = Map.Where,
                .Paths = scope(Map, "paths"),
                .Functions = scope(Map, "functions")};
    if (const Value *V = Map.find("source"))
      S.Source = Check.text(*V);
    // A stray dash cuts a scope from its fact, which then covers everything.
    if (Map.Items.size() ==
        size_t{!S.Paths.empty()} + !S.Functions.empty() + !S.Source.empty())
      Check.fail(Map.Where, "this statement states nothing; a scope and its "
                            "facts belong under one `-`");

    if (const Value *V = Map.find("deployment"))
      S.Target = choice(*V, Deployment::Nvidia);
    if (const Value *V = Map.find("forbids")) {
      if (V->Is == Value::Null)
        Check.reject(*V, "a list, `[]` if nothing is forbidden");
      S.Forbids = {{}, V->KeyPlace};
      for (const Value &Item : Check.items(*V))
        S.Forbids->Value.push_back(
            choice(Item, Obligation::WritableCache).Value);
    }
    boundary(Map, S);
    incumbent(Map, S);
    objective(Map, S);
    goal(Map, S);
    contract(Map, S);
    return S;
  }

  void boundary(const Value &Map, Statement &S) {
    const Value &G =
        group(Map, "boundary", {"crosses-every-call", "calls", "can-widen"});
    S.CrossesEveryCall = flag(G, "crosses-every-call");
    if (const Value *V = G.find("calls"))
      S.Calls = choice(*V, CallSize::Large);
    S.CanWiden = flag(G, "can-widen");
  }

  void incumbent(const Value &Map, Statement &S) {
    const Value &G =
        group(Map, "incumbent",
              {"runs-on", "maintained", "meets-contract", "fraction-of-limit"});
    if (const Value *V = G.find("runs-on"))
      S.RunsOn = {Check.choice(*V, {"cpu", "cuda"}) == 0 ? Processor::Cpu
                                                         : Processor::Cuda,
                  V->Where};
    S.Maintained = flag(G, "maintained");
    S.MeetsContract = flag(G, "meets-contract");
    if (const Value *V = G.find("fraction-of-limit"))
      S.FractionOfLimit = fraction(*V);
  }

  void objective(const Value &Map, Statement &S) {
    constexpr std::string_view Size = "a size with its unit, such as `8GiB`";
    const Value &G =
        group(Map, "objective", {"metric", "target", "memory-budget"});
    if (const Value *V = G.find("metric"))
      S.Measure = choice(*V, Metric::Memory);
    if (const Value *V = G.find("target")) {
      Metric Of = S.Measure ? S.Measure->Value : Metric::Latency;
      if (Of == Metric::Memory && !parseMilliseconds(V->Text))
        S.MemoryBudgetBytes = positive(*V, parseBytes, Size);
      else if (Of == Metric::Throughput && !parseMilliseconds(V->Text))
        S.TargetPerSecond =
            positive(*V, parsePerSecond, "a rate such as `200/s`, or a time");
      else
        S.TargetMs = positive(*V, parseMilliseconds,
                              "a time with its unit, such as `50ms`");
    }
    if (const Value *V = G.find("memory-budget"))
      S.MemoryBudgetBytes = positive(*V, parseBytes, Size);
  }

  void goal(const Value &Map, Statement &S) {
    const Value &G =
        group(Map, "goal", {"non-performance", "regression-budget"});
    if (const Value *V = G.find("non-performance"))
      S.NonPerformance = text(*V);
    if (const Value *V = G.find("regression-budget"))
      S.RegressionBudget = share(*V);
  }

  void contract(const Value &Map, Statement &S) {
    std::vector<std::string_view> Names;
    Names.reserve(AllFields.size());
    for (Field F : AllFields)
      Names.push_back(spelling(F));
    const Value &G = group(Map, "contract", Names);
    for (size_t I = 0; I < Names.size(); ++I) {
      const Value *V = G.find(Names[I]);
      if (!V)
        continue;
      // YAML reads the natural `shape: [N, 3]` as a list.
      std::vector<std::string> Axes;
      if (V->Is == Value::List)
        for (const Value &Axis : V->Items)
          Axes.push_back(Check.text(Axis));
      S.Corrections[I] = {V->Is == Value::List
                              ? "[" + llvm::join(Axes, ",") + "]"
                              : Check.text(*V),
                          V->Where};
    }
  }

  yaml::Checker Check;
  const Value Nothing;
};

} // namespace

llvm::Expected<Config> parseConfig(std::string_view Text,
                                   const std::string &Path) {
  llvm::Expected<std::string> Decoded = decodeText(Text);
  if (!Decoded)
    return llvm::createStringError("cannot read " + Path + ": " +
                                   toString(Decoded.takeError()));
  llvm::Expected<Value> Root = yaml::parse(*Decoded, Path);
  if (!Root)
    return Root.takeError();
  return Reader().read(*Root, Path);
}

llvm::Expected<Config> loadConfig(const std::string &Root,
                                  const std::string &Chosen) {
  std::string Path = Chosen;
  if (Path.empty()) {
    Path = files::join(Root, ConfigName);
    if (!llvm::sys::fs::exists(Path)) {
      if (llvm::sys::fs::exists(files::join(Root, ".seamscan.yml")))
        return llvm::createStringError(
            ".seamscan.yml is not read; rename it to .seamscan.yaml");
      return Config();
    }
  }
  llvm::Expected<std::string> Bytes = readBytes(Path);
  if (!Bytes)
    return llvm::createStringError("cannot read " + Path + ": " +
                                   toString(Bytes.takeError()));
  return parseConfig(*Bytes, citedPath(Root, Path));
}

} // namespace seamscan

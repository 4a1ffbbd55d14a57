#include "lib/review/Worksheet.h"

#include "lib/config/Quantity.h"
#include "lib/config/Yaml.h"

namespace seamscan::review {
namespace {

using yaml::Value;

template <typename Enum> std::vector<std::string_view> namesUpTo(Enum Last) {
  std::vector<std::string_view> Names;
  for (size_t I = 0; I <= static_cast<size_t>(Last); ++I)
    Names.push_back(spelling(static_cast<Enum>(I)));
  return Names;
}

/// The entry Key, unless it was left blank.
const Value *given(const Value &Map, std::string_view Key) {
  const Value *V = Map.find(Key);
  bool Blank =
      !V || V->Is == Value::Null ||
      (V->Is == Value::Scalar && llvm::StringRef(V->Text).trim().empty());
  return Blank ? nullptr : V;
}

class SheetReader {
public:
  llvm::Expected<Worksheet> read(const Value &Root) {
    if (const Value *V = given(Root, "version"); V && parseNumber(V->Text) != 1)
      Check.reject(*V, "1, the only version that this seamscan reads");
    Check.keys(Root,
               {"version", "operator", "kind", "bottleneck", "c", "m", "p",
                "evidence", "dynamic-shapes", "fixed-subset",
                "unbounded-iteration", "error-guarantee", "true-dependence",
                "aliasing", "risks", "owner", "next-step"});
    Sheet.Operator = text(Root, "operator");
    if (const Value *V = given(Root, "kind"))
      Sheet.Kind = static_cast<OperatorKind>(
          Check.choice(*V, namesUpTo(OperatorKind::LightElementwise)));
    if (const Value *V = given(Root, "bottleneck"))
      if (size_t Index = Check.choice(*V, {"c", "m", "p", "none"}); Index < 3)
        Sheet.Bottleneck = AllLayers[Index];
    for (Layer L : AllLayers)
      layer(Root, L);
    evidence(Root);
    for (Question Q : AllQuestions)
      if (const Value *V = given(Root, spelling(Q)))
        Sheet.Answers[Q] = Check.flag(*V);
    Sheet.FixedSubset = statement(Root, "fixed-subset");
    Sheet.ErrorGuarantee = statement(Root, "error-guarantee");
    if (const Value *V = given(Root, "risks"))
      for (const Value &Risk : Check.items(*V))
        Sheet.Risks.push_back(Check.text(Risk));
    Sheet.Owner = text(Root, "owner");
    Sheet.NextStep = text(Root, "next-step");
    if (llvm::Error Fault = Check.finish())
      return Fault;
    return std::move(Sheet);
  }

private:
  std::string text(const Value &Map, std::string_view Key) {
    const Value *V = given(Map, Key);
    if (!V || V->Is != Value::List)
      return V ? Check.text(*V) : "";
    std::string Joined;
    for (const Value &Item : V->Items)
      Joined += (Joined.empty() ? "" : ", ") + Check.text(Item);
    return Joined;
  }

  /// Text whose presence counts, so that `none` must not.
  std::string statement(const Value &Map, std::string_view Key) {
    std::string Text = text(Map, Key);
    bool Denies = llvm::is_contained({"none", "no", "false", "n/a", "missing",
                                      "unknown", "tbd", "todo", "-", "?"},
                                     llvm::StringRef(Text).lower());
    return Denies ? "" : Text;
  }

  std::optional<double> number(const Value &Map, std::string_view Key) {
    if (const Value *V = given(Map, Key))
      return Check.quantity(*V, parseNumber, "a number of zero or more");
    return std::nullopt;
  }

  std::optional<double> share(const Value &Map, std::string_view Key) {
    constexpr std::string_view Wanted =
        "a share from 0 to 1, such as `0.9` or `90%`";
    const Value *V = given(Map, Key);
    if (!V)
      return std::nullopt;
    double Read = Check.quantity(*V, parseShare, Wanted);
    if (Read > 1)
      Check.reject(*V, Wanted);
    return Read;
  }

  /// Only the ratios of the times count, so they need no unit.
  std::optional<double> time(const Value &Map) {
    const Value *V = given(Map, "time");
    if (!V)
      return std::nullopt;
    std::optional<double> Bare = parseNumber(V->Text);
    double Read =
        Bare
            ? *Bare
            : Check.quantity(*V, parseMilliseconds,
                             "a time of zero or more, such as `40` or `40 ms`");
    if (Read == 0)
      return Read;
    if (TimesAreBare.value_or(Bare.has_value()) != Bare.has_value())
      Check.fail(V->Where, "some times have a unit and some have none; give "
                           "one to all, or to none");
    TimesAreBare = Bare.has_value();
    return Read;
  }

  void layer(const Value &Root, Layer L) {
    Figures &Into = Sheet.Layers[L];
    const Value *Map = Root.find(spelling(L));
    Into.Where = Map ? Map->KeyPlace : Root.Where;
    if (!Map)
      return;
    if (L == Layer::C)
      Check.keys(*Map, {"deviation", "reference", "time", "register-use"});
    else if (L == Layer::M)
      Check.keys(*Map, {"deviation", "reference", "time"});
    else
      Check.keys(*Map, {"convergence", "time"});
    Into.Deviation = number(*Map, "deviation");
    Into.Reference = number(*Map, "reference");
    Into.Convergence = share(*Map, "convergence");
    Into.Time = time(*Map);
    if (L == Layer::C)
      Sheet.RegisterUse = share(*Map, "register-use");
  }

  void evidence(const Value &Root) {
    const Value *Map = given(Root, "evidence");
    if (!Map)
      return;
    Check.keys(*Map, namesUpTo(EvidenceKind::Precision));
    for (EvidenceKind K : AllEvidence)
      Sheet.Sources[K] = statement(*Map, spelling(K));
  }

  yaml::Checker Check;
  Worksheet Sheet;
  std::optional<bool> TimesAreBare;
};

} // namespace

llvm::Expected<Worksheet> parseWorksheet(std::string_view Text,
                                         const std::string &Path) {
  llvm::Expected<Value> Root = yaml::parse(Text, Path);
  if (!Root)
    return Root.takeError();
  return SheetReader().read(*Root);
}

std::string_view spelling(Layer L) {
  return std::array{"c", "m", "p"}[static_cast<size_t>(L)];
}

std::string_view spelling(OperatorKind K) {
  return std::array{"compute", "metadata", "view", "control-flow",
                    "light-elementwise"}[static_cast<size_t>(K)];
}

std::string_view spelling(Question Q) {
  return std::array{"dynamic-shapes", "unbounded-iteration", "true-dependence",
                    "aliasing"}[static_cast<size_t>(Q)];
}

std::string_view spelling(EvidenceKind K) {
  return std::array{"architecture", "profile",
                    "precision"}[static_cast<size_t>(K)];
}

} // namespace seamscan::review

#include "measure/base/Files.h"
#include "measure/planfile/Plan.h"
#include "measure/planfile/Yaml.h"

#include <algorithm>

namespace seamscan::measure {
namespace {

constexpr uint64_t LargestSize = 1'000'000'000'000'000;

template <typename Enum>
Enum enumerator(const YamlValue &Value, const Strings &Names, Enum Default) {
  auto Found = std::find(Names.begin(), Names.end(), Value.word(Names));
  return Found == Names.end() ? Default
                              : static_cast<Enum>(Found - Names.begin());
}

/// Ids and names become parts of file names.
std::string identifier(const YamlValue &Value) {
  std::string Name = Value.text();
  auto Fits = [](unsigned char C) {
    return std::isalnum(C) || C == '-' || C == '_';
  };
  if (Name.empty() || Name.size() > 40 ||
      !std::all_of(Name.begin(), Name.end(), Fits))
    Value.reject("`" + Name + "` must be 1 to 40 letters, digits, - or _");
  return Name;
}

std::string innerPath(const YamlValue &Value, const std::string &Path) {
  if (Value && !staysInside(Path))
    Value.reject("`" + Path + "` must be a relative path inside the tree");
  return Path;
}

std::string innerPath(const YamlValue &Value) {
  return innerPath(Value, Value.text("."));
}

/// The interpreter that the command itself names, if its first word is one.
std::string interpreterOf(const std::string &Command) {
  Strings Words = split(Command, " \t\n");
  bool Named = !Words.empty() && nameOf(Words[0]).starts_with("python") &&
               shellQuoted(Words[0]) == Words[0];
  return Named ? Words[0] : "python3";
}

Threshold readThreshold(const YamlValue &Value) {
  Value.allow(
      {"speedup", "of", "max-time", "max-host-memory", "max-device-memory"});
  return {Value["speedup"].number(),
          Value["of"].word({"call", "application"}) == "application",
          Value["max-time"].seconds(), Value["max-host-memory"].bytes(),
          Value["max-device-memory"].bytes()};
}

std::map<std::string, Excuse> readRoutes(const YamlValue &Value) {
  std::map<std::string, Excuse> Routes;
  Value.allow(routeNames());
  for (const std::string &Name : routeNames()) {
    YamlValue Route = Value[Name];
    Route.allow({"absent", "waived"});
    std::string Absent = Route["absent"].text(),
                Waived = Route["waived"].text();
    if (!Absent.empty() && !Waived.empty())
      Route.reject("a route is either `absent` or `waived`, not both");
    if (!Absent.empty() || !Waived.empty())
      Routes[Name] = {!Waived.empty(), Absent + Waived};
  }
  return Routes;
}

class Reader {
public:
  explicit Reader(Plan &Into) : P(Into), Folder(parentOf(Into.File)) {}

  void read(const YamlValue &Top) {
    if (YamlValue Version = Top.require("version");
        Version.text() != std::to_string(PlanVersion))
      Version.reject(concat("this is a plan of version ", Version.text(),
                            ", and this program reads version ", PlanVersion));
    Top.allow({"version", "project", "intent", "tree", "device", "objective",
               "budget", "workload", "seams"});
    P.Intent =
        Top["intent"].word({"optional", "unconditional", "no", "undecided"});
    YamlValue Tree = Top.require("tree").allow({"root", "pins", "exclude"});
    P.Root = file(Tree.require("root"));
    P.Pins = file(Tree["pins"]);
    P.Exclude = Tree["exclude"].texts();
    P.Project = Top["project"].text(nameOf(P.Root));
    P.Device = Top["device"].integer(0, 1023, 0);
    readObjective(Top["objective"]);
    readBudget(Top["budget"]);
    readWorkload(Top["workload"]);
    for (const YamlValue &Seam : Top.require("seams").items())
      P.Seams.push_back(readSeam(Seam));
    if (P.Seams.empty() || P.Seams.size() > MaxSeams)
      Top["seams"].reject(concat("a plan has from 1 to ", MaxSeams, " seams"));
  }

private:
  std::string file(const YamlValue &Value, const std::string &Written) {
    if (!Value)
      return "";
    P.Mentions.push_back({Value.offset(), Written, resolve(Written, Folder)});
    return P.Mentions.back().Resolved;
  }
  std::string file(const YamlValue &Value) { return file(Value, Value.text()); }

  void readObjective(const YamlValue &Value) {
    Value.allow(
        {"target", "memory-budget", "capacity-limited", "material-factor"});
    P.Goal = {Value["target"].seconds(), Value["memory-budget"].bytes(),
              Value["capacity-limited"].flag(),
              Value["material-factor"].number(P.Goal.MaterialFactor)};
    if (P.Goal.MaterialFactor < 1)
      Value["material-factor"].reject("`material-factor` must be at least 1");
  }

  void readBudget(const YamlValue &Value) {
    Value.allow(
        {"runs", "time-per-case", "timeout", "build-timeout", "capture"});
    Budget &B = P.Limits;
    B.Runs = Value["runs"].integer(1, 100, B.Runs);
    B.SecondsPerCase = Value["time-per-case"].seconds(B.SecondsPerCase);
    B.TimeoutSeconds = Value["timeout"].seconds(B.TimeoutSeconds);
    B.BuildSeconds = Value["build-timeout"].seconds(B.BuildSeconds);
    B.CaptureBytes = Value["capture"].bytes(B.CaptureBytes);
    if (B.TimeoutSeconds == 0 || B.BuildSeconds == 0 || B.CaptureBytes == 0)
      Value.reject(
          "`timeout`, `build-timeout` and `capture` must be more than 0");
  }

  void readWorkload(const YamlValue &Value) {
    Value.allow({"command", "folder", "env", "python", "python-path", "build",
                 "data", "representative", "size", "sweep"});
    Workload &W = P.Work;
    if (YamlValue Command = Value["command"]; Command.isList()) {
      Strings Words = Command.texts();
      std::transform(Words.begin(), Words.end(), Words.begin(), shellQuoted);
      W.Command = join(Words, " ");
    } else {
      W.Command = Command.text();
    }
    W.Folder = innerPath(Value["folder"]);
    W.Variables = Value["env"].textMap();
    W.Python = Value["python"].text(interpreterOf(W.Command));
    for (const YamlValue &Entry : Value["python-path"].items())
      W.PythonPath.push_back(innerPath(Entry));
    W.Build = Value["build"].text();
    for (const YamlValue &Entry : Value["data"].items()) {
      Entry.allow({"path", "as"});
      W.Data.push_back({resolve(Entry.require("path").text(), Folder),
                        innerPath(Entry.require("as"))});
    }
    if (Value["representative"])
      W.Representative = Value["representative"].flag();
    W.Size = Value["size"].integer(1, LargestSize, 0);
    for (const YamlValue &Entry : Value["sweep"].items())
      W.Sweep.push_back(Entry.integer(1, LargestSize, 1));
    if (!Value["sweep"])
      for (uint64_t Size : {W.Size / 100, W.Size / 10})
        if (Size)
          W.Sweep.push_back(Size);
    if (W.Size && !W.Sweep.empty())
      W.Sweep.push_back(W.Size);
    std::sort(W.Sweep.begin(), W.Sweep.end());
    W.Sweep.erase(std::unique(W.Sweep.begin(), W.Sweep.end()), W.Sweep.end());
    bool Sized = contains(W.Command, "{size}");
    if (!Sized && !W.Command.empty() && (W.Size || !W.Sweep.empty()))
      Value["command"].reject("`size` and `sweep` need {size} in the command");
  }

  Comparison readComparison(const YamlValue &Value, const PlannedSeam &Seam) {
    Value.allow({"output", "file", "printed", "by", "relative", "absolute",
                 "predicate", "dtype"});
    Comparison C;
    if (!!Value["output"] + !!Value["file"] + !!Value["printed"] != 1)
      Value.reject("a comparison needs one of `output`, `file` and `printed`");
    if (Value["output"] && !Seam.IsPython)
      Value.reject("a C++ seam is compared by `file` or `printed`");
    C.Source = Value["file"]      ? OutputSource::File
               : Value["printed"] ? OutputSource::Printed
                                  : OutputSource::Value;
    C.Name =
        Value["output"].text() + Value["printed"].text() + Value["file"].text();
    if (Value["file"])
      innerPath(Value["file"],
                P.Work.Folder + "/" + innerPath(Value["file"], C.Name));
    C.By = enumerator(Value.require("by"), compareByNames(), CompareBy::Exact);
    C.Relative = Value["relative"].number();
    C.Absolute = Value["absolute"].number();
    if ((C.By == CompareBy::Tolerance) !=
        (Value["relative"] || Value["absolute"]))
      Value.reject("`by: tolerance` goes with `relative`, `absolute` or both");
    if ((C.By == CompareBy::Predicate) != !!Value["predicate"])
      Value.reject("`by: predicate` goes with `predicate`");
    std::string Predicate = Value["predicate"].text();
    if (Value["predicate"] && C.Source == OutputSource::Value) {
      size_t Colon = Predicate.rfind(':');
      if (Colon == std::string::npos)
        Value["predicate"].reject("`predicate` must be FILE.py:FUNCTION");
      C.PredicateFunction = Predicate.substr(Colon + 1);
      Predicate = Predicate.substr(0, Colon);
    }
    C.PredicateFile = file(Value["predicate"], Predicate);
    C.Dtype = Value["dtype"].word({"float32", "float64"});
    if (Value["dtype"] && !Value["file"])
      Value.reject("`dtype` goes with `file`");
    if (C.By == CompareBy::Set && contains(Seam.Contractual, "order"))
      Value.reject("`by: set` ignores order, which is listed as contractual");
    return C;
  }

  Variant readVariant(const YamlValue &Value, const PlannedSeam &Seam) {
    Value.allow(
        {"name", "kind", "patch", "timer", "route", "env", "gpu", "generated"});
    Variant V;
    V.Name = identifier(Value.require("name"));
    V.Kind = enumerator(Value.require("kind"), variantKindNames(),
                        VariantKind::InProject);
    if (V.Name == "baseline" || V.Kind == VariantKind::Baseline)
      Value.reject("`baseline` stands for the present code, not for a variant");
    for (const Variant &Earlier : Seam.Variants)
      if (Earlier.Name == V.Name)
        Value.reject("two variants are named `" + V.Name + "`");
    V.Patch = file(Value.require("patch"));
    V.TimerPatch = file(Value["timer"]);
    if (Value["timer"] && Seam.IsPython)
      Value["timer"].reject("only a C++ seam has a `timer`");
    V.Route = Value["route"].word(routeNames());
    if (!V.Route.empty() && V.Kind != VariantKind::InProject)
      Value["route"].reject("only an in-project variant has a `route`");
    V.Variables = Value["env"].textMap();
    V.Gpu = Value["gpu"].flag(Seam.Gpu) || V.Kind == VariantKind::Warp;
    V.Generated = Value["generated"].flag();
    return V;
  }

  static Function readBoundary(const YamlValue &Value, const Function &Own) {
    if (!Value)
      return Own;
    std::string Text = Value.text();
    size_t Colon = Text.find(':');
    if (Colon == std::string::npos || Colon + 1 == Text.size())
      Value.reject("`boundary` must be FILE:FUNCTION");
    return {innerPath(Value, Text.substr(0, Colon)), Text.substr(Colon + 1)};
  }

  PlannedSeam readSeam(const YamlValue &Value) {
    Value.allow({"id", "path", "function", "line", "patterns", "finding",
                 "contract", "gpu", "boundary", "timer", "hypothesis",
                 "threshold", "compare", "contractual", "oracle", "routes",
                 "variants"});
    PlannedSeam S;
    S.Id = identifier(Value.require("id"));
    for (const PlannedSeam &Earlier : P.Seams)
      if (Earlier.Id == S.Id)
        Value.reject("two seams have the id `" + S.Id + "`");
    S.Where = {innerPath(Value.require("path")),
               Value.require("function").text()};
    S.Line = Value["line"].integer(1, UINT32_MAX, 0);
    S.Patterns = Value["patterns"].texts();
    S.Finding = Value["finding"].text();
    S.Contract = Value["contract"]
                     .allow({"device", "dtype", "shape", "size", "frequency",
                             "lifetime", "gradients", "packaging"})
                     .textMap();
    S.Gpu = Value["gpu"].flag();
    S.Boundary = readBoundary(Value["boundary"], S.Where);
    S.IsPython = S.Boundary.Path.ends_with(".py");
    S.TimerPatch = file(Value["timer"]);
    S.Hypothesis = Value["hypothesis"].text();
    S.Accept = readThreshold(Value["threshold"]);
    for (const YamlValue &Entry : Value["contractual"].items())
      S.Contractual.push_back(Entry.word(contractualNames()));
    for (const YamlValue &Entry : Value["compare"].items())
      S.Comparisons.push_back(readComparison(Entry, S));
    S.Routes = readRoutes(Value["routes"]);
    for (const YamlValue &Entry : Value["variants"].items())
      S.Variants.push_back(readVariant(Entry, S));
    const Variant *Reference = S.first(VariantKind::Oracle);
    S.Oracle = Value["oracle"].text(Reference ? Reference->Name : "");
    auto IsOracle = [&](const Variant &V) {
      return V.Name == S.Oracle && V.Kind != VariantKind::Stub &&
             V.Kind != VariantKind::Warp;
    };
    if (!S.Oracle.empty() &&
        std::none_of(S.Variants.begin(), S.Variants.end(), IsOracle))
      Value["oracle"].reject("`oracle` must name a variant of the kind "
                             "`oracle` or `in-project`");
    return S;
  }

  Plan &P;
  std::string Folder;
};

} // namespace

Result<Plan> readPlan(const std::string &File) {
  Plan P;
  P.File = resolve(File);
  Result<std::string> Text = readFile(File);
  if (!Text)
    return Text.error();
  P.Text = Text->starts_with("\xEF\xBB\xBF") ? Text->substr(3) : *Text;
  Result<YamlValue> Top = YamlValue::parse(P.Text, File);
  if (!Top)
    return Top.error();
  Reader(P).read(*Top);
  if (Failure Problem = Top->problem())
    return *Problem;
  return P;
}

} // namespace seamscan::measure

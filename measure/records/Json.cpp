#include "measure/records/Json.h"

#include "measure/records/Fields.h"

#include <nlohmann/json.hpp>

namespace seamscan::measure {
namespace {

using Json = nlohmann::ordered_json;

constexpr const char *EvaluationSchema = "seamscan-evaluation/v1";
constexpr const char *CaseSchema = "seamscan-case/v1";

template <typename T>
concept Scalar = std::is_arithmetic_v<T> || std::is_same_v<T, std::string>;
template <typename T>
concept Optional = requires(T V) { V.has_value(); };
template <typename T>
concept Mapping = requires { typename T::mapped_type; };
template <typename T>
concept Listing = requires(T V) { V.emplace_back(); };

/// Leaves out each member that is zero, false or empty.
struct JsonWriter {
  Json Object = Json::object();

  template <typename T> static Json encode(const T &Value) {
    if constexpr (Scalar<T>) {
      return Value;
    } else if constexpr (std::is_enum_v<T>) {
      return namesOf(Value)[static_cast<size_t>(Value)];
    } else if constexpr (Optional<T>) {
      return Value ? encode(*Value) : Json();
    } else if constexpr (Mapping<T>) {
      Json Entries = Json::object();
      for (const auto &[Name, Entry] : Value)
        Entries[Name] = encode(Entry);
      return Entries;
    } else if constexpr (Listing<T>) {
      Json Items = Json::array();
      for (const auto &Item : Value)
        Items.push_back(encode(Item));
      return Items;
    } else {
      JsonWriter Members;
      // The list of fields is shared with reading; this changes nothing.
      fields(Members, const_cast<T &>(Value));
      return Members.Object;
    }
  }

  template <typename T>
  JsonWriter &operator()(const char *Key, const T &Value) {
    if constexpr (Scalar<T>)
      if (Value == T{})
        return *this;
    if (Json Encoded = encode(Value);
        Optional<T> ? !Encoded.is_null() : !Encoded.empty())
      Object[Key] = std::move(Encoded);
    return *this;
  }
};

/// Ignores keys that it does not know, which a later release may have added.
struct JsonReader {
  const Json &Object;

  template <typename T> static void decode(const Json &From, T &Value) {
    if constexpr (Scalar<T>) {
      From.get_to(Value);
    } else if constexpr (std::is_enum_v<T>) {
      Strings Names = namesOf(Value);
      auto At = std::find(Names.begin(), Names.end(), From.get<std::string>());
      Value = static_cast<T>(At == Names.end() ? 0 : At - Names.begin());
    } else if constexpr (Optional<T>) {
      decode(From, Value.emplace());
    } else if constexpr (Mapping<T>) {
      for (const auto &Entry : From.items())
        decode(Entry.value(), Value[Entry.key()]);
    } else if constexpr (Listing<T>) {
      for (const Json &Item : From)
        decode(Item, Value.emplace_back());
    } else {
      JsonReader Members{From};
      fields(Members, Value);
    }
  }

  template <typename T> JsonReader &operator()(const char *Key, T &Value) {
    if (auto Found = Object.find(Key); Found != Object.end())
      decode(*Found, Value);
    else if constexpr (Scalar<T>)
      Value = T{};
    return *this;
  }
};

std::string dumped(const Json &Value) {
  return Value.dump(1, ' ', false, Json::error_handler_t::replace) + "\n";
}

template <typename T>
Result<T> parsed(const std::string &Text, const std::string &Schema) {
  try {
    Json Document = Json::parse(Text);
    if (Document.value("schema", "") != Schema)
      return Error{"it is not a record of the schema " + Schema};
    T Value;
    JsonReader::decode(Document, Value);
    return Value;
  } catch (const Json::exception &Thrown) {
    return Error{Thrown.what()};
  }
}

/// For programs that would rather not work the figures out from the runs.
Json summaryOf(const Figures &F) {
  Json Summary{{"calls", F.Calls}};
  for (const auto &[Key, Times] : {std::pair{"call_seconds", &F.PerCall},
                                   {"first_call_seconds", &F.FirstCall},
                                   {"total_seconds", &F.Total},
                                   {"application_seconds", &F.Application},
                                   {"share", &F.Share}})
    if (!Times->empty())
      Summary[Key] = {{"median", Times->median()},
                      {"least", Times->least()},
                      {"most", Times->most()}};
  JsonWriter Rest{std::move(Summary)};
  Rest("host_peak_bytes", F.HostPeak)("device_peak_bytes", F.DevicePeak);
  return Rest("device_work", F.Work).Object;
}

} // namespace

std::string evaluationJson(const Evaluation &Whole) {
  Json Record{{"schema", EvaluationSchema}};
  Record.update(JsonWriter::encode(Whole));
  return dumped(Record);
}

std::string caseJson(const Evaluation &Whole, const Case &Part) {
  Json Record{{"schema", CaseSchema}, {"env", JsonWriter::encode(Whole.Env)}};
  for (const SeamOutcome &Seam : Whole.Seams)
    if (Figures F = figuresOf(Part, Seam.Planned.Id); F.Calls)
      Record["figures"][Seam.Planned.Id] = summaryOf(F);
  Record.update(JsonWriter::encode(Part));
  return dumped(Record);
}

std::string stagesJson(const Evaluation &Whole) {
  constexpr double Mebibyte = 1 << 20;
  const Case &Baseline = Whole.timing("", BaselineCase, Whole.Size);
  Json Table{{"schema", "seamscan-stages/v1"},
             {"env", JsonWriter::encode(Whole.Env)},
             {"total_ms", wallTimes(Baseline, Mode::Time).median() * 1000},
             {"stages", Json::array()}};
  // A table that states its objective counts as declared representative.
  if (Whole.Representative) {
    Table["objective"] = {{"metric", Whole.Goal.CapacityLimited
                                         ? "peak_memory"
                                         : "application_latency"}};
    if (Whole.Goal.TargetSeconds > 0)
      Table["objective"]["target_ms"] = Whole.Goal.TargetSeconds * 1000;
  }
  for (const SeamOutcome &Seam : Whole.Seams) {
    Figures F = figuresOf(Baseline, Seam.Planned.Id);
    const Function &Timed = Seam.Planned.Boundary;
    if (F.Share.empty())
      continue;
    Table["stages"].push_back({{"name", Timed.Name},
                               {"path", Timed.Path},
                               {"latency_ms", F.Total.median() * 1000}});
    if (!F.HostPeak)
      continue;
    // A name that is taken leaves the memory in the stage itself.
    Json &Memory =
        Table.contains(Timed.Name) ? Table["stages"].back() : Table[Timed.Name];
    Memory["peak_memory_mib"] =
        static_cast<double>(std::max(F.HostPeak, F.DevicePeak)) / Mebibyte;
    if (Whole.Goal.MemoryBudgetBytes > 0 && !Whole.Goal.CapacityLimited)
      Memory["memory_budget_mib"] = Whole.Goal.MemoryBudgetBytes / Mebibyte;
  }
  return dumped(Table);
}

std::string probeJson(const Host &Env, const Probe &Costs) {
  return dumped({{"schema", "seamscan-probe/v1"},
                 {"env", JsonWriter::encode(Env)},
                 {"probe", JsonWriter::encode(Costs)}});
}

Result<Evaluation> parseEvaluation(const std::string &Text) {
  return parsed<Evaluation>(Text, EvaluationSchema);
}

Result<Case> parseCase(const std::string &Text) {
  return parsed<Case>(Text, CaseSchema);
}

Result<ProcessRun> parseFacts(const std::string &Text) {
  return parsed<ProcessRun>(Text, "");
}

bool hasEnv(const std::string &Text) {
  return Json::parse(Text, nullptr, false).contains("env");
}

std::string requestJson(const Request &Asked) {
  Json Seams = Json::array();
  for (const PlannedSeam *Seam : Asked.Seams) {
    if (!Seam->IsPython)
      continue;
    Json Rules = Json::array();
    for (const Comparison &Rule : Seam->Comparisons)
      if (Rule.Source == OutputSource::Value)
        Rules.push_back(
            {{"output", Rule.Name},
             {"by", JsonWriter::encode(Rule.By)},
             {"relative", Rule.Relative},
             {"absolute", Rule.Absolute},
             {"predicate_file", Asked.PredicateBase + "/" + Rule.PredicateFile},
             {"predicate_function", Rule.PredicateFunction}});
    Seams.push_back(
        {{"id", Seam->Id},
         {"path", Seam->Boundary.Path},
         {"inside_decorators", contains(Asked.InsideDecorators, Seam->Id)},
         {"gradients", contains(Seam->Contractual, "gradients")},
         {"aliasing", contains(Seam->Contractual, "aliasing")},
         {"rules", Rules}});
  }
  Mode Kind = Asked.Kind == Mode::WarmUp ? Mode::Time : Asked.Kind;
  return dumped({{"mode", JsonWriter::encode(Kind)},
                 {"root", Asked.Root},
                 {"recording", Asked.Recording},
                 {"capture_budget", Asked.CaptureBudget},
                 {"capture_arguments", Asked.CaptureArguments},
                 {"seams", Seams}});
}

} // namespace seamscan::measure

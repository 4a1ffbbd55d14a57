// The two JSON formats: speedscope's, and the stage table.

#include "gates/profile/Profile.h"

#include "lib/config/Quantity.h"

#include "llvm/ADT/StringRef.h"

#include <nlohmann/json.hpp>

using llvm::StringRef;
using nlohmann::json;

namespace seamscan::gates {
namespace {

constexpr double MiB = 1 << 20;

/// The member whose key is Key in any letter case, or null.
const json &member(const json &Object, StringRef Key) {
  static const json Null;
  if (!Object.is_object())
    return Null;
  if (auto Exact = Object.find(Key.str()); Exact != Object.end())
    return *Exact;
  for (auto At = Object.begin(); At != Object.end(); ++At)
    if (Key.equals_insensitive(StringRef(At.key()).trim()))
      return *At;
  return Null;
}

std::string text(const json &Value) {
  return Value.is_string() ? Value.get<std::string>() : "";
}

class Reader {
public:
  llvm::Expected<Profile> run(const json &Root) {
    if (!member(Root, "profiles").is_null() &&
        !member(Root, "shared").is_null())
      speedscope(Root);
    else if (!member(Root, "stages").is_null())
      table(Root);
    else
      fail("its format is unknown: it is JSON with neither speedscope's "
           "`shared` and `profiles` nor a stage table's `stages`");
    if (!Fault.empty())
      return llvm::createStringError(Fault);
    return std::move(Read);
  }

private:
  void fail(const std::string &Cause) {
    if (Fault.empty())
      Fault = Cause;
  }

  const json &list(const json &Object, StringRef Key) {
    static const json Empty = json::array();
    const json &Value = member(Object, Key);
    if (Value.is_array())
      return Value;
    fail("`" + Key.str() + "` is missing or is not a list");
    return Empty;
  }

  double weight(const json &Value) {
    if (Value.is_number() && Value.get<double>() >= 0)
      return Value.get<double>();
    fail("a weight or time is not a number of zero or more");
    return 0;
  }

  uint32_t frameIndex(const json &Value) {
    if (Value.is_number_unsigned() && Value.get<size_t>() < Read.Frames.size())
      return Value.get<uint32_t>();
    fail("a sample refers to a frame that is not in `shared.frames`");
    return 0;
  }

  void speedscope(const json &Root) {
    Read.Format = ProfileFormat::Speedscope;
    for (const json &F : list(member(Root, "shared"), "frames")) {
      const json &Line = member(F, "line");
      Read.Frames.push_back(
          {text(member(F, "name")), text(member(F, "file")),
           Line.is_number_unsigned() ? Line.get<uint32_t>() : 0});
    }
    const json &Threads = list(Root, "profiles");
    for (const json &Thread : Threads) {
      std::string Unit = text(member(Thread, "unit"));
      if (Unit == "bytes")
        fail("it measures bytes allocated, not time");
      std::optional<double> Ms = parseMilliseconds("1 " + Unit);
      if (&Thread != &Threads.front() && Read.Timed != Ms.has_value())
        fail("its threads mix times with counts of samples");
      Read.Timed = Ms.has_value();

      size_t First = Read.Stacks.size();
      if (text(member(Thread, "type")) == "evented")
        events(Thread);
      else
        samples(Thread);
      double Sum = 0;
      for (size_t I = First; I < Read.Stacks.size(); ++I)
        Sum += Read.Stacks[I].Weight *= Ms.value_or(1);
      Read.Total += Sum;
      if (Threads.size() > 1)
        Read.LongestThread = std::max(Read.LongestThread, Sum);
    }
  }

  void samples(const json &Thread) {
    const json &Samples = list(Thread, "samples");
    const json &Weights = list(Thread, "weights");
    if (Samples.size() != Weights.size())
      return fail("it has " + std::to_string(Samples.size()) + " samples but " +
                  std::to_string(Weights.size()) + " weights");
    for (size_t I = 0; I < Samples.size(); ++I) {
      Stack S{.Weight = weight(Weights[I])};
      for (const json &Index : Samples[I])
        S.Frames.push_back(frameIndex(Index));
      if (I > 0 && Read.Stacks.back().Frames == S.Frames)
        Read.Stacks.back().Weight += S.Weight;
      else
        Read.Stacks.push_back(std::move(S));
    }
  }

  void events(const json &Thread) {
    std::vector<uint32_t> Open;
    double Last = 0;
    for (const json &Event : list(Thread, "events")) {
      double At = weight(member(Event, "at"));
      uint32_t Index = frameIndex(member(Event, "frame"));
      bool Opens = text(member(Event, "type")) == "O";
      if (At < Last || (!Opens && (Open.empty() || Open.back() != Index)))
        return fail("its events are out of order");
      if (!Open.empty() && At > Last)
        Read.Stacks.push_back({Open, At - Last});
      Last = At;
      if (Opens)
        Open.push_back(Index);
      else
        Open.pop_back();
    }
    if (!Open.empty())
      fail("it is truncated: a frame is opened and never closed");
  }

  /// A number in the key's own unit, or text with a unit that Parse reads and
  /// Scale turns the key's into.
  std::optional<double>
  quantity(const json &Object, StringRef Key, const std::string &Of,
           std::optional<double> (*Parse)(std::string_view), double Scale = 1) {
    const json &Value = member(Object, Key);
    if (Value.is_null())
      return std::nullopt;
    if (Value.is_number() && Value.get<double>() >= 0)
      return Value.get<double>() * Scale;
    if (std::optional<double> Bare = parseNumber(text(Value)))
      return *Bare * Scale;
    if (std::optional<double> WithUnit = Parse(text(Value)))
      return WithUnit;
    fail("`" + Key.str() + "`" + Of + " is not a number of zero or more");
    return std::nullopt;
  }

  void table(const json &Root) {
    Read.Format = ProfileFormat::StageTable;
    Read.Timed = true;
    Read.Total = quantity(Root, "total_ms", "", parseMilliseconds).value_or(0);
    if (Read.Total == 0)
      fail("a stage table needs a `total_ms` of more than zero");
    const json &Objective = member(Root, "objective");
    Read.MetricName = text(member(Objective, "metric"));
    Read.TargetMs = quantity(Objective, "target_ms", "", parseMilliseconds);
    Read.Representative = !Read.MetricName.empty() || Read.TargetMs;

    for (const json &Stage : list(Root, "stages")) {
      Frame F{StringRef(text(member(Stage, "name"))).trim().str()};
      if (F.Name.empty())
        fail("stage " + std::to_string(Read.Frames.size() + 1) +
             " has no `name`");
      std::string Of = " of stage `" + F.Name + "`";
      auto Latency = quantity(Stage, "latency_ms", Of, parseMilliseconds);
      if (!Latency)
        fail("`latency_ms`" + Of + " is missing");
      else if (*Latency > Read.Total)
        fail("`latency_ms`" + Of + " is more than `total_ms`");
      F.Path = text(member(Stage, "path"));
      F.Weight = F.Self = Latency.value_or(0);

      auto Memory = [&](StringRef Key) {
        auto Own = quantity(Stage, Key, Of, parseBytes, MiB);
        return Own ? Own
                   : quantity(member(Root, F.Name), Key, Of, parseBytes, MiB);
      };
      F.PeakBytes = Memory("peak_memory_mib");
      F.BudgetBytes = Memory("memory_budget_mib");
      if (F.BudgetBytes == 0.0)
        fail("`memory_budget_mib`" + Of + " is zero");
      Read.Frames.push_back(std::move(F));
    }
  }

  Profile Read;
  std::string Fault;
};

} // namespace

llvm::Expected<Profile> parseJsonProfile(std::string_view Text) {
  json Root;
  try {
    Root = json::parse(Text, nullptr, /*allow_exceptions=*/true,
                       /*ignore_comments=*/true);
  } catch (const json::parse_error &Fault) {
    StringRef Before = StringRef(Text).take_front(Fault.byte);
    std::string Line = std::to_string(Before.rtrim().count('\n') + 1);
    if (Fault.byte > StringRef(Text).rtrim().size())
      return llvm::createStringError(
          "it is truncated: the JSON stops short on line " + Line);
    return llvm::createStringError(
        "its JSON is invalid on line " + Line + ": " +
        StringRef(Fault.what()).split(" - ").second.split(';').first);
  } catch (const json::out_of_range &) {
    return llvm::createStringError("its JSON has a number that is too large");
  }
  return Reader().run(Root);
}

} // namespace seamscan::gates

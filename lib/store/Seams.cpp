#include "lib/store/Seams.h"

#include <bit>
#include <tuple>

namespace seamscan::store {
namespace {

// A binding must name every member, so a record that gains one stops compiling
// here, where a list of `S.Member` would silently drop it from the cache.
#define SEAMSCAN_MEMBERS(Record, ...)                                          \
  template <typename T>                                                        \
    requires std::is_same_v<std::remove_const_t<T>, Record>                    \
  auto membersOf(T &Value) {                                                   \
    auto &[__VA_ARGS__] = Value;                                               \
    return std::tie(__VA_ARGS__);                                              \
  }
SEAMSCAN_MEMBERS(Place, Path, Line, Column, EndLine, EndColumn, Cell, CellLine)
SEAMSCAN_MEMBERS(Evidence, Where, Text)
SEAMSCAN_MEMBERS(Claim, Text, Known, From)
SEAMSCAN_MEMBERS(Contract, Fields)
SEAMSCAN_MEMBERS(Verdict, Status, Reason, From, Settle)
SEAMSCAN_MEMBERS(SourceFacts, DenseCalls, Irregular, Unresolved, Transfers,
                 RunsOn, RunsOnPath, Kernels, Drivers)
SEAMSCAN_MEMBERS(Cost, Share, Milliseconds, From)
SEAMSCAN_MEMBERS(FunctionPlace, Name, Where)
SEAMSCAN_MEMBERS(WarpFit, Blockers, Hazards)
SEAMSCAN_MEMBERS(Seam, Id, Where, Region, Function, Lang, Patterns, Rule, Sure,
                 IsScored, Part, GpuVersion, Message, Notes, CallPath,
                 Baselines, Terms, Facts, Warp, Gates, Standing, Abort,
                 Measured)
#undef SEAMSCAN_MEMBERS

template <typename T> void encode(Writer &Out, const T &Value) {
  if constexpr (std::is_same_v<T, std::string>) {
    Out.text(Value);
  } else if constexpr (std::is_same_v<T, double>) {
    Out.number(std::bit_cast<uint64_t>(Value));
  } else if constexpr (std::is_scalar_v<T>) {
    Out.number(static_cast<uint64_t>(Value));
  } else if constexpr (requires { Value.has_value(); }) {
    Out.number(Value ? 1 : 0);
    if (Value)
      encode(Out, *Value);
  } else if constexpr (requires { Value.size(); }) {
    Out.number(Value.size());
    for (const auto &Item : Value)
      encode(Out, Item);
  } else {
    std::apply([&](const auto &...Member) { (encode(Out, Member), ...); },
               membersOf(Value));
  }
}

template <typename T> void decode(Reader &In, T &Value) {
  if constexpr (std::is_same_v<T, std::string>) {
    Value = In.text();
  } else if constexpr (std::is_same_v<T, double>) {
    Value = std::bit_cast<double>(In.number());
  } else if constexpr (std::is_scalar_v<T>) {
    Value = static_cast<T>(In.number());
  } else if constexpr (requires { Value.has_value(); }) {
    if (In.number() != 0)
      decode(In, Value.emplace());
  } else if constexpr (requires { Value.size(); }) {
    [[maybe_unused]] uint32_t Count = In.count();
    if constexpr (requires { Value.resize(Count); })
      Value.resize(Count);
    for (auto &Item : Value)
      decode(In, Item);
  } else {
    std::apply([&](auto &...Member) { (decode(In, Member), ...); },
               membersOf(Value));
  }
}

} // namespace

void writeSeams(Writer &Out, std::span<const Seam> Seams) {
  encode(Out, Seams);
}

std::vector<Seam> readSeams(Reader &In) {
  std::vector<Seam> Seams;
  decode(In, Seams);
  return Seams;
}

} // namespace seamscan::store

// Gate E: a stated policy forbids something that Warp needs. What a project
// happens to depend on never fires it.

#include "gates/Gates.h"

#include "llvm/ADT/StringExtras.h"

namespace seamscan::gates {
namespace {

constexpr std::string_view Topic = "what policy forbids";

std::string entry(const std::vector<Obligation> &Forbidden) {
  std::vector<std::string_view> Names;
  Names.reserve(Forbidden.size());
  for (Obligation O : Forbidden)
    Names.push_back(spelling(O));
  return "forbids: [" + llvm::join(Names, ", ") + "]";
}

std::string meaning(const std::vector<Obligation> &Forbidden) {
  std::vector<std::string> Names;
  Names.reserve(Forbidden.size());
  for (Obligation O : Forbidden)
    Names.emplace_back(
        O == Obligation::RuntimeCompilation     ? "run-time compilation"
        : O == Obligation::CompiledDependencies ? "compiled dependencies"
                                                : "a writable kernel cache");
  return Names.empty() ? "nothing that Warp needs" : joinWithAnd(Names);
}

} // namespace

Verdict judgeObligations(const Case &C) {
  Fact<std::vector<Obligation>> Forbids = C.stated(
      &Statement::Forbids, entry,
      [](const std::vector<Obligation> &List) { return List.empty(); });
  if (Forbids.contested())
    return contradiction(Topic, Forbids.From);
  if (Forbids.Value)
    return {Forbids.Value->empty() ? GateStatus::Clear : GateStatus::Fired,
            "policy forbids " + meaning(*Forbids.Value) + " (" +
                citation(Forbids.From[0].Where) + ": " + Forbids.From[0].Text +
                ")",
            Forbids.From};

  std::vector<Evidence> Bans;
  for (const prose::Reading &R : C.Known.Binding)
    if (R.forbids())
      Bans.push_back(R.quoted());
  if (!Bans.empty()) {
    std::vector<Evidence> Permits = C.documented(prose::Says::Permitted);
    if (Permits.empty())
      return {GateStatus::Fired,
              citation(Bans[0].Where) + " states " + Bans[0].Text, Bans};
    llvm::append_range(Bans, Permits);
    return contradiction(Topic, Bans);
  }

  // The question names the obligations, so a yes accepts them; but a general
  // yes does not repeal a policy that names one.
  std::optional<Intent> Answer = C.Known.Answer;
  if (Answer == Intent::Optional || Answer == Intent::Unconditional) {
    std::string Flag = "`--intent " + std::string(spelling(*Answer)) + "`";
    return {GateStatus::Clear,
            "Warp's obligations are accepted (" + Flag + ")",
            {{{}, Flag}}};
  }
  return {GateStatus::Open,
          "nothing states whether a policy forbids compiled dependencies, "
          "run-time compilation or a writable kernel cache",
          {},
          "statements: [{forbids: []}]"};
}

} // namespace seamscan::gates

// Gate A: it is stated that no NVIDIA-only path is acceptable. The flag
// outranks `.seamscan.yaml`, which outranks context documents. Nothing in the
// source can fire it.

#include "gates/Gates.h"

namespace seamscan::gates {
namespace {

constexpr std::string_view Topic = "whether an NVIDIA-only path is acceptable";

bool permits(Deployment D) {
  return D == Deployment::NvidiaOptional || D == Deployment::Nvidia;
}

std::string meaning(Deployment D) {
  switch (D) {
  case Deployment::CpuOnly:
    return "production is CPU-only";
  case Deployment::VendorParity:
    return "production must keep parity across vendors";
  case Deployment::NonNvidia:
    return "production must stay on hardware other than NVIDIA's";
  case Deployment::NvidiaOptional:
    return "an optional NVIDIA backend is acceptable";
  case Deployment::Nvidia:
    return "an NVIDIA-only path is acceptable";
  }
  return {};
}

Verdict fromFlag(Intent Answer) {
  std::string Flag = "`--intent " + std::string(spelling(Answer)) + "`";
  std::string Fact =
      Answer == Intent::Optional        ? meaning(Deployment::NvidiaOptional)
      : Answer == Intent::Unconditional ? meaning(Deployment::Nvidia)
      : Answer == Intent::No ? "an NVIDIA-only path is not acceptable"
                             : "it is undecided " + std::string(Topic);
  bool Refused = Answer == Intent::No || Answer == Intent::Undecided;
  return {Refused ? GateStatus::Fired : GateStatus::Clear,
          Fact + " (" + Flag + ")",
          {{{}, Flag}}};
}

} // namespace

Verdict judgeDeployment(const Case &C) {
  if (C.Known.Answer)
    return fromFlag(*C.Known.Answer);

  Fact<Deployment> Target = C.stated(
      &Statement::Target,
      [](Deployment D) { return "deployment: " + std::string(spelling(D)); },
      permits);
  if (Target.contested())
    return contradiction(Topic, Target.From);
  if (Target.Value)
    return {permits(*Target.Value) ? GateStatus::Clear : GateStatus::Fired,
            meaning(*Target.Value) + " (" + citation(Target.From[0].Where) +
                ": " + Target.From[0].Text + ")",
            Target.From};

  std::vector<Evidence> Refusals = C.documented(prose::Says::NoNvidia);
  std::vector<Evidence> Permits = C.documented(prose::Says::Permitted);
  if (!Permits.empty()) {
    // Leave to add an NVIDIA path cannot stand with a ban on what it needs.
    for (const prose::Reading &R : C.Known.Binding)
      if (R.forbids())
        Refusals.push_back(R.quoted());
    if (Refusals.empty())
      return {GateStatus::Clear,
              citation(Permits[0].Where) + " states " + Permits[0].Text,
              Permits};
    Permits.insert(Permits.end(), Refusals.begin(), Refusals.end());
    return contradiction(Topic, Permits);
  }
  if (!Refusals.empty())
    return {GateStatus::Fired,
            citation(Refusals[0].Where) + " states " + Refusals[0].Text,
            Refusals};

  return {GateStatus::Open,
          "nothing states " + std::string(Topic),
          {},
          "--intent optional|unconditional|no, or statements: [{deployment: "
          "nvidia-optional}]"};
}

} // namespace seamscan::gates

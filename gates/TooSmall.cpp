// Gate F: representative evidence shows that, with the stage free, every
// resource that its patterns consume is immaterial. The reason shows the sums.

#include "gates/Gates.h"

#include "lib/config/Quantity.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

namespace seamscan::gates {
namespace {

/// Of the memory budget.
constexpr double MaterialMemory = 0.05;

/// The stated objective, as it bears on one seam in one profile.
struct Objective {
  std::string MetricName = "run time";
  std::vector<double> TargetsMs;
  std::optional<double> BudgetBytes;
  bool HasRate = false;
  /// Memory is what is to be won, so no peak is too small to matter.
  bool CapacityLimited = false;
  std::vector<Evidence> From;
};

std::string factor(double Speedup) {
  if (!std::isfinite(Speedup))
    return "without bound";
  // 1.049 must not read as the 1.05 that it is said to be under.
  double Hundredths = std::floor(Speedup * 100 + 1e-9);
  return (Speedup < 1.01 ? "1.01" : formatNumber(Hundredths / 100)) + "×";
}

class Judge {
public:
  Judge(const Case &C, const Costs &In, const Objective &Aim,
        std::span<const Seam *const> Standing)
      : C(C), In(In), Run(In.profile()), Aim(Aim), Standing(Standing),
        Stage(*In.of(C.Subject.Function)) {}

  Verdict verdict() const {
    std::string Sums = arithmetic(Stage.Weight, "a stage") + "; " + memory();
    Verdict V{.From = {In.cost(Stage).From}};
    llvm::append_range(V.From, Aim.From);
    auto Give = [&](GateStatus Status, const std::string &Why,
                    std::string Settle = {}) {
      V.Status = Status;
      V.Reason = Why + Sums;
      V.Settle = std::move(Settle);
      return V;
    };

    if (!Run.Representative)
      return Give(
          GateStatus::Open,
          Run.Path + " is not declared representative: ", "--representative");
    if (material(Stage.Weight) || memoryIsMaterial())
      return Give(GateStatus::Clear, "");
    if (std::optional<Evidence> Loop = materialDriver()) {
      V.From.push_back(*Loop);
      return Give(GateStatus::Clear,
                  "with the other small seams under the loop at " +
                      citation(Loop->Where) + ", " + Loop->Text + "; alone, ");
    }
    if (Aim.CapacityLimited)
      return Give(GateStatus::Clear, "the stated objective is memory, which a "
                                     "share of time cannot settle: ");
    if (auto [Why, Settle] = doubt(); !Why.empty())
      return Give(GateStatus::Open, Why + ": ", Settle);
    V.Status = GateStatus::Fired;
    V.Reason = arithmetic(Stage.Weight, "a stage") + ", and " + memory();
    return V;
  }

private:
  bool reachesTarget(double Weight) const {
    return Run.Timed && llvm::any_of(Aim.TargetsMs, [&](double Target) {
             return Run.Total > Target && Run.Total - Weight <= Target;
           });
  }

  double speedup(double Weight, double Whole) const {
    return Whole / std::max(Whole - Weight, 0.0);
  }

  bool material(double Weight) const {
    return speedup(Weight, Run.Total) >=
               C.Known.Settings.Limits.MaterialSpeedup ||
           reachesTarget(Weight);
  }

  /// With no pattern to say what it consumes, a seam answers for every
  /// resource that was measured.
  bool usesMemory() const {
    const std::vector<Pattern> &Patterns = C.Subject.Patterns;
    return Patterns.empty() ? Stage.PeakBytes.has_value()
                            : llvm::any_of(Patterns, consumesMemory);
  }

  /// Of two budgets, the tighter one keeps more seams.
  std::optional<double> budget() const {
    if (Aim.BudgetBytes && Stage.BudgetBytes)
      return std::min(*Aim.BudgetBytes, *Stage.BudgetBytes);
    return Aim.BudgetBytes ? Aim.BudgetBytes : Stage.BudgetBytes;
  }

  bool memoryIsMaterial() const {
    return usesMemory() && Stage.PeakBytes && budget() &&
           *Stage.PeakBytes >= MaterialMemory * *budget();
  }

  std::string arithmetic(double Weight, std::string_view What) const {
    Weight = std::min(Weight, Run.Total);
    double Speedup = speedup(Weight, Run.Total);
    std::string Text = std::string(What) + " of " + Run.amount(Weight) +
                       " in " + Run.amount(Run.Total) + " leaves " +
                       Run.amount(Run.Total - Weight) + ", " +
                       (std::isfinite(Speedup) ? "at most " : "a gain ") +
                       factor(Speedup) + ", ";
    std::vector<std::string> Targets;
    Targets.reserve(Aim.TargetsMs.size());
    for (double Target : Aim.TargetsMs)
      Targets.push_back("a " + formatMilliseconds(Target) + " target");
    Text += !Targets.empty() ? "against " + joinWithAnd(Targets)
            : Aim.HasRate    ? "against a target rate"
                             : "with no stated target";
    return Text + " (" + Aim.MetricName + " in " + Run.Path + ")";
  }

  std::string memory() const {
    std::optional<double> Budget = budget();
    std::string Stated =
        Budget ? "the " + formatBytes(*Budget) + " memory budget" : "";
    if (Stage.PeakBytes && Budget)
      return "its peak of " + formatBytes(*Stage.PeakBytes) + " is " +
             formatShare(*Stage.PeakBytes / *Budget) + " of " + Stated;
    if (!usesMemory())
      return "its patterns consume time, not " +
             (Budget ? Stated : "memory, for which no budget is stated");
    return Stage.PeakBytes ? "its peak of " + formatBytes(*Stage.PeakBytes) +
                                 " has no stated memory budget"
                           : "its peak memory is not measured";
  }

  /// A loop whose small seams, this one among them, are material together.
  std::optional<Evidence> materialDriver() const {
    for (const Place &Loop : C.Subject.Facts.Drivers) {
      double Weight = Stage.Weight;
      std::vector<const Costs::Stage *> Counted{&Stage};
      for (const Seam *Other : Standing) {
        if (!llvm::is_contained(Other->Facts.Drivers, Loop))
          continue;
        const Costs::Stage *Its = In.of(Other->Function);
        if (Its && !material(Its->Weight) &&
            !llvm::is_contained(Counted, Its)) {
          Counted.push_back(Its);
          Weight += Its->Weight;
        }
      }
      if (material(Weight))
        return Evidence{Loop, arithmetic(Weight, "a combined share")};
    }
    return std::nullopt;
  }

  /// What keeps a small share from being proof, and what would settle it.
  std::pair<std::string, std::string> doubt() const {
    std::string Table = "--profile with a stage table that gives ";
    if (usesMemory() && !Stage.PeakBytes)
      return {"a share of time says nothing of the memory that it consumes",
              Table + "its `peak_memory_mib` and `memory_budget_mib`"};
    if (usesMemory() && !budget())
      return {"it consumes memory",
              C.statementOf("objective: {memory-budget: 8GiB}")};
    if (Aim.HasRate)
      return {"the profile does not say how many items it processed",
              "state the target as the time for the profiled run"};
    if (!Run.Timed && !Aim.TargetsMs.empty())
      return {"samples cannot be held against a target time",
              Table + "its `latency_ms`"};
    if (Run.Format != ProfileFormat::StageTable &&
        C.Subject.Facts.RunsOn == Processor::Cuda)
      return {"a host profile times launches, not the kernels that they start",
              Table + "its synchronised `latency_ms`"};
    if (Run.LongestThread > 0 && speedup(Stage.Weight, Run.LongestThread) >=
                                     C.Known.Settings.Limits.MaterialSpeedup)
      return {"the profile adds up threads that run at once, and the stage is "
              "material beside the longest",
              Table + "its `latency_ms` in wall time"};
    return {};
  }

  const Case &C;
  const Costs &In;
  const Profile &Run;
  const Objective &Aim;
  std::span<const Seam *const> Standing;
  const Costs::Stage &Stage;
};

/// The statements' objective, or the verdict that shows their contradiction.
std::optional<Verdict> readObjective(const Case &C, Objective &Aim) {
  Fact<double> Target = C.stated(&Statement::TargetMs, [](double Ms) {
    return "target: " + formatMilliseconds(Ms);
  });
  Fact<double> Budget = C.stated(&Statement::MemoryBudgetBytes, [](double B) {
    return "memory-budget: " + formatBytes(B);
  });
  if (Target.contested())
    return contradiction("the target", Target.From);
  if (Budget.contested())
    return contradiction("the memory budget", Budget.From);
  if (Target.Value)
    Aim.TargetsMs.push_back(*Target.Value);
  Aim.BudgetBytes = Budget.Value;
  Aim.From = Target.From;
  llvm::append_range(Aim.From, Budget.From);

  for (const Statement *S : C.Statements) {
    Aim.HasRate |= S->TargetPerSecond.has_value();
    if (!S->Measure)
      continue;
    std::string Name(spelling(S->Measure->Value));
    Aim.From.push_back(Case::cite(*S, S->Measure->Where, "metric: " + Name));
    if (S->Measure->Value == Metric::Memory)
      Aim.CapacityLimited = true;
    else
      Aim.MetricName = Name;
  }
  return std::nullopt;
}

Objective withTable(Objective Aim, const Profile &Run) {
  if (llvm::StringRef(Run.MetricName).contains_insensitive("memory"))
    Aim.CapacityLimited = true;
  else if (!Run.MetricName.empty())
    Aim.MetricName = Run.MetricName;
  if (Run.TargetMs && !llvm::is_contained(Aim.TargetsMs, *Run.TargetMs))
    Aim.TargetsMs.push_back(*Run.TargetMs);
  return Aim;
}

} // namespace

Verdict judgeTooSmall(const Case &C, std::span<const Costs> Profiles,
                      std::span<const Seam *const> Standing) {
  constexpr std::string_view Settle = "--profile FILE --representative";
  if (Profiles.empty())
    return {GateStatus::Open,
            "no profile shows its share of a real workload",
            {},
            std::string(Settle)};
  Objective Stated;
  if (std::optional<Verdict> Contested = readObjective(C, Stated))
    return *Contested;

  // One representative workload in which the stage matters keeps it, and one
  // that leaves a doubt stops the others from firing the gate.
  std::optional<Verdict> Best;
  int BestRank = 0;
  for (const Costs &In : Profiles) {
    if (!In.of(C.Subject.Function))
      continue;
    Objective Aim = withTable(Stated, In.profile());
    Verdict V = Judge(C, In, Aim, Standing).verdict();
    int Rank = !In.profile().Representative    ? 1
               : V.Status == GateStatus::Fired ? 2
               : V.Status == GateStatus::Open  ? 3
                                               : 4;
    if (Rank > BestRank) {
      Best = std::move(V);
      BestRank = Rank;
    }
  }
  return Best.value_or(Verdict{
      GateStatus::Open,
      "`" + C.Subject.Function.Name +
          "` is absent from the profile, which is no evidence of its cost",
      {},
      std::string(Settle) + ", from a workload that reaches it"});
}

} // namespace seamscan::gates

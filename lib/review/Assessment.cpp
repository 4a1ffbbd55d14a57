#include "lib/review/Assessment.h"

#include "lib/config/Yaml.h"

#include "llvm/ADT/StringExtras.h"

#include <cmath>

namespace seamscan::review {
namespace {

constexpr double FeasibleFrom = 0.5, SupportedFrom = 0.8;
constexpr double MostRegisterUse = 0.8;
constexpr size_t ListedRisks = 3;

std::vector<std::string> vetoesOf(const Worksheet &Sheet) {
  std::vector<std::string> Found;
  if (Sheet.Answers[Question::UnboundedIteration] == true &&
      Sheet.ErrorGuarantee.empty())
    Found.emplace_back(
        "unbounded iteration with no guarantee on accumulated error");
  if (Sheet.Answers[Question::TrueDependence] == true)
    Found.emplace_back("parallelising across a true dependence");
  if (Sheet.Answers[Question::Aliasing] == true)
    Found.emplace_back("aliasing or lifetime risk");
  return Found;
}

/// The user's own, then the vetoes, then what each kind of evidence guards
/// against, the missing kinds first.
std::vector<std::string> risksOf(const Worksheet &Sheet) {
  constexpr std::array<std::string_view, AllEvidence.size()> Guarded{
      "the data path may not fit the device's bandwidth, shared memory or "
      "registers",
      "the time may go to waits or copies, or the operator may not be the "
      "bottleneck",
      "numerical drift may pass the precision's threshold unnoticed"};
  std::vector<std::string> Risks = Sheet.Risks;
  llvm::append_range(Risks, vetoesOf(Sheet));
  for (bool Missing : {true, false})
    for (EvidenceKind K : AllEvidence)
      if (Sheet.Sources[K].empty() == Missing)
        Risks.emplace_back(Guarded[static_cast<size_t>(K)]);
  Risks.resize(ListedRisks);
  return Risks;
}

/// Whether A was given a reason to have no score.
bool withhold(const Worksheet &Sheet, Assessment &A) {
  using enum OperatorKind;
  std::vector<std::string_view> Missing;
  for (EvidenceKind K : AllEvidence)
    if (Sheet.Sources[K].empty())
      Missing.push_back(spelling(K));
  bool TakesNoTime = llvm::all_of(
      Sheet.Layers.Values, [](const Figures &Of) { return Of.Time == 0.0; });

  auto Because = [&](Outcome Is, std::string Reason) {
    A.Is = Is;
    A.Reason = std::move(Reason);
    return true;
  };
  if (Sheet.Kind == Metadata || Sheet.Kind == View)
    return Because(Outcome::Exempt,
                   "exempt: the operator only changes metadata or views");
  if (Sheet.Kind == ControlFlow)
    return Because(Outcome::OutOfScope,
                   "out of scope: the operator is pure control flow");
  if (Sheet.Kind == LightElementwise && !Sheet.Bottleneck)
    return Because(Outcome::OutOfScope, "out of scope: light elementwise work "
                                        "with no C, M or P bottleneck");
  if (TakesNoTime)
    return Because(Outcome::Exempt,
                   "exempt: all three times are zero, as for an operator that "
                   "only changes metadata or views");
  if (!Missing.empty())
    A.Risks = risksOf(Sheet);
  if (Sheet.Answers[Question::DynamicShapes] == true &&
      Sheet.FixedSubset.empty())
    return Because(Outcome::DynamicShapes,
                   "shapes are dynamic and no `fixed-subset` is named");
  return !Missing.empty() &&
         Because(Outcome::MissingEvidence,
                 "evidence is missing: " + llvm::join(Missing, ", "));
}

std::optional<double> scoreOf(Layer L, const Figures &Of,
                              yaml::Checker &Check) {
  std::string Name = "`" + std::string(spelling(L)) + "`";
  if (!Of.Time)
    Check.fail(Of.Where, Name + " needs a `time`");
  std::string Lacks;
  if (L == Layer::P)
    Lacks = Of.Convergence ? "" : "a `convergence`";
  else if (!Of.Deviation)
    Lacks = "a `deviation`";
  else if (Of.Reference.value_or(0) == 0)
    Lacks = "a `reference` of more than zero; references belong to one "
            "platform and have no default";
  else
    return std::exp(-*Of.Deviation / Of.Reference.value_or(1));
  if (!Lacks.empty() && Of.Time != 0.0)
    Check.fail(Of.Where, Name + " needs " + Lacks);
  return Of.Convergence;
}

} // namespace

llvm::Expected<Assessment> assess(const Worksheet &Sheet) {
  Assessment A{.Vetoes = vetoesOf(Sheet),
               .UnreliableC = Sheet.RegisterUse > MostRegisterUse};
  for (Question Q : AllQuestions)
    if (!Sheet.Answers[Q])
      A.Unanswered.push_back(Q);
  if (withhold(Sheet, A))
    return A;

  yaml::Checker Check;
  // Shares of the longest time add up without overflow.
  double Longest = 0, Sum = 0, F = 0;
  for (Layer L : AllLayers) {
    A.Scores[L] = scoreOf(L, Sheet.Layers[L], Check);
    Longest = std::max(Longest, Sheet.Layers[L].Time.value_or(0));
  }
  if (llvm::Error Fault = Check.finish())
    return Fault;
  for (Layer L : AllLayers)
    Sum += A.Weights[L] = Sheet.Layers[L].Time.value_or(0) / Longest;
  for (Layer L : AllLayers)
    F += (A.Weights[L] /= Sum) * A.Scores[L].value_or(0);

  // Cut and not rounded, so that 0.49996 never reads as the next band's 0.5.
  F = std::floor(F * 1e4 + 1e-6) / 1e4;
  A.F = F;
  if (!A.Vetoes.empty()) {
    A.Is = Outcome::Vetoed;
    A.Reason = "a veto overrides any F";
  } else if (F >= SupportedFrom) {
    A.Is = Outcome::Supported;
    A.Reason = "from 0.8: a dedicated kernel is supported";
  } else if (F >= FeasibleFrom) {
    A.Is = Outcome::Feasible;
    A.Reason = "from 0.5: feasible with a general kernel compiler";
  } else {
    A.Is = Outcome::Doubtful;
    A.Reason = "below 0.5: doubtful; revisit tiling and budget";
  }
  return A;
}

std::string_view spelling(Outcome O) {
  return std::array{"exempt",           "out-of-scope", "dynamic-shapes",
                    "missing-evidence", "vetoed",       "doubtful",
                    "feasible",         "supported"}[static_cast<size_t>(O)];
}

} // namespace seamscan::review

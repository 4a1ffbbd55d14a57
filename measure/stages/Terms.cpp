#include "measure/stages/Terms.h"

#include <algorithm>

namespace seamscan::measure {
namespace {

bool isAsStrict(const Comparison &Now, const Comparison &Then) {
  if (Now.By == CompareBy::Exact || Then.By == CompareBy::Ignore)
    return true;
  return Now.By == Then.By && Now.Relative <= Then.Relative &&
         Now.Absolute <= Then.Absolute && Now.Dtype == Then.Dtype &&
         Now.PredicateFile == Then.PredicateFile &&
         Now.PredicateFunction == Then.PredicateFunction;
}

/// The rule that judges Output's subject: the most specific that covers it. A
/// Python value that none covers is compared exactly, and anything else not at
/// all.
Comparison ruleFor(const PlannedSeam &Seam, const Comparison &Output) {
  bool IsValue = Output.Source == OutputSource::Value;
  Comparison Best{.By = IsValue ? CompareBy::Exact : CompareBy::Ignore};
  for (const Comparison &Rule : Seam.Comparisons) {
    bool Covers = Rule.Name == Output.Name ||
                  (IsValue && (Rule.Name == "*" ||
                               Output.Name.starts_with(Rule.Name + ".") ||
                               Output.Name.starts_with(Rule.Name + "[")));
    if (Rule.Source == Output.Source && Covers &&
        (Best.Name == "*" || Rule.Name.size() > Best.Name.size()))
      Best = Rule;
  }
  return Best;
}

std::string oraclePatch(const PlannedSeam &Seam) {
  for (const Variant &Each : Seam.Variants)
    if (Each.Name == Seam.Oracle)
      return Each.Patch;
  return "";
}

} // namespace

Strings loosenedTerms(const PlannedSeam &Then, const PlannedSeam &Now) {
  Strings Loosened;
  const Threshold &Old = Then.Accept, &New = Now.Accept;
  auto Raised = [&](double Threshold::*Limit) {
    return Old.*Limit > 0 && (New.*Limit == 0 || New.*Limit > Old.*Limit);
  };
  if (New.Speedup < Old.Speedup || New.OfApplication != Old.OfApplication ||
      Raised(&Threshold::MaxSeconds) || Raised(&Threshold::MaxHostBytes) ||
      Raised(&Threshold::MaxDeviceBytes))
    Loosened.push_back("the threshold was " + Old.describe());
  for (const PlannedSeam *Side : {&Then, &Now})
    for (const Comparison &Output : Side->Comparisons)
      if (Comparison Was = ruleFor(Then, Output);
          !isAsStrict(ruleFor(Now, Output), Was))
        if (std::string Line =
                Output.subject() + " was compared " + Was.manner();
            !contains(Loosened, Line))
          Loosened.push_back(Line);
  for (const std::string &Property : Then.Contractual)
    if (!contains(Now.Contractual, Property))
      Loosened.push_back("`" + Property + "` was contractual");
  if (oraclePatch(Then) != oraclePatch(Now))
    Loosened.push_back("the oracle was " + (Then.Oracle.empty()
                                                ? "the present code"
                                                : oraclePatch(Then)));
  return Loosened;
}

} // namespace seamscan::measure

// Gate C: every heavy operation is dense algebra that is seen to resolve to a
// framework or vendor library. It alone is decided from source.

#include "gates/Gates.h"

#include "llvm/ADT/STLExtras.h"

namespace seamscan::gates {
namespace {

std::string firstOf(const std::vector<Evidence> &From) {
  return citation(From[0].Where) + ": " + From[0].Text +
         (From.size() > 1 ? ", and " + std::to_string(From.size() - 1) + " more"
                          : "");
}

} // namespace

Verdict judgeDenseAlgebra(const Case &C) {
  const Seam &S = C.Subject;
  const SourceFacts &Facts = S.Facts;
  if (!Facts.Irregular.empty())
    return {GateStatus::Clear,
            "the region holds work that is not dense algebra (" +
                firstOf(Facts.Irregular) + ")",
            Facts.Irregular};
  for (Pattern P : S.Patterns)
    if (P != Pattern::DenseAlgebra)
      return {GateStatus::Clear,
              "the region matches " + std::string(spelling(P)) +
                  ", which is not dense algebra",
              {{S.Where, S.Message}}};

  if (!Facts.Unresolved.empty()) {
    std::vector<Evidence> From = Facts.Unresolved;
    llvm::append_range(From, Facts.DenseCalls);
    return {GateStatus::Open,
            "not every heavy operation is seen to resolve to a library's dense "
            "routine (" +
                firstOf(Facts.Unresolved) + ")",
            From, "only source settles it: each heavy call must resolve"};
  }
  if (Facts.DenseCalls.empty() || S.Patterns.empty())
    return {
        GateStatus::Open,
        "the source shows neither that all of the work is a library's dense "
        "algebra nor that some is not",
        Facts.DenseCalls,
        "only source settles it: each heavy call must resolve"};
  return {GateStatus::Fired,
          "every heavy operation in `" + S.Function.Name +
              "` is dense algebra in a framework or vendor library (" +
              firstOf(Facts.DenseCalls) + ")",
          Facts.DenseCalls};
}

} // namespace seamscan::gates

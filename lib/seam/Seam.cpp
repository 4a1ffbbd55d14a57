#include "lib/seam/Seam.h"

#include <algorithm>
#include <initializer_list>

namespace seamscan {
namespace {

template <typename Enum>
std::string_view pick(Enum Value,
                      std::initializer_list<std::string_view> Names) {
  return Names.begin()[static_cast<size_t>(Value)];
}

} // namespace

std::string_view spelling(Label L) {
  return pick(L, {"unknown", "hypothesis", "observed", "measured"});
}

std::string_view spelling(Field F) {
  return pick(F, {"device", "dtype", "shape", "size", "frequency", "lifetime",
                  "gradients", "packaging"});
}

std::string_view spelling(Pattern P) {
  return pick(P,
              {"spatial-neighbors", "mesh-query", "graph-labeling",
               "big-intermediate", "grid-stencil", "window-reuse",
               "stateful-ffi", "cuda-incumbent", "ragged-batch", "launch-loop",
               "element-loop", "host-fallback", "dense-algebra"});
}

std::string_view spelling(Confidence C) {
  return pick(C, {"low", "medium", "high"});
}

std::string_view spelling(Role R) {
  return pick(R, {"primary", "fallback", "gpu"});
}

std::string_view spelling(Gate G) {
  return pick(G, {"A", "B", "C", "D", "E", "F"});
}

std::string_view spelling(GateStatus S) {
  return pick(S, {"open", "clear", "fired"});
}

std::string_view spelling(State S) {
  return pick(S, {"NO PATTERN", "ABORT", "AWAITING INTENT",
                  "AWAITING AUTHORIZATION", "INCOMPLETE"});
}

std::optional<Pattern> patternNamed(std::string_view Id) {
  for (size_t I = 0; I < PatternCount; ++I)
    if (spelling(static_cast<Pattern>(I)) == Id)
      return static_cast<Pattern>(I);
  return std::nullopt;
}

std::string citation(const Place &P) {
  if (P.Cell != 0)
    return P.Path + ":cell " + std::to_string(P.Cell) + ":" +
           std::to_string(P.CellLine);
  return P.Line == 0 ? P.Path : P.Path + ":" + std::to_string(P.Line);
}

std::string Contract::line() const {
  std::string Line;
  for (Field F : AllFields) {
    const Claim &C = (*this)[F];
    if (C.Known == Label::Unknown)
      continue;
    // Device, dtype and shape read as one phrase: `host float64[N,3]`.
    bool Abuts = F == Field::Shape && C.Value.starts_with('[') &&
                 (*this)[Field::Dtype].Known != Label::Unknown;
    if (!Line.empty() && !Abuts)
      Line += F <= Field::Shape ? " " : "; ";
    Line += C.Value;
  }
  return Line.empty() ? "nothing inferred" : Line;
}

Label Contract::label() const {
  Label Weakest = Label::Unknown;
  for (const Claim &C : Fields)
    if (C.Known != Label::Unknown)
      Weakest =
          Weakest == Label::Unknown ? C.Known : std::min(Weakest, C.Known);
  return Weakest;
}

} // namespace seamscan

// The CMP-D worksheet as the user filled it in. See docs/review.md.

#pragma once

#include "lib/seam/Seam.h"

#include "llvm/Support/Error.h"

namespace seamscan::review {

/// The data path, synchronisation and numerics.
enum class Layer : uint8_t { C, M, P };
constexpr std::array AllLayers{Layer::C, Layer::M, Layer::P};

enum class OperatorKind : uint8_t {
  Compute,
  Metadata,
  View,
  ControlFlow,
  LightElementwise
};

/// The questions whose answer can withhold the score or override it.
enum class Question : uint8_t {
  DynamicShapes,
  UnboundedIteration,
  TrueDependence,
  Aliasing
};
constexpr std::array AllQuestions{Question::DynamicShapes,
                                  Question::UnboundedIteration,
                                  Question::TrueDependence, Question::Aliasing};

enum class EvidenceKind : uint8_t { Architecture, Profile, Precision };
constexpr std::array AllEvidence{
    EvidenceKind::Architecture, EvidenceKind::Profile, EvidenceKind::Precision};

/// One value for each of an enumeration's.
template <typename Enum, typename T, size_t Count> struct Table {
  std::array<T, Count> Values{};

  T &operator[](Enum Key) { return Values[static_cast<size_t>(Key)]; }
  const T &operator[](Enum Key) const {
    return Values[static_cast<size_t>(Key)];
  }
};
template <typename T> using ByLayer = Table<Layer, T, AllLayers.size()>;
template <typename T>
using ByQuestion = Table<Question, T, AllQuestions.size()>;

struct Figures {
  Place Where;
  std::optional<double> Deviation, Reference, Convergence, Time;
};

/// What was left blank is absent or empty.
struct Worksheet {
  std::string Operator;
  OperatorKind Kind = OperatorKind::Compute;
  /// For light elementwise work: the layer that limits it, if one does.
  std::optional<Layer> Bottleneck;
  ByLayer<Figures> Layers;
  /// From 0 to 1.
  std::optional<double> RegisterUse;
  Table<EvidenceKind, std::string, AllEvidence.size()> Sources;
  ByQuestion<std::optional<bool>> Answers;
  std::string FixedSubset, ErrorGuarantee;
  std::vector<std::string> Risks;
  std::string Owner, NextStep;
};

/// Text is decoded, and Path is its name in messages.
llvm::Expected<Worksheet> parseWorksheet(std::string_view Text,
                                         const std::string &Path);

// The worksheet's keys and values.
std::string_view spelling(Layer L);
std::string_view spelling(OperatorKind K);
std::string_view spelling(Question Q);
std::string_view spelling(EvidenceKind K);

} // namespace seamscan::review

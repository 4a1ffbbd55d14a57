// The seam record: what patterns fill in, gates judge and outputs show. It is
// plain data that refers to no IR, so it outlives the program it was found in.

#pragma once

#include "lib/ir/Kinds.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace seamscan {

/// Lines and columns start at 1, and 0 means not given. Columns count bytes. In
/// a notebook, lines count through the joined code cells, and Cell and CellLine
/// give the place as its reader sees it.
struct Place {
  /// Relative to the project's root. Empty for the command line.
  std::string Path;
  uint32_t Line = 0;
  uint32_t Column = 0;
  /// The end is exclusive.
  uint32_t EndLine = 0;
  uint32_t EndColumn = 0;
  uint32_t Cell = 0;
  uint32_t CellLine = 0;

  bool operator==(const Place &) const = default;
};

/// A place, and what it shows.
struct Evidence {
  Place Where;
  std::string Text;
};

/// How a claim is known. Only Observed and Measured claims can fire a gate.
enum class Label : uint8_t { Unknown, Hypothesis, Observed, Measured };

struct Claim {
  /// Empty when the label is Unknown.
  std::string Value;
  Label Known = Label::Unknown;
  std::vector<Evidence> From;
};

enum class Field : uint8_t {
  Device,
  Dtype,
  Shape,
  Size,
  Frequency,
  Lifetime,
  Gradients,
  Packaging
};
constexpr std::array AllFields{
    Field::Device,    Field::Dtype,    Field::Shape,     Field::Size,
    Field::Frequency, Field::Lifetime, Field::Gradients, Field::Packaging};

struct Contract {
  std::array<Claim, AllFields.size()> Fields;

  Claim &operator[](Field F) { return Fields[static_cast<size_t>(F)]; }
  const Claim &operator[](Field F) const {
    return Fields[static_cast<size_t>(F)];
  }
  /// The known fields as one line, for the user to correct.
  std::string line() const;
  /// The weakest label among the fields that the line shows.
  Label label() const;
};

enum class Pattern : uint8_t {
  SpatialNeighbors,
  MeshQuery,
  GraphLabeling,
  BigIntermediate,
  GridStencil,
  WindowReuse,
  StatefulFfi,
  CudaIncumbent,
  RaggedBatch,
  LaunchLoop,
  ElementLoop,
  HostFallback,
  DenseAlgebra,
};
constexpr size_t PatternCount = static_cast<size_t>(Pattern::DenseAlgebra) + 1;

/// Whether the pattern's cost includes memory. Every pattern's includes time.
constexpr bool consumesMemory(Pattern P) {
  return P == Pattern::BigIntermediate || P == Pattern::GridStencil;
}

enum class Confidence : uint8_t { Low, Medium, High };

/// In reading order. Fallback: the project has a GPU version. Gpu: this is it.
enum class Role : uint8_t { Primary, Fallback, Gpu };

enum class Gate : uint8_t { A, B, C, D, E, F };
constexpr std::array AllGates{Gate::A, Gate::B, Gate::C,
                              Gate::D, Gate::E, Gate::F};

enum class GateStatus : uint8_t { Open, Clear, Fired };

struct Verdict {
  GateStatus Status = GateStatus::Open;
  std::string Reason;
  std::vector<Evidence> From;
  /// For an open gate: the flag or statement that would settle it, to copy.
  std::string Settle;
};

enum class State : uint8_t {
  NoPattern,
  Abort,
  AwaitingIntent,
  AwaitingAuthorization,
  Incomplete
};

/// Where a region's work runs, as far as source shows.
enum class Processor : uint8_t { Unknown, Cpu, Cuda };

/// What the source establishes, for the gates to read.
struct SourceFacts {
  /// Gate C: the heavy operations that resolve to a library's dense routine.
  std::vector<Evidence> DenseCalls;
  /// Gate C: irregular work, or a large intermediate.
  std::vector<Evidence> Irregular;
  /// Gate C: array-valued calls that did not resolve, and hand-written dense
  /// algebra with the routine that is its baseline.
  std::vector<Evidence> Unresolved;
  /// Gate B: copies between host and device. They never fire it.
  std::vector<Evidence> Transfers;
  /// Gate D. Cuda: a launch of the project's own kernel is reached.
  Processor RunsOn = Processor::Unknown;
  /// Gate D: the calls from the region to that launch, or to CPU-only code.
  std::vector<Evidence> RunsOnPath;
  /// Gate D: the definitions of the kernels that the region launches.
  std::vector<Place> Kernels;
  /// Gate F: the loops that drive the region, nearest first.
  std::vector<Place> Drivers;
};

/// A region's cost in a profile.
struct Cost {
  /// Of the whole run, 0 to 1.
  double Share = 0;
  std::optional<double> Milliseconds;
  Evidence From;
};

/// A function, by name and by the lines that it spans.
struct FunctionPlace {
  /// `f`, `Class.method` or `outer.inner` in Python, `Class::method` in C++
  /// (without namespaces), and `<module>` for a script's top level.
  std::string Name;
  Place Where;
};

/// How a Python seam compares with Warp's kernel language. That one without
/// blockers can be written in Warp is a hypothesis.
struct WarpFit {
  /// What the kernel language cannot express.
  std::vector<Evidence> Blockers;
  /// Where a Warp version could give other results.
  std::vector<Evidence> Hazards;
};

struct Seam {
  /// Eight hex digits that survive edits elsewhere and a move of the checkout.
  std::string Id;
  /// The head of the loop, or the array expression.
  Place Where;
  /// The whole statements that do the work.
  Place Region;
  FunctionPlace Function;
  ir::Language Lang = ir::Language::Python;
  /// Best first. Empty only for a function that the user named as a seam.
  std::vector<Pattern> Patterns;
  /// The id of the user's rule that matched, if one did.
  std::string Rule;
  Confidence Sure = Confidence::Medium;
  /// No pattern's rule matches it; its marks score enough.
  bool IsScored = false;
  Role Part = Role::Primary;
  /// For the role Fallback: the project's GPU version.
  std::optional<FunctionPlace> GpuVersion;
  std::string Message;
  std::vector<Evidence> Notes;
  /// The calls that lead here, nearest first.
  std::vector<Evidence> CallPath;
  /// What the project's declared dependencies already offer for this work.
  std::vector<Evidence> Baselines;
  Contract Terms;
  SourceFacts Facts;
  std::optional<WarpFit> Warp;

  // The rest is the gates' to fill in.
  std::array<Verdict, AllGates.size()> Gates;
  State Standing = State::AwaitingIntent;
  /// For the state Abort: the whole sentence.
  std::string Abort;
  std::optional<Cost> Measured;

  Verdict &gate(Gate G) { return Gates[static_cast<size_t>(G)]; }
  const Verdict &gate(Gate G) const { return Gates[static_cast<size_t>(G)]; }
};

// The spellings of the manual and of JSON.
std::string_view spelling(Label L);
std::string_view spelling(Field F);
std::string_view spelling(Pattern P);
std::string_view spelling(Confidence C);
std::string_view spelling(Role R);
std::string_view spelling(Gate G);
std::string_view spelling(GateStatus S);
std::string_view spelling(State S);

std::optional<Pattern> patternNamed(std::string_view Id);

/// `path:line`, or `path:cell 3:line` in a notebook.
std::string citation(const Place &P);

} // namespace seamscan

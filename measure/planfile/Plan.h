// The plan: all that the backend knows about a project. docs/plans.md
// describes the file.

#pragma once

#include "measure/base/Result.h"
#include "measure/base/Text.h"

#include <map>

namespace seamscan::measure {

constexpr int PlanVersion = 1;

enum class CompareBy : uint8_t {
  Exact,
  Tolerance,
  Set,
  Partition,
  Predicate,
  Ignore
};

enum class OutputSource : uint8_t {
  /// A Python result or argument, such as `result[0]`.
  Value,
  /// A file that the workload writes, from the workload's folder.
  File,
  /// The lines of standard output that start with Name.
  Printed
};

struct Comparison {
  OutputSource Source = OutputSource::Value;
  std::string Name;
  CompareBy By = CompareBy::Exact;
  double Relative = 0, Absolute = 0;
  /// A Python file and a function in it, or a program and no function.
  std::string PredicateFile, PredicateFunction;
  /// For a file of raw numbers: `float32` or `float64`.
  std::string Dtype;

  /// `result[0]`, `the file out.bin`.
  std::string subject() const;
  /// `exactly`, `as a set`.
  std::string manner() const;
};

/// What a variant must achieve. A limit of 0 is not set.
struct Threshold {
  double Speedup = 0;
  /// Whether times are the whole application's rather than one call's.
  bool OfApplication = false;
  double MaxSeconds = 0, MaxHostBytes = 0, MaxDeviceBytes = 0;

  bool empty() const {
    return Speedup + MaxSeconds + MaxHostBytes + MaxDeviceBytes == 0;
  }
  std::string describe() const;
};

enum class VariantKind : uint8_t { Baseline, InProject, Warp, Stub, Oracle };

struct Variant {
  std::string Name;
  VariantKind Kind = VariantKind::Baseline;
  std::string Patch;
  /// Applied after Patch, where the seam's own timer no longer fits.
  std::string TimerPatch;
  /// For an in-project variant: the route that it takes.
  std::string Route;
  /// Set while the variant runs, for a patch that is off by default.
  std::map<std::string, std::string> Variables;
  /// Whether its work should run on the GPU.
  bool Gpu = false;
  /// Whether `seamscan prototype` wrote it.
  bool Generated = false;
};

/// Why a route to a stronger baseline has no variant.
struct Excuse {
  bool Waived = false;
  std::string Words;
};

/// A function, by its file's path from the root and its name in that file.
struct Function {
  std::string Path, Name;
  std::string spelling() const { return Path + ":" + Name; }
};

struct PlannedSeam {
  std::string Id;
  Function Where;
  uint32_t Line = 0;
  bool IsPython = true;
  Strings Patterns;
  std::string Finding;
  /// The inferred contract, by field.
  std::map<std::string, std::string> Contract;
  /// Whether the present code should run on the GPU.
  bool Gpu = false;
  /// The function that is timed: Where, or one that encloses it.
  Function Boundary;
  /// For C++: the patch that times the boundary.
  std::string TimerPatch;
  std::string Hypothesis;
  Threshold Accept;
  std::vector<Comparison> Comparisons;
  Strings Contractual;
  /// The variant whose outputs are right. Empty for the present code.
  std::string Oracle;
  std::map<std::string, Excuse> Routes;
  std::vector<Variant> Variants;

  /// The in-project variants, then the Warp ones.
  std::vector<const Variant *> candidates() const;
  const Variant *first(VariantKind Kind) const;
  /// Whether one of its patterns has memory among its costs.
  bool consumesMemory() const;
};

/// Data that lives outside the tree, linked into the scratch copy at `As`.
struct ExternalData {
  std::string Path, As;
};

struct Workload {
  /// For `sh -c`. `{size}` stands for the size parameter.
  std::string Command;
  std::string Folder = ".";
  std::map<std::string, std::string> Variables;
  std::string Python;
  Strings PythonPath;
  std::string Build;
  std::vector<ExternalData> Data;
  std::optional<bool> Representative;
  /// 0 if the command has no size parameter.
  uint64_t Size = 0;
  std::vector<uint64_t> Sweep;
};

/// What Gate F judges by. A value of 0 is not stated.
struct Objective {
  double TargetSeconds = 0;
  double MemoryBudgetBytes = 0;
  bool CapacityLimited = false;
  double MaterialFactor = 1.05;
};

struct Budget {
  unsigned Runs = 5;
  /// No further timed run of a case starts once its runs have taken this long.
  double SecondsPerCase = 60;
  double TimeoutSeconds = 600, BuildSeconds = 3600;
  double CaptureBytes = 256 << 20;
};

/// Where the plan's text names a file, so that a bundle can rename it.
struct FileMention {
  size_t Offset = 0;
  std::string Written, Resolved;
};

/// Paths to patches, predicates, data, the root and the pins are absolute.
struct Plan {
  std::string File, Text;
  std::vector<FileMention> Mentions;

  std::string Project;
  /// `optional`, `unconditional`, `no`, `undecided` or empty.
  std::string Intent;
  std::string Root;
  /// The file that pins the tree's content. Empty if nothing does.
  std::string Pins;
  Strings Exclude;
  unsigned Device = 0;
  Objective Goal;
  Budget Limits;
  Workload Work;
  std::vector<PlannedSeam> Seams;

  bool intentSettled() const {
    return Intent == "optional" || Intent == "unconditional";
  }
};

constexpr size_t MaxSeams = 32;

// The words of the file, in the order of their enumerations.
Strings routeNames();
Strings contractualNames();
Strings compareByNames();
Strings variantKindNames();

/// Reads a plan. What is malformed is an error that gives its line; what is
/// merely not filled in yet is for whatIsMissing to report.
Result<Plan> readPlan(const std::string &File);

} // namespace seamscan::measure

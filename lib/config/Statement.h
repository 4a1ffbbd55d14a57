// What the user states about their project. A statement is the only kind of
// fact, besides a profile, that can fire a gate other than C.

#pragma once

#include "lib/seam/Seam.h"

namespace seamscan {

/// The answer to the one question: is an NVIDIA-only path acceptable?
enum class Intent : uint8_t { Optional, Unconditional, No, Undecided };

enum class Deployment : uint8_t {
  CpuOnly,
  VendorParity,
  NonNvidia,
  NvidiaOptional,
  Nvidia
};

/// What Warp asks of a project, and a policy can forbid.
enum class Obligation : uint8_t {
  RuntimeCompilation,
  CompiledDependencies,
  WritableCache
};

enum class CallSize : uint8_t { Small, Infrequent, Large };

enum class Metric : uint8_t { Latency, Throughput, Memory };

/// A value with the line that states it. Absent when nothing does.
template <typename T> struct Stated {
  T Value{};
  Place Where;
};
template <typename T> using Said = std::optional<Stated<T>>;

/// One entry of `statements`. Shares run from 0 to 1.
struct Statement {
  Place Where;
  /// Globs from the project's root. A folder covers all that is below it.
  std::vector<Stated<std::string>> Paths;
  /// `name`, `Class.name` or `FILE:name`; `*` stands for any text.
  std::vector<Stated<std::string>> Functions;
  /// The user's own citation, as written.
  std::string Source;

  Said<Deployment> Target;
  /// An empty list states that nothing is forbidden.
  Said<std::vector<Obligation>> Forbids;

  // boundary
  Said<bool> CrossesEveryCall;
  Said<CallSize> Calls;
  Said<bool> CanWiden;

  // incumbent
  Said<Processor> RunsOn;
  Said<bool> Maintained;
  Said<bool> MeetsContract;
  Said<double> FractionOfLimit;

  // objective
  Said<Metric> Measure;
  Said<double> TargetMs;
  Said<double> TargetPerSecond;
  Said<double> MemoryBudgetBytes;

  // goal
  Said<std::string> NonPerformance;
  Said<double> RegressionBudget;

  /// Corrections to the inferred contract, by Field.
  std::array<Said<std::string>, AllFields.size()> Corrections;
};

/// Whether the scope's Glob takes in the file at Path.
bool coversPath(std::string_view Glob, std::string_view Path);
/// Whether the scope's Name takes in F. A class takes in its methods, and a
/// function those nested in it.
bool coversFunction(std::string_view Name, const FunctionPlace &F);
/// With both paths and functions, F must be under one of each.
bool covers(const Statement &S, const FunctionPlace &F);

// The spellings of `.seamscan.yaml` and of `--intent`.
std::string_view spelling(Intent I);
std::string_view spelling(Deployment D);
std::string_view spelling(Obligation O);
std::string_view spelling(CallSize C);
std::string_view spelling(Metric M);

/// In any letter case.
std::optional<Intent> intentNamed(std::string_view Word);

} // namespace seamscan

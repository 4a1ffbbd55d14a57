// A profile as read, in any of the four formats, before its frames are matched
// to the project.

#pragma once

#include "llvm/Support/Error.h"

#include <optional>
#include <string>
#include <vector>

namespace seamscan::gates {

enum class ProfileFormat : uint8_t { Pstats, Speedscope, Folded, StageTable };

struct Frame {
  std::string Name;
  /// As the profiler saw it. Empty for native code and for a table's stage.
  std::string File;
  /// Some line in the function, or 0.
  uint32_t Line = 0;
  /// With and without callees. Not set where the profile has stacks.
  double Weight = 0;
  double Self = 0;
  /// From a stage table.
  std::optional<double> PeakBytes;
  std::optional<double> BudgetBytes;
  /// The stage's file, which decides between functions of one name.
  std::string Path;
};

/// Indices of frames, outermost first.
struct Stack {
  std::vector<uint32_t> Frames;
  double Weight = 0;
};

/// The weight that Callee has in calls from Caller.
struct CallEdge {
  uint32_t Caller = 0;
  uint32_t Callee = 0;
  double Weight = 0;
};

struct Profile {
  /// As evidence cites it.
  std::string Path;
  ProfileFormat Format = ProfileFormat::Folded;
  bool Representative = false;
  /// Whether weights are milliseconds, and not counts of samples.
  bool Timed = false;
  /// More than zero.
  double Total = 0;
  /// Where Total adds up several threads: the weight of the longest.
  double LongestThread = 0;
  std::vector<Frame> Frames;
  /// Sampling profilers give stacks, and cProfile gives calls.
  std::vector<Stack> Stacks;
  std::vector<CallEdge> Calls;
  /// A stage table's objective.
  std::string MetricName;
  std::optional<double> TargetMs;

  /// "1.2 ms" or "12 samples".
  std::string amount(double Weight) const;
};

/// Tells the format by content. The error is the cause alone, without the path.
llvm::Expected<Profile> parseProfile(std::string_view Bytes);

// One reader for each kind of content.
llvm::Expected<Profile> parsePstats(std::string_view Bytes);
llvm::Expected<Profile> parseJsonProfile(std::string_view Text);
llvm::Expected<Profile> parseFolded(std::string_view Text);

} // namespace seamscan::gates

// One profile in the project's terms: what each function costs, callees
// included. A function's cost bounds that of any seam in it.

#pragma once

#include "gates/Screen.h"
#include "gates/profile/Profile.h"

#include <map>

namespace seamscan::gates {

class Costs {
public:
  /// A function or module of the project, or a frame outside it.
  struct Stage {
    std::string Name;
    /// Set inside the project. A module has no line.
    std::optional<Place> Where;
    /// Outside the project: the file, as the profiler saw it.
    std::string File;
    double Weight = 0;
    double Self = 0;
    std::optional<double> PeakBytes;
    std::optional<double> BudgetBytes;
    /// By index of stage: its weight in calls from this one.
    std::map<uint32_t, double> Callees;
  };

  /// Run and Functions must outlive this.
  Costs(const Profile &Run, std::string_view Root,
        std::span<const FunctionPlace> Functions,
        std::vector<Evidence> &Warnings);

  /// F's own stage, else its module's. Null if the profile shows neither.
  const Stage *of(const FunctionPlace &F) const;
  Cost cost(const Stage &S) const;
  const Profile &profile() const { return *Run; }
  std::span<const Stage> stages() const { return Stages; }

private:
  using Key = std::tuple<std::string_view, uint32_t, std::string_view>;
  static Key key(const FunctionPlace &F) {
    return {F.Where.Path, F.Where.Line, F.Name};
  }
  void addStacks(std::span<const uint32_t> StageOf);
  void addFrames(std::span<const uint32_t> StageOf);

  const Profile *Run;
  std::vector<Stage> Stages;
  std::map<Key, uint32_t> ByFunction;
};

/// The stages of a tenth or more, largest first.
std::vector<CensusRow> census(const Costs &Run, std::span<const Seam> Seams);

} // namespace seamscan::gates

// Prepares copies of the tree, and runs the workload in them.

#pragma once

#include "measure/records/Json.h"
#include "measure/run/Progress.h"
#include "measure/run/Scratch.h"

namespace seamscan::measure {

/// What a run printed, and the declared files that it wrote, by name.
struct Outputs {
  std::string Printed;
  std::map<std::string, std::string> Files;
};

struct Finished {
  Run Record;
  Outputs Wrote;
};

class Runner {
public:
  /// The files that seams name are found from ReportFolder.
  Runner(const Plan &P, const Tree &Source, const Host &Env, Scratch &Space,
         std::string ReportFolder, Progress &Status);

  /// Copies the tree, applies Change unless it is null, puts a hook or a timer
  /// on each of Seams, and builds.
  Result<Copy> prepare(const Variant *Change,
                       const std::vector<const PlannedSeam *> &Seams);
  /// Runs the workload once, in a fresh process.
  Finished run(const Copy &In, Request Asked, uint64_t Size);
  /// From now on, puts this seam's hook beneath the function's decorators.
  void hookInside(const std::string &Seam) { InsideDecorators.push_back(Seam); }
  bool hooksInside(const std::string &Seam) const {
    return contains(InsideDecorators, Seam);
  }

private:
  Failure instrument(const Copy &In, const Variant *Change,
                     const PlannedSeam &Seam);
  Environment environment(const Copy &In) const;
  Environment hookEnvironment(const Request &Asked, const Run &Next) const;

  const Plan &P;
  const Tree &Source;
  const Host &Env;
  Scratch &Space;
  std::string ReportFolder;
  Progress &Status;
  std::optional<Nvml> Monitor;
  Strings InsideDecorators;
};

} // namespace seamscan::measure

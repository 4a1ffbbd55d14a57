// Tells the user, on standard error, what a long measurement is doing.

#pragma once

#include "measure/base/Clock.h"

#include <string>

namespace seamscan::measure {

/// On a terminal: one line, redrawn. In a log: a line every half minute.
class Progress {
public:
  explicit Progress(unsigned MostRuns);
  Progress(const Progress &) = delete;
  ~Progress();

  void begin(std::string Activity, bool IsRun);
  /// Seconds is the time since `begin`.
  void tick(double Seconds);

private:
  const bool OnTerminal;
  const unsigned MostRuns;
  unsigned Runs = 0;
  std::string Doing;
  uint64_t LastLine = nowNanoseconds();
};

} // namespace seamscan::measure

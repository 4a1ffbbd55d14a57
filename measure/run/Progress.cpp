#include "measure/run/Progress.h"

#include "measure/base/Text.h"

#include <cstdio>
#include <sys/ioctl.h>
#include <unistd.h>

namespace seamscan::measure {

Progress::Progress(unsigned MostRuns)
    : OnTerminal(isatty(STDERR_FILENO)), MostRuns(MostRuns) {}

Progress::~Progress() {
  if (OnTerminal)
    std::fputs("\r\033[K", stderr);
}

void Progress::begin(std::string Activity, bool IsRun) {
  Runs += IsRun;
  Doing = std::move(Activity);
  tick(0);
}

void Progress::tick(double Seconds) {
  constexpr double LogInterval = 30;
  std::string Line =
      concat("[run ", Runs, " of at most ", MostRuns, "] ", printable(Doing),
             ", ", static_cast<uint64_t>(Seconds), " s");
  if (OnTerminal) {
    winsize Size{};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &Size);
    std::fprintf(stderr, "\r\033[K%.*s", Size.ws_col ? Size.ws_col - 1 : 79,
                 Line.c_str());
  } else if (secondsSince(LastLine) >= LogInterval) {
    LastLine = nowNanoseconds();
    std::fprintf(stderr, "%s\n", Line.c_str());
  }
}

} // namespace seamscan::measure

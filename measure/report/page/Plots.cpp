#include "measure/report/page/Plots.h"

#include "measure/base/Clock.h"
#include "measure/report/Sections.h"
#include "measure/report/page/Chart.h"

namespace seamscan::measure::page {
namespace {

/// Memory is plotted in MiB, so that the marks of its axis are round.
constexpr double Mebibyte = 1 << 20;

std::string formatMebibytes(double Value) {
  return formatBytes(Value * Mebibyte);
}

Samples onlyValue(uint64_t Bytes) {
  Samples One;
  if (Bytes)
    One.add(static_cast<double>(Bytes) / Mebibyte);
  return One;
}

class Plotter {
public:
  Plotter(const Evaluation &Whole, const SeamOutcome &Seam)
      : Whole(Whole), Id(Seam.Planned.Id), Timed(entrantsOf(Whole, Seam)) {
    std::erase_if(Timed, [](auto &E) { return E.Measured.PerCall.empty(); });
  }

  std::string againstSize() const {
    auto Host = [](const Figures &F) { return onlyValue(F.HostPeak); };
    auto Gpu = [&](const Figures &F) {
      return onlyValue(markdown::beyondContext(F, Whole));
    };
    return lineChart("Time of one call", curves(&Figures::PerCall, true),
                     formatSeconds) +
           lineChart("Time of the whole run", curves(&Figures::Hooked, true),
                     formatSeconds) +
           lineChart("Peak host memory", curves(Host, false), formatMebibytes) +
           lineChart("Peak device memory, without the context",
                     curves(Gpu, false), formatMebibytes);
  }

  std::string coldStart() const {
    std::vector<Bar> Phases, Warp;
    for (const Entrant &Each : Timed) {
      addRun(Each, Mode::WarmUp, ", empty caches", Phases, Warp);
      addRun(Each, Mode::Time, ", full caches", Phases, Warp);
    }
    return barChart("Where a cold start goes",
                    {"Until the first call", "First call", "Later calls",
                     "The rest"},
                    Phases) +
           barChart("Of that, the start of Warp",
                    {"Import", "Initialisation", "Compilation or load"}, Warp);
  }

private:
  static std::string titleOf(const Entrant &Each) {
    return Each.Change ? Each.Name : "Present code";
  }

  /// One value has no spread, by which alone a crossing can be told from noise.
  std::vector<Curve> curves(const std::function<Samples(const Figures &)> &Pick,
                            bool HasSpread) const {
    auto At = [&](const std::string &Name, uint64_t Size) {
      return Pick(figuresOf(Whole.timing(Id, Name, Size), Id));
    };
    std::vector<Curve> All;
    for (const Entrant &Each : Timed) {
      Curve &C = All.emplace_back(Curve{titleOf(Each)});
      for (uint64_t Size : Whole.Sweep)
        if (Samples S = At(Each.Name, Size); !S.empty() && S.least() > 0)
          C.Points.push_back({Size, S.median(), S.least(), S.most()});
      if (HasSpread && Each.Change)
        C.Crossings = crossings(Whole.Sweep, std::bind_front(At, BaselineCase),
                                std::bind_front(At, Each.Name));
    }
    return All;
  }

  /// Medians do not add up, so a bar is one run: the middle one by its length.
  void addRun(const Entrant &Each, Mode Kind, const char *Suffix,
              std::vector<Bar> &Phases, std::vector<Bar> &Warp) const {
    std::vector<const Run *> Runs;
    for (const Run &R : Whole.timing(Id, Each.Name, Whole.Size).Runs)
      if (R.Kind == Kind && R.Failure.empty() && busiest(R, Id))
        Runs.push_back(&R);
    if (Runs.empty())
      return;
    std::ranges::sort(Runs, {}, &Run::Seconds);
    const Run &Middle = *Runs[Runs.size() / 2];
    const SeamRun &Seen = *busiest(Middle, Id);
    std::string Name = titleOf(Each) + Suffix;
    double First = toSeconds(Seen.CallNanoseconds.front());
    double Inside = toSeconds(Seen.Nanoseconds);
    // The calls of threads that were inside together exceed the run.
    if (!Seen.Overlapped)
      Phases.push_back(
          {Name,
           {Seen.FirstEntry, First, Inside - First,
            std::max(0.0, Middle.Seconds - Seen.FirstEntry - Inside)}});
    for (const ProcessRun &P : Middle.Processes)
      if (P.WarpImport && std::ranges::any_of(P.Seams, [&](const SeamRun &S) {
            return &S == &Seen;
          }))
        Warp.push_back(
            {Name,
             {*P.WarpImport, P.WarpInit.value_or(0), P.WarpLoad.value_or(0)}});
  }

  const Evaluation &Whole;
  const std::string &Id;
  std::vector<Entrant> Timed;
};

} // namespace

std::string plotsOf(const Evaluation &Whole, const SeamOutcome &Seam) {
  Plotter Plots(Whole, Seam);
  std::string Sizes = Plots.againstSize(), Start = Plots.coldStart();
  if (!Sizes.empty())
    Sizes = "<h3>Time and memory against size</h3>\n<p>Both axes are "
            "logarithmic. A point is a median, and its whisker spans the runs. "
            "Memory is of one run.</p>\n<div class='plots'>" +
            Sizes + "</div>\n";
  if (!Start.empty())
    Start = "<h3>Start-up</h3>\n<p>Each bar is one run: the one with empty "
            "kernel caches, or the middle one of the timed runs.</p>\n" +
            Start;
  return Sizes + Start;
}

} // namespace seamscan::measure::page

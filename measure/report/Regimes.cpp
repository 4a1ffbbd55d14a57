// A seam's figures regime by regime, with one column for each implementation.

#include "measure/base/Clock.h"
#include "measure/report/Sections.h"

#include <functional>

namespace seamscan::measure {
using namespace markdown;
namespace {

class Columns {
public:
  Columns(const std::string &Corner, const std::vector<Entrant> &Timed)
      : Timed(Timed), Rows{{Corner}} {
    for (const Entrant &Each : Timed)
      Rows[0].push_back(Each.Change ? code(Each.Name) : "Present code");
  }

  /// Leaves out a row that applies to no implementation.
  void add(const std::string &Title,
           const std::function<std::string(const Entrant &)> &Cell) {
    Strings Row{Title};
    for (const Entrant &Each : Timed)
      Row.push_back(Cell(Each));
    if (std::count(Row.begin(), Row.end(), NotApplicable) < std::ssize(Timed))
      Rows.push_back(Row);
  }

  /// A row of times, each beside its ratio to the present code's and its
  /// spread.
  void compare(const std::string &Title,
               const std::function<Samples(const Entrant &)> &TimesOf,
               const char *Otherwise = NotApplicable) {
    add(Title, [&](const Entrant &Each) {
      Samples Times = TimesOf(Each), Base = TimesOf(Timed.front());
      std::string Cell = median(Times, Otherwise);
      if (Each.Change && !Times.empty() && !Base.empty())
        Cell += ", " + timeRatio(Base, Times);
      if (Times.size() > 1)
        Cell += concat(" (", formatSeconds(Times.least()), " to ",
                       formatSeconds(Times.most()), ")");
      return Cell;
    });
  }
  void compare(const std::string &Title, Samples Figures::*Times) {
    compare(Title, [&](const Entrant &Each) { return Each.Measured.*Times; });
  }

  std::string text() const { return table(Rows); }

private:
  const std::vector<Entrant> &Timed;
  std::vector<Strings> Rows;
};

std::string nullVerdict(const Figures &F) {
  if (!F.NullRatio)
    return NotAvailable;
  bool Passed = *F.NullRatio >= LeastNullRatio && *F.NullRatio <= MostNullRatio;
  return figure(*F.NullRatio) + (Passed ? ", passed"
                                 : F.ChangesArguments
                                     ? ", unknown: a call changes its arguments"
                                     : ", failed");
}

std::string phases(const std::vector<Entrant> &Timed) {
  Columns Table("Regime", Timed);
  auto Once = [&](const std::string &Title,
                  std::optional<double> Figures::*Time) {
    Table.add(Title, [&](const Entrant &Each) {
      std::optional<double> Value = Each.Measured.*Time;
      return Value ? formatSeconds(*Value) : NotApplicable;
    });
  };
  Table.compare("Whole application", &Figures::Application);
  Once("Whole application, empty caches (one run)", &Figures::ColdApplication);
  Table.compare("From process start to the first call", &Figures::FirstEntry);
  Table.compare("Warp import and initialisation", &Figures::WarpStart);
  Once("Warp compilation, empty cache (one run)", &Figures::ColdLoad);
  Table.compare("Warp load, full cache", &Figures::WarpLoad);
  Once("First call, empty caches (one run)", &Figures::ColdFirstCall);
  Table.compare("First call (total for 1 call)", &Figures::FirstCall);
  Table.compare("Warm call", [](const Entrant &Each) {
    return Each.Measured.Calls > 1 ? Each.Measured.PerCall : Samples();
  });
  Table.compare("Total for 10 calls", &Figures::Ten);
  Table.compare("Total for 100 calls", &Figures::Hundred);
  Table.compare("Total for all calls", &Figures::Total);
  Table.add("Null test: four calls over one",
            [](const Entrant &Each) { return nullVerdict(Each.Measured); });
  return "### Comparison by regime\n\n" + Table.text();
}

std::string
crossover(const std::vector<std::pair<uint64_t, uint64_t>> &Crossings) {
  Strings Brackets;
  for (auto [Low, High] : Crossings)
    Brackets.push_back(concat("between ", Low, " and ", High));
  return listed(Brackets, "none among these sizes");
}

std::string sizes(const Evaluation &Whole, const SeamOutcome &Seam,
                  const std::vector<Entrant> &Timed) {
  if (Whole.Sweep.size() < 2 || Timed.size() < 2)
    return "";
  const std::string &Id = Seam.Planned.Id;
  Columns Table("Size", Timed);
  for (auto [Title, Member] : {std::pair{"call", &Figures::PerCall},
                               {"whole run", &Figures::Hooked}}) {
    auto At = [&](const std::string &Name, uint64_t Size) {
      return figuresOf(Whole.timing(Id, Name, Size), Id).*Member;
    };
    for (uint64_t Size : Whole.Sweep)
      Table.compare(
          concat(Size, ", ", Title),
          [&](const Entrant &Each) { return At(Each.Name, Size); },
          NotMeasured);
    Table.add(concat("Crossover, ", Title), [&](const Entrant &Each) {
      return Each.Change
                 ? crossover(crossings(Whole.Sweep,
                                       std::bind_front(At, BaselineCase),
                                       std::bind_front(At, Each.Name)))
                 : NotApplicable;
    });
  }
  return "### Comparison by size\n\n" + Table.text();
}

std::string processes(const Evaluation &Whole, const SeamOutcome &Seam,
                      const Figures &Base) {
  if (Base.Processes < 2)
    return "";
  std::vector<Strings> Rows;
  for (const Run &Each : Whole.timing("", BaselineCase, Whole.Size).Runs) {
    if (Each.Kind != Mode::Time)
      continue;
    Rows = {{"Process", "Calls", "Time in the seam", "Share of the run"}};
    for (const SeamRun *Seen : recordsOf(Each, Seam.Planned.Id)) {
      double Seconds = toSeconds(Seen->Nanoseconds);
      Rows.push_back({concat(Rows.size()), concat(Seen->Calls),
                      formatSeconds(Seconds),
                      figure(Seconds / Each.Seconds * 100) + "%"});
    }
  }
  return "### Processes\n\nThe present code's last timed run. Shares are never "
         "added, and the "
         "other tables give the process that spent longest in the seam.\n\n" +
         table(Rows);
}

std::string deviceWork(const Evaluation &Whole,
                       const std::vector<Entrant> &Timed) {
  if (!Whole.Env.Gpu)
    return "";
  const Probe Costs = Whole.Costs.value_or(Probe());
  Columns Table("Over all calls", Timed);
  auto Counted = [&](const std::string &Title,
                     const std::function<std::string(const Activity &)> &Cell) {
    Table.add(Title, [&](const Entrant &Each) {
      const Figures &F = Each.Measured;
      if (F.Work)
        return Cell(*F.Work);
      return concat(NotAvailable, F.Counters == CounterState::NoLibrary
                                      ? ": CUPTI was not found"
                                  : F.Counters == CounterState::Taken
                                      ? ": another profiler has CUPTI"
                                      : "");
    });
  };
  auto Beside = [&](const std::string &Amount, uint64_t Units, double Each) {
    if (!Whole.Costs)
      return Amount;
    return Units ? concat(Amount, " (",
                          formatSeconds(static_cast<double>(Units) * Each), ")")
                 : "0";
  };
  auto Moved = [&](uint64_t Bytes, double Rate) {
    return Beside(bytes(Bytes), Bytes, 1 / Rate);
  };
  Table.add("Measured time",
            [](const Entrant &Each) { return median(Each.Measured.Total); });
  Counted("Kernel launches (at the queued cost)", [&](const Activity &W) {
    return Beside(concat(W.Launches), W.Launches, Costs.QueuedLaunch);
  });
  Counted("Graph launches",
          [](const Activity &W) { return concat(W.GraphLaunches); });
  Counted("Host waits (at launch and wait)", [&](const Activity &W) {
    return Beside(concat(W.Waits), W.Waits, Costs.LaunchAndWait);
  });
  Counted("Copies", [](const Activity &W) { return concat(W.Copies); });
  Counted("To the device (at the pageable rate)", [&](const Activity &W) {
    return Moved(W.BytesToDevice, Costs.PageableToDevice);
  });
  Counted("To the host (at the pageable rate)", [&](const Activity &W) {
    return Moved(W.BytesToHost, Costs.PageableToHost);
  });
  Counted("Within the device (at the copy rate)", [&](const Activity &W) {
    return Moved(W.BytesOnDevice, Costs.DeviceCopy / 2);
  });
  Table.add(
      "Arrays passed and returned in the largest call (at the pageable rate)",
      [&](const Entrant &Each) {
        uint64_t Bytes = Each.Measured.BoundaryBytes;
        return Bytes ? Moved(Bytes, Costs.PageableToDevice) : NotApplicable;
      });
  Table.add("Device peak by NVML, with the context", [](const Entrant &Each) {
    const Figures &F = Each.Measured;
    return F.DevicePeak   ? bytes(F.DevicePeak)
           : F.UsedDevice ? NotAvailable
                          : NotApplicable;
  });
  Table.add("Allocators' own peaks, for the whole run",
            [](const Entrant &Each) {
              Strings Peaks;
              for (const auto &[Name, Peak] : Each.Measured.AllocatorPeaks)
                Peaks.push_back(text(Name) + " " + bytes(Peak));
              return listed(Peaks, NotApplicable);
            });
  return "### Beside the device's costs\n\nCounts are exact, from a run of "
         "their own. A time in "
         "brackets is the amount multiplied by the probe's figure: a "
         "yardstick, not a measurement.\n\n" +
         Table.text();
}

} // namespace

std::vector<std::pair<uint64_t, uint64_t>>
crossings(const std::vector<uint64_t> &Sizes,
          const std::function<Samples(uint64_t)> &Base,
          const std::function<Samples(uint64_t)> &Other) {
  std::vector<std::pair<uint64_t, uint64_t>> Brackets;
  std::optional<std::pair<uint64_t, bool>> Last;
  for (uint64_t Size : Sizes) {
    Samples Present = Base(Size), Changed = Other(Size);
    if (Present.empty() || Changed.empty())
      continue;
    // Where the spreads overlap, neither is known to be ahead.
    bool Faster = Changed.most() < Present.least();
    if (!Faster && Changed.least() <= Present.most())
      continue;
    if (Last && Last->second != Faster)
      Brackets.emplace_back(Last->first, Size);
    Last = {Size, Faster};
  }
  return Brackets;
}

std::string regimeSections(const Evaluation &Whole, const SeamOutcome &Seam) {
  std::vector<Entrant> Timed = entrantsOf(Whole, Seam);
  std::erase_if(
      Timed, [](const Entrant &Each) { return Each.Measured.PerCall.empty(); });
  if (Timed.empty())
    return "";
  return phases(Timed) + sizes(Whole, Seam, Timed) +
         processes(Whole, Seam, Timed.front().Measured) +
         deviceWork(Whole, Timed);
}

} // namespace seamscan::measure

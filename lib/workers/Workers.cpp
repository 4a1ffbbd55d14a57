#include "lib/workers/Workers.h"

#include "lib/workers/Board.h"
#include "lib/workers/Process.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Threading.h"

#include <numeric>
#include <poll.h>

namespace seamscan::workers {
namespace {

using Clock = std::chrono::steady_clock;
using std::chrono::nanoseconds;

/// How often workers are held against the limits.
constexpr std::chrono::milliseconds Tick(100);

enum class Excess : uint8_t { None, Time, Memory };

struct Seat {
  std::unique_ptr<Process> Child;
  /// Whether the child has finished a job, and so may carry that job's state.
  bool Used = false;

  // The job that was running at the last tick.
  size_t Watched = NoJob;
  nanoseconds TimeAtStart{};
  nanoseconds TimeAtTick{};
  /// Counted in ticks, so that suspending the whole scan does not add to it.
  nanoseconds Stalled{};
  Excess Over = Excess::None;
};

class Pool {
public:
  Pool(const Work &Jobs, size_t Count, unsigned Workers, Limits Bounds)
      : Jobs(Jobs), Bounds(Bounds), Shared(Jobs.Batches, Workers),
        Seats(Workers), Received(Count) {}

  llvm::Error run() {
    if (!Shared)
      return llvm::createStringError("cannot share memory with workers");
    for (unsigned I = 0; I < Seats.size(); ++I)
      if (llvm::Error E = start(I, NoJob))
        return E;
    for (Clock::time_point Due = Clock::now() + Tick; anyRunning();) {
      if (llvm::Error E = listen())
        return E;
      if (Clock::now() < Due)
        continue;
      Due = Clock::now() + Tick;
      for (unsigned I = 0; I < Seats.size(); ++I)
        watch(I);
    }
    // A worker can be killed between taking a job and saying so.
    for (size_t Job = 0; Job < Received.size(); ++Job)
      if (!Received[Job])
        fail(Job, "its worker process was lost");
    return llvm::Error::success();
  }

private:
  bool anyRunning() const {
    return llvm::any_of(Seats,
                        [](const Seat &S) { return S.Child != nullptr; });
  }

  void fail(size_t Job, const llvm::Twine &Reason) {
    Received[Job] = true;
    Jobs.Receive(Job, llvm::createStringError(Reason));
  }

  /// Starts a worker, on First if that is a job. Fewer workers than were asked
  /// for will do.
  llvm::Error start(unsigned Index, size_t First) {
    Seats[Index] = {};
    std::atomic<size_t> &Current = Shared.current(Index);
    Current = First;
    auto Body = [&](Process::Send Reply) {
      if (First != NoJob)
        Reply(First, Jobs.Run(First));
      while (std::optional<size_t> Job = Shared.take()) {
        Current = *Job;
        Reply(*Job, Jobs.Run(*Job));
      }
    };
    llvm::Error E = Process::start(Body).moveInto(Seats[Index].Child);
    if (!anyRunning())
      return E;
    llvm::consumeError(std::move(E));
    return llvm::Error::success();
  }

  /// Waits for at most a tick, and takes in what workers have sent.
  llvm::Error listen() {
    std::vector<pollfd> Files;
    Files.reserve(Seats.size() + 1);
    for (const Seat &S : Seats)
      Files.push_back({S.Child ? S.Child->pipe() : -1, POLLIN, 0});
    Files.push_back({Signals.file(), POLLIN, 0});
    poll(Files.data(), Files.size(), Tick.count());
    if (Files.back().revents != 0)
      return llvm::createStringError("interrupted");

    for (unsigned I = 0; I < Seats.size(); ++I) {
      auto Take = [&](size_t Job, std::string_view Reply) {
        if (Job >= Received.size() || Received[Job])
          return;
        Seats[I].Used = Received[Job] = true;
        Jobs.Receive(Job, Reply);
      };
      if (Files[I].revents != 0 && !Seats[I].Child->receive(Take))
        if (llvm::Error E = replace(I))
          return E;
    }
    return llvm::Error::success();
  }

  void watch(unsigned Index) {
    Seat &S = Seats[Index];
    if (!S.Child || S.Over != Excess::None)
      return;
    nanoseconds Time = S.Child->processorTime();
    S.Stalled = Time == S.TimeAtTick ? S.Stalled + Tick : nanoseconds();
    S.TimeAtTick = Time;
    if (size_t Job = Shared.current(Index); Job != S.Watched) {
      S.Watched = Job;
      S.TimeAtStart = Time;
    }
    if (std::max(Time - S.TimeAtStart, S.Stalled) >
        std::chrono::seconds(Bounds.Seconds))
      S.Over = Excess::Time;
    else if (S.Child->grownBytes() >> 20 > Bounds.MemoryMiB)
      S.Over = Excess::Memory;
    if (S.Over != Excess::None)
      S.Child->stop();
  }

  /// Settles the job of a worker that has ended, and starts another if needed.
  llvm::Error replace(unsigned Index) {
    Seat &S = Seats[Index];
    std::optional<std::string> Death = S.Child->wait();
    S.Child.reset();
    size_t Job = Shared.current(Index);
    if (Job == NoJob && Death)
      return llvm::createStringError("a worker process died on starting (" +
                                     *Death + ")");
    if (Job != NoJob && !Received[Job]) {
      // Only a fresh worker proves that the job is to blame, and not the ones
      // before it. A hang is too dear to sit through twice.
      if (S.Over == Excess::Time && S.Watched == Job)
        fail(Job, "exceeded the time limit of " + llvm::Twine(Bounds.Seconds) +
                      " s");
      else if (S.Used)
        return start(Index, Job);
      else if (S.Over == Excess::Memory)
        fail(Job, "exceeded the memory limit of " +
                      llvm::Twine(Bounds.MemoryMiB) + " MiB");
      else
        fail(Job, "the parser crashed (" + Death.value_or("it exited") + ")");
    }
    return Shared.hasJobs() ? start(Index, NoJob) : llvm::Error::success();
  }

  const Work &Jobs;
  Limits Bounds;
  // Before Seats, so that a held signal strikes after the workers have ended.
  HeldSignals Signals;
  Board Shared;
  std::vector<Seat> Seats;
  std::vector<bool> Received;
};

} // namespace

unsigned availableCores() {
  return llvm::hardware_concurrency().compute_thread_count();
}

llvm::Error run(const Work &Jobs, unsigned Workers, Limits Bounds) {
  size_t Count = std::reduce(Jobs.Batches.begin(), Jobs.Batches.end());
  if (Count == 0)
    return llvm::Error::success();
  return Pool(Jobs, Count, std::clamp<size_t>(Workers, 1, Count), Bounds).run();
}

} // namespace seamscan::workers

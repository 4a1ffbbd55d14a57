#include "measure/agent/Agent.h"

#include "measure/agent/Counters.h"
#include "measure/agent/Driver.h"
#include "measure/agent/Tally.h"
#include "measure/base/Clock.h"
#include "measure/base/Text.h"
#include "measure/device/Nvml.h"

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <mutex>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

namespace seamscan::measure {
namespace {

constexpr useconds_t PollMicroseconds = 10'000;

std::string variable(const char *Name) {
  const char *Value = std::getenv(Name);
  return Value ? Value : "";
}

/// VmHWM, which a child does not inherit as it does ru_maxrss.
uint64_t hostPeak() {
  std::array<char, 8192> Text{};
  int File = open("/proc/self/status", O_RDONLY | O_CLOEXEC);
  bool Read = File >= 0 && read(File, Text.data(), Text.size() - 1) > 0;
  close(File);
  const char *Line = Read ? std::strstr(Text.data(), "VmHWM:") : nullptr;
  return Line ? std::strtoull(Line + 6, nullptr, 10) * 1024 : 0;
}

/// Where the kernel does not allow this, the peak so far stays: an upper bound.
void resetHostPeak() {
  int File = open("/proc/self/clear_refs", O_WRONLY | O_CLOEXEC);
  [[maybe_unused]] ssize_t Written = write(File, "5", 1);
  close(File);
}

Tally &mapTally() {
  std::string Path = concat(variable("SEAMSCAN_OUT"), "/", getpid(), ".tally");
  int File = open(Path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  void *Memory = File >= 0 && ftruncate(File, sizeof(Tally)) == 0
                     ? mmap(nullptr, sizeof(Tally), PROT_READ | PROT_WRITE,
                            MAP_SHARED, File, 0)
                     : MAP_FAILED;
  if (Memory == MAP_FAILED) {
    std::perror(("seamscan: cannot write " + Path).c_str());
    _exit(125);
  }
  close(File);
  return *static_cast<Tally *>(Memory);
}

/// One thread's visit to one seam.
struct Visit {
  unsigned Depth = 0;
  bool Captured = false;
  uint64_t Start = 0;
  Activity Before;
};

class Agent final : public DeviceEvents {
public:
  void enter(size_t Seam, Visit &Now) {
    Now.Captured = !synchronize();
    std::scoped_lock Hold(Lock);
    SeamTally &Into = Counts.Seams[Seam];
    if (WatchesMemory) {
      sampleHost();
      resetHostPeak();
    }
    Into.Overlapped |= Into.Inside++ > 0;
    Now.Before = Counts.Device;
    Now.Start = nowNanoseconds();
    if (!Into.FirstEntry)
      Into.FirstEntry = Now.Start;
  }

  void leave(size_t Seam, const Visit &Now) {
    bool Captured = !synchronize() || Now.Captured;
    uint64_t Elapsed = nowNanoseconds() - Now.Start;
    std::scoped_lock Hold(Lock);
    SeamTally &Into = Counts.Seams[Seam];
    if (WatchesMemory) {
      sampleHost();
      sampleDevice();
    }
    Into.Inside -= Into.Inside > 0;
    if (Captured) {
      ++Into.Captured;
      return;
    }
    if (Into.Calls < TalliedCalls)
      Into.Samples[Into.Calls] = Elapsed;
    ++Into.Calls;
    Into.Nanoseconds += Elapsed;
    Into.Device.addBetween(Now.Before, Counts.Device);
  }

  /// False during graph capture, which a wait would break.
  bool synchronize() {
    // The agent's own waits must not be counted as the workload's.
    if (CountsActivity)
      return true;
    Driver::Wait Outcome = Cuda.synchronize();
    std::scoped_lock Hold(Lock);
    Counts.Synchronised |= Outcome.Waited;
    if (!Counts.DeviceError)
      Counts.DeviceError = Outcome.Error;
    return !Outcome.Capturing;
  }

  void attach() {
    Counts.UsedCuda = true;
    Counts.Counters = subscribe(*this, variable("SEAMSCAN_CUPTI_PATH"));
    if (!WatchesMemory)
      return;
    // Allocations are seen as they happen. Polling catches what grows without
    // one, such as code that is loaded, and stands in where CUPTI is absent.
    pthread_t Thread{};
    auto Poll = [](void *Self) -> void * {
      while (usleep(PollMicroseconds), true)
        static_cast<Agent *>(Self)->allocated();
    };
    if (pthread_create(&Thread, nullptr, Poll, this) == 0)
      pthread_detach(Thread);
  }

  void finish() {
    std::scoped_lock Hold(Lock);
    if (WatchesMemory)
      sampleHost();
    Finished = true;
  }

  void worked(const Activity &Work) override {
    std::scoped_lock Hold(Lock);
    Counts.Device.addBetween({}, Work);
  }

  void allocated() override {
    std::scoped_lock Hold(Lock);
    if (WatchesMemory)
      sampleDevice();
  }

  Driver &driver() override { return Cuda; }

private:
  void raisePeak(uint64_t Bytes, uint64_t &Whole, uint64_t SeamTally::*Peak) {
    Whole = std::max(Whole, Bytes);
    for (SeamTally &Seam : Counts.Seams)
      if (Seam.Inside)
        Seam.*Peak = std::max(Seam.*Peak, Bytes);
  }

  void sampleHost() {
    raisePeak(hostPeak(), Counts.HostPeak, &SeamTally::HostPeak);
  }

  void sampleDevice() {
    if (!Counts.UsedCuda || Finished)
      return;
    if (!Monitor)
      Monitor.emplace(variable("SEAMSCAN_DEVICE"));
    OwnMemory Own = Monitor->ownMemory(split(variable("SEAMSCAN_OTHERS"), ","));
    if (!Own.Bytes)
      return;
    Counts.DeviceMemory =
        Own.ById ? Attribution::ById : Attribution::OnlyNewProcess;
    raisePeak(Own.Bytes, Counts.DevicePeak, &SeamTally::DevicePeak);
  }

  const bool CountsActivity = variable("SEAMSCAN_MODE") == "count";
  const bool WatchesMemory = variable("SEAMSCAN_MODE") == "memory";
  Tally &Counts = mapTally();
  std::mutex Lock;
  Driver Cuda;
  std::optional<Nvml> Monitor;
  bool Finished = false;
};

/// The process's one agent. The callers are C functions without a context, so
/// this is the one place for it. It is never destroyed, since other threads may
/// still be working at exit, and a forked child makes its own.
Agent &agent() {
  static Agent *Own = nullptr;
  static pthread_mutex_t Creating = PTHREAD_MUTEX_INITIALIZER;
  [[maybe_unused]] static const bool Registered = [] {
    pthread_atfork(nullptr, nullptr, [] {
      Own = nullptr;
      pthread_mutex_init(&Creating, nullptr);
    });
    return std::atexit([] { Own ? Own->finish() : void(); }) == 0;
  }();
  pthread_mutex_lock(&Creating);
  if (!Own)
    Own = new Agent;
  pthread_mutex_unlock(&Creating);
  return *Own;
}

Visit &visit(size_t Seam) {
  thread_local std::array<Visit, TalliedSeams> Visits;
  return Visits[Seam];
}

} // namespace
} // namespace seamscan::measure

using namespace seamscan::measure;

int seamscanFind(const char *Id) {
  Strings Ids = split(variable("SEAMSCAN_SEAMS"), ",");
  for (size_t I = 0; I < Ids.size() && I < TalliedSeams; ++I)
    if (Ids[I] == Id)
      return static_cast<int>(I);
  return -1;
}

void seamscanEnter(int Seam) {
  if (Seam >= 0 && visit(Seam).Depth++ == 0)
    agent().enter(Seam, visit(Seam));
}

void seamscanLeave(int Seam) {
  if (Seam >= 0 && --visit(Seam).Depth == 0)
    agent().leave(Seam, visit(Seam));
}

void seamscanSynchronize() { agent().synchronize(); }

void seamscanStop() {
  // The backend gave the run a process group of its own.
  kill(0, SIGKILL);
}

int InitializeInjection() {
  agent().attach();
  return 1;
}

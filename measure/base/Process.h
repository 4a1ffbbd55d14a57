// Child processes that never outlive their turn.

#pragma once

#include "measure/base/Result.h"
#include "measure/base/Text.h"

#include <csignal>
#include <functional>
#include <map>

namespace seamscan::measure {

using Environment = std::map<std::string, std::string>;

struct Command {
  /// The program is looked up on PATH.
  Strings Words;
  std::string Folder = ".";
  /// Added to this process's environment.
  Environment Variables;
  /// The files that take standard output and error. They may be the same one.
  std::string OutputFile, ErrorFile;
  double TimeoutSeconds = 600;
};

enum class Ending : uint8_t { Exited, Signalled, TimedOut, Interrupted };

struct Exit {
  Ending How = Ending::Exited;
  /// The exit status, or the signal.
  int Code = 0;
  uint64_t StartNanoseconds = 0;
  double Seconds = 0;

  bool succeeded() const { return How == Ending::Exited && Code == 0; }
  /// Completes "the command …".
  std::string describe() const;
};

/// While one exists, Ctrl-C, SIGTERM and SIGHUP do not end this process: they
/// end the child that is running, and make interrupted() true. There must be
/// only one, created before any thread.
class Supervisor {
public:
  Supervisor();
  Supervisor(const Supervisor &) = delete;
  ~Supervisor();

  /// Runs a command to its end, then kills whatever it left running, daemons
  /// included. Tick is called about once a second with the time so far.
  Exit run(const Command &What,
           const std::function<void(double)> &Tick = {}) const;
  /// Runs Work in a forked child, so that a CUDA context dies with it, and
  /// returns the bytes that it returned.
  Result<std::string>
  inChild(const std::function<Result<std::string>()> &Work) const;

  bool interrupted() const { return pause(0); }
  /// Sleeps, and returns early with true if interrupted.
  bool pause(double Seconds) const;

private:
  Exit spawn(const std::function<int()> &Child, double TimeoutSeconds,
             const std::function<void(double)> &Tick) const;

  sigset_t Original{};
  int Interrupts = -1;
  int ChildEvents = -1;
};

} // namespace seamscan::measure

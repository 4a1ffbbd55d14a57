#include "measure/base/Process.h"

#include "measure/base/Clock.h"
#include "measure/base/Files.h"

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

namespace seamscan::measure {
namespace {

constexpr double LongestProbeSeconds = 300;

int watchSignals(std::initializer_list<int> Signals) {
  sigset_t Set;
  sigemptyset(&Set);
  for (int Signal : Signals) {
    struct sigaction Action{};
    sigaction(Signal, nullptr, &Action);
    // Under nohup a hang-up must stay harmless.
    if (Signal != SIGHUP || Action.sa_handler != SIG_IGN)
      sigaddset(&Set, Signal);
  }
  sigprocmask(SIG_BLOCK, &Set, nullptr);
  return signalfd(-1, &Set, SFD_CLOEXEC | SFD_NONBLOCK);
}

void drain(int SignalFile) {
  signalfd_siginfo Info{};
  while (read(SignalFile, &Info, sizeof Info) > 0) {
  }
}

std::vector<pid_t> ownChildren() {
  std::vector<pid_t> Children;
  for (const std::string &Name : listFolder("/proc")) {
    std::optional<double> Id = parseNumber(Name);
    Result<std::string> Stat =
        Id ? readFile("/proc/" + Name + "/stat") : Error{};
    if (!Stat)
      continue;
    // pid (name, which may hold anything) state parent ...
    Strings Fields = split(Stat->substr(Stat->rfind(')') + 1), " ");
    if (Fields.size() > 1 && Fields[1] == std::to_string(getpid()))
      Children.push_back(static_cast<pid_t>(*Id));
  }
  return Children;
}

/// Orphans are handed to this process, so killing its children until none is
/// left reaches every descendant.
void killDescendants() {
  while (waitpid(-1, nullptr, WNOHANG) >= 0) {
    std::vector<pid_t> Children = ownChildren();
    if (Children.empty())
      return;
    for (pid_t Child : Children)
      kill(Child, SIGKILL);
    for (pid_t Child : Children)
      waitpid(Child, nullptr, 0);
  }
}

bool redirect(int Stream, const std::string &Path, int Flags) {
  int File = open(Path.empty() ? "/dev/null" : Path.c_str(), Flags, 0666);
  return File >= 0 && dup2(File, Stream) >= 0 &&
         (File == Stream || close(File) == 0);
}

int execute(const Command &What) {
  constexpr int Append = O_WRONLY | O_CREAT | O_TRUNC | O_APPEND;
  if (redirect(STDIN_FILENO, "", O_RDONLY) &&
      redirect(STDOUT_FILENO, What.OutputFile, Append) &&
      redirect(STDERR_FILENO, What.ErrorFile, Append) &&
      chdir(What.Folder.c_str()) == 0) {
    for (const auto &[Name, Value] : What.Variables)
      setenv(Name.c_str(), Value.c_str(), 1);
    Strings Words = What.Words;
    std::vector<char *> Pointers;
    for (std::string &Word : Words)
      Pointers.push_back(Word.data());
    Pointers.push_back(nullptr);
    execvp(Pointers[0], Pointers.data());
  }
  std::fprintf(stderr, "cannot run %s in %s: %s\n", What.Words[0].c_str(),
               What.Folder.c_str(), std::strerror(errno));
  return 127;
}

} // namespace

std::string Exit::describe() const {
  switch (How) {
  case Ending::Exited:
    return concat("exited with status ", Code);
  case Ending::Signalled:
    return concat("was killed by signal ", Code, " (", strsignal(Code), ")");
  case Ending::TimedOut:
    return "was stopped after " + formatSeconds(Seconds) + " without finishing";
  case Ending::Interrupted:
    break;
  }
  return "was interrupted";
}

Supervisor::Supervisor() {
  sigprocmask(SIG_SETMASK, nullptr, &Original);
  signal(SIGCHLD, SIG_DFL);
  Interrupts = watchSignals({SIGINT, SIGTERM, SIGHUP, SIGPIPE});
  ChildEvents = watchSignals({SIGCHLD});
  prctl(PR_SET_CHILD_SUBREAPER, 1);
}

Supervisor::~Supervisor() {
  drain(Interrupts);
  close(Interrupts);
  close(ChildEvents);
  sigprocmask(SIG_SETMASK, &Original, nullptr);
}

bool Supervisor::pause(double Seconds) const {
  // The signal is never read, so it stays pending for every later question.
  pollfd Watch{Interrupts, POLLIN, 0};
  return poll(&Watch, 1, static_cast<int>(Seconds * 1000)) > 0;
}

Exit Supervisor::spawn(const std::function<int()> &Child, double TimeoutSeconds,
                       const std::function<void(double)> &Tick) const {
  Exit End{Ending::Interrupted, 0, nowNanoseconds(), 0};
  if (interrupted())
    return End;
  std::fflush(nullptr);
  pid_t Id = fork();
  if (Id < 0)
    return {Ending::Exited, 127, End.StartNanoseconds, 0};
  if (Id == 0) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigprocmask(SIG_SETMASK, &Original, nullptr);
    _exit(Child());
  }
  while (true) {
    std::array Watches{pollfd{ChildEvents, POLLIN, 0},
                       pollfd{Interrupts, POLLIN, 0}};
    double Left = std::min(1.0, TimeoutSeconds - End.Seconds);
    poll(Watches.data(), Watches.size(), static_cast<int>(Left * 1000) + 1);
    End.Seconds = secondsSince(End.StartNanoseconds);
    drain(ChildEvents);
    if (Watches[1].revents)
      break;
    if (int Status = 0; waitpid(Id, &Status, WNOHANG) == Id) {
      End.How = WIFEXITED(Status) ? Ending::Exited : Ending::Signalled;
      End.Code = WIFEXITED(Status) ? WEXITSTATUS(Status) : WTERMSIG(Status);
      break;
    }
    if (End.Seconds >= TimeoutSeconds) {
      End.How = Ending::TimedOut;
      break;
    }
    if (Tick)
      Tick(End.Seconds);
  }
  kill(-Id, SIGKILL);
  killDescendants();
  return End;
}

Exit Supervisor::run(const Command &What,
                     const std::function<void(double)> &Tick) const {
  return spawn([&] { return execute(What); }, What.TimeoutSeconds, Tick);
}

Result<std::string>
Supervisor::inChild(const std::function<Result<std::string>()> &Work) const {
  int File = memfd_create("result", MFD_CLOEXEC);
  if (File < 0)
    return Error{concat("cannot start a process: ", std::strerror(errno))};
  Exit End = spawn(
      [&] {
        Result<std::string> Answer = Work();
        const std::string &Bytes = Answer ? *Answer : Answer.error().Message;
        bool Sent = write(File, Bytes.data(), Bytes.size()) ==
                    static_cast<ssize_t>(Bytes.size());
        return Answer && Sent ? 0 : 1;
      },
      LongestProbeSeconds, {});
  std::string Bytes(lseek(File, 0, SEEK_END), '\0');
  bool Read = pread(File, Bytes.data(), Bytes.size(), 0) >= 0;
  close(File);
  if (End.succeeded() && Read)
    return Bytes;
  return Error{Bytes.empty() ? "the device probe " + End.describe() : Bytes};
}

} // namespace seamscan::measure

#include "lib/workers/Process.h"

#include <array>
#include <cstring>
#include <fcntl.h>
#include <fstream>
#include <malloc.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

namespace seamscan::workers {
namespace {

constexpr std::array EndingSignals{SIGINT, SIGTERM, SIGHUP};
/// Lets a worker go on while the parent is busy with another's replies.
constexpr int PipeBytes = 1 << 20;
/// Where the child finds its pipe.
constexpr int ReplyFile = 3;
/// Parsers recurse, and a result should not depend on the user's `ulimit`.
constexpr rlim_t StackBytes = rlim_t{64} << 20;

struct Header {
  size_t Job;
  size_t Bytes;
};

uint64_t anonymousBytes(pid_t Id) {
  uint64_t Mapped = 0, Resident = 0, FromFiles = 0;
  std::ifstream("/proc/" + std::to_string(Id) + "/statm") >> Mapped >>
      Resident >> FromFiles;
  return (Resident - FromFiles) * getpagesize();
}

void send(size_t Job, std::string_view Reply) {
  Header Head{Job, Reply.size()};
  std::string Message(reinterpret_cast<const char *>(&Head), sizeof(Head));
  Message += Reply;
  for (std::string_view Rest = Message; !Rest.empty();) {
    ssize_t Count = write(ReplyFile, Rest.data(), Rest.size());
    if (Count < 0 && errno != EINTR)
      _exit(1);
    Rest.remove_prefix(std::max<ssize_t>(Count, 0));
  }
}

void tieToParent(pid_t Parent) {
  std::signal(SIGTERM, SIG_DFL);
  sigset_t None;
  sigemptyset(&None);
  sigprocmask(SIG_SETMASK, &None, nullptr);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  if (getppid() != Parent)
    _exit(1);
}

/// Keeps standard error alone, so that a worker can neither corrupt a report or
/// a protocol on standard output nor hold another's pipe open.
void keepOnly(int Pipe, int Input) {
  dup2(Input, STDIN_FILENO);
  dup2(Pipe, ReplyFile);
  int Null = open("/dev/null", O_RDWR);
  if (Input < 0)
    dup2(Null, STDIN_FILENO);
  dup2(Null, STDOUT_FILENO);
  closefrom(ReplyFile + 1);
}

void setResources() {
  // A core file would land in the working folder, which may be the checkout.
  rlimit Limit{0, 0};
  setrlimit(RLIMIT_CORE, &Limit);
  getrlimit(RLIMIT_STACK, &Limit);
  Limit.rlim_cur = std::min(StackBytes, Limit.rlim_max);
  setrlimit(RLIMIT_STACK, &Limit);
  // Each job would otherwise fault in again the pages that the last one freed.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 128 << 20);
}

/// An exception must not unwind into the child's copy of the parent's stack.
[[noreturn]] void
runChild(pid_t Parent, int Pipe, int Input,
         llvm::function_ref<void(Process::Send)> Body) noexcept {
  tieToParent(Parent);
  keepOnly(Pipe, Input);
  setResources();
  Body(send);
  _exit(0);
}

llvm::Error cannotStart() {
  return llvm::createStringError("cannot start a worker process: " +
                                 std::generic_category().message(errno));
}

} // namespace

llvm::Expected<std::unique_ptr<Process>>
Process::start(llvm::function_ref<void(Send)> Body, int Input) {
  std::array<int, 2> Ends{};
  if (pipe2(Ends.data(), O_CLOEXEC) != 0)
    return cannotStart();
  fcntl(Ends[0], F_SETPIPE_SZ, PipeBytes);
  std::unique_ptr<Process> Child(new Process);
  Child->Pipe = Ends[0];
  pid_t Parent = getpid();
  Child->InheritedBytes = anonymousBytes(Parent);
  Child->Id = fork();
  if (Child->Id == 0)
    runChild(Parent, Ends[1], Input, Body);
  llvm::Error Failure = Child->Id < 0 ? cannotStart() : llvm::Error::success();
  close(Ends[1]);
  if (Failure)
    return Failure;
  return Child;
}

Process::~Process() {
  stop();
  wait();
  close(Pipe);
}

bool Process::receive(Send Take) {
  constexpr size_t Chunk = 1 << 18;
  if (Inbox.size() < Filled + Chunk)
    Inbox.resize(Filled + Chunk);
  ssize_t Count = read(Pipe, Inbox.data() + Filled, Inbox.size() - Filled);
  if (Count <= 0)
    return Count < 0 && errno == EINTR;
  std::string_view Rest(Inbox.data(), Filled + Count);
  while (Rest.size() >= sizeof(Header)) {
    Header Head;
    std::memcpy(&Head, Rest.data(), sizeof(Head));
    if (Rest.size() - sizeof(Head) < Head.Bytes)
      break;
    Take(Head.Job, Rest.substr(sizeof(Head), Head.Bytes));
    Rest.remove_prefix(sizeof(Head) + Head.Bytes);
  }
  Filled = Rest.size();
  std::memmove(Inbox.data(), Rest.data(), Filled);
  return true;
}

void Process::stop() const {
  if (Id <= 0)
    return;
  kill(Id, SIGTERM);
  // A child that has been suspended would never see the request.
  kill(Id, SIGCONT);
}

std::optional<std::string> Process::wait() {
  int Status = 0;
  while (Id > 0 && waitpid(Id, &Status, 0) < 0 && errno == EINTR) {
  }
  Id = 0;
  if (WIFSIGNALED(Status))
    return strsignal(WTERMSIG(Status));
  if (WEXITSTATUS(Status) != 0)
    return "exit status " + std::to_string(WEXITSTATUS(Status));
  return std::nullopt;
}

std::chrono::nanoseconds Process::processorTime() const {
  clockid_t Clock;
  timespec Time{};
  if (clock_getcpuclockid(Id, &Clock) == 0)
    clock_gettime(Clock, &Time);
  return std::chrono::seconds(Time.tv_sec) +
         std::chrono::nanoseconds(Time.tv_nsec);
}

uint64_t Process::grownBytes() const {
  return std::max(anonymousBytes(Id), InheritedBytes) - InheritedBytes;
}

HeldSignals::HeldSignals() {
  sigset_t Held;
  sigemptyset(&Held);
  for (int Signal : EndingSignals) {
    // One that is ignored or handled is not about to end the process.
    struct sigaction Action;
    if (sigaction(Signal, nullptr, &Action) == 0 &&
        Action.sa_handler == SIG_DFL)
      sigaddset(&Held, Signal);
  }
  File = signalfd(-1, &Held, SFD_CLOEXEC);
  pthread_sigmask(SIG_BLOCK, File >= 0 ? &Held : nullptr, &Before);
}

HeldSignals::~HeldSignals() {
  close(File);
  pthread_sigmask(SIG_SETMASK, &Before, nullptr);
}

} // namespace seamscan::workers

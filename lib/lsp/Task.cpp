#include "lib/lsp/Task.h"

#include <poll.h>
#include <unistd.h>

namespace seamscan::lsp {

bool writeAll(int File, std::string_view Bytes) {
  while (!Bytes.empty()) {
    ssize_t Count = write(File, Bytes.data(), Bytes.size());
    if (Count < 0 && errno != EINTR && errno != EAGAIN)
      return false;
    // An editor may have made the pipe non-blocking.
    if (pollfd Full{File, POLLOUT, 0}; Count < 0)
      poll(&Full, 1, -1);
    Bytes.remove_prefix(std::max<ssize_t>(Count, 0));
  }
  return true;
}

Task::Task(llvm::function_ref<void(Reply)> Body, int Input) {
  auto Run = [&](workers::Process::Send Send) {
    Body([&](std::string_view Bytes) { Send(0, Bytes); });
  };
  if (llvm::Error E = workers::Process::start(Run, Input).moveInto(Child))
    Fault = llvm::toString(std::move(E));
}

std::vector<std::string> Task::replies() {
  std::vector<std::string> All;
  auto Take = [&](size_t, std::string_view Bytes) { All.emplace_back(Bytes); };
  if (pollfd News{pipe(), POLLIN, 0};
      Child && poll(&News, 1, 0) > 0 && !Child->receive(Take)) {
    if (std::optional<std::string> Death = Child->wait())
      Fault = "crashed (" + *Death + ")";
    Child.reset();
  }
  if (!All.empty())
    restartClock();
  return All;
}

void Task::enforce(workers::Limits Bounds) {
  if (!Child)
    return;
  if (Clock::now() - Heard > std::chrono::seconds(Bounds.Seconds))
    Fault =
        "exceeded the time limit of " + std::to_string(Bounds.Seconds) + " s";
  else if (Child->grownBytes() >> 20 > Bounds.MemoryMiB)
    Fault = "exceeded the memory limit of " + std::to_string(Bounds.MemoryMiB) +
            " MiB";
  if (!Fault.empty())
    Child.reset();
}

} // namespace seamscan::lsp

#include "tools/seamscan/Streams.h"

#include "lib/files/Paths.h"

#include <chrono>
#include <cstdio>
#include <unistd.h>

namespace seamscan::cli {
namespace {

bool isStandardOutput(const std::string &File) {
  return File.empty() || File == "-";
}

} // namespace

llvm::Error checkDestination(const std::string &File) {
  if (isStandardOutput(File))
    return llvm::Error::success();
  std::string Folder(files::folderOf(File));
  if (files::isFolder(File))
    return llvm::createStringError("cannot write '" + File +
                                   "': it is a folder");
  if (!Folder.empty() && !files::isFolder(Folder))
    return llvm::createStringError("cannot write '" + File +
                                   "': there is no folder '" + Folder + "'");
  return llvm::Error::success();
}

output::Screen screenFor(const std::string &File) {
  return isStandardOutput(File) ? output::screenOf(STDOUT_FILENO)
                                : output::Screen();
}

llvm::Error writeResult(const std::string &File, std::string_view Bytes) {
  return streamResult(File, [&](llvm::raw_ostream &To) { To << Bytes; });
}

llvm::Error streamResult(const std::string &File, files::Contents Write) {
  if (!isStandardOutput(File))
    return files::streamFile(File, Write);
  if (files::streamTo(STDOUT_FILENO, Write))
    return llvm::Error::success();
  return llvm::createStringError("cannot write to standard output: " +
                                 std::generic_category().message(errno));
}

void printError(llvm::Error E) {
  output::Console Out("", output::screenOf(STDERR_FILENO));
  Out.diagnostic({}, "error", output::Style::Error);
  llvm::errs() << Out.line(llvm::toString(std::move(E))).take();
}

void printWarnings(const std::string &Root,
                   std::span<const Evidence> Warnings) {
  output::Console Out(Root, output::screenOf(STDERR_FILENO));
  for (const Evidence &W : Warnings)
    Out.diagnostic(W.Where, "warning", output::Style::Warning).line(W.Text);
  llvm::errs() << Out.take();
}

std::function<void(size_t, size_t)> progressLine() {
  using Clock = std::chrono::steady_clock;
  using std::chrono::milliseconds;
  if (output::screenOf(STDERR_FILENO).Columns == 0)
    return {};
  return [Due = Clock::now() + milliseconds(500),
          Drawn = false](size_t Done, size_t Total) mutable {
    std::string Count = std::to_string(Done) + " of " + std::to_string(Total);
    std::string Text = "Reading files: " + Count;
    if (Done == Total) {
      if (Drawn)
        llvm::errs() << "\r" + std::string(Text.size(), ' ') + "\r";
    } else if (Clock::now() >= Due) {
      llvm::errs() << "\r" + Text;
      Due = Clock::now() + milliseconds(100);
      Drawn = true;
    }
  };
}

} // namespace seamscan::cli

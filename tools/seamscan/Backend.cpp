#include "tools/seamscan/Backend.h"

#include "measure/base/Files.h"

#include <cerrno>
#include <cstring>
#include <unistd.h>

namespace seamscan::cli {

std::string findBackend() {
  std::string Beside = measure::parentOf(measure::resolve("/proc/self/exe")) +
                       "/seamscan-measure";
  return measure::exists(Beside) ? Beside
                                 : measure::findProgram("seamscan-measure");
}

llvm::Expected<Exit> runBackend(CommandLine &Line) {
  std::vector<std::string> Words{findBackend(), Line.name()};
  if (Words[0].empty())
    return llvm::createStringError(
        "`" + Line.name() +
        "` needs seamscan-measure, which is neither beside seamscan nor on "
        "PATH; "
        "`tools/check build` builds it, with a CUDA toolkit that it installs");
  Words.insert(Words.end(), Line.words().begin(), Line.words().end());
  std::vector<char *> Pointers(Words.size() + 1);
  for (size_t I = 0; I < Words.size(); ++I)
    Pointers[I] = Words[I].data();
  execv(Pointers[0], Pointers.data());
  return llvm::createStringError("cannot run " + Words[0] + ": " +
                                 std::strerror(errno));
}

} // namespace seamscan::cli

#include "lib/config/Spelling.h"
#include "lib/files/Paths.h"
#include "tools/seamscan/Backend.h"
#include "tools/seamscan/Commands.h"
#include "tools/seamscan/Streams.h"

#include <fmt/format.h>
#include <malloc.h>

namespace seamscan::cli {
namespace {

struct Command {
  std::string_view Name;
  std::string_view Usage;
  std::string_view Summary;
  llvm::Expected<Exit> (*Run)(CommandLine &);
};

/// The first is the default.
constexpr Command Commands[] = {
    {"scan", "[PATH...] [-- COMPILER_FLAGS]",
     "Find seams, derive their contracts and apply the gates", runScan},
    {"explain", "ID|CHECK|FILE:FUNCTION|FILE:LINE [PATH...]",
     "Show a seam in full, a check, or why a function was not reported",
     runExplain},
    {"init", "[PATH]", "Draft .seamscan.yaml from the project's documents",
     runInit},
    {"prototype", "ID|FILE:FUNCTION [PATH...]",
     "Write a Warp variant of a Python seam, as a patch", runPrototype},
    {"dump", "FILE [-- COMPILER_FLAGS]", "Show a file's IR and its facts",
     runDump},
    {"rules", "list|new|test|verify ...", "List, scaffold and test rules",
     runRules},
    {"lsp", "[-- COMPILER_FLAGS]",
     "Serve an editor on standard input and output", runLsp},
    {"merge", "SHARD...", "Join the shards of a scan into its report",
     runMerge},
    {"review", "[--input FILE] [--seam ID [PATH...]]",
     "Write or assess the opt-in CMP-D worksheet", runReview},
    {"plan", "ID... [PATH...] --output PLAN",
     "Write a plan for measuring seams, and preview its scope", runPlan},
    {"doctor", "", "Check the driver, the device, Python and Warp", runBackend},
    {"probe", "", "Measure the device's fixed costs and ceilings", runBackend},
    {"measure", "", "Run an authorised plan and write its report", runBackend},
    {"validate", "", "Check a report against its schema and its records",
     runBackend},
    {"report", "", "Write a report and its plots again from its records",
     runBackend},
    {"completions", "bash|zsh|fish", "Print a shell's completion script",
     runCompletions},
    {"manual", "", "Print the manual page, for `man -l -`", runManual},
};

std::string overview() {
  std::string Text =
      "seamscan finds the places in Python, C++ and CUDA code whose work a\n"
      "custom GPU kernel could change.\n\n"
      "Usage: seamscan PATH...\n"
      "       seamscan COMMAND ...\n\nCommands:\n";
  for (const Command &C : Commands)
    Text += fmt::format("  {:12} {}\n", C.Name, C.Summary);
  return Text + "\n`seamscan COMMAND --help` lists a command's flags.\n";
}

const Command *commandNamed(std::string_view Name) {
  for (const Command &C : Commands)
    if (C.Name == Name)
      return &C;
  return nullptr;
}

/// Catches `seamscan exlpain x`, which would otherwise be a missing path.
llvm::Error checkNotMisspelt(const std::string &Word) {
  if (Word.starts_with('-') || Word.find_first_of("./") != std::string::npos ||
      files::exists(Word))
    return llvm::Error::success();
  std::vector<std::string_view> Names;
  for (const Command &C : Commands)
    Names.push_back(C.Name);
  return llvm::createStringError("there is no command, file or folder '" +
                                 Word + "'" + didYouMean(Word, Names));
}

llvm::Expected<Exit> run(std::vector<std::string> Words) {
  if (Words.empty()) {
    llvm::errs() << overview();
    return Exit::WrongCall;
  }
  if (Words.size() == 2 && Words[0] == "help")
    Words = {Words[1], "--help"};
  if (Words[0] == "--help" || Words[0] == "-h" || Words[0] == "help") {
    llvm::outs() << overview();
    return Exit::Ran;
  }
  if (Words[0] == "--version") {
    llvm::outs() << "seamscan " SEAMSCAN_VERSION "\n";
    return Exit::Ran;
  }

  const Command *Chosen = commandNamed(Words[0]);
  if (Chosen)
    Words.erase(Words.begin());
  else if (llvm::Error E = checkNotMisspelt(Words[0]))
    return E;
  else
    Chosen = Commands;
  CommandLine Line(Chosen->Name, Chosen->Usage, Chosen->Summary,
                   std::move(Words));
  return Chosen->Run(Line);
}

} // namespace
} // namespace seamscan::cli

int main(int Count, char **Words) {
  using namespace seamscan::cli;
#ifdef M_TOP_PAD
  // By default a thread's heap grows by a system call for each page.
  mallopt(M_TOP_PAD, 64 << 20);
#endif
  llvm::Expected<Exit> Result = run({Words + 1, Words + Count});
  if (Result)
    return static_cast<int>(*Result);
  if (Result.errorIsA<HelpShown>()) {
    llvm::consumeError(Result.takeError());
    return static_cast<int>(Exit::Ran);
  }
  printError(Result.takeError());
  return static_cast<int>(Exit::WrongCall);
}

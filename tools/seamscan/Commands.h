// The commands. Each has a file of its own and a line in Main.cpp's table. An
// error that one returns is printed as one message, with exit status 2.

#pragma once

#include "tools/seamscan/CommandLine.h"

namespace seamscan::cli {

enum class Exit : uint8_t {
  Ran = 0,
  /// `--fail-on-seam` or `--strict` applied, or a test or validation failed.
  Failed = 1,
  WrongCall = 2,
  /// A measurement was refused or is incomplete.
  Refused = 3,
};

llvm::Expected<Exit> runScan(CommandLine &Line);
llvm::Expected<Exit> runExplain(CommandLine &Line);
llvm::Expected<Exit> runInit(CommandLine &Line);
llvm::Expected<Exit> runPrototype(CommandLine &Line);
llvm::Expected<Exit> runDump(CommandLine &Line);
llvm::Expected<Exit> runRules(CommandLine &Line);
llvm::Expected<Exit> runLsp(CommandLine &Line);
llvm::Expected<Exit> runMerge(CommandLine &Line);
llvm::Expected<Exit> runReview(CommandLine &Line);
llvm::Expected<Exit> runPlan(CommandLine &Line);
llvm::Expected<Exit> runCompletions(CommandLine &Line);
llvm::Expected<Exit> runManual(CommandLine &Line);

} // namespace seamscan::cli

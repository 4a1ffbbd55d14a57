// How `scan` and `merge` end: the report in its format, and the exit status.

#pragma once

#include "lib/pipeline/Report.h"
#include "tools/seamscan/Commands.h"

namespace seamscan::cli {

/// In the order of `--format`'s words.
enum class Format : uint8_t { Text, Json, Sarif, Html };

struct ReportFlags {
  Format As = Format::Text;
  std::string Output;
  bool All = false;
  bool Summary = false;
  bool ShowScreened = false;
  bool FailOnSeam = false;
  bool Strict = false;
};

void addReportFlags(CommandLine &Line, ReportFlags &Flags);
/// `--write-baseline`.
void addBaselineFlag(CommandLine &Line, std::string &File);
/// `--format text|json` and `--output` alone, for the other commands.
void addOutputFlags(CommandLine &Line, bool &AsJson, std::string &Output);

/// Ends a command by writing its result to Output, or by passing on its error.
llvm::Expected<Exit> finish(const std::string &Output,
                            llvm::Expected<std::string> Result);
llvm::Expected<Exit> report(const Report &Found, const ReportFlags &Flags);

} // namespace seamscan::cli

#include "tools/seamscan/Reporting.h"

#include "lib/output/Html.h"
#include "lib/output/Json.h"
#include "lib/output/Sarif.h"
#include "lib/output/Text.h"
#include "tools/seamscan/Streams.h"

#include "llvm/ADT/StringExtras.h"

namespace seamscan::cli {
namespace {

/// A name such as `seams.html` does not choose the format, as one might expect.
void warnOfExtension(llvm::StringRef File,
                     llvm::ArrayRef<std::string_view> Formats) {
  std::string Ending = File.rsplit('.').second.lower();
  if (!llvm::is_contained({"json", "sarif", "html"}, Ending))
    return;
  std::string Text =
      "'" + File.str() + "' will hold plain text; " +
      (llvm::is_contained(Formats, Ending)
           ? "add --format " + Ending
           : "this command's --format takes " + llvm::join(Formats, " or "));
  printWarnings("", {{{{}, Text}}});
}

/// `--format` and `--output`. Take gets the index of the format.
void addDestination(CommandLine &Line,
                    const std::vector<std::string_view> &Formats,
                    std::function<void(size_t)> Take, std::string &Output) {
  Line.group("Output");
  Line.choice("--format", Formats, std::move(Take),
              "The format (default: text)");
  Line.custom(
      "-o,--output", "FILE",
      [&Line, &Output, Formats](const std::string &File) {
        // `merge` parses twice, and a shard has a format of its own.
        if (File != Output && !Line.isGiven("--format") &&
            !Line.isGiven("--shard"))
          warnOfExtension(File, Formats);
        Output = File;
        return checkDestination(File);
      },
      "Write here and not to standard output");
}

llvm::Error writeReport(const Report &Found, const ReportFlags &Flags) {
  switch (Flags.As) {
  case Format::Json:
    return streamResult(Flags.Output, [&](llvm::raw_ostream &To) {
      output::writeJson(To, Found);
    });
  case Format::Sarif:
    return writeResult(Flags.Output, output::writeSarif(Found));
  case Format::Html:
    return writeResult(Flags.Output, output::writeHtml(Found));
  case Format::Text:
    break;
  }
  output::Screen Look = screenFor(Flags.Output);
  return writeResult(
      Flags.Output,
      output::writeText(Found, {.Look = Look,
                                .FirstLook = !Flags.All && (Flags.Summary ||
                                                            Look.Columns != 0),
                                .AllFiles = Flags.All || Flags.Strict,
                                .ShowScreened = Flags.ShowScreened}));
}

} // namespace

void addOutputFlags(CommandLine &Line, bool &AsJson, std::string &Output) {
  addDestination(
      Line, {"text", "json"}, [&AsJson](size_t I) { AsJson = I == 1; }, Output);
}

void addReportFlags(CommandLine &Line, ReportFlags &Flags) {
  addDestination(
      Line, {"text", "json", "sarif", "html"},
      [&Flags](size_t I) { Flags.As = static_cast<Format>(I); }, Flags.Output);
  Line.flag("--all", Flags.All, "List everything, even on a terminal");
  Line.flag("--summary", Flags.Summary,
            "Shorten a long list, even off a terminal");
  Line.flag("--show-screened", Flags.ShowScreened,
            "List the regions that a gate screened out");
  Line.flag("--fail-on-seam", Flags.FailOnSeam,
            "Exit 1 if a new seam survives");
  Line.flag("--strict", Flags.Strict,
            "Exit 1 if a file was not analysed in full");
}

void addBaselineFlag(CommandLine &Line, std::string &File) {
  Line.custom(
      "--write-baseline", "FILE",
      [&File](const std::string &Value) -> llvm::Error {
        // With its own name left out, the flag takes the first PATH for it.
        if (files::languageOf(Value) || Value == "-")
          return llvm::createStringError(
              "--write-baseline takes the name of a JSON file, not '" + Value +
              "'");
        File = Value;
        return checkDestination(Value);
      },
      "Record the findings, for --baseline");
}

llvm::Expected<Exit> finish(const std::string &Output,
                            llvm::Expected<std::string> Result) {
  if (llvm::Error E =
          Result ? writeResult(Output, *Result) : Result.takeError())
    return E;
  return Exit::Ran;
}

llvm::Expected<Exit> report(const Report &Found, const ReportFlags &Flags) {
  if (llvm::Error E = writeReport(Found, Flags))
    return E;
  bool Fails = (Flags.FailOnSeam && llvm::any_of(Found.Seams, survives)) ||
               (Flags.Strict && !Found.Covered.complete());
  return Fails ? Exit::Failed : Exit::Ran;
}

} // namespace seamscan::cli

#include "lib/pipeline/Shard.h"
#include "tools/seamscan/Reporting.h"
#include "tools/seamscan/ScanFlags.h"
#include "tools/seamscan/Scanning.h"

namespace seamscan::cli {

llvm::Expected<Exit> runScan(CommandLine &Line) {
  ScanOptions Options;
  ReportFlags Flags;
  std::optional<ShardNumber> Number;
  Line.operands(Options.Paths);
  addReportFlags(Line, Flags);
  addBaselineFlag(Line, Options.WriteBaseline);
  Line.custom(
      "--shard", "K/N",
      [&](const std::string &Text) {
        return parseShardNumber(Text).moveInto(Number);
      },
      "Write the Kth of N shards, for `seamscan merge`");
  addScanFlags(Line, Options);
  if (llvm::Error E = Line.parse())
    return E;

  if (Number && Flags.Output.empty())
    return llvm::createStringError("--shard needs --output FILE");
  if (Number && !Options.WriteBaseline.empty())
    return llvm::createStringError(
        "give --write-baseline to `seamscan merge`, not to a shard");
  if (Number)
    return finish(Flags.Output, makeShard(Options, *Number));
  llvm::Expected<const Scan &> Done = scanAndWarn(Options);
  if (!Done)
    return Done.takeError();
  return report(Done->Found, Flags);
}

} // namespace seamscan::cli

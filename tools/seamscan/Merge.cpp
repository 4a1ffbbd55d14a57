#include "lib/pipeline/Shard.h"
#include "tools/seamscan/Reporting.h"
#include "tools/seamscan/ScanFlags.h"
#include "tools/seamscan/Scanning.h"

namespace seamscan::cli {

llvm::Expected<Exit> runMerge(CommandLine &Line) {
  ScanOptions Options;
  ReportFlags Flags;
  std::vector<std::string> Paths;
  Line.operands(Paths, 1);
  addReportFlags(Line, Flags);
  addBaselineFlag(Line, Options.WriteBaseline);
  addFindingFlags(Line, Options);
  Line.group("Files");
  Line.text("--root", "DIR", Options.Root,
            "The checkout (default: where the shards were made)");
  Line.text("--config", "FILE", Options.ConfigFile,
            "Read this in place of .seamscan.yaml");
  Line.group("Resources");
  Line.count("-j,--jobs", "N", Options.Lowering.Jobs,
             "Threads (default: one for each core)");
  if (llvm::Error E = Line.parse())
    return E;

  llvm::Expected<Shard> All = joinShards(Paths);
  if (!All)
    return All.takeError();
  // The shards' flags hold, with this command's on top.
  Options = All->Options;
  if (llvm::Error E = Line.parse())
    return E;
  llvm::Expected<const Scan &> Done =
      keepAndWarn(merge(std::move(*All), Options));
  if (!Done)
    return Done.takeError();
  return report(Done->Found, Flags);
}

} // namespace seamscan::cli

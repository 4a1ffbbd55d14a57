#include "lib/output/Dump.h"
#include "lib/files/Paths.h"
#include "lib/pipeline/Names.h"
#include "tools/seamscan/Reporting.h"
#include "tools/seamscan/ScanFlags.h"
#include "tools/seamscan/Streams.h"

namespace seamscan::cli {

llvm::Expected<Exit> runDump(CommandLine &Line) {
  ScanOptions Options;
  bool AsJson = false;
  std::string Output;
  Line.operands(Options.Paths, 1, 1);
  addOutputFlags(Line, AsJson, Output);
  addSourceFlags(Line, Options);
  if (llvm::Error E = Line.parse())
    return E;

  const std::string &File = Options.Paths.front();
  if (files::isFolder(File))
    return llvm::createStringError("'" + File + "' is a folder; name one file");
  llvm::Expected<Workspace> Space = openWorkspace(Options);
  if (!Space)
    return Space.takeError();
  llvm::Expected<std::string> Path = findSource(File, Space->Tree);
  if (!Path)
    return Path.takeError();
  llvm::Expected<Lowered> Code =
      lower(Space->Tree, Space->Tree.Sources, loweringFor(*Space, Options));
  if (!Code)
    return Code.takeError();
  llvm::Expected<const ir::Module &> M = findModule(*Path, *Code);
  if (!M)
    return M.takeError();

  std::vector<FunctionReport> Facts = link(*Space, Code->Modules)->report(*M);
  return finish(Output, AsJson
                            ? output::dumpJson(*M, Facts)
                            : output::dumpText(*M, Facts, screenFor(Output)));
}

} // namespace seamscan::cli

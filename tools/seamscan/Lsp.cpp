#include "lib/files/Paths.h"
#include "lib/lsp/Server.h"
#include "tools/seamscan/Commands.h"
#include "tools/seamscan/ScanFlags.h"

namespace seamscan::cli {

llvm::Expected<Exit> runLsp(CommandLine &Line) {
  ScanOptions Options;
  bool OnStandardStreams = true;
  Line.flag("--stdio", OnStandardStreams,
            "Changes nothing; some editors pass it to every server");
  addScanFlags(Line, Options);
  if (llvm::Error E = Line.parse())
    return E;
  if (!Options.Root.empty() && !files::isFolder(Options.Root))
    return llvm::createStringError("the root '" + Options.Root +
                                   "' is not a folder");
  Options.Lowering.Progress = {};
  return lsp::serve(Options) ? Exit::Ran : Exit::Failed;
}

} // namespace seamscan::cli

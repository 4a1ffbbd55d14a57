#include "gates/Draft.h"
#include "lib/config/Config.h"
#include "lib/config/Wording.h"
#include "lib/files/Paths.h"
#include "lib/files/Project.h"
#include "tools/seamscan/Commands.h"
#include "tools/seamscan/Streams.h"

#include <fmt/format.h>

namespace seamscan::cli {

llvm::Expected<Exit> runInit(CommandLine &Line) {
  std::vector<std::string> Paths{"."};
  std::string Root, Output;
  Line.operands(Paths, 0, 1);
  Line.text("--root", "DIR", Root,
            "The project's root (default: found from PATH)");
  Line.text("-o,--output", "FILE", Output,
            "Write here, or with `-` to standard output");
  if (llvm::Error E = Line.parse())
    return E;

  llvm::Expected<files::Scope> Where = files::findScope(Paths, Root);
  if (!Where)
    return Where.takeError();
  if (Output.empty())
    Output = files::join(Where->Root, ConfigName);
  if (Output != "-" && files::exists(Output))
    return llvm::createStringError(
        "'" + Output +
        "' exists and is left as it is; `--output -` prints a new draft");

  gates::Draft Made =
      gates::draftConfig(Where->Root, files::listProject(*Where, {}).Files);
  if (llvm::Error E = writeResult(Output, Made.Text))
    return E;
  if (Output != "-")
    llvm::outs() << fmt::format(
        "Wrote {}, with {} from {}{}.\n", output::printable(Output),
        counted(Made.Leads, "possible statement"),
        counted(Made.Documents, "document"),
        Made.Leads == 0 ? "" : "; uncomment those that hold");
  return Exit::Ran;
}

} // namespace seamscan::cli

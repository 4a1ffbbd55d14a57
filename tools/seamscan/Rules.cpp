#include "lib/pipeline/Rules.h"
#include "lib/authoring/Authoring.h"
#include "lib/config/Spelling.h"
#include "lib/config/Wording.h"
#include "lib/files/Paths.h"
#include "tools/seamscan/Reporting.h"
#include "tools/seamscan/ScanFlags.h"
#include "tools/seamscan/Scanning.h"
#include "tools/seamscan/Streams.h"

#include <fmt/format.h>

namespace seamscan::cli {
namespace {

void addProjectFlags(CommandLine &Line, ScanOptions &Options) {
  Line.list("--rules", "DIR", Options.RuleFolders, "The same as naming DIR");
  Line.text("--root", "DIR", Options.Root,
            "The project's root (default: around here)");
  Line.text("--config", "FILE", Options.ConfigFile,
            "Read this in place of .seamscan.yaml");
}

llvm::Expected<ProjectSettings> settingsHere(ScanOptions Options) {
  Options.Paths = {Options.Root.empty() ? "." : Options.Root};
  return settingsFor(Options);
}

llvm::Expected<Exit> runRulesList(CommandLine &Line) {
  ScanOptions Options;
  std::string Output;
  bool AsJson = false, Roles = false;
  Line.operands(Options.RuleFolders);
  Line.flag("--roles", Roles, "List the roles of library knowledge instead");
  addProjectFlags(Line, Options);
  addOutputFlags(Line, AsJson, Output);
  if (llvm::Error E = Line.parse())
    return E;
  if (Roles)
    return finish(Output, authoring::listRoles(AsJson));
  llvm::Expected<ProjectSettings> Project = settingsHere(Options);
  if (!Project)
    return Project.takeError();
  return finish(Output, authoring::listChecks(*Project->Rules, AsJson));
}

llvm::Expected<Exit> runRulesNew(CommandLine &Line) {
  std::vector<std::string> Operands;
  std::string Parent;
  Line.operands(Operands, 1, 2);
  Line.text("--rules", "DIR", Parent, "The same as naming DIR");
  if (llvm::Error E = Line.parse())
    return E;
  if (Operands.size() == 2)
    Parent = Operands[1];
  // NAME may be the new folder's path.
  std::string Folder =
      files::join(Parent, llvm::StringRef(Operands[0]).rtrim('/'));
  auto Written = authoring::scaffold(std::string(files::baseName(Folder)),
                                     std::string(files::folderOf(Folder)));
  if (!Written)
    return Written.takeError();
  std::string Text;
  for (const std::string &File : *Written)
    Text += "Wrote " + output::printable(File) + "\n";
  return finish("", Text + "To test it: seamscan rules test " +
                        output::printable(shellWord(Folder)) + "\n");
}

/// Those that are named, or else the configuration's.
llvm::Expected<std::vector<std::string>>
foldersToTest(const ScanOptions &Options) {
  for (const std::string &Folder : Options.RuleFolders) {
    if (!files::isFolder(Folder))
      return llvm::createStringError("there is no folder '" + Folder + "'");
    // Said once here, and not by every test.
    if (llvm::Error E = loadRules(".", {}, {&Folder, 1}).takeError())
      return E;
  }
  if (!Options.RuleFolders.empty())
    return Options.RuleFolders;

  llvm::Expected<ProjectSettings> Project = settingsHere(Options);
  if (!Project)
    return Project.takeError();
  std::vector<std::string> Folders;
  for (const std::string &Entry : Project->Settings.Rules)
    if (std::string Path = files::join(Project->Root, Entry);
        files::isFolder(Path))
      Folders.push_back(Path);
  if (Folders.empty())
    return llvm::createStringError(
        "name a folder of rules, as in `seamscan rules test DIR`, or list it "
        "under `rules` in .seamscan.yaml");
  return Folders;
}

llvm::Expected<Exit> runRulesTest(CommandLine &Line) {
  ScanOptions Options;
  unsigned Jobs = workers::availableCores();
  Line.operands(Options.RuleFolders);
  addProjectFlags(Line, Options);
  Line.count("-j,--jobs", "N", Jobs,
             "Tests at once (default: one for each core)");
  if (llvm::Error E = Line.parse())
    return E;
  llvm::Expected<std::vector<std::string>> Folders = foldersToTest(Options);
  if (!Folders)
    return Folders.takeError();
  llvm::Expected<bool> Passed = authoring::runTests(*Folders, Jobs);
  if (!Passed)
    return Passed.takeError();
  return *Passed ? Exit::Ran : Exit::Failed;
}

llvm::Expected<Exit> runRulesVerify(CommandLine &Line) {
  ScanOptions Options;
  addScanFlags(Line, Options);
  Line.operands(Options.Paths, 1);
  if (llvm::Error E = Line.parse())
    return E;
  // A test stands alone: the project around it has no say, unless it is asked.
  if (Options.Root.empty()) {
    const std::string &First = Options.Paths.front();
    Options.Root = files::isFolder(First) ? First : files::folderOf(First);
    Options.Root = Options.Root.empty() ? "." : Options.Root;
    Options.Isolated = true;
  }
  llvm::Expected<Scan> Done = scan(Options);
  if (!Done)
    return Done.takeError();
  std::vector<Evidence> Faults = authoring::verify(*Done);
  // No comment can expect these, and they may say why a test fails.
  for (const Evidence &Warning : Done->Found.Outcome.Warnings)
    if (Warning.Where.Path.empty())
      printWarnings(Done->Found.Root, {&Warning, 1});
  output::Console Out(Done->Found.Root, screenFor(""));
  for (const Evidence &Fault : Faults)
    Out.diagnostic(Fault.Where, "error", output::Style::Error).line(Fault.Text);
  if (llvm::Error E = writeResult("", Out.take()))
    return E;
  return Faults.empty() ? Exit::Ran : Exit::Failed;
}

struct RulesCommand {
  std::string_view Name, Usage, Summary;
  llvm::Expected<Exit> (*Run)(CommandLine &);
};

constexpr RulesCommand RulesCommands[] = {
    {"list", "[DIR...]", "List the built-in checks and the project's rules",
     runRulesList},
    {"new", "NAME [DIR]", "Make a folder with a new rule and its passing tests",
     runRulesNew},
    {"test", "[DIR...]",
     "Run the tests of a folder's rules, or the project's, with lit",
     runRulesTest},
    {"verify", "PATH... [-- COMPILER_FLAGS]",
     "Hold a scan against the `expected-` comments in its files",
     runRulesVerify},
};

} // namespace

llvm::Expected<Exit> runRules(CommandLine &Line) {
  std::span<const std::string> Words = Line.words();
  std::string Word = Words.empty() ? "" : Words.front();
  std::string Help = "Usage: seamscan rules COMMAND ...\n\nCommands:\n";
  std::vector<std::string_view> Names;
  for (const RulesCommand &C : RulesCommands) {
    if (C.Name == Word) {
      CommandLine Own("rules " + Word, C.Usage, C.Summary,
                      {Words.begin() + 1, Words.end()});
      return C.Run(Own);
    }
    Help += fmt::format("  {:10} {}\n", C.Name, C.Summary);
    Names.push_back(C.Name);
  }
  if (Word == "--help" || Word == "-h")
    return finish("", Help);
  return llvm::createStringError(
      "`seamscan rules` takes list, new, test or verify" +
      (Word.empty() ? "" : ", not '" + Word + "'" + didYouMean(Word, Names)));
}

} // namespace seamscan::cli

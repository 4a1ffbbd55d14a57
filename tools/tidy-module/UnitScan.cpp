#include "tools/tidy-module/UnitScan.h"

#include "lib/files/Paths.h"

#include "llvm/ADT/STLExtras.h"

#include <set>

namespace seamscan::tidy {
namespace {

llvm::Expected<Workspace> openAround(const TranslationUnit &Unit,
                                     ScanOptions &Options) {
  llvm::Expected<files::Scope> Where =
      files::findScope(std::span(&Unit.Path, 1), Options.Root);
  if (!Where)
    return Where.takeError();
  // Even where nothing marks a root, a header beside the file is the project's.
  Where->WholeRoot |= llvm::any_of(Unit.Headers, [&](const std::string &Path) {
    return files::isWithin(Path, Where->Root);
  });
  // A build names every file, so that naming one must not override `exclude`.
  llvm::Expected<Config> Settings = loadConfig(Where->Root, Options.ConfigFile);
  if (!Settings)
    return Settings.takeError();
  Options.Exclude = Settings->Exclude;
  return openWorkspace(*Where, Options);
}

} // namespace

llvm::Expected<Report> scanUnit(const TranslationUnit &Unit,
                                ScanOptions Options, bool LinksProject) {
  llvm::Expected<Workspace> Space = openAround(Unit, Options);
  if (!Space)
    return Space.takeError();
  files::Project &Tree = Space->Tree;
  std::set<std::string> InUnit(Unit.Headers.begin(), Unit.Headers.end());
  InUnit.insert(Unit.Path);
  std::vector<files::SourceFile> Own, Others;
  for (const files::SourceFile &File : Tree.Sources)
    (InUnit.contains(files::join(Tree.Where.Root, File.Path)) ? Own : Others)
        .push_back(File);
  Tree.Where.Named.clear();
  for (const files::SourceFile &File : Own)
    Tree.Where.Named.push_back(File.Path);

  LowerOptions Lowering = loweringFor(*Space, Options);
  Lowered Code;
  // Without the unit's flags, so that all units share these in the cache.
  if (LinksProject)
    if (llvm::Error E = lower(Tree, Others, Lowering).moveInto(Code))
      return E;
  Lowering.CompilerFlags = Unit.Flags;
  llvm::Expected<Lowered> Here = lower(Tree, Own, Lowering);
  if (!Here)
    return Here.takeError();
  llvm::move(Here->Modules, std::back_inserter(Code.Modules));
  llvm::sort(Code.Modules, files::ByPath());
  Code.Failed = std::move(Here->Failed);
  Code.Digests.clear();

  llvm::Expected<Scan> Done =
      finishScan(std::move(*Space), std::move(Code), Options);
  if (!Done)
    return Done.takeError();
  return std::move(Done->Found);
}

} // namespace seamscan::tidy

#include "lib/lsp/Index.h"

#include "lib/files/Paths.h"
#include "lib/store/Serialize.h"

#include "llvm/Support/FileSystem.h"

#include <unistd.h>

namespace seamscan::lsp {
namespace {

enum class Update : uint8_t { Lowered, Failed, Gone, Listing, Batch, Fault };

store::Writer updateOf(Update Kind, std::string_view Text = {}) {
  store::Writer Out;
  Out.number(static_cast<unsigned>(Kind));
  Out.text(Text);
  return Out;
}

} // namespace

std::string stampOf(const std::string &Path) {
  llvm::sys::fs::file_status Status;
  if (llvm::sys::fs::status(Path, Status))
    return "none";
  store::Writer Out;
  Out.number(Status.getLastModificationTime().time_since_epoch().count());
  Out.number(Status.getSize());
  Out.number(Status.getUniqueID().getFile());
  return std::move(Out.Bytes);
}

void Index::update(const Workspace &Space, const ScanOptions &Options,
                   Task::Reply Reply) const {
  // The buffer that is being edited comes first.
  std::ignore = nice(5);
  files::Project Tree = files::listProject(
      Space.Tree.Where, {Space.Settings.Exclude, Options.Exclude});
  if (Tree.Files != Space.Tree.Files)
    Reply(updateOf(Update::Listing).Bytes);

  std::map<std::string, std::string> Stamps;
  for (const files::SourceFile &File : Tree.Sources)
    Stamps[File.Path] = stampOf(files::join(Tree.Where.Root, File.Path));
  // Which files include a header is known only to the cache, so ask it of all.
  bool HeaderChanged = false;
  for (const auto &[Path, Known] : Entries) {
    auto Now = Stamps.find(Path);
    if (Now == Stamps.end())
      Reply(updateOf(Update::Gone, Path).Bytes);
    HeaderChanged |= files::isHeader(Path) &&
                     (Now == Stamps.end() || Now->second != Known.Stamp);
  }

  // Python is quick, and should not wait for Clang.
  for (bool IsPython : {true, false}) {
    std::vector<files::SourceFile> Due;
    for (const files::SourceFile &File : Tree.Sources)
      if (auto Known = Entries.find(File.Path);
          (File.Lang == ir::Language::Python) == IsPython &&
          (Known == Entries.end() || Known->second.Stamp != Stamps[File.Path] ||
           (HeaderChanged && !IsPython)))
        Due.push_back(File);
    llvm::Expected<Lowered> Code =
        lower(Tree, Due, loweringFor(Space, Options));
    if (!Code)
      return Reply(
          updateOf(Update::Fault, llvm::toString(Code.takeError())).Bytes);
    for (const ir::Module &M : Code->Modules) {
      store::Writer Out = updateOf(Update::Lowered, M.Path);
      Out.text(Stamps[M.Path]);
      store::writeModule(Out, M);
      Reply(Out.Bytes);
    }
    for (const files::Trouble &File : Code->Failed) {
      store::Writer Out = updateOf(Update::Failed, File.Path);
      Out.text(Stamps[File.Path]);
      Reply(Out.Bytes);
    }
    Reply(updateOf(Update::Batch).Bytes);
  }
}

void Index::refresh(const Workspace &Space, const ScanOptions &Options) {
  Worker.emplace([&](Task::Reply Reply) { update(Space, Options, Reply); });
}

Index::News Index::receive() {
  if (!Worker)
    return {};
  bool IsWhole = false;
  for (const std::string &Bytes : Worker->replies()) {
    store::Reader In(Bytes);
    auto Kind = static_cast<Update>(In.number());
    std::string Text(In.text());
    IsWhole |= Kind == Update::Batch;
    Gathered.Listing |= Kind == Update::Listing;
    if (Kind == Update::Fault)
      Gathered.Fault = Text;
    if (Kind > Update::Gone)
      continue;
    Gathered.Modules = true;
    Gathered.Cxx |= files::languageOf(Text) != ir::Language::Python;
    Entries.erase(Text);
    if (Kind == Update::Gone)
      continue;
    Entry &Made = Entries[Text] = {std::string(In.text())};
    if (Kind == Update::Lowered)
      Made.Module = store::readModule(In);
    Made.Module.Path = Text;
  }
  if (Worker->hasEnded()) {
    if (!Worker->fault().empty())
      Gathered.Fault = "indexing " + Worker->fault();
    Worker.reset();
  }
  return IsWhole || !Worker ? std::exchange(Gathered, {}) : News();
}

} // namespace seamscan::lsp

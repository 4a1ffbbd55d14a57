#include "lib/pipeline/Shard.h"

#include "lib/files/Paths.h"
#include "lib/pipeline/Rules.h"
#include "lib/store/Serialize.h"

#include "llvm/ADT/STLExtras.h"

#include <fmt/format.h>

namespace seamscan {
namespace {

constexpr store::Format ShardFormat{"shard", 1};

template <typename... Args>
llvm::Error refuse(fmt::format_string<Args...> Text, Args &&...Values) {
  return llvm::createStringError(
      fmt::format(Text, std::forward<Args>(Values)...));
}

store::Digest thisBuild() {
  store::Writer Out;
  Out.text(frontEndVersion(ir::Language::Python));
  Out.text(frontEndVersion(ir::Language::Cxx));
  return store::digestOf(Out.Bytes);
}

store::Digest contentsOf(const Workspace &Space) {
  const files::Project &Tree = Space.Tree;
  store::Writer Out;
  Out.text(Space.Rules->Digest);
  auto Add = [&](const std::string &Path) {
    Out.text(Path);
    if (auto Text = llvm::expectedToOptional(
            files::readFile(files::join(Tree.Where.Root, Path))))
      Out.digest(store::digestOf(*Text));
  };
  for (const files::SourceFile &File : Tree.Sources)
    Add(File.Path);
  llvm::for_each(Tree.Includable, Add);
  return store::digestOf(Out.Bytes);
}

std::string workingFolder() {
  return llvm::expectedToOptional(files::realPath(".")).value_or("");
}

void writeOptions(store::Writer &Out, const files::Scope &Where,
                  const ScanOptions &Options) {
  Out.texts(Where.Named);
  Out.number(Where.WholeRoot);
  Out.text(Options.ConfigFile);
  Out.texts(Options.Exclude);
  Out.number(Options.Isolated);
  Out.text(Options.Lowering.BuildPath);
  Out.texts(Options.Lowering.CompilerFlags);
  Out.text(Options.Checks);
  Out.number(static_cast<unsigned>(Options.Least));
  Out.texts(Options.NamedSeams);
  Out.text(Options.Gates.Answer ? spelling(*Options.Gates.Answer) : "");
  Out.texts(Options.Gates.Context);
  Out.texts(Options.Gates.Profiles);
  Out.number(Options.Gates.Representative);
  Out.text(Options.Arch);
  Out.number(Options.ForceExclude);
  Out.texts(Options.RuleFolders);
  Out.text(Options.BaselineFile);
}

void readOptions(store::Reader &In, files::Scope &Where, ScanOptions &Options) {
  Where.Named = In.texts();
  Where.WholeRoot = In.upTo(1) != 0;
  Options.ConfigFile = In.text();
  Options.Exclude = In.texts();
  Options.Isolated = In.upTo(1) != 0;
  Options.Lowering.BuildPath = In.text();
  Options.Lowering.CompilerFlags = In.texts();
  Options.Checks = In.text();
  Options.Least =
      static_cast<Confidence>(In.upTo(static_cast<uint32_t>(Confidence::High)));
  Options.NamedSeams = In.texts();
  Options.Gates.Answer = intentNamed(In.text());
  Options.Gates.Context = In.texts();
  Options.Gates.Profiles = In.texts();
  Options.Gates.Representative = In.upTo(1) != 0;
  Options.Arch = In.text();
  Options.ForceExclude = In.upTo(1) != 0;
  Options.RuleFolders = In.texts();
  Options.BaselineFile = In.text();
}

void writeCode(store::Writer &Out, const Lowered &Code) {
  Out.number(Code.Modules.size());
  for (const ir::Module &M : Code.Modules) {
    Out.text(M.Path);
    store::writeModule(Out, M);
  }
  Out.number(Code.Failed.size());
  for (const files::Trouble &File : Code.Failed) {
    Out.text(File.Path);
    Out.text(File.Reason);
  }
  Out.texts(Code.Notes);
}

Lowered readCode(store::Reader &In) {
  Lowered Code;
  for (uint32_t Left = In.count(); Left > 0 && !In.failed(); --Left) {
    std::string_view Path = In.text();
    Code.Modules.emplace_back(store::readModule(In)).Path = Path;
  }
  Code.Failed.resize(In.count());
  for (files::Trouble &File : Code.Failed)
    File = {std::string(In.text()), std::string(In.text())};
  Code.Notes = In.texts();
  return Code;
}

llvm::Expected<Shard> readShard(const std::string &Path) {
  llvm::Expected<std::string> Bytes = files::readFile(Path);
  llvm::Expected<Shard> Read = Bytes ? parseShard(*Bytes) : Bytes.takeError();
  if (!Read)
    return refuse("cannot read the shard '{}': {}", Path,
                  llvm::toString(Read.takeError()));
  if (Read->Build != thisBuild())
    return refuse("'{}' was written by another build of seamscan", Path);
  return Read;
}

/// How two shards show that they are not of one scan, if they do.
std::optional<std::string> mismatch(const Shard &A, const Shard &B) {
  if (A.Number.Count != B.Number.Count)
    return fmt::format("one is of {} shards and the other of {}",
                       A.Number.Count, B.Number.Count);
  if (A.Flags != B.Flags)
    return "their paths or flags differ";
  if (A.Contents != B.Contents)
    return "their source files differ";
  return std::nullopt;
}

/// Makes the shards' own paths work from this working folder.
void rebasePaths(Shard &S) {
  if (S.WorkingFolder == workingFolder())
    return;
  auto Rebase = [&](std::string &Path) {
    std::string Former = files::join(S.WorkingFolder, Path);
    if (!Path.empty() && files::exists(Former))
      Path = std::move(Former);
  };
  Rebase(S.Options.ConfigFile);
  Rebase(S.Options.BaselineFile);
  llvm::for_each(S.Options.RuleFolders, Rebase);
  llvm::for_each(S.Options.Gates.Context, Rebase);
  llvm::for_each(S.Options.Gates.Profiles, Rebase);
}

} // namespace

llvm::Expected<ShardNumber> parseShardNumber(std::string_view Text) {
  auto [Index, Count] = llvm::StringRef(Text).split('/');
  ShardNumber Number;
  if (Index.getAsInteger(10, Number.Index) ||
      Count.getAsInteger(10, Number.Count) || Number.Index < 1 ||
      Number.Index > Number.Count)
    return refuse("--shard takes K/N with K from 1 to N, not '{}'", Text);
  return Number;
}

llvm::Expected<std::string> makeShard(const ScanOptions &Options,
                                      ShardNumber Number) {
  llvm::Expected<Workspace> Space = openWorkspace(Options);
  if (!Space)
    return Space.takeError();
  const files::Project &Tree = Space->Tree;
  // Taken first, so that a file edited meanwhile makes the merge refuse.
  store::Digest Contents = contentsOf(*Space);
  std::vector<files::SourceFile> Share;
  for (size_t I = Number.Index - 1; I < Tree.Sources.size(); I += Number.Count)
    Share.push_back(Tree.Sources[I]);
  llvm::Expected<Lowered> Code =
      lower(Tree, Share, loweringFor(*Space, Options));
  if (!Code)
    return Code.takeError();

  store::Writer Flags, Out;
  writeOptions(Flags, Tree.Where, Options);
  Out.number(Number.Index);
  Out.number(Number.Count);
  Out.text(Tree.Where.Root);
  Out.text(workingFolder());
  Out.digest(thisBuild());
  Out.digest(Contents);
  Out.text(Flags.Bytes);
  writeCode(Out, *Code);
  return store::seal(ShardFormat, Out.Bytes);
}

llvm::Expected<Shard> parseShard(std::string_view Bytes) {
  llvm::Expected<std::string_view> Payload = store::unseal(ShardFormat, Bytes);
  if (!Payload)
    return Payload.takeError();
  store::Reader In(*Payload);
  Shard S{{In.upTo(UINT32_MAX), In.upTo(UINT32_MAX)}};
  S.Where.Root = In.text();
  S.WorkingFolder = In.text();
  S.Build = In.digest();
  S.Contents = In.digest();
  std::string_view FlagBytes = In.text();
  S.Flags = store::digestOf(FlagBytes);
  store::Reader Flags(FlagBytes);
  readOptions(Flags, S.Where, S.Options);
  S.Code = readCode(In);
  if (!In.done() || !Flags.done() || S.Number.Index < 1 ||
      S.Number.Index > S.Number.Count)
    return llvm::createStringError("truncated or damaged");
  return S;
}

llvm::Expected<Shard> joinShards(std::span<const std::string> Paths) {
  std::optional<Shard> All;
  std::map<uint32_t, std::string> Seen;
  for (const std::string &Path : Paths) {
    llvm::Expected<Shard> S = readShard(Path);
    if (!S)
      return S.takeError();
    if (auto How = All ? mismatch(*All, *S) : std::nullopt)
      return refuse("'{}' and '{}' are not of one scan: {}", Paths.front(),
                    Path, *How);
    if (auto [At, IsNew] = Seen.emplace(S->Number.Index, Path); !IsNew)
      return refuse("'{}' and '{}' are both shard {}/{}", At->second, Path,
                    S->Number.Index, S->Number.Count);
    if (!All) {
      All = std::move(*S);
      continue;
    }
    llvm::move(S->Code.Modules, std::back_inserter(All->Code.Modules));
    llvm::append_range(All->Code.Failed, S->Code.Failed);
    for (const std::string &Note : S->Code.Notes)
      if (!llvm::is_contained(All->Code.Notes, Note))
        All->Code.Notes.push_back(Note);
  }
  if (!All)
    return refuse("name the shards to merge");

  if (size_t Absent = All->Number.Count - Seen.size(); Absent > 0) {
    uint32_t First = 1;
    while (Seen.contains(First))
      ++First;
    return refuse("shard {}/{} is missing{}", First, All->Number.Count,
                  Absent > 1 ? fmt::format(", and {} more", Absent - 1) : "");
  }
  llvm::sort(All->Code.Modules, files::ByPath());
  llvm::sort(All->Code.Failed, files::ByPath());
  rebasePaths(*All);
  return std::move(*All);
}

llvm::Expected<Scan> merge(Shard All, const ScanOptions &Options) {
  if (!Options.Root.empty() || !files::isFolder(All.Where.Root)) {
    std::string Here = Options.Root.empty() ? "." : Options.Root;
    llvm::Expected<files::Scope> Found =
        files::findScope({&Here, 1}, Options.Root);
    if (!Found)
      return Found.takeError();
    All.Where.Root = Found->Root;
  }
  llvm::Expected<Workspace> Space = openWorkspace(All.Where, Options);
  if (!Space)
    return Space.takeError();
  if (contentsOf(*Space) != All.Contents)
    return refuse("the source files in {} are not those that the shards were "
                  "made from; give their checkout with --root, or scan again "
                  "with the same rules",
                  All.Where.Root);
  return finishScan(std::move(*Space), std::move(All.Code), Options);
}

} // namespace seamscan

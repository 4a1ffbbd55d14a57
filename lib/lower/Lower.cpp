#include "lib/lower/Lower.h"

#include "lib/analysis/Threads.h"
#include "lib/lower/FileLowerer.h"
#include "lib/store/Serialize.h"

#include "llvm/ADT/STLExtras.h"

namespace seamscan {
namespace {

/// What the workers are to do, and in which order.
struct Schedule {
  /// For each file.
  std::vector<matchers::CxxFlags> Flags;
  /// For each job, its file.
  std::vector<size_t> Order;
  std::vector<size_t> Batches;
  std::vector<std::string> Notes;

  void addBatch(const std::vector<size_t> &Files) {
    llvm::append_range(Order, Files);
    Batches.push_back(Files.size());
  }
};

/// C++ files that can share their parsed library headers make a batch, largest
/// first. Python comes last, where its short jobs even out the workers.
llvm::Expected<Schedule> plan(const files::Project &Tree,
                              std::span<const files::SourceFile> Files,
                              const LowerOptions &Options) {
  auto IsCxx = [](const files::SourceFile &File) {
    return File.Lang != ir::Language::Python;
  };
  std::optional<matchers::FlagsResolver> Resolver;
  if (llvm::any_of(Files, IsCxx) || !Options.BuildPath.empty() ||
      !Options.CompilerFlags.empty())
    if (llvm::Error E = matchers::FlagsResolver::create(
                            {Tree.Where.Root, Tree.Files, Options.BuildPath,
                             Options.CompilerFlags})
                            .moveInto(Resolver))
      return E;

  Schedule Planned;
  Planned.Flags.resize(Files.size());
  std::vector<size_t> Python;
  std::map<std::pair<ir::Language, std::vector<std::string>>,
           std::vector<size_t>>
      ByPreamble;
  for (size_t I = 0; I < Files.size(); ++I) {
    if (!IsCxx(Files[I])) {
      Python.push_back(I);
      continue;
    }
    matchers::CxxFlags &Flags = Planned.Flags[I];
    Flags = Resolver->flagsFor(Files[I].Path);
    ByPreamble[{Flags.Lang, Flags.Preamble}].push_back(I);
  }
  auto Groups = llvm::to_vector(llvm::make_second_range(ByPreamble));
  llvm::sort(Groups,
             [](const auto &A, const auto &B) { return A.size() > B.size(); });
  for (const std::vector<size_t> &Group : Groups)
    Planned.addBatch(Group);
  Planned.addBatch(Python);
  if (Resolver)
    Planned.Notes = Resolver->notes();
  return Planned;
}

std::string writeReply(llvm::Expected<ModuleBytes> Result) {
  store::Writer Out;
  Out.number(Result ? 1 : 0);
  if (!Result)
    return Out.Bytes + llvm::toString(Result.takeError());
  Out.number(static_cast<unsigned>(Result->From));
  Out.digest(Result->Key);
  Out.digest(store::digestOf(Result->Bytes));
  return std::move(Out.Bytes += Result->Bytes);
}

/// Gathers the workers' replies.
struct Replies {
  /// For each file. One that failed has no nodes.
  std::vector<ir::Module> Modules;
  std::vector<store::Digest> Digests;
  std::vector<files::Trouble> Failed;
  std::vector<store::Digest> Stored;

  llvm::Error read(std::string_view Reply, size_t File) {
    store::Reader In(Reply);
    if (In.number() == 0)
      return llvm::createStringError(Reply.substr(1));
    auto From = static_cast<Origin>(In.number());
    store::Digest Key = In.digest();
    Digests[File] = In.digest();
    ir::Module Module = store::readModule(In);
    if (!In.done())
      return llvm::createStringError("the parser gave a malformed result");
    Modules[File] = std::move(Module);
    if (From == Origin::Stored)
      Stored.push_back(Key);
    return llvm::Error::success();
  }
};

} // namespace

llvm::Expected<Lowered> lower(const files::Project &Tree,
                              std::span<const files::SourceFile> Files,
                              const LowerOptions &Options) {
  store::Cache Kept(Options.CacheFolder, Options.CacheMiB, store::ModuleShelf);
  // Each worker goes on with a copy of its own.
  FileLowerer Lowerer(Tree, Options, Kept);
  llvm::Expected<Schedule> Planned = plan(Tree, Files, Options);
  if (!Planned)
    return Planned.takeError();

  // The workers inherit it.
  analysis::prepareHeapFor(Files.size());
  auto Run = [&](size_t Job) {
    size_t I = Planned->Order[Job];
    return writeReply(Lowerer.lower(Files[I], Planned->Flags[I]));
  };
  Replies Got{std::vector<ir::Module>(Files.size()),
              std::vector<store::Digest>(Files.size())};
  size_t Done = 0;
  auto Receive = [&](size_t Job, llvm::Expected<std::string_view> Reply) {
    size_t I = Planned->Order[Job];
    if (llvm::Error E = Reply ? Got.read(*Reply, I) : Reply.takeError())
      Got.Failed.push_back({Files[I].Path, llvm::toString(std::move(E))});
    Got.Modules[I].Path = Files[I].Path;
    if (Options.Progress)
      Options.Progress(++Done, Files.size());
  };
  if (llvm::Error E = workers::run({Planned->Batches, Run, Receive},
                                   Options.Jobs, Options.Bounds))
    return E;
  Kept.trim(Got.Stored);

  llvm::sort(Got.Failed, files::ByPath());
  Lowered Code{.Failed = std::move(Got.Failed),
               .Notes = std::move(Planned->Notes)};
  for (auto [M, Contents] : llvm::zip_equal(Got.Modules, Got.Digests)) {
    if (M.Nodes.empty())
      continue;
    Code.Modules.push_back(std::move(M));
    Code.Digests.push_back(Contents);
  }
  return Code;
}

} // namespace seamscan

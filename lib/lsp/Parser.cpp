#include "lib/lsp/Parser.h"

#include "lib/lower/FileLowerer.h"
#include "lib/store/Serialize.h"

#include <fcntl.h>
#include <unistd.h>

namespace seamscan::lsp {
namespace {

bool readAll(void *Into, size_t Size) {
  for (auto *At = static_cast<char *>(Into); Size > 0;) {
    ssize_t Count = read(STDIN_FILENO, At, Size);
    if (Count <= 0)
      return false;
    At += Count;
    Size -= Count;
  }
  return true;
}

void serveParses(const files::Project &Tree, LowerOptions Options,
                 Task::Reply Reply) {
  store::Cache None("", 0, store::ModuleShelf);
  FileLowerer Lowerer(Tree, Options, None);
  std::optional<matchers::FlagsResolver> Resolver;
  auto Lower =
      [&](const files::SourceFile &File) -> llvm::Expected<ModuleBytes> {
    if (File.Lang == ir::Language::Python)
      return Lowerer.lower(File, {});
    if (!Resolver)
      if (llvm::Error E = matchers::FlagsResolver::create(
                              {Tree.Where.Root, Tree.Files, Options.BuildPath,
                               Options.CompilerFlags})
                              .moveInto(Resolver))
        return E;
    return Lowerer.lower(File, Resolver->flagsFor(File.Path));
  };

  for (size_t Size = 0; readAll(&Size, sizeof(Size));) {
    std::string Request(Size, '\0');
    if (!readAll(Request.data(), Size))
      return;
    store::Reader In(Request);
    files::SourceFile File{std::string(In.text()),
                           static_cast<ir::Language>(In.number())};
    Options.Unsaved = {{File.Path, std::string(In.text())}};
    llvm::Expected<ModuleBytes> Made = Lower(File);
    Reply(Made ? "+" + Made->Bytes : "-" + llvm::toString(Made.takeError()));
  }
}

} // namespace

Parser::Parser(const Workspace &Space, const ScanOptions &Options)
    : Bounds(Options.Lowering.Bounds) {
  std::array<int, 2> Ends{-1, -1};
  // Without a pipe the worker reads nothing and ends, which `answer` reports.
  std::ignore = pipe2(Ends.data(), O_CLOEXEC);
  Worker.emplace(
      [&](Task::Reply Reply) {
        serveParses(Space.Tree, loweringFor(Space, Options), Reply);
      },
      Ends[0]);
  close(Ends[0]);
  Requests = Ends[1];
}

Parser::~Parser() { close(Requests); }

void Parser::ask(const Document &Doc) {
  // The editor has decoded the text. A mark says so, whatever coding the text
  // itself declares.
  std::string Mark = "\xEF\xBB\xBF";
  store::Writer Request;
  Request.text(Doc.Path);
  Request.number(static_cast<unsigned>(Doc.Lang));
  Request.text(Doc.Text.starts_with(Mark) ? Doc.Text : Mark + Doc.Text);
  size_t Size = Request.Bytes.size();
  Request.Bytes.insert(0, reinterpret_cast<const char *>(&Size), sizeof(Size));
  Asked = {Doc.Uri, Doc.Edited};
  Worker->restartClock();
  writeAll(Requests, Request.Bytes);
}

std::optional<Parser::Result> Parser::answer() {
  std::vector<std::string> Replies = Worker->replies();
  if (!Asked)
    return std::nullopt;
  if (Replies.empty()) {
    Worker->enforce(Bounds);
    if (!hasEnded())
      return std::nullopt;
    Asked->Failure =
        "the parser " + (Worker->fault().empty() ? "ended" : Worker->fault());
  } else if (Replies[0].starts_with('-')) {
    Asked->Failure = Replies[0].substr(1);
  } else {
    store::Reader In(std::string_view(Replies[0]).substr(1));
    if (ir::Module M = store::readModule(In); In.done())
      Asked->Module = std::move(M);
    else
      Asked->Failure = "the parser gave a malformed result";
  }
  return std::exchange(Asked, std::nullopt);
}

} // namespace seamscan::lsp

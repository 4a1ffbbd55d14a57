#include "lib/lsp/Session.h"

#include "lib/files/Paths.h"
#include "lib/lsp/Judge.h"
#include "lib/lsp/Present.h"
#include "lib/pipeline/Rules.h"

namespace seamscan::lsp {
namespace {

/// A small project is indexed by then, and its first diagnostics are final.
constexpr std::chrono::milliseconds IndexGrace(300);

} // namespace

Session::Session(files::Scope Where, const ScanOptions &Options, Client &Editor)
    : Where(std::move(Where)), Options(Options), Editor(Editor) {
  load();
}

Session::~Session() {
  reportConfiguration("");
  if (IsFirstIndex)
    showProgress("end");
}

void Session::add(Document Doc) {
  Doc.Path = files::relativeTo(Doc.File, Where.Root).value_or(Doc.File);
  Doc.Parsed = Doc.Judged = 0;
  std::string Uri = Doc.Uri;
  Open.insert_or_assign(Uri, std::move(Doc));
  noteFilesChanged();
}

Document Session::remove(const std::string &Uri) {
  publish(Uri, nullptr, {});
  invalidate();
  noteFilesChanged();
  return std::move(Open.extract(Uri).mapped());
}

std::string Session::configurationStamp() const {
  std::vector<std::string> Paths = Space.Rules->Sources;
  llvm::append_values(
      Paths, Options.ConfigFile, Options.BaselineFile,
      Options.Lowering.BuildPath,
      files::join(Options.Lowering.BuildPath, "compile_commands.json"));
  llvm::append_range(Paths, Options.Gates.Context);
  llvm::append_range(Paths, Options.Gates.Profiles);
  for (std::string_view Name :
       {ConfigName, {"compile_commands.json"}, {"build/compile_commands.json"}})
    Paths.push_back(files::join(Where.Root, Name));
  for (const Stated<std::string> &Context : Space.Settings.Context)
    Paths.push_back(files::join(Where.Root, Context.Value));
  for (const ProfileEntry &Profile : Space.Settings.Profiles)
    Paths.push_back(files::join(Where.Root, Profile.Path.Value));
  std::string All;
  for (const std::string &Path : Paths)
    All += stampOf(Path);
  return All;
}

void Session::checkConfiguration() {
  // What is broken may be in a file that was never read to its end.
  if (!Broken.empty() || Stamp != configurationStamp())
    load();
}

void Session::load() {
  std::string File = files::join(Where.Root, ConfigName),
              Before = stampOf(File);
  llvm::Expected<Workspace> Opened = openWorkspace(Where, Options);
  reportConfiguration(Opened ? "" : llvm::toString(Opened.takeError()));
  if (!Broken.empty() && Space.Rules)
    return;
  bool SameRules =
      Opened && Space.Rules && Space.Rules->Digest == Opened->Rules->Digest;
  if (Opened) {
    Space = std::move(*Opened);
  } else {
    Space.Tree = files::listProject(Where, {});
    Space.Rules = llvm::cantFail(loadRules(Where.Root, {}, {}));
    Space.Grounds = llvm::cantFail(
        gates::readGrounds(Where.Root, {}, {}, Space.Tree.Files));
  }
  // A file that changed while it was read is read again.
  Stamp = Before == stampOf(File) ? configurationStamp() : "";
  Logged.clear();
  if (!SameRules && Where.WholeRoot && !Options.Isolated) {
    Indexed.emplace();
    IndexStarted = Clock::now();
    if (!std::exchange(IsFirstIndex, true))
      showProgress("begin");
  }
  WantsRefresh = true;
  reparse(/*PythonToo=*/true);
}

void Session::reportConfiguration(const std::string &Fault) {
  if (Fault == Broken)
    return;
  if (!BrokenUri.empty())
    publish(std::exchange(BrokenUri, {}), nullptr, {});
  Broken = Fault;
  if (Fault.empty())
    return;
  Editor.notify("window/showMessage",
                json::Object{{"type", static_cast<int>(Severity::Error)},
                             {"message", jsonText("seamscan: " + Fault)}});
  // `FILE:LINE:COLUMN: CAUSE`, where it has a place.
  auto [Path, Rest] = llvm::StringRef(Fault).split(':');
  std::string File = files::join(Where.Root, Path);
  if (uint32_t Line = 0; !Rest.consumeInteger(10, Line) && files::exists(File))
    publish(BrokenUri = uriOfPath(File), nullptr,
            json::Array{
                remark(Line, Severity::Error, Rest.split(": ").second.str())});
}

void Session::showProgress(llvm::StringRef Kind) {
  if (!Editor.ShowsProgress)
    return;
  std::string Token = uriOfPath(Where.Root);
  json::Object Value{{"kind", Kind}};
  if (Kind == "begin") {
    Editor.request("window/workDoneProgress/create",
                   json::Object{{"token", Token}});
    Value["title"] = "Indexing";
  }
  Editor.notify("$/progress",
                json::Object{{"token", Token}, {"value", std::move(Value)}});
}

void Session::logOnce(const std::string &Text) {
  if (Logged.insert(Text).second)
    Editor.notify("window/logMessage",
                  json::Object{{"type", static_cast<int>(Severity::Warning)},
                               {"message", jsonText(Text)}});
}

void Session::publish(const std::string &Uri, const json::Value &Version,
                      const json::Array &Findings) {
  std::string Params = R"({"uri":)" + serialized(Uri);
  if (Version.getAsInteger())
    Params += R"(,"version":)" + serialized(Version);
  Params += R"(,"diagnostics":[)";
  llvm::ListSeparator Comma(",");
  for (const json::Value &Finding : Findings)
    (Params += llvm::StringRef(Comma)) +=
        *at(Finding, {"diagnostic"}).getAsString();
  Editor.notifySerialized("textDocument/publishDiagnostics", Params + "]}");
}

void Session::publish(Document &Doc, json::Array Findings) {
  if (Doc.Judged != Doc.Edited || Doc.Findings != Findings)
    publish(Doc.Uri, Doc.Version, Findings);
  Doc.Findings = std::move(Findings);
  Doc.Judged = Doc.Edited;
}

void Session::invalidate() {
  Judging.reset();
  for (auto &[Uri, Doc] : Open)
    Doc.IsStale = true;
}

void Session::reparse(bool PythonToo) {
  Cxx.reset();
  if (PythonToo)
    Python.reset();
  for (auto &[Uri, Doc] : Open)
    if (PythonToo || Doc.Lang != ir::Language::Python)
      Doc.Parsed = 0;
}

/// A test or an ignored file is analysed once it is opened, as if it had been
/// named. Code that is someone else's, or that the user excluded, is not.
bool Session::isExcluded(const Document &Doc) const {
  return llvm::any_of(Space.Tree.LeftOut, [&](const files::Skipped &S) {
    using enum files::Skip;
    return llvm::is_contained({Excluded, Vendored, Environment, BuildOutput},
                              S.Reason) &&
           files::isWithin(Doc.Path, S.Path);
  });
}

void Session::advanceIndex() {
  if (!Indexed) {
    if (std::exchange(WantsRefresh, false))
      reparse(/*PythonToo=*/false);
    return;
  }
  Index::News Got = Indexed->receive();
  if (!Got.Fault.empty())
    logOnce(Got.Fault);
  if (Got.Listing)
    load();
  // A header may have changed, or a buffer's own includes.
  if (Got.Cxx && !IsFirstIndex)
    reparse(/*PythonToo=*/false);
  if (Got.Modules)
    invalidate();
  if (Indexed->isBusy())
    return;
  if (std::exchange(WantsRefresh, false)) {
    Indexed->refresh(Space, Options);
  } else if (std::exchange(IsFirstIndex, false)) {
    showProgress("end");
    invalidate();
  }
}

void Session::advanceParser(std::optional<Parser> &Own, bool IsPython) {
  if (std::optional<Parser::Result> Got = Own ? Own->answer() : std::nullopt)
    if (auto At = Open.find(Got->Uri);
        At != Open.end() && At->second.Edited == Got->Edited) {
      Document &Doc = At->second;
      invalidate();
      Doc.Parsed = Doc.Edited;
      Doc.Module = std::move(Got->Module);
      if (Doc.Module)
        Doc.Module->Path = Doc.Path;
      else
        publish(Doc, json::Array{remark(1, Severity::Information,
                                        "not analysed: " + Got->Failure)});
    }
  if (Own && Own->hasEnded())
    Own.reset();
  if (Own && Own->isBusy())
    return;

  Document *Next = nullptr;
  for (auto &[Uri, Doc] : Open) {
    if (Doc.Parsed == Doc.Edited ||
        (Doc.Lang == ir::Language::Python) != IsPython)
      continue;
    if (isExcluded(Doc)) {
      Doc.Parsed = Doc.Edited;
      Doc.Module.reset();
      publish(Doc, {});
    } else if (!Next || Doc.Edited > Next->Edited) {
      Next = &Doc;
    }
  }
  if (Next)
    (Own ? *Own : Own.emplace(Space, Options)).ask(*Next);
}

void Session::startJudging() {
  Judgement Asked{Space, Options, Indexed ? &*Indexed : nullptr, !IsFirstIndex};
  Asked.Counts = Editor.Counts;
  for (const auto &[Uri, Doc] : Open) {
    if (Doc.Module)
      Asked.Open.push_back(&Doc);
    if (Doc.Module && Doc.IsStale && Doc.Parsed == Doc.Edited)
      Asked.Wanted.push_back(&Doc);
  }
  std::ranges::sort(Asked.Wanted, std::greater(), &Document::Edited);
  Awaited.clear();
  for (const Document *Doc : Asked.Wanted)
    Awaited.emplace_back(Doc->Uri, Doc->Edited);
  if (!Awaited.empty())
    Judging.emplace([&](Task::Reply Reply) { judgeBuffers(Asked, Reply); });
}

void Session::takeVerdict(const json::Value &Verdict) {
  for (const json::Value &Line : itemsOf(at(Verdict, {"log"})))
    logOnce(Line.getAsString()->str());
  const json::Array *Near = at(Verdict, {"near"}).getAsArray();
  auto At = Open.find(Awaited.front().first);
  if (At != Open.end() && At->second.Edited == Awaited.front().second) {
    Document &Doc = At->second;
    publish(Doc, *at(Verdict, {"findings"}).getAsArray());
    Doc.IsStale = !Near;
    if (Near) {
      Doc.Near.clear();
      for (const json::Value &Path : *Near)
        Doc.Near.emplace_back(*Path.getAsString());
    }
  }
  if (Near)
    Awaited.pop_front();
}

void Session::advanceJudging() {
  if (Judging) {
    for (const std::string &Text : Judging->replies())
      takeVerdict(llvm::cantFail(json::parse(Text)));
    Judging->enforce(Options.Lowering.Bounds);
    if (!Judging->hasEnded())
      return;
    if (!Awaited.empty())
      takeVerdict(json::Object{
          {"near", json::Array()},
          {"findings", json::Array{remark(1, Severity::Information,
                                          "not analysed: the analysis " +
                                              Judging->fault())}}});
    Judging.reset();
  }
  // Either would make the result stale within moments.
  if (!(Python && Python->isBusy()) &&
      !(IsFirstIndex && Clock::now() - IndexStarted < IndexGrace))
    startJudging();
}

void Session::advance() {
  advanceIndex();
  advanceParser(Python, /*IsPython=*/true);
  advanceParser(Cxx, /*IsPython=*/false);
  advanceJudging();
}

std::array<int, 4> Session::pipes() const {
  return {Indexed ? Indexed->pipe() : -1, Python ? Python->pipe() : -1,
          Cxx ? Cxx->pipe() : -1, Judging ? Judging->pipe() : -1};
}

bool Session::isSettled() const {
  return llvm::all_of(llvm::make_second_range(Open), [](const Document &Doc) {
    return Doc.Judged == Doc.Edited;
  });
}

} // namespace seamscan::lsp

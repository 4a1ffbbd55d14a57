#include "lib/lsp/Server.h"

#include "lib/files/Paths.h"
#include "lib/lsp/Session.h"
#include "lib/source/Source.h"

#include "llvm/ADT/StringSwitch.h"

#include <csignal>
#include <poll.h>
#include <unistd.h>

using llvm::StringRef;

namespace seamscan::lsp {
namespace {

using std::chrono::milliseconds;

/// Not every editor watches files for its servers.
constexpr milliseconds ConfigurationPeriod(500);
/// How long a question, or the end, waits for the findings of the last edit.
constexpr milliseconds QuestionWait(10'000), EndWait(2'000);
/// How often limits and waits are looked at while there is work.
constexpr milliseconds BusyTick(50);

std::optional<ir::Language> languageNamed(StringRef Id) {
  return llvm::StringSwitch<std::optional<ir::Language>>(Id)
      .Case("python", ir::Language::Python)
      .Case("c", ir::Language::C)
      .Cases({"cpp", "c++"}, ir::Language::Cxx)
      .Cases({"cuda", "cuda-cpp"}, ir::Language::Cuda)
      .Default(std::nullopt);
}

/// With links resolved, as far as the path exists.
std::string resolved(const std::string &Path) {
  if (auto Real = llvm::expectedToOptional(files::realPath(Path)))
    return *Real;
  std::string Folder(files::folderOf(Path));
  return Folder.empty() || Folder == Path
             ? Path
             : files::join(resolved(Folder), files::baseName(Path));
}

using Point = std::pair<int64_t, int64_t>;

Point pointOf(const json::Value &Position) {
  return {at(Position, {"line"}).getAsInteger().value_or(-1),
          at(Position, {"character"}).getAsInteger().value_or(0)};
}

Point edgeOf(const json::Value &Finding, StringRef Edge) {
  return pointOf(at(Finding, {"range", Edge}));
}

/// The seams and hazards on some lines.
std::vector<const json::Value *> findingsOn(const Document &Doc, int64_t First,
                                            int64_t Last) {
  std::vector<const json::Value *> Found;
  for (const json::Value &F : Doc.Findings)
    if (at(F, {"hover"}).getAsString() && edgeOf(F, "start").first <= Last &&
        edgeOf(F, "end").first >= First)
      Found.push_back(&F);
  return Found;
}

json::Value hoverAt(const Document &Doc, Point Cursor) {
  std::vector<const json::Value *> Found =
      findingsOn(Doc, Cursor.first, Cursor.first);
  if (Found.empty())
    return nullptr;
  auto Under = llvm::find_if(Found, [&](const json::Value *F) {
    return edgeOf(*F, "start") <= Cursor && Cursor < edgeOf(*F, "end");
  });
  const json::Value &F = Under == Found.end() ? *Found.front() : **Under;
  return json::Object{{"contents", json::Object{{"kind", "markdown"},
                                                {"value", at(F, {"hover"})}}},
                      {"range", at(F, {"range"})}};
}

json::Value actionsIn(const Document &Doc, const json::Value &Params) {
  json::Array Actions;
  llvm::ArrayRef<json::Value> Only = itemsOf(at(Params, {"context", "only"}));
  if (Only.empty() || llvm::is_contained(Only, json::Value("quickfix")))
    for (const json::Value *F :
         findingsOn(Doc, pointOf(at(Params, {"range", "start"})).first,
                    pointOf(at(Params, {"range", "end"})).first))
      Actions.push_back(
          llvm::cantFail(json::parse(*at(*F, {"action"}).getAsString())));
  return Actions;
}

class Server {
public:
  explicit Server(const ScanOptions &Options) : Options(Options) {}

  bool run() {
    while (!Exits) {
      while (!Inbox.empty() && !Exits && isDue(Inbox.front())) {
        handle(Inbox.front());
        Inbox.pop_front();
        WaitingSince = Clock::now();
      }
      if (Clock::now() - Checked >= ConfigurationPeriod)
        checkConfiguration();
      for (auto &[Key, S] : Sessions)
        S.advance();
      if (!Exits && (Inbox.empty() || !isDue(Inbox.front())))
        listen();
    }
    return IsShutDown;
  }

private:
  bool isSettled() const {
    return llvm::all_of(llvm::make_second_range(Sessions),
                        std::mem_fn(&Session::isSettled));
  }

  void listen() {
    std::vector<pollfd> Files{
        {Editor.hasLeft() ? -1 : STDIN_FILENO, POLLIN, 0}};
    for (const auto &[Key, S] : Sessions)
      for (int Pipe : S.pipes())
        Files.push_back({Pipe, POLLIN, 0});
    poll(Files.data(), Files.size(),
         static_cast<int>(
             (isSettled() ? ConfigurationPeriod : BusyTick).count()));
    if (Inbox.empty())
      WaitingSince = Clock::now();
    if (Files.front().revents != 0)
      for (json::Value &Message : Editor.receive())
        enqueue(std::move(Message));
    if (Editor.hasLeft() && Inbox.empty())
      Inbox.emplace_back(json::Object{{"method", "exit"}});
  }

  void enqueue(json::Value Message) {
    if (at(Message, {"method"}) != "$/cancelRequest")
      return Inbox.push_back(std::move(Message));
    const json::Value &Id = at(Message, {"params", "id"});
    auto Asked = llvm::find_if(Inbox, [&](const json::Value &Waiting) {
      return at(Waiting, {"id"}) == Id && at(Waiting, {"method"}).getAsString();
    });
    if (Asked != Inbox.end() && !Id.getAsNull()) {
      Editor.refuse(Id, ErrorCode::Cancelled, "cancelled");
      Inbox.erase(Asked);
    }
  }

  /// Messages are handled in order, so that an answer is about the text that
  /// the editor had when it asked.
  bool isDue(const json::Value &Message) {
    StringRef Method = at(Message, {"method"}).getAsString().value_or("");
    Clock::duration Waited = Clock::now() - WaitingSince;
    if (Method == "shutdown" || Method == "exit")
      return IsShutDown || isSettled() || Waited > EndWait;
    if (Method != "textDocument/hover" && Method != "textDocument/codeAction")
      return true;
    const Document *Doc = documentIn(at(Message, {"params"}));
    return !Doc || Doc->Judged == Doc->Edited || Waited > QuestionWait;
  }

  void handle(const json::Value &Message) {
    const json::Value &Id = at(Message, {"id"}),
                      &Params = at(Message, {"params"});
    std::optional<StringRef> Method = at(Message, {"method"}).getAsString();
    const json::Object *Fields = Message.getAsObject();
    if (!Method) {
      if (!Fields || (!Fields->get("result") && !Fields->get("error")))
        Editor.refuse(Id, ErrorCode::InvalidRequest, "it names no method");
    } else if (!Id.getAsNull()) {
      answer(Id, *Method, Params);
    } else if (Method == "exit") {
      Exits = true;
    } else if (IsInitialized && !IsShutDown) {
      note(*Method, Params);
    }
  }

  void answer(const json::Value &Id, StringRef Method,
              const json::Value &Params) {
    if (IsShutDown || (IsInitialized && Method == "initialize"))
      return Editor.refuse(Id, ErrorCode::InvalidRequest,
                           IsShutDown ? "the server is shut down"
                                      : "the server is initialized already");
    if (Method == "initialize")
      return Editor.reply(Id, initialize(Params));
    if (!IsInitialized)
      return Editor.refuse(Id, ErrorCode::NotInitialized,
                           "`initialize` must come first");
    if (Method == "shutdown") {
      IsShutDown = true;
      Sessions.clear();
      return Editor.reply(Id, nullptr);
    }
    if (Method != "textDocument/hover" && Method != "textDocument/codeAction")
      return Editor.refuse(Id, ErrorCode::MethodNotFound,
                           "no such method: " + Method.str());
    if (!at(Params, {"textDocument", "uri"}).getAsString())
      return Editor.refuse(Id, ErrorCode::InvalidParams,
                           "`textDocument.uri` is missing");
    const Document *Doc = documentIn(Params);
    if (!Doc || Doc->Judged != Doc->Edited)
      return Editor.reply(Id, nullptr);
    Editor.reply(Id, Method == "textDocument/hover"
                         ? hoverAt(*Doc, pointOf(at(Params, {"position"})))
                         : actionsIn(*Doc, Params));
  }

  json::Value initialize(const json::Value &Params) {
    IsInitialized = true;
    const json::Value &Can = at(Params, {"capabilities"});
    Editor.ShowsProgress = at(Can, {"window", "workDoneProgress"}) == true;
    CanWatch = at(Can, {"workspace", "didChangeWatchedFiles",
                        "dynamicRegistration"}) == true;
    constexpr std::array<StringRef, 3> Encodings{"utf-8", "utf-16", "utf-32"};
    for (const json::Value &Offered :
         llvm::reverse(itemsOf(at(Can, {"general", "positionEncodings"}))))
      if (const auto *Known = llvm::find(Encodings, Offered.getAsString());
          Known != Encodings.end())
        Editor.Counts = static_cast<source::Unit>(Known - Encodings.begin());
    addFolder(at(Params, {"rootUri"}));
    for (const json::Value &Folder : itemsOf(at(Params, {"workspaceFolders"})))
      addFolder(at(Folder, {"uri"}));

    using json::Object;
    return Object{
        {"serverInfo",
         Object{{"name", "seamscan"}, {"version", SEAMSCAN_VERSION}}},
        {"capabilities",
         Object{
             {"positionEncoding",
              Encodings[static_cast<size_t>(Editor.Counts)]},
             {"textDocumentSync",
              Object{{"openClose", true},
                     {"change", /*Incremental*/ 2},
                     {"save", Object{{"includeText", false}}}}},
             {"hoverProvider", true},
             {"codeActionProvider",
              Object{{"codeActionKinds", json::Array{"quickfix"}}}},
             {"workspace", Object{{"workspaceFolders",
                                   Object{{"supported", true},
                                          {"changeNotifications", true}}}}}}}};
  }

  static std::string folderAt(const json::Value &Uri) {
    std::optional<std::string> Path = pathOfUri(Uri.getAsString().value_or(""));
    return Path ? resolved(*Path) : "";
  }

  void addFolder(const json::Value &Uri) {
    if (std::string Path = folderAt(Uri); Path != "/" && files::isFolder(Path))
      Folders.insert(Path);
  }

  void note(StringRef Method, const json::Value &Params) {
    if (Method == "initialized" && CanWatch) {
      watchFiles();
    } else if (Method == "textDocument/didOpen") {
      close(Params);
      open(at(Params, {"textDocument"}));
    } else if (Method == "textDocument/didClose") {
      close(Params);
    } else if (Document *Doc = documentIn(Params);
               Doc && Method == "textDocument/didChange") {
      for (const json::Value &Change : itemsOf(at(Params, {"contentChanges"})))
        Doc->change(Change, Editor.Counts);
      Doc->Version = at(Params, {"textDocument", "version"});
      Doc->Edited = ++Edits;
    } else if (Method == "workspace/didChangeWorkspaceFolders") {
      for (const json::Value &Gone : itemsOf(at(Params, {"event", "removed"})))
        Folders.erase(folderAt(at(Gone, {"uri"})));
      for (const json::Value &Added : itemsOf(at(Params, {"event", "added"})))
        addFolder(at(Added, {"uri"}));
    } else if (Method == "textDocument/didSave" ||
               Method.starts_with("workspace/didChange")) {
      checkConfiguration();
      for (auto &[Key, S] : Sessions)
        S.noteFilesChanged();
    }
  }

  void watchFiles() {
    using json::Array, json::Object;
    Array Watchers;
    for (StringRef Glob : {"**/*.{py,ipynb,c,cc,cpp,cxx,cu,h,hh,hpp,cuh}",
                           "**/.seamscan.yaml", "**/.gitignore"})
      Watchers.push_back(Object{{"globPattern", Glob}});
    Editor.request(
        "client/registerCapability",
        Object{{"registrations",
                Array{Object{{"id", "files"},
                             {"method", "workspace/didChangeWatchedFiles"},
                             {"registerOptions",
                              Object{{"watchers", std::move(Watchers)}}}}}}});
  }

  static std::string uriIn(const json::Value &Params) {
    return at(Params, {"textDocument", "uri"}).getAsString().value_or("").str();
  }

  Document *documentIn(const json::Value &Params) {
    for (auto &[Key, S] : Sessions)
      if (auto At = S.Open.find(uriIn(Params)); At != S.Open.end())
        return &At->second;
    return nullptr;
  }

  /// The project that a scan would find; else the editor's folder; else the
  /// file alone.
  files::Scope scopeOf(const std::string &File) const {
    std::string Folder(files::folderOf(File));
    while (!files::isFolder(Folder) && Folder != files::folderOf(Folder))
      Folder = files::folderOf(Folder);
    if (auto Found = llvm::expectedToOptional(
            files::findScope({&Folder, 1}, Options.Root));
        Found && Found->WholeRoot)
      return {Found->Root, {""}};
    for (const std::string &Opened : llvm::reverse(Folders))
      if (files::isWithin(File, Opened))
        return {Opened, {""}};
    return {Folder, {files::relativeTo(File, Folder).value_or(File)}, false};
  }

  static std::string keyOf(const files::Scope &Where) {
    return files::join(Where.Root, Where.Named.front());
  }

  void place(Document Doc) {
    files::Scope Where = scopeOf(Doc.File);
    Doc.Edited = ++Edits;
    Sessions.try_emplace(keyOf(Where), Where, Options, Editor)
        .first->second.add(std::move(Doc));
  }

  void open(const json::Value &Item) {
    auto Uri = at(Item, {"uri"}).getAsString(),
         Text = at(Item, {"text"}).getAsString();
    if (!Uri || !Text)
      return;
    std::optional<std::string> File = pathOfUri(*Uri);
    std::optional<ir::Language> Lang = files::languageOf(File.value_or(""));
    if (!Lang)
      Lang = languageNamed(at(Item, {"languageId"}).getAsString().value_or(""));
    // A notebook's buffer is its JSON, where the cells' lines mean nothing.
    if (!Lang ||
        source::formatOf(File.value_or("")) == source::Format::Notebook)
      return;
    if (!File)
      File = files::join(Folders.empty() ? resolved(".") : *Folders.begin(),
                         "unsaved-" + std::to_string(Edits) +
                             (Lang == ir::Language::Python ? ".py"
                              : Lang == ir::Language::Cuda ? ".cu"
                                                           : ".cpp"));
    place({Uri->str(), resolved(*File), *Lang, Text->str(),
           at(Item, {"version"})});
  }

  void close(const json::Value &Params) {
    for (auto &[Key, S] : Sessions)
      if (S.Open.contains(uriIn(Params)))
        S.remove(uriIn(Params));
  }

  void checkConfiguration() {
    // A new `.seamscan.yaml` may have made another folder the root.
    std::vector<Document> Moved;
    for (auto &[Key, S] : Sessions)
      for (auto &[Uri, Doc] : llvm::make_early_inc_range(S.Open))
        if (keyOf(scopeOf(Doc.File)) != Key)
          Moved.push_back(S.remove(std::string(Uri)));
    for (Document &Doc : Moved)
      place(std::move(Doc));
    // The last project is kept, so that closing one file to open the next does
    // not cost its index.
    bool AnyOpen = llvm::any_of(
        Sessions, [](const auto &Entry) { return !Entry.second.Open.empty(); });
    std::erase_if(Sessions, [&](const auto &Entry) {
      return AnyOpen && Entry.second.Open.empty();
    });
    for (auto &[Key, S] : Sessions)
      S.checkConfiguration();
    Checked = Clock::now();
  }

  const ScanOptions &Options;
  Client Editor;
  std::deque<json::Value> Inbox;
  Clock::time_point WaitingSince = Clock::now(), Checked = Clock::now();
  bool IsInitialized = false, IsShutDown = false, Exits = false;
  bool CanWatch = false;
  std::set<std::string> Folders;
  /// By root; a file that belongs to no project, by its own path.
  std::map<std::string, Session> Sessions;
  uint64_t Edits = 0;
};

} // namespace

bool serve(const ScanOptions &Options) {
  // A parser that has died must not take the server along.
  std::signal(SIGPIPE, SIG_IGN);
  return Server(Options).run();
}

} // namespace seamscan::lsp

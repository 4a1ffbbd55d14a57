// One project and its open buffers. An edit goes to a parser; its module then
// takes the file's place among the index's, and a task links and judges them as
// a scan would. Nothing here waits: `advance` moves each on when it can.

#pragma once

#include "lib/lsp/Index.h"
#include "lib/lsp/Parser.h"

#include <deque>
#include <set>

namespace seamscan::lsp {

class Session {
public:
  Session(files::Scope Where, const ScanOptions &Options, Client &Editor);
  Session(const Session &) = delete;
  ~Session();

  /// By URI. After changing one, set its `Edited`.
  std::map<std::string, Document> Open;

  void add(Document Doc);
  /// Takes the buffer's findings off the editor's screen.
  Document remove(const std::string &Uri);
  /// Source files may have changed on disk.
  void noteFilesChanged() { WantsRefresh = true; }
  /// Reads the configuration and the rules again, if they have changed.
  void checkConfiguration();

  void advance();
  /// When one of these is readable, `advance` has something to do.
  std::array<int, 4> pipes() const;
  /// Whether every buffer's findings are those of its present text.
  bool isSettled() const;

private:
  void load();
  void reportConfiguration(const std::string &Fault);
  std::string configurationStamp() const;
  void advanceIndex();
  void advanceParser(std::optional<Parser> &Own, bool IsPython);
  void advanceJudging();
  void startJudging();
  void takeVerdict(const json::Value &Verdict);
  void invalidate();
  void reparse(bool PythonToo);
  void publish(Document &Doc, json::Array Findings);
  void publish(const std::string &Uri, const json::Value &Version,
               const json::Array &Findings);
  void logOnce(const std::string &Text);
  void showProgress(llvm::StringRef Kind);
  bool isExcluded(const Document &Doc) const;

  const files::Scope Where;
  const ScanOptions &Options;
  Client &Editor;

  /// The last that could be opened.
  Workspace Space;
  std::string Stamp;
  /// What is wrong with the configuration, and the file that shows it.
  std::string Broken, BrokenUri;
  std::set<std::string> Logged;

  std::optional<Index> Indexed;
  bool WantsRefresh = false, IsFirstIndex = false;
  Clock::time_point IndexStarted;
  std::optional<Parser> Python, Cxx;

  std::optional<Task> Judging;
  /// The buffers that it has yet to answer for, and their `Edited`.
  std::deque<std::pair<std::string, uint64_t>> Awaited;
};

} // namespace seamscan::lsp

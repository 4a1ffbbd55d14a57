#include "lib/lsp/Judge.h"

#include "lib/analysis/Summaries.h"
#include "lib/lsp/Present.h"
#include "patterns/rules/Rule.h"

#include <set>
#include <thread>

namespace seamscan::lsp {
namespace {

/// A project with fewer nodes is linked whole in a few milliseconds.
constexpr size_t LargeProjectNodes = 200'000;
/// While someone types, the next edit ends the task before this has passed.
constexpr std::chrono::milliseconds TypingPause(500);

using Modules = std::map<std::string_view, const ir::Module *>;

Engine linkAll(const Modules &Code, const Workspace &Space) {
  auto All = llvm::make_second_range(Code);
  return Engine({All.begin(), All.end()}, Space.Rules->Known);
}

/// The files that Doc's functions reach, and those that its seams cite.
json::Array filesNear(const Document &Doc, const Engine &Linked,
                      const Report &Found) {
  const analysis::Program &P = Linked.program();
  std::set<std::string> Near{Doc.Path};
  bool ReachesCxx = false;
  analysis::Reads Read;
  Read.record([&] {
    for (const analysis::Function *F : P.unit(Doc.Path)->Functions)
      for (const analysis::Function *G : Linked.summaries().reachedFrom(*F))
        ReachesCxx |= !G->isPython();
  });
  for (analysis::Premise Was : Read.all())
    if (Was.Is == analysis::Premise::Kind::Unit)
      Near.insert(P.units()[Was.Key].path());
  // Reads do not tell C++ files apart.
  for (const analysis::Unit &File : P.units())
    if (ReachesCxx && File.IR->Lang != ir::Language::Python)
      Near.insert(File.path());
  for (const Seam &S : Found.Seams) {
    for (const Evidence &E : llvm::concat<const Evidence>(S.Notes, S.CallPath))
      Near.insert(E.Where.Path);
    if (S.GpuVersion)
      Near.insert(S.GpuVersion->Where.Path);
  }
  return json::Array(llvm::map_range(Near, jsonText));
}

json::Object verdictOn(const Document &Doc, const Engine &Linked,
                       const Judgement &Asked, bool IsWhole, bool IsLarge) {
  Asked.Space.Tree.Where.Named = {Doc.Path};
  llvm::Expected<Report> Found = judge(Asked.Space, Linked, Asked.Options);
  json::Array Log;
  json::Object Verdict;
  if (IsWhole)
    Verdict["near"] = Found && IsLarge ? filesNear(Doc, Linked, *Found) : Log;
  if (!Found) {
    Verdict["findings"] = json::Array{
        remark(1, Severity::Information,
               "not analysed: " + llvm::toString(Found.takeError()))};
    return Verdict;
  }
  if (!Asked.IsIndexed)
    Found->Outcome.Warnings.clear();
  Verdict["findings"] = present(*Found, Doc, Asked.Open, Asked.Counts);
  for (const Evidence &W : Found->Outcome.Warnings)
    if (IsWhole && W.Where.Path != Doc.Path)
      Log.push_back(jsonText(
          W.Where.Path.empty() ? W.Text : citation(W.Where) + ": " + W.Text));
  Verdict["log"] = std::move(Log);
  return Verdict;
}

} // namespace

void judgeBuffers(const Judgement &Asked, Task::Reply Reply) {
  Modules Code;
  size_t Nodes = 0;
  if (Asked.Indexed)
    for (const auto &[Path, Entry] : Asked.Indexed->entries())
      if (!Entry.Module.Nodes.empty()) {
        Code[Path] = &Entry.Module;
        Nodes += Entry.Module.Nodes.size();
      }
  for (const Document *Doc : Asked.Open)
    Code[Doc->Path] = &*Doc->Module;
  auto Judge = [&](const Document &Doc, const Engine &Linked, bool IsWhole) {
    Reply(serialized(
        verdictOn(Doc, Linked, Asked, IsWhole, Nodes > LargeProjectNodes)));
  };

  // An edit seldom changes which files matter, so try with those alone first.
  if (const Document &Doc = *Asked.Wanted.front();
      Doc.Judged != Doc.Edited && !Doc.Near.empty()) {
    Modules Near{{Doc.Path, &*Doc.Module}};
    for (const std::string &Path : Doc.Near)
      if (auto At = Code.find(Path); At != Code.end())
        Near.insert(*At);
    Judge(Doc, linkAll(Near, Asked.Space), /*IsWhole=*/false);
    std::this_thread::sleep_for(TypingPause);
  }
  Engine Linked = linkAll(Code, Asked.Space);
  for (const Document *Doc : Asked.Wanted)
    Judge(*Doc, Linked, /*IsWhole=*/true);
}

} // namespace seamscan::lsp

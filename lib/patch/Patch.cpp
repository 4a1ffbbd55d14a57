// There are no `diff --git` lines: with them, `git apply` in a folder below the
// top of a repository would pass over every file without a word.

#include "lib/patch/Patch.h"

#include "llvm/ADT/STLExtras.h"

#include <fmt/format.h>

using llvm::StringRef;

namespace seamscan::patch {
namespace {

constexpr StringRef ByteOrderMark = "\xEF\xBB\xBF";
constexpr size_t ContextLines = 3;

std::string headerName(std::string_view Side, std::string_view Path) {
  std::string Name = fmt::format("{}/{}", Side, Path);
  if (llvm::none_of(Name, [](unsigned char C) { return C < ' '; }))
    return StringRef(Name).contains(' ') ? Name + '\t' : Name;
  std::string Quoted;
  for (unsigned char C : Name)
    Quoted += C < ' ' || C == '"' || C == '\\'
                  ? fmt::format("\\{:03o}", C)
                  : std::string(1, static_cast<char>(C));
  return '"' + Quoted + '"';
}

struct Hunk {
  std::string Body;
  size_t OldLines = 0, NewLines = 0;

  /// Appends each line of Text behind Sign.
  void add(char Sign, StringRef Text) {
    while (!Text.empty()) {
      auto [Line, Rest] = Text.split('\n');
      Body += Sign + Line.str() +
              (Text.contains('\n') ? "\n" : "\n\\ No newline at end of file\n");
      OldLines += Sign != '+';
      NewLines += Sign != '-';
      Text = Rest;
    }
  }
};

} // namespace

Splice::Splice(StringRef Bytes) : Bytes(Bytes) {
  for (size_t At = 0; At < Bytes.size();
       At = std::min(Bytes.find('\n', At), Bytes.size()) + 1)
    Starts.push_back(At);
  Starts.push_back(Bytes.size());
}

StringRef Splice::line(size_t Number) const {
  return Number > lineCount() ? ""
                              : Bytes.slice(Starts[Number - 1], Starts[Number]);
}

size_t Splice::offset(size_t Line, size_t Column) const {
  size_t Mark =
      Line == 1 && Bytes.starts_with(ByteOrderMark) ? ByteOrderMark.size() : 0;
  return std::min(Starts[std::min(Line - 1, lineCount())] + Mark +
                      std::max<size_t>(Column, 1) - 1,
                  Bytes.size());
}

void Splice::addLines(size_t At, StringRef Text) {
  for (; !Text.empty(); Text = Text.split('\n').second)
    Added[At] += Text.split('\n').first.rtrim('\r').str() +
                 (line(1).ends_with("\r\n") ? "\r\n" : "\n");
}

std::map<size_t, std::string> Splice::changedLines() const {
  std::map<size_t, std::string> Changed;
  for (const auto &[At, Text] : llvm::reverse(Added)) {
    size_t Number = llvm::upper_bound(Starts, At) - Starts.begin();
    if (!Bytes.empty() && !Bytes.ends_with('\n'))
      Number = std::min(Number, lineCount());
    Changed.emplace(Number, line(Number))
        .first->second.insert(At - Starts[Number - 1], Text);
  }
  return Changed;
}

std::string Splice::diff(std::string_view Path) const {
  std::string Patch = fmt::format("--- {}\n+++ {}\n", headerName("a", Path),
                                  headerName("b", Path));
  std::map<size_t, std::string> Changed = changedLines();
  size_t Growth = 0;
  for (auto Next = Changed.begin(); Next != Changed.end();) {
    size_t First = std::max(Next->first, ContextLines + 1) - ContextLines;
    size_t Line = First;
    Hunk Made;
    do {
      for (; Line < Next->first; ++Line)
        Made.add(' ', line(Line));
      StringRef Old = line(Line), Now = Next->second;
      if (Now.ends_with("\n" + Old.str())) {
        Made.add('+', Now.drop_back(Old.size()));
      } else {
        Made.add('-', line(Line++));
        Made.add('+', Now);
      }
      ++Next;
    } while (Next != Changed.end() && Next->first <= Line + 2 * ContextLines);
    for (size_t I = 0; I < ContextLines; ++I)
      Made.add(' ', line(Line + I));
    Patch += fmt::format("@@ -{},{} +{},{} @@\n{}", First, Made.OldLines,
                         First + Growth, Made.NewLines, Made.Body);
    Growth += Made.NewLines - Made.OldLines;
  }
  return Patch;
}

std::string creation(std::string_view Path, StringRef Text) {
  Hunk Made;
  Made.add('+', Text);
  return fmt::format("--- /dev/null\n+++ {}\n@@ -0,0 +1,{} @@\n{}",
                     headerName("b", Path), Made.NewLines, Made.Body);
}

} // namespace seamscan::patch

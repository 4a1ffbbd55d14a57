// There are no `diff --git` lines: with them, `git apply` in a folder below the
// top of a repository would pass over every file without a word.

#include "lib/prototype/Patch.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

#include <fmt/format.h>
#include <vector>

namespace seamscan::prototype {
namespace {

/// Each with its line end, if it has one.
std::vector<llvm::StringRef> linesWithEnds(llvm::StringRef Text) {
  std::vector<llvm::StringRef> Lines;
  for (; !Text.empty(); Text = Text.drop_front(Lines.back().size()))
    Lines.push_back(
        Text.take_front(std::min(Text.find('\n'), Text.size() - 1) + 1));
  return Lines;
}

std::string patchName(std::string_view Side, std::string_view Path) {
  std::string Name = fmt::format("{}/{}", Side, Path), Quoted;
  for (unsigned char C : Name)
    Quoted += C < ' ' || C == '"' || C == '\\'
                  ? fmt::format("\\{:03o}", C)
                  : std::string(1, static_cast<char>(C));
  return Quoted != Name                        ? '"' + Quoted + '"'
         : Name.find(' ') != std::string::npos ? Name + '\t'
                                               : Name;
}

} // namespace

std::string insertionPatch(std::string_view Path, std::string_view Bytes,
                           const std::map<uint32_t, std::string> &Insertions) {
  constexpr size_t Context = 3;
  std::vector<llvm::StringRef> Old = linesWithEnds(Bytes);
  std::string_view End = Old.front().ends_with("\r\n") ? "\r\n" : "\n";
  std::string Patch = fmt::format("--- {}\n+++ {}\n", patchName("a", Path),
                                  patchName("b", Path));
  size_t AddedBefore = 0;
  for (auto Next = Insertions.begin(); Next != Insertions.end();) {
    size_t First = Next->first - 1 - std::min<size_t>(Next->first - 1, Context),
           Line = First, Last = 0, Added = 0;
    std::string Hunk;
    auto Keep = [&](size_t Until) {
      for (; Line < std::min(Until, Old.size()); ++Line)
        Hunk +=
            " " + Old[Line].str() +
            (Old[Line].ends_with('\n') ? ""
                                       : "\n\\ No newline at end of file\n");
    };
    do {
      Keep(Last = Next->first - 1);
      for (llvm::StringRef New : linesWithEnds(Next->second)) {
        Hunk += fmt::format("+{}{}", std::string_view(New.rtrim("\r\n")), End);
        ++Added;
      }
      ++Next;
    } while (Next != Insertions.end() && Next->first - 1 <= Last + 2 * Context);
    Keep(Last + Context);
    Patch += fmt::format("@@ -{},{} +{},{} @@\n{}", First + 1, Line - First,
                         First + 1 + AddedBefore, Line - First + Added, Hunk);
    AddedBefore += Added;
  }
  return Patch;
}

std::string creationPatch(std::string_view Path, std::string_view Text) {
  std::vector<llvm::StringRef> Lines = linesWithEnds(Text);
  std::string Patch = fmt::format("--- /dev/null\n+++ {}\n@@ -0,0 +1,{} @@\n",
                                  patchName("b", Path), Lines.size());
  for (llvm::StringRef Line : Lines)
    Patch += "+" + Line.str();
  return Patch;
}

} // namespace seamscan::prototype

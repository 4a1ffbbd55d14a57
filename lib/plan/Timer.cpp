#include "lib/plan/Timer.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>
#include <map>

namespace seamscan::plan {
namespace {

using llvm::StringRef;

constexpr StringRef ByteOrderMark = "\xEF\xBB\xBF";

/// The length of the comment, literal or directive at the start of Rest, or 0.
size_t lengthOfNonCode(StringRef Rest, char Before) {
  auto Through = [&](StringRef End, size_t From) {
    return std::min(Rest.find(End, From), Rest.size() - End.size()) +
           End.size();
  };
  if (Rest.starts_with("/*"))
    return Through("*/", 2);
  if (Rest.starts_with("R\""))
    return Through(
        (")" + Rest.slice(2, Rest.find('(')).take_front(16) + "\"").str(), 0);
  bool IsLine = Rest.starts_with("//") || Rest[0] == '#';
  if (!IsLine && Rest[0] != '"' && (Rest[0] != '\'' || llvm::isDigit(Before)))
    return 0;
  size_t End = 1;
  while (End < Rest.size() && Rest[End] != '\n' &&
         (IsLine || Rest[End] != Rest[0]))
    End += Rest.substr(End).starts_with("\\\r\n") ? 3
           : Rest[End] == '\\'                    ? 2
                                                  : 1;
  return std::min(End + !IsLine, Rest.size());
}

/// A file, and the text that is to be put in at some of its offsets.
class Splice {
public:
  explicit Splice(StringRef Source) : Source(Source), Code(Source) {
    for (size_t At = 0; At < Source.size(); At = Source.find('\n', At) + 1) {
      Starts.push_back(At);
      if (Source.find('\n', At) == StringRef::npos)
        break;
    }
    Starts.push_back(Source.size());
    for (size_t At = 0, Length = 0; At < Code.size();
         At += std::max<size_t>(Length, 1)) {
      Length = lengthOfNonCode(Source.substr(At), At ? Source[At - 1] : ' ');
      std::fill_n(&Code[At], std::min(Length, Code.size() - At), ' ');
    }
  }

  bool holds(const Place &P) const {
    return P.Line && P.Line <= P.EndLine && P.EndLine < Starts.size();
  }
  size_t offset(uint32_t Line, uint32_t Column = 1) const {
    size_t Mark = Line == 1 && Source.starts_with(ByteOrderMark)
                      ? ByteOrderMark.size()
                      : 0;
    return std::min(Starts[Line - 1] + Mark + std::max(Column, 1U) - 1,
                    Source.size());
  }
  StringRef line(size_t Number) const {
    return Source.slice(Starts[Number - 1], Starts[Number]);
  }
  /// With spaces for its comments, literals and directives.
  StringRef code(size_t Begin, size_t End) const {
    return StringRef(Code).slice(Begin, End);
  }

  void addLine(size_t At, const std::string &Text) {
    Added[At] += Text + (line(1).ends_with("\r\n") ? "\r\n" : "\n");
  }

  std::string diff(const std::string &Path) const {
    constexpr size_t Context = 3;
    std::map<size_t, std::string> Changed;
    for (const auto &[At, Text] : llvm::reverse(Added)) {
      size_t Number = std::min<size_t>(
          llvm::upper_bound(Starts, At) - Starts.begin(), Starts.size() - 1);
      Changed.emplace(Number, line(Number))
          .first->second.insert(At - Starts[Number - 1], Text);
    }
    // A name with a space in it ends in a tab.
    std::string Patch = fmt::format("--- a/{0}{1}\n+++ b/{0}{1}\n", Path,
                                    StringRef(Path).contains(' ') ? "\t" : "");
    size_t Growth = 0;
    for (auto Next = Changed.begin(); Next != Changed.end();) {
      size_t First = std::max(Next->first, Context + 1) - Context, Last = 0;
      do {
        Last = std::min(Next->first + Context, Starts.size() - 1);
        ++Next;
      } while (Next != Changed.end() && Next->first <= Last + Context + 1);
      std::string Body;
      size_t New = 0;
      for (size_t Number = First; Number <= Last; ++Number) {
        auto Found = Changed.find(Number);
        StringRef Old = line(Number),
                  Now = Found == Changed.end() ? Old : Found->second;
        bool Kept = Now == Old || Now.ends_with(("\n" + Old).str());
        if (!Kept)
          mark('-', Old, Body);
        New += mark('+', Now.drop_back(Kept ? Old.size() : 0), Body);
        New += Kept ? mark(' ', Old, Body) : 0;
      }
      size_t Count = Last - First + 1;
      Patch += fmt::format("@@ -{},{} +{},{} @@\n{}", First, Count,
                           First + Growth, New, Body);
      Growth += New - Count;
    }
    return Patch;
  }

private:
  /// Appends each line of Text behind Sign, and returns their number.
  static size_t mark(char Sign, StringRef Text, std::string &Into) {
    size_t Count = 0;
    for (; !Text.empty(); ++Count) {
      auto [Line, Rest] = Text.split('\n');
      Into += Sign + Line.str() +
              (Text.contains('\n') ? "\n" : "\n\\ No newline at end of file\n");
      Text = Rest;
    }
    return Count;
  }

  StringRef Source;
  std::string Code;
  /// The offset of each line, and then the file's size.
  std::vector<size_t> Starts;
  std::map<size_t, std::string> Added;
};

int depthChange(char Letter) {
  return StringRef("({[").contains(Letter) - StringRef(")}]").contains(Letter);
}

/// Braces round a declaration would hide it from the code that follows.
bool isOnlyLoops(StringRef Code) {
  int Depth = 0;
  bool AtStatement = true;
  for (; !(Code = Code.ltrim()).empty(); Code = Code.drop_front()) {
    StringRef Word =
        Code.take_while([](char C) { return llvm::isAlnum(C) || C == '_'; });
    if (AtStatement && Word != "for" && Word != "while" && Word != "do" &&
        Code[0] != ';')
      return false;
    Depth += depthChange(Code[0]);
    AtStatement = Depth == 0 && (Code[0] == ';' || Code[0] == '}');
  }
  return Depth == 0 && AtStatement;
}

bool timeRegion(Splice &File, const Place &Region, const std::string &Timer) {
  if (!File.holds(Region))
    return false;
  uint32_t First = Region.Line;
  size_t End = File.offset(Region.EndLine + 1);
  if (!isOnlyLoops(File.code(File.offset(First), End)) ||
      File.line(Region.EndLine).rtrim().ends_with("\\") ||
      !File.line(Region.EndLine).ends_with("\n"))
    return false;
  // A pragma belongs to the loop below it, and another directive may hide one.
  while (First > 1 && File.line(First - 1).ltrim().starts_with("#pragma"))
    --First;
  if (StringRef Above = First > 1 ? File.line(First - 1).trim() : "#";
      Above.starts_with("#") || Above.ends_with("\\"))
    return false;
  std::string Indent =
      File.line(Region.Line)
          .take_while([](char C) { return C == ' ' || C == '\t'; })
          .str();
  File.addLine(File.offset(First), Indent + "{ " + Timer);
  File.addLine(End, Indent + "} /* timed by seamscan */");
  return true;
}

bool timeFunction(Splice &File, const Place &Function,
                  const std::string &Timer) {
  if (!File.holds(Function))
    return false;
  // Braces before the body, as in `: Count{0}`, close again before it opens.
  size_t Begin = File.offset(Function.Line, Function.Column), Body = 0;
  StringRef Code =
      File.code(Begin, File.offset(Function.EndLine, Function.EndColumn));
  int Depth = 0;
  for (size_t I = 0; I < Code.size(); Depth += depthChange(Code[I++]))
    if (Depth == 0 && Code[I] == '{' &&
        !Code.take_front(I).rtrim().rtrim("(.)").rtrim().ends_with("catch"))
      Body = I + 1;
  if (!Body)
    return false;
  uint32_t Line = Function.Line;
  while (File.offset(Line + 1) < Begin + Body)
    ++Line;
  size_t Next = File.offset(Line + 1);
  File.addLine(File.code(Begin + Body, Next).trim().empty() ? Next
                                                            : Begin + Body,
               "  " + Timer);
  return true;
}

} // namespace

llvm::Expected<TimerPatch> timerPatch(std::string_view Source,
                                      const FunctionPlace &Function,
                                      const Place *Region,
                                      const std::string &Id) {
  Splice File(Source);
  std::string Timer = "SEAMSCAN_TIME(\"" + Id + "\");";
  bool OfRegion = Region && timeRegion(File, *Region, Timer);
  if (!OfRegion && !timeFunction(File, Function.Where, Timer))
    return llvm::createStringError("cannot find the body of '" + Function.Name +
                                   "' in " + Function.Where.Path +
                                   "; name its caller with --boundary");
  File.addLine(File.offset(1), "#include \"seamscan_timer.h\"");
  return TimerPatch{File.diff(Function.Where.Path), OfRegion};
}

} // namespace seamscan::plan

#include "lib/plan/Timer.h"

#include "lib/patch/Patch.h"

#include "llvm/ADT/StringExtras.h"

namespace seamscan::plan {
namespace {

using llvm::StringRef;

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

class CxxFile : public patch::Splice {
public:
  explicit CxxFile(StringRef Source) : Splice(Source), Code(Source) {
    for (size_t At = 0, Length = 0; At < Code.size();
         At += std::max<size_t>(Length, 1)) {
      Length = lengthOfNonCode(Source.substr(At), At ? Source[At - 1] : ' ');
      std::fill_n(&Code[At], std::min(Length, Code.size() - At), ' ');
    }
  }

  bool holds(const Place &P) const {
    return P.Line && P.Line <= P.EndLine && P.EndLine <= lineCount();
  }
  /// With spaces for its comments, literals and directives.
  StringRef code(size_t Begin, size_t End) const {
    return StringRef(Code).slice(Begin, End);
  }

private:
  std::string Code;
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

bool timeRegion(CxxFile &File, const Place &Region, const std::string &Timer) {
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
  File.addLines(File.offset(First), Indent + "{ " + Timer);
  File.addLines(End, Indent + "} /* timed by seamscan */");
  return true;
}

bool timeFunction(CxxFile &File, const Place &Function,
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
  File.addLines(File.code(Begin + Body, Next).trim().empty() ? Next
                                                             : Begin + Body,
                "  " + Timer);
  return true;
}

} // namespace

llvm::Expected<TimerPatch> timerPatch(std::string_view Source,
                                      const FunctionPlace &Function,
                                      const Place *Region,
                                      const std::string &Id) {
  CxxFile File(Source);
  std::string Timer = "SEAMSCAN_TIME(\"" + Id + "\");";
  bool OfRegion = Region && timeRegion(File, *Region, Timer);
  if (!OfRegion && !timeFunction(File, Function.Where, Timer))
    return llvm::createStringError("cannot find the body of '" + Function.Name +
                                   "' in " + Function.Where.Path +
                                   "; name its caller with --boundary");
  File.addLines(File.offset(1), "#include \"seamscan_timer.h\"");
  return TimerPatch{File.diff(Function.Where.Path), OfRegion};
}

} // namespace seamscan::plan

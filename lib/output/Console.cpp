#include "lib/output/Console.h"

#include "lib/files/Paths.h"
#include "lib/source/Source.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Unicode.h"

#include <cstdlib>
#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

namespace seamscan::output {
namespace {

/// An excerpt shows this many bytes of a line, from a little before its place.
constexpr size_t ExcerptBytes = 160;
constexpr size_t ExcerptLead = 60;

bool isContinuation(char Byte) { return (Byte & 0xC0) == 0x80; }

/// The start of the character that holds the byte at Offset.
size_t characterAt(std::string_view Text, size_t Offset) {
  Offset = std::min(Offset, Text.size());
  while (Offset > 0 && Offset < Text.size() && isContinuation(Text[Offset]))
    --Offset;
  return Offset;
}

/// The second block of controls, line separators, and bidirectional overrides.
bool steersDisplay(llvm::UTF32 Code) {
  return Code < 0xA0 || (Code >= 0x2028 && Code <= 0x202E) ||
         (Code >= 0x2066 && Code <= 0x2069);
}

std::string withoutTabs(std::string_view Text) {
  std::string Spaced;
  for (char C : Text)
    Spaced.append(C == '\t' ? 4 : 1, C == '\t' || C == '\f' ? ' ' : C);
  return Spaced;
}

std::string_view escapeFor(Style How) {
  constexpr std::array<std::string_view, 7> Codes{"",     "1",    "2",   "1;35",
                                                  "1;36", "1;32", "1;31"};
  return Codes[static_cast<size_t>(How)];
}

llvm::StringRef variable(const char *Name) { return std::getenv(Name); }

} // namespace

std::string printable(std::string_view Text) {
  std::string Safe;
  Safe.reserve(Text.size());
  const auto *At = reinterpret_cast<const llvm::UTF8 *>(Text.data());
  for (const llvm::UTF8 *End = At + Text.size(); At != End;) {
    const llvm::UTF8 *Start = At;
    llvm::UTF32 Code = 0;
    if (llvm::isPrint(static_cast<char>(*At))) {
      Safe += static_cast<char>(*At++);
    } else if (*At < 0x80 || llvm::convertUTF8Sequence(
                                 &At, End, &Code, llvm::strictConversion) !=
                                 llvm::conversionOK) {
      Safe += *Start == '\n' ? "\\n" : fmt::format("\\x{:02x}", *Start);
      At = Start + 1;
    } else if (steersDisplay(Code)) {
      Safe += fmt::format("\\u{:04x}", Code);
    } else {
      Safe.append(Start, At);
    }
  }
  return Safe;
}

size_t widthOf(std::string_view Text) {
  if (llvm::isASCII(Text))
    return Text.size();
  int Width = llvm::sys::unicode::columnWidthUTF8(Text);
  return Width >= 0 ? Width
                    : Text.size() - llvm::count_if(Text, isContinuation);
}

Screen screenOf(int File) {
  Screen Look;
  if (isatty(File) != 0) {
    winsize Size{};
    ioctl(File, TIOCGWINSZ, &Size);
    Look = {variable("TERM") != "dumb", Size.ws_col >= 40 ? Size.ws_col : 80U};
  }
  llvm::StringRef Forced = variable("CLICOLOR_FORCE");
  Look.Colour |= !Forced.empty() && Forced != "0";
  Look.Colour &= variable("NO_COLOR").empty();
  return Look;
}

Console::Console(std::string Root, Screen Look)
    : Root(std::move(Root)),
      WorkingFolder(
          llvm::expectedToOptional(files::realPath(".")).value_or("/")),
      Look(Look) {}

Console &Console::put(std::string_view Text, Style How) {
  std::string Safe = printable(Text);
  Column += widthOf(Safe);
  if (Look.Colour && How != Style::Plain && !Safe.empty())
    Out += fmt::format("\x1b[{}m{}\x1b[0m", escapeFor(How), Safe);
  else
    Out += Safe;
  return *this;
}

Console &Console::putFitting(std::string_view Text, Style How) {
  if (Look.Columns == 0)
    return put(Text, How);
  size_t Room = Look.Columns - Column % Look.Columns;
  std::string Safe = printable(Text);
  if (widthOf(Safe) <= Room)
    return put(Safe, How);
  do
    Safe.resize(characterAt(Safe, std::min(Safe.size() - 1, 4 * Room)));
  while (widthOf(Safe) >= Room);
  return put(Safe + "…", How);
}

Console &Console::line(std::string_view Text, Style How) {
  put(Text, How).Out += '\n';
  Column = 0;
  return *this;
}

Console &Console::paragraph(std::string_view Text, unsigned Indent) {
  std::string Margin(Indent, ' ');
  if (Column == 0)
    put(Margin);
  bool First = true;
  for (llvm::StringRef Word : llvm::split(Text, ' ')) {
    if (!std::exchange(First, false)) {
      if (Look.Columns != 0 && Column + 1 + widthOf(Word) > Look.Columns)
        line().put(Margin);
      else
        put(" ");
    }
    put(Word);
  }
  return line();
}

std::string Console::path(std::string_view Relative) const {
  std::string Absolute = files::join(Root, Relative);
  // Going up is short only within the project.
  std::string Up;
  for (std::string_view From = WorkingFolder; From != "/";
       From = files::folderOf(From), Up += "../") {
    if (auto Down = files::relativeTo(Absolute, From))
      return Up.empty() && Down->empty() ? "." : Up + *Down;
    if (From == Root || !files::isWithin(From, Root))
      break;
  }
  return Absolute;
}

std::string Console::place(const Place &Where) const {
  if (Where.Path.empty())
    return "seamscan";
  Place Shown = Where;
  Shown.Path = path(Where.Path);
  return citation(Shown) +
         (Where.Column != 0 ? ":" + std::to_string(Where.Column) : "");
}

Console &Console::diagnostic(const Place &Where, std::string_view Severity,
                             Style How) {
  put(place(Where) + ":", Style::Strong).put(" ");
  return put(std::string(Severity) + ":", How).put(" ");
}

Console &Console::note(const Evidence &E) {
  return diagnostic(E.Where, "note", Style::Note).line(E.Text);
}

std::string_view Console::sourceLine(const Place &Where) {
  if (Where.Path != LoadedPath) {
    LoadedPath = Where.Path;
    auto File =
        llvm::expectedToOptional(source::read(files::join(Root, Where.Path)));
    LoadedText = File ? std::move(File->Text) : "";
    LoadedLines = source::lines(LoadedText);
  }
  return Where.Line - 1 < LoadedLines.size() ? LoadedLines[Where.Line - 1] : "";
}

Console &Console::excerpt(const Place &Where) {
  std::string_view Line = llvm::StringRef(sourceLine(Where)).rtrim();
  if (Where.Column == 0 || Where.Column > Line.size())
    return *this;
  size_t Begin = characterAt(Line, Where.Column - 1);
  size_t From = Line.size() > ExcerptBytes && Begin > ExcerptLead
                    ? characterAt(Line, Begin - ExcerptLead)
                    : 0;
  size_t To = characterAt(Line, From + ExcerptBytes);
  size_t End = Where.EndLine == Where.Line && Where.EndColumn > Where.Column
                   ? std::min(characterAt(Line, Where.EndColumn - 1), To)
                   : To;

  auto Shown = [&](size_t Start, size_t Stop) {
    return printable(withoutTabs(Line.substr(Start, Stop - Start)));
  };
  std::string Before = (From > 0 ? "…" : "") + Shown(From, Begin);
  std::string Marked = Shown(Begin, End);
  std::string Number =
      fmt::format("{:5}", Where.Cell != 0 ? Where.CellLine : Where.Line);
  put(Number + " | " + Before + Marked + Shown(End, To));
  line(To < Line.size() ? "…" : "");
  put(std::string(Number.size(), ' ') + " | " +
      std::string(widthOf(Before), ' '));
  return line("^" + std::string(std::max<size_t>(widthOf(Marked), 1) - 1, '~'),
              Style::Caret);
}

} // namespace seamscan::output

// Text for a terminal or a log. All of it passes through `printable`, so that
// nothing in a path or a source file can move the cursor or forge a line.

#pragma once

#include "lib/seam/Seam.h"

namespace seamscan::output {

/// Writes control characters, marks that reorder text, and invalid UTF-8 as
/// escapes such as `\n`, `\x1b` and `\u202e`.
std::string printable(std::string_view Text);
/// The columns that printable text takes.
size_t widthOf(std::string_view Text);

struct Screen {
  bool Colour = false;
  /// 0 when the text goes to a file or a pipe.
  unsigned Columns = 0;
};

/// What File is. Colour honours `NO_COLOR`, `CLICOLOR_FORCE` and `TERM=dumb`.
Screen screenOf(int File);

enum class Style : uint8_t {
  Plain,
  Strong,
  Faint,
  Warning,
  Note,
  Caret,
  Error
};

class Console {
public:
  /// Places are relative to Root.
  Console(std::string Root, Screen Look);

  Console &put(std::string_view Text, Style How = Style::Plain);
  /// Like put, but cut short where it would run past the screen's edge.
  Console &putFitting(std::string_view Text, Style How = Style::Plain);
  /// Puts Text and ends the line.
  Console &line(std::string_view Text = {}, Style How = Style::Plain);
  /// A line that is broken between words to fit the screen, if there is one.
  Console &paragraph(std::string_view Text, unsigned Indent = 0);

  /// A path as an editor in the working folder would open it.
  std::string path(std::string_view Relative) const;
  /// `path:line:column`, or `path:cell 3:line:column` in a notebook.
  std::string place(const Place &Where) const;
  /// Starts a line as compilers do: `place: severity: `.
  Console &diagnostic(const Place &Where, std::string_view Severity, Style How);
  Console &note(const Evidence &E);
  /// The source line of Where, underlined. Nothing if it cannot be read.
  Console &excerpt(const Place &Where);

  std::string take() { return std::move(Out); }

private:
  std::string_view sourceLine(const Place &Where);

  std::string Root;
  std::string WorkingFolder;
  Screen Look;
  std::string Out;
  size_t Column = 0;
  /// Seams come file by file, so one file's lines are kept.
  std::string LoadedPath, LoadedText;
  std::vector<std::string_view> LoadedLines;
};

} // namespace seamscan::output

#include "matchers/comments/Comments.h"

#include "matchers/fallback/Lexer.h"

namespace seamscan::matchers {
namespace {

ir::Range between(size_t Begin, size_t End) {
  return {static_cast<uint32_t>(Begin), static_cast<uint32_t>(End)};
}

size_t endOfLine(std::string_view Text, size_t From) {
  return std::min(Text.find('\n', From), Text.size());
}

/// A string that is never closed ends with its line, unless it may span lines.
size_t endOfPythonString(std::string_view Text, size_t At) {
  std::string Quote(3, Text[At]);
  if (!Text.substr(At).starts_with(Quote))
    Quote.resize(1);
  for (At += Quote.size(); At < Text.size(); ++At) {
    if (Text[At] == '\\')
      At += Text.substr(At + 1).starts_with("\r\n") ? 2 : 1;
    else if (Text.substr(At).starts_with(Quote) ||
             (Text[At] == '\n' && Quote.size() == 1))
      return At + Quote.size();
  }
  return Text.size();
}

std::vector<ir::Range> pythonComments(std::string_view Text) {
  std::vector<ir::Range> Found;
  for (size_t At = 0; (At = Text.find_first_of("#'\"", At)) < Text.size();)
    At = Text[At] != '#'
             ? endOfPythonString(Text, At)
             : Found.emplace_back(between(At, endOfLine(Text, At))).End;
  return Found;
}

/// What lies between tokens is space and comments.
std::vector<ir::Range> cxxComments(std::string_view Text) {
  std::vector<ir::Range> Found;
  auto Search = [&](size_t At, size_t End) {
    std::string_view Gap = Text.substr(0, End);
    while ((At = Gap.find('/', At)) < End) {
      size_t Stop = Gap.substr(At).starts_with("/*")
                        ? std::min(Gap.find("*/", At + 2), End - 2) + 2
                        : endOfLine(Gap, At);
      At = Found.emplace_back(between(At, Stop)).End;
    }
  };
  size_t Last = 0;
  for (const fallback::Token &T : fallback::tokenize(Text)) {
    Search(Last, T.Begin);
    Last = T.end();
  }
  Search(Last, Text.size());
  return Found;
}

} // namespace

std::vector<ir::Range> findComments(std::string_view Text, ir::Language Lang) {
  return Lang == ir::Language::Python ? pythonComments(Text)
                                      : cxxComments(Text);
}

} // namespace seamscan::matchers

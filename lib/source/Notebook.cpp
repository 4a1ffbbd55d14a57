#include "lib/source/Notebook.h"

#include "llvm/ADT/StringExtras.h"

#include <nlohmann/json.hpp>

namespace seamscan::source {
namespace {

using nlohmann::json;

const json &member(const json &Object, const char *Key) {
  static const json Absent;
  auto Found = Object.find(Key);
  return Found == Object.end() ? Absent : *Found;
}

/// The format stores a text either whole or as a list of lines.
std::string textOf(const json &Value) {
  std::string Text;
  if (Value.is_string() || Value.is_array())
    for (const json &Part : Value)
      if (Part.is_string())
        Text += Part.get_ref<const std::string &>();
  return Text;
}

/// Follows brackets and strings from line to line, since `% (a, b)` and `!= 0`
/// are Python where they continue a statement.
class StatementTracker {
public:
  bool atStart() const { return Depth == 0 && Quote.empty() && !Continued; }

  void read(llvm::StringRef Line) {
    Continued = false;
    while (!Line.empty()) {
      char C = Line.front();
      size_t Step = 1;
      if (C == '\\') {
        Continued = Line.size() == 1;
        Step = 2;
      } else if (!Quote.empty()) {
        if (Line.starts_with(Quote))
          Step = std::exchange(Quote, {}).size();
      } else if (C == '"' || C == '\'') {
        Step = Line.starts_with(std::string(3, C)) ? 3 : 1;
        Quote.assign(Step, C);
      } else if (C == '#') {
        break;
      } else if (C == '(' || C == '[' || C == '{') {
        ++Depth;
      } else if ((C == ')' || C == ']' || C == '}') && Depth > 0) {
        --Depth;
      }
      Line = Line.substr(Step);
    }
    if (Quote.size() == 1 && !Continued)
      Quote.clear();
  }

private:
  unsigned Depth = 0;
  std::string Quote;
  bool Continued = false;
};

bool isNamePart(char C) { return llvm::isAlnum(C) || C == '_' || C == '.'; }

/// `%%time` and its like run the rest of the cell as Python; `%%bash` does not.
bool isForeignCell(llvm::StringRef Cell) {
  Cell = Cell.ltrim();
  return Cell.consume_front("%%") &&
         !llvm::is_contained({"time", "timeit", "capture", "prun", "debug"},
                             Cell.take_while(isNamePart));
}

/// What is left of a statement's first line, if it is one of IPython's.
std::optional<std::string> withoutEscape(llvm::StringRef Line) {
  llvm::StringRef Code = Line.trim();
  if (Code.find_first_of("%!?") == 0)
    return "";
  llvm::StringRef AfterName = Code.drop_while(isNamePart);
  if (AfterName == "?" || AfterName == "??")
    return "";
  // IPython takes these two magics without their sign.
  if (Code.starts_with("pip install ") || Code.starts_with("conda install "))
    return "";
  // `files = !ls` still binds its name, to a value that nothing is known of.
  auto [Target, Value] = Line.split('=');
  auto InTarget = [](char C) { return isNamePart(C) || C == ',' || C == ' '; };
  if (Value.ltrim().find_first_of("%!") == 0 &&
      llvm::all_of(Target.trim(), InTarget))
    return Target.str() + "= _";
  return std::nullopt;
}

/// Appends the cell to Text and returns the number of its lines.
size_t appendCell(std::string_view Cell, std::string &Text) {
  bool Foreign = isForeignCell(Cell);
  bool InEscape = false;
  StatementTracker Statement;
  std::vector<std::string_view> Lines = lines(Cell);
  for (std::string_view Line : Lines) {
    std::optional<std::string> Left;
    if (Foreign || InEscape)
      Left = "";
    else if (Statement.atStart())
      Left = withoutEscape(Line);
    InEscape = Left && Line.ends_with('\\');
    if (!Left)
      Statement.read(Line);
    Text.append(Left ? std::string_view(*Left) : Line) += '\n';
  }
  return Lines.size();
}

} // namespace

llvm::Expected<Source> joinCells(std::string_view Json,
                                 void (*Clean)(std::string &)) {
  json Notebook = json::parse(Json, nullptr, /*allow_exceptions=*/false);
  if (Notebook.is_discarded())
    return llvm::createStringError("not a notebook: invalid JSON");
  // Before version 4, the cells were in a worksheet and held an `input`.
  const json &Sheets = member(Notebook, "worksheets");
  bool Old = Sheets.is_array() && !Sheets.empty();
  const json &Cells = member(Old ? Sheets.front() : Notebook, "cells");
  if (!Cells.is_array())
    return llvm::createStringError("not a notebook: no list of cells");

  const json &Metadata = member(Notebook, "metadata");
  std::string Language =
      textOf(member(member(Metadata, "language_info"), "name"));
  if (Language.empty())
    Language = textOf(member(member(Metadata, "kernelspec"), "language"));
  if (!Language.empty() &&
      !llvm::StringRef(Language).contains_insensitive("python"))
    return llvm::createStringError(
        "a notebook in another language than Python");

  Source Result{.Converted = true};
  uint32_t Line = 1;
  for (const json &Cell : Cells) {
    Result.CellStarts.push_back(Line);
    if (textOf(member(Cell, "cell_type")) != "code")
      continue;
    std::string Code = textOf(member(Cell, Old ? "input" : "source"));
    Clean(Code);
    Line += appendCell(Code, Result.Text);
  }
  return Result;
}

} // namespace seamscan::source

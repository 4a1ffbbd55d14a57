#include "lib/prototype/Layout.h"

#include "llvm/ADT/StringExtras.h"

namespace seamscan::prototype {
namespace {

constexpr size_t Width = 100;

/// The last and least nested space within Room that comes before an operator or
/// after a comma.
size_t breakIn(llvm::StringRef Code, size_t Room) {
  size_t Best = llvm::StringRef::npos;
  int Depth = 0, BestCost = INT32_MAX;
  for (size_t I = 1; I + 1 < Code.size() && I < Room; ++I) {
    Depth += llvm::StringRef("([").contains(Code[I]) -
             llvm::StringRef(")]").contains(Code[I]);
    if (Code[I] != ' ' || I < Room / 3)
      continue;
    llvm::StringRef Word = Code.substr(I + 1).split(' ').first;
    bool IsLoose =
        Code[I - 1] == ',' ||
        llvm::is_contained({"+", "-", "and", "or", "if", "else"}, Word);
    int Cost = 2 * Depth + (IsLoose ? 0 : 1);
    if ((IsLoose || Word == "*" || Word == "/") && Cost <= BestCost) {
      Best = I;
      BestCost = Cost;
    }
  }
  return Best;
}

} // namespace

std::string wrapped(const std::string &Indent, std::string_view Statement) {
  llvm::StringRef Rest = Statement;
  if (Indent.size() + Rest.size() <= Width)
    return Indent + Rest.str() + "\n";
  // All that follows the head can be broken, once it is in parentheses.
  bool Opens = Rest.consume_back(":");
  size_t Split = Rest.starts_with("for ")               ? Rest.find(" in ") + 4
                 : Opens || Rest.starts_with("return ") ? Rest.find(' ') + 1
                 : Rest.contains(" = ") || Rest.contains(" += ")
                     ? Rest.find("= ") + 2
                     : 0;
  // A call has its own.
  bool IsCall = Split == 0 && Rest.consume_back(")");
  Split = IsCall ? Rest.find('(') + 1 : Split;
  std::string Text =
      Indent + Rest.take_front(Split).str() + (IsCall ? "\n" : "(\n");
  size_t Room = Width - std::min(Indent.size() + 4, Width / 2);
  for (Rest = Rest.drop_front(Split); !Rest.empty();) {
    size_t End = Rest.size() > Room ? std::min(breakIn(Rest, Room), Rest.size())
                                    : Rest.size();
    Text += Indent + "    " + Rest.take_front(End).str() + "\n";
    Rest = Rest.drop_front(End).ltrim();
  }
  return Text + Indent + (Opens ? "):\n" : ")\n");
}

std::string listed(const std::string &Indent, std::string_view Open,
                   llvm::ArrayRef<std::string> Items, std::string_view Close) {
  std::string Text(Open), Joined = llvm::join(Items, ", ");
  if (Indent.size() + Open.size() + Joined.size() + Close.size() <= Width)
    return (Text += Joined) += Close;
  for (const std::string &Item : Items)
    Text += "\n" + Indent + "    " + Item + ",";
  return (Text += "\n" + Indent) += Close;
}

std::string commented(std::string_view Text) {
  std::string All, Line = "#";
  llvm::SmallVector<llvm::StringRef> Words;
  llvm::SplitString(Text, Words);
  for (llvm::StringRef Word : Words) {
    if (Line.size() + Word.size() >= Width)
      All += std::exchange(Line, "#") + "\n";
    Line += " " + Word.str();
  }
  return All + Line + "\n";
}

} // namespace seamscan::prototype

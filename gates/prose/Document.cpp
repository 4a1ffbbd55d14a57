#include "gates/prose/Document.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

using llvm::StringRef;

namespace seamscan::gates::prose {
namespace {

size_t indentOf(StringRef Line) {
  StringRef Blank = Line.take_while(llvm::isSpace);
  return Blank.size() + 3 * Blank.count('\t');
}

/// An underline, a horizontal rule, or the border of a table.
bool isRule(StringRef Line) {
  return Line.size() >= 3 &&
         Line.find_first_not_of("=-~^*_+|:#\" ") == StringRef::npos;
}

bool isAdmonition(StringRef Text) {
  Text = Text.ltrim(" *_[!.");
  return llvm::any_of(
      std::array{"note", "important", "warning", "attention", "caution",
                 "danger", "policy", "admonition"},
      [&](StringRef Word) { return Text.starts_with_insensitive(Word); });
}

/// What follows an item's bullet or number, if Line has one.
std::optional<StringRef> itemText(StringRef Line) {
  for (StringRef Bullet : {"- ", "* ", "+ ", "• ", "– ", "#. ", "-\t", "•\t"})
    if (Line.consume_front(Bullet))
      return Line.ltrim();
  Line.consume_front("(");
  StringRef Number = Line.take_while(llvm::isDigit);
  if (Number.empty() && !Line.empty() && llvm::isLower(Line.front()))
    Number = Line.take_front();
  Line = Line.substr(Number.size());
  if (!Number.empty() && Number.size() <= 2 &&
      (Line.consume_front(". ") || Line.consume_front(") ")))
    return Line.ltrim();
  return std::nullopt;
}

/// Removes what stands between Open and Close, and keeps the line breaks.
void blankOut(std::string &Text, StringRef Open, StringRef Close) {
  for (size_t At = 0; (At = Text.find(Open, At)) != std::string::npos;) {
    size_t End = Text.find(Close, At + Open.size());
    End = End == std::string::npos ? Text.size() : End + Close.size();
    for (; At < End; ++At)
      if (Text[At] != '\n')
        Text[At] = ' ';
  }
}

std::string withoutMarkup(StringRef Marked) {
  std::string Text;
  bool InCode = false;
  while (!Marked.empty()) {
    char C = Marked.front();
    size_t Length = 1;
    bool InWord = C == '_' && !Text.empty() && llvm::isAlnum(Text.back()) &&
                  Marked.size() > 1 && llvm::isAlnum(Marked[1]);
    if (C == '`') {
      InCode = !InCode;
      Length = Marked.find_first_not_of('`');
      Text += C;
    } else if (llvm::isSpace(C)) {
      if (!Text.empty() && Text.back() != ' ')
        Text += ' ';
    } else if (!InCode && Marked.starts_with("](")) {
      Length = Marked.find(')');
      Length += Length != StringRef::npos;
    } else if (InCode || InWord || !StringRef("*_[]\\").contains(C)) {
      Text += C;
    }
    Marked = Marked.substr(Length);
  }
  return StringRef(Text).trim().str();
}

/// Line from column Begin up to column End, counted in characters.
StringRef columnsOf(StringRef Line, size_t Begin, size_t End) {
  auto OffsetOf = [&](size_t Column) {
    size_t At = 0;
    for (; Column > 0 && At < Line.size(); --Column)
      At += llvm::getNumBytesForUTF8(Line[At]);
    return At;
  };
  return Line.slice(OffsetOf(Begin), OffsetOf(End));
}

/// Whether Text, which a space follows, ends a sentence.
bool endsSentence(StringRef Text) {
  Text = Text.rtrim("*_)\"");
  Text.consume_back("”");
  return (Text.ends_with('.') || Text.ends_with('!') || Text.ends_with('?')) &&
         llvm::none_of(std::array{"e.g.", "i.e.", "etc.", " vs.", " cf."},
                       [&](StringRef Short) {
                         return Text.ends_with_insensitive(Short);
                       });
}

class Splitter {
public:
  explicit Splitter(std::string_view Source) : Text(Source) {
    for (size_t At = 0; (At = Text.find("\u00A0", At)) != std::string::npos;)
      Text[At] = Text[At + 1] = ' ';
    blankOut(Text, "<!--", "-->");
    blankOut(Text, "<del>", "</del>");
    blankOut(Text, "<s>", "</s>");
    blankOut(Text, "<pre>", "</pre>");
    blankOut(Text, "<blockquote>", "</blockquote>");
    StringRef(Text).split(Lines, '\n');
    Out.Sections.emplace_back();
  }

  Document run() && {
    for (; At < Lines.size(); ++At)
      line();
    flush();
    return std::move(Out);
  }

private:
  struct Lead {
    /// It introduces the items that are indented by at least this much.
    size_t Indent;
    std::string Text;
  };

  StringRef next() const {
    return At + 1 < Lines.size() ? Lines[At + 1].trim() : "";
  }

  void line() {
    StringRef Line = Lines[At].trim();
    size_t Indent = indentOf(Lines[At]);
    bool IsSession = Line.starts_with(">>>");
    if (Line.starts_with('>') && !IsSession) {
      // A quotation may be anyone's; a call-out is the author's own.
      Line = Line.ltrim("> ");
      if (At == 0 || !Lines[At - 1].ltrim().starts_with('>')) {
        flush();
        InCallOut = isAdmonition(Line);
      }
      if (!InCallOut || Line.starts_with("[!"))
        return Leads.clear();
    }
    std::optional<StringRef> Item = itemText(Line);

    if (Line.empty()) {
      flush();
      Header.clear();
    } else if (Line.starts_with("```") ||
               (Line.starts_with("~~~") && Block.empty())) {
      skipFence(Line.take_front(3));
    } else if (Line.starts_with("$ ") || IsSession) {
      flush();
      while (!next().empty())
        ++At;
    } else if (Line.starts_with("=== ") || Line.starts_with("====")) {
      ruledTable();
    } else if (isRule(Line)) {
      flush();
    } else if (Line.starts_with(".. ")) {
      flush();
      if (!isAdmonition(Line))
        return skipIndented(Indent);
      AllowedIndent = Indent + 8;
      add(Line.split("::").second);
    } else if (Line.starts_with('#') && !Item) {
      heading(Line.trim("# "), Line.find_first_not_of('#'));
    } else if (Line.starts_with('|') ||
               (Line.contains('|') && (!Header.empty() || isRule(next())))) {
      llvm::SmallVector<StringRef> Cells;
      Line.trim('|').split(Cells, '|');
      row(Cells);
    } else if (Block.empty() && isUnderline(next())) {
      heading(Line, 1 + StringRef("=-~^").find(next().front()) % 5);
      ++At;
    } else if (Item) {
      item(*Item, Indent);
    } else if (!Block.empty() || Indent < AllowedIndent) {
      paragraph(Line, Indent);
    }
  }

  static bool isUnderline(StringRef Line) {
    return isRule(Line) && Line.find_first_not_of(Line.front()) == Line.npos;
  }

  void skipFence(StringRef Fence) {
    flush();
    Leads.clear();
    for (++At; At < Lines.size() && !Lines[At].ltrim().starts_with(Fence);)
      ++At;
  }

  void skipIndented(size_t Indent) {
    Leads.clear();
    while (At + 1 < Lines.size() &&
           (next().empty() || indentOf(Lines[At + 1]) > Indent))
      ++At;
  }

  void heading(StringRef Title, size_t Level) {
    flush();
    Leads.clear();
    AllowedIndent = 4;
    while (!Headings.empty() && Headings.back().Indent >= Level)
      Headings.pop_back();
    Headings.push_back({Level, withoutMarkup(Title)});
    Section &S = Out.Sections.emplace_back(Section{Headings.back().Text});
    for (const Lead &Enclosing : Headings)
      S.Trail += Enclosing.Text + "; ";
  }

  void paragraph(StringRef Line, size_t Indent) {
    if (Block.empty() && Indent == 0) {
      AllowedIndent = 4;
      if (InList)
        Leads.clear();
      InList = false;
    }
    add(Line);
    if (Line.ends_with("::")) {
      flush();
      skipIndented(Indent);
    }
  }

  void item(StringRef Line, size_t Indent) {
    flush();
    while (!Leads.empty() && Leads.back().Indent > Indent)
      Leads.pop_back();
    InList = IsItem = true;
    ItemIndent = Indent;
    AllowedIndent = Indent + 8;
    // A task is a wish, or a box to tick in a template.
    if (Line.starts_with("[ ]") || Line.starts_with_insensitive("[x]"))
      add("TODO:");
    add(Line);
  }

  /// reStructuredText's simple table, whose borders mark its columns.
  void ruledTable() {
    flush();
    StringRef Border = Lines[At].rtrim();
    if (!Border.trim().contains(' '))
      return;
    for (; !next().empty(); ++At) {
      if (isRule(next()))
        continue;
      llvm::SmallVector<StringRef> Cells;
      for (size_t Begin = 0; Begin != StringRef::npos;) {
        size_t End = Border.find(" =", Border.find('=', Begin));
        Cells.push_back(columnsOf(Lines[At + 1], Begin, End));
        Begin = End;
      }
      ++At;
      row(Cells);
      --At;
    }
  }

  /// A cell that says yes or no answers its column's heading.
  void row(llvm::ArrayRef<StringRef> Cells) {
    flush();
    if (Header.empty()) {
      for (StringRef Cell : Cells)
        Header.push_back(withoutMarkup(Cell.trim(" ?")));
      Leads.push_back({1, llvm::join(Header, ", ") + ":"});
      return;
    }
    if (Cells[0].trim().empty())
      return;
    std::string Row = Cells[0].trim().str();
    for (size_t I = 1; I < std::min(Cells.size(), Header.size()); ++I) {
      std::string Cell = withoutMarkup(Cells[I]),
                  Word = StringRef(Cell).lower();
      if (llvm::is_contained({"no", "never", "❌", "✗", "✘"}, Word))
        Cell = (Word == "never" ? "never " : "not ") +
               StringRef(Header[I]).lower();
      else if (llvm::is_contained({"yes", "✅", "✓", "✔"}, Word))
        Cell = StringRef(Header[I]).lower();
      if (!Cell.empty())
        Row += (I == 1 ? ": " : "; ") + Cell;
    }
    InList = IsItem = true;
    ItemIndent = 1;
    add(Row);
  }

  void add(StringRef Line) {
    Starts.emplace_back(Block.size(), At + 1);
    Block += Line;
    Block += ' ';
  }

  void flush() {
    // A quotation may hold several sentences, none of them the author's.
    blankOut(Block, "~~", "~~");
    size_t First = Out.Sentences.size(), Begin = 0, Start = 0;
    bool Quoted = false, InCode = false;
    for (size_t I = 0; I < Block.size(); ++I) {
      StringRef Rest = StringRef(Block).substr(I);
      if (Rest.starts_with('`') && !Rest.starts_with("``"))
        InCode = !InCode;
      if (!InCode && (Rest.starts_with('"') || Rest.starts_with("“") ||
                      Rest.starts_with("”")))
        Quoted = !Quoted;
      if (I + 1 < Block.size() &&
          (Block[I] != ' ' || Quoted || InCode ||
           !endsSentence(StringRef(Block).slice(Begin, I))))
        continue;
      Begin = std::min(Block.find_first_not_of(' ', Begin), I);
      while (Start + 1 < Starts.size() && Starts[Start + 1].first <= Begin)
        ++Start;
      emit(withoutMarkup(StringRef(Block).slice(Begin, I)),
           Starts[Start].second, Out.Sentences.size() == First);
      Begin = I + 1;
    }

    if (Out.Sentences.size() > First) {
      const std::string &Last = Out.Sentences.back().Text;
      if (!InList)
        Leads.clear();
      if (Last.ends_with(':') || IsItem)
        Leads.push_back({IsItem ? ItemIndent + 1 : 0, Last});
      ++Paragraph;
    }
    if (IsItem && !Header.empty() && !Leads.empty() && Leads.back().Indent > 1)
      Leads.pop_back();
    Block.clear();
    Starts.clear();
    IsItem = false;
  }

  void emit(std::string Words, uint32_t Line, bool Opens) {
    if (Words.empty())
      return;
    std::string LeadIn;
    for (const Lead &L : Leads)
      LeadIn += (LeadIn.empty() ? "" : " ") + L.Text +
                (L.Text.ends_with(':') ? "" : ":");
    Out.Sentences.push_back({std::move(Words), Line, std::move(LeadIn),
                             Opens && IsItem, Paragraph,
                             static_cast<uint32_t>(Out.Sections.size() - 1)});
  }

  std::string Text;
  llvm::SmallVector<StringRef, 0> Lines;
  size_t At = 0;
  Document Out;

  /// The paragraph so far, and the offset and number of each line in it.
  std::string Block;
  std::vector<std::pair<size_t, uint32_t>> Starts;
  uint32_t Paragraph = 0;
  std::vector<Lead> Leads;
  /// A heading's Indent is its level.
  std::vector<Lead> Headings;
  std::vector<std::string> Header;
  /// A paragraph that is indented this much is code.
  size_t AllowedIndent = 4;
  size_t ItemIndent = 0;
  bool IsItem = false, InList = false, InCallOut = false;
};

} // namespace

Document splitDocument(std::string_view Text) { return Splitter(Text).run(); }

} // namespace seamscan::gates::prose

#include "matchers/comments/Suppressions.h"

#include "matchers/comments/Comments.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace seamscan::matchers {
namespace {

constexpr StringRef ToolName = "seamscan";

/// Every file is searched, and StringRef ignores case only slowly.
bool mentionsTool(StringRef Text) {
  return Text.contains("eamscan") || Text.contains("eamScan") ||
         Text.contains("SEAMSCAN");
}

/// Takes `(a, b)` or `[a, b]` from the front of Rest. With neither, all checks
/// are meant.
std::string takeChecks(StringRef &Rest) {
  if (!Rest.starts_with('(') && !Rest.starts_with('['))
    return "*";
  StringRef List = Rest.drop_front().take_until(
      [](char C) { return C == ')' || C == ']' || C == '\n'; });
  Rest = Rest.substr(List.size() + 2);
  return List.trim().str();
}

/// Whether `seamscan`, between Before and Rest in a comment, is part of what
/// another tool would take for a suppression. If so, takes that from Rest and
/// returns its right form.
///   seamscan: disable=a    seamscan ignore[a]    noqa: seamscan-a
std::string takeNearMiss(StringRef Before, StringRef &Rest) {
  auto TakeName = [&Rest] {
    StringRef Name = Rest.take_while([](char C) {
      return llvm::isAlnum(C) || StringRef("-_*,").contains(C);
    });
    Rest = Rest.drop_front(Name.size());
    return Name.str();
  };
  Before = Before.rtrim(" \t");
  for (StringRef Foreign : {"noqa:", "disable=", "nolint("})
    if (Before.ends_with(Foreign) && Rest.consume_front("-"))
      return "ignore[" + TakeName() + "]";

  bool IsProse = Rest.starts_with(' ') && !Rest.ltrim().starts_with(':');
  Rest = Rest.ltrim(" \t:-_");
  std::string Word = StringRef(TakeName()).lower();
  StringRef Verb = StringRef(Word).take_while(llvm::isAlpha);
  StringRef After = Rest.ltrim(" \t");
  bool HasList =
      After.starts_with('[') || After.starts_with('=') || Rest.starts_with('(');
  bool StartsComment =
      Before.empty() || StringRef("#/*").contains(Before.back());
  bool EndsComment = After.split('\n').first.trim("*/ \r").empty();
  bool IsVerb = llvm::is_contained({"ignore", "disable", "suppress", "skip",
                                    "off", "allow", "noqa", "nolint"},
                                   Verb);
  // `seamscan: ignored` and `to make seamscan skip this` are remarks.
  if (HasList ? !IsVerb && Verb.edit_distance("ignore") > 2
              : !IsVerb || !StartsComment || (IsProse && !EndsComment))
    return {};

  std::string Checks = "ID";
  if (HasList) {
    Rest = After.ltrim("= ");
    Checks = Rest.starts_with('[') || Rest.starts_with('(') ? takeChecks(Rest)
                                                            : TakeName();
  }
  return (Word.ends_with("file") ? "ignore-file[" : "ignore[") + Checks + "]";
}

class SuppressionReader {
public:
  SuppressionReader(StringRef Text, ir::Module &M)
      : Text(Text), M(M), Comments(findComments(Text, M.Lang)),
        IsCode(M.LineStarts.size() + 2) {
    markCode();
    for (ir::Node N : M.root().subtree())
      if (N.is(ir::Kind::Function) && N.symbol() != 0)
        markHead(N);
  }

  void read() {
    for (ir::Range Comment : Comments) {
      size_t Earlier = M.Suppressions.size();
      readEach(Comment, "NOLINT", &SuppressionReader::readNolint);
      readEach(Comment, "seamscan:", &SuppressionReader::readIgnore);
      if (M.Suppressions.size() == Earlier)
        readNearMiss(Comment);
    }
  }

private:
  /// Takes the rest of a directive from Rest, and says whether there was one.
  using Directive = bool (SuppressionReader::*)(StringRef &Rest,
                                                ir::Suppression &Made);

  uint32_t lineOf(uint32_t Offset) const { return M.position(Offset).Line; }
  StringRef lineText(uint32_t Line) const {
    return Text.substr(M.LineStarts[Line - 1]).split('\n').first.trim();
  }

  void markCode() {
    auto Next = Comments.begin();
    for (uint32_t At = 0, Line = 1; At < Text.size(); ++At) {
      if (Next != Comments.end() && At >= Next->End)
        ++Next;
      if (Text[At] == '\n')
        ++Line;
      else if (!llvm::isSpace(Text[At]) &&
               (Next == Comments.end() || At < Next->Begin))
        IsCode[std::min<size_t>(Line, IsCode.size() - 1)] = true;
    }
  }

  /// A function's head runs from its decorators to the end of its parameters.
  void markHead(ir::Node Function) {
    uint32_t First = Function.position().Line, Head = First;
    for (ir::Node Part : {Function[0], Function[1]})
      if (Part && Part.range().End > Part.range().Begin)
        Head = std::max(Head, lineOf(std::min(Part.range().End - 1,
                                              Function[3].range().Begin)));
    for (ir::Node Decorator : Function[2].children())
      First = std::min(First, Decorator.position().Line);
    for (uint32_t Line = First; Line <= Head; ++Line)
      Heads.try_emplace(Line, First, lineOf(Function.range().End - 1));
  }

  void readEach(ir::Range Comment, StringRef Word, Directive Read) {
    StringRef Rest = Text.slice(Comment.Begin, Comment.End);
    for (size_t At = 0; (At = Rest.find(Word)) != StringRef::npos;) {
      auto Begin = static_cast<uint32_t>(Rest.data() + At - Text.data());
      Rest = Rest.substr(At + Word.size());
      ir::Suppression Made{.FirstLine = lineOf(Begin)};
      Made.LastLine = Made.FirstLine;
      if (!(this->*Read)(Rest, Made))
        continue;
      Made.Source = {Begin, static_cast<uint32_t>(Rest.data() - Text.data())};
      M.Suppressions.push_back(std::move(Made));
    }
  }

  void readNearMiss(ir::Range Comment) {
    StringRef Whole = Text.slice(Comment.Begin, Comment.End);
    for (size_t At = 0;
         (At = Whole.find_insensitive(ToolName, At)) != StringRef::npos; ++At) {
      StringRef Rest = Whole.substr(At + ToolName.size());
      std::string Meant = takeNearMiss(Whole.take_front(At), Rest);
      if (Meant.empty())
        continue;
      M.Suppressions.push_back(
          {.Source = {static_cast<uint32_t>(Comment.Begin + At),
                      static_cast<uint32_t>(Comment.End - Rest.size())},
           .Checks = Meant});
      return;
    }
  }

  bool readNolint(StringRef &Rest, ir::Suppression &Made) {
    StringRef Form = Rest.take_while(llvm::isAlnum);
    Rest = Rest.drop_front(Form.size());
    Made.IsNolint = true;
    Made.Checks = takeChecks(Rest);
    // In Python a bare one is some other tool's.
    if (M.Lang == ir::Language::Python &&
        !StringRef(Made.Checks).contains("seamscan-"))
      return false;
    if (Form == "NEXTLINE") {
      Made.LastLine = ++Made.FirstLine;
    } else if (Form == "BEGIN") {
      Open.push_back(M.Suppressions.size());
    } else if (Form == "END" && !Open.empty()) {
      auto Match = llvm::find_if(llvm::reverse(Open), [&](size_t I) {
        return M.Suppressions[I].Checks == Made.Checks;
      });
      if (Match != Open.rend()) {
        M.Suppressions[*Match].LastLine = Made.FirstLine;
        Open.erase(std::next(Match).base());
      }
    }
    return Form.empty() || Form == "NEXTLINE" || Form == "BEGIN";
  }

  bool readIgnore(StringRef &Rest, ir::Suppression &Made) {
    Rest = Rest.ltrim(" \t");
    if (!Rest.consume_front("ignore"))
      return false;
    bool WholeFile = Rest.consume_front("-file");
    if (!Rest.empty() && (llvm::isAlnum(Rest.front()) || Rest.front() == '-' ||
                          Rest.front() == '_'))
      return false;
    // `ignore (it runs once)` gives a reason, and `ignore [x]` a check.
    if (Rest.ltrim(" \t").starts_with('['))
      Rest = Rest.ltrim(" \t");
    Made.Checks = takeChecks(Rest);
    std::tie(Made.FirstLine, Made.LastLine) =
        WholeFile ? Lines(1, M.LineStarts.size()) : linesMeant(Made.FirstLine);
    return true;
  }

  using Lines = std::pair<uint32_t, uint32_t>;

  /// The comment's own line if code is on it, else the next with code. In a
  /// function's head, it is all of the function.
  Lines linesMeant(uint32_t Line) {
    auto Count = static_cast<uint32_t>(M.LineStarts.size());
    if (!IsCode[Line]) {
      // A run of comments is crossed once, however many directives it holds.
      Line = std::max(Line, Crossed);
      while (Line < Count &&
             (!IsCode[Line] || lineText(Line).starts_with("#pragma")))
        ++Line;
      Crossed = Line;
    }
    if (auto Function = Heads.find(Line); Function != Heads.end())
      return Function->second;
    uint32_t Last = Line;
    while (Last < Count && lineText(Last).ends_with('\\'))
      ++Last;
    return {Line, Last};
  }

  StringRef Text;
  ir::Module &M;
  std::vector<ir::Range> Comments;
  /// By line.
  std::vector<bool> IsCode;
  /// For each line of a function's head, the lines of that function.
  llvm::DenseMap<uint32_t, Lines> Heads;
  uint32_t Crossed = 0;
  /// The NOLINTBEGINs that wait for their end, as indices of suppressions.
  std::vector<size_t> Open;
};

} // namespace

void readSuppressions(std::string_view Text, ir::Module &M) {
  if (StringRef(Text).contains("NOLINT") || mentionsTool(Text))
    SuppressionReader(Text, M).read();
}

} // namespace seamscan::matchers

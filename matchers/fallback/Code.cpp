#include "matchers/fallback/Code.h"

#include <algorithm>
#include <span>

namespace seamscan::fallback {
namespace {

/// One branch of a conditional, as a run of the tokens kept so far.
struct Branch {
  size_t First = 0;
  uint32_t Offset = 0;
  /// `#if 0`, which often holds prose.
  bool Dead = false;
  /// `#ifndef X` or `#if !X`.
  bool Negated = false;
  /// It or an earlier one is `#if 1`, so no later one is ever compiled.
  bool Final = false;
};

bool endsStatement(std::string_view Text) {
  return isOneOf(Text, {"", ";", "{", "}", ":"});
}

bool isWhole(std::span<const Token> Tokens) {
  int Depth = 0;
  for (const Token &T : Tokens) {
    if (T.Kind != TokenKind::Punctuation)
      continue;
    Depth +=
        isOneOf(T.Text, {"(", "[", "{"}) - isOneOf(T.Text, {")", "]", "}"});
    if (Depth < 0)
      return false;
  }
  return Tokens.empty() ||
         (Depth == 0 && isOneOf(Tokens.back().Text, {";", "}"}) &&
          Tokens.front().Text != "else");
}

bool sharesWork(std::span<const Token> Words) {
  if (Words.empty() || !isOneOf(Words[0].Text, {"omp", "acc"}))
    return false;
  return std::any_of(Words.begin(), Words.end(), [](const Token &T) {
    return isOneOf(T.Text,
                   {"for", "loop", "distribute", "taskloop", "kernels"});
  });
}

bool isLoopKeyword(std::string_view Text) {
  return isOneOf(Text, {"for", "while", "do"});
}

/// The width of the white space that opens the line on which T stands.
size_t indentOf(std::string_view Source, const Token &T) {
  size_t Width = 0;
  for (size_t At = T.Begin; At > 0 && Source[At - 1] != '\n'; --At) {
    if (Source[At - 1] != ' ' && Source[At - 1] != '\t')
      break;
    Width += Source[At - 1] == '\t' ? 4 : 1;
  }
  return Width;
}

} // namespace

Code::Code(std::string_view Source) : Source(Source) {
  resolveConditionals(tokenize(Source));
  // Code that is being typed has unpaired braces, but is still indented.
  if (!pairBrackets(false))
    pairBrackets(true);
}

Code::Code(std::string_view Source, std::vector<Token> Tokens)
    : Source(Source), Tokens(std::move(Tokens)) {
  pairBrackets(false);
}

void Code::resolveConditionals(const std::vector<Token> &All) {
  // Each level may copy the tokens below it once.
  constexpr size_t DeepestConditional = 64;
  std::vector<std::vector<Branch>> Open;
  auto Close = [&](uint32_t Offset, std::string_view Next) {
    std::vector<Branch> Branches = std::move(Open.back());
    Open.pop_back();
    if (Open.size() > DeepestConditional ||
        (Branches.size() == 1 && !Branches[0].Dead))
      return;
    size_t First = Branches[0].First;
    std::vector<Token> Group(Tokens.begin() + static_cast<ptrdiff_t>(First),
                             Tokens.end());
    Branches.push_back({Tokens.size(), Offset});
    Tokens.resize(First);
    auto Body = [&](size_t I) {
      return std::span(Group).subspan(
          Branches[I].First - First, Branches[I + 1].First - Branches[I].First);
    };
    std::vector<size_t> Live;
    bool Whole = endsStatement(token(size() - 1).Text) && Next != "else";
    for (size_t I = 0; I + 1 < Branches.size(); ++I) {
      if (Branches[I].Dead)
        continue;
      Live.push_back(I);
      Whole = Whole && isWhole(Body(I));
    }
    // Taking every macro as defined pairs the braces of separate conditionals.
    if (!Whole && Live.size() > 1)
      Live = {Live[Branches[Live[0]].Negated ? 1 : 0]};
    for (size_t I : Live) {
      Tokens.insert(Tokens.end(), Body(I).begin(), Body(I).end());
      if (I != Live[0])
        Alternatives.push_back({Branches[I].Offset, Branches[I + 1].Offset});
    }
  };

  Tokens.reserve(All.size());
  bool SharesNextLoop = false;
  size_t DeadLevel = 0;
  for (size_t I = 0; I < All.size(); ++I) {
    const Token &T = All[I];
    if (T.Text == "_Pragma" && I + 3 < All.size() &&
        All[I + 2].Kind == TokenKind::String) {
      SharesNextLoop |= sharesWork(tokenize(All[I + 2].Text.substr(1)));
      I += 3;
      continue;
    }
    if (T.Kind != TokenKind::Directive) {
      if (SharesNextLoop && isLoopKeyword(T.Text))
        Parallel.insert(T.Begin);
      SharesNextLoop = SharesNextLoop && T.Text == "{";
      Tokens.push_back(T);
      continue;
    }
    Directive D = readDirective(Source, T);
    bool Continues = D.Name == "else" || D.Name.starts_with("elif");
    if ((Continues || D.Name == "endif") && DeadLevel == Open.size())
      DeadLevel = 0;
    if (D.opensCondition())
      Open.emplace_back();
    if (D.opensCondition() || (Continues && !Open.empty())) {
      bool IsLiteral = D.Operands.size() == 1 && D.Name.ends_with("if");
      bool IsPassed = !Open.back().empty() && Open.back().back().Final;
      bool Dead = IsPassed || (IsLiteral && D.operand(0) == "0");
      Open.back().push_back({Tokens.size(), T.Begin, Dead,
                             D.Name == "ifndef" || D.operand(0) == "!",
                             IsPassed || (IsLiteral && D.operand(0) == "1")});
      if (Dead && DeadLevel == 0)
        DeadLevel = Open.size();
    } else if (D.Name == "endif" && !Open.empty()) {
      Close(T.Begin, I + 1 < All.size() ? All[I + 1].Text : "");
    } else if (DeadLevel == 0 && D.Name == "pragma") {
      SharesNextLoop |= sharesWork(D.Operands);
    } else if (DeadLevel == 0 && (D.Name == "define" || !D.header().empty())) {
      Directives.push_back(std::move(D));
    }
  }
  while (!Open.empty())
    Close(static_cast<uint32_t>(Source.size()), "");
  std::sort(Alternatives.begin(), Alternatives.end(),
            [](ir::Range A, ir::Range B) { return A.Begin < B.Begin; });
}

bool Code::pairBrackets(bool ByIndent) {
  struct Opener {
    uint32_t Index;
    size_t Indent;
  };
  std::vector<Opener> Open;
  Ends.resize(Tokens.size());
  bool Paired = true;
  size_t Indent = 0;
  auto Top = [&] { return Open.empty() ? "" : Tokens[Open.back().Index].Text; };
  for (uint32_t I = 0; I < size(); ++I) {
    const Token &T = Tokens[I];
    Ends[I] = I + 1;
    if (ByIndent && T.StartsLine)
      Indent = indentOf(Source, T);
    if (T.Kind != TokenKind::Punctuation)
      continue;
    if (isOneOf(T.Text, {"(", "[", "{"})) {
      Open.push_back({I, Indent});
      continue;
    }
    if (T.Text == "}") {
      bool Guides = ByIndent && T.StartsLine;
      while (!Open.empty() &&
             (Top() != "{" || (Guides && Indent == 0 &&
                               Open.back().Indent > 0 && Open.size() > 1)))
        Open.pop_back();
      Paired = Paired && !Open.empty();
      if (Open.empty() || (Guides && Open.back().Indent == 0 && Indent > 0))
        continue;
    } else if (!(T.Text == ")" && Top() == "(") &&
               !(T.Text == "]" && Top() == "[")) {
      continue;
    }
    Ends[Open.back().Index] = I + 1;
    // `) {` ends a statement that started on a line with less indentation.
    if (T.Text == ")")
      Indent = Open.back().Indent;
    Open.pop_back();
  }
  for (const Opener &Left : Open) {
    if (Tokens[Left.Index].Text == "{") {
      Ends[Left.Index] = size();
      Paired = false;
    }
  }
  return Paired;
}

uint32_t Code::afterAngles(uint32_t Index) const {
  // A comparison is never closed, and searching on would take quadratic time.
  constexpr unsigned LongestArguments = 1024;
  int Depth = 0;
  for (unsigned Step = 0; Step < LongestArguments; ++Step) {
    std::string_view Text = (*this)[Index];
    if (isOneOf(Text, {"", ";", "{", "}", ")", "]"}))
      break;
    Depth += (Text == "<") - (Text == ">");
    Index = after(Index);
    if (Depth == 0)
      return Index;
  }
  return 0;
}

uint32_t Code::indexAt(uint32_t Offset) const {
  return static_cast<uint32_t>(
      std::partition_point(Tokens.begin(), Tokens.end(),
                           [&](const Token &T) { return T.Begin < Offset; }) -
      Tokens.begin());
}

bool Code::contains(Span S, std::string_view Text) const {
  for (uint32_t I = S.First; I < S.End; ++I)
    if ((*this)[I] == Text)
      return true;
  return false;
}

bool Code::hasOnlyLoops(ir::Range Within,
                        const std::set<uint32_t> &Seen) const {
  for (uint32_t I = indexAt(Within.Begin), End = indexAt(Within.End); I < End;
       ++I)
    if (isLoopKeyword(Tokens[I].Text) && !Seen.contains(Tokens[I].Begin))
      return false;
  return true;
}

} // namespace seamscan::fallback

// Finds a function's name among the macros that decorate it, as in
//   API_EXPORT DEPRECATED("x") Vec<T> ns::f(int a) const LOCKED(m)

#include "matchers/fallback/Outline.h"

namespace seamscan::fallback {
namespace {

/// Reads what follows the word `operator`, up to the parameters.
uint32_t readOperator(const Code &C, uint32_t At, std::string &Text) {
  constexpr uint32_t LongestOperator = 32;
  uint32_t First = At;
  for (; At - First < LongestOperator && !isOneOf(C[At], {"", ";", "{"});
       ++At) {
    if (C[At] == "(" && At != First)
      break;
    if (C.token(At).isWord() && C.token(At - 1).isWord())
      Text += ' ';
    Text += C[At];
  }
  return At;
}

bool isConstructor(std::string_view Name, std::string_view Owner) {
  size_t Break = Name.rfind("::");
  if (Break != std::string_view::npos) {
    Owner = Name.substr(0, Break);
    Owner.remove_prefix(Owner.rfind(':') + 1);
    Name.remove_prefix(Break + 2);
  }
  return Name == Owner || Name.starts_with('~');
}

/// Of the names before a function's own, one is its type and the rest are
/// macros.
Span findResult(const Code &C, Span Before) {
  uint32_t Keyword = Before.End, Plain = Before.End, Macro = Before.End;
  for (uint32_t At = Before.First; At < Before.End;) {
    if (isTypeKeyword(C[At]) || C[At] == "decltype")
      Keyword = std::min(Keyword, At);
    WrittenName Name = readName(C, At);
    if (Name.Tokens.empty()) {
      At = C.after(At);
      continue;
    }
    if (C[Name.Tokens.End] != "(") {
      bool IsPointer = isOneOf(C[Name.Tokens.End], {"*", "&", "&&"});
      (looksLikeMacro(Name.Text) && !IsPointer ? Macro : Plain) = At;
    }
    At = Name.Tokens.End;
  }
  uint32_t First = Keyword < Before.End ? Keyword
                   : Plain < Before.End ? Plain
                                        : Macro;
  if (First == Before.End)
    return {};
  uint32_t End = std::max(readName(C, First).Tokens.End, First + 1);
  while (End < Before.End && !C.isName(End))
    End = C.after(End);
  while (First > Before.First && isSpecifier(C[First - 1]) &&
         C.contains({Before.First, First}, "const"))
    --First;
  return {First, End};
}

Span findTrailingResult(const Code &C, Span After) {
  for (uint32_t At = After.First; At < After.End; At = C.after(At)) {
    if (C[At] != "->")
      continue;
    uint32_t End = At + 1;
    while (End < After.End &&
           !isOneOf(C[End], {"override", "final", "requires", "="}))
      End = C.after(End);
    return {At + 1, End};
  }
  return {};
}

} // namespace

WrittenName readName(const Code &C, uint32_t Index) {
  WrittenName Name;
  uint32_t At = Index + (C[Index] == "::");
  while (true) {
    bool IsDestructor = C[At] == "~";
    if (!C.isName(At + IsDestructor))
      break;
    if (!Name.Text.empty())
      Name.Text += "::";
    Name.Last = At;
    Name.Text += IsDestructor ? "~" : "";
    At += IsDestructor;
    Name.Text += C[At++];
    if (C[At - 1] == "operator")
      At = readOperator(C, At, Name.Text);
    else if (C[At] == "<")
      At = std::max(At, C.afterAngles(At));
    Name.Tokens = {Index, At};
    if (C[At] != "::")
      break;
    At += C[At + 1] == "template" ? 2 : 1;
  }
  return Name;
}

std::optional<Signature> readSignature(const Code &C, Span Head,
                                       std::string_view Owner) {
  WrittenName Best;
  int BestRank = 0;
  bool FollowsType = false;
  for (uint32_t At = Head.First;
       At < Head.End && !isOneOf(C[At], {"=", ":", "->", ",", "requires"});) {
    WrittenName Name = readName(C, At);
    if (Name.Tokens.empty()) {
      FollowsType = isTypeKeyword(C[At]) || isOneOf(C[At], {"*", "&"});
      At = C.after(At);
      continue;
    }
    At = Name.Tokens.End;
    bool IsMacro = looksLikeMacro(Name.Text) && Name.Text != Owner;
    // `T (*f)(int)` declares a variable.
    if (C[At] == "(" && !isOneOf(C[At + 1], {"*", "&", "(", "^"})) {
      int Rank = !IsMacro ? 3 : FollowsType ? 2 : 1;
      if (Rank >= BestRank) {
        BestRank = Rank;
        Best = std::move(Name);
      }
    }
    FollowsType = !IsMacro;
  }
  if (BestRank == 0)
    return std::nullopt;

  Signature S;
  S.Parameters = {Best.Tokens.End, C.after(Best.Tokens.End)};
  if (!isConstructor(Best.Text, Owner)) {
    S.Result = findTrailingResult(C, {S.Parameters.End, Head.End});
    if (S.Result.empty())
      S.Result = findResult(C, {Head.First, Best.Tokens.First});
  }
  S.Name = std::move(Best);
  return S;
}

} // namespace seamscan::fallback

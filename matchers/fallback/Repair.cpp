#include "matchers/fallback/Repair.h"

#include "matchers/fallback/Outline.h"
#include "matchers/fallback/Shapes.h"

#include <algorithm>

namespace seamscan::fallback {
namespace {

class Repairer {
public:
  Repairer(const Code &C, Span Tokens, const NameSet &TypeNames)
      : C(C), Tokens(Tokens), TypeNames(TypeNames),
        Base(C.token(Tokens.First).Begin),
        Text(C.range(Tokens).End - Base + 1, ' ') {}

  std::string run() && {
    for (uint32_t I = Tokens.First; I < Tokens.End; ++I)
      copy(C.token(I));
    for (uint32_t I = Tokens.First; I < Tokens.End;)
      I = C.token(I).isWord() ? word(I) : punctuation(I);
    return std::move(Text);
  }

private:
  void copy(const Token &T) {
    char *To = &Text[T.Begin - Base];
    if (T.Kind == TokenKind::String && T.Text.size() > 1)
      To[0] = To[T.Text.size() - 1] = '"';
    else if (T.Kind == TokenKind::Number || T.Kind == TokenKind::Character)
      std::fill_n(To, T.Text.size(), '0');
    else
      std::copy(T.Text.begin(), T.Text.end(), To);
  }

  /// Writes With, which must fit, over the tokens from First. Returns End.
  uint32_t replace(uint32_t First, uint32_t End, std::string_view With = "") {
    ir::Range R = C.range({First, std::min(End, Tokens.End)});
    std::fill_n(&Text[R.Begin - Base], R.End - R.Begin, ' ');
    std::copy(With.begin(), With.end(), &Text[R.Begin - Base]);
    return End;
  }

  bool inBlock() const { return Open.empty() || Open.back(); }

  bool startsStatement(uint32_t I) const {
    return inBlock() && (I == Tokens.First || I == AfterDecoration ||
                         isOneOf(C[I - 1], {";", "{", "}", "else", "do"}) ||
                         I == AfterHeader);
  }

  uint32_t punctuation(uint32_t I) {
    std::string_view T = C[I];
    if (T == "[" && C[I + 1] == "[" && C.after(I) == C.after(I + 1) + 1)
      return AfterDecoration = replace(I, C.after(I));
    if (T == "<<<" || T == ">>>")
      InLaunch = T == "<<<";
    if (T == "{" &&
        (isTable(I) || (InLaunch && isOneOf(C[I - 1], {"<<<", ","}))))
      return replace(I, C.after(I), "_");
    if (T == "(" && initialisesPointer(I)) {
      replace(I, I + 1, "=");
      replace(C.after(I) - 1, C.after(I));
    } else if (T == "(" && isOperand(I)) {
      replace(I, I + 1);
      replace(I + 2, I + 3);
    }
    if (T == "<" && isComparison(I))
      replace(I, I + 1, ">");
    else if (T == "<" && opensMemberArguments(I))
      return replace(I, C.afterAngles(I));
    // The grammar has no `(object->*method)(x)`.
    if (T == "->*" || (T == "->" && C[I + 1] == "*"))
      return replace(I, T == "->" ? I + 2 : I + 1, "+");
    // Only a macro's body has these.
    if (T == "#")
      replace(I, I + 1);
    if (T == "##")
      paste(I);

    if (isOneOf(T, {"(", "[", "{"}) && C.after(I) > I + 1) {
      Open.push_back(T == "{" && (startsStatement(I) ||
                                  isOneOf(C[I - 1], {")", "]", "try", ":",
                                                     "mutable", "noexcept"})));
      Closers.push_back(C.after(I) - 1);
      Headers.push_back(isOneOf(C[I - 1], {"for", "if", "while"}) ||
                        I - 1 == BlockMacro);
    } else if (!Closers.empty() && Closers.back() == I) {
      if (Headers.back() && T == ")")
        AfterHeader = I + 1;
      Open.pop_back();
      Closers.pop_back();
      Headers.pop_back();
    }
    return I + 1;
  }

  /// `a ## b` becomes one name.
  void paste(uint32_t I) {
    if (!C.token(I - 1).isWord() || I + 1 >= Tokens.End) {
      replace(I, I + 1);
      return;
    }
    for (uint32_t At = C.token(I - 1).end(); At < C.token(I + 1).Begin; ++At)
      Text[At - Base] = '_';
  }

  /// Thousands of literals say nothing about the code.
  bool isTable(uint32_t I) const {
    return C[I - 1] == "=" && C.after(I) - I > 2 * LongestList &&
           !C.contains({I, C.after(I)}, ";");
  }

  /// The grammar reads `(a) * b` as a cast.
  bool isOperand(uint32_t I) const {
    return I + 3 < Tokens.End && C[I + 2] == ")" && C.isName(I + 1) &&
           isOneOf(C[I + 3], {"*", "&", "+", "-", "&&"}) &&
           (!C.token(I - 1).isWord() || C[I - 1] == "return") &&
           !isOneOf(C[I - 1], {")", "]"}) && !closesArguments(I - 1) &&
           !TypeNames.contains(C[I + 1]) && !C[I + 1].ends_with("_t");
  }

  /// The grammar takes `const T *p(a + b.size());` for a function.
  bool initialisesPointer(uint32_t I) const {
    uint32_t End = C.after(I);
    return !Open.empty() && inBlock() && I >= Tokens.First + 4 &&
           End < Tokens.End && C[End] == ";" && C.isName(I - 1) &&
           isOneOf(C[I - 2], {"*", "&"}) && C.token(I - 3).isWord() &&
           C[I - 4] == "const" && C.isName(I + 1) &&
           isOneOf(C[I + 2], {".", "->", "+", "-", "["});
  }

  bool closesArguments(uint32_t I) const { return I + 1 == AfterArguments; }

  /// The grammar reads `a < b || c > -d` as a template.
  bool isComparison(uint32_t I) {
    uint32_t End = C.afterAngles(I);
    if (End == 0)
      return C[I - 1] != "operator";
    for (uint32_t At = I + 1; At < End && C[End] != "::";) {
      if (isOneOf(C[At], {"&&", "||", "and", "or"}) &&
          !isOneOf(C[At + 1], {">", ",", "..."}))
        return true;
      At = std::max(C.after(At), C[At] == "<" ? C.afterAngles(At) : 0);
    }
    AfterArguments = std::max(AfterArguments, End);
    return false;
  }

  /// The grammar reads `m.block<3, 3>(i, j)` as two comparisons.
  bool opensMemberArguments(uint32_t I) const {
    uint32_t Dot = I - 2 - (C[I - 2] == "template"), End = C.afterAngles(I);
    return isOneOf(C[Dot], {".", "->"}) && End && End < Tokens.End &&
           C[End] == "(" && C.token(I - 1).end() == C.token(I).Begin;
  }

  uint32_t word(uint32_t I) {
    std::string_view T = C[I];
    bool Starts = startsStatement(I);
    uint32_t End = I + 1;
    if (Starts && (I == AfterHeader || C[I - 1] == "else"))
      braceDeclaration(I);
    if (isNameInC(I))
      replace(I, End, "_" + std::string(T.substr(1)));
    else if (isAttributeKeyword(T))
      End = replace(I, C[I + 1] == "(" ? C.after(I + 1) : I + 1);
    else if (isOneOf(T, {"asm", "__asm__", "__asm"}))
      return assembly(I, Starts);
    else if (T == "new")
      return allocation(I);
    else if (T == "decltype" && C[C.after(I + 1)] == "(" &&
             isOneOf(C[I - 1], {"(", ",", "=", "return"}))
      return replace(I, C.after(I + 1));
    else if (T == "operator" && (Starts || isOneOf(C[I - 1], {".", "->"})))
      return namedOperator(I);
    else if (isOneOf(T, {"struct", "class"}) && C.isName(I + 1))
      LocalClasses.insert(C[I + 1]);
    else if (isDecoration(I, Starts))
      replace(I, End);
    else if (!Starts && continuesChain(I))
      End = replace(I, C.after(I + 1));
    else if (C.isName(I) && C[I + 1] == "(")
      macroCall(I, Starts);
    if (Starts && Text[C.token(I).Begin - Base] == ' ')
      AfterDecoration = End;
    return End;
  }

  /// C may call a variable `new` or `class`.
  bool isNameInC(uint32_t I) const {
    return isOneOf(C[I], {"new", "class", "virtual", "template", "namespace",
                          "private", "public", "protected"}) &&
           C[I - 1] != "operator" && C[I - 1] != "<" &&
           isOneOf(C[I + 1], {"=", "]", ")", ",", ";", ".", "->", "+", "-", "*",
                              "/", "==", "!=", "+=", "-=", "++", "--", "["});
  }

  /// The grammar has no `if (near) int n = count();`.
  void braceDeclaration(uint32_t I) {
    uint32_t Name = isTypeKeyword(C[I]) ? I + 1 : readName(C, I).Tokens.End;
    if (Name <= I || (!isTypeKeyword(C[I]) && !C.isName(I)) ||
        !C.isName(Name) || !isOneOf(C[Name + 1], {"=", "("}) ||
        C.token(Name).StartsLine)
      return;
    uint32_t Last = Name;
    while (Last < Tokens.End && C[Last] != ";")
      Last = C.after(Last);
    if (Last + 1 < Tokens.End && C.token(I - 1).end() < C.token(I).Begin &&
        C.token(Last).end() < C.token(Last + 1).Begin) {
      Text[C.token(I).Begin - 1 - Base] = '{';
      Text[C.token(Last).end() - Base] = '}';
    }
  }

  bool isDecoration(uint32_t I, bool Starts) const {
    std::string_view T = C[I], Next = C[I + 1];
    // C's `double complex z`.
    if (isOneOf(T, {"complex", "_Complex"}))
      return isOneOf(C[I - 1], {"float", "double"}) &&
             (C.isName(I + 1) || Next == "*");
    if (T == "template")
      return isOneOf(C[I - 1], {".", "->", "::"});
    if (isSpecifier(T))
      return !isOneOf(
                 T, {"const", "constexpr", "static", "extern", "__shared__"}) ||
             (T == "extern" && C.token(I + 1).Kind == TokenKind::String);
    if (I + 1 >= Tokens.End || (!looksLikeMacro(T) && T != "restrict") ||
        isKeyword(T))
      return false;
    // `float *RESTRICT p`, `API int n` and `[&] DEVICE (int i)`.
    if ((isOneOf(C[I - 1], {"*", "&"}) && C.isName(I + 1)) ||
        isTypeKeyword(Next) || (C[I - 1] == "]" && Next == "("))
      return true;
    if (!Starts)
      return false;
    // `UNROLL for`, `API Grid g` and a macro alone on its line.
    // `REAL const x = ...` and `REAL const *p` name a type.
    if (isKeyword(Next))
      return Next != "const" ||
             !(isOneOf(C[I + 2], {"*", "&"}) ||
               (C.isName(I + 2) &&
                isOneOf(C[I + 3], {"=", ";", "(", "[", "{", ","})));
    uint32_t AfterType = readName(C, I + 1).Tokens.End;
    // `API Grid *g`, where `GRID g` would have no star.
    while (AfterType && C[AfterType] == "*")
      ++AfterType;
    return (AfterType && C.isName(AfterType)) ||
           (C.token(I + 1).StartsLine && !Open.empty() &&
            (C.isName(I + 1) || isOneOf(Next, {"{", "}"})) &&
            !isOneOf(C[I + 2], {",", ";"}));
  }

  /// The grammar has no `this->operator++()`.
  uint32_t namedOperator(uint32_t I) {
    uint32_t End = std::min(readName(C, I).Tokens.End, Tokens.End);
    for (uint32_t At = C.token(I).end(); At < C.token(End - 1).end(); ++At)
      Text[At - Base] = '_';
    return End;
  }

  /// A macro that stands for more of `a.def(...).def(...)`.
  bool continuesChain(uint32_t I) const {
    return C[I - 1] == ")" && C.token(I).StartsLine && C[I + 1] == "(" &&
           looksLikeMacro(C[I]) && I != AfterHeader && inBlock() &&
           !Open.empty();
  }

  uint32_t assembly(uint32_t I, bool Starts) {
    uint32_t Operands = I + 1;
    while (C.token(Operands).isWord())
      ++Operands;
    return replace(I, C.after(Operands), Starts ? "_" : "");
  }

  /// The grammar has no `new const T *[n]`.
  uint32_t allocation(uint32_t I) {
    uint32_t At = I + 1;
    while (At < Tokens.End && (C.token(At).isWord() || C[At] == "::")) {
      if (C[At] == "const")
        replace(At, At + 1);
      At = std::max(At + 1, readName(C, At).Tokens.End);
    }
    for (; C[At] == "*" && At < Tokens.End; ++At)
      replace(At, At + 1);
    return I + 1;
  }

  /// Whether the parentheses at Opening hold statements, and no lambda or list.
  bool holdsStatements(uint32_t Opening) const {
    if (isOneOf(C[Opening + 1], {"if", "for", "while"}))
      return true;
    for (uint32_t At = Opening + 1; At + 1 < C.after(Opening); At = C.after(At))
      if (C[At] == ";")
        return true;
    return false;
  }

  /// The types in `SWAP(node *, a, b)` and `GROW(a, unsigned int)` become `_`.
  void hideTypes(uint32_t Opening) {
    uint32_t First = Opening + 1, End = C.after(Opening);
    for (uint32_t At = First; At < End; At = C.after(At)) {
      if (C[At] != "," && At + 1 != End)
        continue;
      if (At > First && (isTypeKeyword(C[At - 1]) || C[At - 1] == "*") &&
          C.token(First).isWord() && At - First <= 4)
        replace(First, At, "_");
      First = At + 1;
    }
  }

  void macroCall(uint32_t I, bool Starts) {
    uint32_t After = C.after(I + 1);
    if (After >= Tokens.End || After == I + 2 || C[I].size() < 2 ||
        LocalClasses.contains(C[I]))
      return;
    // `LIST_OF(int) sizes(n);` names a type.
    if (looksLikeMacro(C[I]) && !Open.empty() && C.isName(After) &&
        !C.token(After).StartsLine && !namesLoop(C[I]) &&
        (C[I - 1] == "typedef" ||
         (Starts && isOneOf(C[After + 1], {"(", ";"}))) &&
        !looksLikeMacro(C[After])) {
      replace(I + 1, After);
      return;
    }
    if (looksLikeMacro(C[I]) && !Open.empty() && C[After] != "{")
      hideTypes(I + 1);
    if (!Starts) {
      if (C[After] == "{" && looksLikeMacro(C[I]) && !inBlock() &&
          isOneOf(C[I - 1], {"(", ","}))
        replace(I, I + 1, "[]");
      return;
    }
    // `ON_HOST(a = 1; b = 2;)` holds a block.
    if (isOneOf(C[After - 2], {";", "}"}) && !Open.empty() &&
        holdsStatements(I + 1)) {
      // `EACH_AXIS(x = 1;, y = 2;)`
      for (uint32_t At = I + 2; At + 1 < After; At = C.after(At))
        if (C[At] == "," && C[At - 1] == ";")
          replace(At, At + 1);
      replace(I, I + 2, "{");
      replace(After - 1, After, "}");
      AfterDecoration = After;
      return;
    }
    bool StatementFollows = C.token(After).isWord() || C[After] == "}";
    if (C[After] == "{" || (C.token(After).isWord() && namesLoop(C[I]) &&
                            !isOneOf(C[After], {"for", "while"}))) {
      replace(I, I + 1, "if");
      BlockMacro = I;
      // Whatever is not an expression would derail the grammar.
      for (uint32_t At = I + 2; At + 1 < After; At = C.after(At)) {
        if (isTypeKeyword(C[At]) || isSpecifier(C[At]) ||
            (C.isName(At) && C.isName(At + 1)))
          replace(At, At + 1);
      }
    } else if (StatementFollows && !Open.empty() &&
               C.token(After).Begin > C.token(After - 1).end() &&
               (C.token(After).StartsLine || isKeyword(C[After]))) {
      Text[C.token(After - 1).end() - Base] = ';';
      AfterDecoration = After;
    }
  }

  static constexpr uint32_t Nowhere = UINT32_MAX - 1;

  const Code &C;
  Span Tokens;
  const NameSet &TypeNames;
  uint32_t Base;
  std::string Text;
  /// For each open bracket: whether it holds statements, where it closes, and
  /// whether a statement follows it.
  std::vector<bool> Open;
  std::vector<uint32_t> Closers;
  std::vector<bool> Headers;
  NameSet LocalClasses;
  bool InLaunch = false;
  uint32_t AfterDecoration = Nowhere, AfterHeader = Nowhere;
  uint32_t BlockMacro = Nowhere, AfterArguments = 0;
};

} // namespace

NameSet findTypeNames(const Code &C) {
  NameSet Names;
  for (uint32_t I = 0; I < C.size(); ++I)
    if (C.token(I).isWord() && C.token(I + 1).isWord() && C.isName(I + 1))
      Names.insert(C[I]);
  return Names;
}

bool namesLoop(std::string_view Macro) {
  std::string Lower = "_";
  for (char C : Macro)
    Lower += C >= 'A' && C <= 'Z' ? static_cast<char>(C - 'A' + 'a') : C;
  Lower += '_';
  for (std::string_view Part : {"_for_", "foreach", "forall", "loop_"})
    if (Lower.find(Part) != std::string::npos)
      return true;
  return false;
}

std::string repair(const Code &C, Span Tokens, const NameSet &TypeNames) {
  return Tokens.empty() ? "" : Repairer(C, Tokens, TypeNames).run();
}

} // namespace seamscan::fallback

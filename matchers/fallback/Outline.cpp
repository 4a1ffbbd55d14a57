#include "matchers/fallback/Outline.h"

#include <algorithm>

namespace seamscan::fallback {
namespace {

constexpr unsigned DeepestScope = 100;

struct Context {
  std::string Scope;
  /// The enclosing class's own name.
  std::string Owner;
  bool InClass = false;
  bool InUnnamedNamespace = false;
  unsigned Depth = 0;
};

class Outliner {
public:
  Outliner(const Code &C, Span Within, Context Where, std::vector<Item> &Out)
      : C(C), At(Within.First), End(Within.End), Where(std::move(Where)),
        Out(Out) {}

  void run() {
    while (At < End && Where.Depth < DeepestScope)
      declaration();
  }

private:
  static Span inside(Span Body) { return {Body.First + 1, Body.End}; }

  Item start(Item::Form Is, Span Tokens) const {
    return {.Is = Is,
            .Tokens = Tokens,
            .Scope = Where.Scope,
            .InClass = Where.InClass,
            .InUnnamedNamespace = Where.InUnnamedNamespace,
            .TemplateParameters = TemplateParameters};
  }

  /// Reads one declaration. What stands before a word that can only open one is
  /// a macro without a semicolon, and is passed over.
  void declaration() {
    uint32_t First = At;
    uint32_t Colon = 0;
    bool HasValue = false;
    TemplateParameters = {};
    while (At < End) {
      std::string_view Text = C[At];
      if (Text == ";")
        return statement({First, ++At});
      if (Text == "}") {
        ++At;
        return;
      }
      if (Text == "{" && !HasValue && opensBody({First, At}, Colon))
        return;
      if (Text == "template" && C[At + 1] == "<" && !HasValue) {
        TemplateParameters = {At + 1, C.afterAngles(At + 1)};
        First = At = std::max(TemplateParameters.End, At + 1);
        continue;
      }
      if (Text == "namespace" && C[At - 1] != "using")
        First = At;
      if (Text == "using" || (Text == "typedef" && C.token(At).StartsLine))
        First = At;
      if (Text == ":" && Where.InClass &&
          isOneOf(C[At - 1], {"public", "protected", "private", "signals",
                              "slots", "Q_SIGNALS", "Q_SLOTS"})) {
        ++At;
        return;
      }
      if (Text == ":" && !Colon && !HasValue)
        Colon = At;
      HasValue = HasValue || Text == "=";
      At = std::max(C.after(At), readName(C, At).Tokens.End);
    }
  }

  /// At a brace. False if it only opens an initialiser.
  bool opensBody(Span Head, uint32_t Colon) {
    Span Body{At, std::min(C.after(At), End)};
    if (C[Head.First] == "namespace" || Head.empty() ||
        C.token(At - 1).Kind == TokenKind::String ||
        (Head.End == Head.First + 1 && looksLikeMacro(C[Head.First]))) {
      nameSpace(Head, Body);
      return true;
    }
    Span Named{Head.First, Colon > Head.First ? Colon : Head.End};
    if (record(Named, Body))
      return true;
    std::optional<Signature> S = readSignature(C, Named, Where.Owner);
    // In `T() : a{1} {}` the first brace follows a member's name.
    if (!S || (Named.End != Head.End && !isOneOf(C[At - 1], {")", "}", "..."})))
      return false;
    define(Head.First, std::move(*S), Body).Initialisers = {Named.End,
                                                            Head.End};
    return true;
  }

  Item &define(uint32_t First, Signature S, Span Body) {
    for (At = Body.End; C[At] == "catch";)
      At = C.after(C.after(At + 1));
    if (S.Result.empty() && looksLikeMacro(S.Name.Text))
      First = S.Name.Tokens.First;
    Item New = start(Item::Form::Definition, {afterStrayMacros(First, S), At});
    New.Body = Body;
    New.Function = std::move(S);
    return Out.emplace_back(std::move(New));
  }

  /// `REGISTER(x)` on a line of its own is no part of the function below it.
  uint32_t afterStrayMacros(uint32_t First, const Signature &S) const {
    while (First < S.Name.Tokens.First && C.isName(First) &&
           C[First + 1] == "(" && C.token(C.after(First + 1)).StartsLine)
      First = C.after(First + 1);
    return First;
  }

  /// Also `extern "C" {`, and a brace after nothing but a macro.
  void nameSpace(Span Head, Span Body) {
    Context Inner = Where;
    ++Inner.Depth;
    if (C[Head.First] == "namespace") {
      std::string Name = readName(C, Head.First + 1).Text;
      Inner.InUnnamedNamespace |= Name.empty();
      if (!Name.empty() && C[Head.First - 1] != "inline")
        Inner.Scope += Name + "::";
    }
    Outliner(C, inside(Body), std::move(Inner), Out).run();
    At = Body.End;
  }

  /// Reads a class or an enumeration, if Head opens one.
  bool record(Span Head, Span Body) {
    uint32_t Key = Head.First;
    while (Key < Head.End &&
           !isOneOf(C[Key], {"class", "struct", "union", "enum"}))
      Key = std::max(C.after(Key), readName(C, Key).Tokens.End);
    if (Key >= Head.End)
      return false;
    std::string Name;
    for (uint32_t I = Key + 1; I < Head.End;) {
      WrittenName Next = readName(C, I);
      uint32_t After = std::max(C.after(I), Next.Tokens.End);
      // `struct A *f() {` is a function; `struct ALIGN(8) A {` is a class.
      if (C[After] == "(" && !isAttributeKeyword(C[I]) &&
          (!looksLikeMacro(Next.Text) || C.after(After) == Head.End))
        return false;
      if (!Next.Text.empty() && Next.Text != "final" && C[After] != "(")
        Name = std::move(Next.Text);
      I = After;
    }

    bool IsEnum = C[Key] == "enum";
    bool IsTypedef = C.contains({Head.First, Key}, "typedef");
    Item New = start(IsEnum ? Item::Form::Enum : Item::Form::Class,
                     {IsTypedef ? Head.First : Key, Body.End});
    New.Body = Body;
    New.Bases = {Head.End + 1, Body.First};
    New.Declarators = declaratorsAfter(Body.End);
    New.Name = std::move(Name);
    for (uint32_t I = New.Declarators.First;
         New.Name.empty() && I < New.Declarators.End; I = C.after(I))
      if (C.isName(I))
        New.Name = C[I];
    At = New.Declarators.End;
    if (IsEnum) {
      if (isOneOf(C[Key + 1], {"class", "struct"}))
        New.Scope += New.Name + "::";
    } else if (New.Name.empty()) {
      // The members of an unnamed union belong to the enclosing class.
      Context Inner = Where;
      ++Inner.Depth;
      Outliner(C, inside(Body), std::move(Inner), Out).run();
      return true;
    } else {
      Context Inner{Where.Scope + New.Name + "::",
                    New.Name.substr(New.Name.rfind(':') + 1), true,
                    Where.InUnnamedNamespace, Where.Depth + 1};
      Outliner(C, inside(Body), std::move(Inner), New.Members).run();
    }
    Out.push_back(std::move(New));
    return true;
  }

  Span declaratorsAfter(uint32_t First) const {
    bool HasValue = false;
    for (uint32_t I = First; I < End; I = C.after(I)) {
      HasValue = HasValue || C[I] == "=";
      if (C[I] == ";")
        return {First, I};
      if (!HasValue && isOneOf(C[I], {"{", "}"}))
        break;
    }
    return {First, First};
  }

  /// For `f(a, b) int a; float b; {`: the index of the brace, or 0.
  uint32_t oldStyleBody(Span Tokens, Span &Parameters) const {
    uint32_t Open = Tokens.First;
    while (Open < Tokens.End && C[Open] != "(")
      ++Open;
    Parameters = {Open, C.after(Open)};
    if (Open >= Tokens.End || !C.token(Parameters.End).isWord())
      return 0;
    uint32_t Names = 0;
    for (uint32_t I = Open + 1; I + 1 < Parameters.End; I += 2, ++Names)
      if (!C.isName(I) || !isOneOf(C[I + 1], {",", ")"}))
        return 0;
    for (uint32_t I = Parameters.End; I < End && Names > 0; I = C.after(I)) {
      if (C[I] == "{")
        return 0;
      if (C[I] == ";" && C[I + 1] == "{")
        return I + 1;
      Names -= C[I] == ";";
    }
    return 0;
  }

  /// A declaration that ends in a semicolon.
  void statement(Span Tokens) {
    if (Span Parameters; uint32_t Brace = oldStyleBody(Tokens, Parameters)) {
      if (auto S = readSignature(C, {Tokens.First, Parameters.End}, "")) {
        define(Tokens.First, std::move(*S), {Brace, C.after(Brace)})
            .OldParameters = {Parameters.End, Brace};
        return;
      }
    }
    while (Tokens.First + 1 < Tokens.End) {
      if (isOneOf(C[Tokens.First], {"template", "friend", "static_assert"}))
        return;
      std::optional<Signature> S;
      if (!isOneOf(C[Tokens.First], {"typedef", "using"}))
        S = readSignature(C, {Tokens.First, Tokens.End - 1}, Where.Owner);
      if (S && S->Result.empty() && looksLikeMacro(S->Name.Text) &&
          S->Name.Text != Where.Owner) {
        // A macro's use, perhaps without a semicolon before a declaration.
        Tokens.First = S->Parameters.End;
        continue;
      }
      bool IsPrototype = S && declaresFunction(*S);
      Out.push_back(start(
          IsPrototype ? Item::Form::Prototype : Item::Form::Other, Tokens));
      if (IsPrototype) {
        Out.back().Tokens.First = afterStrayMacros(Tokens.First, *S);
        Out.back().Function = std::move(*S);
      }
      return;
    }
  }

  /// Not so `Grid g(8, 8);` and `int n GUARDED_BY(m);`.
  bool declaresFunction(const Signature &S) const {
    uint32_t Before = S.Name.Tokens.First - 1;
    if (looksLikeMacro(S.Name.Text) && !S.Result.empty() && C.isName(Before) &&
        (Before >= S.Result.End || C.isName(Before - 1) ||
         C[Before - 1] == ">"))
      return false;
    const Token &First = C.token(S.Parameters.First + 1);
    return First.isWord() || isOneOf(First.Text, {")", "::", "...", "["});
  }

  const Code &C;
  uint32_t At, End;
  Span TemplateParameters;
  Context Where;
  std::vector<Item> &Out;
};

} // namespace

std::vector<Item> outline(const Code &C, Span Within) {
  std::vector<Item> Items;
  Outliner(C, Within, {}, Items).run();
  return Items;
}

} // namespace seamscan::fallback

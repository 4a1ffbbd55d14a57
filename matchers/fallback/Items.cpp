// Lowers the declarations of an outline.

#include "matchers/fallback/Lowering.h"

#include <algorithm>

namespace seamscan::fallback {
namespace {

namespace flag = ir::flag;

/// The parts of List between its commas.
std::vector<Span> split(const Code &C, Span List) {
  std::vector<Span> Parts;
  for (uint32_t At = List.First; At < List.End; ++At) {
    uint32_t First = At;
    while (At < List.End && C[At] != ",")
      At = std::max(C.after(At), readName(C, At).Tokens.End);
    if (At > First)
      Parts.push_back({First, std::min(At, List.End)});
  }
  return Parts;
}

Span inside(Span Group) { return {Group.First + 1, Group.End - 1}; }

class ItemLowering {
public:
  ItemLowering(Session &S, const Code &C, const Item &I)
      : S(S), B(S.B), C(C), I(I), Whole(C.range(I.Tokens)) {}

  Draft function() {
    if (Draft Known = resolvedFunction()) {
      B.data(Known).Source = Whole;
      return Known;
    }
    const Signature &Head = I.Function;
    uint16_t Flags = flags();
    Draft Parameters =
        B.add(Kind::Tuple, C.range(Head.Parameters), parameters(Flags));
    Draft Result = Fragment::lowerType(S, C, Head.Result);
    Draft Body;
    if (I.Is == Item::Form::Definition) {
      Span Tokens{I.Initialisers.empty() ? I.Body.First : I.Initialisers.First,
                  I.Body.End};
      Fragment Parsed = Fragment::ofBody(S, C, Tokens);
      Body = Parsed.lowerBody();
      std::optional<uint32_t> Fault = Parsed.findFault();
      if (Fault || !C.hasOnlyLoops(C.range(Tokens), S.Loops)) {
        Flags |= flag::Damaged;
        S.Problems.push_back(
            {Fault.value_or(Whole.Begin),
             "cannot parse the body of `" + Head.Name.Text + "`"});
      }
    }
    bool IsQualified = Flags & flag::Macro ||
                       (!I.InClass && Head.Name.Text.starts_with(I.Scope));
    return B.add(Kind::Function, Whole,
                 {Parameters, Result, decorators(), Body},
                 IsQualified ? Head.Name.Text : I.Scope + Head.Name.Text,
                 ir::Op::None, Flags);
  }

  Draft record() {
    Drafts Bases, Members;
    for (Span Base : split(C, I.Bases)) {
      while (
          isOneOf(C[Base.First], {"public", "protected", "private", "virtual"}))
        ++Base.First;
      Bases.push_back(Fragment::lowerType(S, C, Base));
    }
    for (const Item &Member : I.Members)
      lowerItem(S, C, Member, Members);
    return B.add(Kind::Class, Whole,
                 {B.add(Kind::Tuple, Whole, Bases), B.add(Kind::Tuple, Whole),
                  B.add(Kind::Block, C.range(I.Body), Members)},
                 I.Scope + I.Name);
  }

  void enumerators(Drafts &Out) {
    // Each is the last written value plus a count.
    Draft Base;
    uint64_t Count = 0;
    for (Span Entry : split(C, inside(I.Body))) {
      if (!C.isName(Entry.First))
        continue;
      ir::Range R = C.range(Entry);
      if (C[Entry.First + 1] == "=") {
        Base = Fragment::ofExpression(S, C, {Entry.First + 2, Entry.End})
                   .lowerExpression();
        Count = 0;
        if (B.data(Base).K == Kind::Number) {
          Count = std::strtoull(std::string(B.name(Base)).c_str(), nullptr, 10);
          Base = {};
        }
      }
      Draft Value = B.add(Kind::Number, R, {}, std::to_string(Count));
      if (Base)
        Value = Count ? B.add(Kind::Binary, R, {Base, Value}, {}, ir::Op::Add)
                      : Base;
      ++Count;
      auto Known = S.Known.Declarations.find(R.Begin);
      Out.push_back(Known != S.Known.Declarations.end()
                        ? Known->second
                        : B.add(Kind::Declare, R,
                                {B.add(Kind::Type, R, {}, "int", ir::Op::None,
                                       flag::Const),
                                 Value},
                                I.Scope + std::string(C[Entry.First])));
    }
  }

  /// `typedef struct {...} A, *B;` and `struct A {...} a;`.
  void declarators(Drafts &Out) {
    if (I.Declarators.empty())
      return;
    bool IsTypedef = C.contains({I.Tokens.First, I.Body.First}, "typedef");
    std::string Type = I.Is == Item::Form::Enum ? "int" : I.Name;
    Drafts Declared;
    statement(I.Declarators, (IsTypedef ? "typedef " : "") + Type + " ",
              IsTypedef, Declared);
    for (Draft D : Declared)
      if (!IsTypedef || B.name(D) != I.Scope + Type)
        Out.push_back(D);
  }

  void other(Drafts &Out) {
    Span Tokens{I.Tokens.First, I.Tokens.End - 1};
    if (C.token(Tokens.First + 1).Kind == TokenKind::String)
      Tokens.First += 2;
    bool IsAlias = C[Tokens.First] == "using" || C.contains(Tokens, "typedef");
    statement(Tokens, "", IsAlias, Out);
  }

private:
  void statement(Span Tokens, const std::string &Before, bool IsAlias,
                 Drafts &Out) {
    bool IsField = I.InClass && !IsAlias;
    Drafts Lowered;
    (IsField ? Fragment::ofField(S, C, Tokens, Before)
             : Fragment::ofStatements(S, C, Tokens, Before))
        .lowerStatements(Lowered, IsField ? std::string_view() : I.Scope);
    for (Draft D : Lowered) {
      ir::NodeData &Data = B.data(D);
      if (Data.K == Kind::Declare && I.InUnnamedNamespace && !I.InClass)
        Data.Flags |= flag::Static;
      if (Data.K == Kind::Declare || Data.K == Kind::Alias ||
          (Data.K == Kind::Import && !I.InClass))
        Out.push_back(D);
    }
  }

  Draft resolvedFunction() {
    if (I.Is == Item::Form::Prototype) {
      auto Found =
          S.Known.Declarations.find(C.token(I.Function.Name.Last).Begin);
      return Found == S.Known.Declarations.end() ? Draft() : Found->second;
    }
    auto Found = S.Known.Definitions.find(C.token(I.Body.First).Begin);
    if (Found == S.Known.Definitions.end() || isMacroBody())
      return {};
    Draft Known = Found->second;
    S.Known.Definitions.erase(Found);
    return Known;
  }

  bool isMacroBody() const {
    const std::string &Name = I.Function.Name.Text;
    return I.Function.Result.empty() && looksLikeMacro(Name) &&
           Name.find(':') == std::string::npos &&
           !I.Scope.ends_with(Name + "::");
  }

  uint16_t flags() const {
    Span Before{I.Tokens.First, I.Function.Name.Tokens.First};
    uint16_t Flags = flag::Fallback;
    Flags |= C.contains(Before, "__global__") ? flag::Kernel : 0;
    Flags |= C.contains(Before, "__device__") ? flag::Device : 0;
    Flags |= C.contains(Before, "__host__") ? flag::Host : 0;
    if (C.contains(Before, "static") || I.InUnnamedNamespace)
      Flags |= flag::Static;
    if (isMacroBody())
      Flags |= flag::Macro;
    else if (I.InClass || I.Function.Name.Text.find("::") != std::string::npos)
      Flags |= flag::Method;
    uint32_t Offset = C.token(I.Function.Parameters.First).Begin;
    for (ir::Range Skipped : S.Known.Inactive)
      if (Skipped.Begin <= Offset && Offset < Skipped.End)
        Flags |= flag::Inactive;
    return Flags;
  }

  Drafts parameters(uint16_t Flags) {
    if (!(Flags & flag::Macro) && I.OldParameters.empty())
      return Fragment::lowerParameters(S, C, I.Function.Parameters);
    Drafts Typed, Declared;
    if (!I.OldParameters.empty())
      Fragment::ofStatements(S, C, I.OldParameters).lowerStatements(Typed);
    for (Span Part : split(C, inside(I.Function.Parameters))) {
      std::string_view Name = C[Part.End - 1];
      auto Found = std::find_if(Typed.begin(), Typed.end(),
                                [&](Draft D) { return B.name(D) == Name; });
      Declared.push_back(
          Found != Typed.end()
              ? *Found
              : B.add(Kind::Declare, C.range(Part), {Draft(), Draft()}, Name));
    }
    return Declared;
  }

  Draft decorators() {
    Drafts Found;
    for (uint32_t At = I.Tokens.First; At < I.Function.Name.Tokens.First;
         ++At) {
      if (C[At] != "__launch_bounds__" || C[At + 1] != "(")
        continue;
      Drafts Parts{B.add(Kind::Name, C.token(At).range(), {}, C[At])};
      for (Span Bound : split(C, inside({At + 1, C.after(At + 1)})))
        Parts.push_back(Fragment::ofExpression(S, C, Bound).lowerExpression());
      Found.push_back(B.add(Kind::Call, C.range({At, C.after(At + 1)}), Parts));
    }
    Drafts Parts{B.add(Kind::Name, Whole, {}, "template")};
    if (!I.TemplateParameters.empty()) {
      for (Span Entry : split(C, inside(I.TemplateParameters))) {
        uint32_t Last = Entry.First;
        while (Last + 1 < Entry.End && C[Last + 1] != "=")
          ++Last;
        Parts.push_back(
            B.add(Kind::Name, Whole, {},
                  C.isName(Last) && Last != Entry.First ? C[Last] : ""));
      }
    }
    if (Parts.size() > 1)
      Found.push_back(B.add(Kind::Call, Whole, Parts));
    return B.add(Kind::Tuple, Whole, Found);
  }

  Session &S;
  ir::Builder &B;
  const Code &C;
  const Item &I;
  ir::Range Whole;
};

} // namespace

void lowerItem(Session &S, const Code &C, const Item &I, Drafts &Out) {
  ItemLowering Lowering(S, C, I);
  switch (I.Is) {
  case Item::Form::Definition:
  case Item::Form::Prototype:
    return Out.push_back(Lowering.function());
  case Item::Form::Class:
    Out.push_back(Lowering.record());
    return Lowering.declarators(Out);
  case Item::Form::Enum:
    Lowering.enumerators(Out);
    return Lowering.declarators(Out);
  case Item::Form::Other:
    return Lowering.other(Out);
  }
}

} // namespace seamscan::fallback

// Lowers `#include` and `#define`.

#include "matchers/fallback/Literals.h"
#include "matchers/fallback/Lowering.h"

namespace seamscan::fallback {
namespace {

/// `#define N (4 * M)`, or `#define real float`.
Draft lowerConstant(Session &S, const Directive &D, const Code &Body) {
  Span All{0, Body.size()};
  bool HasNumber = false, IsType = true;
  for (uint32_t I = 0; I < Body.size(); ++I) {
    const Token &T = Body.token(I);
    HasNumber = HasNumber || T.Kind == TokenKind::Number;
    IsType = IsType && isTypeKeyword(T.Text);
    if (T.Kind == TokenKind::String || isOneOf(T.Text, {";", "{", "}", "="}))
      return {};
  }
  if (IsType)
    return S.B.add(Kind::Alias, D.Source, {Fragment::lowerType(S, Body, All)},
                   D.operand(0));
  Draft Value;
  if (Body.size() == 1 && HasNumber) {
    Value = S.B.add(Kind::Number, Body.range(All), {}, numberValue(Body[0]));
  } else if (!isKeyword(Body[0])) {
    Fragment Parsed = Fragment::ofExpression(S, Body, All);
    if (!Parsed.hasError())
      Value = Parsed.lowerExpression();
  }
  return Value
             ? S.B.add(Kind::Declare, D.Source, {Draft(), Value}, D.operand(0))
             : Draft();
}

/// A macro that is an expression returns it.
Draft lowerMacroBody(Session &S, const Code &Body) {
  Span All{0, Body.size()};
  if (All.empty())
    return S.B.add(Kind::Block, {});
  ir::Range Whole = Body.range(All);
  Drafts Statements;
  bool HasStatements = false;
  for (uint32_t I = 0; I < Body.size(); I = Body.after(I))
    HasStatements = HasStatements || isOneOf(Body[I], {";", "{", "if", "for"});
  if (!HasStatements && Body[0] != "do") {
    Fragment Parsed = Fragment::ofExpression(S, Body, All);
    if (Parsed.hasError())
      return {};
    Statements.push_back(
        S.B.add(Kind::Return, Whole, {Parsed.lowerExpression()}));
  } else {
    Fragment Parsed = Fragment::ofStatements(S, Body, All);
    if (Parsed.hasError())
      return {};
    Parsed.lowerStatements(Statements);
  }
  return S.B.add(Kind::Block, Whole, Statements);
}

Draft lowerMacro(Session &S, const Directive &D) {
  Drafts Parameters;
  size_t At = 2;
  for (; !isOneOf(D.operand(At), {")", ""}); ++At) {
    const Token &T = D.Operands[At];
    bool IsRest = T.Text == "..." && !D.Operands[At - 1].isWord();
    if (T.isWord() || IsRest)
      Parameters.push_back(S.B.add(
          Kind::Declare, T.range(), {Draft(), Draft()},
          IsRest ? "__VA_ARGS__" : T.Text, ir::Op::None,
          IsRest || D.operand(At + 1) == "..." ? ir::flag::Variadic : 0));
  }
  if (At == D.Operands.size())
    return {};
  Code Body(
      S.File.source(),
      {D.Operands.begin() + static_cast<ptrdiff_t>(At + 1), D.Operands.end()});
  Draft Lowered = lowerMacroBody(S, Body);
  if (!Lowered)
    return {};
  return S.B.add(Kind::Function, D.Source,
                 {S.B.add(Kind::Tuple, D.Source, Parameters), Draft(),
                  S.B.add(Kind::Tuple, D.Source), Lowered},
                 D.operand(0), ir::Op::None, ir::flag::Macro);
}

} // namespace

void lowerDirective(Session &S, const Directive &D, Drafts &Out) {
  Draft Lowered;
  if (D.Name != "define")
    Lowered = S.B.add(Kind::Import, D.Source,
                      {S.B.add(Kind::String, D.Source, {}, D.header())}, "#");
  else if (D.operand(1) == "(" && D.Operands[1].Begin == D.Operands[0].end())
    Lowered = lowerMacro(S, D);
  else if (D.Operands.size() > 1)
    Lowered = lowerConstant(
        S, D,
        Code(S.File.source(), {D.Operands.begin() + 1, D.Operands.end()}));
  if (Lowered)
    Out.push_back(Lowered);
}

} // namespace seamscan::fallback

#include "matchers/fallback/Lowering.h"

#include <algorithm>

namespace seamscan::fallback {

Fragment::Fragment(Session &S, const Code &C, Span Tokens,
                   std::string_view Before, std::string_view After)
    : S(S), C(C), F(S.Words.fields()),
      Extent(Tokens.empty() ? ir::Range() : C.range(Tokens)),
      PrefixLength(static_cast<uint32_t>(Before.size())),
      Text(std::string(Before)
               .append(repair(C, Tokens, S.TypeNames))
               .append(After)),
      Parsed(S.Parser.parse(Text)) {}

Fragment Fragment::ofStatements(Session &S, const Code &C, Span Tokens,
                                std::string_view Before) {
  return {S, C, Tokens, "void _(){" + std::string(Before), ";}"};
}

Fragment Fragment::ofExpression(Session &S, const Code &C, Span Tokens) {
  return {S, C, Tokens, "void _(){return ", ";}"};
}

Fragment Fragment::ofBody(Session &S, const Code &C, Span Tokens) {
  return {S, C, Tokens, C[Tokens.First] == ":" ? "_::_()" : "void _()", ""};
}

Fragment Fragment::ofField(Session &S, const Code &C, Span Tokens,
                           std::string_view Before) {
  return {S, C, Tokens, "struct _{" + std::string(Before), ";};"};
}

Drafts Fragment::lowerParameters(Session &S, const Code &C, Span Tokens) {
  if (Tokens.End - Tokens.First <= 2)
    return {};
  Fragment List(S, C, Tokens, "void _", "{}");
  return List.parameters(List.first(Syntax::Parameters));
}

Draft Fragment::lowerType(Session &S, const Code &C, Span Tokens) {
  if (Tokens.empty())
    return {};
  Fragment Alias(S, C, Tokens, "using _=", ";");
  return Alias.type(Alias.first(Syntax::TypeDescriptor));
}

void Fragment::lowerStatements(Drafts &Out, std::string_view Prefix) {
  Scope = Prefix;
  Node List =
      first(Text.starts_with("struct") ? Syntax::FieldList : Syntax::Block);
  for (Node Child : List.children())
    statement(Child, Out);
}

Draft Fragment::lowerExpression() {
  return expression(first(Syntax::Return).named(0));
}

Draft Fragment::lowerBody() {
  Node Function = Parsed.root().named(0);
  if (kind(Function) != Syntax::Function)
    return block(Parsed.root());
  Drafts Statements;
  for (Node Member : childOf(Function, Syntax::Initialisers).children()) {
    if (!Member.isNamed())
      continue;
    Drafts Values;
    expressions(Member.named(1), Values);
    Draft Target = add(Kind::Attribute, Member.named(0),
                       {add(Kind::Name, Member.named(0), {}, "this")},
                       nameOf(Member.named(0), nullptr));
    Draft Value =
        Values.size() == 1 ? Values[0] : add(Kind::List, Member, Values);
    Statements.push_back(add(Kind::Assign, Member, {Target, Value}));
  }
  Draft Body = block(Function.child(F.Body));
  return prepend(S.B, std::move(Statements), Body);
}

std::optional<uint32_t> Fragment::findFault() const {
  std::vector<std::pair<Node, bool>> Pending{{Parsed.root(), false}};
  while (!Pending.empty()) {
    auto [N, Excused] = Pending.back();
    Pending.pop_back();
    if ((N.isError() || N.isMissing()) && !Excused)
      return range(N).Begin;
    Syntax K = kind(N);
    Excused = K == Syntax::Arguments || K == Syntax::TemplateArguments ||
              K == Syntax::Parameters || K == Syntax::List ||
              K == Syntax::Size || (Excused && K != Syntax::Block);
    for (Node Child : N.children())
      if (Child.hasError())
        Pending.emplace_back(Child, Excused);
  }
  return std::nullopt;
}

Draft Fragment::tooDeep(Node N) {
  if (S.Problems.empty() || S.Problems.back().Offset < Extent.Begin)
    S.Problems.push_back({range(N).Begin, "nested too deeply"});
  return add(Kind::Unknown, N);
}

Node Fragment::first(Syntax Wanted) const {
  for (Node N : Parsed.root().subtree())
    if (kind(N) == Wanted)
      return N;
  return {};
}

Node Fragment::childOf(Node N, Syntax Wanted) const {
  for (Node Child : N.children())
    if (kind(Child) == Wanted)
      return Child;
  return {};
}

ir::Range Fragment::range(Node N) const {
  auto InFile = [&](uint32_t Offset) {
    return std::min(Extent.Begin + std::max(Offset, PrefixLength) -
                        PrefixLength,
                    Extent.End);
  };
  return {InFile(N.range().Begin), InFile(N.range().End)};
}

Span Fragment::tokens(Node N) const {
  ir::Range R = range(N);
  return {C.indexAt(R.Begin), C.indexAt(R.End)};
}

} // namespace seamscan::fallback

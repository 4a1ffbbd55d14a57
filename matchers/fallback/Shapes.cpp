#include "matchers/fallback/Shapes.h"

#include "matchers/fallback/Lexer.h"

#include <algorithm>

namespace seamscan::fallback {

Draft construct(ir::Builder &B, ir::Range At, Draft Type, Drafts Arguments) {
  ir::NodeData Data = B.data(Type);
  std::string Name(B.name(Type));
  if (Data.Flags & ir::flag::Array)
    return B.add(Kind::List, At, Arguments);
  bool IsScalar = (Data.Flags & ir::flag::Pointer) ||
                  isTypeKeyword(Name.substr(0, Name.find(' ')));
  if (Arguments.size() == 1 && (IsScalar || (Data.Flags & ir::flag::Reference)))
    return Arguments[0];
  if (Arguments.empty() && IsScalar)
    return B.add(Kind::Number, At, {}, "0");
  Arguments.insert(Arguments.begin(),
                   B.add(Kind::Name, Data.Source, B.children(Type), Name));
  return B.add(Kind::Call, At, Arguments);
}

Draft prepend(ir::Builder &B, Drafts Statements, Draft Block) {
  if (Statements.empty())
    return Block;
  ir::Range Whole = B.data(Block).Source;
  Whole.Begin = std::min(Whole.Begin, B.data(Statements[0]).Source.Begin);
  std::span<const Draft> Rest = B.children(Block);
  Statements.insert(Statements.end(), Rest.begin(), Rest.end());
  return B.add(Kind::Block, Whole, Statements);
}

} // namespace seamscan::fallback

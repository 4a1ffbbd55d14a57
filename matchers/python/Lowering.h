// From the syntax tree of one file or cell to IR. It recurses, so the tree must
// be within MaxTreeDepth. Statements.cpp, Expressions.cpp and Literals.cpp hold
// the three parts.

#pragma once

#include "lib/ir/Builder.h"
#include "matchers/python/Layout.h"
#include "matchers/python/Vocabulary.h"

#include "llvm/ADT/SmallVector.h"

namespace seamscan::python {

class Lowering {
public:
  using Draft = ir::Builder::Draft;
  using Drafts = llvm::SmallVector<Draft, 8>;

  /// The tree is a parse of Program, which was laid out from Source.
  Lowering(const Vocabulary &V, std::string_view Source, const Layout &Program,
           ir::Builder &B)
      : V(V), Source(Source), Program(Program), B(B) {}

  /// Appends the statements of a module or block.
  void statements(syntax::Node Block, Drafts &Out);

private:
  using Node = syntax::Node;
  using Kind = ir::Kind;

  ir::Range range(Node N) const { return Program.Text.origin(N.range()); }
  /// From the file, not from the rewritten code.
  std::string_view text(Node N) const {
    ir::Range R = range(N);
    return Source.substr(R.Begin, R.End - R.Begin);
  }
  ir::Range span(Draft First, Draft Last) {
    return {B.data(First).Source.Begin, B.data(Last).Source.End};
  }
  bool is(Draft D, Kind K) { return B.data(D).K == K; }

  void statement(Node N, Drafts &Out);
  Draft block(Node N);
  Draft expressionStatement(Node N);
  Draft branch(Node N);
  void loopElse(Node Loop, Drafts &Out);
  void tryStatement(Node N, Drafts &Out);
  Draft handler(Node N);
  Draft with(Node N);
  Draft withItem(Node N);
  Draft match(Node N);
  void bindCaptures(Node Pattern, Drafts &Out);
  void imports(Node N, Drafts &Out);
  std::string dottedName(Node N) const;
  Draft definition(Node N, Node Decorated);
  Draft parameters(Node List, Node Owner);
  uint16_t damageFlag(Node N) const;

  /// Empty for no node.
  Draft expression(Node N);
  /// Appends an expression for each named child.
  void expressions(Node Parent, Drafts &Out);
  Draft over(Kind K, Node N, std::string_view Name = {});
  Draft tupleOrOnly(Node N, const Drafts &Items);
  Draft headedBy(Kind K, ir::Range R, Drafts Children,
                 std::string_view Name = {}, ir::Op O = ir::Op::None);
  Draft assignment(Node N);
  Draft binary(Node N);
  Draft bitwise(Node N);
  Draft unary(Node N);
  Draft comparison(Node N);
  Draft conditional(Node N);
  Draft call(Node N);
  Draft subscript(Node N);
  Draft slice(Node N);
  Draft dictionary(Node N);
  Draft comprehension(Node N, std::string_view Name);
  Draft lambda(Node N);
  Draft yield(Node N);

  Draft number(Node N);
  Draft string(Node N, bool Whole);

  const Vocabulary &V;
  std::string_view Source;
  const Layout &Program;
  ir::Builder &B;
  /// How many operands chained comparisons have had to repeat.
  unsigned Repeats = 0;
};

} // namespace seamscan::python

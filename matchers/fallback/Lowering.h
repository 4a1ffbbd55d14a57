// The inside of the fallback: from tree-sitter's nodes to drafts of the IR.

#pragma once

#include "matchers/fallback/Fallback.h"
#include "matchers/fallback/Repair.h"
#include "matchers/fallback/Shapes.h"
#include "matchers/fallback/Vocabulary.h"

namespace seamscan::fallback {

using syntax::Node;

/// What the lowering of one file shares.
struct Session {
  const Code &File;
  ir::Builder &B;
  Resolved &Known;
  std::vector<ir::Problem> &Problems;
  Vocabulary Words;
  syntax::Parser Parser{Words.grammar()};
  NameSet TypeNames = findTypeNames(File);
  /// The offsets of the loop keywords that were lowered.
  std::set<uint32_t> Loops;
  /// How deep the lowering is, across fragments.
  unsigned Depth = 0;
};

/// Lowers one declaration of an outline of C.
void lowerItem(Session &S, const Code &C, const Item &I, Drafts &Out);
/// Lowers an `#include` or a `#define`.
void lowerDirective(Session &S, const Directive &D, Drafts &Out);

/// Some tokens, parsed on their own.
class Fragment {
public:
  /// Each puts the tokens into a context in which the grammar reads them.
  static Fragment ofStatements(Session &S, const Code &C, Span Tokens,
                               std::string_view Before = "");
  static Fragment ofExpression(Session &S, const Code &C, Span Tokens);
  /// Tokens is a body in braces, after any initialisers of members.
  static Fragment ofBody(Session &S, const Code &C, Span Tokens);
  static Fragment ofField(Session &S, const Code &C, Span Tokens,
                          std::string_view Before = "");

  /// The declarations of a list of parameters, given with its parentheses.
  static Drafts lowerParameters(Session &S, const Code &C, Span Tokens);
  static Draft lowerType(Session &S, const Code &C, Span Tokens);

  bool hasError() const { return Parsed.root().hasError(); }
  /// The offset of an error that reaches beyond the arguments of a call, which
  /// may be those of a macro and need not be expressions.
  std::optional<uint32_t> findFault() const;

  /// Each lowers what the like-named function above parsed. Names that are
  /// declared get Prefix in front.
  void lowerStatements(Drafts &Out, std::string_view Prefix = "");
  Draft lowerExpression();
  Draft lowerBody();

private:
  Fragment(Session &S, const Code &C, Span Tokens, std::string_view Before,
           std::string_view After);

  /// Stops the descent where the IR would be cut anyway.
  class Level {
  public:
    explicit Level(Session &S) : S(S) { ++S.Depth; }
    ~Level() { --S.Depth; }
    bool isTooDeep() const { return S.Depth > ir::MaxDepth / 2; }

  private:
    Session &S;
  };
  Draft tooDeep(Node N);

  Syntax kind(Node N) const { return S.Words.of(N); }
  Node first(Syntax Wanted) const;
  Node childOf(Node N, Syntax Wanted) const;
  /// In the file.
  ir::Range range(Node N) const;
  Span tokens(Node N) const;
  /// After repairs.
  std::string_view text(Node N) const {
    std::string_view Read = N.text(Text);
    // A keyword that C uses as a name was disguised.
    return Read.size() > 1 && Read[0] == '_' && !written(N).empty() &&
                   written(N).substr(1) == Read.substr(1)
               ? written(N)
               : Read;
  }
  /// The first token of N, as it is written.
  std::string_view written(Node N) const { return C[tokens(N).First]; }
  Draft add(Kind K, Node N, std::span<const Draft> Children,
            std::string_view Name = {}, ir::Op O = ir::Op::None,
            uint16_t Flags = 0) {
    return S.B.add(K, range(N), Children, Name, O, Flags);
  }
  Draft add(Kind K, Node N, std::initializer_list<Draft> Children = {},
            std::string_view Name = {}, ir::Op O = ir::Op::None,
            uint16_t Flags = 0) {
    return S.B.add(K, range(N), Children, Name, O, Flags);
  }

  // Expressions.cpp
  Draft expression(Node N);
  void expressions(Node List, Drafts &Out);
  std::string nameOf(Node N, Drafts *Arguments);
  Draft name(Node N);
  Draft number(Node N);
  Draft string(Node N);
  Draft size(Node N);
  Draft unary(Node N);
  Draft binary(Node N);
  Draft commas(Node N);
  Draft call(Node N);
  Draft allocation(Node N);
  Draft lambda(Node N);
  Draft unknown(Node N, std::string_view What);

  // Statements.cpp
  void statement(Node N, Drafts &Out);
  Draft block(Node N);
  Draft groupAlternatives(ir::Range Whole, Drafts Statements);
  Draft condition(Node Clause, Drafts &Before);
  void branch(Node N, Drafts &Out);
  Draft blockMacro(Node N);
  Draft loop(Kind K, Node N, std::initializer_list<Draft> Children,
             uint16_t Flags = 0);
  void forLoop(Node N, Drafts &Out);
  void doLoop(Node N, Drafts &Out);
  void switchOver(Node N, Drafts &Out);
  Draft tryBlock(Node N);

  // Declarations.cpp
  /// What a declarator adds to the type in front of it.
  struct Declarator {
    Node Name;
    Node Value;
    /// The parameters, if it seems to declare a function.
    Node Parameters;
    Drafts Extents;
    uint16_t Flags = 0;
    bool IsVariadic = false;
  };
  Declarator declarator(Node N);
  /// Owner has a `type` field and qualifiers.
  Draft type(Node Owner, const Declarator &D);
  Draft type(Node Descriptor);
  Draft initialValue(Node Owner, const Declarator &D, Draft Type);
  Draft variable(Node Owner, Node Written, Node Value = {});
  void declaration(Node N, Drafts &Out);
  bool localClass(Node N, Drafts &Out);
  void usingDeclaration(Node N, Drafts &Out);
  Drafts parameters(Node List);
  /// Clang's draft for the declaration that Name names, else none.
  Draft resolved(Node Name) const;

  Session &S;
  const Code &C;
  const Vocabulary::Fields &F;
  ir::Range Extent;
  uint32_t PrefixLength;
  std::string Text;
  syntax::Tree Parsed;
  std::string_view Scope;
};

} // namespace seamscan::fallback

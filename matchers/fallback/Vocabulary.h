// The node types and fields of tree-sitter's CUDA grammar that the fallback
// reads, looked up once. Types that are lowered alike share an enumerator.

#pragma once

#include "matchers/syntax/Tree.h"

namespace seamscan::fallback {

enum class Syntax : uint8_t {
  Other,
  ArrayDeclarator,
  FunctionDeclarator,
  PointerDeclarator,
  ReferenceDeclarator,
  EnclosedDeclarator,
  VariadicDeclarator,
  InitDeclarator,
  Bindings,
  Declaration,
  Typedef,
  Alias,
  Using,
  NamespaceAlias,
  Ignored,
  Function,
  Initialisers,
  FieldList,
  Record,
  Parameters,
  TypeDescriptor,
  Primitive,
  Sized,
  Auto,
  Qualifier,
  TemplateArguments,
  Identifier,
  Qualified,
  Template,
  Number,
  String,
  UserLiteral,
  Constant,
  Null,
  Parentheses,
  Assignment,
  Binary,
  Comma,
  Unary,
  Update,
  Conditional,
  Cast,
  Call,
  Launch,
  Arguments,
  Subscript,
  Member,
  List,
  Designated,
  Construction,
  New,
  Delete,
  Lambda,
  Size,
  Pack,
  Block,
  Wrapper,
  Label,
  If,
  Switch,
  Case,
  For,
  ForEach,
  While,
  Do,
  Break,
  Continue,
  Return,
  Yield,
  Throw,
  Goto,
  Try,
  Catch,
};

class Vocabulary {
public:
  struct Fields {
    syntax::Field Alternative, Argument, Arguments, Body, Condition,
        Consequence, Declarator, DefaultValue, Field, Function, Indices,
        Initializer, Left, Length, Name, Operator, Parameters, Right, Scope,
        Size, Type, Update, Value;
  };

  Vocabulary();

  syntax::Grammar grammar() const { return Grammar; }
  const Fields &fields() const { return Named; }
  Syntax of(syntax::Node N) const {
    return N.type() < Types.size() ? Types[N.type()] : Syntax::Other;
  }

private:
  syntax::Grammar Grammar;
  Fields Named;
  std::vector<Syntax> Types;
};

} // namespace seamscan::fallback

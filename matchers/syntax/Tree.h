// tree-sitter's parser and tree, owned, and a flat copy of the tree to walk.
// tree-sitter's own nodes find a child or a field by searching from the first
// child, so the copy is made in one pass and then read like an array.

#pragma once

#include "lib/ir/Module.h"

#include <memory>
#include <optional>

struct TSLanguage;
struct TSParser;
struct TSTree;

namespace seamscan::syntax {

/// A node's type in its grammar. A supertype such as `expression` is never one.
using Type = uint16_t;
/// The name under which a parent holds a child; 0 for none.
using Field = uint16_t;

/// The type of a stretch of text that the parser could not place.
constexpr Type ErrorType = UINT16_MAX;

class Grammar {
public:
  explicit Grammar(const TSLanguage *Language) : Language(Language) {}

  /// A named node's type, such as `for_statement`; 0 if there is none. Like the
  /// next two it searches, so look each name up once.
  Type type(std::string_view Name) const;
  /// The type of a keyword or punctuation, such as `+=`; 0 if there is none.
  Type token(std::string_view Text) const;
  Field field(std::string_view Name) const;
  /// Every type but ErrorType is below this.
  unsigned typeCount() const;
  std::string_view name(Type T) const;
  const TSLanguage *language() const { return Language; }

private:
  const TSLanguage *Language;
};

/// A grammar's parse table lists the actions of most states, and the parser
/// searches that list at every step. This copy has them in an array.
class ExpandedGrammar {
public:
  explicit ExpandedGrammar(const TSLanguage *Packed);
  ~ExpandedGrammar();

  Grammar grammar() const { return Grammar(Language.get()); }

private:
  std::vector<uint16_t> Table;
  std::unique_ptr<TSLanguage> Language;
};

struct NodeData {
  Type T = 0;
  Field F = 0;
  bool Named = false;
  bool Missing = false;
  bool HasError = false;
  /// The number of nodes in the subtree, this one included.
  uint32_t Size = 1;
  ir::Range Source;
};

template <bool Deep> class NodeRange;

/// A view of one node, valid while its tree lives. No node has type 0, an empty
/// range and no children, so a chain of look-ups needs only one check.
class Node {
public:
  Node() = default;
  explicit Node(const NodeData *Data) : Data(Data) {}

  explicit operator bool() const { return Data != &None; }
  bool operator==(const Node &) const = default;

  const NodeData &data() const { return *Data; }
  Type type() const { return Data->T; }
  Field field() const { return Data->F; }
  /// False for keywords and punctuation.
  bool isNamed() const { return Data->Named; }
  bool isError() const { return Data->T == ErrorType; }
  /// A token of no width that the parser made up in order to go on.
  bool isMissing() const { return Data->Missing; }
  /// Whether the subtree holds an error or a missing token.
  bool hasError() const { return Data->HasError; }
  ir::Range range() const { return Data->Source; }
  std::string_view text(std::string_view Source) const {
    return Source.substr(range().Begin, range().End - range().Begin);
  }

  /// Named or not.
  NodeRange<false> children() const;
  /// This node and all below it, in source order.
  NodeRange<true> subtree() const;
  /// The first child in field F, or no node.
  Node child(Field F) const;
  /// The named child at Index, or no node.
  Node named(unsigned Index) const;

private:
  static constexpr NodeData None{};
  const NodeData *Data = &None;
};

template <bool Deep> class NodeRange {
public:
  struct Iterator {
    const NodeData *At;
    Node operator*() const { return Node(At); }
    Iterator &operator++() {
      At += Deep ? 1 : At->Size;
      return *this;
    }
    bool operator==(const Iterator &) const = default;
  };

  NodeRange(const NodeData *First, const NodeData *Last)
      : First(First), Last(Last) {}
  Iterator begin() const { return {First}; }
  Iterator end() const { return {Last}; }
  bool empty() const { return First == Last; }

private:
  const NodeData *First, *Last;
};

inline NodeRange<false> Node::children() const {
  return {Data + 1, Data + Data->Size};
}
inline NodeRange<true> Node::subtree() const {
  return {Data, Data + Data->Size};
}

inline Node Node::child(Field F) const {
  for (Node Child : children())
    if (Child.field() == F)
      return Child;
  return {};
}

inline Node Node::named(unsigned Index) const {
  for (Node Child : children())
    if (Child.isNamed() && Index-- == 0)
      return Child;
  return {};
}

/// One parse. Comments and other extras are left out of its nodes; errors stay.
class Tree {
public:
  Node root() const { return Node(Nodes.data()); }
  /// The number of levels. Nothing here recurses: a walker that does must check
  /// this against a limit of its own first.
  unsigned depth() const { return Depth; }
  const TSTree *handle() const { return Handle.get(); }

private:
  friend class Parser;
  struct Free {
    void operator()(TSTree *T) const;
  };

  explicit Tree(TSTree *Parsed);

  std::unique_ptr<TSTree, Free> Handle;
  std::vector<NodeData> Nodes;
  unsigned Depth = 0;
};

/// Reusable, by one thread at a time.
class Parser {
public:
  explicit Parser(Grammar G);

  /// Text is UTF-8 and shorter than 4 GiB. Any text gives a tree.
  Tree parse(std::string_view Text);
  /// Parses Part as if it were the whole file. Ranges still refer to Text.
  Tree parse(std::string_view Text, ir::Range Part);
  /// Gives up at the first error, since recovery can take quadratic time.
  std::optional<Tree> parseStrictly(std::string_view Text);

private:
  struct Free {
    void operator()(TSParser *P) const;
  };

  std::unique_ptr<TSParser, Free> Handle;
};

} // namespace seamscan::syntax

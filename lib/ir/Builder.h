// Builds a Module from the leaves up. Front ends make nodes in any order, and
// `finish` lays out those that the root reaches.

#pragma once

#include "lib/ir/Module.h"

#include <initializer_list>
#include <span>

namespace seamscan::ir {

/// No finished tree is deeper, so that passes over the IR may recurse.
constexpr unsigned MaxDepth = 2000;

class Builder {
public:
  /// A node under construction. The default is the Empty node. A draft may be
  /// the child of several nodes; each gets a copy.
  struct Draft {
    uint32_t Id = 0;
    explicit operator bool() const { return Id != 0; }
  };

  Builder();

  Draft add(Kind K, Range Source, std::span<const Draft> Children,
            std::string_view Name = {}, Op O = Op::None, uint16_t Flags = 0);
  Draft add(Kind K, Range Source, std::initializer_list<Draft> Children = {},
            std::string_view Name = {}, Op O = Op::None, uint16_t Flags = 0) {
    return add(K, Source, std::span(Children.begin(), Children.size()), Name, O,
               Flags);
  }

  /// For amending a draft's operator, flags or range. Valid until the next add.
  NodeData &data(Draft D) { return Drafts[D.Id].Data; }
  /// Valid until the next add.
  std::string_view name(Draft D) const;
  /// Valid until the next add.
  std::span<const Draft> children(Draft D) const;

  /// Fills M's nodes, texts and lines from Root, a Block, and the file's text.
  /// A subtree below MaxDepth becomes Unknown and is listed in M's problems.
  void finish(Draft Root, std::string_view Source, Module &M) &&;

private:
  struct Entry {
    NodeData Data;
    uint32_t FirstChild = 0;
    uint32_t ChildCount = 0;
  };

  Symbol intern(std::string_view Name);
  std::string_view text(Symbol S) const;
  void growTable();
  void layOut(Draft D, unsigned Depth, Module &M) const;

  std::vector<Entry> Drafts;
  std::vector<Draft> Edges;
  std::string Text;
  std::vector<uint32_t> TextStarts{0, 0};
  /// Open addressing over symbols; 0 is a free slot.
  std::vector<Symbol> Table;
};

} // namespace seamscan::ir

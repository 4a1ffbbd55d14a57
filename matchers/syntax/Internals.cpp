// The one file that reads tree-sitter's private structures, whose version the
// build pins. SyntaxTests holds both parts against the public interface.

#include "matchers/syntax/Tree.h"

#include <lib/src/language.h>
#include <lib/src/tree.h>

namespace seamscan::syntax {
namespace {

constexpr uint32_t HiddenParent = UINT32_MAX;

/// A subtree whose children are being copied.
struct OpenSubtree {
  const Subtree *Next, *End;
  const TSSymbol *Aliases;
  const TSFieldMapEntry *Fields, *FieldsEnd;
  /// Counts the children that are not extras, as aliases and fields do.
  uint32_t Rank;
  /// Its index among the copies, or HiddenParent for a rule that makes no node.
  uint32_t Copy;
  /// The children of a hidden rule stand in its field.
  Field Inherited;

  Field fieldOfNext() const {
    for (const TSFieldMapEntry *F = Fields; F != FieldsEnd; ++F)
      if (!F->inherited && F->child_index == Rank)
        return F->field_id;
    return Inherited;
  }
};

} // namespace

// tree-sitter's cursor gives the same nodes, but searches for each one's field
// and adds up rows and columns: that took a quarter of the front end's time.
Tree::Tree(TSTree *Parsed) : Handle(Parsed) {
  const TSLanguage *Language = Parsed->language;
  Nodes.reserve(ts_subtree_visible_descendant_count(Parsed->root) + 1);
  std::vector<OpenSubtree> Open{
      {.Next = &Parsed->root, .End = &Parsed->root + 1, .Copy = HiddenParent}};
  uint32_t Offset = 0;
  unsigned Level = 0;
  while (!Open.empty()) {
    OpenSubtree &Parent = Open.back();
    if (Parent.Next == Parent.End) {
      if (Parent.Copy != HiddenParent) {
        Nodes[Parent.Copy].Size = Nodes.size() - Parent.Copy;
        --Level;
      }
      Open.pop_back();
      continue;
    }

    Subtree Child = *Parent.Next++;
    bool Extra = ts_subtree_extra(Child);
    TSSymbol Alias = !Extra && Parent.Aliases ? Parent.Aliases[Parent.Rank] : 0;
    TSSymbol Symbol = Alias != 0 ? Alias : ts_subtree_symbol(Child);
    Field F = Extra ? 0 : Parent.fieldOfNext();
    Parent.Rank += Extra ? 0 : 1;

    bool Shown = Alias != 0 || ts_subtree_visible(Child) || Nodes.empty();
    bool Dropped = Shown && Extra && Symbol != ErrorType;
    uint32_t End = Offset + ts_subtree_total_bytes(Child);
    uint32_t Copy = HiddenParent;
    if (Shown && !Dropped) {
      Copy = Nodes.size();
      Nodes.push_back(
          {.T = ts_language_public_symbol(Language, Symbol),
           .F = F,
           .Named = Alias != 0 ? Language->symbol_metadata[Alias].named
                               : ts_subtree_named(Child),
           .Missing = ts_subtree_missing(Child),
           .HasError = Symbol == ErrorType || ts_subtree_error_cost(Child) > 0,
           .Source = {Offset + ts_subtree_padding(Child).bytes, End}});
      Depth = std::max(Depth, Level + 1);
    }
    if (Dropped || ts_subtree_child_count(Child) == 0) {
      Offset = End;
      continue;
    }

    OpenSubtree &Opened = Open.emplace_back();
    Opened.Next = ts_subtree_children(Child);
    Opened.End = Opened.Next + Child.ptr->child_count;
    Opened.Aliases =
        ts_language_alias_sequence(Language, Child.ptr->production_id);
    ts_language_field_map(Language, Child.ptr->production_id, &Opened.Fields,
                          &Opened.FieldsEnd);
    Opened.Copy = Copy;
    Opened.Inherited = Shown ? 0 : F;
    Level += Shown ? 1 : 0;
  }
}

ExpandedGrammar::ExpandedGrammar(const TSLanguage *Packed)
    : Table(size_t{Packed->state_count} * Packed->symbol_count),
      Language(std::make_unique<TSLanguage>(*Packed)) {
  for (uint32_t State = 0; State < Packed->state_count; ++State)
    for (LookaheadIterator At = ts_language_lookaheads(Packed, State);
         ts_lookahead_iterator__next(&At);)
      Table[size_t{State} * Packed->symbol_count + At.symbol] = At.table_value;
  Language->parse_table = Table.data();
  Language->large_state_count = Packed->state_count;
}

ExpandedGrammar::~ExpandedGrammar() = default;

} // namespace seamscan::syntax

#include "matchers/syntax/Tree.h"

#include <tree_sitter/api.h>

namespace seamscan::syntax {
namespace {

class Cursor {
public:
  explicit Cursor(TSNode Root) : Handle(ts_tree_cursor_new(Root)) {}
  Cursor(const Cursor &) = delete;
  Cursor &operator=(const Cursor &) = delete;
  ~Cursor() { ts_tree_cursor_delete(&Handle); }

  TSNode node() const { return ts_tree_cursor_current_node(&Handle); }
  Field field() const { return ts_tree_cursor_current_field_id(&Handle); }
  bool toFirstChild() { return ts_tree_cursor_goto_first_child(&Handle); }
  bool toNextSibling() { return ts_tree_cursor_goto_next_sibling(&Handle); }
  bool toParent() { return ts_tree_cursor_goto_parent(&Handle); }

private:
  TSTreeCursor Handle;
};

} // namespace

Type Grammar::type(std::string_view Name) const {
  return ts_language_symbol_for_name(Language, Name.data(), Name.size(), true);
}

Type Grammar::token(std::string_view Text) const {
  return ts_language_symbol_for_name(Language, Text.data(), Text.size(), false);
}

Field Grammar::field(std::string_view Name) const {
  return ts_language_field_id_for_name(Language, Name.data(), Name.size());
}

unsigned Grammar::typeCount() const {
  return ts_language_symbol_count(Language);
}

std::string_view Grammar::name(Type T) const {
  const char *Name = ts_language_symbol_name(Language, T);
  return Name ? Name : "";
}

void Tree::Free::operator()(TSTree *T) const { ts_tree_delete(T); }

Tree::Tree(TSTree *Parsed) : Handle(Parsed) {
  TSNode Root = ts_tree_root_node(Parsed);
  Nodes.reserve(ts_node_descendant_count(Root));
  std::vector<uint32_t> Open;
  Cursor At(Root);
  for (;;) {
    TSNode N = At.node();
    Type T = ts_node_symbol(N);
    if (T == ErrorType || !ts_node_is_extra(N)) {
      // Where the parent is sound, so is the child.
      bool HasError = (Open.empty() || Nodes[Open.back()].HasError) &&
                      (T == ErrorType || ts_node_has_error(N));
      Nodes.push_back({.T = T,
                       .F = At.field(),
                       .Named = ts_node_is_named(N),
                       .Missing = HasError && ts_node_is_missing(N),
                       .HasError = HasError,
                       .Source = {ts_node_start_byte(N), ts_node_end_byte(N)}});
      Depth = std::max<unsigned>(Depth, Open.size() + 1);
      if (At.toFirstChild()) {
        Open.push_back(Nodes.size() - 1);
        continue;
      }
    }
    while (!At.toNextSibling()) {
      if (!At.toParent())
        return;
      Nodes[Open.back()].Size = Nodes.size() - Open.back();
      Open.pop_back();
    }
  }
}

void Parser::Free::operator()(TSParser *P) const { ts_parser_delete(P); }

Parser::Parser(Grammar G) : Handle(ts_parser_new()) {
  ts_parser_set_language(Handle.get(), G.language());
}

Tree Parser::parse(std::string_view Text) {
  return parse(Text, {0, static_cast<uint32_t>(Text.size())});
}

Tree Parser::parse(std::string_view Text, ir::Range Part) {
  // Nothing reads rows and columns, so they may count from the part's start.
  TSRange Included{{0, 0}, {UINT32_MAX, UINT32_MAX}, Part.Begin, UINT32_MAX};
  ts_parser_set_included_ranges(Handle.get(), &Included, 1);
  Text = Text.substr(0, Part.End);
  return Tree(
      ts_parser_parse_string(Handle.get(), nullptr, Text.data(), Text.size()));
}

std::optional<Tree> Parser::parseStrictly(std::string_view Text) {
  auto Read = [](void *Payload, uint32_t Offset, TSPoint, uint32_t *Size) {
    std::string_view Rest = *static_cast<std::string_view *>(Payload);
    Rest.remove_prefix(std::min<size_t>(Offset, Rest.size()));
    *Size = Rest.size();
    return Rest.data();
  };
  auto Stops = [](TSParseState *State) { return State->has_error; };
  ts_parser_set_included_ranges(Handle.get(), nullptr, 0);
  std::unique_ptr<TSTree, Tree::Free> Parsed(ts_parser_parse_with_options(
      Handle.get(), nullptr, {&Text, Read, TSInputEncodingUTF8, nullptr},
      {nullptr, Stops}));
  if (Parsed && !ts_node_has_error(ts_tree_root_node(Parsed.get())))
    return Tree(Parsed.release());
  // Otherwise the next parse would resume this one.
  ts_parser_reset(Handle.get());
  return std::nullopt;
}

} // namespace seamscan::syntax

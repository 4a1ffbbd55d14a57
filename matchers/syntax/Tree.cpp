#include "matchers/syntax/Tree.h"

#include <tree_sitter/api.h>

namespace seamscan::syntax {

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

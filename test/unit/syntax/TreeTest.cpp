// Internals.cpp must give just what tree-sitter's public interface would.

#include "matchers/syntax/Tree.h"

#include <gtest/gtest.h>
#include <random>
#include <tree_sitter/api.h>

extern "C" const TSLanguage *tree_sitter_python();
extern "C" const TSLanguage *tree_sitter_cuda();

namespace seamscan::syntax {
namespace {

std::string head(std::initializer_list<uint32_t> Values) {
  std::string Text = "(";
  for (uint32_t Value : Values)
    Text += std::to_string(Value) + " ";
  return Text;
}

std::string printCopy(Node N) {
  std::string Text = head({N.type(), N.field(), N.isNamed(), N.isMissing(),
                           N.hasError(), N.range().Begin, N.range().End});
  for (Node Child : N.children())
    Text += printCopy(Child);
  return Text + ")";
}

std::string printOriginal(TSTreeCursor &At) {
  TSNode N = ts_tree_cursor_current_node(&At);
  if (ts_node_is_extra(N) && !ts_node_is_error(N))
    return "";
  std::string Text =
      head({ts_node_symbol(N), ts_tree_cursor_current_field_id(&At),
            ts_node_is_named(N), ts_node_is_missing(N),
            ts_node_has_error(N) || ts_node_is_error(N), ts_node_start_byte(N),
            ts_node_end_byte(N)});
  if (ts_tree_cursor_goto_first_child(&At)) {
    do
      Text += printOriginal(At);
    while (ts_tree_cursor_goto_next_sibling(&At));
    ts_tree_cursor_goto_parent(&At);
  }
  return Text + ")";
}

/// Compares Sample, and then copies of it with more and more damage.
void expectSameTrees(const TSLanguage *Language, const std::string &Sample) {
  ExpandedGrammar Expanded(Language);
  Parser Fast(Expanded.grammar()), Plain{Grammar(Language)};
  std::mt19937 Random(1);
  for (unsigned Round = 0; Round < 200; ++Round) {
    std::string Text = Sample;
    for (unsigned Cuts = 0; Cuts < Round % 5; ++Cuts) {
      size_t At = Random() % Text.size();
      Text.replace(At, Random() % 4, Round % 2 != 0 ? "" : "$(");
    }
    Tree Original = Plain.parse(Text);
    TSTreeCursor At = ts_tree_cursor_new(ts_tree_root_node(Original.handle()));
    EXPECT_EQ(printCopy(Fast.parse(Text).root()), printOriginal(At)) << Text;
    ts_tree_cursor_delete(&At);
  }
}

TEST(Syntax, PythonTreesAreTreeSitters) {
  expectSameTrees(tree_sitter_python(), R"(
# remark
@jit(fast=True)
def f(a, *b, c: int = 2) -> T:  # remark
    for i, (p, q) in zip(a, b):
        if p not in q and \
           q is not None: yield f"{p!r:>{c}}"
        elif x := [k for k in p if k]: print(a[1:, ...].b)
    with g() as h: del h
    match a:
        case [1, *rest]: pass
)");
}

TEST(Syntax, CudaTreesAreTreeSitters) {
  expectSameTrees(tree_sitter_cuda(), R"(
#define N 8 /* remark */
template <class T> __global__ void k(const T *a, int n) {
#ifdef GPU
  for (int i = 0; i < n; ++i) a[i] += std::max<T>(1, n ? 2 : 3); // remark
#endif
}
void f() { k<<<1, N>>>(p, [&](auto x) { return x->y; }); }
)");
}

} // namespace
} // namespace seamscan::syntax

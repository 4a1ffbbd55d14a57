#include "matchers/fallback/Lowering.h"

#include <algorithm>

namespace seamscan::fallback {
namespace {

/// The ranges of all functions below Roots, lambdas and methods included.
std::vector<ir::Range> functionRanges(ir::Builder &B, Drafts Pending) {
  std::vector<ir::Range> Ranges;
  while (!Pending.empty()) {
    Draft D = Pending.back();
    Pending.pop_back();
    if (B.data(D).K == Kind::Function)
      Ranges.push_back(B.data(D).Source);
    else
      Pending.insert(Pending.end(), B.children(D).begin(), B.children(D).end());
  }
  std::sort(Ranges.begin(), Ranges.end(),
            [](ir::Range A, ir::Range B) { return A.Begin < B.Begin; });
  return Ranges;
}

/// Adds the functions that only Clang saw, such as those that a macro defines.
void addUnplaced(Session &S, Drafts &Top) {
  std::vector<ir::Range> Placed = functionRanges(S.B, Top);
  for (auto [Offset, Function] : S.Known.Definitions) {
    auto Next = std::partition_point(
        Placed.begin(), Placed.end(),
        [At = Offset](ir::Range R) { return R.Begin <= At; });
    if (Next == Placed.begin() || std::prev(Next)->End <= Offset)
      Top.push_back(Function);
  }
}

/// A loop outside every function must not pass as "nothing found".
void reportLostLoop(Session &S, const Drafts &Top) {
  std::vector<ir::Range> Placed = functionRanges(S.B, Top);
  auto Size = static_cast<uint32_t>(S.File.source().size());
  Placed.push_back({Size, Size});
  uint32_t Covered = 0;
  for (ir::Range Next : Placed) {
    for (uint32_t I = S.File.indexAt(Covered), End = S.File.indexAt(Next.Begin);
         I < End; ++I) {
      if (isOneOf(S.File[I], {"for", "while"}) && S.File[I + 1] == "(")
        return S.Problems.push_back(
            {S.File.token(I).Begin, "a loop stands outside any function"});
    }
    Covered = std::max(Covered, Next.End);
  }
}

} // namespace

void lower(const Code &C, const std::vector<Item> &Items, Resolved Known,
           ir::Builder B, ir::Module &M) {
  Session S{C, B, Known, M.Problems};
  Drafts Top;
  for (const Item &I : Items)
    lowerItem(S, C, I, Top);
  addUnplaced(S, Top);
  reportLostLoop(S, Top);
  for (const Directive &D : C.directives())
    lowerDirective(S, D, Top);
  std::sort(Top.begin(), Top.end(), [&](Draft X, Draft Y) {
    return std::pair(B.data(X).Source.Begin, X.Id) <
           std::pair(B.data(Y).Source.Begin, Y.Id);
  });
  Draft Root =
      B.add(Kind::Block, {0, static_cast<uint32_t>(C.source().size())}, Top);
  std::move(B).finish(Root, C.source(), M);
}

} // namespace seamscan::fallback

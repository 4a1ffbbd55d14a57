#include "matchers/python/Chains.h"

#include "llvm/ADT/STLExtras.h"

namespace seamscan::python {
namespace {

constexpr auto NameSize = static_cast<uint32_t>(AnyName.size());
constexpr uint32_t LinkSize = NameSize + 1;
/// Restoring takes time in the square of the chains.
constexpr size_t LongestLine = 2000;

/// Whether a dotted name means an attribute wherever it follows Word.
bool takesExpressions(std::string_view Word) {
  return !llvm::is_contained({"import", "from", "global", "nonlocal", "lambda",
                              "as", "type", "print", "exec", "match", "await"},
                             Word);
}

void appendChain(const syntax::NodeData &Name, unsigned Attributes,
                 const Vocabulary &V, std::vector<syntax::NodeData> &Out) {
  auto EndOf = [&](unsigned Links) {
    return Name.Source.Begin + NameSize + Links * LinkSize;
  };
  for (unsigned Links = Attributes + 1; Links-- > 0;)
    Out.push_back({.T = Links > 0 ? V.AttributeType : Name.T,
                   .F = Links == Attributes ? Name.F : V.Object,
                   .Named = true,
                   .Size = 1 + 3 * Links,
                   .Source = {Name.Source.Begin, EndOf(Links)}});
  for (unsigned Links = 0; Links < Attributes; ++Links) {
    Out.push_back({.T = V.Dot, .Source = {EndOf(Links), EndOf(Links) + 1}});
    Out.push_back({.T = Name.T,
                   .F = V.Attribute,
                   .Named = true,
                   .Source = {EndOf(Links) + 1, EndOf(Links + 1)}});
  }
}

} // namespace

Chains::Chains(std::string_view Code, Head H) {
  if (Code.size() > LongestLine ||
      !llvm::is_contained({Head::Simple, Head::If, Head::Elif, Head::Loop}, H))
    return;
  while (!Code.empty()) {
    std::string_view Word = firstWord(Code);
    if (Word.size() > 1 && Word != AnyName && !takesExpressions(Word)) {
      Cuts.clear();
      return;
    }
    bool Starts = Word == AnyName && !Short.ends_with('.');
    size_t Size = std::max<size_t>(Word.size(), 1);
    Short += Code.substr(0, Size);
    Code.remove_prefix(Size);
    unsigned Attributes = 0;
    for (; Starts && Code.starts_with('.') &&
           firstWord(Code.substr(1)) == AnyName;
         ++Attributes)
      Code.remove_prefix(LinkSize);
    if (Attributes > 0)
      Cuts.push_back({static_cast<uint32_t>(Short.size()), Attributes});
    Longest = std::max(Longest, Attributes);
  }
}

std::vector<syntax::NodeData>
Chains::restore(std::span<const syntax::NodeData> Nodes,
                const Vocabulary &V) const {
  auto CutBefore = [&](uint32_t Offset) {
    unsigned Attributes = 0;
    for (const Cut &C : Cuts)
      Attributes += C.End <= Offset ? C.Attributes : 0;
    return Attributes;
  };
  std::vector<syntax::NodeData> Whole;
  Whole.reserve(Nodes.size() + 3 * size_t{CutBefore(UINT32_MAX)});
  size_t Restored = 0;
  for (syntax::NodeData N : Nodes) {
    unsigned Before = CutBefore(N.Source.Begin),
             Within = CutBefore(N.Source.End) - Before;
    N.Source = {N.Source.Begin + Before * LinkSize,
                N.Source.End + (Before + Within) * LinkSize};
    if (Within > 0 &&
        (N.T == V.Annotation || N.F == V.Name || N.F == V.Attribute ||
         (N.Size == 1 && N.T != V.Identifier)))
      return {};
    if (Within > 0 && N.Size == 1) {
      appendChain(N, Within, V, Whole);
      ++Restored;
    } else {
      N.Size += 3 * Within;
      Whole.push_back(N);
    }
  }
  if (Restored != Cuts.size())
    Whole.clear();
  return Whole;
}

} // namespace seamscan::python

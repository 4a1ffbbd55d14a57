#include "lib/ir/Builder.h"

#include <functional>

namespace seamscan::ir {

Builder::Builder() : Drafts(1), Table(256) {}

std::string_view Builder::text(Symbol S) const {
  return {Text.data() + TextStarts[S], TextStarts[S + 1] - TextStarts[S]};
}

void Builder::growTable() {
  Table.assign(Table.size() * 4, 0);
  for (Symbol S = 1; S + 1 < TextStarts.size(); ++S) {
    size_t Slot = std::hash<std::string_view>()(text(S));
    while (Table[Slot & (Table.size() - 1)] != 0)
      ++Slot;
    Table[Slot & (Table.size() - 1)] = S;
  }
}

Symbol Builder::intern(std::string_view Name) {
  if (Name.empty())
    return 0;
  if (TextStarts.size() * 2 > Table.size())
    growTable();
  for (size_t Slot = std::hash<std::string_view>()(Name);; ++Slot) {
    Symbol &S = Table[Slot & (Table.size() - 1)];
    if (S == 0) {
      S = static_cast<Symbol>(TextStarts.size() - 1);
      Text.append(Name);
      TextStarts.push_back(static_cast<uint32_t>(Text.size()));
      return S;
    }
    if (text(S) == Name)
      return S;
  }
}

Builder::Draft Builder::add(Kind K, Range Source,
                            std::span<const Draft> Children,
                            std::string_view Name, Op O, uint16_t Flags) {
  Drafts.push_back({{K, O, Flags, 1, intern(Name), Source},
                    static_cast<uint32_t>(Edges.size()),
                    static_cast<uint32_t>(Children.size())});
  // Children may be a view of Edges itself, which growing would move.
  if (Edges.size() + Children.size() > Edges.capacity()) {
    std::vector<Draft> Grown;
    Grown.reserve(2 * (Edges.size() + Children.size()));
    Grown.assign(Edges.begin(), Edges.end());
    Grown.insert(Grown.end(), Children.begin(), Children.end());
    Edges = std::move(Grown);
  } else {
    for (Draft Child : Children)
      Edges.push_back(Child);
  }
  return {static_cast<uint32_t>(Drafts.size() - 1)};
}

std::string_view Builder::name(Draft D) const {
  return text(Drafts[D.Id].Data.Name);
}

std::span<const Builder::Draft> Builder::children(Draft D) const {
  return std::span(Edges).subspan(Drafts[D.Id].FirstChild,
                                  Drafts[D.Id].ChildCount);
}

void Builder::layOut(Draft D, unsigned Depth, Module &M) const {
  size_t At = M.Nodes.size();
  const NodeData &Data = Drafts[D.Id].Data;
  if (Depth == MaxDepth && !children(D).empty()) {
    M.Nodes.push_back({.K = Kind::Unknown, .Source = Data.Source});
    M.Problems.push_back({Data.Source.Begin, "nested too deeply"});
    return;
  }
  M.Nodes.push_back(Data);
  for (Draft Child : children(D))
    layOut(Child, Depth + 1, M);
  M.Nodes[At].Size = static_cast<uint32_t>(M.Nodes.size() - At);
}

void Builder::finish(Draft Root, std::string_view Source, Module &M) && {
  M.Nodes.clear();
  M.Nodes.reserve(Edges.size() + 1);
  layOut(Root, 0, M);
  M.Text = std::move(Text);
  M.TextStarts = std::move(TextStarts);
  M.LineStarts = {0};
  for (size_t I = 0; I < Source.size(); ++I) {
    bool EndsLine = Source[I] == '\n' ||
                    (Source[I] == '\r' && Source.substr(I + 1, 1) != "\n");
    if (EndsLine)
      M.LineStarts.push_back(static_cast<uint32_t>(I + 1));
  }
}

} // namespace seamscan::ir

#include "lib/store/Serialize.h"

#include "lib/ir/Builder.h"

namespace seamscan::store {
namespace {

// A node's first number holds its kind, and says which fields follow. Kinds
// below 64 and the commonest bit fit one byte together.
constexpr uint32_t HasChildren = 1 << 0;
constexpr unsigned KindShift = 1;
constexpr uint32_t KindMask = 63;
constexpr uint32_t HasDetail = 1 << 7;
constexpr auto LastKind = static_cast<uint32_t>(ir::Kind::Comprehension);
constexpr auto LastOp = static_cast<uint32_t>(ir::Op::AddressOf);
static_assert(LastKind <= KindMask);

/// Small differences of either sign become small numbers.
uint32_t zigzag(uint32_t Difference) {
  return (Difference << 1) ^ (0 - (Difference >> 31));
}
uint32_t unzigzag(uint32_t Value) { return (Value >> 1) ^ (0 - (Value & 1)); }

void writeAscending(Writer &Out, const std::vector<uint32_t> &Values) {
  Out.number(Values.size());
  uint32_t Last = 0;
  for (uint32_t Value : Values)
    Out.number(Value - std::exchange(Last, Value));
}

std::vector<uint32_t> readAscending(Reader &In) {
  std::vector<uint32_t> Values(In.count());
  uint32_t Last = 0;
  for (uint32_t &Value : Values)
    Value = Last += In.upTo(UINT32_MAX - Last);
  return Values;
}

void writeNodes(Writer &Out, const std::vector<ir::NodeData> &Nodes) {
  Out.number(Nodes.size());
  uint32_t Begin = 0;
  for (const ir::NodeData &N : Nodes) {
    bool Detailed = N.O != ir::Op::None || N.Flags != 0;
    Out.number(static_cast<uint32_t>(N.K) << KindShift |
               (N.Size > 1 ? HasChildren : 0) | (Detailed ? HasDetail : 0));
    if (N.Size > 1)
      Out.number(N.Size - 1);
    if (Detailed) {
      Out.number(static_cast<uint32_t>(N.O));
      Out.number(N.Flags);
    }
    Out.number(N.Name);
    Out.number(zigzag(N.Source.Begin - Begin));
    Out.number(N.Source.End - N.Source.Begin);
    Begin = N.Source.Begin;
  }
}

std::vector<ir::NodeData> readNodes(Reader &In, uint32_t LastSymbol) {
  uint32_t Count = In.count();
  std::vector<ir::NodeData> Nodes;
  Nodes.reserve(Count);
  // Where each subtree that is still open ends, the whole module's first.
  std::vector<uint32_t> Ends{Count};
  uint32_t Begin = 0;
  for (uint32_t Id = 0; Id < Count && !In.failed(); ++Id) {
    while (Ends.back() == Id)
      Ends.pop_back();
    ir::NodeData &N = Nodes.emplace_back();
    uint32_t Head = In.upTo(UINT8_MAX);
    uint32_t Kind = Head >> KindShift & KindMask;
    N.K = static_cast<ir::Kind>(Kind);
    if ((Head & HasChildren) != 0) {
      N.Size += In.upTo(Ends.back() - Id - 1);
      Ends.push_back(Id + N.Size);
    }
    if ((Head & HasDetail) != 0) {
      N.O = static_cast<ir::Op>(In.upTo(LastOp));
      N.Flags = static_cast<uint16_t>(In.upTo(UINT16_MAX));
    }
    N.Name = In.upTo(LastSymbol);
    N.Source.Begin = Begin += unzigzag(In.upTo(UINT32_MAX));
    N.Source.End = Begin + In.upTo(UINT32_MAX);
    if (Kind > LastKind || Ends.size() > ir::MaxDepth + 1)
      In.fail();
  }
  if (Nodes.empty() || Nodes.front().Size != Count)
    In.fail();
  return Nodes;
}

} // namespace

void writeModule(Writer &Out, const ir::Module &M) {
  Out.number(static_cast<uint32_t>(M.Lang));
  Out.text(M.Text);
  writeAscending(Out, M.TextStarts);
  writeAscending(Out, M.LineStarts);
  writeAscending(Out, M.CellStarts);
  writeNodes(Out, M.Nodes);
  Out.number(M.Marks.size());
  for (const ir::Mark &Mark : M.Marks) {
    Out.text(Mark.Rule);
    Out.number(Mark.Source.Begin);
    Out.number(Mark.Source.End);
  }
  Out.number(M.Problems.size());
  for (const ir::Problem &Problem : M.Problems) {
    Out.number(Problem.Offset);
    Out.text(Problem.Reason);
  }
  Out.number(M.Suppressions.size());
  for (const ir::Suppression &S : M.Suppressions) {
    for (uint32_t Number :
         {S.Source.Begin, S.Source.End, S.FirstLine, S.LastLine})
      Out.number(Number);
    Out.text(S.Checks);
    Out.number(S.IsNolint);
  }
}

ir::Module readModule(Reader &In) {
  ir::Module M;
  M.Lang = static_cast<ir::Language>(
      In.upTo(static_cast<uint32_t>(ir::Language::Cuda)));
  M.Text = In.text();
  M.TextStarts = readAscending(In);
  M.LineStarts = readAscending(In);
  M.CellStarts = readAscending(In);
  if (M.TextStarts.size() < 2 || M.TextStarts.back() != M.Text.size() ||
      M.LineStarts.empty() || M.LineStarts.front() != 0) {
    In.fail();
    return {};
  }
  M.Nodes = readNodes(In, static_cast<uint32_t>(M.TextStarts.size() - 2));
  M.Marks.resize(In.count());
  for (ir::Mark &Mark : M.Marks)
    Mark = {std::string(In.text()), {In.upTo(UINT32_MAX), In.upTo(UINT32_MAX)}};
  M.Problems.resize(In.count());
  for (ir::Problem &Problem : M.Problems)
    Problem = {In.upTo(UINT32_MAX), std::string(In.text())};
  M.Suppressions.resize(In.count());
  for (ir::Suppression &S : M.Suppressions)
    S = {{In.upTo(UINT32_MAX), In.upTo(UINT32_MAX)},
         In.upTo(UINT32_MAX),
         In.upTo(UINT32_MAX),
         std::string(In.text()),
         In.upTo(1) != 0};
  return M;
}

} // namespace seamscan::store

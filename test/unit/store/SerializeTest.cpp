#include "lib/store/Serialize.h"

#include "lib/ir/Builder.h"

#include <gtest/gtest.h>
#include <random>

namespace seamscan::store {
namespace {

ir::Module randomModule(std::mt19937 &Random) {
  auto Below = [&](uint32_t Limit) {
    return static_cast<uint32_t>(Random() % Limit);
  };
  ir::Builder Build;
  std::vector<ir::Builder::Draft> Loose;
  for (uint32_t Left = Below(200); Left > 0; --Left) {
    size_t Kept = Loose.size() - Below(std::min<size_t>(Loose.size(), 4) + 1);
    ir::Builder::Draft Node = Build.add(
        static_cast<ir::Kind>(Below(40)), {Below(1 << 24), Below(1 << 24)},
        std::span(Loose).subspan(Kept), std::string(Below(4), 'x'),
        static_cast<ir::Op>(Below(2) * Below(30)), Below(2) * Below(1 << 16));
    Loose.resize(Kept);
    Loose.push_back(Node);
  }
  ir::Module M{.Lang = static_cast<ir::Language>(Below(4))};
  ir::Builder::Draft Root = Build.add(ir::Kind::Block, {}, Loose);
  std::move(Build).finish(Root, "one\ntwo\n", M);
  M.CellStarts = {1, 1, 3};
  M.Marks = {{"rule", {Below(99), Below(99)}}};
  M.Problems = {{Below(99), "reason"}};
  return M;
}

std::string bytesOf(const ir::Module &M) {
  Writer Out;
  writeModule(Out, M);
  return Out.Bytes;
}

auto fieldsOf(const ir::NodeData &N) {
  return std::tuple(N.K, N.O, N.Flags, N.Size, N.Name, N.Source.Begin,
                    N.Source.End);
}

TEST(Serialize, KeepsEveryField) {
  for (unsigned Seed = 0; Seed < 200; ++Seed) {
    std::mt19937 Random(Seed);
    ir::Module Before = randomModule(Random);
    std::string Bytes = bytesOf(Before);
    Reader In(Bytes);
    ir::Module After = readModule(In);
    ASSERT_TRUE(In.done()) << Seed;
    ASSERT_EQ(After.Nodes.size(), Before.Nodes.size());
    for (size_t I = 0; I < After.Nodes.size(); ++I)
      ASSERT_EQ(fieldsOf(After.Nodes[I]), fieldsOf(Before.Nodes[I])) << Seed;
    EXPECT_EQ(After.Lang, Before.Lang);
    EXPECT_EQ(After.Text, Before.Text);
    EXPECT_EQ(After.TextStarts, Before.TextStarts);
    EXPECT_EQ(After.LineStarts, Before.LineStarts);
    EXPECT_EQ(After.CellStarts, Before.CellStarts);
    EXPECT_EQ(After.Marks.at(0).Rule, "rule");
    EXPECT_EQ(After.Marks.at(0).Source.End, Before.Marks[0].Source.End);
    EXPECT_EQ(After.Problems.at(0).Offset, Before.Problems[0].Offset);
  }
}

TEST(Serialize, RefusesEveryTruncation) {
  std::mt19937 Random(1);
  std::string Bytes = bytesOf(randomModule(Random));
  for (size_t Size = 0; Size < Bytes.size(); ++Size) {
    Reader In(std::string_view(Bytes).substr(0, Size));
    readModule(In);
    EXPECT_FALSE(In.done()) << Size;
  }
}

TEST(Serialize, ReadsTheDeepestTreeThatCanBeBuiltAndNoDeeper) {
  ir::Builder Build;
  ir::Builder::Draft Chain;
  for (unsigned I = 0; I < ir::MaxDepth + 10; ++I)
    Chain = Build.add(ir::Kind::Block, {}, {Chain});
  ir::Module M;
  std::move(Build).finish(Chain, "", M);
  auto Reads = [&] {
    std::string Bytes = bytesOf(M);
    Reader In(Bytes);
    readModule(In);
    return In.done();
  };
  EXPECT_TRUE(Reads());
  for (ir::NodeData &N : M.Nodes)
    ++N.Size;
  M.Nodes.emplace_back();
  EXPECT_FALSE(Reads());
}

std::string faultOf(Format F, std::string_view Sealed) {
  return llvm::toString(unseal(F, Sealed).takeError());
}

TEST(Seal, NamesWhatIsWrong) {
  std::string Sealed = seal({"shard", 1}, "pay\nload");
  EXPECT_EQ(llvm::cantFail(unseal({"shard", 1}, Sealed)), "pay\nload");
  EXPECT_EQ(faultOf({"plan", 1}, Sealed), "not a seamscan plan");
  EXPECT_EQ(faultOf({"shard", 2}, Sealed),
            "written by another version of seamscan");
  Sealed.pop_back();
  EXPECT_EQ(faultOf({"shard", 1}, Sealed), "truncated or damaged");
}

} // namespace
} // namespace seamscan::store

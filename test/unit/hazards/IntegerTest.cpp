#include "lib/hazards/Integer.h"

#include <gtest/gtest.h>
#include <random>

namespace seamscan::hazards {
namespace {

using ir::Op;

constexpr int64_t Threads = 8;
const Extents Block{Threads, 1, 1};

/// An expression as it is tracked, and as each thread of one block computes it.
struct Sample {
  Integer Known;
  std::array<int64_t, Threads> Actual{};
};

int64_t compute(Op O, int64_t A, int64_t B) {
  switch (O) {
  case Op::Add:
    return A + B;
  case Op::Mul:
    return A * B;
  case Op::Div:
    return A / B;
  case Op::Mod:
    return A % B;
  case Op::BitAnd:
    return A & B;
  case Op::Lt:
    return A < B;
  case Op::Ge:
    return A >= B;
  default:
    return A == B;
  }
}

Sample generate(std::mt19937 &Random, unsigned Depth) {
  Sample Made;
  auto Small = static_cast<int64_t>(Random() % 17);
  if (Depth == 0) {
    auto Leaf = Random() % 3;
    Made.Known = Leaf == 0   ? Integer::of(Small)
                 : Leaf == 1 ? Integer()
                             : Integer{0, 0, {1, 0, 0}};
    for (int64_t T = 0; T < Threads; ++T)
      Made.Actual[T] = Leaf == 2 ? T : Small;
    return Made;
  }
  constexpr std::array Ops{Op::Add, Op::Add,    Op::Mul, Op::Mul, Op::Div,
                           Op::Mod, Op::BitAnd, Op::Lt,  Op::Ge,  Op::Eq};
  Op O = Ops[Random() % Ops.size()];
  Sample Left = generate(Random, Depth - 1);
  Sample Right = generate(Random, Random() % Depth);
  if (O == Op::Div || O == Op::Mod) {
    Right.Known = Integer::of(Small + 1);
    Right.Actual.fill(Small + 1);
  }
  Made.Known = apply(O, Left.Known, Right.Known, Block);
  for (int64_t T = 0; T < Threads; ++T)
    Made.Actual[T] = compute(O, Left.Actual[T], Right.Actual[T]);
  return Made;
}

TEST(Integer, WhatIsKnownHoldsInEveryThread) {
  std::mt19937 Random(7);
  unsigned Remainders = 0;
  for (unsigned Trial = 0; Trial < 20'000; ++Trial) {
    Sample S = generate(Random, 1 + Trial % 3);
    for (int64_t Actual : S.Actual) {
      ASSERT_TRUE(S.Known.varies() || Actual == S.Actual[0]) << Trial;
      ASSERT_EQ(S.Known.constant().value_or(Actual), Actual) << Trial;
      ASSERT_EQ(S.Known.remainder(4).value_or(Actual % 4), Actual % 4) << Trial;
    }
    Remainders += S.Known.varies() && S.Known.remainder(4);
  }
  EXPECT_GT(Remainders, 100U);
}

} // namespace
} // namespace seamscan::hazards

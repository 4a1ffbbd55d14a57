// Real code spells its seams in more ways than rules can list. Where no pattern
// stands in a function, each of its loops and its chain of array operations is
// scored by its marks, and the best is reported if it has enough points.

#pragma once

#include "patterns/scores/Marks.h"

namespace seamscan::patterns {

enum class Card : uint8_t {
  /// Python's whole-array operations outside long loops.
  Chain,
  /// A Python loop of which no iteration is seen to need another.
  Items,
  /// A serial Python loop of whole-array operations.
  Steps,
  /// A C++ loop of which no iteration is seen to need another.
  Nest,
};

std::string_view spelling(Card C);

struct Candidate {
  Card By;
  /// Null for a chain.
  const Loop *L = nullptr;
  Marks Has;
};

/// Whether B has a finding that leaves nothing to score.
bool isSettled(const Body &B);
/// The regions of B that may be scored, the chain first and then outer loops
/// before inner. What was found by score makes no difference.
std::vector<Candidate> candidatesOf(const Body &B);

struct Score {
  int Points = 0, Needed = 0;
  /// The marks that speak for it, from the one that gives most.
  llvm::SmallVector<Mark, 8> Reasons;

  int margin() const { return Points - Needed; }
};

Score scoreOf(const Candidate &C);

} // namespace seamscan::patterns

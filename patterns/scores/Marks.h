// Counts of plain facts about a region, for the scorecards to weigh.

#pragma once

#include "patterns/Body.h"

#include <array>

namespace seamscan::patterns {

enum class Mark : uint8_t {
#define MARK(Name, Leans, Words) Name,
#include "patterns/scores/Marks.def"
};

enum class Lean : uint8_t { For, Against, Either };

struct MarkMeaning {
  std::string_view Name;
  Lean Leans;
  std::string_view Words;
};

/// In the order of Mark.
inline constexpr std::array Meanings{
#define MARK(Name, Leans, Words) MarkMeaning{#Name, Lean::Leans, Words},
#include "patterns/scores/Marks.def"
};

struct Marks {
  std::array<unsigned, Meanings.size()> Counts{};

  unsigned &operator[](Mark M) { return Counts[static_cast<size_t>(M)]; }
  unsigned operator[](Mark M) const { return Counts[static_cast<size_t>(M)]; }
  void add(Mark M, bool Holds) { (*this)[M] += Holds ? 1 : 0; }
  void raise(Mark M, size_t To) {
    (*this)[M] = std::max((*this)[M], static_cast<unsigned>(To));
  }
};

/// Whether At is in L or, if L is null, outside the function's long loops.
bool isInRegion(const Moment &At, const Loop *L);
/// The region's operations on whole arrays; for a loop, with those of its close
/// helpers.
std::vector<const Event *> passesOf(const Body &B, const Loop *L);
/// The first finding of low confidence in that region, dense algebra aside.
const Finding *weakMatchIn(const Body &B, const Loop *L);

/// Those that all of a function's regions share.
Marks marksOfFunction(const Body &B);
/// Adds those of L's text and shape; of the function's text if L is null.
void addMarksOfShape(const Body &B, const Loop *L, Marks &Into);
/// Adds those of the region's operations, values, reads and writes.
void addMarksOfWork(const Body &B, const Loop *L, Marks &Into);

} // namespace seamscan::patterns

// Sentences as clauses of tagged words. vocabulary.yaml lists the words of each
// tag and says what the tag means.

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace seamscan::gates::prose {

using Tags = __uint128_t;

// clang-format off
#define SEAMSCAN_PROSE_TAGS(X)                                                 \
  X(Gpu) X(Nvidia) X(CpuOnly) X(NoGpu) X(OtherVendor) X(Jit) X(Compiler)       \
  X(Native) X(Cache) X(Pure) X(Prebuilt) X(Dependency) X(ThirdParty) X(Path)   \
  X(Optional) X(Production) X(Actor) X(We) X(This) X(Not) X(Only) X(Yes)       \
  X(Ban) X(SoftBan) X(Allow) X(Enable) X(Must) X(May) X(Can) X(Will) X(Verb)   \
  X(Adopt) X(Use) X(Have) X(Need) X(Final) X(Rule) X(Even) X(Aside)            \
  X(Condition) X(Doubt) X(Retract) X(Elsewhere) X(Part) X(Base) X(And)         \
  X(Build) X(RunTime) X(Write) X(Store) X(Would) X(Occur) X(Be)      \
  X(By) X(To) X(The) X(Without) X(Plain) X(Unknown) X(Comma) X(Colon) X(Stop)  \
  X(Our) X(Open) X(Close)
// clang-format on

namespace tag {
#define SEAMSCAN_BIT(Name) Name##Bit,
enum : uint8_t { SEAMSCAN_PROSE_TAGS(SEAMSCAN_BIT) };
#undef SEAMSCAN_BIT
#define SEAMSCAN_MASK(Name) constexpr Tags Name = Tags{1} << Name##Bit;
SEAMSCAN_PROSE_TAGS(SEAMSCAN_MASK)
#undef SEAMSCAN_MASK

constexpr Tags Obligations = Jit | Compiler | Native | Cache | ThirdParty;
constexpr Tags Topics = Gpu | CpuOnly | Obligations | Pure | Prebuilt;
} // namespace tag

struct Token {
  /// In lower case. Empty for punctuation, code and quotations.
  std::string Text;
  Tags Is = 0;
  bool Capital = false;
};

/// A phrase that the vocabulary knows is one token.
std::vector<Token> readWords(std::string_view Sentence);

struct Clause {
  /// The tags of each word that carries the claim, in order.
  std::vector<Tags> Words;
  /// Their union.
  Tags Core = 0;
  /// The tags of what follows "provided that" or "if".
  Tags Proviso = 0;

  bool has(Tags Any) const { return (Core & Any) != 0; }
  unsigned count(Tags Any) const;
  /// The index of the first word from Begin on with one of Any, else the number
  /// of words.
  size_t find(Tags Any, size_t Begin = 0) const;
  /// None where there is no such word.
  Tags at(size_t Index) const {
    return Index < Words.size() ? Words[Index] : 0;
  }
  /// The tags of the words from Begin up to End.
  Tags between(size_t Begin, size_t End) const;
};

struct Parsed {
  std::vector<Clause> Clauses;
  /// The tags of every word, but of "even if it would..." only Even.
  Tags All = 0;
  Tags First = 0;

  bool has(Tags Any) const { return (All & Any) != 0; }
};

Parsed parseSentence(std::string_view Text);

} // namespace seamscan::gates::prose

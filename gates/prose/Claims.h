// What a sentence would state, were nothing around it in doubt.

#pragma once

#include "gates/prose/Prose.h"
#include "gates/prose/Words.h"

namespace seamscan::gates::prose {

enum class Stance : uint8_t {
  None,
  /// "has no", "does not use", "out of scope": a policy only if called final.
  Lacks,
  Forbids,
  Allows,
};

Stance stanceOf(const Clause &C);

/// Whether C's topic is the one that acts, as in "CUDA code must not throw".
/// Such a rule takes the topic for granted.
bool topicActs(const Clause &C);

struct Claim {
  Says What;
  /// Whether the clause's own words leave no doubt.
  bool Clean;
  /// Whether it only describes, and needs a word such as "by design".
  bool Describes = false;
};

struct Setting {
  /// The tags of the sentence's paragraph and of the headings above it.
  Tags Near = 0;
  /// The paragraph accepts "it" or "the dependency".
  bool Accepts = false;
};

/// Asked is the question that Own answers, if any.
std::vector<Claim> claimsOf(const Parsed &Own, const Parsed &Asked,
                            Setting Around);

} // namespace seamscan::gates::prose

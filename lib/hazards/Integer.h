// What is known of an integer across the threads of one block.

#pragma once

#include "lib/ir/Kinds.h"

#include <array>
#include <optional>

namespace seamscan::hazards {

/// The size of a block or grid along x, y and z, where it is a constant.
using Extents = std::array<std::optional<int64_t>, 3>;

/// Offset + Stride·u + Thread·threadIdx + Scatter·v, where u is some integer
/// that the block's threads share and v one that each has for itself. The
/// default is any shared value.
struct Integer {
  int64_t Offset = 0;
  int64_t Stride = 1;
  std::array<int64_t, 3> Thread{};
  int64_t Scatter = 0;

  static Integer of(int64_t Constant) { return {Constant, 0}; }
  /// Some multiple of Factor.
  static Integer some(bool ByThread, int64_t Factor = 1) {
    return {0, Factor, {}, ByThread ? Factor : 0};
  }

  bool operator==(const Integer &) const = default;
  /// Whether threads may disagree on it.
  bool varies() const { return Scatter != 0 || Thread != Integer().Thread; }
  std::optional<int64_t> constant() const {
    return Stride == 0 && !varies() ? std::optional(Offset) : std::nullopt;
  }
  /// The remainder by Divisor, if that is the same everywhere and always.
  std::optional<int64_t> remainder(int64_t Divisor) const;
};

/// Left O Right in a block of this size. A truth is 1 or 0.
Integer apply(ir::Op O, const Integer &Left, const Integer &Right,
              const Extents &Block = {});

/// A or B. With ByThread, each thread makes its own choice.
Integer join(const Integer &A, const Integer &B, bool ByThread);

} // namespace seamscan::hazards

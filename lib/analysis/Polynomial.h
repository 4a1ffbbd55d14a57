// Index expressions as integer polynomials over values that do not simplify.

#pragma once

#include "lib/analysis/Trace.h"

namespace seamscan::analysis {

class Polynomial {
public:
  struct Term {
    /// Ordered by id; empty for the constant term.
    llvm::SmallVector<Value *, 2> Factors;
    int64_t Coefficient = 0;
    bool operator==(const Term &) const = default;
  };

  enum class Reading : uint8_t {
    Exact,
    /// Looks through what keeps an index inside its array: clamps, wrap-around
    /// and special cases at the border.
    Interior,
  };

  Polynomial() = default;
  explicit Polynomial(int64_t Constant);
  explicit Polynomial(Value *V, Reading How = Reading::Exact)
      : Polynomial(V, How, 0) {}

  Polynomial operator+(const Polynomial &Other) const;
  Polynomial operator-(const Polynomial &Other) const;
  Polynomial operator*(const Polynomial &Other) const;
  bool operator==(const Polynomial &) const = default;

  llvm::ArrayRef<Term> terms() const { return Terms; }
  bool isZero() const { return Terms.empty(); }
  std::optional<int64_t> constant() const;
  /// What multiplies Factor.
  Polynomial coefficientOf(const Value *Factor) const;
  /// The terms without Factor.
  Polynomial without(const Value *Factor) const;
  /// The integer K for which this is K times Unit.
  std::optional<int64_t> multipleOf(const Polynomial &Unit) const;
  /// Whether divisibility shows that no integers make it zero.
  bool isNeverZero() const;
  /// The distinct factors of all terms.
  llvm::SmallVector<Value *, 4> factors() const;

private:
  Polynomial(Value *V, Reading How, unsigned Depth);
  void add(Term Addend);

  llvm::SmallVector<Term, 3> Terms;
};

} // namespace seamscan::analysis

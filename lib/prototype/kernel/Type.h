// The type of a number in a kernel. Source seldom gives dtypes, so a type is a
// set of terms, and support/dtypes.py promotes them when the arguments are
// known.

#pragma once

#include <set>
#include <string>

namespace seamscan::prototype {

class Type {
public:
  /// The type of a variable before its first assignment has been seen.
  Type() = default;

  // Python's own numbers.
  static Type truth() { return Type("bool"); }
  /// An integer known to fit 32 bits, as counters, lengths and small literals
  /// do.
  static Type index() { return Type("index"); }
  static Type integer() { return Type("int"); }
  static Type real() { return Type("float"); }

  /// A dtype, as Warp names it.
  static Type named(std::string_view Name) {
    return Type(std::string(Name), true);
  }
  /// The type of an argument, or of its elements.
  static Type of(std::string_view Argument, bool IsArray) {
    return Type('"' + std::string(Argument) + '"', IsArray);
  }

  // What an operation asks of its operands' common type.
  /// Some float.
  static Type floating() { return Type("REAL"); }
  /// Room for any of Python's integers.
  static Type wide() { return Type("WIDE"); }
  /// That numba widens integers before it adds them.
  static Type sum() { return Type("SUM"); }

  /// What both promote to.
  Type operator|(const Type &Other) const;
  bool operator==(const Type &Other) const { return Terms == Other.Terms; }

  bool isFloat() const;
  /// Whether it could be a truth value, for all that the source shows.
  bool mayBeTruth() const;
  /// Whether a dtype has a say in it, rather than Python's numbers alone.
  bool hasDtype() const { return HasDtype; }

  /// Its name in a kernel; empty if it needs a definition.
  std::string spelling() const;
  std::string definition() const;

private:
  explicit Type(std::string Term, bool HasDtype = false)
      : Terms{std::move(Term)}, HasDtype(HasDtype) {}

  std::set<std::string> Terms;
  bool HasDtype = false;
};

} // namespace seamscan::prototype

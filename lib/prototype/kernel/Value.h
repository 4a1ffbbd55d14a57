// What an expression in a kernel stands for: a number with its code, or an
// array that is never stored and yields the code of each element on demand.

#pragma once

#include "lib/prototype/Syntax.h"
#include "lib/prototype/kernel/Type.h"

#include "llvm/ADT/ArrayRef.h"

#include <functional>

namespace seamscan::prototype {

/// Python's precedence, from the loosest.
enum class Binds : uint8_t {
  Choice,
  Or,
  And,
  Not,
  Compare,
  BitOr,
  BitXor,
  BitAnd,
  Shift,
  Sum,
  Product,
  Sign,
  Atom
};

/// How an integer changes from thread to thread, which decides whether two
/// threads can reach one element.
struct Motion {
  /// One bit for each thread counter that it depends on, and Serial.
  uint8_t Varies = 0;
  /// It is no polynomial of counters with coefficients that all threads share.
  bool Opaque = false;
  /// The counters that it holds only as multiples, like `i` in `i * width + j`.
  uint8_t Scaled = 0;
  /// For the counter of `range(i + 1, n)` or `range(i)`, with `i` the thread's:
  /// 1 or -1, by the side of `i` that it stays on.
  int8_t Flank = 0;
  /// Equal for equal integers.
  std::string Key;

  static constexpr uint8_t Serial = 1 << 4;
};

struct Value;
using Subscripts = llvm::ArrayRef<Value>;

/// One element of stored memory.
struct Element {
  /// The kernel's argument, or a vector of the thread's own.
  std::string Root;
  std::string Code;
  Type Is;
  std::vector<Motion> Path;
  bool IsPrivate = false;
};

struct Value {
  /// For an array, empty unless Warp can name it, as it can `a` and `a[i]`.
  std::string Code;
  Type Is;
  Binds Level = Binds::Atom;
  /// Code is a literal, to be written in whichever type is needed.
  bool IsLiteral = false;
  /// Code gives the same number wherever in the rest of its block it stands.
  bool IsStable = false;
  Motion Moves;

  /// For a length: the axes of arguments, as `"a", 1`, that it is the length
  /// of.
  std::vector<std::string> Shapes;

  /// The length of each axis; none for a number.
  std::vector<Value> Extents;
  std::function<Value(Subscripts)> At;
  /// Set for a view of stored memory.
  std::function<Element(Subscripts)> Locate;
  /// The elements of a tuple or list that is written out.
  std::vector<Value> Parts;
  /// The roots that must not change while the array is in use.
  std::set<std::string> Reads;
  /// For a view: the update that its elements are the target of.
  Op Updated = Op::None;

  /// The arguments that must have more axes if it turns out to need more.
  std::set<std::string> Origins;
  /// How likely that is: for an argument 0, an element 1, and a sum of them 2.
  uint8_t Likelihood = 0;

  unsigned rank() const { return Extents.size(); }
  std::optional<int64_t> integer() const;
  /// Code, in parentheses if it binds more loosely than Least.
  std::string operand(Binds Least) const {
    return Level < Least ? "(" + Code + ")" : Code;
  }
};

/// Digits is a number as Python writes it, or Warp's name for one.
Value literal(const std::string &Digits, Type Is);
Value literal(int64_t Number);
/// A number computed from Operands in a way that says nothing of its Motion.
Value computed(std::string Code, Type Is, Binds Level, Subscripts Operands);
/// `A + B` for indices.
Value offset(const Value &A, const Value &B);
/// `Name(A, ...)`
std::string callOf(std::string_view Name, Subscripts Arguments);

} // namespace seamscan::prototype

// The routines of Python, `math` and NumPy that a kernel can stand in for, and
// what a name in the source refers to.

#pragma once

#include "lib/analysis/Program.h"
#include "lib/prototype/Syntax.h"

namespace seamscan::prototype {

enum class Does : uint8_t {
  // Element by element.
  /// Floats to a float, as `sqrt`.
  Real,
  /// A float to a truth value, as `isnan`.
  Classify,
  Round,
  /// Keeps its operands' type, as `abs`.
  Keep,
  /// The operator By.
  Operate,
  /// The operator By, on truth values.
  Logic,
  Clip,
  Where,
  /// To the type that Warp names.
  Convert,

  /// Python's `min` and `max`.
  Choose,
  Reduce,
  Dot,
  Cross,
  Length,
  /// An array with the same elements as its argument.
  Array,
  Allocate,
  Range,
  Enumerate,
  Zip,
  /// Several axes in one loop.
  Product,
};

struct Routine {
  /// Without its module.
  std::string_view Name;
  Does Is;
  /// The function that does it in a kernel.
  std::string_view Warp = "";
  Op By = Op::None;
  unsigned Operands = 1;

  bool isElementwise() const { return Is <= Does::Convert; }
};

/// What a call calls.
struct Callee {
  /// The qualified name of something outside the project, else empty.
  std::string External;
  const Routine *Known = nullptr;
  const analysis::Function *Helper = nullptr;
  /// For a method: the object.
  Node Receiver;

  bool is(Does D) const { return Known && Known->Is == D; }
  bool isNumPy() const { return Receiver || External.starts_with("numpy."); }
};

/// A function, with the program in which its names have their meaning.
struct Scope {
  const analysis::Program *P = nullptr;
  const analysis::Function *Fn = nullptr;

  /// As Program::resolve, and through `alias = name`.
  analysis::Referent resolve(Node N) const;
  /// As Callee::External.
  std::string external(Node N) const;
  Callee callee(Node Call) const;
  /// Whether numba compiles the function.
  bool isCompiled() const { return static_cast<bool>(compiler()); }
  /// The decorator that hands it to numba.
  Node compiler() const;
  /// A decorator that may change what the function's source means.
  Node foreignDecorator() const;
};

} // namespace seamscan::prototype

// One loop nest or array expression as a Warp kernel.

#pragma once

#include "lib/analysis/Trace.h"
#include "lib/prototype/Routines.h"

#include <set>

namespace seamscan::prototype {

using analysis::Dependence;

/// What the enclosing function shows about its variables.
struct Setting {
  Scope In;
  /// Whether arithmetic follows numba's rules rather than NumPy's.
  bool Compiled = false;
  bool Gradients = false;
  /// The least rank of each array, by path.
  std::map<std::string, unsigned> Ranks;
  std::set<std::string> Scalars;
};

/// One axis of a `for` loop.
struct Iteration {
  /// The variable that counts, if there is one.
  Node Counter;
  /// As for `range`. Without a Stop, it is the least length of the Items.
  Node Start, Stop, Step;
  /// For `np.ndindex(a.shape)`: the element of Stop that is meant.
  int ShapeAxis = -1;
  /// Each target, and the array that it takes its values from.
  llvm::SmallVector<std::pair<Node, Node>, 2> Items;
};
/// Empty if the loop's head is of no form that a kernel has.
llvm::SmallVector<Iteration, 2> iterationsOf(const Scope &In, Node Loop);

struct KernelArgument {
  std::string Name;
  /// The expression that gives it on the host.
  Node Source;
  unsigned Rank = 0;
  bool Written = false;
  /// The launch returns its final value.
  bool Reduced = false;
};

struct Kernel {
  /// The body of the Python function that builds it for the types `T`.
  std::string Factory;
  /// The axes that threads take, by the name of their counter.
  std::vector<std::pair<std::string, Iteration>> Threads;
  std::vector<KernelArgument> Arguments;
  /// If there are any, nothing else holds.
  std::vector<Evidence> Blockers;
  /// All that stands in the way is that iterations depend on each other.
  bool IsSerial = false;
  /// How many arrays it updates atomically.
  size_t Atomics = 0;
};

/// Gives threads as many levels of the nest as it safely can. Class is what the
/// analysis found; where the translator cannot itself show that no two threads
/// race, that is the evidence.
Kernel translateLoop(const Setting &Around, Node Loop, Dependence Class);

/// An expression that works element by element on operands that the host
/// supplies.
struct Formula {
  Node Expression;
  /// For `Target By= Expression`. The target is then an operand too.
  Node Target;
  Op By = Op::None;
  /// Whether it is stored in an array that exists.
  bool Stores = false;
  unsigned Rank = 1;
  /// A Rank of 0 marks one that is passed as a number.
  std::vector<KernelArgument> Operands;
};
Kernel translateFormula(const Setting &Around, const Formula &F);

} // namespace seamscan::prototype

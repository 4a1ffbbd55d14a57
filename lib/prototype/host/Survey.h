// Which of a function's variables are arrays and which are numbers, as far as
// its source shows. A variable of neither kind is treated as if it could be
// both.

#pragma once

#include "lib/prototype/kernel/Kernel.h"

namespace seamscan::prototype {

class Survey : public Setting {
public:
  explicit Survey(const Setting &Base);

  /// Adds what a loop's kernel takes its arguments to be, which its launch
  /// checks.
  void learn(const Kernel &K);

  /// The least rank of N; 0 unless it is known to be an array.
  unsigned rank(Node N) const;
  bool isScalar(Node N) const;
  /// A list, tuple or text that the function itself makes.
  bool isSequence(Node N) const;
  /// An operator or NumPy routine that works element by element.
  bool isElementwise(Node N) const;
  /// A subscript that copies: one by a mask or by an array of indices.
  bool isFancy(Node Index) const;
  /// Whether the call changes nothing, and reads nothing but its arguments.
  bool isPure(Node Call, unsigned Depth = 0) const;
  /// Where the function shows that its arrays are not NumPy's.
  Node foreignArrays() const { return Foreign; }

private:
  bool noteUse(Node N);
  bool noteArray(Node N, unsigned Rank);
  unsigned rankOfCall(Node Call) const;
  void findScalars();

  std::map<std::string, unsigned> Assigned;
  std::set<std::string> Sequences;
  Node Foreign;
};

/// NumPy's routines that take only the shape and dtype of their first argument.
bool isLikeRoutine(std::string_view External);

} // namespace seamscan::prototype

// Lines that differ only in how many attributes follow a name, as `a.b(c)` and
// `a(b.c.d)` do, have one tree but for those. So the grammar is given the line
// without them, and they are put back.

#pragma once

#include "matchers/python/Layout.h"
#include "matchers/python/Vocabulary.h"

#include "llvm/ADT/SmallVector.h"

#include <span>

namespace seamscan::python {

class Chains {
public:
  /// Code is one line, with its names blanked.
  Chains(std::string_view Code, Head H);

  /// False if nothing was cut.
  explicit operator bool() const { return !Cuts.empty(); }
  const std::string &shortened() const { return Short; }
  /// How many levels the attributes add at most.
  unsigned depth() const { return Longest; }

  /// The nodes of the whole line, from those of the shortened one. Empty if a
  /// chain stands where only a plain name may, or reads as a type.
  std::vector<syntax::NodeData> restore(std::span<const syntax::NodeData> Nodes,
                                        const Vocabulary &V) const;

private:
  struct Cut {
    /// Where the name that stays ends, in the shortened line.
    uint32_t End;
    unsigned Attributes;
  };

  std::string Short;
  llvm::SmallVector<Cut, 8> Cuts;
  unsigned Longest = 0;
};

} // namespace seamscan::python

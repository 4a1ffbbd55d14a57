#include "lib/ir/Module.h"

#include <algorithm>

namespace seamscan::ir {

Position Module::position(uint32_t Offset) const {
  auto Next = std::upper_bound(LineStarts.begin(), LineStarts.end(), Offset);
  return {static_cast<uint32_t>(Next - LineStarts.begin()),
          Offset - *(Next - 1) + 1};
}

Node Node::lastChild() const {
  Node Last;
  for (Node Child : children())
    Last = Child;
  return Last;
}

unsigned Node::childCount() const {
  unsigned Count = 0;
  for ([[maybe_unused]] Node Child : children())
    ++Count;
  return Count;
}

} // namespace seamscan::ir

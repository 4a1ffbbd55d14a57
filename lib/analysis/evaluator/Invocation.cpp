// The arguments of a call, by position and by name.

#include "lib/analysis/evaluator/Evaluator.h"

namespace seamscan::analysis {

using ir::Kind;
using ir::Node;

Value *Invocation::get(size_t Index,
                       std::initializer_list<std::string_view> Keywords) const {
  if (Index < Arguments.size() && Arguments[Index].Keyword.empty())
    return Arguments[Index].Is;
  for (const Argument &A : Arguments)
    if (llvm::is_contained(Keywords, A.Keyword))
      return A.Is;
  return nullptr;
}

std::string_view Invocation::name() const {
  Node Named = Site.is(Kind::Call) ? Site[0] : Site;
  return Named ? Named.name() : "";
}

llvm::SmallVector<Value *, 6> Invocation::positional() const {
  llvm::SmallVector<Value *, 6> All;
  for (const Argument &A : Arguments)
    if (A.Keyword.empty())
      All.push_back(A.Is);
  return All;
}

llvm::SmallVector<Value *, 6> Invocation::values() const {
  llvm::SmallVector<Value *, 6> All;
  for (const Argument &A : Arguments)
    All.push_back(A.Is);
  return All;
}

void Invocation::addReceiver(Value *Receiver) {
  Arguments.insert(Arguments.begin(), {Receiver});
  HasReceiver = true;
}

} // namespace seamscan::analysis

#include "lib/hazards/Walker.h"

#include "llvm/ADT/STLExtras.h"

namespace seamscan::hazards {

bool Value::varies() const {
  return Number.varies() ||
         llvm::any_of(Members, [](const auto &M) { return M.second.varies(); });
}

Integer Value::member(std::string_view Name) const {
  for (const auto &[Key, Held] : Members)
    if (Key == Name)
      return Held;
  return Integer::some(Number.varies());
}

void Value::setMember(std::string_view Name, const Integer &To) {
  for (auto &[Key, Held] : Members)
    if (Key == Name) {
      Held = To;
      return;
    }
  Members.emplace_back(Name, To);
}

Extents Value::extents() const {
  if (Members.empty() && Number.constant())
    return {Number.constant(), 1, 1};
  return {member("x").constant(), member("y").constant(),
          member("z").constant()};
}

bool merge(Value &Into, const Value &Other, bool ByThread) {
  Value Before = Into;
  for (const auto &[Name, Held] : Other.Members)
    Into.setMember(Name, Before.member(Name));
  // Members carry no version, so only one that differs counts as assigned.
  for (auto &[Name, Held] : Into.Members)
    Held =
        join(Held, Other.member(Name), ByThread && Held != Other.member(Name));
  Into.Number =
      join(Into.Number, Other.Number, ByThread && Into.Members.empty());
  Into.Based &= Other.Based && Into.Steps == Other.Steps;
  Into.IsBlock &= Other.IsBlock;
  Into.IsResidue |= Other.IsResidue;
  if (Into.Kernel != Other.Kernel)
    Into.Kernel = nullptr;
  return Into.Number != Before.Number || Into.Members != Before.Members ||
         Into.Based != Before.Based;
}

bool merge(State &Into, const State &Other, bool ByThread) {
  if (!Other.Reached)
    return false;
  if (!Into.Reached) {
    Into = Other;
    return true;
  }
  bool Changed = false;
  for (auto [Mine, Theirs] : llvm::zip(Into.Variables, Other.Variables))
    if (Mine.Version != Theirs.Version) {
      Changed |= merge(Mine.Held, Theirs.Held, ByThread);
      Mine.Version = std::max(Mine.Version, Theirs.Version);
    }
  return Changed;
}

} // namespace seamscan::hazards

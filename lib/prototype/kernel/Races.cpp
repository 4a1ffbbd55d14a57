#include "lib/prototype/kernel/Races.h"

#include "llvm/ADT/STLExtras.h"

namespace seamscan::prototype {
namespace {

/// Whether different values of the counter give different values of M.
bool follows(const Motion &M, unsigned Counter) {
  return !M.Opaque && M.Varies == 1 << Counter;
}

bool onSomeAxis(
    llvm::ArrayRef<Touch> All,
    llvm::function_ref<bool(const Motion &, const Motion &First)> Test) {
  for (size_t Axis = 0; Axis < All.front().Path.size(); ++Axis)
    if (llvm::all_of(All, [&](const Touch &T) {
          return Axis < T.Path.size() &&
                 Test(T.Path[Axis], All.front().Path[Axis]);
        }))
      return true;
  return false;
}

/// `a[i, k]` and `a[i, m]`
bool ownsSlices(llvm::ArrayRef<Touch> All, unsigned Counter) {
  return onSomeAxis(All, [&](const Motion &M, const Motion &First) {
    return follows(M, Counter) && M.Key == First.Key;
  });
}

/// `a[i, j]` and `a[j, i]`, with `j` always on one side of `i`.
bool ownsHook(llvm::ArrayRef<Touch> All) {
  int Side = 0;
  auto IsCounter = [](const Motion &M) { return M.Key == "#0"; };
  return llvm::all_of(All, [&](const Touch &T) {
    if (T.Path.size() < 2 || (!IsCounter(T.Path[0]) && !IsCounter(T.Path[1])))
      return false;
    const Motion &Other = T.Path[IsCounter(T.Path[0]) ? 1 : 0];
    Side = Side ? Side : Other.Flank;
    return IsCounter(Other) || (Other.Flank != 0 && Other.Flank == Side);
  });
}

/// `a[i * width + j]`, or every other element: apart only for suitable bounds.
bool mayOwnBlocks(llvm::ArrayRef<Touch> All, bool Strides) {
  return onSomeAxis(All, [&](const Motion &M, const Motion &) {
    return !M.Opaque && (M.Varies & 1) && ((M.Scaled & 1) || Strides);
  });
}

} // namespace

Sharing sharingOf(llvm::ArrayRef<Touch> Touches, ThreadSpace Threads) {
  if (llvm::none_of(Touches, [](const Touch &T) { return T.Writes; }))
    return Sharing::Safe;
  bool Owned = true;
  for (unsigned Counter = 0; Counter < Threads.Axes; ++Counter)
    Owned &= ownsSlices(Touches, Counter);
  if (Owned || (Threads.Axes == 1 && ownsHook(Touches)))
    return Sharing::Safe;

  const Touch &First = Touches.front();
  if (llvm::all_of(Touches, [&](const Touch &T) {
        return !T.Constant.empty() && T.Constant == First.Constant;
      }))
    return Sharing::Safe;
  auto Fold = [](const Touch &T) {
    return T.Updated == Op::Sub ? Op::Add : T.Updated;
  };
  if (llvm::all_of(Touches, [&](const Touch &T) {
        return T.Updated != Op::None && Fold(T) == Fold(First);
      }))
    return Sharing::Atomic;
  return Threads.Vouched && Threads.Axes == 1 &&
                 mayOwnBlocks(Touches, Threads.Strides)
             ? Sharing::Safe
             : Sharing::Racy;
}

} // namespace seamscan::prototype

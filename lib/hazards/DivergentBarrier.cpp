// cuda-divergent-barrier: a block-wide barrier that only some threads reach.
//
//   if (threadIdx.x < n) { tile[threadIdx.x] = v; __syncthreads(); }

#include "lib/hazards/Checks.h"

namespace seamscan::hazards {
namespace {

std::string reason(const Parting &After) {
  std::string Condition = quoted(After.Condition.At);
  switch (After.By) {
  case Parting::Cause::Branch:
    return "the condition " + Condition + " depends on the thread index";
  case Parting::Cause::Loop:
    return "the loop's bound " + Condition + " depends on the thread index";
  case Parting::Cause::Jump:
    return "some jump past it on " + Condition +
           ", which depends on the thread index";
  case Parting::Cause::Return:
    return "some return early on " + Condition +
           ", which depends on the thread index";
  }
  return {};
}

} // namespace

void checkBarriers(const Run &R, Findings &Into) {
  for (const PartedBarrier &B : R.Found.Barriers) {
    // The fault is where threads part, and not in the helper that they call.
    auto Path = llvm::ArrayRef(B.Path).drop_front(B.After.Depth);
    std::string Barrier = quoted(Path.back().At);
    std::vector<Evidence> Notes{
        noteAt(B.After.Condition, "the threads of a block part here")};
    if (Path.size() > 1) {
      Notes.push_back(noteAt(Path.back(), "the barrier is here"));
      Barrier += " in " + quoted(Path.front().At[0]);
    }
    // A thread that has exited no longer holds a barrier up on recent devices.
    bool Exits = B.After.By == Parting::Cause::Return;
    Into.add(HazardCheck::DivergentBarrier, Path.front(), R.Kernel,
             Exits ? Confidence::Low : Confidence::High,
             "only some threads of a block reach " + Barrier + ": " +
                 reason(B.After),
             std::move(Notes));
  }
}

} // namespace seamscan::hazards

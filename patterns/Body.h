// What a pattern is given: the trace of one function, with the facts about its
// loops, and a place to leave findings.

#pragma once

#include "lib/analysis/Provenance.h"
#include "lib/analysis/Summaries.h"
#include "lib/seam/Seam.h"

#include "llvm/ADT/STLExtras.h"

namespace seamscan::patterns {

using namespace analysis;
// Not the role of a seam.
using analysis::Role;

struct Note {
  ir::Node Site;
  std::string Text;
};

/// A fact that speaks against a finding, or with a negative weight for it.
struct Sign {
  int Weight;
  /// For one against: "it stores into no array".
  std::string_view Text;
};

struct Finding {
  Pattern Is = Pattern::ElementLoop;
  Confidence Sure = Confidence::Medium;
  /// The loop or array expression, in the function's own text.
  ir::Node Site;
  /// Follows the function's name: "tests every pair of `points`".
  std::string Message;
  /// The array that the contract describes.
  Value *Data = nullptr;
  /// How much work it is, in the code's own terms: "n×m pairs".
  std::string Size;
  std::vector<Note> Notes;
  /// It fits, but any other pattern says more.
  bool Yields = false;
  /// The id of the user's rule that found it.
  std::string Rule;
  /// For weighSigns.
  std::vector<Sign> Signs;
  /// The signs against it, if they have made its confidence low, or else the
  /// marks that it was scored on.
  std::string Grounds;
  /// Too much speaks against it for a score to raise its confidence.
  bool IsRuledOut = false;
  /// It stands by its score, and not by a pattern's rule.
  bool IsScored = false;

  void weigh(bool Holds, int Weight, std::string_view Text = {}) {
    if (Holds)
      Signs.push_back({Weight, Text});
  }
};

struct LoopFacts {
  DependenceFact Whole;
  Effects Does;
  /// Operations on data that differ between iterations, with those of callees.
  unsigned Arithmetic = 0;
  /// Those of them that are not some callee's own parallel work.
  unsigned Direct = 0;
  /// Those of them that are plainly on numbers: products, quotients, functions.
  unsigned Numeric = 0;
  unsigned ArrayOperations = 0, DeviceOperations = 0, UnresolvedCalls = 0;
  /// The source sets its count to a few, though a user may set it otherwise.
  bool IsFewByDefault = false;
  /// Why its iterations are not many independent pieces of work; else empty.
  std::string Obstacle;

  bool isParallel() const { return Obstacle.empty(); }
};

class Body {
public:
  Body(const Summaries &Calls, const Trace &T);

  const Summaries &Calls;
  const Trace &T;
  std::vector<Finding> Found;
  /// Regions that came near to a pattern, and what stood in the way.
  std::vector<Note> Declined;

  const LoopFacts &facts(const Loop &L) const { return Facts[L.Loops.Begin]; }
  /// Of the whole function, error paths aside.
  Effects effects() const { return Does; }
  /// Whether the function is mostly there to plot or to write, so that a few
  /// library calls beside that are no hot spot.
  bool isPresentation() const;
  bool isPython() const { return T.Of->isPython(); }
  /// The loops in the function's own text, outer before inner.
  auto ownLoops() const {
    return llvm::make_filter_range(T.Loops,
                                   [](const Loop &L) { return L.isOwn(); });
  }
  /// The outermost own parallel loop around At, of those in Among.
  const Loop *parallelAround(const Moment &At,
                             LoopMask Among = ~LoopMask(0)) const;
  /// Whether Site is, or is in, a loop statement that nests another or steps
  /// on.
  bool isInHotLoop(ir::Node Site) const;
  bool has(Pattern P) const {
    return llvm::any_of(Found, [&](const Finding &F) { return F.Is == P; });
  }
  /// Whether anything has been found with more than low confidence.
  bool hasStanding() const {
    return llvm::any_of(
        Found, [](const Finding &F) { return F.Sure != Confidence::Low; });
  }
  /// Whether P has been found in a loop around L, or in L.
  bool isFound(Pattern P, const Loop &L) const;

  Finding &report(Pattern P, Confidence Sure, ir::Node Site,
                  std::string Message, Value *Data = nullptr);
  void decline(Pattern P, ir::Node Site, std::string_view Reason);

private:
  std::vector<LoopFacts> Facts;
  Effects Does;
};

/// The loops around At that run more than a few times.
LoopMask longLoops(const Moment &At);
/// Whether the function's own text has another long loop in L.
bool nestsLoops(const Loop &L);
/// Whether L may run over rows or items of data: not over a dictionary, chunks,
/// axes or a list that is written out.
bool isOverData(const Loop &L);
/// The collection that L's iterations are as many as, or else its bound; null
/// if it has neither.
Value *rangeOf(const Loop &L);
/// Whether Index adds three counters or more, as that of a series' term does.
bool addsManyCounters(Value *Index);
/// The loop around At that has the lowest bit of Among, or null.
const Loop *outermost(const Moment &At, LoopMask Among);

/// Whether each goes with a loop of its own, also if the inner one covers only
/// a triangle: `for j in range(i + 1, n)`.
bool areOfTwoLoops(Value *Left, Value *Right, LoopMask Long);

/// Whether V is read by a fixed index of no known type, which may well be an
/// array of indices.
bool isUntypedGather(Value *V);

/// The array whose elements L and the loops in it go through: the `x` of
/// `models[k].x[i]`, where `k` is fixed.
Value *arrayIn(Value *Place, const Loop &L);

/// How many of Events one run can meet, of which each branch takes one arm.
unsigned mostInOneRun(llvm::ArrayRef<const Event *> Events);

// Words for messages.

std::string code(std::string_view Text);
/// The array that V's data comes from, as code.
inline std::string source(Value *V) { return code(sourceNameOf(V)); }
/// What a call or launch names, as code.
std::string callee(const Event &E);
/// How often L runs: `n`, `len(points)`; empty if that is not written.
std::string tripsOf(const Loop &L);
/// The same with the parallel loops inside it: `h×w`.
std::string tripsOfNest(const Body &B, const Loop &L);
/// "`a` and `b`", or "`a`" if they are the same.
std::string both(Value *A, Value *B);
/// Notes where At's work is done: "TEXT here", or "TEXT in `helper`".
void notePlace(Finding &F, const Moment &At, std::string_view Text);

} // namespace seamscan::patterns

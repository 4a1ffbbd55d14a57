// A trace is what symbolic evaluation of one function leaves behind: a graph of
// values, and the loops, memory accesses and events in the order in which they
// run. Small callees are evaluated in place, so that a helper's reads, writes
// and arithmetic appear in the terms of its caller. Patterns read traces and
// never the IR's spellings.

#pragma once

#include "lib/analysis/Program.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Allocator.h"

#include <optional>

namespace seamscan::analysis {

struct Frame;
struct Loop;
struct Value;

/// One bit for each enclosing loop, by depth.
using LoopMask = uint32_t;

enum class Form : uint8_t {
  Unknown,
  /// A variable that has no value yet.
  Undefined,
  /// A number, text, truth value or None.
  Constant,
  /// A parameter, global or `this`.
  Input,
  /// New storage. Operands: its sizes, or what it was made from.
  Fresh,
  /// A private copy of operand 0.
  Copy,
  /// The member Name of operand 0.
  Member,
  /// Operand 0 indexed by the others.
  Element,
  /// A pointer into operand 0, at operand 1.
  Offset,
  /// The address of a local variable.
  Address,
  /// start, stop, step; each may be None.
  Slice,
  /// The length of operand 0 along the axis in operand 1.
  Extent,
  /// The lengths of operand 0.
  Extents,
  /// A tuple or list written out.
  Tuple,
  /// The operator O.
  Operator,
  /// The result of a call on the operands; Lib or Fn says what was called.
  Result,
  /// One of the operands, depending on a branch.
  Merge,
  /// The counter of the loop In.
  Counter,
  /// A variable at the top of an iteration of In. Operand 0 is its value before
  /// the loop.
  Carried,
  /// Operand 0 as it stands when the loop In has ended.
  After,
  /// A function of the project or a lambda. Operand 0, if any, is `self`.
  Closure,
  /// Operand 0, a function, as the library routine Lib transforms it.
  Transformed,
  /// A class of the project.
  Class,
  /// A module of the project, by path.
  Module,
  /// A name from outside the project.
  External,
};

enum class Sort : uint8_t {
  Unknown,
  None,
  Bool,
  Int,
  Real,
  Text,
  Vector,
  Array,
  Pointer,
  List,
  Map,
  Object
};

enum class Residency : uint8_t { Unknown, Host, Device, Either };

/// What a value was computed from. These pass from operands to results.
namespace trait {
/// An element that was read from an array.
constexpr uint32_t Loaded = 1 << 0;
/// The square of a difference.
constexpr uint32_t Squared = 1 << 1;
constexpr uint32_t Distance = 1 << 2;
/// A cross product or a 2x2 determinant.
constexpr uint32_t Determinant = 1 << 3;
/// The answer of a spatial query.
constexpr uint32_t Candidates = 1 << 4;
/// A quotient, not yet rounded.
constexpr uint32_t Scaled = 1 << 5;
/// Data divided and rounded to the index of a cell.
constexpr uint32_t Binned = 1 << 6;
constexpr uint32_t Downloaded = 1 << 7;
/// Computed on the host from downloaded data.
constexpr uint32_t HostResult = 1 << 8;
constexpr uint32_t Popped = 1 << 9;
constexpr uint32_t Random = 1 << 10;
/// The answer of a gather or of a search.
constexpr uint32_t Gathered = 1 << 11;
constexpr uint32_t Pooled = 1 << 12;
/// Computed, at any remove, from a difference of data.
constexpr uint32_t Relative = 1 << 13;
/// A formula that a library evaluates only as it reduces it.
constexpr uint32_t Symbolic = 1 << 14;
} // namespace trait

/// The lengths of an array's axes; null for one that is not known. Often the
/// rank is not known either: then any number of axes stand at Gap.
struct Shape {
  llvm::ArrayRef<Value *> Axes;
  int Gap = 0;

  static constexpr int Closed = -1;
  bool isClosed() const { return Gap == Closed; }
  bool isKnown() const { return isClosed() || !Axes.empty(); }
};

/// The step at which an array became larger than what it was made from.
struct Growth {
  enum class Cause : uint8_t {
    /// Two arrays were broadcast or mapped against each other.
    Pairs,
    /// As Pairs, if the operand whose rank is not known has the smaller one.
    PerhapsPairs,
    Gather,
    Window,
  };
  Cause By;
  /// It is the matrix of all distances, as a dense routine makes it.
  bool AreDistances = false;
  /// The first array of the larger size.
  Value *First = nullptr;
  /// The arrays that were paired, or the table and its indices.
  Value *Left = nullptr, *Right = nullptr;
  /// For Pairs: the axis that each contributed, where known.
  Value *LeftAxis = nullptr, *RightAxis = nullptr;
  /// Of the event that records it.
  unsigned Event = 0;
};

/// What is known of a value's type.
struct Type {
  Sort Is = Sort::Unknown;
  /// The sort of its innermost elements.
  Sort Holds = Sort::Unknown;
  Framework Uses = Framework::None;
  Residency Lives = Residency::Unknown;
  std::string_view Dtype;
  /// The class of the project that it, or its elements, are instances of.
  const Class *Cls = nullptr;
  /// The library routine or class that made it.
  const Entry *Maker = nullptr;
};

/// Equal scalar expressions are one Value, so pointers compare by meaning.
struct Value : Type {
  Form Kind = Form::Unknown;
  ir::Op O = ir::Op::None;
  /// Set when it has served as an index, a size or a loop's bound.
  bool Indexes = false;
  /// For Carried: the loop only ever adds to the variable.
  bool OnlyGrows = false;
  unsigned Id = 0;
  /// The loops whose iteration it depends on.
  LoopMask Varies = 0;
  uint32_t Traits = 0;
  llvm::ArrayRef<Value *> Operands;
  double Number = 0;
  /// A member's or external's name, a constant's text, or else the first
  /// variable that held it.
  std::string_view Name;
  /// Where it was first computed.
  ir::Node Site;
  const Entry *Lib = nullptr;
  const Function *Fn = nullptr;
  /// The innermost loop at that time.
  Loop *In = nullptr;
  Shape Axes;
  /// The subtraction of two pieces of data that it is a multiple or power of.
  Value *Difference = nullptr;
  const Growth *Grown = nullptr;
  /// For Merge: the test that chooses, if there is one.
  Value *Test = nullptr;

  // The evaluator's working state.
  Frame *Captured = nullptr;
  struct Variable *Target = nullptr;
  /// What has been stored in it so far.
  Value *Stored = nullptr;
  int LastRead = -1;
  /// Name is that of a callee's variable, and yields to one of the caller's.
  bool HasCalleesName = false;
  /// It has been used as NumPy's module is, or as CuPy's.
  bool IsArrayModule = false;

  bool is(Form F) const { return Kind == F; }
  bool has(uint32_t Trait) const { return (Traits & Trait) != 0; }
  bool calls(Role R) const { return Lib && Lib->Does == R; }
  bool isNumber() const {
    return is(Form::Constant) && (Is == Sort::Int || Is == Sort::Real);
  }
  bool isNumber(double N) const { return isNumber() && Number == N; }
  bool isNone() const { return is(Form::Constant) && Is == Sort::None; }
  bool isArray() const { return Is == Sort::Array; }
  bool isOperator(ir::Op Operator) const {
    return is(Form::Operator) && O == Operator;
  }
  bool isComparison() const {
    return is(Form::Operator) && O >= ir::Op::Eq && O <= ir::Op::Ge;
  }
  bool isOrdering() const {
    return is(Form::Operator) && O >= ir::Op::Lt && O <= ir::Op::Ge;
  }
};

/// A branch that was taken.
struct Guard {
  const Guard *Outer = nullptr;
  Value *Condition = nullptr;
  Loop *In = nullptr;
  ir::Node Site;
  /// The branch ends the program or throws.
  bool Fails = false;
  /// Which arm of Site it is, from 0; -1 for what follows an arm that jumps.
  int Arm = -1;
};

/// When and where something happened.
struct Moment {
  ir::Node Site;
  /// The expression of the traced function that led to Site; Site itself unless
  /// that is in a callee.
  ir::Node Anchor;
  /// The function that holds Site.
  const Function *Within = nullptr;
  Loop *In = nullptr;
  const Guard *Under = nullptr;
  /// How many calls lead from the traced function to Site.
  unsigned Calls = 0;

  /// Whether it is written in the traced function.
  bool isOwn() const { return Site == Anchor; }
  bool onErrorPath() const { return Under && Under->Fails; }
  /// Whether it is the traced function's own work, or that of a close helper
  /// with no long loop of its own. Anything further is some callee's business.
  bool isNear() const;
  /// Whether the two stand in different arms of one branch.
  bool excludes(const Moment &Other) const;
  /// Whether it depends on a plain flag, as in `if verbose:`; if Inside is
  /// given, on one that is tested inside that loop.
  bool isOptional(const Loop *Inside = nullptr) const;
};

struct Access : Moment {
  enum class Mode : uint8_t {
    Read,
    Write,
    /// `+=` and the like, or a store guarded by a comparison with its target.
    Update,
    Append,
    Remove,
    /// The read of an Update, which is not a use of its own.
    Absorbed,
  };
  Mode How = Mode::Read;
  ir::Op By = ir::Op::None;
  /// For a read: the place was computed with, not only named.
  bool Consumed = false;
  Value *Place = nullptr;
  Value *Stored = nullptr;

  bool writes() const { return How != Mode::Read && How != Mode::Absorbed; }
};

enum class Act : uint8_t {
  /// A call of a project function, Callee, whether or not evaluated in place.
  Call,
  /// A call of a library routine, Lib.
  LibraryCall,
  /// A call that resolved to nothing.
  UnknownCall,
  /// Arithmetic on data, as opposed to indices.
  Arithmetic,
  /// An operation on whole arrays; on a device, a launch.
  ArrayOperation,
  /// Subject is a distance; its Difference says between what.
  Distance,
  Determinant,
  /// Subject is ordered against operand 0, or its least element is sought.
  Selection,
  /// Subject is the first array of the size that Grown tells of.
  Growth,
  /// Operand 0 is reduced to Subject.
  Reduction,
  /// Subject is operand 0 read at the array of indices in operand 1.
  Gather,
  /// Operands 1... are written into operand 0 by an array of indices.
  Scatter,
  /// Operand 0 is read or written through a mask.
  Mask,
  Dense,
  /// A launch of a hand-written kernel, which is Callee if that is known.
  Launch,
  Wait,
  /// Subject is the copy, and operand 0 its source.
  Download,
  Upload,
  /// An operation on text.
  Text,
  Return,
};

struct Event : Moment {
  Act Does = Act::Call;
  /// For Call: the callee's work is in the trace.
  bool Inlined = false;
  /// For calls: the result is dropped.
  bool Discarded = false;
  const Entry *Lib = nullptr;
  const Function *Callee = nullptr;
  const Growth *Grown = nullptr;
  Value *Subject = nullptr;
  llvm::ArrayRef<Value *> Operands;

  bool is(Act A) const { return Does == A; }
  bool calls(Role R) const { return is(Act::LibraryCall) && Lib->Does == R; }
  /// The loops that its operands or subject vary with.
  LoopMask varies() const;
};

/// From the weakest to the strongest.
enum class Dependence : uint8_t {
  Independent,
  Reduction,
  Scatter,
  Unknown,
  Carried
};

struct DependenceFact {
  Dependence Class = Dependence::Independent;
  /// The responsible variable or call.
  std::string Variable;
  ir::Node Site;

  void raise(Dependence To, std::string Name, ir::Node At);
};

/// A variable that a loop assigns.
struct CarriedVariable {
  struct Variable *Slot = nullptr;
  /// The Carried value, and the variable's value when an iteration ends.
  Value *Top = nullptr, *Next = nullptr;
  /// Its value at each `break`.
  Value *AtExit = nullptr;
  /// It advances once or more in each iteration, like a second counter.
  bool Advances = false;

  /// An iteration truly needs the value from the one before.
  bool Recurs = false;
};

/// Where a loop's entries begin and end in one of the trace's lists.
struct Span {
  unsigned Begin = 0, End = 0;
};

/// `In` is the enclosing loop.
struct Loop : Moment {
  unsigned Depth = 0;
  /// Null for a loop that does not count.
  Value *Counter = nullptr;
  /// Each may be null.
  Value *Start = nullptr, *Stop = nullptr, *Step = nullptr;
  /// The collection that it iterates, if any.
  Value *Over = nullptr;
  /// The test of a `while`, and the conditions under which it breaks.
  llvm::SmallVector<Value *, 2> Exits;
  std::optional<double> Trips;
  /// It runs over an array of a few elements, or over axes, whatever Trips
  /// says.
  bool IsBounded = false;
  /// How many axes its counter stands for: 2 for a loop over a product.
  unsigned Axes = 1;
  /// It stores into memory, and not only into variables.
  bool Writes = false;
  /// The source says that its iterations are independent.
  bool DeclaredParallel = false;
  llvm::SmallVector<Loop *, 2> Inner;
  std::deque<CarriedVariable> Variables;
  Span Values, Accesses, Events, Loops;

  /// Through variables and memory alone; see dependenceOf for the whole.
  DependenceFact Data;

  LoopMask bit() const { return LoopMask(1) << std::min(Depth, 31U); }
  /// Whether Other is this loop or stands inside it.
  bool encloses(const Loop *Other) const;
  /// A few iterations, as over the coordinates of a point.
  bool isShort() const { return IsBounded || (Trips && *Trips <= FewTrips); }
  static constexpr double FewTrips = 16;
  const CarriedVariable *variable(const Value *Top) const;
};

struct Trace {
  const Function *Of = nullptr;
  std::vector<Value *> Values;
  std::vector<Value *> Parameters;
  std::vector<Access> Accesses;
  std::vector<Event> Events;
  /// Outer before inner.
  std::deque<Loop> Loops;
  /// The library decorators that apply to the function.
  llvm::SmallVector<const Entry *, 2> Decorators;
  llvm::BumpPtrAllocator Arena;

  llvm::ArrayRef<Value *> values(const Loop &L) const {
    return slice(Values, L.Values);
  }
  llvm::ArrayRef<Access> accesses(const Loop &L) const {
    return slice(Accesses, L.Accesses);
  }
  llvm::ArrayRef<Event> events(const Loop &L) const {
    return slice(Events, L.Events);
  }
  /// L and the loops inside it.
  auto nest(const Loop &L) const {
    return llvm::make_range(Loops.begin() + L.Loops.Begin,
                            Loops.begin() + L.Loops.End);
  }
  bool isDecorated(Role R) const;
  /// Whether a decorator compiles its scalars and loops.
  bool isCompiled() const {
    return isDecorated(Role::Jit) || isDecorated(Role::Ufunc);
  }
  /// Whether it is a kernel or a kernel's helper: a decorator says so, or it
  /// asks which thread runs it.
  bool isDeviceCode() const;

private:
  template <typename T>
  static llvm::ArrayRef<T> slice(const std::vector<T> &All, Span S) {
    return llvm::ArrayRef(All).slice(S.Begin, S.End - S.Begin);
  }
};

enum class Depth : uint8_t {
  /// Only lambdas and one-line accessors are evaluated in place.
  Shallow,
  /// So are callees, within a budget.
  Deep,
  /// As Deep, but of device code only the decorators are.
  DeepOnHost,
};

/// Evaluates F. The result depends on nothing but the program.
std::unique_ptr<Trace> trace(const Program &P, const Function &F, Depth How);

std::string_view spelling(Dependence D);
std::string_view spelling(Residency R);

} // namespace seamscan::analysis

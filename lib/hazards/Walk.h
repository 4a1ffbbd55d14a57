// A walk runs one function, and those that it calls, on what is known of its
// integers and pointers. It leaves the facts that the hazard checks read.

#pragma once

#include "lib/analysis/Program.h"
#include "lib/hazards/Integer.h"

namespace seamscan::hazards {

struct Site {
  ir::Node At;
  const analysis::Function *In = nullptr;
};

struct Value {
  /// For a pointer, its distance in bytes from its base.
  Integer Number;
  /// The members that were set one by one, such as a `dim3`'s.
  llvm::SmallVector<std::pair<std::string_view, Integer>, 0> Members;

  /// For a pointer or array: the bytes that each index steps over, outermost
  /// first.
  llvm::SmallVector<Integer, 0> Steps;
  /// Its base is the start of an allocation, which suits every vector.
  bool Based = false;
  /// The vector type that it points to, where that was first named.
  Site Vector;

  /// A cooperative group of a whole block or more.
  bool IsBlock = false;
  /// It comes from a test of low bits, as `i % 4 == 0` does.
  bool IsResidue = false;
  const analysis::Function *Kernel = nullptr;
  ir::Node Lambda;
  /// A template's type argument, whose size Number is.
  bool IsType = false;

  bool varies() const;
  Integer member(std::string_view Name) const;
  void setMember(std::string_view Name, const Integer &To);
  /// As a `dim3`, which a lone number converts to.
  Extents extents() const;
};

/// A point at which the threads of a block go different ways.
struct Parting {
  enum class Cause : uint8_t { Branch, Loop, Jump, Return };
  Cause By = Cause::Branch;
  Site Condition;
  /// The number of calls that were open there.
  size_t Depth = 0;
};

/// A block-wide barrier that not every thread reaches.
struct PartedBarrier {
  /// The calls that lead to it, outermost first, and then the barrier.
  std::vector<Site> Path;
  Parting After;
};

struct VectorAccess {
  Site Where;
  Site Vector;
  Integer Offset;
  int64_t Alignment = 0;
  /// It may be made by a single thread.
  bool Alone = false;
};

struct SharedVariable {
  Site Where;
  /// 0 if its size is not a constant.
  int64_t Bytes = 0;
};

struct Launch {
  Site Where;
  /// Null if it is not known which kernel is meant.
  const analysis::Function *Kernel = nullptr;
  Extents Grid, Block;
  std::optional<int64_t> DynamicBytes;
  std::vector<Value> TemplateArguments, Arguments;
  /// The calls that gave it its constants, outermost first.
  std::vector<Site> Path;
};

/// A raising of a kernel's limit on dynamic shared memory.
struct OptIn {
  Site Where;
  const analysis::Function *Kernel = nullptr;
  std::optional<int64_t> Bytes;
};

struct Facts {
  // Of device code.
  std::vector<PartedBarrier> Barriers;
  /// Those that every thread reached, on some path.
  std::vector<ir::Node> WholeBarriers;
  std::vector<VectorAccess> Accesses;
  std::vector<SharedVariable> Shared;
  /// The kernel's `__launch_bounds__`.
  std::optional<int64_t> Bound;
  std::vector<const analysis::Function *> Entered;
  // Of any code.
  std::vector<Launch> Launches;
  std::vector<OptIn> OptIns;
};

/// From is the launch that starts F, if F is a kernel and one is known.
Facts walk(const analysis::Program &P, const analysis::Function &F,
           const Launch &From = {});

/// Whether F's own body launches a kernel or opts one in.
bool configuresKernels(const analysis::Function &F);

} // namespace seamscan::hazards

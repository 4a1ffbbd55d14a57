// The walk's machinery: Statements.cpp, Expressions.cpp, Calls.cpp and
// Types.cpp each hold a part.

#pragma once

#include "lib/hazards/Walk.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace seamscan::hazards {

struct Variable {
  std::string_view Name;
  Value Held;
  /// Equal on two paths if neither assigned to it.
  unsigned Version = 0;
  bool IsConst = false;
  bool IsReal = false;
};

/// The variables at one point, innermost last.
struct State {
  std::vector<Variable> Variables;
  bool Reached = false;
};

/// Widens Into to cover Other too, and says whether that changed it. With
/// ByThread, each thread came its own way.
bool merge(Value &Into, const Value &Other, bool ByThread);
bool merge(State &Into, const State &Other, bool ByThread);

struct TypeLayout {
  int64_t Bytes = 0;
  /// What it is aligned to in a struct.
  int64_t Unit = 0;
  /// Set for CUDA's vector types.
  int64_t Alignment = 0;
};

class Walker {
public:
  Walker(const analysis::Program &P, const analysis::Function &Root,
         const Launch &From);
  Facts run() &&;

private:
  /// A construct that the walk is inside of.
  struct Region {
    enum class Form : uint8_t { Branch, Switch, Loop, Call };
    Form Is = Form::Branch;
    /// Why only some threads are here: for good, and for this iteration.
    std::optional<Parting> Parted, Skipped;
    /// Its condition tests low bits, which may be what aligns an access.
    bool TestsResidue = false;
    /// Its condition may let a single thread in, as `threadIdx.x == 0` does.
    bool PicksOne = false;
    /// At its breaks or returns, and at its continues.
    State Left, Again;
    std::optional<Value> Result;
  };

  // Statements.cpp
  void execute(ir::Node N);
  void scoped(llvm::function_ref<void()> Body);
  void declare(ir::Node Declaration, Value Initial);
  /// Runs whichever of Then and Else the condition Test allows.
  void choose(ir::Node Condition, const Value &Test,
              llvm::function_ref<void()> Then, llvm::function_ref<void()> Else,
              bool OneReturns = false);
  void branch(ir::Node If);
  void select(ir::Node Switch);
  void loop(ir::Node Loop);
  void leave(ir::Node Jump);
  /// The firmest reason, in the regions from First on, why threads are apart.
  std::optional<Parting> parting(size_t First = 0) const;

  // Expressions.cpp
  Value evaluate(ir::Node N);
  Value expression(ir::Node N);
  Value named(ir::Node Name);
  Value global(ir::Node Name);
  Value unary(ir::Node N);
  Value logical(ir::Node N);
  Value combine(ir::Op O, Value Left, const Value &Right) const;
  Value assign(ir::Node N);
  void store(ir::Node Target, Value Stored);
  /// For a variable that something unseen may have written.
  void forget(ir::Node Target);
  Value address(ir::Node Element);
  Value load(Value Pointer, ir::Node At);
  Variable *variable(ir::Node Name);

  // Calls.cpp
  Value call(ir::Node N);
  /// A call of anything but a lambda or one of CUDA's own routines.
  Value invoke(ir::Node N, Value Object,
               llvm::MutableArrayRef<Value> Arguments);
  void tryOverloads(ir::Node N,
                    llvm::ArrayRef<const analysis::Function *> Meant,
                    llvm::ArrayRef<Value> Arguments);
  std::optional<Value> builtin(ir::Node N, const Value &Object,
                               llvm::ArrayRef<Value> Arguments);
  void launch(ir::Node At, ir::Node Kernel, const Value &Callee,
              llvm::ArrayRef<Value> Configuration,
              std::vector<Value> Arguments);
  /// Runs the function or lambda Definition, and gives its result. Arguments
  /// ends up with the parameters' last values.
  Value enter(ir::Node Definition, llvm::MutableArrayRef<Value> Arguments);
  Value descend(ir::Node At, const analysis::Function &Callee, Value Object,
                llvm::MutableArrayRef<Value> Arguments);
  void bindTemplate(const analysis::Function &F, llvm::ArrayRef<Value> To);
  std::vector<Value> templateArguments(ir::Node Callee);

  // Types.cpp
  /// Of Type's innermost element; 0 bytes if that is not known.
  TypeLayout layout(ir::Node Type, unsigned Hops = 0);
  /// Of all of Type, or of one step along each of its axes.
  Integer bytesOf(ir::Node Type,
                  llvm::SmallVectorImpl<Integer> *Steps = nullptr,
                  unsigned Hops = 0);
  /// From, as the declaration or cast of Type sees it.
  Value convert(Value From, ir::Node Type, bool IsCast);
  /// The array or `__shared__` variable that Declaration makes.
  Value allocate(ir::Node Declaration);

  Site here(ir::Node At) const { return {At, Current}; }

  const analysis::Program &P;
  const Launch &From;
  const bool OnDevice;
  const analysis::Function *Current;
  Facts Found;

  State Now{.Reached = true};
  /// The first of Now's variables that the current function can see.
  size_t FirstVisible = 0;
  std::vector<Region> Regions;
  std::vector<Site> Calls;
  /// Pointers of unknown origin are taken to start an allocation.
  bool AssumesBase = true;
  unsigned Versions = 0, Nesting = 0;
  /// Loops in loops multiply the work. A walk that runs out stops.
  int Budget = 400'000;
};

} // namespace seamscan::hazards

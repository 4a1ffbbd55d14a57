// The symbolic evaluator behind analysis::trace. It runs a function once, takes
// both sides of every branch and one iteration of every loop, and records what
// happens. Its members are spread over this folder, one file for each concern.

#pragma once

#include "lib/analysis/Provenance.h"
#include "lib/analysis/Shape.h"
#include "lib/analysis/Trace.h"
#include "lib/ir/Builder.h"

#include "llvm/ADT/DenseMap.h"

namespace seamscan::analysis {

struct Variable {
  Value *Now = nullptr;
  std::string_view Name;
  /// A C++ reference: assigning to it stores into Now.
  bool Aliases = false;
  /// Its C++ type, to which what is assigned converts.
  Type Declared;
  /// Times, as counts of the values made so far.
  unsigned Born = 0, ReadAt = 0, WrittenAt = 0;
};

/// One activation of a function or lambda.
struct Frame {
  /// The named function whose scope resolves free names.
  const Function *Scope = nullptr;
  /// The activation that a lambda or nested function was made in.
  Frame *Lexical = nullptr;
  llvm::SmallDenseMap<ir::Symbol, Variable *, 16> Locals = decltype(Locals)();
  Value *This = nullptr;
  Value *Result = nullptr;
  /// The traced function's expression that led here; none in its own code.
  ir::Node Anchor;
  /// The loop that it was entered in.
  Loop *Base = nullptr;
  unsigned Calls = 0;
};

struct Argument {
  Value *Is = nullptr;
  std::string_view Keyword;
  /// The local variable that was passed, for a parameter that is a reference.
  Variable *Slot = nullptr;
  /// Slot's ReadAt before it was passed; a reference reads nothing by itself.
  unsigned ReadBefore = ~0U;
};

/// A call, with its arguments evaluated.
struct Invocation {
  ir::Node Site;
  llvm::SmallVector<Argument, 6> Arguments;
  /// The first argument is the object that a method is called on.
  bool HasReceiver = false;
  /// Arguments after a `*args` have no known position.
  bool Spreads = false;
  bool Discarded = false;

  /// The positional argument at Index, else the one named by any of Keywords.
  Value *get(size_t Index,
             std::initializer_list<std::string_view> Keywords = {}) const;
  Value *named(std::initializer_list<std::string_view> Keywords) const {
    return get(~size_t(0), Keywords);
  }
  void addReceiver(Value *Receiver);
  /// The function, method or property as it is written.
  std::string_view name() const;
  llvm::SmallVector<Value *, 6> positional() const;
  llvm::SmallVector<Value *, 6> values() const;
};

class Evaluator {
public:
  Evaluator(const Program &P, Trace &T, Depth How);
  void run();

private:
  using Values = llvm::ArrayRef<Value *>;

  /// How control leaves a statement.
  enum class Flow : uint8_t { Falls, Jumps, Fails };

  // Values.cpp: making values and recording events.
  Value *make(Form Kind, Values Operands = {}, ir::Node Site = {});
  /// Like make, but gives the existing value if there is an equal one.
  Value *intern(Form Kind, Values Operands, ir::Node Site, bool &IsNew,
                ir::Op O = ir::Op::None, std::string_view Name = {},
                const void *Version = nullptr);
  Value *number(double N, Sort Is = Sort::Int);
  Value *constant(std::string_view Text, Sort Is);
  Value *unknown(ir::Node Site = {}) { return make(Form::Unknown, {}, Site); }
  Value *merge(Value *A, Value *B, Value *Condition = nullptr);
  /// A value of the given form that is otherwise like From.
  Value *derive(Form Kind, Value *From, ir::Node Site);
  /// A C++ container's copy, which shares no later write with it.
  Value *copyContainer(Value *From, ir::Node Site);
  Shape keep(const AxisList &List);
  std::string_view keep(std::string_view Text);
  Values keep(Values List);
  Moment now(ir::Node Site) const;
  Event &record(Act Does, ir::Node Site, Value *Subject = nullptr,
                Values Operands = {});
  bool isPython() const { return Current->Scope->isPython(); }

  // Names.cpp: variables, and names that other code defines.
  Variable *find(ir::Symbol Name) const;
  Variable *declare(ir::Symbol Name, std::string_view Text, Value *Initial);
  void assign(Variable &V, Value *New);
  /// A value goes by the first variable that holds it.
  void giveName(Value &V, std::string_view Name) const;
  void set(Variable &V, Value *New);
  Value *evalName(ir::Node N);
  Value *valueOf(const Referent &R, std::string_view Name, ir::Node Site);
  Value *boundValue(const Binding &B);
  Value *importedByName(const Binding &B);
  Value *input(std::string_view Name, const void *Identity, ir::Node Site);
  Value *self(const Function &Method);
  Value *closure(const Function &F, Value *Self, ir::Node Site);
  /// Evaluates N as it stands in Scope, leaving no events.
  Value *quietly(const Function &Scope, llvm::function_ref<Value *()> Evaluate);
  llvm::SmallVector<const Entry *, 2> decoratorsOf(const Function &F);

  // Types.cpp: declarations and annotations.
  Type typeOf(ir::Node Written, const Function &Scope, unsigned Depth = 0);
  Type annotatedType(ir::Node Written, const Function &Scope, unsigned Depth);
  Type cxxType(ir::Node Written, const Function &Scope, unsigned Depth);
  Variable *bindDeclared(ir::Node Declaration, const Argument &Initial);
  Value *convert(Value *V, const Type &To, ir::Node Site);

  // Parameters.cpp
  void inferParameters(const Function &F);

  // Statements.cpp
  Flow exec(ir::Node N);
  Flow execBlock(ir::Node N);
  Flow execBranches(ir::Node Site, Value *Condition,
                    llvm::ArrayRef<ir::Node> Arms);
  Flow execJump(ir::Node N);
  Value *condition(ir::Node N);
  const Guard *guard(Value *Condition, ir::Node Site, bool Fails, int Arm = -1);
  bool endsInFailure(ir::Node Arm) const;

  // Loops.cpp
  Loop &enterLoop(ir::Node Site, llvm::ArrayRef<ir::Node> Scanned,
                  ir::Symbol Except = 0);
  void leaveLoop(Loop &L);
  void count(Loop &L, Value *Start, Value *Stop, Value *Step);
  void noteLateAssignment(Variable &V, Value *New);

  // Stepping.cpp
  void execFor(ir::Node N);
  void execCounted(ir::Node N);
  bool execMemberCounted(ir::Node N);
  void walkList(ir::Node N, Variable &Cursor);
  void execWhile(ir::Node N);
  bool execStepped(ir::Node N);
  bool countByHops(Loop &L, Value *Test);
  bool countByTest(Loop &L, Value *Test);

  // Iteration.cpp
  void execForEach(ir::Node N);
  void execProduct(ir::Node N, Value *Product, ir::Node Targets,
                   llvm::SmallVectorImpl<Value *> &Items);
  Value *item(Loop &L, Value *Iterable, ir::Node Site);
  Value *callInLoop(Value *Callee, Value *Iterable, const Invocation &Call,
                    bool IsParallel, Value *State = nullptr);
  Value *carry(Loop &L, Value *State, ir::Node Site);
  Value *callWhile(Value *Test, Value *Step, Value *State, ir::Node Site);
  void callForCells(Value *Lambda, Invocation &Cell, bool IsParallel);

  // Expressions.cpp
  Value *eval(ir::Node N);
  /// Evaluates N as an operand, which reads it if it is in memory.
  Value *operand(ir::Node N) { return use(eval(N)); }
  Value *evalAssign(ir::Node N);
  void assignTo(ir::Node Target, Value *New);
  void unpack(ir::Node Targets, Value *Whole);
  Value *evalUnary(ir::Node N);
  Value *evalDisplay(ir::Node N);
  Value *evalComprehension(ir::Node N);

  // Memory.cpp: places, and reading and writing them.
  Value *evalPlace(ir::Node N);
  Value *member(Value *Object, std::string_view Name, ir::Node Site);
  Value *element(Value *Base, Values Indices, ir::Node Site);
  Value *offset(Value *Base, Value *By, ir::Node Site);
  Value *extent(Value *Of, int Axis, ir::Node Site);
  Value *read(Value *Place, ir::Node Site);
  Value *use(Value *V);
  void store(Value *Place, Value *New, ir::Node Site,
             Access::Mode How = Access::Mode::Write, ir::Op By = ir::Op::None);
  void markIndex(Value *V);

  // Operators.cpp
  Value *binary(ir::Op O, Value *A, Value *B, ir::Node Site);
  void noteGeometry(Value *V, Value *A, Value *B);
  void noteDistance(Value *Result, Value *Of);
  void noteExpandedDistances(Value *V);
  void noteLinearMap(Value *Result, Value *Of, Value *By);
  void noteSelection(Value *Of, ir::Node Site, Values Bound = {});

  // Arrays.cpp: whole-array operations.
  void assumeArray(Value *V, Framework Uses);
  void assumeMask(Value *V, unsigned Depth = 0);
  void spreadArrays();
  void combine(Value *Result, Values Operands);
  void grow(Value *Result, Growth How);
  void noteArrayOperation(Value *Result, Values Operands);
  void noteWait(Value *On, ir::Node Site);
  void noteGather(Value *Result, Value *Table, Value *Indices);
  void reduce(Value *Result, const Invocation &Call, size_t AxisAt);
  AxisList axesFrom(Values Lengths);
  bool applyShapeRule(Value *Result, const Invocation &Call);

  // Calls.cpp: resolving calls, and evaluating callees in place.
  Value *evalCall(ir::Node N, bool Discarded);
  Value *evalLaunch(ir::Node N);
  const Function *kernelNamedIn(ir::Node Expression, unsigned Arguments) const;
  /// The kernel of `launch(kernel, stream, n, ...)`. Launcher may be null.
  const Function *kernelHandedTo(const Function *Launcher,
                                 const Invocation &Call);
  void evalArguments(ir::NodeRange<false> Nodes, Invocation &Call);
  Value *call(Value *Callee, Invocation &Call);
  Value *callCxx(ir::Node Name, Invocation &Call);
  Value *callExternal(Value *Callee, Invocation &Call);

  Value *construct(const Class &C, Invocation &Call);
  Value *callUnknown(Value *Callee, Invocation &Call);

  // Methods.cpp
  Value *callMethod(Value *Receiver, std::string_view Name, Invocation &Call);
  Value *callOnArrayModule(Value *Receiver, std::string_view Name,
                           Invocation &Call);
  bool isUnlistedModule(const Value *Receiver, const Value *Callee,
                        std::string_view Name) const;
  Value *callOnUnlistedModule(Value *Receiver, std::string_view Name,
                              Invocation &Call);

  // Inlining.cpp
  Value *callFunction(const Function &F, Frame *Lexical, Invocation &Call);
  Value *enter(ir::Node Def, const Function &Scope, Frame *Lexical,
               const Invocation &Call, bool IsOwn);
  void bindParameters(ir::Node Def, const Invocation &Call);
  bool shouldInline(const Function &F, const Invocation &Call) const;
  const Function *choose(llvm::ArrayRef<const Function *> Overloads) const;
  /// IsParallel says that the callee is known to run a grid's cells in
  /// parallel.
  bool runLambdaArguments(const Invocation &Call, bool IsParallel = false);

  // LibraryCalls.cpp: the meaning of each role. HigherOrder.cpp, Storage.cpp,
  // Arithmetic.cpp and Residency.cpp each take a group of roles.
  Value *callLibrary(const Entry &Lib, Invocation &Call);
  Value *callHigherOrder(const Entry &Lib, Invocation &Call);
  Value *callTransformed(Value *Callee, Invocation &Call);
  Value *runChunks(Value *Lambda, const Invocation &Call);
  Value *callOnStorage(const Entry &Lib, Invocation &Call);
  void applyArithmetic(Value *V, const Invocation &Call);
  void storeResult(Value *V, const Invocation &Call);
  void applyEffects(Value *V, const Invocation &Call);
  void applyResidency(Value *V, const Invocation &Call);
  Value *result(const Invocation &Call);

  const Program &P;
  Trace &T;
  Depth How;

  std::deque<Frame> Frames;
  Frame *Current = nullptr;
  Loop *Innermost = nullptr;
  const Guard *Guarded = nullptr;
  /// The list that a comprehension is building.
  Value *Collecting = nullptr;
  /// Above 0 inside a `switch`, which a `break` then leaves.
  unsigned Switches = 0;
  /// Above 0 while a definition elsewhere is evaluated for its type alone.
  unsigned Quiet = 0;
  /// How many IR nodes of callees may still be evaluated.
  int Budget;
  /// The depth of recursion in eval and exec, over all frames.
  unsigned Nesting = 0;
  /// The definitions that are being evaluated.
  llvm::SmallVector<ir::Node, 8> Active;
  /// The traced function's lambdas that nothing has called yet.
  llvm::SmallVector<Value *, 4> Uncalled;

  /// Earlier values of variables, for undoing a branch.
  std::vector<std::pair<Variable *, Value *>> Trail;
  /// What C++ declarations in the open blocks have hidden.
  std::vector<std::pair<ir::Symbol, Variable *>> Hidden;
  llvm::DenseMap<uint64_t, Value *> Interned;
  llvm::DenseMap<const void *, Value *> Definitions;
  /// The members of objects made here, as last stored.
  llvm::DenseMap<std::pair<Value *, llvm::StringRef>, Value *> Fields;
  llvm::DenseMap<const Function *, llvm::SmallVector<const Entry *, 2>>
      Decorators;
};

/// Gives To whatever of From's type it does not know itself.
void adoptType(Type &To, const Type &From);

/// In C++, `a(i, j)` and `object.at(i)` may well be subscripts.
bool areSubscripts(llvm::ArrayRef<Value *> Arguments);

/// Whether operations on V are launches when a GPU is in use.
inline bool mayBeOnDevice(const Value *V) {
  return canUseDevice(V->Uses) && V->Lives != Residency::Host;
}

inline bool isCallable(const Value *V) {
  return V->is(Form::Closure) || V->is(Form::Transformed);
}

/// In the order of Roles.def, which groups the roles for this purpose.
inline bool isBetween(Role R, Role First, Role Last) {
  return R >= First && R <= Last;
}

/// The traits that any result takes from its operands.
constexpr uint32_t Inherited = ~(trait::Squared | trait::Scaled);

} // namespace seamscan::analysis

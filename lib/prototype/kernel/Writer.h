// One pass over the source of a kernel. Ranks and the types of variables show
// only as the source is read, so passes repeat until one learns nothing new,
// and the last one's code and blockers stand.

#pragma once

#include "lib/prototype/kernel/Kernel.h"
#include "lib/prototype/kernel/Races.h"

#include <deque>

namespace seamscan::prototype {

/// What one pass leaves to the next.
struct Learned {
  /// By path, as are the next two.
  std::map<std::string, unsigned> Ranks;
  /// The numbers that serve as subscripts or bounds.
  std::set<std::string> Indices;
  std::set<std::string> Atomic;
  /// By frame and name.
  std::map<std::string, Type> Types;
  /// The variables that outlive the block which first assigns them.
  std::set<std::string> Hoisted;
  bool Changed = false;
  /// Set with Changed when the rest of the pass rests on something wrong.
  bool Spoilt = false;
};

class Writer {
public:
  Writer(const Setting &Around, Learned &Facts);

  /// Loops are those whose iterations become threads, outermost first.
  Kernel loop(llvm::ArrayRef<Node> Loops, Dependence Class);
  Kernel formula(const Formula &F);

private:
  struct Variable {
    Value Holds;
    /// The block that first assigned it.
    Node Home;
    /// For an array: it is out of scope, or what it was computed from has
    /// changed.
    bool IsStale = false;
    unsigned UsedAt = 0, BoundAt = 0;
  };

  /// The kernel, or a helper that it calls.
  struct Frame {
    Scope In;
    Frame *Caller = nullptr;
    std::string Key;
    Node Body, Block;
    std::map<std::string, unsigned> Assigned;
    std::map<std::string, Variable> Variables;
    std::set<std::string> Taken;
    std::vector<std::string> Parameters;
    /// What the caller passes for each.
    std::vector<Value> Passed;
    std::vector<std::string> Lines;
    unsigned Indent = 0, Loops = 0;
    /// How many numbers it returns, once a `return` has been seen.
    std::optional<unsigned> Results;
  };

  struct Argument : KernelArgument {
    std::string Path;
    /// How often it is named, and how often only to be broadcast against
    /// others.
    unsigned Uses = 0, Broadcasts = 0, BroadcastRank = 0;
  };

  /// A variable to which every thread contributes.
  struct Reduction {
    std::string Name;
    /// As Update::By, or None if every assignment stores one literal.
    Op By = Op::None;
  };

  // Writer.cpp
  void enter(Frame &F, Node Body);
  void findSharedVariables(Node Loop);
  void startThreads(llvm::ArrayRef<Node> Loops);
  void endThread();
  void checkSharing(Dependence Class);
  void loosenRanks();
  void finish();
  std::string definition(const Frame &F, std::string_view Name) const;
  void line(std::string Text);
  Value block(Node At, std::string Why);
  std::string nameFor(std::string_view Path) const;
  std::string fresh(std::string_view Stem);
  std::string spell(const Type &T);
  std::string annotation(const Value &V);

  // Variables.cpp
  Value variable(Node N, const std::string &Path);
  Value outside(Frame &F, Node N, const std::string &Path);
  Argument &argumentFor(Node N, const std::string &Path);
  Value stored(const std::string &Root, const std::string &Code,
               std::vector<Value> Extents, const Type &Is, bool IsPrivate);
  Value receive(Frame &F, const std::string &Name, const Value &Passed);
  void bind(Node Target, const std::string &Path, const Value &V);
  void bindArray(Node Target, const std::string &Path, Value V);
  Type widen(const std::string &Key, const Value &V, bool IsOnly);
  void declareHoisted();
  bool needRank(const Value &V, unsigned Rank, Node At);
  void requireLength(Node At, const Value &Extent, int64_t Length);
  Value hold(const Value &V);
  Value load(const Element &E, Op Updated);
  void store(Node At, const Element &E, const Value &V, Op Updated);

  // Statements.cpp
  void statements(Node Block);
  void nested(const std::string &Head, llvm::function_ref<void()> Body);
  void statement(Node N);
  void assignment(Node N);
  void assign(Node Target, const Value &V);
  void fill(Node At, const Value &Target, const Value &Source);
  bool atomically(Node N, const Update &U);
  void branch(Node N);
  void forLoop(Node N, llvm::ArrayRef<Iteration> Axes);
  std::string counterName(const Iteration &Axis);
  void whileLoop(Node N);
  void loopBody(Node Loop, llvm::function_ref<void()> Write);
  void returnFrom(Node N);

  // Expressions.cpp
  Value expression(Node N);
  Value number(Node N);
  Value index(Node N);
  Value test(Node N);
  Value choose(Node At, const Value &Test, llvm::function_ref<Value()> Then,
               llvm::function_ref<Value()> Else);
  Value shortCircuit(Node N, bool AsTest);
  Value attribute(Node N);
  Value unary(Node At, Op O, const Value &V);
  Value binary(Node At, Op O, const Value &A, const Value &B);
  Value arithmetic(Node At, Op O, const Value &A, const Value &B);
  Value compare(Op O, const Value &A, const Value &B);
  Value convert(const Value &V, const Type &To);
  Value truth(const Value &V);
  Type common(Subscripts Values) const;
  Type holding(Subscripts Values) const;

  // Arrays.cpp
  Value subscript(Node N, bool AsView = false);
  Value sliceOf(Node Slice, const Value &Length, Value &Start);
  Value sequence(std::vector<Value> Parts, Node At);
  Value elementOf(const Value &Array, Subscripts Leading);
  Value at(const Value &Array, Subscripts Position);
  Value broadcastAt(const Value &Array, Subscripts Position,
                    Subscripts Extents);
  Value map(std::vector<Value> Values, std::function<Value(Subscripts)> Each);
  void sweep(Subscripts Extents, std::vector<Value> &Position,
             llvm::function_ref<void()> Body);
  Value reduce(Node At, std::string_view How, const Value &Array, Node Axis);
  Value fold(Node At, std::string_view How, Subscripts Extents,
             llvm::function_ref<Value(Subscripts)> Each);
  Value dot(Node At, const Value &A, const Value &B);

  // Calls.cpp
  Value call(Node N);
  Value elementwise(Node At, const Callee &Called, Subscripts Values);
  Value reduction(Node N, const Callee &Called);
  Value generated(Node N);
  void addToSum(Node Term);
  Value chooseAmong(Node N, const Routine &Known);
  Value allocate(Node N, const Routine &Known);
  Value helper(Node N, const Callee &Called);
  Value defineHelper(Node Call, Frame &F);

  const Setting &Around;
  Learned &Facts;
  Kernel Result;
  Frame Top;
  Frame *Here = &Top;
  llvm::ArrayRef<Node> Nest;
  std::deque<Argument> Arguments;
  std::map<std::string, Reduction> Reductions;
  std::vector<std::pair<Node, Value>> Operands;
  std::map<std::string, std::vector<Touch>> Touches;
  std::vector<std::pair<Type, std::string>> Aliases;
  /// Each `wp.func`: its name, and its text from the parameters on.
  std::vector<std::pair<std::string, std::string>> Helpers;
  /// The statement that is being written, and the update that it is.
  Node Current;
  Update Updating;
  /// The expression is a subscript, or a sum or product inside one.
  bool InSubscript = false;
  /// Arithmetic is on whole arrays, where numba follows NumPy.
  bool InArrays = false;
  /// The variable that a generator's elements are added to, and its type's key.
  std::pair<std::string, std::string> Sum;
  /// The statements by which the factory tells a launch what to check or allow.
  std::set<std::string> Terms;
  /// Nothing so far would change its meaning if elements were vectors.
  bool Componentwise = true;
  /// The arrays of which a variable holds an element, which would be a view
  /// then.
  std::set<std::string> Viewed;
  unsigned Clock = 0, Inlined = 0;
};

} // namespace seamscan::prototype

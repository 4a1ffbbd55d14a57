// Questions about Python's IR that need no linking.

#pragma once

#include "lib/ir/Module.h"
#include "lib/seam/Seam.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <map>
#include <optional>

namespace seamscan::prototype {

using ir::Kind;
using ir::Node;
using ir::Op;

/// Text about the place where N starts.
Evidence at(Node N, std::string Text);

/// `a`, `a.b` or `a["b"]` as `a` or `a.b`; empty for any other expression.
std::string pathOf(Node N);
/// The part of Path before its first dot.
std::string_view rootOf(std::string_view Path);
/// A short name for N in a message, in backquotes.
std::string quoted(Node N);
/// Whether the attribute describes an array without reading it, as `shape`
/// does.
bool isMetadata(std::string_view Attribute);

bool sameTree(Node A, Node B);
bool mentions(Node Within, std::string_view Path);
bool anyNode(Node Within, llvm::function_ref<bool(Node)> Test);
/// The value of `3` or `-3`.
std::optional<int64_t> integerOf(Node N);
/// Whether Body has a `break` or `continue`, as Jump says, outside its loops.
bool jumps(Node Body, Kind Jump);
/// Whether every path through Block ends in a `return`.
bool alwaysReturns(Node Block);

/// The positional arguments of a call.
llvm::SmallVector<Node, 4> positional(Node Call);
/// The argument called Name, or else the one at Position.
Node argument(Node Call, std::string_view Name, unsigned Position = ~0U);

/// Calls Visit on each variable or element that the target assigns.
void forEachTarget(Node Target, llvm::function_ref<void(Node)> Visit);
/// How many statements in Within assign each path.
std::map<std::string, unsigned> assignments(Node Within);

/// A statement that folds Value into Target in an order that does not matter.
struct Update {
  Node Target, Value;
  /// Add or Sub; Gt keeps the greatest, and Lt the least.
  Op By = Op::None;

  explicit operator bool() const { return By != Op::None; }
};
/// `t += v`, `t = t + v`, `t = max(t, v)`, `if v > t: t = v`, and their kin.
Update updateOf(Node Statement);

/// Where Block may read Path before it has assigned it; no node if nowhere.
Node exposedRead(Node Block, std::string_view Path);
/// Where Body may read the value that Statement leaves in Path.
Node laterRead(Node Body, Node Statement, std::string_view Path);

} // namespace seamscan::prototype

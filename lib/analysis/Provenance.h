// Questions about where a value came from.

#pragma once

#include "lib/analysis/Trace.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace seamscan::analysis {

/// A place in memory, as the steps that lead to it from its root.
struct Path {
  struct Step {
    /// One index, or null for a member.
    Value *Index = nullptr;
    std::string_view Member;
  };
  Value *Root = nullptr;
  llvm::SmallVector<Step, 4> Steps;
};

Path pathOf(Value *Place);

/// Whether V is storage inside other storage.
inline bool isPlace(const Value *V) {
  return V->is(Form::Element) || V->is(Form::Member) || V->is(Form::Offset);
}

/// The array that V is an element, row or view of; else V.
Value *arrayOf(Value *V);
Value *rootOf(Value *V);

/// V without the copies, conversions and reshapings that were applied to it.
Value *unwrap(Value *V);

/// The nearest value, from V back through its operands, that Accepts. The
/// search is bounded, and does not pass through lengths.
Value *findSource(Value *V, llvm::function_ref<bool(Value *)> Accepts);

/// The reads of memory and the counters that V is computed from. It does not
/// look into indices, and looks through what the function itself has stored.
llvm::SmallVector<Value *, 8> inputsOf(Value *V);

inline bool derivesFrom(Value *V, const Value *Source) {
  return findSource(V, [&](Value *At) { return At == Source; }) != nullptr;
}

/// Whether Root is storage that the traced function made.
inline bool isLocal(const Value *Root) {
  return Root->is(Form::Fresh) || Root->is(Form::Copy) ||
         Root->calls(Role::Create) || Root->calls(Role::CreateLike) ||
         Root->calls(Role::ListType) || Root->calls(Role::ArrayType);
}

/// What `Cells it(grid);` leaves in `it`, where the type may be any class.
inline bool mayBeIterator(const Value *V) {
  return V->is(Form::Fresh) &&
         (V->Is == Sort::Object || V->Is == Sort::Unknown) &&
         !V->Operands.empty() && V->Operands[0]->Is != Sort::Int &&
         V->Operands[0]->Is != Sort::Real;
}

/// Whether each iteration of L has its own instance of the storage.
bool isPrivate(Value *Root, const Loop &L);

/// Whether Test has the same answer in every iteration of L.
bool isSteady(Value *Test, const Loop &L);

/// What the user calls V.
std::string nameOf(Value *V);
/// What the user calls the array or collection that V's data comes from.
std::string sourceNameOf(Value *V);

} // namespace seamscan::analysis

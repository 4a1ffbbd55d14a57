#include "lib/analysis/Provenance.h"

#include "lib/ir/Print.h"

#include "llvm/ADT/SetVector.h"

#include <algorithm>
#include <bitset>

namespace seamscan::analysis {

/// How many values a search backwards looks at.
constexpr size_t SearchLimit = 160;

Path pathOf(Value *Place) {
  Path P;
  for (; isPlace(Place); Place = Place->Operands[0]) {
    if (Place->is(Form::Member))
      P.Steps.push_back({nullptr, Place->Name});
    // A pointer reaches on from its offset, so that is no index.
    else if (Place->is(Form::Element))
      for (Value *Index : llvm::reverse(Place->Operands.drop_front()))
        P.Steps.push_back({Index, {}});
  }
  std::reverse(P.Steps.begin(), P.Steps.end());
  P.Root = Place;
  return P;
}

/// `point.x`, or `state["x"]`.
static bool isField(const Value *V) {
  return V->is(Form::Member) ||
         (V->is(Form::Element) && V->Operands[1]->is(Form::Constant) &&
          V->Operands[1]->Is == Sort::Text);
}

Value *arrayOf(Value *V) {
  // The `x` of `points[i].x` is part of `points`.
  for (Value *At = V; isPlace(At); At = At->Operands[0])
    if (!isField(At))
      V = At->Operands[0];
  return V;
}

Value *rootOf(Value *V) {
  while (isPlace(V))
    V = V->Operands[0];
  return V;
}

Value *unwrap(Value *V) {
  for (;;) {
    bool Reshapes =
        V->is(Form::Result) && V->Lib &&
        ((V->Lib->Does >= Role::Convert && V->Lib->Does <= Role::Transpose) ||
         V->calls(Role::Move));
    if (V->Operands.empty() || !(Reshapes || V->is(Form::Copy)))
      return V;
    V = V->Operands[0];
  }
}

Value *findSource(Value *V, llvm::function_ref<bool(Value *)> Accepts) {
  llvm::SmallVector<Value *, SearchLimit> Queue;
  // Most values are new, and this says so without a search of the queue.
  std::bitset<4096> MaybeSeen;
  auto Add = [&](Value *Next) {
    size_t Bit = Next->Id % MaybeSeen.size();
    if (Queue.size() < SearchLimit &&
        !(MaybeSeen[Bit] && llvm::is_contained(Queue, Next))) {
      MaybeSeen[Bit] = true;
      Queue.push_back(Next);
    }
  };
  Add(V);
  for (size_t Next = 0; Next < Queue.size();) {
    Value *At = Queue[Next++];
    if (Accepts(At))
      return At;
    if (At->is(Form::Extent) || At->is(Form::Extents) || At->is(Form::Counter))
      continue;
    llvm::for_each(At->Operands, Add);
    if (At->Stored)
      Add(At->Stored);
  }
  return nullptr;
}

llvm::SmallVector<Value *, 8> inputsOf(Value *V) {
  llvm::SmallSetVector<Value *, 32> Seen;
  llvm::SmallVector<Value *, 8> Inputs;
  Seen.insert(V);
  for (size_t I = 0; I < Seen.size() && I < SearchLimit; ++I) {
    Value *At = Seen[I], *Root = rootOf(At);
    if (At->is(Form::Counter) || (At->is(Form::Element) && !Root->In))
      Inputs.push_back(At);
    else if (isPlace(At))
      Seen.insert(At->Operands[0]);
    else if (!At->is(Form::Extent))
      Seen.insert_range(At->Operands);
    if (At->Stored && At->In)
      Seen.insert(At->Stored);
  }
  return Inputs;
}

bool isPrivate(Value *Root, const Loop &L) {
  // A merge can reach the same value twice, so the work is bounded.
  llvm::SmallVector<Value *, 8> Work{Root};
  for (size_t I = 0; I < Work.size() && I < 64; ++I) {
    Value *At = Work[I];
    if (At->is(Form::Constant) || At->is(Form::Undefined))
      continue;
    if (At->is(Form::Input) || At->is(Form::External) || !L.encloses(At->In) ||
        (At->is(Form::Carried) && At->In == &L))
      return false;
    if (At->is(Form::Merge) || At->is(Form::After) || At->is(Form::Carried))
      for (Value *Operand : At->Operands)
        if (!Operand->is(Form::Element) || Operand->Operands[1] != L.Counter)
          Work.push_back(rootOf(Operand));
  }
  return true;
}

bool isSteady(Value *Test, const Loop &L) {
  return Test->Varies < L.bit() && !Test->has(trait::Loaded) &&
         !findSource(
             Test, [&](Value *V) { return V->Stored || V->is(Form::Result); });
}

std::string nameOf(Value *V) {
  if (V->is(Form::Member)) {
    Value *Object = V->Operands[0];
    if (Object->Name == "this")
      return std::string(V->Name);
    return nameOf(Object) + "." + std::string(V->Name);
  }
  if (!V->Name.empty())
    return std::string(V->Name);
  if (isField(V))
    return nameOf(V->Operands[0]) + "[\"" + std::string(V->Operands[1]->Name) +
           "\"]";
  if ((V->is(Form::Offset) || V->is(Form::After) || V->is(Form::Merge) ||
       V->is(Form::Copy)) &&
      !V->Operands.empty())
    return nameOf(V->Operands[0]);
  return V->Site ? ir::printExpression(V->Site) : "…";
}

std::string sourceNameOf(Value *V) {
  Value *Source = findSource(V, [](Value *At) {
    return At->is(Form::Element) || (At->isArray() && !At->Name.empty());
  });
  if (!Source)
    return nameOf(V);
  Value *Array = arrayOf(Source);
  while (Array->Name.empty() && unwrap(Array) != Array)
    Array = arrayOf(Array->Operands[0]);
  return nameOf(Array);
}

} // namespace seamscan::analysis

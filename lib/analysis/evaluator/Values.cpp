// Starting a trace, making values and recording events.

#include "lib/analysis/Dependence.h"
#include "lib/analysis/evaluator/Evaluator.h"

#include "llvm/ADT/bit.h"
#include "llvm/Support/xxhash.h"

namespace seamscan::analysis {

using ir::Node;

namespace {

// In IR nodes. C++ spends far more of them on accessors and operators.
constexpr int CxxBudget = 20000, PythonBudget = 4000, ShallowBudget = 2000;

bool isVacant(const Value *V) { return V->is(Form::Undefined) || V->isNone(); }

} // namespace

std::unique_ptr<Trace> trace(const Program &P, const Function &F, Depth How) {
  auto T = std::make_unique<Trace>();
  T->Of = &F;
  Evaluator(P, *T, How).run();
  classifyLoops(*T);
  return T;
}

Evaluator::Evaluator(const Program &P, Trace &T, Depth How)
    : P(P), T(T), How(How), Budget(How == Depth::Shallow ? ShallowBudget
                                   : T.Of->isPython()    ? PythonBudget
                                                         : CxxBudget) {}

void Evaluator::run() {
  const Function &F = *T.Of;
  Current = &Frames.emplace_back();
  Current->Scope = &F;
  Active.push_back(F.Def);
  // Growing these step by step cost more than evaluating a short function.
  size_t Expected = std::min(F.body().size(), 1000U);
  Interned.reserve(F.isTopLevel() ? 0 : Expected);
  T.Values.reserve(Expected);
  T.Events.reserve(Expected / 4);
  T.Decorators = decoratorsOf(F);
  if (How == Depth::DeepOnHost && T.isDeviceCode())
    return;
  if (!F.isPython() && (F.Owner || F.has(ir::flag::Method)))
    Current->This = self(F);
  for (Node Parameter : F.parameters().children()) {
    Value *V = boundValue({Parameter, &F, 2});
    Variable *Slot = declare(Parameter.symbol(), Parameter.name(), V);
    if (!F.isPython()) {
      Slot->Declared = *V;
      Slot->Aliases = Parameter[0] && Parameter[0].has(ir::flag::Reference);
    }
    T.Parameters.push_back(V);
  }
  if (F.isPython())
    inferParameters(F);
  exec(F.body());
  if (F.isPython() && How != Depth::Shallow)
    spreadArrays();
  // A lambda that is stored or returned still holds loops worth knowing.
  while (!Uncalled.empty()) {
    Value *Lambda = Uncalled.pop_back_val();
    enter(Lambda->Site, F, Lambda->Captured, {.Site = Lambda->Site},
          /*IsOwn=*/true);
  }
}

void adoptType(Type &To, const Type &From) {
  if (To.Is == Sort::Unknown)
    To.Is = From.Is == Sort::None ? Sort::Unknown : From.Is;
  if (To.Holds == Sort::Unknown)
    To.Holds = From.Holds;
  if (To.Uses == Framework::None)
    To.Uses = From.Uses;
  if (To.Lives == Residency::Unknown)
    To.Lives = From.Lives;
  if (To.Dtype.empty())
    To.Dtype = From.Dtype;
  To.Cls = To.Cls ? To.Cls : From.Cls;
  To.Maker = To.Maker ? To.Maker : From.Maker;
}

Value *Evaluator::make(Form Kind, Values Operands, Node Site) {
  auto *V = new (T.Arena) Value;
  V->Kind = Kind;
  V->Id = T.Values.size();
  V->Operands = keep(Operands);
  V->Site = Site;
  V->In = Innermost;
  for (const Value *Operand : Operands) {
    V->Varies |= Operand->Varies;
    V->Traits |= Operand->Traits & Inherited;
  }
  T.Values.push_back(V);
  return V;
}

Value *Evaluator::intern(Form Kind, Values Operands, Node Site, bool &IsNew,
                         ir::Op O, std::string_view Name, const void *Version) {
  uint64_t Key = 0;
  auto Mix = [&](uint64_t Part) {
    Key = (Key ^ Part) * 0x9E3779B97F4A7C15;
    Key ^= Key >> 32;
  };
  Mix(static_cast<uint64_t>(Kind) << 8 | static_cast<uint64_t>(O));
  Mix(Name.empty() ? 0 : llvm::xxh3_64bits(Name));
  Mix(reinterpret_cast<uintptr_t>(Version));
  for (const Value *Operand : Operands)
    Mix(reinterpret_cast<uintptr_t>(Operand));
  // The shift keeps clear of the map's reserved keys.
  Value *&Slot = Interned[Key >> 1];
  IsNew =
      !Slot || Slot->Kind != Kind || Slot->O != O || Slot->Operands != Operands;
  if (IsNew) {
    Slot = make(Kind, Operands, Site);
    Slot->O = O;
    Slot->Name = Name;
  }
  return Slot;
}

Value *Evaluator::number(double N, Sort Is) {
  bool IsNew = false;
  // The number's bytes are its key, and its sort the version.
  static constexpr char Sorts[2] = {};
  Value *V = intern(Form::Constant, {}, {}, IsNew, ir::Op::None,
                    {reinterpret_cast<const char *>(&N), sizeof N},
                    Sorts + (Is == Sort::Int ? 1 : 0));
  V->Name = {};
  V->Is = Is;
  V->Number = N;
  return V;
}

Value *Evaluator::constant(std::string_view Text, Sort Is) {
  bool IsNew = false;
  Value *V = intern(Form::Constant, {}, {}, IsNew,
                    Is == Sort::Text ? ir::Op::None : ir::Op::Is, Text);
  V->Is = Is;
  return V;
}

Value *Evaluator::derive(Form Kind, Value *From, Node Site) {
  Value *V = make(Kind, From, Site);
  adoptType(*V, *From);
  V->Traits = From->Traits;
  V->Axes = From->Axes;
  V->Difference = From->Difference;
  V->Grown = From->Grown;
  V->Stored = From->Stored;
  return V;
}

Value *Evaluator::copyContainer(Value *From, Node Site) {
  Value *V = derive(Form::Copy, use(From), Site);
  V->Stored = nullptr;
  return V;
}

Value *Evaluator::merge(Value *A, Value *B, Value *Condition) {
  if (!A || !B || A == B)
    return A ? A : B;
  if (A->is(Form::Undefined) || B->is(Form::Undefined))
    return A->is(Form::Undefined) ? B : A;
  // Of two functions or modules, a call can follow only one.
  if (A->Kind >= Form::Closure || B->Kind >= Form::Closure)
    return A->Kind >= Form::Closure ? A : B;
  if (A->is(Form::Offset) && B->is(Form::Offset) &&
      A->Operands[0] == B->Operands[0])
    return offset(A->Operands[0],
                  merge(A->Operands[1], B->Operands[1], Condition), A->Site);

  Value *V = make(Form::Merge, {A, B}, A->Site ? A->Site : B->Site);
  if (isVacant(A) || (B->isArray() && !A->isArray()))
    std::swap(A, B);
  adoptType(*V, *A);
  adoptType(*V, *B);
  if (V->Is == Sort::Int && B->Is != Sort::Int && !isVacant(B))
    V->Is = B->Is;
  V->Traits |= A->Traits | B->Traits;
  V->Test = Condition;
  V->Varies |= Condition ? Condition->Varies : 0;
  if (!B->isArray() || (A->Axes.Gap == B->Axes.Gap &&
                        A->Axes.Axes.size() == B->Axes.Axes.size()))
    V->Axes = A->Axes;
  V->Difference = A->Difference ? A->Difference : B->Difference;
  V->Grown = A->Grown ? A->Grown : B->Grown;
  V->Stored = A->Stored ? A->Stored : B->Stored;
  return V;
}

Evaluator::Values Evaluator::keep(Values List) {
  return List.empty() ? Values() : List.copy(T.Arena);
}

std::string_view Evaluator::keep(std::string_view Text) {
  return llvm::StringRef(Text).copy(T.Arena);
}

Shape Evaluator::keep(const AxisList &List) {
  return {keep(Values(List.Axes)), List.Gap};
}

Moment Evaluator::now(Node Site) const {
  return {Site,           Current->Anchor ? Current->Anchor : Site,
          Current->Scope, Innermost,
          Guarded,        Current->Calls};
}

Event &Evaluator::record(Act Does, Node Site, Value *Subject, Values Operands) {
  Event &E = T.Events.emplace_back();
  static_cast<Moment &>(E) = now(Site);
  E.Does = Does;
  E.Subject = Subject;
  E.Operands = keep(Operands);
  return E;
}

} // namespace seamscan::analysis

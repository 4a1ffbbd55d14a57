// Expressions and assignment.

#include "lib/analysis/evaluator/Evaluator.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

#include <charconv>

namespace seamscan::analysis {

using ir::Kind;
using ir::Node;
using ir::Op;

namespace {

/// list[owner.count++] = x
bool claimsSlot(Node Target) {
  return Target.is(Kind::Index) && !Target[2] && Target[1].is(Kind::Assign) &&
         Target[1].op() == Op::Add && Target[1][0].is(Kind::Attribute) &&
         Target[1][1].name() == "1";
}

} // namespace

Value *Evaluator::eval(Node N) {
  llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  if (Nesting > ir::MaxDepth)
    return unknown(N);
  switch (N.kind()) {
  case Kind::Empty:
    return constant("none", Sort::None);
  case Kind::Name:
    return evalName(N);
  case Kind::Number: {
    double Number = 0;
    std::from_chars(N.name().data(), N.name().data() + N.name().size(), Number);
    return number(Number,
                  N.name().find_first_of(".ej") == std::string_view::npos
                      ? Sort::Int
                      : Sort::Real);
  }
  case Kind::Constant:
    return constant(N.name(), N.name() == "none"  ? Sort::None
                              : N.name() == "..." ? Sort::Unknown
                                                  : Sort::Bool);
  case Kind::String: {
    if (N.children().empty())
      return constant(N.name(), Sort::Text);
    Value *V = evalDisplay(N);
    record(Act::Text, N, V, V->Operands);
    return V;
  }
  case Kind::Attribute:
  case Kind::Index:
    return read(evalPlace(N), N);
  case Kind::Slice: {
    bool IsNew = false;
    return intern(Form::Slice, {operand(N[0]), operand(N[1]), operand(N[2])}, N,
                  IsNew);
  }
  case Kind::Assign:
    return evalAssign(N);
  case Kind::Unary:
    return evalUnary(N);
  case Kind::Binary: {
    Value *Left = eval(N[0]), *Right = eval(N[1]);
    return N.op() == Op::Comma ? Right : binary(N.op(), Left, Right, N);
  }
  case Kind::Conditional: {
    Value *Test = condition(N[0]);
    llvm::SaveAndRestore InGuard(Guarded, guard(Test, N, false));
    Value *Then = eval(N[1]);
    return merge(Then, eval(N[2]), Test);
  }
  case Kind::Cast: {
    Type To = typeOf(N[0], *Current->Scope);
    Value *V = eval(N[1]);
    if (To.Is == Sort::Pointer && V->Is == Sort::Pointer &&
        V->Holds == Sort::Unknown)
      adoptType(*V, To);
    return To.Is == Sort::Int || To.Is == Sort::Real ? convert(V, To, N) : V;
  }
  case Kind::Call:
    return evalCall(N, /*Discarded=*/false);
  case Kind::Launch:
    return evalLaunch(N);
  case Kind::Keyword:
  case Kind::Star:
    return eval(N[0]);
  case Kind::Tuple:
  case Kind::List:
  case Kind::Set:
  case Kind::Dict:
  case Kind::Unknown:
    return evalDisplay(N);
  case Kind::Comprehension:
    return evalComprehension(N);
  case Kind::Yield: {
    Value *V = operand(N[0]);
    if (Collecting || (Innermost && !Current->Anchor))
      store(Collecting ? Collecting : input("yield", nullptr, N), V, N,
            Access::Mode::Append);
    return unknown(N);
  }
  case Kind::Function: {
    Value *V = make(Form::Closure, {}, N);
    V->Fn = P.functionAt(N);
    V->Captured = Current;
    if (N.symbol() != 0 && isPython())
      assignTo(N, V);
    else if (N.symbol() == 0 && !isPython() && !Current->Anchor)
      Uncalled.push_back(V);
    return V;
  }
  case Kind::Type:
    return unknown(N);
  default:
    exec(N);
    return unknown(N);
  }
}

Value *Evaluator::evalDisplay(Node N) {
  llvm::SmallVector<Value *, 8> Parts;
  bool IsExact = N.is(Kind::Tuple) || N.is(Kind::List);
  for (Node Part : N.children()) {
    Parts.push_back(N.is(Kind::Unknown) && Part.is(Kind::Block)
                        ? (exec(Part), unknown())
                        : eval(Part));
    IsExact &= !Part.is(Kind::Star);
  }
  Value *V =
      make(IsExact && !Parts.empty() ? Form::Tuple : Form::Fresh, Parts, N);
  if (N.is(Kind::Unknown)) {
    V->Kind = Form::Unknown;
    V->Is = N.name() == "sizeof" ? Sort::Int : Sort::Unknown;
    return V;
  }
  V->Is = N.is(Kind::String)                    ? Sort::Text
          : N.is(Kind::Set) || N.is(Kind::Dict) ? Sort::Map
                                                : Sort::List;
  if (!Parts.empty()) {
    V->Holds = Parts.back()->Is;
    V->Difference = Parts.front()->Difference;
  }
  return V;
}

Value *Evaluator::evalComprehension(Node N) {
  Value *List = make(Form::Fresh, {}, N);
  List->Is = N.name() == "dict" || N.name() == "set" ? Sort::Map : Sort::List;
  // Its targets are its own.
  Frame &Inside = Frames.emplace_back(Frame{.Scope = Current->Scope,
                                            .Lexical = Current,
                                            .Anchor = Current->Anchor,
                                            .Base = Innermost,
                                            .Calls = Current->Calls});
  llvm::SaveAndRestore InFrame(Current, &Inside);
  llvm::SaveAndRestore InList(Collecting, List);
  exec(N[0]);
  if (List->Stored) {
    List->Varies |= List->Stored->Varies;
    List->Traits |= List->Stored->Traits;
    List->Difference = List->Stored->Difference;
  }
  return List;
}

Value *Evaluator::evalUnary(Node N) {
  if (N.op() == Op::Deref)
    return read(evalPlace(N), N);
  if (N.op() == Op::AddressOf) {
    Variable *Slot = N[0].is(Kind::Name) ? find(N[0].symbol()) : nullptr;
    Sort Is = Slot ? Slot->Declared.Is : Sort::Unknown;
    if (Slot && !Slot->Aliases &&
        (Is == Sort::Int || Is == Sort::Real || Is == Sort::Bool ||
         Is == Sort::Pointer)) {
      Value *V = make(Form::Address, {}, N);
      V->Is = Sort::Pointer;
      V->Target = Slot;
      return V;
    }
    Value *Place = evalPlace(N[0]);
    if (Place->is(Form::Element) && Place->Operands.size() == 2)
      return offset(Place->Operands[0], Place->Operands[1], N);
    return Place;
  }
  Value *Of = operand(N[0]);
  if (N.op() == Op::Neg && Of->isNumber())
    return number(-Of->Number, Of->Is);
  if (N.op() == Op::Not && Of->is(Form::Constant) && Of->Is == Sort::Bool)
    return constant(Of->Name == "true" ? "false" : "true", Sort::Bool);
  if (N.op() == Op::Not)
    noteWait(Of, N);
  Value *V = derive(Form::Operator, Of, N);
  V->O = N.op();
  V->Stored = nullptr;
  if (N.op() == Op::Not)
    static_cast<Type &>(*V) = {.Is = Sort::Bool};
  else
    noteArrayOperation(V, Of);
  return V;
}

void Evaluator::unpack(Node Targets, Value *Whole) {
  unsigned Count = Targets.childCount();
  bool IsExact = llvm::none_of(Targets.children(),
                               [](Node N) { return N.is(Kind::Star); });
  // n, d = x.shape
  if (Value *Array =
          Whole->is(Form::Extents) && IsExact ? Whole->Operands[0] : nullptr) {
    AxisList Axes({}, Shape::Closed);
    for (unsigned I = 0; I < Count; ++I)
      Axes.Axes.push_back(extent(Array, static_cast<int>(I), Targets[I]));
    Array->Axes = keep(Axes);
  }
  llvm::SmallVector<Value *, 4> Parts;
  for (Node Target : Targets.children()) {
    Value *Part =
        element(Whole, number(static_cast<double>(Parts.size())), Target);
    // `values, indices = x.max(1)`: each result is like the call's one value.
    if (Whole->is(Form::Result) && Whole->isArray() &&
        !Whole->calls(Role::Convert))
      Part = derive(Form::Copy, Whole, Whole->Site);
    Parts.push_back(read(Part, Target));
  }
  for (unsigned I = 0; I < Count; ++I) {
    // A structured binding declares its names.
    if (!isPython() && Targets[I].is(Kind::Name))
      declare(Targets[I].symbol(), Targets[I].name(), Parts[I]);
    else
      assignTo(Targets[I], Parts[I]);
  }
}

void Evaluator::assignTo(Node Target, Value *New) {
  if (Target.is(Kind::Tuple) || Target.is(Kind::List))
    return unpack(Target, New);
  if (Target.is(Kind::Star))
    return assignTo(Target[0], unknown(Target));
  if (Target.is(Kind::Declare) && !isPython()) {
    bindDeclared(Target, {New});
    return;
  }
  if (Target.is(Kind::Call) && lastPart(Target[0].name()) == "tie") {
    unsigned Index = 0;
    for (Node Part : Target.children().drop(1))
      assignTo(Part, element(New, number(Index++), Part));
    return;
  }
  if (Target.is(Kind::Name) || Target.is(Kind::Declare) ||
      Target.is(Kind::Function)) {
    Variable *Slot = isPython() ? Current->Locals.lookup(Target.symbol())
                                : find(Target.symbol());
    if (!Slot && isPython())
      Slot = declare(Target.symbol(), Target.name(), make(Form::Undefined));
    // `left = all;` copies a container.
    if (Slot && !isPython() && Slot->Declared.Is == Sort::List &&
        New->Is == Sort::List && !New->Name.empty())
      New = copyContainer(New, Target);
    if (Slot && !Slot->Aliases)
      return assign(*Slot,
                    isPython() ? New : convert(New, Slot->Declared, Target));
  }
  Value *Place = nullptr;
  if (Target.is(Kind::Attribute)) {
    // The field is the place, and not the value that it held.
    Value *Object = evalPlace(Target[0]);
    if (isPython())
      Fields.erase({Object, Target.name()});
    Place = member(Object, Target.name(), Target);
  } else if (claimsSlot(Target)) {
    // Each iteration has a slot of its own, as from an atomic counter.
    Value *List = evalPlace(Target[0]);
    eval(Target[1]);
    Value *Slot = unknown(Target[1]);
    Slot->Is = Sort::Int;
    Slot->Varies = Innermost ? 2 * Innermost->bit() - 1 : 0;
    Place = element(List, Slot, Target);
  } else {
    Place = evalPlace(Target);
  }
  if (Place->is(Form::Element) && Place->Operands[0]->is(Form::Address))
    return assign(*Place->Operands[0]->Target, New);
  store(Place, New, Target);
}

Value *Evaluator::evalAssign(Node N) {
  Value *New = eval(N[1]);
  if (N.op() == Op::None) {
    assignTo(N[0], New);
    return New;
  }
  Variable *Slot = N[0].is(Kind::Name) ? find(N[0].symbol()) : nullptr;
  Value *Old = Slot ? evalName(N[0]) : evalPlace(N[0]);
  if (!Slot && Old->is(Form::Element) && Old->Operands[0]->is(Form::Address)) {
    Slot = Old->Operands[0]->Target;
    Slot->ReadAt = T.Values.size() + 1;
    Old = Slot->Now;
  }
  if (Old->Is == Sort::List && isPython() && N.op() == Op::Add) {
    store(Old, New, N, Access::Mode::Append);
    return Old;
  }
  bool InMemory = !Slot || Slot->Aliases;
  // In `a(i) += x` and `a.at(i) += x`, the call has read it already.
  bool Reads = InMemory && !N[0].is(Kind::Call);
  Value *Sum = binary(N.op(), Reads ? read(Old, N[0]) : Old, New, N);
  if (InMemory || (isPython() && Old->isArray() && isPlace(Old)))
    store(Old, Sum, N, Access::Mode::Update, N.op());
  if (!InMemory)
    assign(*Slot, Sum);
  return N.has(ir::flag::Postfix) ? Old : Sum;
}

} // namespace seamscan::analysis

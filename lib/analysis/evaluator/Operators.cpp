// Binary operators, and the geometry that shows in them: differences, their
// squares, distances and determinants.

#include "lib/analysis/evaluator/Evaluator.h"

#include <cmath>

namespace seamscan::analysis {

using ir::Node;
using ir::Op;

namespace {

bool isTest(Op O) { return O >= Op::And && O <= Op::NotIn; }

bool isScalar(Sort S) {
  return S == Sort::Int || S == Sort::Real || S == Sort::Bool;
}

std::optional<double> fold(Op O, double A, double B, bool IsInteger) {
  switch (O) {
  case Op::Add:
    return A + B;
  case Op::Sub:
    return A - B;
  case Op::Mul:
    return A * B;
  case Op::Div:
  case Op::FloorDiv:
    if (B == 0)
      return std::nullopt;
    return IsInteger ? std::trunc(A / B) : A / B;
  default:
    return std::nullopt;
  }
}

Sort sortOf(Op O, const Value *A, const Value *B, bool IsPython) {
  auto Either = [&](Sort S) { return A->Is == S || B->Is == S; };
  if (O == Op::And || O == Op::Or || (O >= Op::Is && O <= Op::NotIn) ||
      (isTest(O) && !Either(Sort::Array)))
    return Sort::Bool;
  if (A->Is == Sort::Text || (O == Op::Add && B->Is == Sort::Text))
    return Sort::Text;
  for (Sort Dominant : {Sort::Array, Sort::Vector, Sort::List, Sort::Map})
    if (Either(Dominant))
      return Dominant;
  if (O == Op::MatMul)
    return Sort::Array;
  if (!isScalar(A->Is) || !isScalar(B->Is))
    return Sort::Unknown;
  return Either(Sort::Real) || (O == Op::Div && IsPython) ? Sort::Real
                                                          : Sort::Int;
}

bool isData(const Value *V) {
  return !V->is(Form::Constant) && !V->is(Form::Extent) &&
         V->Is != Sort::Text && V->Is != Sort::Map && V->Is != Sort::Pointer &&
         (V->Is != Sort::Int || V->has(trait::Loaded) || V->Varies != 0);
}

bool isSlice(const Value *V) {
  return V->is(Form::Element) && V->Operands[1]->is(Form::Slice);
}

bool areEqual(Value *A, Value *B) {
  A = unwrap(A);
  B = unwrap(B);
  if (isPlace(A) && A->Kind == B->Kind &&
      (!A->is(Form::Member) || A->Name == B->Name))
    return A->Operands.drop_front() == B->Operands.drop_front() &&
           areEqual(A->Operands[0], B->Operands[0]);
  return A == B || (A->is(Form::Operator) && B->isOperator(A->O) &&
                    A->Operands == B->Operands);
}

/// a * b - c * d over four different pieces of relative position. A rotation,
/// `x * cos(t) - y * sin(t)`, has the same form, and so have two offsets that
/// are each weighed by a function of a distance.
bool isDeterminant(const Value *A, const Value *B) {
  for (const Value *Product : {A, B}) {
    if (!Product->isOperator(Op::Mul) || Product->Is == Sort::Int)
      return false;
    for (const Value *Factor : Product->Operands)
      if (!Factor->has(trait::Relative) || Factor->calls(Role::Math) ||
          (Factor->has(trait::Distance) && !Factor->Difference))
        return false;
  }
  return A->Operands[0] != A->Operands[1] &&
         llvm::none_of(A->Operands, [&](Value *V) {
           return llvm::is_contained(B->Operands, V);
         });
}

/// The `x` of `(x * x).sum(-1)[:, None]`.
Value *summedSquaresOf(Value *V) {
  V = unwrap(V);
  // The diagonal of `x @ x.T`.
  if (V->is(Form::Element) && V->Operands.size() > 2 &&
      V->Operands.back()->is(Form::Result) &&
      V->Operands.back() == V->Operands.drop_back().back())
    if (llvm::ArrayRef<Value *> Sides = V->Operands[0]->Operands;
        Sides.size() == 2 && Sides[1]->calls(Role::Transpose) &&
        unwrap(Sides[0]) == unwrap(Sides[1]))
      return Sides[0];
  V = unwrap(arrayOf(V));
  Value *Square =
      V->calls(Role::Reduction) && !V->Operands.empty() ? V->Operands[0] : V;
  bool IsSquare =
      (Square->calls(Role::Square) && !Square->Operands.empty()) ||
      (Square->isOperator(Op::Pow) && Square->Operands[1]->isNumber(2)) ||
      (Square->isOperator(Op::Mul) &&
       Square->Operands[0] == Square->Operands[1]);
  return IsSquare &&
                 (Square != V || unwrap(Square->Operands[0])->calls(Role::Norm))
             ? Square->Operands[0]
             : nullptr;
}

/// The terms of |a|² - 2 a·b + |b|².
struct Expansion {
  llvm::SmallVector<Value *, 2> Squared;
  bool HasProduct = false;

  void add(Value *V, unsigned Depth = 0) {
    if (Value *Of = summedSquaresOf(V))
      Squared.push_back(Of);
    else if (V->isOperator(Op::MatMul) || V->calls(Role::Dense) ||
             V->calls(Role::Dot))
      HasProduct = true;
    else if (Depth < 4 && V->is(Form::Merge))
      add(V->Operands[0], Depth + 1);
    else if (Depth < 4 && (V->isOperator(Op::Add) || V->isOperator(Op::Sub) ||
                           V->isOperator(Op::Mul)))
      for (Value *Term : V->Operands)
        add(Term, Depth + 1);
  }
};

} // namespace

void Evaluator::noteExpandedDistances(Value *V) {
  Expansion Terms;
  Terms.add(V);
  if (!Terms.HasProduct || Terms.Squared.size() != 2 || V->has(trait::Distance))
    return;
  V->Traits |= trait::Distance;
  grow(V, {.By = Growth::Cause::Pairs,
           .AreDistances = true,
           .Left = Terms.Squared[0],
           .Right = Terms.Squared[1]});
}

void Evaluator::noteDistance(Value *Result, Value *Of) {
  Result->Traits |= trait::Distance;
  Result->Difference = Of->Difference;
  // The loops that only sum its components are not loops over its points.
  Value *Subject = derive(Form::After, Result, Result->Site);
  for (Value *Operand : Result->Operands) {
    for (Value *Sum = Operand; Sum->is(Form::Carried); Sum = Sum->Operands[0])
      Subject->Varies &= ~Sum->In->bit();
    if (Operand != Of && Operand->is(Form::Element) && !Operand->Difference)
      Subject->Varies &= Operand->Varies;
  }
  record(Act::Distance, Result->Site, Subject);
}

/// Offsets that are rotated, or put into a cell's own basis, are still offsets.
void Evaluator::noteLinearMap(Value *Result, Value *Of, Value *By) {
  if (!Of->Difference || Of->has(trait::Distance | trait::Squared) ||
      By->Grown || By->Difference || (By->Varies & ~Of->Varies))
    return;
  Result->Difference = Of->Difference;
  if (Of->Grown && Of->Grown->By == Growth::Cause::Pairs)
    Result->Grown = Of->Grown;
}

void Evaluator::noteSelection(Value *Of, Node Site, Values Bound) {
  if (Of->has(trait::Distance | trait::Determinant))
    record(Act::Selection, Site, Of, Bound);
}

void Evaluator::noteGeometry(Value *V, Value *A, Value *B) {
  Value *Carrier = A->Difference ? A : B;
  switch (V->O) {
  case Op::Sub: {
    if (isDeterminant(A, B)) {
      V->Traits |= trait::Determinant;
      record(Act::Determinant, V->Site, V, {A, B});
      return;
    }
    // d - box * round(d / box) is still the difference d.
    bool Corrects = A->Difference && !A->has(trait::Distance) &&
                    (!B->Difference || B->Difference == A->Difference) &&
                    (B->Varies & ~A->Varies) == 0 && V->Grown == A->Grown;
    V->Difference = Corrects                 ? A->Difference
                    : isData(A) && isData(B) ? V
                                             : Carrier->Difference;
    V->Traits |= V->Difference ? trait::Relative : 0;
    V->Traits |= A->Traits & trait::Scaled;
    return;
  }
  case Op::Add:
    V->Difference = Carrier->Difference;
    V->Traits |= (A->Traits | B->Traits) & trait::Scaled;
    if (B->has(trait::Squared) &&
        (A->has(trait::Squared) || A->is(Form::Carried) ||
         A->is(Form::Element))) {
      V->Traits |= trait::Squared;
      noteDistance(V, B);
    }
    return;
  case Op::Pow:
  case Op::Mul:
    if (A->Difference && !A->has(trait::Distance) &&
        (V->O == Op::Pow ? B->isNumber(2) : areEqual(A, B))) {
      V->Traits |= trait::Squared;
      V->Difference = A->Difference;
      return;
    }
    [[fallthrough]];
  case Op::Div:
  case Op::FloorDiv:
  case Op::Mod:
    if (!A->Difference || !B->Difference) {
      V->Difference = Carrier->Difference;
      V->Traits |= Carrier->Traits & trait::Squared;
    }
    if (V->O != Op::Mod && V->O != Op::Pow && V->Is != Sort::Int &&
        (A->has(trait::Loaded) || A->isArray() || A->is(Form::Input)) &&
        !B->isNumber() &&
        (B->Varies == 0 ||
         (V->O != Op::Mul && Innermost && Innermost->isShort() &&
          B->Varies == Innermost->bit())))
      V->Traits |= V->O == Op::FloorDiv ? trait::Binned : trait::Scaled;
    return;
  default:
    // `d < 0` only mends rounding, but `radius - d > 0` is a test.
    bool IsMargin =
        A->isOperator(Op::Sub) && A->Operands[0]->has(trait::Distance) !=
                                      A->Operands[1]->has(trait::Distance);
    if (V->isOrdering() &&
        (!B->isNumber(0) || IsMargin || A->has(trait::Determinant))) {
      noteSelection(A, V->Site, B);
      noteSelection(B, V->Site, A);
    }
  }
}

Value *Evaluator::binary(Op O, Value *A, Value *B, Node Site) {
  if (A->isNumber() && B->isNumber()) {
    Sort Is = sortOf(O, A, B, isPython());
    if (std::optional<double> Folded =
            fold(O, A->Number, B->Number, Is == Sort::Int))
      return number(*Folded, Is);
  }
  if (O == Op::Add && A->isNumber(0) && B->Is == Sort::Int)
    return B;
  if ((O == Op::Add || O == Op::Sub) && B->isNumber(0) && A->Is == Sort::Int)
    return A;
  if (A->Is == Sort::Pointer && B->Is != Sort::Pointer &&
      (O == Op::Add || O == Op::Sub))
    return offset(
        A, O == Op::Add ? use(B) : binary(Op::Sub, number(0), B, Site), Site);
  if (O == Op::Is || O == Op::IsNot) {
    if (A->is(Form::Constant) && B->is(Form::Constant))
      return constant((A == B) == (O == Op::Is) ? "true" : "false", Sort::Bool);
  } else if (O != Op::In && O != Op::NotIn) {
    use(A);
    use(B);
  }
  if (O == Op::And || O == Op::Or) {
    noteWait(A, Site);
    noteWait(B, Site);
  }
  // Lists and text have no subtraction, so these are slices of arrays.
  if (O == Op::Sub || O == Op::Div || O == Op::MatMul ||
      (O == Op::Add && isSlice(A) && isSlice(B) &&
       A->Operands[0] == B->Operands[0]))
    for (Value *Operand : {A, B})
      if (isSlice(Operand) || O == Op::MatMul)
        assumeArray(Operand, Framework::None);

  Sort Is = sortOf(O, A, B, isPython());
  bool IsNew = true;
  Value *V = Is == Sort::Array || Is == Sort::List
                 ? make(Form::Operator, {A, B}, Site)
                 : intern(Form::Operator, {A, B}, Site, IsNew, O);
  V->O = O;
  if (!IsNew)
    return V;
  V->Is = Is;
  if (Is == Sort::Text ||
      ((O == Op::Shl || O == Op::Shr) && !isPython() &&
       (B->Is == Sort::Text || A->calls(Role::Log) || A->Maker))) {
    // Formatting, or a stream.
    V->Is = Sort::Text;
    record(Act::Text, Site, V, {A, B});
    return V;
  }
  if (Is == Sort::List || Is == Sort::Map) {
    V->Holds = A->Holds;
    return V;
  }
  if (O == Op::And || O == Op::Or || (O >= Op::Is && O <= Op::NotIn) ||
      B->isNone() || B->Is == Sort::Text) {
    V->Is = Sort::Bool;
    return V;
  }

  bool MultipliesMatrices =
      O == Op::MatMul || (O == Op::Mul && A->isArray() && B->isArray() &&
                          A->Uses == Framework::Eigen);
  combine(V, {A, B});
  if (MultipliesMatrices && A->Difference && areEqual(A, B)) {
    noteDistance(V, A);
    return V;
  }
  if (MultipliesMatrices) {
    V->Axes = {};
    V->Grown = nullptr;
    noteLinearMap(V, A, B);
    record(Act::Dense, Site, V, {A, B});
    return V;
  }
  if (isTest(O) || (O >= Op::BitAnd && O <= Op::BitXor &&
                    (A->Holds == Sort::Bool || B->Holds == Sort::Bool)))
    V->Holds = Sort::Bool;
  noteGeometry(V, A, B);
  if (V->isArray() && (O == Op::Add || O == Op::Sub))
    noteExpandedDistances(V);
  if (isTest(O) ? V->isOrdering() && V->has(trait::Loaded) &&
                      (A->Is != Sort::Int || B->Is != Sort::Int)
                : Is != Sort::Int || V->has(trait::Loaded))
    record(Act::Arithmetic, Site, V);
  return V;
}

} // namespace seamscan::analysis

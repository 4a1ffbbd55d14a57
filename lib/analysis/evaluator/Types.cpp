// What declarations and annotations say.

#include "lib/analysis/evaluator/Evaluator.h"

namespace seamscan::analysis {

using ir::Kind;
using ir::Node;

namespace {

constexpr unsigned MaxAliasDepth = 6;

Type typeFrom(const Entry *Lib) {
  if (!Lib)
    return {};
  Type T{.Dtype = Lib->Dtype, .Maker = Lib};
  switch (Lib->Does) {
  case Role::IntType:
    return {.Is = Sort::Int, .Dtype = Lib->Dtype};
  case Role::RealType:
    return {.Is = Sort::Real, .Dtype = Lib->Dtype};
  case Role::BoolType:
    return {.Is = Sort::Bool};
  case Role::Text:
    return {.Is = Sort::Text};
  case Role::ArrayType:
    T.Is = Sort::Array;
    T.Uses = Lib->Uses;
    return T;
  case Role::VectorType:
    T.Is = Sort::Vector;
    return T;
  case Role::ListType:
    T.Is = Sort::List;
    return T;
  case Role::MapType:
    T.Is = Sort::Map;
    return T;
  default:
    T.Is = Sort::Object;
    return T;
  }
}

/// Container, now that its elements are known.
Type holding(Type Container, const Type &Element) {
  Container.Holds = Element.Holds != Sort::Unknown ? Element.Holds : Element.Is;
  Container.Cls = Element.Cls;
  if (!Element.Dtype.empty())
    Container.Dtype = Element.Dtype;
  if (Element.Is == Sort::Array) {
    Container.Holds = Sort::Array;
    Container.Uses = Element.Uses;
  }
  return Container;
}

/// Eigen::Matrix<T, 3, 1>
bool hasFixedExtents(Node Written) {
  auto IsFixed = [](Node N) {
    return N.is(Kind::Number) && !N.name().starts_with('-');
  };
  return (IsFixed(Written[1]) && IsFixed(Written[2])) ||
         (IsFixed(Written[1]) && !Written[2]);
}

/// `auto old = grid;`, but not a span of it.
bool copiesContainer(Node Declaration) {
  Node Written = Declaration[0], From = Declaration[1];
  return (From.is(Kind::Name) || From.is(Kind::Attribute)) &&
         (!Written || (!Written.has(ir::flag::Pointer) &&
                       lastPart(Written.name()) != "span"));
}

} // namespace

Type Evaluator::typeOf(Node Written, const Function &Scope, unsigned Depth) {
  if (!Written || Depth > MaxAliasDepth)
    return {};
  return Scope.isPython() ? annotatedType(Written, Scope, Depth)
                          : cxxType(Written, Scope, Depth);
}

Type Evaluator::annotatedType(Node Written, const Function &Scope,
                              unsigned Depth) {
  auto FirstKnown = [&](ir::NodeRange<false> Choices) {
    Type Best;
    for (Node Choice : Choices)
      if (Type Next = typeOf(Choice, Scope, Depth + 1);
          Best.Is == Sort::Unknown ||
          (Next.Is == Sort::Array && Best.Is != Sort::Array))
        Best = Next;
    return Best;
  };
  if (Written.is(Kind::Binary))
    return FirstKnown(Written.children());
  if (Written.is(Kind::Call)) // wp.array(dtype=float)
    return typeOf(Written[0], Scope, Depth + 1);
  if (Written.is(Kind::Index)) {
    Type Outer = typeOf(Written[0], Scope, Depth + 1),
         Inner = FirstKnown(Written.children().drop(1));
    if (Outer.Is == Sort::List || Outer.Is == Sort::Array)
      return holding(Outer, Inner);
    // Optional[T], Union[T, U], Annotated[T, ...], Float[Tensor, "n 3"]
    return Outer.Maker && Outer.Maker->Does == Role::Alias ? Inner : Outer;
  }
  const Function &Around = Scope.isTopLevel() ? Scope : *Scope.Outer;
  Referent R = Written.is(Kind::String) ? P.resolve(Around, Written.name())
                                        : P.resolve(Around, Written);
  if (R.Cls)
    return {.Is = Sort::Object, .Cls = R.Cls};
  if (R.Is == Referent::Kind::Variable && R.Bound.Definition.is(Kind::Assign))
    return typeOf(R.Bound.Definition[1], *R.Bound.Scope, Depth + 1);
  const Entry *Lib =
      R.Is == Referent::Kind::External ? P.library().find(R.Name) : nullptr;
  if (!Lib || Lib->Does == Role::Inert)
    return {};
  // `np.array` and `torch.tensor` are often written for the type.
  if (Lib->Does == Role::Convert)
    return {.Is = Sort::Array, .Uses = Lib->Uses};
  Type T = typeFrom(Lib);
  if (T.Is != Sort::Array && R.Name.starts_with("builtins."))
    T.Dtype = {};
  return T;
}

Type Evaluator::cxxType(Node Written, const Function &Scope, unsigned Depth) {
  if (!Written.is(Kind::Type) && !Written.is(Kind::Name))
    return {};
  Type T;
  if (const Entry *Lib = P.library().find(Written.name())) {
    T = typeFrom(Lib);
  } else if (Referent R = P.resolve(Scope, Written.name()); R.Cls) {
    T = {.Is = Sort::Object, .Cls = R.Cls};
  } else if (R.Is == Referent::Kind::External) {
    T = typeFrom(P.library().find(R.Name));
  } else if (R.Bound.Definition.is(Kind::Alias)) {
    T = typeOf(R.Bound.Definition[0], *R.Bound.Scope, Depth + 1);
  }
  if (T.Maker && T.Maker->Does == Role::Alias) // A smart pointer.
    return holding({.Is = Sort::Pointer}, typeOf(Written[0], Scope, Depth + 1));

  bool IsArray = Written.is(Kind::Type) && Written.has(ir::flag::Array);
  if (!IsArray && Written[0] && (T.Is == Sort::List || T.Is == Sort::Array)) {
    T = holding(T, typeOf(Written[0], Scope, Depth + 1));
    if (T.Uses == Framework::Eigen && hasFixedExtents(Written))
      T.Is = Sort::Vector;
  }
  if (IsArray || (Written.is(Kind::Type) && Written.has(ir::flag::Pointer)))
    return holding({.Is = Sort::Pointer, .Maker = T.Maker}, T);
  return T;
}

Value *Evaluator::convert(Value *V, const Type &To, Node Site) {
  if (V->is(Form::Constant) || V->is(Form::Undefined) ||
      V->Kind >= Form::Closure)
    return V->isNumber() && To.Is == Sort::Real ? number(V->Number, Sort::Real)
                                                : V;
  bool Truncates =
      To.Is == Sort::Int && (V->Is == Sort::Real || V->has(trait::Scaled));
  bool Widens = To.Is == Sort::Real && V->Is == Sort::Int;
  if (Truncates || Widens) {
    Value *Converted = derive(Form::Copy, V, Site);
    Converted->Is = To.Is;
    if (Truncates && V->has(trait::Scaled))
      Converted->Traits = (V->Traits & ~trait::Scaled) | trait::Binned;
    return Converted;
  }
  // A copy of an iterator points into the same container.
  if (V->is(Form::Offset) && To.Is == Sort::Object)
    return V;
  if (To.Is != Sort::Vector && To.Is != Sort::Object) {
    adoptType(*V, To);
    if (V->Is == Sort::Pointer || To.Is != Sort::Array ||
        To.Uses != Framework::Eigen)
      return V;
  }
  if (V->is(Form::Fresh) && V->Name.empty()) {
    adoptType(*V, To);
    return V;
  }
  // An object of class type is copied: writing to it leaves V as it was.
  Value *Copy = derive(Form::Copy, use(V), Site);
  Copy->Is = To.Is;
  adoptType(*Copy, To);
  return Copy;
}

Variable *Evaluator::bindDeclared(Node Declaration, const Argument &Initial) {
  Node Written = Declaration[0];
  Type Declared = typeOf(Written, *Current->Scope);
  Value *V = Initial.Is;
  if (isPython()) {
    V = V ? V : input(Declaration.name(), Declaration.key(), Declaration);
    if (!V->is(Form::Constant))
      adoptType(*V, Declared);
    return declare(Declaration.symbol(), Declaration.name(), V);
  }

  bool IsReference = Written && Written.has(ir::flag::Reference);
  if (IsReference && Initial.Slot && !Written.has(ir::flag::Const)) {
    Initial.Slot->ReadAt = std::min(Initial.Slot->ReadAt, Initial.ReadBefore);
    Hidden.emplace_back(Declaration.symbol(),
                        Current->Locals.lookup(Declaration.symbol()));
    return Current->Locals[Declaration.symbol()] = Initial.Slot;
  }
  bool IsArray = Written && Written.has(ir::flag::Array);
  bool IsAuto = !Written || Written.name() == "auto";
  if (!V) {
    bool IsScalar = Declared.Is == Sort::Int || Declared.Is == Sort::Real ||
                    Declared.Is == Sort::Bool ||
                    (Declared.Is == Sort::Pointer && !IsArray);
    llvm::SmallVector<Value *, 2> Extents;
    if (IsArray)
      for (Node Extent : Written.children())
        Extents.push_back(eval(Extent));
    V = make(IsScalar ? Form::Undefined : Form::Fresh, Extents, Declaration);
    adoptType(*V, Declared);
  } else if (!IsReference && V->Is == Sort::List &&
             copiesContainer(Declaration)) {
    V = copyContainer(V, Declaration);
  } else if (IsReference || IsAuto || Declared.Is == Sort::Pointer) {
    if (!V->is(Form::Constant) && V->Kind < Form::Closure)
      adoptType(*V, Declared);
  } else if (Declared.Is == Sort::Unknown && isPlace(V) &&
             !V->is(Form::Offset) && V->Is != Sort::Int &&
             V->Is != Sort::Real) {
    // A type that did not resolve: `Vec3 p = x[i];` copies, whatever it is.
    V = derive(Form::Copy, use(V), Declaration);
  } else {
    V = convert(V, Declared, Declaration);
  }
  if (Declaration.has(ir::flag::Static))
    V = input(Declaration.name(), Declaration.key(), Declaration);
  Variable *Slot = declare(Declaration.symbol(), Declaration.name(), V);
  Slot->Aliases = (IsReference && (isPlace(V) || V->is(Form::Input))) ||
                  Declaration.has(ir::flag::Static);
  Slot->Declared = Declared;
  return Slot;
}

} // namespace seamscan::analysis

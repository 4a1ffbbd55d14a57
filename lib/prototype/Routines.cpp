#include "lib/prototype/Routines.h"

#include "llvm/ADT/STLExtras.h"

namespace seamscan::prototype {
namespace {

using analysis::Referent;
using enum Does;

/// In both `math` and NumPy, though each has only one spelling of some.
constexpr Routine SharedRoutines[] = {
    {"sqrt", Real, "wp.sqrt"},
    {"cbrt", Real, "wp.cbrt"},
    {"exp", Real, "wp.exp"},
    {"log", Real, "wp.log"},
    {"log2", Real, "wp.log2"},
    {"log10", Real, "wp.log10"},
    {"sin", Real, "wp.sin"},
    {"cos", Real, "wp.cos"},
    {"tan", Real, "wp.tan"},
    {"sinh", Real, "wp.sinh"},
    {"cosh", Real, "wp.cosh"},
    {"tanh", Real, "wp.tanh"},
    {"asin", Real, "py.asin"},
    {"arcsin", Real, "py.asin"},
    {"acos", Real, "py.acos"},
    {"arccos", Real, "py.acos"},
    {"atan", Real, "wp.atan"},
    {"arctan", Real, "wp.atan"},
    {"erf", Real, "wp.erf"},
    {"erfc", Real, "wp.erfc"},
    {"degrees", Real, "py.degrees"},
    {"rad2deg", Real, "py.degrees"},
    {"radians", Real, "py.radians"},
    {"deg2rad", Real, "py.radians"},
    {"fabs", Real, "wp.abs"},
    {"atan2", Real, "wp.atan2", Op::None, 2},
    {"arctan2", Real, "wp.atan2", Op::None, 2},
    {"hypot", Real, "py.hypot", Op::None, 2},
    {"isnan", Classify, "wp.isnan"},
    {"isinf", Classify, "wp.isinf"},
    {"isfinite", Classify, "wp.isfinite"},
    {"floor", Round, "wp.floor"},
    {"ceil", Round, "wp.ceil"},
    {"trunc", Round, "wp.trunc"},
};

constexpr Routine MathRoutines[] = {{"pow", Real, "wp.pow", Op::None, 2}};

constexpr Routine NumPyRoutines[] = {
    {"round", Round, "wp.rint"},
    {"around", Round, "wp.rint"},
    {"rint", Real, "wp.rint"},
    {"abs", Keep, "wp.abs"},
    {"absolute", Keep, "wp.abs"},
    {"sign", Keep, "py.sign"},
    {"square", Keep, "py.square"},
    {"minimum", Keep, "py.minimum", Op::None, 2},
    {"maximum", Keep, "py.maximum", Op::None, 2},
    {"add", Operate, "", Op::Add, 2},
    {"subtract", Operate, "", Op::Sub, 2},
    {"multiply", Operate, "", Op::Mul, 2},
    {"divide", Operate, "", Op::Div, 2},
    {"floor_divide", Operate, "", Op::FloorDiv, 2},
    {"mod", Operate, "", Op::Mod, 2},
    {"remainder", Operate, "", Op::Mod, 2},
    {"power", Operate, "", Op::Pow, 2},
    {"less", Operate, "", Op::Lt, 2},
    {"greater", Operate, "", Op::Gt, 2},
    {"logical_and", Logic, "", Op::And, 2},
    {"logical_or", Logic, "", Op::Or, 2},
    {"logical_not", Logic, "", Op::Not},
    {"clip", Clip, "", Op::None, 3},
    {"where", Where, "", Op::None, 3},
    {"float32", Convert, "wp.float32"},
    {"float64", Convert, "wp.float64"},
    {"int8", Convert, "wp.int8"},
    {"uint8", Convert, "wp.uint8"},
    {"int16", Convert, "wp.int16"},
    {"uint16", Convert, "wp.uint16"},
    {"int32", Convert, "wp.int32"},
    {"uint32", Convert, "wp.uint32"},
    {"int64", Convert, "wp.int64"},
    {"uint64", Convert, "wp.uint64"},
    {"intp", Convert, "wp.int64"},
    {"bool_", Convert, "bool"},
    {"sum", Reduce},
    {"prod", Reduce},
    {"mean", Reduce},
    {"min", Reduce},
    {"max", Reduce},
    {"amin", Reduce},
    {"amax", Reduce},
    {"argmin", Reduce},
    {"argmax", Reduce},
    {"any", Reduce},
    {"all", Reduce},
    {"count_nonzero", Reduce},
    {"linalg.norm", Reduce},
    {"dot", Dot, "", Op::None, 2},
    {"cross", Cross, "", Op::None, 2},
    {"array", Array},
    {"asarray", Array},
    {"copy", Array},
    {"zeros", Allocate},
    {"empty", Allocate},
    {"ndindex", Product},
};

constexpr Routine BuiltinRoutines[] = {
    {"abs", Keep, "wp.abs"},
    {"round", Round, "wp.rint"},
    {"pow", Operate, "", Op::Pow, 2},
    {"int", Convert, "int"},
    {"float", Convert, "float"},
    {"bool", Convert, "bool"},
    {"min", Choose, "py.least"},
    {"max", Choose, "py.greatest"},
    {"sum", Reduce},
    {"any", Reduce},
    {"all", Reduce},
    {"len", Length},
    {"range", Range},
    {"enumerate", Enumerate},
    {"zip", Zip},
};

constexpr Routine NumbaRoutines[] = {{"prange", Range}};
constexpr Routine ItertoolsRoutines[] = {{"product", Product}};

const Routine *findIn(llvm::ArrayRef<Routine> Table, std::string_view Name) {
  const auto *Found =
      llvm::find_if(Table, [&](const Routine &R) { return R.Name == Name; });
  return Found == Table.end() ? nullptr : Found;
}

const Routine *routineNamed(llvm::StringRef Qualified) {
  auto [Module, Name] = Qualified.split('.');
  if (Module == "builtins")
    return findIn(BuiltinRoutines, Name);
  if (Module == "numba")
    return findIn(NumbaRoutines, Name);
  if (Module == "itertools")
    return findIn(ItertoolsRoutines, Name);
  if (Module != "math" && Module != "numpy")
    return nullptr;
  const Routine *Shared = findIn(SharedRoutines, Name);
  return Shared             ? Shared
         : Module == "math" ? findIn(MathRoutines, Name)
                            : findIn(NumPyRoutines, Name);
}

/// The value of a variable that one statement binds.
Node boundValue(const Referent &R) {
  Node Definition = R.Bound.Definition;
  bool IsPlain = Definition.is(Kind::Assign) && Definition.op() == Op::None &&
                 Definition[0].is(Kind::Name);
  return R.Is == Referent::Kind::Variable && R.Bound.Count == 1 && IsPlain
             ? Definition[1]
             : Node();
}

/// `njit`, `jit(...)`, a variable that holds one, or a function that applies
/// one.
bool appliesNumba(const Scope &In, Node Decorator, unsigned Depth) {
  if (Depth > 4)
    return false;
  if (Decorator.is(Kind::Call))
    return appliesNumba(In, Decorator[0], Depth) ||
           (In.external(Decorator[0]) == "functools.partial" &&
            appliesNumba(In, Decorator[1], Depth));
  Referent R = In.resolve(Decorator);
  if (R.Is == Referent::Kind::External)
    return R.Name == "numba.jit" || R.Name == "numba.njit";
  if (Node Value = boundValue(R))
    return appliesNumba({In.P, R.Bound.Scope}, Value, Depth + 1);
  return R.Fn && anyNode(R.Fn->body(), [&](Node N) {
           return N.is(Kind::Call) && appliesNumba({In.P, R.Fn}, N, Depth + 2);
         });
}

} // namespace

Referent Scope::resolve(Node N) const {
  if (!N.is(Kind::Name) && !N.is(Kind::Attribute))
    return {};
  Referent R = N.is(Kind::Name) ? P->resolve(*Fn, N.name())
                                : P->member(resolve(N[0]), N.name());
  if (!R && N.is(Kind::Name))
    return {.Is = Referent::Kind::External,
            .Name = "builtins." + std::string(N.name())};
  if (Node Value = boundValue(R);
      Value.is(Kind::Name) || Value.is(Kind::Attribute))
    if (Referent Aliased = P->resolve(*R.Bound.Scope, Value);
        Aliased.Is == Referent::Kind::External || Aliased.Fn)
      return Aliased;
  return R;
}

std::string Scope::external(Node N) const {
  Referent R = resolve(N);
  return R.Is == Referent::Kind::External ? R.Name : "";
}

Callee Scope::callee(Node Call) const {
  Node Named = Call[0];
  Referent R = resolve(Named);
  if (R.Is == Referent::Kind::External)
    return {.External = R.Name, .Known = routineNamed(R.Name)};
  if (R.Fn || !Named.is(Kind::Attribute))
    return {.Helper = R.Fn};
  if (Fn->Owner && Named[0].is(Kind::Name) && Fn->parameters()[0] &&
      Named[0].name() == Fn->parameters()[0].name()) {
    // Another class with such a method might be a subclass that overrides it.
    const analysis::Function *Method = P->member(*Fn->Owner, Named.name()).Fn;
    return {.Helper =
                Method == P->uniqueMethod(Named.name()) ? Method : nullptr,
            .Receiver = Named[0]};
  }
  const Routine *Known = findIn(NumPyRoutines, Named.name());
  bool IsMethod = Known && (Known->Is == Reduce || Known->Is == Dot ||
                            Known->Name == "copy");
  return {.Known = IsMethod ? Known : nullptr, .Receiver = Named[0]};
}

Node Scope::compiler() const {
  for (Node Decorator : Fn->decorators().children())
    if (appliesNumba({P, Fn->Outer}, Decorator, 0))
      return Decorator;
  return {};
}

Node Scope::foreignDecorator() const {
  Scope Outer{P, Fn->Outer};
  for (Node Decorator : Fn->decorators().children()) {
    Node Named = Decorator.is(Kind::Call) ? Decorator[0] : Decorator;
    std::string Name = Outer.external(Named);
    bool IsPlain =
        Outer.resolve(Named).Fn || Name.starts_with("functools.") ||
        llvm::is_contained({"builtins.staticmethod", "builtins.classmethod",
                            "builtins.property", "torch.no_grad",
                            "torch.inference_mode"},
                           Name);
    if (!IsPlain && !appliesNumba(Outer, Decorator, 0))
      return Decorator;
  }
  return {};
}

} // namespace seamscan::prototype

// Local variables, and the values of names that other code defines.

#include "lib/analysis/evaluator/Evaluator.h"

#include "llvm/Support/SaveAndRestore.h"

namespace seamscan::analysis {

using ir::Kind;
using ir::Node;

namespace {

constexpr unsigned MaxQuietDepth = 4;
/// A larger initialiser is a table of data.
constexpr unsigned MaxInitialiser = 200;

bool hasDecorator(const Function &F, std::string_view Name) {
  return llvm::any_of(F.decorators().children(),
                      [&](Node D) { return D.name() == Name; });
}

} // namespace

Variable *Evaluator::find(ir::Symbol Name) const {
  for (Frame *F = Current; F; F = F->Lexical)
    if (Variable *V = F->Locals.lookup(Name))
      return V;
  return nullptr;
}

void Evaluator::giveName(Value &V, std::string_view Name) const {
  bool InCallee = static_cast<bool>(Current->Anchor);
  if (V.is(Form::Constant) ||
      (!V.Name.empty() && (InCallee || !V.HasCalleesName)))
    return;
  V.Name = Name;
  V.HasCalleesName = InCallee;
}

Variable *Evaluator::declare(ir::Symbol Name, std::string_view Text,
                             Value *Initial) {
  auto *V = new (T.Arena) Variable{.Now = Initial, .Name = Text};
  V->Born = V->WrittenAt = T.Values.size();
  Variable *&Slot = Current->Locals[Name];
  if (!isPython())
    Hidden.emplace_back(Name, Slot);
  Slot = V;
  giveName(*Initial, Text);
  return V;
}

void Evaluator::set(Variable &V, Value *New) {
  Trail.emplace_back(&V, V.Now);
  V.Now = New;
}

void Evaluator::assign(Variable &V, Value *New) {
  giveName(*New, V.Name);
  noteLateAssignment(V, New);
  V.WrittenAt = T.Values.size();
  set(V, New);
}

Value *Evaluator::input(std::string_view Name, const void *Identity,
                        Node Site) {
  bool IsNew = false;
  Value *V = intern(Form::Input, {}, Site, IsNew, ir::Op::None, Name, Identity);
  V->In = nullptr;
  return V;
}

Value *Evaluator::self(const Function &Method) {
  Value *V = input(Method.isPython() ? Method.parameters()[0].name() : "this",
                   Method.Owner, Method.Def);
  V->Is = Sort::Object;
  V->Cls = Method.Owner;
  return V;
}

Value *Evaluator::closure(const Function &F, Value *Self, Node Site) {
  if (Self && hasDecorator(F, "staticmethod"))
    Self = nullptr;
  if (!Self && F.Owner && hasDecorator(F, "classmethod"))
    Self = self(F);
  if (Self &&
      (hasDecorator(F, "property") || hasDecorator(F, "cached_property"))) {
    Invocation Call{.Site = Site, .Arguments = {{Self}}, .HasReceiver = true};
    return callFunction(F, nullptr, Call);
  }
  Value *V = make(Form::Closure, Self ? Values(Self) : Values(), F.Def);
  V->Fn = &F;
  V->Name = F.shortName();
  return V;
}

Value *Evaluator::evalName(Node N) {
  if (Variable *V = find(N.symbol())) {
    V->ReadAt = T.Values.size() + 1;
    return V->Now;
  }
  const Function &Scope = *Current->Scope;
  if (!isPython()) {
    Frame *Method = Current;
    while (!Method->This && Method->Lexical)
      Method = Method->Lexical;
    if (N.name() == "this")
      return Method->This ? Method->This : self(Scope);
    if (Method->This && Scope.Owner &&
        P.member(*Scope.Owner, N.name()).Is == Referent::Kind::Variable)
      return member(Method->This, N.name(), N);
  }
  // Symbols are per module, and so is the place of their text.
  bool IsNew = false;
  Value *Memo =
      intern(Form::Unknown, {}, {}, IsNew, ir::Op::None, N.name(), &Scope);
  if (!Memo->Stored)
    Memo->Stored = valueOf(P.resolve(Scope, N.name()), N.name(), N);
  return Memo->Stored;
}

Value *Evaluator::valueOf(const Referent &R, std::string_view Name, Node Site) {
  bool IsNew = false;
  switch (R.Is) {
  case Referent::Kind::None:
    return input(Name, nullptr, Site);
  case Referent::Kind::Function:
    return closure(*R.Fn, nullptr, Site);
  case Referent::Kind::Variable:
    return boundValue(R.Bound);
  case Referent::Kind::Class: {
    Value *V = intern(Form::Class, {}, Site, IsNew, ir::Op::None, Name, R.Cls);
    V->Cls = R.Cls;
    return V;
  }
  case Referent::Kind::Module:
    return intern(Form::Module, {}, Site, IsNew, ir::Op::None, keep(R.Name));
  case Referent::Kind::External: {
    const Entry *Lib = P.library().find(R.Name);
    if (Lib && Lib->Does == Role::NoneValue)
      return constant("none", Sort::None);
    // In C++ this is a global, or a member of a base class that was not found.
    if (!Lib && !isPython())
      return input(Name, nullptr, Site);
    Value *V =
        intern(Form::External, {}, Site, IsNew, ir::Op::None, keep(R.Name));
    V->Lib = Lib;
    V->In = nullptr;
    return V;
  }
  }
  return unknown(Site);
}

Value *Evaluator::quietly(const Function &Scope,
                          llvm::function_ref<Value *()> Evaluate) {
  if (Quiet >= MaxQuietDepth)
    return unknown();
  size_t Events = T.Events.size(), Accesses = T.Accesses.size(),
         Declared = Hidden.size();
  Frame &Inside = Frames.emplace_back();
  Inside.Scope = &Scope;
  Inside.Anchor = Scope.Def;
  llvm::SaveAndRestore InFrame(Current, &Inside);
  llvm::SaveAndRestore<Loop *> InLoop(Innermost, nullptr);
  llvm::SaveAndRestore<const Guard *> InGuard(Guarded, nullptr);
  llvm::SaveAndRestore InQuiet(Quiet, Quiet + 1);
  Value *V = Evaluate();
  T.Events.resize(Events);
  T.Accesses.resize(Accesses);
  Hidden.resize(Declared);
  return V;
}

/// ndimage, found = optional_import("scipy.ndimage")
Value *Evaluator::importedByName(const Binding &B) {
  Node Call = B.Definition[1];
  if (!B.Scope->isPython() || !Call.is(Kind::Call) ||
      !Call[1].is(Kind::String) || !B.IsFirstTarget)
    return nullptr;
  std::string Name(Call[1].name());
  // A library's own routine that takes such a text, as a logger does, is none.
  if (Referent Loader = P.resolve(*B.Scope, Call[0]);
      !P.library().covers(llvm::StringRef(Name).split('.').first) ||
      (Loader.Is == Referent::Kind::External && P.library().find(Loader.Name)))
    return nullptr;
  for (Node Argument : Call.children())
    if (Argument.is(Kind::Keyword) && Argument.name() == "name" &&
        Argument[0].is(Kind::String))
      Name += "." + std::string(Argument[0].name());
  return valueOf({.Is = Referent::Kind::External, .Name = Name}, Name, Call);
}

Value *Evaluator::boundValue(const Binding &B) {
  Node Def = B.Definition;
  const Function &Scope = *B.Scope;
  bool IsParameter = Scope.parameters() && Scope.parameters().contains(Def);
  if (IsParameter && Scope.isPython() && Scope.Owner &&
      Def == Scope.parameters()[0] && !hasDecorator(Scope, "staticmethod"))
    return self(Scope);
  bool IsDeclared = Def.is(Kind::Declare);
  bool IsPlain = Def.is(Kind::Assign) && Def.op() == ir::Op::None &&
                 (Def[0].is(Kind::Name) || Def[0].is(Kind::Attribute));
  if (Value *Package = Def.is(Kind::Assign) ? importedByName(B) : nullptr)
    return Package;
  if (!IsDeclared && !IsPlain)
    return unknown(Def);
  if (Value *Known = Definitions.lookup(Def.key()))
    return Known;

  Value *V =
      input(IsDeclared ? lastPart(Def.name()) : Def[0].name(), Def.key(), Def);
  Definitions[Def.key()] = V;
  if (IsDeclared)
    adoptType(*V, typeOf(Def[0], Scope));
  Node Initialiser = Def[1];
  if (!Initialiser || Initialiser.size() > MaxInitialiser ||
      (IsParameter && Initialiser.size() > 2))
    return V;

  Value *Initial = quietly(Scope, [&] { return eval(Initialiser); });
  bool IsFixed = B.Count == 1 &&
                 (Scope.isPython() || !Def[0] || Def[0].has(ir::flag::Const));
  if (!IsParameter &&
      (Initial->Kind >= Form::Closure ||
       (IsFixed && (Initial->is(Form::Constant) || Initial->is(Form::Tuple)))))
    return Definitions[Def.key()] = Initial;
  // `x=0` says that x is a number, and not that it is an integer.
  if (!Initial->isNumber() || !Scope.isPython() || Initial->Is == Sort::Real)
    adoptType(*V, *Initial);
  if (!IsParameter)
    V->Axes = Initial->Axes;
  return V;
}

llvm::SmallVector<const Entry *, 2> Evaluator::decoratorsOf(const Function &F) {
  if (!F.isPython() || F.decorators().children().empty())
    return {};
  if (auto [At, IsNew] = Decorators.try_emplace(&F); !IsNew)
    return At->second;
  llvm::SmallVector<const Entry *, 2> Found;
  for (Node Decorator : F.decorators().children()) {
    // Applying it sees through a project's own wrapper around a compiler.
    Value *Applied = quietly(*F.Outer, [&] {
      Invocation Call{.Site = Decorator,
                      .Arguments = {{closure(F, nullptr, Decorator)}}};
      return call(eval(Decorator), Call);
    });
    for (; Applied->is(Form::Transformed); Applied = Applied->Operands[0])
      Found.push_back(Applied->Lib);
  }
  return Decorators[&F] = Found;
}

} // namespace seamscan::analysis

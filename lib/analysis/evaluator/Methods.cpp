// What `receiver.name(...)` calls.

#include "lib/analysis/evaluator/Evaluator.h"

namespace seamscan::analysis {

using ir::Kind;
using ir::Node;

namespace {

/// `xp.exp(x)`, where `xp` is whichever array library the caller uses. As a
/// method of an array it would have too many arguments.
bool isArrayModule(const Value *Receiver, const Entry &Lib,
                   const Invocation &Call) {
  size_t Count = Call.positional().size();
  if (Receiver->Is != Sort::Unknown || Count == 0 || Call.Spreads ||
      Lib.Uses != Framework::None)
    return false;
  Value *First = Call.get(0);
  switch (Lib.Does) {
  case Role::Math:
  case Role::Round:
    return Count == 1 && !First->isNumber() && Call.name() != "atan2";
  case Role::Create:
  case Role::CreateLike:
  case Role::Sequence:
    return !Call.name().starts_with("new_");
  case Role::Dot:
  case Role::Cross:
    return Count == 2 && !Call.get(1)->isNumber();
  case Role::Select:
    return Count == 3;
  case Role::Clamp:
    return Count == 2 && First->isArray() &&
           (Call.name() == "maximum" || Call.name() == "minimum");
  case Role::Shift:
    return Count == 3 || First->isArray() ||
           (Call.named({"axis"}) && (Count == 2 || Call.named({"shift"})));
  case Role::Gather:
    return Call.name() == "take" && Count == 2 && !Call.get(1)->isNumber();
  case Role::Dense:
    return Call.name() == "einsum" || Call.name() == "tensordot";
  default:
    return First->isArray() &&
           isBetween(Lib.Does, Role::Reduction, Role::Norm) &&
           Lib.Does != Role::Extremum && Lib.Does != Role::Search;
  }
}

/// `native = load("name")` and then `native.f(x)`, or `plugin().function(x)`. A
/// short name needs the surer sign, since other objects have such methods.
bool mayBeExtension(const Value *Receiver, const Invocation &Call,
                    bool HasLongName) {
  // None has no methods, so it only holds the place of what is loaded later.
  if (Receiver->Is == Sort::None)
    return HasLongName;
  if (Receiver->Cls || Receiver->Is != Sort::Unknown)
    return false;
  if (Receiver->is(Form::Input) && Receiver->Site.is(Kind::Assign))
    return HasLongName || (Receiver->Site[1].is(Kind::Call) &&
                           Receiver->Site[1][1].is(Kind::String));
  Node Loaded = Call.Site[0][0];
  return HasLongName && Loaded.is(Kind::Call) && Loaded[0].is(Kind::Name) &&
         !Loaded[1];
}

/// Whether C has the two methods that mark a class as a `vector` of one's own.
bool isSequence(const Program &P, const Function &From, const Class &C) {
  return !P.overloads(From, "push_back", 1, true, &C).empty() &&
         !P.overloads(From, "operator[]", 1, true, &C).empty();
}

} // namespace

/// Once `xp` has shown itself, all of an array library's names apply to it.
Value *Evaluator::callOnArrayModule(Value *Receiver, std::string_view Name,
                                    Invocation &Call) {
  bool Downloads = Name == "asnumpy";
  if (!isPython() || Receiver->Is != Sort::Unknown || Call.Arguments.empty() ||
      (!Receiver->IsArrayModule && !Downloads))
    return nullptr;
  Receiver->IsArrayModule = true;
  if (Downloads && !Receiver->Lib)
    Receiver->Lib = P.library().find("cupy.asnumpy");
  bool IsCuPy = Receiver->Lib && Receiver->Lib->Uses == Framework::CuPy;
  std::string Qualified = (IsCuPy ? "cupy." : "numpy.") + std::string(Name);
  if (!P.library().lists(Qualified))
    return nullptr;
  const Entry *Neutral = IsCuPy ? nullptr : P.library().method(Name),
              *Named = P.library().find(Qualified);
  if (Neutral && Neutral->Does == Named->Does)
    return callLibrary(*Neutral, Call);
  return IsCuPy || Named->Does != Role::Convert ? callLibrary(*Named, Call)
                                                : nullptr;
}

/// Whether Callee is of a package that the library does not know, or of a
/// module of the project that makes its names up at run time.
bool Evaluator::isUnlistedModule(const Value *Receiver, const Value *Callee,
                                 std::string_view Name) const {
  if (!isPython() || Callee->Lib || !P.exports(Name).empty())
    return false;
  llvm::StringRef Package = llvm::StringRef(Callee->Name).split('.').first;
  return Callee->is(Form::External)
             ? !P.library().covers(Package) && !Package.starts_with("<")
             : Receiver->is(Form::Module) && Callee->is(Form::Input) &&
                   !Callee->Site.is(Kind::Assign);
}

/// `backend.where(mask, a, b)` shows `backend` to be an array library.
Value *Evaluator::callOnUnlistedModule(Value *Receiver, std::string_view Name,
                                       Invocation &Call) {
  const Entry *Lib = P.library().method(Name);
  Receiver->IsArrayModule |= Lib && isArrayModule(Receiver, *Lib, Call);
  return callOnArrayModule(Receiver, Name, Call);
}

Value *Evaluator::callMethod(Value *Receiver, std::string_view Name,
                             Invocation &Call) {
  if (Receiver->is(Form::Class) && Name == "apply") { // An autograd function.
    const Entry *Base = P.externalBase(*Receiver->Cls);
    if (const Function *Forward = Base && Base->Does == Role::Callback
                                      ? P.member(*Receiver->Cls, "forward").Fn
                                      : nullptr) {
      Call.addReceiver(make(Form::Fresh, {}, Call.Site));
      return callFunction(*Forward, nullptr, Call);
    }
  }
  if (Receiver->is(Form::Module) || Receiver->is(Form::Class) ||
      Receiver->is(Form::External)) {
    Value *Callee = member(Receiver, Name, Call.Site[0]);
    // `import pkg.csrc as native` names the extension's folder of sources.
    if (isPython() && Receiver->is(Form::Module) && Callee->is(Form::Input) &&
        !Callee->Site.is(Kind::Assign))
      if (const Function *Bound = P.exportedFunction(Name))
        return callFunction(*Bound, nullptr, Call);
    Value *V = isUnlistedModule(Receiver, Callee, Name)
                   ? callOnUnlistedModule(Receiver, Name, Call)
                   : nullptr;
    return V ? V : call(Callee, Call);
  }
  if (Receiver->is(Form::Offset))
    Receiver = element(Receiver, number(0), Call.Site);

  // `cell.x()`, while a loop counts with it.
  if (Value *Counter = isPython() || !Call.Arguments.empty()
                           ? nullptr
                           : Fields.lookup({Receiver, Name}))
    return Counter;

  if (Value *V = callOnArrayModule(Receiver, Name, Call))
    return V;

  const Class *Owner = Receiver->Is == Sort::List ? nullptr : Receiver->Cls;
  const Entry *Lib = P.library().method(Name);
  if (isPython() && Owner && P.member(*Owner, Name))
    return call(member(Receiver, Name, Call.Site[0]), Call);
  // An element of `vector<set<int>>` has only the library's methods.
  bool IsStandard = Receiver->Is == Sort::Map || Receiver->Is == Sort::Text;
  // How a project's own sequence grows is no concern of the loop that fills it.
  if (!isPython() && Owner && Lib && isSequence(P, *Current->Scope, *Owner) &&
      (Lib->Does == Role::Append || Lib->Does == Role::Fill))
    Owner = nullptr;
  if (!isPython() && (Owner || (!Lib && !IsStandard)) && !Receiver->Maker) {
    if (const Function *F = choose(P.overloads(
            *Current->Scope, Name, Call.Arguments.size(), true, Owner))) {
      Call.addReceiver(Receiver);
      return callFunction(*F, nullptr, Call);
    }
  }

  // Any question put to a library's index is a query, and so on.
  if (const Entry *Maker = Receiver->Maker) {
    const Entry *Query = nullptr;
    if (Maker->Does == Role::SpatialIndex || Maker->Does == Role::MeshIndex)
      Query = Call.Arguments.empty() || Name == "fit" ||
                      Name.starts_with("add_") ||
                      (Lib && Lib->Does == Role::Append)
                  ? nullptr
                  : P.library().method(Maker->Does == Role::MeshIndex
                                           ? "<mesh-query>"
                                           : "<spatial-query>");
    else if (Maker->Does == Role::Random || Maker->Does == Role::Io ||
             Maker->Does == Role::Log || Maker->Does == Role::Train ||
             Maker->Does == Role::HostRoutine || Maker->Does == Role::Fit ||
             Maker->Does == Role::Kernel || Maker->Does == Role::Capture ||
             (Maker->Does == Role::Layer && !Lib))
      Query = Maker;
    // What a point cloud or a triangulation is asked is known by its own name,
    // and so is a copy or reshaping of what a routine gave.
    bool IsNamed =
        Query == Maker && Lib &&
        (Lib->Does == Role::SpatialQuery || Lib->Does == Role::GraphRoutine ||
         (Maker->Does == Role::HostRoutine &&
          isBetween(Lib->Does, Role::Copy, Role::Reshape)) ||
         (Lib->Does == Role::MeshQuery && Maker->Does == Role::Fit));
    Lib = Query && !IsNamed ? Query : Lib;
  }
  if (Lib && Lib->NeedsArray && !Receiver->Maker && !Receiver->isArray() &&
      llvm::none_of(Call.values(), [](Value *V) {
        return V->isArray() ||
               (V->is(Form::Element) && V->Operands[0]->isArray());
      }))
    Lib = nullptr;
  // The `length` of an offset is no count of elements.
  if (Lib && Name == "length" && Receiver->Difference &&
      Receiver->Is != Sort::List)
    Lib = P.library().method("norm");
  // An index of unknown make is asked for the `k` nearest.
  if (!Lib && Name == "query" && Call.named({"k"}))
    Lib = P.library().method("<spatial-query>");
  // A mesh is asked which of many points it holds.
  if ((!Lib || Lib == Receiver->Maker) && isPython() && Name == "contains" &&
      Call.Arguments.size() == 1 && Call.Arguments[0].Is->isArray() &&
      !P.firstMethod(Name))
    Lib = P.library().method("<mesh-query>");
  // A module of kernels is asked for one by its name.
  if (Lib && Lib->Does == Role::Kernel && !Receiver->Maker &&
      llvm::none_of(Call.values(),
                    [](const Value *V) { return V->Is == Sort::Text; }))
    Lib = nullptr;
  // A set takes items as a list does.
  if (Name == "update" && Call.Arguments.size() == 1 &&
      Receiver->Is == Sort::Map &&
      (Receiver->Site.is(Kind::Set) || Receiver->Site[0].name() == "set"))
    Lib = P.library().method("extend");
  if (Name == "get" && Receiver->Is == Sort::List && Call.Arguments.empty())
    Lib = P.library().method("pop");
  // `steps = steps.write(i, x)` fills an array of tensors, and no file.
  if (Name == "write" && Call.Arguments.size() == 2 && !Call.Discarded &&
      Call.Arguments[1].Is->isArray())
    Lib = P.library().method("append");
  // A tensor's `scatter` begins with an axis; a plot's does not.
  if (Name == "scatter" && !Receiver->isArray() && !Call.named({"dim"}) &&
      !(Call.get(0) && Call.get(0)->isNumber()))
    Lib = P.library().method("plot");
  // CuPy's `x.get()`, and no dictionary's.
  if (Lib && Lib->NeedsArray && Lib->Does == Role::Download &&
      (Receiver->Uses != Framework::CuPy || !Call.Arguments.empty()))
    Lib = nullptr;
  if (Receiver->Is == Sort::Text)
    Lib = P.library().method("format");
  // No array has these as methods, so the receiver is a library too.
  if (const Entry *Routine =
          !Lib && isPython() && Receiver->Is == Sort::Unknown &&
                  !Call.Arguments.empty()
              ? P.library().find("numpy." + std::string(Name))
              : nullptr;
      Routine &&
      (Routine->Does == Role::Pairing ||
       (Routine->Does == Role::Difference && Name == "gradient")) &&
      !P.firstMethod(Name))
    return callLibrary(*Routine, Call);
  // `x.new_tensor(data)` puts the data where `x` is.
  if (Name == "new_tensor" && isPython() && !Call.Arguments.empty()) {
    if (!Call.named({"device"}))
      Call.Arguments.push_back(
          {member(Receiver, "device", Call.Site), "device"});
    return callLibrary(*P.library().find("torch.as_tensor"), Call);
  }
  if (Lib && isPython() && isArrayModule(Receiver, *Lib, Call)) {
    // An array may have `dot` or `take` too, but has none of these.
    Receiver->IsArrayModule |=
        Lib->Does <= Role::Round || Lib->Does == Role::Create ||
        Lib->Does == Role::CreateLike || Lib->Does == Role::Sequence;
    return callLibrary(*Lib, Call);
  }
  if (Lib) {
    Call.addReceiver(Receiver);
    return callLibrary(*Lib, Call);
  }
  // Names this short are shared with libraries that were not scanned.
  constexpr size_t ShortName = 6;
  // An extension module that the project's own loader gave.
  if (isPython() && mayBeExtension(Receiver, Call, Name.size() > ShortName))
    if (const Function *Bound = P.exportedFunction(Name))
      return callFunction(*Bound, nullptr, Call);
  if (const Function *F =
          isPython() && Name.size() > ShortName && Receiver->Is == Sort::Unknown
              ? P.uniqueMethod(Name)
              : nullptr)
    return call(closure(*F, Receiver, Call.Site), Call);
  if (!isPython() && !Call.Discarded && areSubscripts(Call.values()))
    return read(
        element(member(Receiver, Name, Call.Site[0]), Call.values(), Call.Site),
        Call.Site);
  Value *Callee = member(Receiver, Name, Call.Site[0]);
  if (Callee->Kind < Form::Closure && !Callee->Maker && !Callee->Cls)
    Call.addReceiver(Receiver);
  return call(Callee, Call);
}

} // namespace seamscan::analysis

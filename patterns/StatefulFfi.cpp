// stateful-ffi: a persistent native structure behind a framework's callback.

#include "patterns/Patterns.h"

namespace seamscan::patterns {
namespace {

/// Whether a framework calls this function: it is a method of an autograd
/// function, carries the framework's decorator, or is handed to a callback.
bool isCallback(const Body &B) {
  const Function &F = *B.T.Of;
  const Program &P = B.Calls.program();
  auto Registers = [&](const Function &Scope, ir::Node Call) {
    Referent R = P.resolve(Scope, Call[0]);
    const Entry *Lib =
        R.Is == Referent::Kind::External ? P.library().find(R.Name) : nullptr;
    return Lib &&
           (Lib->Does == Role::Callback || Lib->Does == Role::HostCallback);
  };
  if (const Entry *Base = F.Owner ? P.externalBase(*F.Owner) : nullptr;
      Base && Base->Does == Role::Callback)
    return true;
  if (llvm::any_of(F.decorators().children(), [&](ir::Node D) {
        return D.is(ir::Kind::Call) && Registers(*F.Outer, D);
      }))
    return true;
  for (const Function *User : F.File->Functions)
    for (ir::Node N : User->isTopLevel() || User->Outer->isTopLevel()
                          ? User->body().subtree()
                          : ir::Node().subtree())
      if (N.is(ir::Kind::Call) && N[1] && N[1].name() == F.shortName() &&
          Registers(*User, N))
        return true;
  return false;
}

/// A method of an object that compiled code made, or a routine that takes one.
bool callsNativeObject(const Program &P, const Event &E) {
  if (!E.is(Act::UnknownCall) || E.Operands.empty() ||
      !E.Site.is(ir::Kind::Call) || !E.Site[0].is(ir::Kind::Attribute))
    return false;
  Value *Object = E.Operands[0];
  // One that is made here dies with the call.
  if (!rootOf(Object)->is(Form::Input) || Object->isArray())
    return false;
  if (Object->Maker && Object->Maker->Does == Role::NativeModule)
    return true;
  return Object->Is == Sort::Unknown &&
         llvm::any_of(P.exports(E.Site[0].name()),
                      [](const Export &Bound) { return !Bound.Owner.empty(); });
}

} // namespace

void findStatefulFfi(Body &B) {
  if (!B.isPython() || B.T.Of->isTopLevel())
    return;
  auto Call = llvm::find_if(B.T.Events, [&](const Event &E) {
    return E.isOwn() && callsNativeObject(B.Calls.program(), E);
  });
  if (Call == B.T.Events.end() || !isCallback(B))
    return;
  B.report(Pattern::StatefulFfi, Confidence::Medium, Call->Site,
           "drives the long-lived native object " +
               code(nameOf(Call->Operands[0])) +
               " from inside a framework's callback",
           Call->Operands.size() > 1 ? Call->Operands[1] : nullptr);
}

} // namespace seamscan::patterns

// Library routines that reach into storage or change it: containers, views and
// lengths.

#include "lib/analysis/evaluator/Evaluator.h"

namespace seamscan::analysis {

using ir::Op;

Value *Evaluator::callOnStorage(const Entry &Lib, Invocation &Call) {
  llvm::SmallVector<Value *, 6> Given = Call.positional();
  if (Given.empty())
    return nullptr;
  Value *First = Given[0];
  Values Rest = Values(Given).drop_front();
  ir::Node Site = Call.Site;
  // x.at[i].add(v)
  bool IsAt = First->is(Form::Element) &&
              First->Operands[0]->Uses == Framework::Jax &&
              First->Operands[0]->Site.is(ir::Kind::Attribute) &&
              First->Operands[0]->Site.name() == "at";
  if (IsAt && Rest.empty() && Call.name() == "get")
    return First;
  if (IsAt && !Rest.empty()) {
    // An array that is added at an index of no known type is scattered.
    if (Value *Index = First->Operands.back();
        Lib.Does == Role::Add && First->Operands.size() == 2 &&
        !Index->Varies &&
        (Index->is(Form::Member) ||
         (Index->is(Form::Input) && Rest[0]->isArray())))
      assumeArray(Index, Framework::Jax);
    Value *V = derive(Form::Copy, First->Operands[0], Site);
    store(element(V, First->Operands.drop_front(), Site), Rest[0], Site,
          Access::Mode::Update, Op::Add);
    V->Traits |= Rest[0]->Traits & Inherited;
    if (Event &Last = T.Events.empty() ? record(Act::ArrayOperation, Site, V)
                                       : T.Events.back();
        Last.is(Act::Scatter) && Lib.Does == Role::Add)
      Last.Lib = &Lib;
    return V;
  }
  Role Does = Lib.Does;
  if (Does == Role::Add &&
      (First->Is == Sort::Map ||
       (Call.HasReceiver && Call.Discarded && !First->isArray())))
    Does = Role::Append;

  switch (Does) {
  case Role::Extent:
    if (Site.is(ir::Kind::Attribute)
            ? Site.name() == "shape"
            : Rest.empty() && Call.name() == "size" && isPython()) {
      assumeArray(First, Framework::None);
      bool IsNew = false;
      Value *V = intern(Form::Extents, First, Site, IsNew);
      V->Traits = 0;
      return V;
    }
    if (!Rest.empty() && Rest[0]->isNumber())
      return extent(First,
                    static_cast<int>(std::clamp(Rest[0]->Number, -16.0, 16.0)),
                    Site);
    // Each of `cols`, `ndim` and the like stands for a length of its own.
    if (std::string_view Name = Call.name();
        Name != "len" && Name != "rows" && Name != "size")
      return extent(First, Name == "cols" ? 1 : 99, Site);
    return extent(First, 0, Site);
  case Role::Element:
  case Role::Block:
  case Role::Peek:
  case Role::Pop: {
    // block(row, column, height, width), of a size that may be large.
    if (Does == Role::Block && Rest.size() == 4 && !Rest[2]->isNumber() &&
        !Rest[3]->isNumber()) {
      auto Cut = [&](Value *From, Value *Length) {
        return make(Form::Slice,
                    {From, binary(Op::Add, From, Length, Site), eval({})},
                    Site);
      };
      return read(
          element(First, {Cut(Rest[0], Rest[2]), Cut(Rest[1], Rest[3])}, Site),
          Site);
    }
    if (Does == Role::Block) // The lengths do not say where it is.
      Rest = Rest.take_front(Rest.size() / 2);
    if (Does == Role::Element && Call.name() == "col" && Rest.size() == 1)
      Given = {First, make(Form::Slice, {eval({}), eval({}), eval({})}),
               Rest[0]},
      Rest = Values(Given).drop_front();
    if (Does == Role::Block && Rest.empty())
      return First;
    Value *V = read(
        element(First,
                Does >= Role::Pop || Rest.empty() ? Values(unknown()) : Rest,
                Site),
        Site);
    if (First->Uses == Framework::Eigen || Lib.Uses == Framework::Eigen)
      V->Is = Sort::Vector;
    if (Does >= Role::Pop)
      V->Traits |= trait::Popped;
    if (Does >= Role::Pop && Innermost)
      V->Varies |= 2 * Innermost->bit() - 1;
    if (Does == Role::Pop)
      store(First, V, Site, Access::Mode::Remove);
    return V;
  }
  case Role::Slice: {
    Value *None = eval({});
    if (Given.size() == 1)
      Given.insert(Given.begin(), None);
    Given.resize(3, None);
    bool IsNew = false;
    return intern(Form::Slice, Given, Site, IsNew);
  }
  case Role::Begin:
    return offset(First,
                  llvm::StringRef(Call.name()).ends_with("end")
                      ? extent(First, 0, {})
                      : number(0),
                  Site);
  case Role::Append:
    store(First, Rest.size() == 1 ? Rest[0] : make(Form::Tuple, Rest, Site),
          Site, Access::Mode::Append);
    return unknown(Site);
  case Role::Fill:
    store(First->is(Form::Offset) && !First->Operands[1]->isNumber()
              ? element(First, number(0), Site)
          : arrayOf(First)->Is == Sort::List && First->is(Form::Offset)
              ? First->Operands[0]
              : First,
          Rest.empty()                ? number(0)
          : Rest[0]->is(Form::Offset) ? Rest.back()
                                      : Rest[0],
          Site);
    noteArrayOperation(First, {});
    return First;
  case Role::Swap:
    for (size_t I = 0; I < 2 && Given.size() == 2; ++I) {
      if (Variable *Slot = Call.Arguments[I].Slot; Slot && !Slot->Aliases)
        assign(*Slot, Given[1 - I]);
      else
        store(Given[I], Given[1 - I], Site);
    }
    return unknown(Site);
  case Role::Atomic:
    store(First->is(Form::Offset) ? element(First, number(0), Site)
          : Given.size() > 2      ? element(First, Rest.drop_back(), Site)
                                  : First,
          Given.back(), Site, Access::Mode::Update, Op::Add);
    return result(Call);
  case Role::Symbolic: {
    assumeArray(First, Lib.Uses);
    Value *V = derive(Form::Copy, First, Site);
    V->Traits |= trait::Symbolic;
    return V;
  }
  case Role::Alias:
    if (Lib.Uses != Framework::None)
      assumeArray(First, Lib.Uses);
    return Lib.Uses == Framework::Jax ? derive(Form::Copy, First, Site) : First;
  default:
    return nullptr;
  }
}

} // namespace seamscan::analysis

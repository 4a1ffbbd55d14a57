// Places in memory, and the record of reading and writing them.

#include "lib/analysis/evaluator/Evaluator.h"

namespace seamscan::analysis {

using ir::Kind;
using ir::Node;
using ir::Op;

namespace {

bool selectsMany(const Value *Index) {
  return Index->is(Form::Slice) || Index->isArray() || Index->isNone() ||
         (Index->is(Form::Constant) && Index->Name == "...");
}

bool isMask(const Value *V) { return V->isArray() && V->Holds == Sort::Bool; }

/// What an index that is put together at run time comes to: the array in
/// `tuple(indices.T)`, or the slice that cuts in `tuple(slices)`.
Value *spelledOut(Value *Index) {
  Value *Parts = Index->calls(Role::ListType) && !Index->Operands.empty()
                     ? Index->Operands[0]
                     : Index;
  if (Parts->isArray())
    return Parts;
  Value *Cut =
      Parts->Is != Sort::List || !Parts->Stored
          ? nullptr
          : findSource(Parts->Stored, [](Value *V) {
              return V->is(Form::Slice) &&
                     !(V->Operands[0]->isNone() && V->Operands[1]->isNone());
            });
  return Cut ? Cut : Index;
}

/// `edges[0]`, of an array whose rank is not known, is as a rule a row of
/// indices. `order[0]` is the one that ranks first.
bool isRowOfIndices(Value *Index) {
  if (!Index->is(Form::Element) || Index->Is != Sort::Unknown ||
      Index->Operands.size() != 2 || Index->Varies != 0)
    return false;
  Value *Rows = Index->Operands[0], *At = Index->Operands[1];
  return At->isNumber() && At->Number >= 0 && Rows->isArray() &&
         !Rows->Axes.isKnown() && !Rows->calls(Role::Sort) &&
         !Rows->calls(Role::Search) && !Rows->calls(Role::Convert);
}

/// What the part takes from the whole, and from what was stored there.
void inherit(Value *Part, Value *Whole) {
  Part->Traits |= Whole->Traits;
  Part->Difference = Whole->Difference;
  if (Whole->Maker && Whole->Maker->Does == Role::Layer)
    Part->Maker = Whole->Maker;
  for (Value *Holder : {arrayOf(Part), rootOf(Part)})
    if (Value *Stored = Holder != Part ? Holder->Stored : nullptr) {
      Part->Varies |= Stored->Varies;
      Part->Traits |= Stored->Traits;
      Part->Difference =
          Part->Difference ? Part->Difference : Stored->Difference;
    }
}

/// The operator by which New is Old combined with something else, as in
/// `old + a - b` or `max(old, a)`. Lt stands for the least or the greatest.
Op accumulation(const Value *New, const Value *Old, unsigned Depth = 0) {
  // most = most > x ? most : x
  if (New->is(Form::Merge) && New->Test && New->Test->isOrdering() &&
      llvm::is_contained(New->Operands, Old) &&
      std::ranges::is_permutation(New->Operands, New->Test->Operands))
    return Op::Lt;
  bool Sums = New->isOperator(Op::Add) || New->isOperator(Op::Sub);
  Op By = Sums                         ? Op::Add
          : New->calls(Role::Extremum) ? Op::Lt
          : New->is(Form::Operator)    ? New->O
                                       : Op::None;
  if (Depth > 6 || !(Sums || New->calls(Role::Extremum) || By == Op::Mul ||
                     By == Op::BitOr || By == Op::Or))
    return Op::None;
  for (const Value *Operand :
       New->isOperator(Op::Sub) ? New->Operands.take_front() : New->Operands)
    if (Operand == Old || accumulation(Operand, Old, Depth + 1) == By)
      return By;
  return Op::None;
}

} // namespace

Value *Evaluator::evalPlace(Node N) {
  if (N.is(Kind::Attribute))
    return member(evalPlace(N[0]), N.name(), N);
  if (N.is(Kind::Unary) && N.op() == Op::Deref) {
    Value *Pointer = evalPlace(N[0]);
    return Pointer->Is == Sort::Object ? Pointer
                                       : element(Pointer, number(0), N);
  }
  if (!N.is(Kind::Index))
    return eval(N);
  Value *Base = evalPlace(N[0]);
  llvm::SmallVector<Value *, 4> Indices;
  for (Node Index : N.children().drop(1))
    Indices.push_back(operand(Index));
  // s_[1:-1, 1:-1]
  if (Base->is(Form::External) && Base->calls(Role::Slice) && !Indices.empty())
    return Indices.size() == 1 ? Indices[0] : make(Form::Tuple, Indices, N);
  if (Indices.size() == 1 && Indices[0]->is(Form::Tuple) &&
      (Indices[0]->Site.is(Kind::Tuple) || Indices[0]->Site.is(Kind::Index)))
    return element(Base, Indices[0]->Operands, N);
  if (isPython() && Base->Is != Sort::Map && Base->Is != Sort::List) {
    if (Indices.size() == 1)
      Indices[0] = spelledOut(Indices[0]);
    for (Value *Index : Indices) {
      assumeMask(Index);
      if (isRowOfIndices(Index))
        assumeArray(Index, Index->Uses);
    }
  }
  return element(Base, Indices, N);
}

Value *Evaluator::member(Value *Object, std::string_view Name, Node Site) {
  const Entry *Lib =
      isPython() ? P.library().method("@" + std::string(Name)) : nullptr;
  // `backend.newaxis`, whichever library that is.
  if (Lib && Lib->Does == Role::NoneValue)
    return constant("none", Sort::None);
  if (Object->is(Form::Module) || Object->is(Form::External) ||
      Object->is(Form::Class)) {
    using enum Referent::Kind;
    Referent Of{.Is = Object->is(Form::Class)    ? Class
                      : Object->is(Form::Module) ? Module
                                                 : External,
                .Name = std::string(Object->Name),
                .Cls = Object->Cls};
    return valueOf(P.member(Of, Name), Name, Site);
  }
  if (Object->is(Form::Offset)) // it->field
    Object = element(Object, number(0), Site);
  if (Value *Stored = Fields.lookup({Object, Name}))
    return Stored;

  Referent Field = Object->Cls && Object->Is != Sort::List
                       ? P.member(*Object->Cls, Name)
                       : Referent();
  if (Field.Fn)
    return closure(*Field.Fn, Object, Site);
  if (Lib && !Field && (!Lib->NeedsArray || Object->isArray())) {
    Invocation Call{.Site = Site, .Arguments = {{Object}}, .HasReceiver = true};
    return callLibrary(*Lib, Call);
  }
  Value *Declared = Field ? valueOf(Field, Name, Site) : nullptr;
  if (Declared && Declared->Kind >= Form::Closure)
    return Declared;

  // A copy of a struct points at the same memory.
  if (Object->is(Form::Copy) && Declared && Declared->Is == Sort::Pointer &&
      Declared->Site.is(Kind::Declare) && Declared->Site[0] &&
      !Declared->Site[0].has(ir::flag::Array))
    return member(Object->Operands[0], Name, Site);

  bool IsNew = false;
  Value *V = intern(Form::Member, Object, Site, IsNew, Op::None, Name);
  if (IsNew) {
    inherit(V, Object);
    if (Declared && (!Declared->isNumber() || Declared->Is == Sort::Real)) {
      adoptType(*V, *Declared);
      V->Axes = Declared->Axes;
    }
    if (Object->Is == Sort::Vector)
      V->Is = Sort::Real;
    if (Object->isArray() || Name == "device" || Name == "dtype")
      V->Traits = 0;
  }
  return V;
}

Value *Evaluator::offset(Value *Base, Value *By, Node Site) {
  if (Base->is(Form::Offset)) {
    By = binary(Op::Add, Base->Operands[1], By, Site);
    Base = Base->Operands[0];
  }
  markIndex(By);
  bool IsNew = false;
  Value *V = intern(Form::Offset, {Base, By}, Site, IsNew);
  V->Is = Sort::Pointer;
  adoptType(*V, *Base);
  return V;
}

Value *Evaluator::extent(Value *Of, int Axis, Node Site) {
  AxisList Axes(Of->Axes);
  if (std::optional<size_t> At = Axes.locate(Axis); At && Axes.Axes[*At])
    return Axes.Axes[*At];
  bool IsNew = false;
  Value *V = intern(Form::Extent, {Of, number(Axis)}, Site, IsNew, Op::None, {},
                    Of->Is == Sort::List ? Of->Stored : nullptr);
  V->Is = Sort::Int;
  V->Traits = 0;
  V->Site = V->Site ? V->Site : Site;
  return V;
}

void Evaluator::markIndex(Value *V) {
  if (V->Indexes || V->isArray())
    return;
  V->Indexes = true;
  if (V->is(Form::Operator) || V->is(Form::Merge) || V->is(Form::Slice) ||
      V->calls(Role::Extremum))
    for (Value *Operand : V->Operands)
      if (Operand->Is != Sort::Real && !Operand->has(trait::Scaled))
        markIndex(Operand);
}

Value *Evaluator::element(Value *Base, Values Indices, Node Site) {
  if (Base->Kind >= Form::Closure || Indices.empty())
    return Base; // kernel[grid, block], or a generic class.
  Value *First = Indices[0];
  if (Base->is(Form::Offset) && Indices.size() == 1)
    return element(Base->Operands[0],
                   binary(Op::Add, Base->Operands[1], First, Site), Site);
  if (Base->is(Form::Extents) && First->isNumber() &&
      std::abs(First->Number) < 16)
    return extent(Base->Operands[0], static_cast<int>(First->Number), Site);
  if (Base->is(Form::Tuple) && !Base->Stored && isPython() &&
      First->isNumber() && First->Number >= 0 &&
      First->Number < static_cast<double>(Base->Operands.size()) &&
      (Base->In == Innermost || Base->Site.is(Kind::Tuple)) &&
      !Base->Operands[static_cast<size_t>(First->Number)]->isNumber())
    return Base->Operands[static_cast<size_t>(First->Number)];
  // [conv1d, conv2d, conv3d][rank - 1]
  if (Base->is(Form::Tuple) && !First->is(Form::Constant) &&
      !First->is(Form::Counter) && llvm::all_of(Base->Operands, [](Value *V) {
        return V->is(Form::External) && V->Lib;
      }))
    return Base->Operands[0];
  if (Base->is(Form::Merge) && First->isNumber() &&
      Base->Operands[0]->is(Form::Tuple) && Base->Operands[1]->is(Form::Tuple))
    return merge(element(Base->Operands[0], Indices, Site),
                 element(Base->Operands[1], Indices, Site));

  // A loop over `double weights[8]` runs no more than eight times.
  if (Loop *L = First->is(Form::Counter) ? First->In : nullptr;
      L && !L->Trips && Base->is(Form::Fresh) && Base->Site.is(Kind::Declare) &&
      !Base->Operands.empty() && Base->Operands[0]->isNumber() &&
      Base->Operands[0]->Number <= Loop::FewTrips)
    L->IsBounded = true;

  llvm::SmallVector<Value *, 4> Operands{Base};
  for (Value *Index : Indices) {
    markIndex(Index);
    Operands.push_back(Index);
  }
  bool IsNew = false;
  Value *V = intern(Form::Element, Operands, Site, IsNew, Op::None, {},
                    arrayOf(Base)->Stored);
  if (!IsNew)
    return V;
  // What an index was computed from says little about the element.
  V->Traits &= trait::Popped | trait::Candidates;
  inherit(V, Base);
  if (Base->is(Form::Extents)) {
    V->Is = First->is(Form::Slice) ? Sort::List : Sort::Int;
    V->Holds = Sort::Int;
    return V;
  }
  if (First->Is == Sort::Text) {
    Base->Is = Base->Is == Sort::Unknown ? Sort::Map : Base->Is;
    return V;
  }
  V->Traits |= trait::Loaded;

  bool Many = llvm::any_of(Indices, selectsMany);
  if (isPython() && Base->Is == Sort::Unknown && Many &&
      (Indices.size() > 1 || !First->is(Form::Slice)))
    assumeArray(Base, First->Uses);
  V->Holds = Base->Holds;
  V->Dtype = Base->Dtype;
  V->Cls = Base->Is == Sort::Object ? nullptr : Base->Cls;
  if (Base->isArray() || Base->Uses != Framework::None) {
    V->Uses = Base->Uses;
    V->Lives = Base->Lives;
  }
  if (Base->isArray() || (Many && Base->Is == Sort::Unknown)) {
    V->Axes = keep(indexAxes(Base->Axes, Indices, number(1)));
    bool IsScalar = V->Axes.isClosed() && V->Axes.Axes.empty();
    V->Is = IsScalar                     ? Base->Holds
            : Many || V->Axes.isClosed() ? Base->Is
                                         : Sort::Unknown;
    if (Many)
      V->Grown = Base->Grown;
  } else if (Many || Base->Is == Sort::Text) {
    V->Is = Base->Is;
  } else if (Base->Is == Sort::Vector) {
    V->Is = Sort::Real;
  } else if (Base->Is == Sort::List && Base->Stored &&
             Base->Holds == Sort::Unknown) {
    adoptType(*V, *Base->Stored);
  } else if (Base->Is != Sort::Object) {
    V->Is = Base->Holds;
    V->Holds = V->isArray() || (V->Is == Sort::List && isPython())
                   ? Sort::Unknown
                   : V->Holds;
  }

  for (Value *Index : Indices)
    if (isMask(Index)) {
      record(Act::Mask, Site, V, {Base, Index});
      noteArrayOperation(V, {Base, Index});
      noteWait(Index, Site);
    } else if (Index->isArray()) {
      noteGather(V, Base, Index);
    }
  return V;
}

Value *Evaluator::read(Value *Place, Node Site) {
  if (Place->is(Form::Element) && Place->Operands[0]->is(Form::Address)) {
    Variable *Slot = Place->Operands[0]->Target;
    Slot->ReadAt = T.Values.size() + 1;
    return Slot->Now;
  }
  // The sizes in a struct that was passed by value are still the caller's.
  if (Value *Object = Place->is(Form::Member) ? Place->Operands[0] : nullptr;
      Object && Object->is(Form::Copy) && !Object->Stored &&
      Place->Is == Sort::Int)
    return read(member(Object->Operands[0], Place->Name, Site), Site);
  if (isPlace(Place) || Place->is(Form::Input)) {
    Place->LastRead = static_cast<int>(T.Accesses.size());
    T.Accesses.push_back(
        {now(Site), Access::Mode::Read, Op::None, false, Place});
  }
  return Place;
}

Value *Evaluator::use(Value *V) {
  if (V->Kind < Form::Input || V->Kind >= Form::Closure)
    return V;
  size_t Last = static_cast<size_t>(V->LastRead);
  if (Last < T.Accesses.size() && T.Accesses[Last].Place == V &&
      Last >= (Innermost ? Innermost->Accesses.Begin : 0) &&
      T.Accesses[Last].How == Access::Mode::Read) {
    T.Accesses[Last].Consumed = true;
    return V;
  }
  // A scalar that was loaded before this loop is not read again in it.
  bool IsStorage = V->isArray() || V->Is == Sort::Vector ||
                   V->is(Form::Input) || V->is(Form::Offset) || V->Stored;
  if (IsStorage && Innermost) {
    V->LastRead = static_cast<int>(T.Accesses.size());
    T.Accesses.push_back({now(V->Site), Access::Mode::Read, Op::None, true, V});
    T.Accesses.back().Anchor = T.Accesses.back().Site = Innermost->Anchor;
  }
  return V;
}

void Evaluator::store(Value *Place, Value *New, Node Site, Access::Mode How,
                      Op By) {
  use(New);
  if (How == Access::Mode::Write) {
    By = accumulation(New, Place);
    // if (d < best[i]) best[i] = d;
    for (const Guard *G = Guarded; G && G->In == Innermost; G = G->Outer)
      if (G->Condition->Id > std::max(Place->Id, New->Id) &&
          findSource(G->Condition, [&](Value *V) {
            return V->isOrdering() && llvm::is_contained(V->Operands, Place) &&
                   llvm::is_contained(V->Operands, New);
          }))
        By = Op::Lt;
    How = By == Op::None ? How : Access::Mode::Update;
  }
  size_t Last = static_cast<size_t>(Place->LastRead);
  if (Last < T.Accesses.size() && T.Accesses[Last].Place == Place &&
      T.Accesses[Last].How == Access::Mode::Read) {
    Access &Before = T.Accesses[Last];
    // A getter's reference that was only assigned to was never read.
    bool OnlyNamed = !Before.Consumed &&
                     (!Before.isOwn() || Before.Site.is(Kind::Call)) &&
                     Last + 1 == T.Accesses.size();
    if (How == Access::Mode::Update || OnlyNamed ||
        (How != Access::Mode::Write && !Before.Consumed))
      Before.How = Access::Mode::Absorbed;
  }
  T.Accesses.push_back(
      {now(Site), How, By == Op::Sub ? Op::Add : By, false, Place, New});

  Value *Root = rootOf(Place);
  bool IsLocal =
      Root->is(Form::Fresh) || Root->is(Form::Copy) || Root->is(Form::Tuple);
  if (Place->is(Form::Member) && How <= Access::Mode::Update) {
    if (IsLocal && Root->In == Innermost && isPython() &&
        !New->is(Form::Constant))
      Fields[{Place->Operands[0], Place->Name}] = New;
    else if (!New->is(Form::Constant))
      adoptType(*Place, *New);
  }
  if (Place->is(Form::Element) &&
      llvm::any_of(Place->Operands.drop_front(),
                   [](Value *V) { return V->isArray() && !isMask(V); }))
    record(Act::Scatter, Site, Place,
           {Place->Operands[0], New, Place->Operands[1]});
  else if (Place->is(Form::Element) && Place->isArray())
    noteArrayOperation(Place, New);

  if (How == Access::Mode::Remove || New->is(Form::Constant))
    New = derive(Form::Unknown, New, Site);
  Value *Holder = IsLocal ? Root : arrayOf(Place);
  Holder->Traits |=
      llvm::any_of(Place->Operands,
                   [](Value *V) { return V->has(trait::Downloaded); })
          ? trait::Downloaded
          : 0;
  Holder->Stored = merge(New, Holder->Stored);
  if (Holder != arrayOf(Place))
    arrayOf(Place)->Stored = Holder->Stored;
}

} // namespace seamscan::analysis

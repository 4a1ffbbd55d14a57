// Evaluating a callee in place of its call.

#include "lib/analysis/evaluator/Evaluator.h"

#include "llvm/Support/SaveAndRestore.h"

namespace seamscan::analysis {

using ir::Kind;
using ir::Node;

namespace {

// Sizes are in IR nodes; a line of code has about eight.
constexpr unsigned AccessorSize = 40;
constexpr unsigned HelperSize = 260;
/// Inside a loop the callee decides the dependence, so more is worth reading.
constexpr unsigned LoopHelperSize = 2500;
constexpr size_t MaxCallDepth = 6;

/// [&](int i) { ... a[i] ... }
bool takesOneIndex(Node Lambda) {
  Node Index = Lambda[0][0];
  if (!Index || Lambda[0].childCount() > 2 ||
      (Index[0] && Index[0].has(ir::flag::Reference | ir::flag::Pointer) &&
       !Index[0].has(ir::flag::Const)))
    return false;
  bool Subscripts = false;
  for (Node N : Lambda[3].subtree()) {
    // `(begin, end)` names a chunk, which the lambda loops over itself.
    if (N.is(Kind::For) && Lambda[0][1] &&
        llvm::any_of(N[1].subtree(), [&](Node At) {
          return At.is(Kind::Name) && At.symbol() == Lambda[0][1].symbol();
        }))
      return false;
    // row = i / width, column = i % width
    Subscripts |= N.is(Kind::Binary) && N.op() == ir::Op::Mod &&
                  N[0].is(Kind::Name) && N[0].symbol() == Index.symbol();
    if (N.is(Kind::Index) || N.is(Kind::Call))
      for (Node Argument : N.children().drop(1))
        Subscripts |=
            Argument.is(Kind::Name) && Argument.symbol() == Index.symbol();
  }
  return Subscripts;
}

/// [&](int i, int j) { ... a(i, j) ... }
bool takesCell(Node Lambda) {
  constexpr unsigned MostAxes = 4;
  Node Indices = Lambda[0];
  auto Mentions = [](Node Within, Node Index) {
    return llvm::any_of(Within.subtree(), [&](Node N) {
      return N.is(Kind::Name) && N.symbol() == Index.symbol();
    });
  };
  auto NamesCell = [&](Node N) {
    return (N.is(Kind::Index) || N.is(Kind::Call)) &&
           llvm::all_of(Indices.children(),
                        [&](Node Index) { return Mentions(N, Index); });
  };
  auto IsStore = [&](Node N) {
    return N.is(Kind::Assign) && llvm::any_of(N[0].subtree(), NamesCell);
  };
  // `(begin, end)` names a chunk, which the lambda loops over itself.
  auto IsChunk = [&](Node N) {
    return N.is(Kind::For) && Mentions(N[0], Indices[0]) &&
           Mentions(N[1], Indices[1]);
  };
  return Indices[1] && Indices.childCount() <= MostAxes &&
         llvm::any_of(Lambda[3].subtree(), IsStore) &&
         llvm::none_of(Lambda[3].subtree(), IsChunk);
}

/// A body that only stands in: `pass`, `...` or `raise NotImplementedError`.
bool isStub(const Function &F) {
  return F.isPython() && F.decorators().childCount() <= 1 &&
         F.shortName() != "__init__" &&
         llvm::all_of(F.body().children(), [](Node N) {
           return N.is(Kind::String) || N.is(Kind::Empty) ||
                  N.is(Kind::Constant) || N.is(Kind::Throw);
         });
}

/// getattr(module, name), of the function's one parameter.
bool looksUpByName(const Function &F) {
  Node Name = F.parameters()[0];
  return Name && llvm::any_of(F.body().subtree(), [&](Node N) {
           return N.is(Kind::Call) && N[0].name() == "getattr" &&
                  N[2].is(Kind::Name) && N[2].symbol() == Name.symbol();
         });
}

/// The loader of the kernel that F builds and returns, as in
/// `k = cupy.RawKernel(source, "name"); return k`.
const Entry *kernelBuiltBy(const Program &P, const Function &F) {
  Node Last = F.body().lastChild();
  Node Made = Last.is(Kind::Return) ? Last[0] : Node();
  if (Made.is(Kind::Name))
    for (Node Statement : F.body().children())
      if (Statement.is(Kind::Assign) && Statement[0].is(Kind::Name) &&
          Statement[0].symbol() == Last[0].symbol())
        Made = Statement[1];
  if (!Made.is(Kind::Call) || Made.childCount() < 3)
    return nullptr;
  Referent Loader = P.resolve(F, Made[0]);
  const Entry *Lib = Loader.Is == Referent::Kind::External
                         ? P.library().find(Loader.Name)
                         : nullptr;
  return Lib && Lib->Does == Role::Kernel && Lib->Uses == Framework::CuPy
             ? Lib
             : nullptr;
}

} // namespace

const Function *
Evaluator::choose(llvm::ArrayRef<const Function *> Overloads) const {
  auto IsOnDevice = [](const Function *F) {
    return F->has(ir::flag::Device) && !F->has(ir::flag::Host);
  };
  bool FromDevice = IsOnDevice(T.Of) || T.Of->has(ir::flag::Kernel);
  // A function that calls its own name most often means another overload, and
  // the host cannot call a namesake that is only for the device.
  const auto *Best = llvm::min_element(Overloads, [&](auto *A, auto *Z) {
    auto Rank = [&](const Function *F) {
      return std::pair(llvm::is_contained(Active, F->Def),
                       !FromDevice && IsOnDevice(F));
    };
    return Rank(A) < Rank(Z);
  });
  return Overloads.empty() ? nullptr : *Best;
}

bool Evaluator::shouldInline(const Function &F, const Invocation &Call) const {
  unsigned Size = F.body().size();
  if (F.isPython() != isPython() || F.has(ir::flag::Damaged) ||
      Active.size() > MaxCallDepth || static_cast<int>(Size) > Budget ||
      llvm::is_contained(Active, F.Def))
    return false;
  if (How == Depth::Shallow || Quiet > 0)
    return Size <= AccessorSize || F.has(ir::flag::Macro);
  if (isPython() && Guarded && Guarded->Fails)
    return false;
  // A callee's own loops are judged when the callee is traced.
  const Loop *Around = Innermost;
  while (Around && isPython() && (!Around->isOwn() || Around->isShort()))
    Around = Around->In;
  if (Around)
    return Size <= LoopHelperSize;
  // Elsewhere Python's helpers matter for the arrays that they give back.
  if (isPython() && (Call.Discarded || F.shortName() == "__init__"))
    return false;
  bool TakesArrays = !isPython() || llvm::any_of(Call.values(), [](Value *V) {
    return V->isArray();
  });
  return Size <=
         (Active.size() < (TakesArrays ? 3 : 2) ? HelperSize : AccessorSize);
}

bool Evaluator::runLambdaArguments(const Invocation &Call, bool IsParallel) {
  llvm::SmallVector<Value *, 6> Given = Call.values();
  auto IsOwnLambda = [&](Value *V) {
    return V->is(Form::Closure) && !V->Fn && V->Captured == Current;
  };
  bool Ran = false;
  for (Value *Lambda : llvm::make_filter_range(Given, IsOwnLambda)) {
    // Every project's parallel loop is a call that takes a count and a function
    // of one index, and gives nothing back.
    Value *Count = nullptr;
    for (Value *V :
         llvm::make_range(Given.begin(), llvm::find_if(Given, IsOwnLambda)))
      Count = V->Is == Sort::Int || V->Is == Sort::Unknown ? V : Count;
    auto IsIndex = [&](Node Parameter) {
      Sort Is = typeOf(Parameter[0], *Current->Scope).Is;
      return Is == Sort::Int || Is == Sort::Unknown;
    };
    Node Parameters = Lambda->Site[0];
    if (Call.Discarded && llvm::all_of(Parameters.children(), IsIndex) &&
        takesCell(Lambda->Site)) {
      Invocation Cell{.Site = Call.Site};
      callForCells(Lambda, Cell, IsParallel);
      Ran = true;
    } else if (Count && Call.Discarded && IsIndex(Parameters[0]) &&
               takesOneIndex(Lambda->Site)) {
      Value *Range = make(Form::Result, Count, Call.Site);
      Range->Lib = P.library().find("builtins.range");
      callInLoop(Lambda, Range, Call, /*IsParallel=*/true);
      Ran = true;
    } else if (Parameters.children().empty()) { // As in a dispatch macro.
      Invocation Once{.Site = Call.Site};
      call(Lambda, Once);
      Ran = true;
    }
  }
  return Ran;
}

Value *Evaluator::callFunction(const Function &F, Frame *Lexical,
                               Invocation &Call) {
  if (P.library().hasUsersEntries())
    if (const Entry *Lib = P.declaredMeaning(
            *F.File, F.isPython() ? F.name() : std::string(F.Def.name())))
      return callLibrary(*Lib, Call);
  llvm::SmallVector<Value *, 6> Given = Call.values();
  bool IsKernel = F.has(ir::flag::Kernel) ||
                  llvm::any_of(decoratorsOf(F), [](const Entry *E) {
                    return E->Does == Role::Kernel;
                  });
  if (IsKernel) {
    record(Act::Launch, Call.Site, nullptr, Given).Callee = &F;
    return unknown(Call.Site);
  }
  if (!isPython() && runLambdaArguments(Call))
    return unknown(Call.Site);
  // A subclass or an overload gives the work.
  if (isStub(F) && T.isCompiled())
    return callUnknown(unknown(Call.Site), Call);
  // lazily("name"), which looks a function up in the project's extension.
  if (isPython() && Given.size() == 1 && Given[0]->Is == Sort::Text &&
      !Call.Discarded && looksUpByName(F))
    if (const Function *Bound = P.exportedFunction(Given[0]->Name))
      return closure(*Bound, nullptr, Call.Site);

  size_t At = T.Events.size();
  bool Inlines = shouldInline(F, Call);
  Event &Made = record(Act::Call, Call.Site, nullptr, Given);
  Made.Callee = &F;
  Made.Inlined = Inlines;
  Made.Discarded = Call.Discarded;
  Value *V = nullptr;
  if (Inlines) {
    Budget -= static_cast<int>(F.body().size());
    V = enter(F.Def, F, Lexical, Call, /*IsOwn=*/false);
  } else {
    V = result(Call);
    V->Fn = &F;
    V->Maker = isPython() && F.isPython() ? kernelBuiltBy(P, F) : nullptr;
    V->Traits |= V->has(trait::Downloaded) ? trait::HostResult : 0;
    for (Value *Operand : Given) {
      use(Operand);
      if (Operand->isArray() && isPython())
        adoptType(*V, {.Uses = Operand->Uses, .Lives = Operand->Lives});
    }
  }
  if (!V->is(Form::Constant) && V->Kind < Form::Closure &&
      F.isPython() == isPython())
    adoptType(*V, typeOf(F.Def[1], F));
  return T.Events[At].Subject = V;
}

void Evaluator::bindParameters(Node Def, const Invocation &Call) {
  llvm::ArrayRef<Argument> Rest = Call.Arguments;
  if (!isPython() && Call.HasReceiver)
    Current->This = Rest.consume_front().Is;
  for (Node Parameter : Def[0].children()) {
    Argument Given;
    if (Parameter.has(ir::flag::Variadic)) {
      Given.Is = make(Form::Unknown, Call.values(), Parameter);
    } else if (!Rest.empty() && Rest.front().Keyword.empty()) {
      Given = Rest.consume_front();
    } else if (Value *Named = Call.named({Parameter.name()})) {
      Given.Is = Named;
    } else if (Parameter[1].is(Kind::Constant) && !Call.named({"*"})) {
      Given.Is = eval(Parameter[1]);
    } else {
      Given.Is = input(Parameter.name(), Parameter.key(), Parameter);
    }
    bindDeclared(Parameter, Given);
  }
}

Value *Evaluator::enter(Node Def, const Function &Scope, Frame *Lexical,
                        const Invocation &Call, bool IsOwn) {
  if (Def.symbol() == 0) {
    Budget -= IsOwn ? 1 : static_cast<int>(Def.size());
    if (Budget < 0 || llvm::is_contained(Active, Def))
      return result(Call);
  }
  Frame &Inside = Frames.emplace_back(
      Frame{.Scope = &Scope,
            .Lexical = Lexical,
            .Anchor = IsOwn ? Node() : now(Call.Site).Anchor,
            .Base = Innermost,
            .Calls = IsOwn ? 0 : Current->Calls + 1});
  size_t Declared = Hidden.size();
  llvm::SaveAndRestore InFrame(Current, &Inside);
  llvm::SaveAndRestore InSwitch(Switches, 0U);
  llvm::SaveAndRestore<Value *> InList(Collecting, nullptr);
  Active.push_back(Def);
  bindParameters(Def, Call);
  exec(Def[3]);
  Active.pop_back();
  Hidden.resize(Declared);
  if (Inside.Result)
    return Inside.Result;
  // What it did with its arguments is in the trace, and is no further use.
  return Call.Discarded ? unknown(Call.Site) : result(Call);
}

} // namespace seamscan::analysis

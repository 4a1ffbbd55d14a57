#include "lib/hazards/Walker.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace seamscan::hazards {

using analysis::Function;
using ir::Kind;
using ir::Node;
using llvm::is_contained;
using llvm::StringRef;

namespace {

constexpr size_t MaxCalls = 8;
/// A host function of at most so many nodes may be a formula for a size.
constexpr uint32_t SmallFunction = 80;

std::string_view calleeName(Node Call) {
  Node Callee = Call[0];
  return Callee.is(Kind::Name) || Callee.is(Kind::Attribute)
             ? analysis::lastPart(Callee.name())
             : "";
}

bool launchesByName(std::string_view Name) {
  return Name == "cudaLaunchKernel" || Name == "cudaLaunchCooperativeKernel";
}

/// Clang gives the attribute as its enumerator's value.
bool optsIn(Node Call) {
  return calleeName(Call) == "cudaFuncSetAttribute" && Call[2] &&
         (Call[2].name() == "8" ||
          Call[2].name().ends_with("MaxDynamicSharedMemorySize"));
}

/// Whether a function that the project does not define is known to take its
/// arguments by value.
bool onlyReads(StringRef Name) {
  return Name.starts_with("cu") || Name.starts_with("__") ||
         Name.starts_with("atomic") || Name.starts_with("mem") ||
         Name.ends_with("printf") || Name.ends_with("alloc") ||
         is_contained({"min", "max", "abs", "ceil", "floor", "assert"}, Name);
}

/// Whether Callee can be F, and not a library's function of the same name.
/// Device code is seldom linked across folders.
bool canMean(Node Callee, const Function &F) {
  if (Callee.is(Kind::Name) &&
      !F.Def.name().ends_with(StringRef(Callee.name()).ltrim(':')))
    return false;
  StringRef Here = Callee.module().Path, There = F.File->path();
  return !F.has(ir::flag::Device | ir::flag::Kernel) ||
         !There.ends_with(".cu") ||
         Here.take_front(Here.rfind('/') + 1) ==
             There.take_front(There.rfind('/') + 1);
}

} // namespace

bool configuresKernels(const Function &F) {
  if (F.isTopLevel() || F.isPython())
    return false;
  for (Node N : F.body().subtree())
    if (N.is(Kind::Launch) ||
        (N.is(Kind::Call) && (launchesByName(calleeName(N)) || optsIn(N))))
      return true;
  return false;
}

Value Walker::call(Node N) {
  Node Callee = N[0];
  bool IsMethod = Callee.is(Kind::Attribute);
  Value Object =
      IsMethod ? evaluate(Callee[0])
      : Callee.is(Kind::Name) && !variable(Callee) && !N.is(Kind::Launch)
          ? Value()
          : evaluate(Callee);
  auto Given = N.children().drop(N.is(Kind::Launch) ? 2 : 1);
  std::vector<Value> Arguments;
  for (Node Argument : Given)
    Arguments.push_back(evaluate(Argument));

  if (N.is(Kind::Launch)) {
    std::vector<Value> Configuration;
    for (Node Part : N[1].children())
      Configuration.push_back(evaluate(Part));
    launch(N, Callee, Object, Configuration, std::move(Arguments));
    return {};
  }
  if (std::optional<Value> Known = builtin(N, Object, Arguments))
    return std::move(*Known);
  if (Object.Lambda && !IsMethod && Calls.size() < MaxCalls) {
    Calls.push_back(here(N));
    Value Result = enter(Object.Lambda, Arguments);
    Calls.pop_back();
    return Result;
  }

  return invoke(N, std::move(Object), Arguments);
}

Value Walker::invoke(Node N, Value Object,
                     llvm::MutableArrayRef<Value> Arguments) {
  Node Callee = N[0];
  llvm::SmallVector<const Function *, 4> Meant;
  if (!calleeName(N).empty() && !variable(Callee))
    Meant = P.overloads(*Current, Callee.name(), Arguments.size(),
                        Callee.is(Kind::Attribute));
  llvm::erase_if(Meant,
                 [&](const Function *F) { return !canMean(Callee, *F); });
  Value Result{Integer::some(
      Object.varies() ||
      llvm::any_of(Arguments, [](const Value &V) { return V.varies(); }))};
  bool Deepens =
      Calls.size() < MaxCalls &&
      llvm::none_of(
          Calls,
          [&](const Site &Open) { return is_contained(Meant, Open.In); });
  bool Enters = Deepens && Meant.size() == 1 &&
                (OnDevice || Meant[0]->Def.size() <= SmallFunction ||
                 configuresKernels(*Meant[0]));
  if (Enters)
    Result = descend(N, *Meant[0], std::move(Object), Arguments);
  else if (Deepens && OnDevice && parting())
    tryOverloads(N, Meant, Arguments);

  unsigned Index = 0;
  for (Node Argument : N.children().drop(1)) {
    Node Type = Meant.empty() ? Node() : Meant[0]->parameters()[Index][0];
    bool Writes =
        Type ? Type.has(ir::flag::Reference) &&
                   (!Type.has(ir::flag::Const) || Type.has(ir::flag::Pointer))
             : !OnDevice && !onlyReads(calleeName(N));
    if (Writes && Enters)
      store(Argument, Arguments[Index]);
    else if (Writes && Arguments[Index].Steps.empty() &&
             !Arguments[Index].IsBlock)
      forget(Argument);
    ++Index;
  }
  // What a constructor makes of a thread's index is in members that are not
  // followed.
  if (Callee.is(Kind::Name) && P.resolve(*Current, Callee.name()).Cls)
    return {};
  return Result;
}

/// It is not known which overload runs, so only a barrier in each one counts.
void Walker::tryOverloads(Node N, llvm::ArrayRef<const Function *> Meant,
                          llvm::ArrayRef<Value> Arguments) {
  Facts Kept = std::exchange(Found, {});
  State Before = Now;
  for (const Function *F : Meant) {
    Found = {};
    std::vector<Value> Copies = Arguments;
    descend(N, *F, {}, Copies);
    Now = Before;
    if (Found.Barriers.empty())
      break;
  }
  llvm::append_range(Kept.Barriers, Found.Barriers);
  Found = std::move(Kept);
}

std::optional<Value> Walker::builtin(Node N, const Value &Object,
                                     llvm::ArrayRef<Value> Arguments) {
  StringRef Name = calleeName(N);
  const Value &First = Arguments.empty() ? Object : Arguments[0];
  bool Waits = (Name == "sync" || Name == "synchronize") && First.IsBlock;
  if (Name.starts_with("__syncthreads") || Waits) {
    if (std::optional<Parting> Apart = parting(); Apart && OnDevice) {
      Found.Barriers.push_back({Calls, *Apart});
      Found.Barriers.back().Path.push_back(here(N));
    } else {
      Found.WholeBarriers.push_back(N);
    }
    return Value();
  }
  if (is_contained({"this_thread_block", "this_grid", "this_cluster"}, Name))
    return Value{.IsBlock = true};
  if (Name == "thread_rank" && First.IsBlock && From.Block[1] == 1 &&
      From.Block[2] == 1)
    return Value{{0, 0, {1, 0, 0}}};
  if (is_contained({"thread_rank", "thread_index", "meta_group_rank"}, Name))
    return Value{Integer::some(true)};
  if (Name == "__ldg" && Arguments.size() == 1)
    return load(First, N);
  if ((Name == "__mul24" || Name == "__umul24") && Arguments.size() == 2)
    return combine(ir::Op::Mul, First, Arguments[1]);
  if ((Name == "min" || Name == "max") && Arguments.size() == 2) {
    std::optional<int64_t> Less =
        apply(ir::Op::Lt, First.Number, Arguments[1].Number, From.Block)
            .constant();
    if (Less)
      return Arguments[(*Less != 0) == (Name == "min") ? 0 : 1];
    return Value{Integer::some(First.varies() || Arguments[1].varies())};
  }
  if (Name == "dim3" ||
      (Name.starts_with("make_") && llvm::isDigit(Name.back()))) {
    if (Arguments.size() == 1 && !First.Members.empty())
      return First;
    Value Made;
    for (auto [Index, Axis] : llvm::enumerate(std::array{"x", "y", "z", "w"}))
      Made.setMember(Axis, Index < Arguments.size() && !Name.contains("float")
                               ? Arguments[Index].Number
                           : Index < Arguments.size()
                               ? Integer::some(Arguments[Index].varies())
                               : Integer::of(1));
    return Made;
  }
  if (launchesByName(Name) && Arguments.size() >= 4) {
    launch(N, N[1].is(Kind::Cast) ? N[1][1] : N[1], First,
           {Arguments[1], Arguments[2],
            Arguments.size() > 4 ? Arguments[4] : Value{Integer::of(0)}},
           {});
    return Value();
  }
  if (optsIn(N) && Arguments.size() == 3) {
    Found.OptIns.push_back(
        {here(N), First.Kernel, Arguments[2].Number.constant()});
    return Value();
  }
  if ((Name == "exit" || Name == "abort") && N[0].is(Kind::Name))
    Now.Reached = false;
  return std::nullopt;
}

void Walker::launch(Node At, Node Kernel, const Value &Callee,
                    llvm::ArrayRef<Value> Configuration,
                    std::vector<Value> Arguments) {
  if (Configuration.size() < 2)
    return;
  Found.Launches.push_back(
      {here(At), Callee.Kernel, Configuration[0].extents(),
       Configuration[1].extents(),
       Configuration.size() > 2 ? Configuration[2].Number.constant() : 0,
       templateArguments(Kernel), std::move(Arguments), Calls});
}

std::vector<Value> Walker::templateArguments(Node Callee) {
  std::vector<Value> Given;
  if (Callee.is(Kind::Name))
    for (Node Argument : Callee.children())
      Given.push_back(evaluate(Argument));
  return Given;
}

void Walker::bindTemplate(const Function &F, llvm::ArrayRef<Value> To) {
  for (Node Decorator : F.decorators().children()) {
    if (!Decorator.is(Kind::Call) || Decorator[0].name() != "template")
      continue;
    size_t Index = 0;
    for (Node Parameter : Decorator.children().drop(1)) {
      Now.Variables.push_back({Parameter.name(),
                               Index < To.size() ? To[Index] : Value(),
                               ++Versions, /*IsConst=*/true});
      ++Index;
    }
  }
}

Value Walker::descend(Node At, const Function &Callee, Value Object,
                      llvm::MutableArrayRef<Value> Arguments) {
  std::vector<Value> Given = templateArguments(At[0]);
  Calls.push_back(here(At));
  Found.Entered.push_back(&Callee);
  llvm::SaveAndRestore Scope(Current, &Callee);
  // A macro sees the variables of the place where it is used.
  llvm::SaveAndRestore Hidden(FirstVisible, Callee.has(ir::flag::Macro)
                                                ? FirstVisible
                                                : Now.Variables.size());
  Value Result;
  scoped([&] {
    bindTemplate(Callee, Given);
    Now.Variables.push_back({"this", std::move(Object), ++Versions});
    Result = convert(enter(Callee.Def, Arguments), Callee.Def[1], false);
  });
  Calls.pop_back();
  return Result;
}

Value Walker::enter(Node Definition, llvm::MutableArrayRef<Value> Arguments) {
  size_t First = Now.Variables.size(), Index = 0;
  for (Node Parameter : Definition[0].children()) {
    Value Given = Index < Arguments.size() ? Arguments[Index] : Value();
    Now.Variables.push_back({Parameter.name(),
                             convert(std::move(Given), Parameter[0], false),
                             ++Versions});
    ++Index;
  }
  Regions.push_back({Region::Form::Call});
  execute(Definition[3]);
  Region Done = std::move(Regions.back());
  Regions.pop_back();
  merge(Now, Done.Left, Done.Parted.has_value());
  Now.Variables.resize(First + Index);
  for (size_t I = 0; I < std::min(Index, Arguments.size()); ++I)
    Arguments[I] = Now.Variables[First + I].Held;
  Now.Variables.resize(First);
  return Done.Result.value_or(Value());
}

} // namespace seamscan::hazards

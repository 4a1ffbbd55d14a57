#include "lib/prototype/host/Host.h"

#include "lib/prototype/Fit.h"
#include "lib/prototype/Layout.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

#include <fmt/format.h>

namespace seamscan::prototype {
namespace {

/// Whether the loop only repeats larger pieces of work, so that those, and not
/// its own iterations, are what threads should share.
bool onlyRepeats(const Scope &In, Node Loop) {
  if (!Loop.is(Kind::ForEach))
    return true;
  llvm::SmallVector<Iteration, 2> Axes = iterationsOf(In, Loop);
  if (Axes.size() != 1 || !Axes[0].Items.empty())
    return false;
  bool HasSlices = anyNode(Loop[2], [](Node N) { return N.is(Kind::Slice); });
  bool HasWork = anyNode(Loop[2], [&](Node N) {
    return ir::isLoop(N.kind()) || (N.is(Kind::Call) && In.callee(N).Helper);
  });
  return mentions(Loop[2], Axes[0].Counter.name())
             ? HasSlices && integerOf(Axes[0].Stop).value_or(INT32_MAX) <= 4
             : HasSlices || HasWork;
}

} // namespace

Host::Host(const Setting &Around, std::string_view Source,
           std::vector<Node> Region, const DependenceOf &ClassOf,
           const Host *Caller)
    : Known(Around), Source(Source), Region(std::move(Region)),
      ClassOf(ClassOf), Caller(Caller) {
  while (anyNode(Known.In.Fn->Def, [&](Node N) { return N.name() == Gpu; }))
    Gpu += '_';
}

std::string Host::nameFor(const analysis::Function &Fn) {
  return "_" + llvm::StringRef(Fn.shortName()).trim('_').str() + "_with_warp";
}

std::string Host::rewrite(Variant &Into) {
  Node Def = Known.In.Fn->Def, Body = Def[3];
  Edits All;
  // A first pass shows, by its kernels, what more of the variables are.
  Variant Trial = Into;
  for (Variant *Pass : {&Trial, &Into}) {
    for (const Kernel &K : std::exchange(Loops, {}))
      Known.learn(K);
    Out = Pass;
    Launched = Caller != nullptr;
    All.clear();
    statement(Body, All);
  }
  if (!Source.substr(Def.range().Begin).starts_with("def"))
    block(Def, "a coroutine cannot wait for a kernel");
  uint32_t Open = Def[0].range().Begin;
  All.push_back(
      {{Def.range().Begin, Open + 1},
       "def " + nameFor(*Known.In.Fn) + "(" + Gpu + (Def[0][0] ? ", " : "")});
  std::string Summary = fmt::format(
      R"("""`{}`, with its loops and array expressions as Warp kernels.""")",
      Known.In.Fn->shortName());
  if (Body[0].is(Kind::String))
    All.push_back({Body[0].range(), Summary});
  return spliced({Def.range().Begin, Body.lastChild().range().End}, All);
}

std::vector<std::string> Host::arrays() const {
  std::vector<std::string> Names;
  for (Node Parameter : Known.In.Fn->parameters().children())
    if (!Known.foreignArrays() &&
        Known.Ranks.contains(std::string(Parameter.name())))
      Names.emplace_back(Parameter.name());
  return Names;
}

void Host::block(Node At, std::string Why) {
  Out->Blockers.push_back(at(At, std::move(Why)));
}

bool Host::inRegion(Node N) const {
  return llvm::any_of(Region,
                      [&](Node Statement) { return Statement.contains(N); });
}

std::string Host::indentOf(Node Statement) const {
  llvm::StringRef Line = Source.substr(
      Statement.module().LineStarts[Statement.position().Line - 1]);
  return Line.take_while([](char C) { return C == ' ' || C == '\t'; }).str();
}

void Host::statement(Node N, Edits &Into) {
  llvm::SaveAndRestore Now(Current, N);
  switch (N.kind()) {
  case Kind::Block:
    for (Node Each : N.children())
      statement(Each, Into);
    return;
  case Kind::If:
    expression(N[0], Use::Read, Into);
    statement(N[1], Into);
    return statement(N[2], Into);
  case Kind::With:
    for (Node Item : N[0].children())
      expression(Item.is(Kind::Assign) ? Item[1] : Item, Use::Read, Into);
    return statement(N[1], Into);
  case Kind::ForEach:
  case Kind::While:
    return loop(N, Into);
  case Kind::Assign:
    return assignment(N, Into);
  case Kind::Declare:
  case Kind::Return: {
    Node Value = N.lastChild();
    if (std::optional<std::string> Call = formula(N, {.Expression = Value}))
      return Into.push_back({Value.range(), *Call});
    return expression(Value, Use::Named, Into);
  }
  case Kind::Delete:
    for (Node Each : N.children())
      target(Each, Into);
    return;
  case Kind::Try:
    return block(N, "a variant could not keep the meaning of `try`: kernels "
                    "raise no exceptions to catch");
  case Kind::Switch:
  case Kind::Global:
  case Kind::Class:
    return block(N, std::string(whyNotInKernels(N)));
  case Kind::Function:
  case Kind::Import:
  case Kind::Empty:
    return;
  default:
    return expression(N, Use::Read, Into);
  }
}

void Host::loop(Node N, Edits &Into) {
  bool HoldsRegion = llvm::any_of(Region, [&](Node Statement) {
    return N.contains(Statement) && N != Statement;
  });
  bool IsOwn = inRegion(N) || HoldsRegion, Repeats = onlyRepeats(Known.In, N);
  Dependence Class = ClassOf(N);
  Kernel K;
  if (!Repeats) {
    K = translateLoop(Known, N, Class);
    for (const KernelArgument &A : K.Arguments)
      if (A.Written && Known.isSequence(A.Source))
        K.Blockers.push_back(
            at(A.Source, "kernels have no lists or dicts, and " +
                             quoted(A.Source) + " is one"));
    if (K.Blockers.empty()) {
      Out->Launches += IsOwn;
      return Into.push_back(
          {{N.range().Begin, N.lastChild().range().End}, launch(N, K)});
    }
  }

  bool IsSerial = Repeats || HoldsRegion || Class == Dependence::Carried ||
                  (K.IsSerial && Class != Dependence::Independent);
  if (IsSerial && serialLoop(N, Into))
    return;
  if (!IsOwn && !Known.Compiled) {
    Launched = true;
    return Into.push_back({{N.range().Begin, N.range().Begin},
                           Gpu + ".release()\n" + indentOf(N)});
  }
  if (IsSerial &&
      !anyNode(N,
               [&](Node Part) {
                 return Part.is(Kind::Index) || Known.rank(Part) > 0;
               }) &&
      !Known.Compiled && InSteps)
    return expression(N, Use::Read, Into);
  if (IsSerial || !IsOwn)
    block(N, IsOwn ? "each iteration of this loop depends on those before it, "
                     "and nothing inside it can be a kernel"
                   : "numba compiles this loop, but it can be no kernel, and a "
                     "variant would have to interpret it");
  llvm::append_range(Out->Blockers, K.Blockers);
}

/// Keeps the loop on the host, if there are kernels in it.
bool Host::serialLoop(Node N, Edits &Into) {
  Variant Before = *Out;
  llvm::SaveAndRestore Stepping(InSteps, true);
  Launched = true;
  Edits Inside;
  expression(N[N.is(Kind::While) ? 0 : 1], Use::Read, Inside);
  statement(N.lastChild(), Inside);
  auto Uses = [](const Variant &V) {
    size_t Count = 0;
    for (const Variant::Factory &F : V.Kernels)
      Count += F.Lines.size();
    return Count;
  };
  bool IsOwn = llvm::any_of(Region, [&](Node Statement) {
    return N.contains(Statement) || Statement.contains(N);
  });
  if (Uses(*Out) > Uses(Before) &&
      (IsOwn || Out->Blockers.size() == Before.Blockers.size())) {
    llvm::append_range(Into, Inside);
    return true;
  }
  if (!IsOwn)
    *Out = std::move(Before);
  return false;
}

std::string Host::rangeOf(const Iteration &Axis) {
  std::vector<std::string> Parts;
  for (Node Bound : {Axis.Start, Axis.Stop, Axis.Step})
    if (Bound)
      Parts.push_back(
          text(Bound, Use::Read) +
          (Axis.ShapeAxis < 0 ? "" : fmt::format("[{}]", Axis.ShapeAxis)));
  for (auto [Target, Array] : Axis.Items)
    Parts.push_back("len(" + text(Array, Use::Named) + ")");
  std::string List = llvm::join(Parts, ", ");
  return Axis.Items.size() > 1 ? "range(min(" + List + "))"
                               : "range(" + List + ")";
}

std::string Host::launch(Node Loop, const Kernel &K) {
  std::vector<std::string> Items{'"' + addKernel("loop", Loop, K.Factory) +
                                 '"'},
      Results;
  for (auto &[Counter, Axis] : K.Threads)
    Items.push_back(Counter + "=" + rangeOf(Axis));
  for (const KernelArgument &A : K.Arguments) {
    std::string Value = spliced(A.Source.range(), {});
    Items.push_back(A.Name + "=" +
                    (A.Reduced   ? session("reduced", Value)
                     : A.Written ? session("written", Value)
                                 : Value));
    if (A.Reduced) {
      Edits Target;
      target(A.Source, Target);
      Results.push_back(spliced(A.Source.range(), Target));
    }
  }
  Loops.push_back(K);
  Launched = true;
  return listed(indentOf(Loop),
                llvm::join(Results, ", ") + (Results.empty() ? "" : " = ") +
                    Gpu + ".launch(",
                Items, ")");
}

std::string Host::addKernel(std::string_view Stem, Node Site,
                            const std::string &Factory) {
  uint32_t Line = Site.position().Line;
  std::string Name = fmt::format("{}_{}", Stem, Line);
  for (Variant::Factory &Earlier : Out->Kernels) {
    if (Earlier.Text == Factory) {
      Earlier.Lines.push_back(Line);
      return Earlier.Name;
    }
    Name += Earlier.Name == Name ? "_" : "";
  }
  return Out->Kernels.emplace_back(Variant::Factory{Name, Factory, {Line}})
      .Name;
}

void Host::assignment(Node N, Edits &Into) {
  Node Target = N[0], Value = N[1];
  bool Updates = N.op() != Op::None;
  bool IsElement = Target.is(Kind::Index) && pathOf(Target).empty() &&
                   !Known.isSequence(Target[0]);
  bool OnDevice = !Known.foreignArrays() && !Value.is(Kind::Assign) &&
                  (Launched || inRegion(N));
  if (OnDevice && (IsElement ? !Known.isFancy(Target)
                             : Updates && Known.rank(Target) > 0)) {
    Formula F{
        .Expression = Value, .Target = Target, .By = N.op(), .Stores = true};
    std::optional<std::string> Call = formula(N, F);
    Node Array = IsElement ? Target[0] : Target;
    std::string Whole = Gpu + "[" + text(Array, Use::Named) + "]";
    if (Call || IsElement) {
      Launched = true;
      Edits Left{{Array.range(), Whole + (IsElement ? "" : "[...]")}};
      for (Node Subscript :
           Target.children().drop(IsElement ? 1 : Target.childCount()))
        expression(Subscript, Use::Read, Left);
      if (Call)
        return Into.push_back(
            {N.range(), spliced(Target.range(), Left) + " = " + *Call});
      if (!Updates || Known.rank(Target) == 0) {
        // An update reads through the same subscript, and a view would be
        // stale.
        if (Updates)
          Left[0].Text = Gpu + ".updated(" + text(Array, Use::Named) + ")";
        llvm::append_range(Into, Left);
        return expression(Value, Updates ? Use::Read : Use::Named, Into);
      }
    }
  }
  if (!Updates && !IsElement && !Target.is(Kind::Tuple))
    if (std::optional<std::string> Call = formula(N, {.Expression = Value})) {
      target(Target, Into);
      return Into.push_back({Value.range(), *Call});
    }

  if (Known.rank(Target) > 0 && (IsElement || Updates))
    noteHostWork(Target);
  if (Updates && !IsElement && !Known.isScalar(Target))
    Into.push_back({{N.range().Begin, N.range().Begin},
                    session("write", spliced(Target.range(), {})) + "; "});
  bool OnlyNames = !Updates;
  for (Node Link = N; Link.is(Kind::Assign); Link = Value = Link[1]) {
    target(Link[0], Into);
    OnlyNames &= !anyNode(Link[0], [](Node Part) {
      return Part.is(Kind::Index);
    }) && (!Link[0].is(Kind::Tuple) || Link[1].is(Kind::Tuple));
  }
  expression(Value, OnlyNames ? Use::Named : Use::Read, Into);
}

void Host::gatherOperands(Node N, Formula &F) const {
  if (Known.isElementwise(N)) {
    for (Node Operand : N.children().drop(N.is(Kind::Call)))
      gatherOperands(Operand, F);
    return;
  }
  if (N.is(Kind::Number) || N.is(Kind::Constant) ||
      llvm::any_of(F.Operands, [&](const KernelArgument &A) {
        return sameTree(A.Source, N);
      }))
    return;
  Node Named = N;
  while (Named.is(Kind::Index) && pathOf(Named).empty())
    Named = Named[0];
  std::string Stem = pathOf(Named).empty() || !llvm::isASCII(pathOf(Named))
                         ? "operand"
                         : pathOf(Named);
  llvm::replace(Stem, '.', '_');
  auto IsTaken = [&](const std::string &Name) {
    return Name == "out" ||
           llvm::any_of(F.Operands, [&](const KernelArgument &A) {
             return A.Name == Name;
           });
  };
  std::string Name = Named == N ? Stem : Stem + "_1";
  for (unsigned Suffix = 2; IsTaken(Name); ++Suffix)
    Name = fmt::format("{}_{}", Stem, Suffix);
  F.Operands.push_back({Name, N, Known.isScalar(N) ? 0U : 1U});
  F.Rank = std::clamp(Known.rank(N), F.Rank, 4U);
}

/// The call that evaluates F on the device, if F is an array expression.
std::optional<std::string> Host::formula(Node Statement, Formula F) {
  bool Updates = F.By != Op::None;
  unsigned Rank =
      std::max(Known.rank(F.Expression), F.Stores ? Known.rank(F.Target) : 0);
  if (Rank == 0 || Known.foreignArrays() ||
      (!Launched && !inRegion(Statement)) || F.By == Op::MatMul ||
      (!Updates &&
       (!Known.isElementwise(F.Expression) || Known.isScalar(F.Expression))))
    return std::nullopt;
  F.Rank = std::min(Rank, 4U);
  if (Updates)
    gatherOperands(F.Target, F);
  gatherOperands(F.Expression, F);
  if (llvm::any_of(F.Operands, [&](const KernelArgument &A) {
        return Known.isSequence(A.Source) && !A.Source.is(Kind::Index);
      }))
    return std::nullopt;
  Kernel K = translateFormula(Known, F);
  if (!K.Blockers.empty()) {
    if (inRegion(Statement))
      llvm::append_range(Out->Blockers, K.Blockers);
    return std::nullopt;
  }
  std::vector<std::string> Items{
      '"' + addKernel("formula", Statement, K.Factory) + '"'};
  for (const KernelArgument &A : K.Arguments)
    Items.push_back(A.Name + "=" + text(A.Source, Use::Named));
  Out->Launches += inRegion(Statement);
  Launched = true;
  // What stands before the call on its line counts towards the width.
  size_t Before =
      F.Stores ? F.Target.range().End - F.Target.range().Begin + Gpu.size() + 5
               : F.Expression.range().Begin - Statement.range().Begin;
  std::string Pad(std::min<size_t>(Before, 100), ' ');
  return listed(indentOf(Statement),
                Pad + Gpu + (F.Stores ? ".formula(" : ".evaluate("), Items, ")")
      .substr(Pad.size());
}

} // namespace seamscan::prototype

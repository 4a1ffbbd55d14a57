// The frame of a kernel: its threads, the variables that they share, and its
// text.

#include "lib/prototype/kernel/Writer.h"

#include "lib/prototype/Layout.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

namespace seamscan::prototype {
namespace {

/// Names that generated code uses, and those by which Warp looks operators up.
bool isReserved(llvm::StringRef Name) {
  return (Name.starts_with("T") &&
          llvm::all_of(Name.drop_front(), llvm::isDigit)) ||
         llvm::is_contained(
             {"wp",      "py",       "kernel",    "module",        "common",
              "require", "check",    "broadcast", "componentwise", "REAL",
              "WIDE",    "SUM",      "int",       "bool",          "range",
              "add",     "sub",      "mul",       "div",           "mod",
              "neg",     "floordiv", "lshift",    "rshift"},
             Name) ||
         Name.ends_with("_total") || Name.ends_with("_start") ||
         Name.ends_with("_step") || Name.starts_with("_");
}

bool isSliceOfSame(Node A, Node B) {
  auto Slices = [](Node N) {
    return N.is(Kind::Index) &&
           anyNode(N, [](Node Part) { return Part.is(Kind::Slice); });
  };
  return Slices(A) && Slices(B) && sameTree(A[0], B[0]);
}

unsigned countMentions(Node Within, const std::string &Path) {
  unsigned Count = 0;
  for (Node N : Within.subtree())
    Count += pathOf(N) == Path;
  return Count;
}

/// How every statement that mentions Path folds into it, if all do so alike.
std::optional<Op> foldOf(Node Body, const std::string &Path) {
  std::set<Op> Folds;
  unsigned Explained = 0;
  Node Literal, Last;
  for (Node N : Body.subtree()) {
    if (Last && Last.contains(N))
      continue;
    if (Update U = updateOf(N); U && pathOf(U.Target) == Path) {
      Folds.insert(U.By == Op::Sub ? Op::Add : U.By);
      Explained += countMentions(Last = N, Path);
    } else if (N.is(Kind::Assign) && N.op() == Op::None &&
               pathOf(N[0]) == Path &&
               (N[1].is(Kind::Constant) || N[1].is(Kind::Number)) &&
               (!Literal || sameTree(Literal, N[1]))) {
      Folds.insert(Op::None);
      Literal = N[1];
      ++Explained;
    }
  }
  if (Folds.size() != 1 || Explained != countMentions(Body, Path))
    return std::nullopt;
  return *Folds.begin();
}

} // namespace

Writer::Writer(const Setting &Around, Learned &Facts)
    : Around(Around), Facts(Facts), Top{.In = Around.In} {}

void Writer::enter(Frame &F, Node Body) {
  F.Body = F.Block = Body;
  F.Assigned = assignments(Body);
  for (Node N : Body.subtree())
    if (std::string Path =
            N.is(Kind::Declare) ? std::string(N.name()) : pathOf(N);
        !Path.empty())
      F.Taken.insert(nameFor(Path));
}

Kernel Writer::loop(llvm::ArrayRef<Node> Loops, Dependence Class) {
  Nest = Loops;
  Node Loop = Current = Nest.front();
  enter(Top, Loop);
  if (jumps(Loop[2], Kind::Break) ||
      anyNode(Loop, [](Node N) { return N.is(Kind::Return); }))
    block(
        Loop,
        "the loop can end early, so each iteration depends on those before it");
  startThreads(Nest);
  findSharedVariables(Loop);
  size_t Serial = Result.Blockers.size();
  statement(Loop);
  endThread();
  Result.IsSerial = Result.Blockers.size() == Serial;
  checkSharing(Class);
  loosenRanks();
  finish();
  return std::move(Result);
}

void Writer::startThreads(llvm::ArrayRef<Node> Loops) {
  std::vector<std::string> Names;
  for (Node Loop : Loops)
    for (const Iteration &Axis : iterationsOf(Top.In, Loop)) {
      Names.push_back(counterName(Axis));
      Result.Threads.emplace_back(Names.back(), Axis);
    }
  line(llvm::join(Names, ", ") + " = wp.tid()");
  for (auto &[Name, Axis] : Result.Threads) {
    auto Bound = [&](Node N, const char *Suffix, int64_t Default) {
      if (std::optional<int64_t> Known = N ? integerOf(N) : Default)
        return literal(*Known);
      Top.Parameters.push_back(Name + Suffix + ": int");
      return Value{.Code = Name + Suffix};
    };
    Value Start = Bound(Axis.Start, "_start", 0),
          Step = Bound(Axis.Step, "_step", 1);
    Value Counter{.Code = Step.integer() == 1 ? Name : Name + " * " + Step.Code,
                  .Level = Binds::Product};
    if (Counter = offset(Counter, Start); Counter.Code != Name)
      line(Name + " = " + Counter.Code);
  }
}

void Writer::findSharedVariables(Node Loop) {
  std::map<std::string, unsigned> Counters;
  forEachTarget(Loop[0], [&](Node N) { ++Counters[pathOf(N)]; });
  for (auto &[Path, Count] : std::map(Top.Assigned)) {
    Node Carried =
        Counters.contains(Path) ? Node() : exposedRead(Loop[2], Path);
    Node Later =
        Path == rootOf(Path) ? laterRead(Top.In.Fn->body(), Loop, Path) : Loop;
    if (!Carried && !Later)
      continue;
    std::optional<Op> By =
        Counters.contains(Path) ? std::nullopt : foldOf(Loop[2], Path);
    if (By.value_or(Op::None) != Op::None && Facts.Ranks.contains(Path) &&
        !anyNode(Loop, [&](Node N) {
          return N.is(Kind::Assign) && N.op() == Op::None &&
                 pathOf(N[0]) == Path;
        })) {
      Top.Assigned.erase(
          Path); // `+=` changes an array's elements, not the variable.
    } else if (!By) {
      block(Carried ? Carried : Later,
            Carried
                ? fmt::format(
                      "`{}` can carry a value from one iteration to the next",
                      Path)
                : fmt::format("the value that the last iteration leaves in "
                              "`{}` is used after the loop",
                              Path));
    } else {
      Node Source;
      anyNode(Loop, [&](Node N) { return pathOf(Source = N) == Path; });
      Argument &Total = argumentFor(Source, Path);
      Total.Reduced = true;
      Reductions[Path] = {Total.Name, *By};
      Value First{.Is = Type::of(Total.Name, false), .Origins = {Path}};
      Type Is = widen(Top.Key + Path, First, /*IsOnly=*/false);
      Top.Variables[Path] = {{.Code = Total.Name,
                              .Is = Is,
                              .Moves = {.Opaque = true},
                              .Origins = {Path}},
                             Loop};
      if (*By != Op::None)
        line(fmt::format("{} = {}", Total.Name,
                         *By == Op::Add ? spell(Is) + "(0)"
                                        : Total.Name + "_total[0]"));
    }
  }
}

/// Each thread folds into a variable of its own, and that into the total.
void Writer::endThread() {
  for (auto &[Path, R] : Reductions)
    if (R.By != Op::None)
      line(fmt::format("wp.atomic_{0}({1}_total, 0, {1})",
                       R.By == Op::Add  ? "add"
                       : R.By == Op::Gt ? "max"
                                        : "min",
                       R.Name));
}

void Writer::checkSharing(Dependence Class) {
  const Iteration &First = Result.Threads.front().second;
  ThreadSpace Threads{static_cast<unsigned>(Result.Threads.size()),
                      First.Step &&
                          std::abs(integerOf(First.Step).value_or(0)) != 1,
                      Class <= Dependence::Reduction};
  for (Argument &A : Arguments) {
    const std::vector<Touch> &All = Touches[A.Path];
    auto Write = llvm::find_if(All, [](const Touch &T) { return T.Writes; });
    A.Written = Write != All.end();
    Sharing Is = sharingOf(All, Threads);
    // Steps that all add to the same elements are better left in their order.
    bool InOrder = Class == Dependence::Carried && Is == Sharing::Atomic;
    if (Is == Sharing::Racy || InOrder)
      block(Write->Site, fmt::format("one iteration may write an element of "
                                     "`{}` that another reads or writes",
                                     A.Path));
    else if (Is == Sharing::Atomic)
      Facts.Changed |= Facts.Atomic.insert(A.Path).second;
  }
  Result.Atomics = Facts.Atomic.size();
  if (Result.Blockers.empty() &&
      llvm::none_of(Arguments,
                    [](const Argument &A) { return A.Written || A.Reduced; }))
    block(Nest.front(), "the loop leaves no result in an array or a sum");
}

/// Source often leaves a rank open, so a launch takes any that it can.
void Writer::loosenRanks() {
  std::vector<std::string> Names;
  for (const Argument &A : Arguments) {
    Componentwise &= !A.Reduced && !(A.Written && Viewed.contains(A.Path));
    if (A.Rank == 0 || A.Uses != A.Broadcasts)
      continue;
    if (A.BroadcastRank > A.Rank && A.BroadcastRank <= 4 && !Facts.Spoilt) {
      Facts.Ranks[A.Path] = A.BroadcastRank;
      Facts.Changed = Facts.Spoilt = true;
    }
    if (A.Rank > 1)
      Names.push_back('"' + A.Name + '"');
  }
  if (!Names.empty())
    Terms.insert("T.broadcast = [" + llvm::join(Names, ", ") + "]");
  if (Componentwise)
    Terms.insert("T.componentwise = True");
}

Kernel Writer::formula(const Formula &F) {
  InArrays = true;
  Top.Body = Top.Block = Current = F.Expression;
  for (const KernelArgument &A : F.Operands)
    Top.Taken.insert(nameFor(A.Name));
  std::vector<Value> Position;
  Position.reserve(F.Rank);
  for (unsigned Axis = 0; Axis < F.Rank; ++Axis)
    Position.push_back({.Code = fresh(std::string(1, "ijkm"[Axis]))});
  std::string Counters = callOf("", Position),
              Where = Counters.substr(1, Counters.size() - 2);
  line(Where + " = wp.tid()");
  for (const KernelArgument &A : F.Operands) {
    std::string Name = nameFor(A.Name);
    Arguments.push_back({{Name, A.Source, A.Rank ? F.Rank : 0}, Name});
    // Slices of one array have one type.
    auto First = llvm::find_if(Arguments, [&](const Argument &Other) {
      return Other.Source == A.Source || isSliceOfSame(A.Source, Other.Source);
    });
    Operands.emplace_back(
        A.Source, Value{.Code = A.Rank ? Name + "[" + Where + "]" : Name,
                        .Is = Type::of(First->Name, A.Rank != 0)});
  }
  Value V = expression(F.Expression);
  if (F.By != Op::None)
    V = binary(F.Target, F.By, expression(F.Target), V);
  Type Out = F.Stores ? Type::of("out", true) : V.Is;
  Top.Parameters.push_back("out: " +
                           annotation({.Is = Out, .Extents = Position}));
  line("out[" + Where + "] = " + convert(V, Out).Code);
  finish();
  return std::move(Result);
}

void Writer::finish() {
  declareHoisted();
  for (const Argument &A : Arguments) {
    Result.Arguments.push_back(A);
    Type Is = A.Reduced ? Facts.Types[A.Path]
              : A.Rank == 0 && Facts.Indices.contains(A.Path)
                  ? Type::index()
                  : Type::of(A.Name, false);
    Top.Parameters.push_back(
        A.Name + (A.Reduced ? "_total: " : ": ") +
        annotation(
            {.Is = Is, .Extents = std::vector<Value>(A.Reduced ? 1 : A.Rank)}));
  }
  std::string Code;
  for (auto &[Name, Text] : Helpers)
    Code += "    @wp.func(module=T.module)\n" + Text + "\n";
  Code += fmt::format("    @wp.kernel(module=T.module, "
                      "enable_backward={})\n{}\n    return kernel\n",
                      Around.Gradients ? "True" : "False",
                      definition(Top, "kernel"));

  // Aliases were numbered as they were asked for, and some were not used.
  std::string Head;
  for (auto &[Is, Name] : Aliases)
    if (Code.find(Name + "(") != std::string::npos ||
        Code.find(Name + ")") != std::string::npos ||
        Code.find(": " + Name) != std::string::npos)
      Head += wrapped("    ", Name + " = " + Is.definition());
  for (const std::string &Term : Terms)
    Head += "    " + Term + "\n";
  Result.Factory = Head + (Head.empty() ? "" : "\n") + Code;
}

std::string Writer::definition(const Frame &F, std::string_view Name) const {
  std::string Text =
      listed("    ", fmt::format("def {}(", Name), F.Parameters, "):") + "\n";
  Text.insert(0, "    ");
  for (llvm::StringRef Line : F.Lines)
    Text += wrapped(std::string(8 + Line.size() - Line.ltrim().size(), ' '),
                    Line.ltrim());
  return Text;
}

void Writer::line(std::string Text) {
  Here->Lines.push_back(Text.insert(0, size_t{4} * Here->Indent, ' '));
}

Value Writer::block(Node At, std::string Why) {
  Result.Blockers.push_back(prototype::at(At, std::move(Why)));
  return {.Code = "?", .Moves = {.Opaque = true}};
}

std::string Writer::nameFor(std::string_view Path) const {
  std::string Name(Path);
  llvm::replace(Name, '.', '_');
  // Generated C++ takes only ASCII names.
  if (!llvm::isASCII(Name))
    return "v" + llvm::toHex(Name);
  if (Name.starts_with('_'))
    return "v" + Name + "_";
  bool Collides = Name != Path && mentions(Around.In.Fn->Def, Name);
  return isReserved(Name) || Collides ? Name + "_" : Name;
}

std::string Writer::fresh(std::string_view Stem) {
  std::string Name(Stem);
  for (unsigned Suffix = 2;
       isReserved(Name) || !Here->Taken.insert(Name).second; ++Suffix)
    Name = fmt::format(
        "{}{}{}", Stem.starts_with("T") || Stem.starts_with("_") ? "v" : "",
        Stem, Suffix);
  return Name;
}

std::string Writer::spell(const Type &T) {
  if (std::string Name = T.spelling(); !Name.empty())
    return Name;
  for (auto &[Is, Name] : Aliases)
    if (Is == T)
      return Name;
  return Aliases.emplace_back(T, fmt::format("T{}", Aliases.size() + 1)).second;
}

std::string Writer::annotation(const Value &V) {
  if (V.rank() == 0)
    return spell(V.Is);
  return fmt::format("wp.array{}(dtype={})",
                     V.rank() > 1 ? fmt::format("{}d", V.rank()) : "",
                     V.Is == Type::truth() ? "wp.bool" : spell(V.Is));
}

} // namespace seamscan::prototype

#include "lib/prototype/host/Survey.h"

#include "llvm/ADT/STLExtras.h"

namespace seamscan::prototype {
namespace {

bool isPureMethod(std::string_view Name) {
  return llvm::is_contained(
      {"all",      "any",     "argmax", "argmin",    "argsort", "astype",
       "clip",     "copy",    "cumsum", "dot",       "flatten", "item",
       "max",      "mean",    "min",    "nonzero",   "prod",    "ravel",
       "repeat",   "reshape", "round",  "squeeze",   "std",     "sum",
       "swapaxes", "take",    "tolist", "transpose", "var",     "view"},
      Name);
}

bool isPureRoutine(llvm::StringRef Name) {
  if (Name.consume_front("numpy."))
    return !Name.starts_with("random.") && !Name.starts_with("save") &&
           !Name.starts_with("put") && !Name.ends_with(".at") &&
           !Name.starts_with("apply") && !Name.starts_with("from") &&
           !Name.starts_with("load") &&
           !llvm::is_contained(
               {"copyto", "place", "fill_diagonal", "nan_to_num", "vectorize"},
               Name);
  if (Name.consume_front("builtins."))
    return Name.ends_with("Error") ||
           llvm::is_contained(
               {"Exception", "abs",   "all", "any",        "bool",     "divmod",
                "enumerate", "float", "int", "isinstance", "len",      "list",
                "max",       "min",   "pow", "range",      "reversed", "round",
                "slice",     "str",   "sum", "tuple",      "type",     "zip"},
               Name);
  return Name.starts_with("math.") || Name == "numba.prange";
}

bool isShape(Node N) { return N.is(Kind::Attribute) && N.name() == "shape"; }

} // namespace

bool isLikeRoutine(std::string_view External) {
  return External.starts_with("numpy.") && External.ends_with("_like");
}

Survey::Survey(const Setting &Base)
    : Setting(Base), Assigned(assignments(In.Fn->Def)) {
  findScalars();
  for (bool Changed = true; Changed;) {
    Changed = false;
    for (Node N : In.Fn->body().subtree())
      Changed |= noteUse(N);
  }
  for (Node N : In.Fn->body().subtree()) {
    std::string External = In.external(N);
    llvm::StringRef Library = llvm::StringRef(External).split('.').first;
    bool IsTensorMethod =
        N.is(Kind::Attribute) && rank(N[0]) > 0 &&
        (N.name().starts_with("new_") || N.name().ends_with("_") ||
         llvm::is_contained({"clone", "contiguous", "cpu", "cuda", "detach",
                             "device", "to", "unsqueeze", "at"},
                            N.name()));
    if (!Foreign &&
        (IsTensorMethod ||
         llvm::is_contained({"torch", "cupy", "jax", "tensorflow"}, Library)))
      Foreign = N;
  }
}

/// Starts from every local variable, and drops those with another kind of
/// value.
void Survey::findScalars() {
  for (auto &[Path, Count] : Assigned)
    if (Path == rootOf(Path))
      Scalars.insert(Path);
  for (Node Parameter : In.Fn->parameters().children())
    if (!Parameter[0].is(Kind::Name) ||
        !llvm::is_contained({"int", "float", "bool"}, Parameter[0].name()))
      Scalars.erase(std::string(Parameter.name()));
  for (size_t Before = 0; Before != Scalars.size();) {
    Before = Scalars.size();
    for (Node N : In.Fn->body().subtree()) {
      if (N.is(Kind::Declare) && !isScalar(N[1]))
        Scalars.erase(std::string(N.name()));
      bool Counts = N.is(Kind::ForEach) && N[1].is(Kind::Call) &&
                    In.callee(N[1]).is(Does::Range);
      bool Holds =
          N.is(Kind::Assign) &&
          (N[0].is(Kind::Tuple) ? isShape(N[1]) || N[1].is(Kind::Tuple)
                                : !N[1].is(Kind::Tuple) && !isShape(N[1])) &&
          isScalar(N[1]);
      if ((N.is(Kind::Assign) || N.is(Kind::ForEach)) && !Counts && !Holds)
        forEachTarget(N[0],
                      [&](Node Target) { Scalars.erase(pathOf(Target)); });
    }
  }
}

bool Survey::noteArray(Node N, unsigned Rank) {
  std::string Path = N.is(Kind::Declare) ? std::string(N.name()) : pathOf(N);
  if (Path.empty() || Rank == 0 ||
      (N.is(Kind::Attribute) && (isShape(N) || N.name() == "T")) ||
      (!N.is(Kind::Declare) && !In.external(N).empty()))
    return false;
  // One name may stand for arrays of several ranks in turn.
  auto Count = Assigned.find(Path);
  unsigned &Known = Ranks[Path],
           Least = Count != Assigned.end() && Count->second > 1
                       ? 1
                       : std::min(Rank, 8U);
  return Known < Least && (Known = Least);
}

bool Survey::noteUse(Node N) {
  if (N.is(Kind::Index) && pathOf(N).empty()) {
    if (isShape(N[0]))
      return noteArray(N[0][0],
                       std::max<int64_t>(integerOf(N[1]).value_or(0), 0) + 1);
    unsigned Used = 0;
    for (Node Subscript : N.children().drop(1))
      Used += !Subscript.is(Kind::Constant) && Subscript.name() != "newaxis";
    return noteArray(N[0], std::max(Used, 1U));
  }
  if (isShape(N))
    return noteArray(N[0], 1);
  if (N.is(Kind::Call))
    return (isLikeRoutine(In.callee(N).External) && noteArray(N[1], 1)) ||
           (N[0].is(Kind::Attribute) &&
            llvm::is_contained({"astype", "ravel", "reshape"}, N[0].name()) &&
            noteArray(N[0][0], 1));
  if (N.is(Kind::Declare))
    return noteArray(N, rank(N[1]));
  if (!N.is(Kind::Assign) || N.op() != Op::None)
    return false;
  if (!N[0].is(Kind::Tuple))
    return (isSequence(N[1]) && Sequences.insert(pathOf(N[0])).second) ||
           noteArray(N[0], rank(N[1]));
  if (isShape(N[1]))
    return noteArray(N[1][0], N[0].childCount());
  bool Changed = false;
  for (unsigned I = 0; N[1].is(Kind::Tuple) && I < N[0].childCount(); ++I)
    Changed |= noteArray(N[0][I], rank(N[1][I]));
  return Changed;
}

void Survey::learn(const Kernel &K) {
  for (const KernelArgument &A : K.Arguments) {
    std::string Path = pathOf(A.Source);
    if (A.Rank > 0)
      noteArray(A.Source, A.Rank);
    else if (!Ranks.contains(Path) &&
             (A.Reduced || !Assigned.contains(Path) || Assigned[Path] == 1))
      Scalars.insert(Path);
  }
}

unsigned Survey::rank(Node N) const {
  if (!N || isSequence(N))
    return 0;
  if (N.is(Kind::Attribute) && N.name() == "T")
    return std::max(rank(N[0]), 1U);
  if (std::string Path = pathOf(N); !Path.empty())
    return Ranks.contains(Path) ? Ranks.at(Path) : 0;
  if (N.is(Kind::Call))
    return rankOfCall(N);
  if (N.is(Kind::Index)) {
    int Kept = 0, Left = static_cast<int>(rank(N[0]));
    for (Node S : N.children().drop(1)) {
      bool Adds = S.is(Kind::Constant) || S.name() == "newaxis";
      Kept += S.is(Kind::Slice) || (Adds && S.name() != "...") || rank(S) > 0;
      Left -= !Adds;
    }
    return Kept + std::max(Left, 0);
  }
  unsigned Most = 0;
  if (isElementwise(N) || (N.is(Kind::Binary) && N.op() == Op::MatMul))
    for (Node Operand : N.children())
      Most = std::max(Most, rank(Operand));
  return Most;
}

unsigned Survey::rankOfCall(Node Call) const {
  Callee Called = In.callee(Call);
  if (!Called.isNumPy() && !Called.is(Does::Keep))
    return 0;
  std::string_view Name = Call[0].name();
  if (!Called.Receiver &&
      llvm::is_contained({"zeros", "ones", "empty", "full", "ndarray"}, Name)) {
    Node Shape = argument(Call, "shape", 0);
    return Shape.is(Kind::Tuple) || Shape.is(Kind::List) ? Shape.childCount()
           : isShape(Shape) ? std::max(rank(Shape[0]), 1U)
                            : 1;
  }
  if (!Called.Receiver &&
      llvm::is_contained({"arange", "linspace", "eye"}, Name))
    return 1;
  if (Called.is(Does::Reduce) || Name == "std" || Name == "item")
    return argument(Call, "axis", Called.Receiver ? 0 : 1) ? 1 : 0;
  if (Called.Receiver && !isPureMethod(Name))
    return 0;
  unsigned Most = rank(Called.Receiver);
  for (Node Given : positional(Call))
    Most = std::max(Most, rank(Given));
  bool KeepsAxes = isElementwise(Call) || isLikeRoutine(Called.External) ||
                   Name == "copy" || Name == "astype";
  return KeepsAxes ? Most : std::min(Most, 1U);
}

bool Survey::isScalar(Node N) const {
  switch (N.kind()) {
  case Kind::Empty:
  case Kind::Number:
  case Kind::Constant:
    return true;
  case Kind::Assign:
    return isScalar(N[1]);
  case Kind::Index:
    return isShape(N[0]) || Scalars.contains(pathOf(N));
  case Kind::Attribute:
  case Kind::Name:
    return (N.is(Kind::Attribute) && isMetadata(N.name())) ||
           Scalars.contains(pathOf(N)) || In.external(N).starts_with("math.") ||
           In.external(N).starts_with("numpy.");
  case Kind::Call: {
    Callee Called = In.callee(N);
    if (Called.External.starts_with("math.") || Called.is(Does::Length) ||
        (Called.is(Does::Convert) && !Called.isNumPy()))
      return true;
    return Called.Known &&
           (Called.Known->isElementwise() || Called.is(Does::Choose)) &&
           llvm::all_of(positional(N),
                        [&](Node Given) { return isScalar(Given); });
  }
  case Kind::Unary:
  case Kind::Binary:
  case Kind::Conditional:
  case Kind::Tuple:
    for (Node Part : N.children())
      if (!isScalar(Part))
        return false;
    return true;
  default:
    return false;
  }
}

bool Survey::isSequence(Node N) const {
  if (N.is(Kind::Binary))
    return N.op() <= Op::Mul && (isSequence(N[0]) || isSequence(N[1]));
  if (N.is(Kind::Index) && pathOf(N).empty())
    return isSequence(N[0]);
  if (N.is(Kind::Call))
    return llvm::is_contained(
        {"builtins.list", "builtins.tuple", "builtins.dict"},
        In.callee(N).External);
  return N.is(Kind::List) || N.is(Kind::Tuple) || N.is(Kind::Dict) ||
         N.is(Kind::String) || N.is(Kind::Comprehension) || isShape(N) ||
         (!pathOf(N).empty() && Sequences.contains(pathOf(N)));
}

bool Survey::isElementwise(Node N) const {
  if (N.is(Kind::Unary))
    return N.op() != Op::Not;
  if (N.is(Kind::Binary))
    return !isSequence(N) && N.op() != Op::MatMul && N.op() != Op::And &&
           N.op() != Op::Or && N.op() <= Op::Ge;
  Callee Called = N.is(Kind::Call) ? In.callee(N) : Callee();
  return Called.Known && Called.Known->isElementwise() &&
         (Called.isNumPy() || Called.is(Does::Keep)) &&
         positional(N).size() == Called.Known->Operands &&
         N.childCount() == Called.Known->Operands + 1;
}

bool Survey::isFancy(Node Index) const {
  for (Node Subscript : Index.children().drop(1))
    if (rank(Subscript) > 0 || Subscript.is(Kind::List))
      return true;
  return false;
}

bool Survey::isPure(Node Call, unsigned Depth) const {
  Callee Called = In.callee(Call);
  if (!Called.Helper) {
    bool WritesOut = argument(Call, "out") ||
                     (Called.Known && Called.Known->isElementwise() &&
                      Called.isNumPy() && !Called.is(Does::Round) &&
                      positional(Call).size() > Called.Known->Operands);
    return !WritesOut && (Called.Receiver ? isPureMethod(Call[0].name())
                                          : isPureRoutine(Called.External));
  }
  if (Depth > 2 || !Called.Helper->isPython() || Called.Receiver)
    return false;
  Survey Inner(Setting{{In.P, Called.Helper}});
  return !anyNode(Called.Helper->body(), [&](Node N) {
    bool Stores = N.is(Kind::Assign) &&
                  (N.op() != Op::None || anyNode(N[0], [](Node Part) {
                     return Part.is(Kind::Index) || Part.is(Kind::Attribute);
                   }));
    bool IsGlobal = N.is(Kind::Name) && Inner.In.resolve(N).Bound.Scope &&
                    Inner.In.resolve(N).Bound.Scope != Called.Helper;
    return Stores || IsGlobal || N.is(Kind::Global) ||
           (N.is(Kind::Call) && !Inner.isPure(N, Depth + 1));
  });
}

} // namespace seamscan::prototype

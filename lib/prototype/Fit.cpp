#include "lib/prototype/Fit.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Support/SaveAndRestore.h"

namespace seamscan::prototype {
namespace {

/// The fit is part of every scan, so it follows calls only this far.
constexpr unsigned MaxCallDepth = 4, MaxHelpers = 24;

bool growsList(const Callee &Called, Node Call) {
  return Called.Receiver && !Called.Helper &&
         llvm::is_contained({"append", "extend", "insert", "appendleft"},
                            Call[0].name());
}

/// Whether a kernel does the same by indexing or by an expression of its own.
bool needsNoCall(const Callee &Called, Node Call) {
  if (Called.External.empty() && !Called.Receiver)
    return false;
  std::string_view Name =
      Called.Receiver ? Call[0].name() : analysis::lastPart(Called.External);
  return Called.External.starts_with("warp.") ||
         llvm::is_contained(
             {"astype",    "item",       "reshape", "ravel",       "view",
              "unsqueeze", "squeeze",    "expand",  "expand_dims", "transpose",
              "permute",   "contiguous", "size",    "dim",         "abs",
              "sqrt",      "exp",        "log",     "sin",         "cos",
              "tanh",      "pow",        "square",  "clamp",       "clip",
              "where",     "sum",        "min",     "max",         "minimum",
              "maximum",   "mean",       "norm",    "float",       "double",
              "long",      "floor",      "ceil"},
             Name);
}

class FitReader {
public:
  explicit FitReader(WarpFit &Into) : Fit(Into) {}

  void read(const Scope &In, Node N) {
    // What only builds the message of an exception adds nothing to it.
    if (std::string_view Why = whyNotInKernels(N); !Why.empty()) {
      Fit.Blockers.push_back(at(N, std::string(Why)));
      if (N.is(Kind::Throw) || N.is(Kind::Function) || N.is(Kind::Class))
        return;
    }
    if (N.is(Kind::Call))
      readCall(In, N);
    else if (N.is(Kind::Binary) || N.is(Kind::Assign))
      readOperator(N);
    if (N.is(Kind::Assign) || N.is(Kind::If))
      readStatement(N);
    llvm::SaveAndRestore Nested(Loops);
    if (N.is(Kind::ForEach))
      Loops.push_back(N);
    for (Node Child : N.children())
      read(In, Child);
  }

private:
  void hazard(Node N, std::string Text) {
    Fit.Hazards.push_back(at(N, std::move(Text)));
  }

  void readCall(const Scope &In, Node Call) {
    Callee Called = In.callee(Call);
    if (Called.Helper)
      return readHelper({In.P, Called.Helper}, In, Call);
    if (!Called.Known && !needsNoCall(Called, Call))
      Fit.Blockers.push_back(at(Call, whyNotCallable(Call, Called)));

    std::string_view Name = Call[0].name();
    if (growsList(Called, Call) && !Loops.empty())
      hazard(Call, "unbounded output: " + quoted(Called.Receiver) +
                       " would need a capacity fixed in advance, and threads "
                       "would fill it in no fixed order");
    else if (llvm::is_contained({"nonzero", "argwhere", "flatnonzero",
                                 "masked_select", "unique", "query_ball_point",
                                 "query_pairs"},
                                Name) ||
             (Name == "where" && Call.childCount() == 2))
      hazard(Call, "unbounded output: the size of what " + quoted(Call) +
                       " gives depends on the data");
    else if (llvm::is_contained({"argmin", "argmax", "argsort", "argpartition",
                                 "topk", "query"},
                                Name))
      hazard(Call, "ties: a parallel search may pick another of several equal "
                   "candidates than " +
                       quoted(Call) + " does");
    else if (Called.External == "numpy.add.at" ||
             Name.starts_with("index_add") || Name.starts_with("scatter_add") ||
             Name == "segment_sum")
      atomicOrder(Call, Call);
    else if (Called.is(Does::Round) && Called.Known->Warp == "wp.rint")
      hazard(Call, "rounding: Warp's `round` sends halves away from zero, and "
                   "Python's to the even neighbour");
  }

  void readHelper(const Scope &Helper, const Scope &Caller, Node Call) {
    llvm::SaveAndRestore Deeper(Callers);
    Callers.push_back(Caller.Fn);
    if (llvm::is_contained(Callers, Helper.Fn))
      return Fit.Blockers.push_back(at(Call, "recursion: kernels cannot call " +
                                                 quoted(Call) +
                                                 " from within itself"));
    if (Read.contains(Helper.Fn))
      return;
    if (Callers.size() > MaxCallDepth || Read.size() >= MaxHelpers)
      return Fit.Blockers.push_back(
          at(Call, "calls from here on lie too deep, and were not examined"));
    Read.insert(Helper.Fn);
    read(Helper, Helper.Fn->body());
  }

  void readOperator(Node N) {
    if (N.op() == Op::FloorDiv)
      hazard(N, "integer division: Python's `//` rounds down, and Warp's may "
                "round a negative quotient towards zero");
    else if (N.op() == Op::Mod && !N[0].is(Kind::String))
      hazard(N, "remainder: Python's `%` has the sign of the divisor, and "
                "Warp's that of the dividend");
    else if (N.op() == Op::Pow && integerOf(N[0]) && !N[1].is(Kind::Number))
      hazard(N, "integer power: Python's integers do not overflow and take "
                "negative exponents, and Warp's do neither");
  }

  void readStatement(Node N) {
    if (Loops.empty())
      return;
    if (Update U = updateOf(N); U.By == Op::Add || U.By == Op::Sub) {
      if (isShared(U.Target) && !integerOf(U.Value))
        atomicOrder(N, U.Target);
    } else if (N.is(Kind::If) && keepsBest(N)) {
      hazard(N, "ties: the first of several equal candidates wins here, which "
                "a parallel search does not promise");
    }
  }

  /// Whether different iterations of the outermost loop could update Target.
  bool isShared(Node Target) const {
    Node Outer = Loops.front();
    if (!Target.is(Kind::Index))
      return Outer.contains(Target) && exposedRead(Outer[2], pathOf(Target));
    bool IsOwn = false;
    for (Node Element = Target; Element.is(Kind::Index); Element = Element[0])
      for (Node Subscript : Element.children().drop(1))
        IsOwn |=
            Subscript.is(Kind::Slice) ||
            (Subscript.is(Kind::Name) && mentions(Outer[0], Subscript.name()));
    return !IsOwn;
  }

  /// `if d < best: best = d; which = j`
  static bool keepsBest(Node If) {
    Node Test = If[0];
    if (!Test.is(Kind::Binary) || Test.op() < Op::Lt || Test.op() > Op::Ge ||
        (If[1].childCount() < 2 && !If[1][0][0].is(Kind::Tuple)))
      return false;
    return anyNode(If[1], [&](Node N) {
      return N.is(Kind::Assign) &&
             ((sameTree(N[0], Test[0]) && sameTree(N[1], Test[1])) ||
              (sameTree(N[0], Test[1]) && sameTree(N[1], Test[0])) ||
              N[0].is(Kind::Tuple));
    });
  }

  void atomicOrder(Node N, Node Target) {
    hazard(N, "order of atomic updates: threads would add through " +
                  quoted(Target) +
                  " in no fixed order, so a sum of floats can differ from run "
                  "to run");
  }

  WarpFit &Fit;
  llvm::SmallVector<Node, 4> Loops;
  llvm::SmallVector<const analysis::Function *, 4> Callers;
  llvm::SmallPtrSet<const analysis::Function *, 8> Read;
};

void statementsWithin(Node Block, const Place &Region,
                      std::vector<Node> &Into) {
  const ir::Module &M = Block.module();
  for (Node N : Block.children()) {
    if (!N || N.is(Kind::Function) || N.is(Kind::Class))
      continue;
    uint32_t First = N.position().Line, Last = M.position(N.range().End).Line;
    if (First > std::max(Region.Line, Region.EndLine) || Last < Region.Line)
      continue;
    bool IsCompound =
        N.is(Kind::Block) || N.lastChild().is(Kind::Block) || N.is(Kind::If);
    if (Block.is(Kind::Block) && (First >= Region.Line || !IsCompound))
      Into.push_back(N);
    else if (IsCompound)
      statementsWithin(N, Region, Into);
  }
}

} // namespace

std::string_view whyNotInKernels(Node N) {
  switch (N.kind()) {
  case Kind::Dict:
    return "kernels have no dicts";
  case Kind::Set:
    return "kernels have no sets";
  case Kind::List:
    return N.children().empty() ? "kernels have no lists that grow" : "";
  case Kind::Comprehension:
    return N.name() == "dict"
               ? "kernels have no dicts, nor their comprehensions"
           : N.name() == "set"
               ? "kernels have no sets, nor their comprehensions"
           : N.name() == "generator"
               ? ""
               : "kernels have no lists that grow, nor their comprehensions";
  case Kind::Try:
    return "kernels cannot catch exceptions (`try`)";
  case Kind::Throw:
    return "kernels cannot raise exceptions (`raise`)";
  case Kind::Yield:
    // The element of a comprehension has no keyword before it.
    return !N[0] || N[0].range().Begin >= N.range().Begin + sizeof("yield")
               ? "kernels cannot `yield`"
               : "";
  case Kind::With:
    return "kernels have no `with`";
  case Kind::Delete:
    return "kernels have no `del`";
  case Kind::Switch:
    return "kernels have no `match`";
  case Kind::Global:
    return "kernels cannot assign variables of an enclosing scope";
  case Kind::Import:
    return "kernels cannot import";
  case Kind::Function:
  case Kind::Class:
    return "kernels have no lambdas or nested definitions";
  case Kind::Number:
    return N.name().ends_with('j') ? "kernels have no complex numbers" : "";
  case Kind::Binary:
    return (N.op() == Op::In || N.op() == Op::NotIn) && !N[1].is(Kind::Tuple) &&
                   !N[1].is(Kind::List)
               ? "kernels cannot test membership of a list, dict or set (`in`)"
               : "";
  case Kind::Unknown:
    return N.name() == "no break" ? "Warp drops the `else` of a loop"
           : N.name() == "await"  ? "kernels cannot `await`"
                                  : "";
  default:
    return "";
  }
}

std::string whyNotCallable(Node Call, const Callee &Called) {
  if (growsList(Called, Call))
    return "kernels have no lists that grow, and " + quoted(Called.Receiver) +
           " does";
  std::string_view Name = analysis::lastPart(Called.External);
  if (llvm::is_contained({"dict", "defaultdict", "Counter", "OrderedDict"},
                         Name) ||
      (Called.Receiver &&
       llvm::is_contained({"get", "setdefault", "items", "keys"},
                          Call[0].name())))
    return "kernels have no dicts, which " + quoted(Call) + " needs";
  if (llvm::StringRef(Called.External).contains("random."))
    return "unsupported call: a kernel cannot reproduce the random stream of " +
           quoted(Call);
  if (Called.External.empty() && !Called.Receiver)
    return "unsupported call: " + quoted(Call) +
           " is not a function whose source was found";
  return "unsupported call: kernels have no " + quoted(Call);
}

void tidy(std::vector<Evidence> &All) {
  auto Key = [](const Evidence &E) {
    return std::tie(E.Where.Path, E.Where.Line, E.Text);
  };
  llvm::sort(All, [&](const Evidence &A, const Evidence &B) {
    return std::pair(Key(A), A.Where.Column) <
           std::pair(Key(B), B.Where.Column);
  });
  All.erase(
      llvm::unique(All, [&](const Evidence &A,
                            const Evidence &B) { return Key(A) == Key(B); }),
      All.end());
}

std::optional<Located> locate(const analysis::Program &P, const Seam &S) {
  const analysis::Unit *File = P.unit(S.Where.Path);
  if (S.Lang != ir::Language::Python || !File)
    return std::nullopt;
  Located Found{{&P, File->Functions.front()}};
  for (const analysis::Function *F : File->Functions)
    if (!F->isTopLevel() && F->Def.position().Line >= S.Function.Where.Line &&
        F->name() == S.Function.Name) {
      Found.In.Fn = F;
      break;
    }
  statementsWithin(Found.In.Fn->body(),
                   S.Region.Line ? S.Region : S.Function.Where,
                   Found.Statements);
  return Found;
}

WarpFit fitOf(const Located &Region, const Seam &S) {
  WarpFit Fit;
  FitReader Reader(Fit);
  for (Node Statement : Region.Statements)
    Reader.read(Region.In, Statement);
  if (llvm::is_contained(S.Patterns, Pattern::MeshQuery))
    Fit.Hazards.push_back(
        {S.Where,
         "precision: Warp's mesh and BVH queries are float32 only, skip nearly "
         "degenerate triangles, and return any one of several equally near "
         "faces"});
  tidy(Fit.Blockers);
  tidy(Fit.Hazards);
  return Fit;
}

void assessFit(const analysis::Program &P, std::span<Seam> Seams) {
  for (Seam &S : Seams)
    if (std::optional<Located> Region = locate(P, S))
      S.Warp = fitOf(*Region, S);
}

} // namespace seamscan::prototype

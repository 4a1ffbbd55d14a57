// Expressions that stay on the host, and what they must tell the session.

#include "lib/prototype/Fit.h"
#include "lib/prototype/host/Host.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace seamscan::prototype {
namespace {

/// Whether the function takes no more from its parameters than their shapes.
bool readsOnlyShapes(const analysis::Function &Fn) {
  int Other = 0;
  for (Node N : Fn.body().subtree())
    for (Node Parameter : Fn.parameters().children()) {
      bool Describes = (N.is(Kind::Attribute) && isMetadata(N.name()) &&
                        pathOf(N[0]) == Parameter.name()) ||
                       (N.is(Kind::Call) && pathOf(N[0]) == "len" &&
                        pathOf(N[1]) == Parameter.name());
      Other += (pathOf(N) == Parameter.name()) - Describes;
    }
  return Other == 0;
}

} // namespace

std::string Host::spliced(ir::Range Whole, Edits All) const {
  llvm::sort(All, [](const Edit &A, const Edit &B) {
    return std::pair(A.Source.Begin, A.Source.End) <
           std::pair(B.Source.Begin, B.Source.End);
  });
  std::string Text;
  uint32_t Done = Whole.Begin;
  for (const Edit &E : All) {
    // The middle of `a < b < c` stands in the IR twice.
    if (E.Source.Begin < Done)
      continue;
    (Text += Source.substr(Done, E.Source.Begin - Done)) += E.Text;
    Done = E.Source.End;
  }
  return Text += Source.substr(Done, Whole.End - std::min(Done, Whole.End));
}

std::string Host::text(Node N, Use How) {
  Edits All;
  expression(N, How, All);
  return spliced(N.range(), All);
}

std::string Host::session(std::string_view Method,
                          const std::string &Argument) const {
  return Gpu + "." + std::string(Method) + "(" + Argument + ")";
}

bool Host::mayBeStale(Node N) const {
  if (Known.isScalar(N))
    return false;
  analysis::Referent Meant = Known.In.resolve(N);
  if (Meant && Meant.Is != analysis::Referent::Kind::Variable)
    return false;
  return Launched || Known.rank(N) > 0 ||
         (N.is(Kind::Index) && Known.rank(N[0]) > 0);
}

/// N computes on whole arrays, and stays on the host.
void Host::noteHostWork(Node N) {
  if (!inRegion(N) || Leaving)
    return;
  if (N.is(Kind::Call))
    block(N, whyNotCallable(N, Known.In.callee(N)));
  else if (N.is(Kind::Index) && Known.isFancy(N))
    block(N, "a mask or an array of indices is not translated outside a loop");
  else if (N.op() == Op::MatMul)
    block(N, "a product of whole matrices is a library's work, and is not "
             "translated");
  else if (Known.foreignArrays())
    block(N, "array expressions are translated for NumPy only, and this "
             "function uses " +
                 quoted(Known.foreignArrays()));
  else
    block(N, "this array expression is not translated where it stands");
}

void Host::expression(Node N, Use How, Edits &Into) {
  if (!N)
    return;
  if (N.is(Kind::Function) || N.is(Kind::Unknown) ||
      (N.is(Kind::Yield) && !whyNotInKernels(N).empty()) ||
      (N.is(Kind::Name) &&
       llvm::is_contained({"super", "locals", "eval", "exec"}, N.name()))) {
    std::string_view Why = whyNotInKernels(N);
    return block(N, Why.empty()
                        ? "a variant cannot repeat this outside its function"
                        : std::string(Why));
  }
  if (N.is(Kind::Call))
    return call(N, How, Into);
  if (N.is(Kind::Attribute) && (isMetadata(N.name()) || N.name() == "T"))
    return expression(N[0], N.name() == "T" ? How : Use::Named, Into);
  if (!pathOf(N).empty()) {
    if (How == Use::Read && mayBeStale(N))
      Into.push_back({N.range(), session("read", spliced(N.range(), {}))});
    return;
  }
  if (N.is(Kind::Index))
    return subscript(N, How, Into);
  if ((N.is(Kind::Binary) || N.is(Kind::Unary)) && Known.rank(N) > 0)
    noteHostWork(N);
  llvm::SaveAndRestore Noted(Leaving, Leaving || Known.rank(N) > 0);
  if (N.is(Kind::Assign))
    target(N[0], Into);
  if (N.op() == Op::Is || N.op() == Op::IsNot)
    How = Use::Named;
  else if (!N.is(Kind::Tuple) && !N.is(Kind::Keyword))
    How = Use::Read;
  for (Node Part : N.children().drop(N.is(Kind::Assign) || N.is(Kind::ForEach)))
    expression(Part, How, Into);
}

void Host::subscript(Node N, Use How, Edits &Into) {
  bool IsView = false;
  Edits Own;
  for (Node Subscript : N.children().drop(1)) {
    expression(Subscript, Use::Read, Own);
    IsView |= Subscript.is(Kind::Slice);
  }
  for (Node Subscript : N.children().drop(1))
    IsView &= Subscript.is(Kind::Slice) || Subscript.name() == "newaxis" ||
              Known.isScalar(Subscript);
  if (Known.isFancy(N))
    noteHostWork(N);
  if (IsView || !mayBeStale(N[0]) || (How == Use::Read && !InSteps)) {
    expression(N[0], How, Own);
  } else {
    // One element can come to the host without the rest.
    Own.push_back({N[0].range(), Gpu + "[" + text(N[0], Use::Named) + "]"});
    if (How == Use::Read)
      return Into.push_back(
          {N.range(), session("read", spliced(N.range(), Own))});
  }
  llvm::append_range(Into, Own);
}

void Host::target(Node N, Edits &Into) {
  forEachTarget(N, [&](Node Part) {
    if (Part.is(Kind::Name))
      return;
    Into.push_back(
        {Part[0].range(), session("write", text(Part[0], Use::Named))});
    for (Node Subscript : Part.children().drop(1))
      expression(Subscript, Use::Read, Into);
  });
}

void Host::call(Node N, Use How, Edits &Into) {
  Callee Called = Known.In.callee(N);
  if (arrayCall(N, Called, How, Into) || helperCall(N, Called, Into))
    return;
  bool IsPure = N != Current && Known.isPure(N);
  bool Describes =
      IsPure &&
      (Called.is(Does::Length) || Called.External == "builtins.isinstance" ||
       (Called.Helper && readsOnlyShapes(*Called.Helper)));
  Node Taken = Known.rank(Called.Receiver) > 0 ? Called.Receiver : Node();
  for (Node Given : positional(N))
    Taken = Known.rank(Given) > 0 ? Given : Taken;
  bool Makes = !Taken || isLikeRoutine(Called.External);
  if (!Describes && !Makes && inRegion(N) && !Leaving) {
    // Between the steps of a serial loop, a test or a callback is to be
    // expected.
    if (!InSteps || (IsPure && (Called.Helper || Known.rank(N) > 0)))
      noteHostWork(N);
    Out->Transfers.push_back(
        at(N, quoted(N) + " runs on the host, so the arrays that it takes are "
                          "copied there each time"));
  }
  llvm::SaveAndRestore Inside(Leaving, Leaving || !Makes);

  Edits Named;
  if (Called.Receiver)
    expression(Called.Receiver, IsPure ? Use::Read : Use::Named, Named);
  else if (pathOf(N[0]).empty())
    expression(N[0], Use::Named, Named);
  Into.push_back(
      {N[0].range(), IsPure ? spliced(N[0].range(), Named)
                            : session("call", spliced(N[0].range(), Named))});
  for (Node Given : N.children().drop(1))
    expression(Given,
               !IsPure || Describes ||
                       (isLikeRoutine(Called.External) && Given == N[1])
                   ? Use::Named
                   : Use::Read,
               Into);
}

/// Allocations, copies and views, which need not bring anything to the host.
bool Host::arrayCall(Node N, const Callee &Called, Use How, Edits &Into) {
  if (!Called.isNumPy() || Called.Helper || Known.foreignArrays())
    return false;
  std::string_view Name =
      Called.Receiver ? N[0].name() : analysis::lastPart(Called.External);
  Node Array = Called.Receiver ? Called.Receiver : N[1];
  unsigned Others = N.childCount() - (Called.Receiver ? 1 : 2);
  if (!Called.Receiver &&
      llvm::is_contained({"empty", "zeros", "empty_like", "zeros_like"},
                         Name) &&
      How == Use::Named) {
    Into.push_back({N[0].range(), Gpu + "." + std::string(Name)});
    for (Node Given : N.children().drop(1))
      expression(Given,
                 Given == N[1] && isLikeRoutine(Called.External) ? Use::Named
                                                                 : Use::Read,
                 Into);
    Launched |= Name.starts_with("zeros") &&
                !(Current.is(Kind::Assign) && Current[0].is(Kind::Name) &&
                  Current[1] == N);
    return true;
  }
  if (!Array || Array.is(Kind::Keyword) || Array.is(Kind::Star) ||
      How != Use::Named || Known.rank(Array) == 0)
    return false;
  Node Dtype = argument(N, "dtype", Called.Receiver ? 0 : 1);
  std::string Arguments = Others == 1 && Dtype && Name != "reshape"
                              ? ", " + spliced(Dtype.range(), {})
                              : "";
  if ((Name == "copy" && Others == 0) ||
      (Name == "astype" && !Arguments.empty())) {
    Into.push_back(
        {N.range(), session(Name, text(Array, Use::Named) + Arguments)});
    return true;
  }
  bool Converts = Name == "asarray" || Name == "ascontiguousarray";
  if (((Name == "ravel" || Converts) && Others == 0) ||
      (Converts && !Arguments.empty()) ||
      (Name == "reshape" && !argument(N, "order") && !argument(N, "copy"))) {
    Into.push_back(
        {Array.range(), session("view", text(Array, Use::Named) + Arguments)});
    for (Node Given : N.children().drop(Called.Receiver ? 1 : 2))
      expression(Given, Use::Read, Into);
    return true;
  }
  return false;
}

/// A function of the same module that has kernels of its own gets a host side
/// too.
bool Host::helperCall(Node N, const Callee &Called, Edits &Into) {
  const analysis::Function *Fn = Called.Helper;
  if (!Fn || !N[0].is(Kind::Name) || Fn->File != Known.In.Fn->File ||
      !Fn->Outer->isTopLevel() || Fn->Owner || Fn->has(ir::flag::Damaged) ||
      Known.foreignArrays())
    return false;
  unsigned Depth = 0;
  for (const Host *Active = this; Active; Active = Active->Caller)
    if (Active->Known.In.Fn == Fn || ++Depth > 3)
      return false;
  Scope In{Known.In.P, Fn};
  if (In.isCompiled() != Known.Compiled ||
      Fn->decorators().childCount() != (Known.Compiled ? 1 : 0))
    return false;
  Host Inner({In, Known.Compiled, Known.Gradients}, Source, {Fn->body()},
             ClassOf, this);
  Variant With = *Out;
  std::string Text = Inner.rewrite(With);
  if (With.Blockers.size() > Out->Blockers.size() ||
      With.Launches == Out->Launches)
    return false;
  With.Launches = inRegion(N) ? With.Launches : Out->Launches;
  With.Helpers[nameFor(*Fn)] = Text;
  *Out = std::move(With);
  Launched = true;
  uint32_t Open = Source.find('(', N[0].range().End);
  Into.push_back({{N[0].range().Begin, Open + 1},
                  nameFor(*Fn) + "(" + Gpu + (N[1] ? ", " : "")});
  for (Node Given : N.children().drop(1))
    expression(Given, Use::Named, Into);
  return true;
}

} // namespace seamscan::prototype

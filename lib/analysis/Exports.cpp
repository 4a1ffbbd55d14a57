// The bindings through which Python reaches C++: pybind11, nanobind and
// TORCH_LIBRARY all spell them as calls of `def` or `impl`.

#include "lib/analysis/Program.h"

namespace seamscan::analysis {
namespace {

using ir::Kind;
using ir::Node;

/// m.def("ns::name(Tensor a) -> Tensor", ...), also through a naming macro.
std::string_view exportedName(Node Argument) {
  if (Argument.is(Kind::Call))
    Argument = Argument[1];
  if (!Argument.is(Kind::String))
    return {};
  std::string_view Name =
      Argument.name().substr(0, Argument.name().find_first_of("(."));
  return lastPart(Name);
}

/// &f, f, TORCH_FN(f), a cast of one of these, or a lambda that calls f.
const Function *targetOf(const Program &P, const Function &From,
                         Node Argument) {
  const Function *Best = nullptr;
  for (Node N : Argument.subtree())
    if (N.is(Kind::Name) && !P.library().find(N.name()))
      for (const Function *F : P.overloads(From, N.name(), 0))
        if (!Best || F->Def.size() > Best->Def.size())
          Best = F;
  return Best;
}

/// `BIND(f);` after `#define BIND(name) m.def(#name, &name)`.
bool bindsByName(const Program &P, const Function &From, Node Call) {
  if (!Call.is(Kind::Call) || !Call[0].is(Kind::Name) ||
      !Call[1].is(Kind::Name) || Call[2])
    return false;
  return llvm::any_of(
      P.overloads(From, Call[0].name(), 1), [](const Function *Macro) {
        return Macro->has(ir::flag::Macro) &&
               llvm::any_of(Macro->body().subtree(), [](Node N) {
                 return N.is(Kind::Call) && N[0].is(Kind::Attribute) &&
                        N[0].name() == "def";
               });
      });
}

/// py::class_<T>(m, "Name")
bool declaresClass(Node Call) {
  return Call.is(Kind::Call) && Call[0].is(Kind::Name) &&
         lastPart(Call[0].name()) == "class_" && Call[2].is(Kind::String);
}

} // namespace

void Program::readExports(const Function &Body,
                          llvm::StringMap<std::vector<Export>> &Into) const {
  std::string_view Module = Body.has(ir::flag::Macro) && Body.parameters()[0]
                                ? Body.parameters()[0].name()
                                : "";
  if (Module.find_first_of("abcdefghijklmnopqrstuvwxyz") ==
      std::string_view::npos)
    Module = {};
  // static auto registry = torch::RegisterOperators().op("ns::f", &f);
  llvm::SmallVector<Node, 4> Regions;
  if (!Body.isTopLevel())
    Regions.push_back(Body.body());
  else
    llvm::copy_if(
        Body.body().children(), std::back_inserter(Regions),
        [](Node N) { return N.is(Kind::Declare) && N[1].is(Kind::Call); });
  auto Read = [&](Node N) {
    if (declaresClass(N))
      Into[N[2].name()].push_back(
          {.Module = Module, .IsClass = true, .Site = N});
    if (Body.has(ir::flag::Macro) && bindsByName(*this, Body, N))
      Into[lastPart(N[1].name())].push_back(
          {.Module = Module,
           .Target = targetOf(*this, Body, N[1]),
           .Site = N[1]});
    if (!N.is(Kind::Call) || !N[0].is(Kind::Attribute) || !N[2])
      return;
    std::string_view Verb = N[0].name(), Name = exportedName(N[1]);
    if (Name.empty() || (Verb != "def" && Verb != "impl" &&
                         Verb != "def_static" && Verb != "op"))
      return;
    Node Head = N;
    while (Head.is(Kind::Call) && Head[0].is(Kind::Attribute))
      Head = Head[0][0];
    Into[Name].push_back({.Module = Module,
                          .Owner = declaresClass(Head) ? Head[2].name() : "",
                          .Target = targetOf(*this, Body, N[2]),
                          .Site = N[1]});
  };
  for (Node Region : Regions)
    llvm::for_each(Region.subtree(), Read);
}

llvm::ArrayRef<Export> Program::exports(std::string_view Name) const {
  const auto &All = Exports.get([&](auto &Into) {
    for (const Function &F : Functions)
      if (!F.isPython())
        readExports(F, Into);
  });
  auto Found = All.find(Name);
  return Found == All.end() ? llvm::ArrayRef<Export>()
                            : llvm::ArrayRef(Found->second);
}

const Function *Program::exportedFunction(std::string_view Name) const {
  for (const Export &E : exports(Name))
    if (E.Target && E.Owner.empty())
      return E.Target;
  return nullptr;
}

} // namespace seamscan::analysis

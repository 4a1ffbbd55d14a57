// Indexing of definitions, and the parts of name resolution that Python and C++
// share.

#include "lib/analysis/Program.h"

#include "llvm/ADT/STLExtras.h"

namespace seamscan::analysis {

using ir::Kind;
using ir::Node;

namespace {

/// Imports and base classes can form cycles.
constexpr unsigned MaxHops = 12;

bool isPlaceholder(Node Definition) {
  if (Definition.is(Kind::Assign))
    return Definition[1].is(Kind::Constant);
  return Definition.is(Kind::Declare) && !Definition[0] &&
         Definition[1].is(Kind::Constant);
}

/// Bindings, while they are gathered.
struct OpenBindings {
  llvm::SmallDenseMap<llvm::StringRef, Binding, 32> Names;
  std::vector<std::string_view> Opened;
};

/// The first definition stands, since later ones are mostly fallbacks:
///   try: import cupy as xp
///   except ImportError: xp = None
void bind(OpenBindings &Into, std::string_view Name, Node Definition,
          const Function &Scope) {
  Binding &B = Into.Names[Name];
  // A later function replaces its `@overload` stubs, but `@x.setter` only adds
  // to the property `x`.
  auto Extends = [&](Node Decorator) {
    return Decorator.is(Kind::Attribute) && Decorator[0].name() == Name;
  };
  bool Redefines = B.Definition.is(Kind::Function) &&
                   Definition.is(Kind::Function) &&
                   Definition[3].size() > B.Definition[3].size() &&
                   llvm::none_of(Definition[2].children(), Extends);
  if (B.Count++ == 0 || Redefines || isPlaceholder(B.Definition)) {
    B.Definition = Definition;
    B.Scope = &Scope;
  }
}

void bindTargets(OpenBindings &Into, Node Target, Node Statement,
                 const Function &Scope) {
  if (Target.is(Kind::Name)) {
    bind(Into, Target.name(), Statement, Scope);
    if (Binding &B = Into.Names[Target.name()]; B.Definition == Statement)
      B.IsFirstTarget = Target == Statement[0] || Target == Statement[0][0];
  } else if (Target.is(Kind::Tuple) || Target.is(Kind::List))
    for (Node Part : Target.children())
      bindTargets(Into, Part, Statement, Scope);
}

void bindAll(OpenBindings &Into, Node Body, const Function &Scope) {
  forEachOwnNode(Body, [&](Node N) {
    switch (N.kind()) {
    case Kind::Import:
      if (N.name() == "*")
        return Into.Opened.push_back(N[0].name());
      [[fallthrough]];
    case Kind::Function:
    case Kind::Class:
    case Kind::Declare:
    case Kind::Alias:
      return bind(Into, lastPart(N.name()), N, Scope);
    case Kind::Assign:
    case Kind::ForEach:
      return bindTargets(Into, N[0], N, Scope);
    default:
      return;
    }
  });
}

Bindings finish(OpenBindings &Open) {
  Bindings Done{{Open.Names.begin(), Open.Names.end()}, std::move(Open.Opened)};
  llvm::sort(Done.Names, llvm::less_first());
  return Done;
}

} // namespace

const Binding *Bindings::find(llvm::StringRef Name) const {
  auto At = llvm::partition_point(
      Names, [&](const auto &Entry) { return Entry.first < Name; });
  return At != Names.end() && At->first == Name ? &At->second : nullptr;
}

std::string_view lastPart(std::string_view Name) {
  size_t At = Name.find_last_of(":.");
  return At == std::string_view::npos ? Name : Name.substr(At + 1);
}

unsigned sharedFolders(std::string_view A, std::string_view B) {
  unsigned Count = 0;
  for (size_t I = 0; I < A.size() && I < B.size() && A[I] == B[I]; ++I)
    Count += A[I] == '/' ? 1 : 0;
  return Count;
}

std::string_view Function::shortName() const {
  return isTopLevel() ? "<module>" : lastPart(Def.name());
}

std::string Function::name() const {
  std::string Name(shortName());
  if (Owner)
    Name = std::string(lastPart(Owner->Def.name())) +
           (isPython() ? "." : "::") + Name;
  if (Outer && !Outer->isTopLevel())
    Name = Outer->name() + (isPython() ? "." : "::") + Name;
  return Name;
}

Program::Program(std::vector<const ir::Module *> Modules, const Library &Known)
    : Known(Known) {
  llvm::sort(Modules, [](const ir::Module *A, const ir::Module *B) {
    return A->Path < B->Path;
  });
  for (const ir::Module *M : Modules) {
    if (M->Nodes.empty())
      continue;
    Unit &File = Units.emplace_back();
    File.IR = M;
    File.Id = Units.size() - 1;
    UnitsByPath[M->Path] = &File;
    Function &Top = Functions.emplace_back();
    Top.File = &File;
    Top.Def = M->root();
    Top.Id = Functions.size() - 1;
    File.Functions.push_back(&Top);
    index(File, M->root(), &Top, nullptr);
    if (Top.isPython())
      indexPythonPath(File);
  }
  adoptMethods();
}

void Program::index(Unit &File, Node Within, const Function *Outer,
                    Class *Owner) {
  bool IsPython = Outer->isPython();
  bool IsGlobal = !IsPython && Outer->isTopLevel() && !Owner;
  if (IsGlobal)
    for (Node N : Within.children())
      if (N.is(Kind::Declare) || N.is(Kind::Alias))
        CxxGlobals[lastPart(N.name())].push_back({N, Outer, 1});

  forEachOwnNode(Within, [&](Node N) {
    if (N.is(Kind::Class)) {
      Class &C = Classes.emplace_back();
      C.Def = N;
      C.Outer = Outer;
      ClassesByNode[N.key()] = &C;
      if (!IsPython && N[2].size() > 1)
        CxxClasses[lastPart(N.name())].push_back(&C);
      if (N[2])
        index(File, N[2], Outer, &C);
    }
    if (!N.is(Kind::Function) || N.symbol() == 0 || !N[3])
      return;
    Function &F = Functions.emplace_back();
    F.File = &File;
    F.Def = N;
    F.Outer = Outer;
    F.Owner = Owner;
    F.Id = Functions.size() - 1;
    File.Functions.push_back(&F);
    FunctionsByNode[N.key()] = &F;
    if (Owner)
      Owner->Methods.push_back(&F);
    if (!IsPython) {
      CxxFunctions[F.shortName()].push_back(&F);
    } else if (Owner) {
      auto &[First, Second] = PythonMethods[N.name()];
      if (!Second)
        (First ? Second : First) = &F;
    }
    index(File, N[3], &F, nullptr);
  });
}

const Unit *Program::unit(std::string_view Path) const {
  const Unit *File = UnitsByPath.lookup(Path);
  if (File)
    File->noteRead();
  return File;
}

const Bindings &Program::bindings(const Function &Scope) const {
  Scope.File->noteRead();
  return Scope.Scope.get([&](Bindings &Done) {
    OpenBindings Into;
    for (Node Parameter : Scope.parameters().children())
      Into.Names[Parameter.name()] = {Parameter, &Scope, 2};
    bindAll(Into, Scope.body(), Scope);
    // A function that declares a name `global` as a rule binds it again.
    if (Scope.isTopLevel() && Scope.isPython())
      for (Node N : Scope.body().subtree())
        if (auto Bound = N.is(Kind::Global) ? Into.Names.find(N.name())
                                            : Into.Names.end();
            Bound != Into.Names.end())
          ++Bound->second.Count;
    Done = finish(Into);
  });
}

const Bindings &Program::bindings(const Class &Of) const {
  Of.Outer->File->noteRead();
  return Of.Members.get([&](Bindings &Done) {
    OpenBindings Into;
    if (Of.Def[2])
      bindAll(Into, Of.Def[2], *Of.Outer);
    for (const Function *Method : Of.Methods) {
      Node Self = Method->parameters()[0];
      if (!Method->isPython() || !Self)
        continue;
      forEachOwnNode(Method->body(), [&](Node N) {
        if (N.is(Kind::Assign) && N[0].is(Kind::Attribute) &&
            N[0][0].is(Kind::Name) && N[0][0].symbol() == Self.symbol())
          bind(Into, N[0].name(), N, *Method);
      });
    }
    Done = finish(Into);
  });
}

Referent Program::follow(const Binding &B, unsigned Depth) const {
  using enum Referent::Kind;
  if (B.Definition.is(Kind::Import))
    return resolveImport(*B.Scope->File, B.Definition[0].name(), Depth + 1);
  if (const auto *F = functionAt(B.Definition))
    return {.Is = Function, .Fn = F};
  if (const auto *C = classAt(B.Definition))
    return {.Is = Class, .Cls = C};
  if (B.Definition.is(Kind::Function))
    return {}; // A prototype.
  return {.Is = Variable, .Bound = B};
}

Referent Program::resolve(const Function &From, std::string_view Name) const {
  return From.isPython() ? resolvePython(From, Name) : resolveCxx(From, Name);
}

Referent Program::resolve(const Function &From, Node Expression) const {
  return resolve(From, Expression, 0);
}

Referent Program::resolve(const Function &From, Node Expression,
                          unsigned Depth) const {
  if (Expression.is(Kind::Name) || Expression.is(Kind::Type))
    return resolve(From, Expression.name());
  if (!Expression.is(Kind::Attribute) && !Expression.is(Kind::Index))
    return {};
  Referent Of = resolve(From, Expression[0], Depth);
  if (Expression.is(Kind::Index))
    return Of;
  return Of.Cls ? member(*Of.Cls, Expression.name(), Depth)
                : member(Of, Expression.name());
}

Referent Program::member(const Referent &Of, std::string_view Name) const {
  const Unit *File =
      Of.Is == Referent::Kind::Module ? pythonModule(Of.Name) : nullptr;
  if (!File)
    return member(Of, Name, 0);
  return File->Members.get(Name, [&](Referent &R) { R = member(Of, Name, 0); });
}

Referent Program::member(const Class &Of, std::string_view Name) const {
  return member(Of, Name, 0);
}

Referent Program::member(const Class &Of, std::string_view Name,
                         unsigned Depth) const {
  const Bindings &Own = bindings(Of);
  if (const Binding *Found = Own.find(Name))
    return follow(*Found, Depth);
  if (Depth < MaxHops)
    for (Node Base : Of.Def[0].children())
      // `class A(A.B)` leads back here.
      if (const Class *Parent = resolve(*Of.Outer, Base, Depth + 4).Cls;
          Parent && Parent != &Of)
        if (Referent Inherited = member(*Parent, Name, Depth + 2))
          return Inherited;
  return {};
}

const Entry *Program::externalBase(const Class &Of) const {
  const Class *At = &Of;
  for (unsigned Hop = 0; At && Hop < MaxHops; ++Hop) {
    const Class *Next = nullptr;
    for (Node Base : At->Def[0].children()) {
      Referent R = resolve(*At->Outer, Base);
      if (R.Is == Referent::Kind::External)
        if (const Entry *Meaning = Known.find(R.Name))
          return Meaning;
      Next = Next ? Next : R.Cls;
    }
    At = Next;
  }
  return nullptr;
}

const Entry *Program::declaredMeaning(const Unit &File,
                                      std::string_view Name) const {
  if (File.IR->Lang != ir::Language::Python)
    return Known.findOwn(Name);
  llvm::StringRef Path = llvm::StringRef(File.path()).rsplit('.').first;
  Path.consume_back("/__init__");
  std::string Qualified = Path.str() + "." + std::string(Name);
  llvm::replace(Qualified, '/', '.');
  return Known.findOwn(Qualified);
}

Referent Program::lookUpIn(const Function &Scope, std::string_view Name,
                           unsigned Depth) const {
  if (Depth > MaxHops)
    return {};
  const Bindings &Own = bindings(Scope);
  if (const Binding *Found = Own.find(Name))
    return follow(*Found, Depth);
  // An entry such as `scipy.*` does not say that the package has the name.
  Referent Guess;
  for (std::string_view Target : Own.Opened) {
    Referent Opened = resolveImport(*Scope.File, Target, Depth + 3);
    Referent Found = Opened.Cls ? Referent() : member(Opened, Name, Depth + 3);
    if (Found && (Found.Is != Referent::Kind::External ||
                  Known.lists(Found.Name) || Known.covers(Found.Name)))
      return Found;
    if (Found && !Guess && Known.find(Found.Name) &&
        !Known.lists("builtins." + std::string(Name)))
      Guess = std::move(Found);
  }
  return Guess;
}

llvm::ArrayRef<const Function *>
Program::mentions(std::string_view Name) const {
  const auto &Index = Mentions.get([&](auto &Into) {
    for (const Function &F : Functions)
      if (!F.isTopLevel())
        Into[F.Owner && F.shortName() == "__init__" ? F.Owner->Def.name()
                                                    : F.shortName()];
    for (const Unit &File : Units) {
      // One look-up for each of the file's symbols, not for each node.
      const ir::Module &M = *File.IR;
      std::vector<std::vector<const Function *> *> Lists(M.TextStarts.size());
      for (ir::Symbol S = 1; S + 1 < M.TextStarts.size(); ++S)
        if (auto Found = Into.find(lastPart(M.text(S))); Found != Into.end())
          Lists[S] = &Found->second;
      for (const Function *F : File.Functions)
        forEachOwnNode(F->body(), [&](Node N) {
          auto *List = N.is(Kind::Name) || N.is(Kind::Attribute)
                           ? Lists[N.symbol()]
                           : nullptr;
          if (List && (List->empty() || List->back() != F))
            List->push_back(F);
        });
    }
  });
  Reads::note(Premise::named(Premise::Kind::Mention, Name));
  auto Found = Index.find(Name);
  if (Found == Index.end())
    return {};
  for (const Function *F : Found->second)
    F->File->noteRead();
  return Found->second;
}

std::vector<Premise> Program::upsetBy(const Unit &File) {
  using enum Premise::Kind;
  std::vector<Premise> Upset{{Unit, File.Id}};
  for (const Function *F : File.Functions)
    if (F->Owner)
      Upset.push_back(Premise::named(Method, F->Def.name()));
  for (Node N : File.IR->root().subtree())
    if (N.is(Kind::Name) || N.is(Kind::Attribute))
      Upset.push_back(Premise::named(Mention, lastPart(N.name())));
  return Upset;
}

} // namespace seamscan::analysis

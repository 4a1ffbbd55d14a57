// C++ names across files. Which files are built together is not known, so a
// name means its nearest visible definition, and a tie between distant folders
// stays unresolved.

#include "lib/analysis/Program.h"

#include "llvm/ADT/STLExtras.h"

namespace seamscan::analysis {
namespace {

using ir::Kind;
using ir::Node;
using llvm::StringRef;

bool isSourceFile(StringRef Path) {
  StringRef Extension = Path.rsplit('.').second;
  return Extension == "c" || Extension == "cc" || Extension == "cpp" ||
         Extension == "cxx" || Extension == "cu";
}

bool endsWithName(StringRef Long, StringRef Short) {
  return Long.consume_back(Short) && (Long.empty() || Long.ends_with("::"));
}

/// Either may lack namespaces that the other has.
bool namesAgree(StringRef A, StringRef B) {
  A.consume_front("::");
  return endsWithName(A, B) || endsWithName(B, A);
}

bool includes(const Unit &From, const Unit &Other) {
  // `a.h` stands for `a.cpp` too, which defines what it declares.
  StringRef Stem = StringRef(Other.path()).rsplit('.').first;
  Stem = Stem.substr(Stem.rfind('/') + 1);
  for (Node N : From.IR->root().children())
    if (N.is(Kind::Import) && N.name() == "#") {
      StringRef Included = StringRef(N[0].name()).rsplit('.').first;
      if (Included.substr(Included.rfind('/') + 1) == Stem)
        return true;
    }
  return false;
}

/// Larger is nearer.
unsigned nearness(const Unit &From, const Unit &Other) {
  if (&From == &Other)
    return ~0U;
  return 2 * sharedFolders(From.path(), Other.path()) +
         (includes(From, Other) ? 3 : 0);
}

template <typename Range, typename UnitOf>
auto nearest(const Unit &From, const Range &Candidates, UnitOf Where) {
  llvm::SmallVector<typename Range::value_type, 4> Best;
  unsigned BestRank = 0;
  for (const auto &Candidate : Candidates) {
    unsigned Rank =
        Candidates.size() == 1 ? 0 : nearness(From, *Where(Candidate));
    if (Rank > BestRank)
      Best.clear();
    if (Rank >= BestRank) {
      BestRank = Rank;
      Best.push_back(Candidate);
    }
  }
  if (!Best.empty()) {
    const std::string &First = Where(Best.front())->path();
    const std::string &Last = Where(Best.back())->path();
    if (sharedFolders(First, Last) < sharedFolders(First, First) &&
        !includes(From, *Where(Best.front())))
      Best.clear();
  }
  return Best;
}

/// Defaults may stand on a prototype, so fewer arguments can still fit.
bool accepts(const Function &F, unsigned Arguments) {
  Node Last = F.parameters().lastChild();
  return Arguments <= F.parameters().childCount() ||
         (Last && Last.has(ir::flag::Variadic));
}

} // namespace

void Program::adoptMethods() {
  for (Function &F : Functions) {
    if (F.isPython() || F.Owner || !F.has(ir::flag::Method))
      continue;
    const Class *Owner =
        cxxClass(*F.File, StringRef(F.Def.name()).rsplit("::").first);
    F.Owner = Owner;
  }
}

const Class *Program::cxxClass(const Unit &From, std::string_view Name) const {
  auto Found = CxxClasses.find(lastPart(Name));
  if (Found == CxxClasses.end())
    return nullptr;
  llvm::SmallVector<const Class *, 4> Fitting;
  for (const Class *C : Found->second)
    if (namesAgree(Name, C->Def.name()))
      Fitting.push_back(C);
  auto Best =
      nearest(From, Fitting, [](const Class *C) { return C->Outer->File; });
  return Best.empty() ? nullptr : Best.front();
}

Referent Program::resolveCxx(const Function &From,
                             std::string_view Name) const {
  using enum Referent::Kind;
  if (auto Found = CxxGlobals.find(lastPart(Name));
      Found != CxxGlobals.end() && !Name.starts_with("std::")) {
    llvm::SmallVector<Binding, 4> Visible;
    for (const Binding &B : Found->second)
      if (B.Scope->File == From.File || !isSourceFile(B.Scope->File->path()))
        Visible.push_back(B);
    auto Best = nearest(*From.File, Visible,
                        [](const Binding &B) { return B.Scope->File; });
    if (!Best.empty())
      return {.Is = Variable, .Bound = Best.front()};
  }
  if (!Known.find(Name))
    if (const auto *C = cxxClass(*From.File, Name))
      return {.Is = Class, .Cls = C};

  // using namespace std;   using Eigen::MatrixXd;   namespace F = a::b;
  if (!Known.find(Name)) {
    auto [First, Rest] = StringRef(Name).split("::");
    for (const analysis::Function *Scope = &From; Scope; Scope = Scope->Outer) {
      const Bindings &Own = bindings(*Scope);
      const Binding *Bound = Own.find(First);
      if (Node Using = Bound ? Bound->Definition : Node();
          Using.is(Kind::Import))
        return {.Is = External,
                .Name = std::string(Using[0].name()) +
                        (Rest.empty() ? "" : "::") + Rest.str()};
      for (std::string_view Opened : Own.Opened)
        if (std::string Full = std::string(Opened) + "::" + std::string(Name);
            Known.find(Full))
          return {.Is = External, .Name = std::move(Full)};
    }
  }
  return {.Is = External, .Name = std::string(Name)};
}

llvm::SmallVector<const Function *, 4>
Program::overloads(const Function &From, std::string_view Name,
                   unsigned Arguments, bool IsMethodCall,
                   const Class *Receiver) const {
  auto Found = CxxFunctions.find(lastPart(Name));
  if (Found == CxxFunctions.end())
    return {};

  llvm::SmallVector<const Class *, 4> Lineage;
  if (const Class *Start = IsMethodCall ? Receiver : From.Owner)
    Lineage.push_back(Start);
  for (size_t I = 0; I < Lineage.size() && I < 8; ++I)
    for (Node Base : Lineage[I]->Def[0].children())
      if (const Class *Parent = cxxClass(*Lineage[I]->Outer->File, Base.name()))
        Lineage.push_back(Parent);

  bool IsQualified = Name.find("::") != std::string_view::npos;
  llvm::SmallVector<const Function *, 4> Fitting;
  bool AnyExact = false, AnyMember = false;
  for (const Function *F : Found->second) {
    bool IsPrivate = (F->has(ir::flag::Static) || F->has(ir::flag::Macro)) &&
                     !F->Owner && isSourceFile(F->File->path());
    bool IsMember = llvm::is_contained(Lineage, F->Owner);
    bool Reachable = IsMethodCall ? (Receiver ? IsMember : F->Owner != nullptr)
                                  : !F->Owner || IsMember || IsQualified;
    if (!Reachable || (IsPrivate && F->File != From.File) ||
        !accepts(*F, Arguments) || !namesAgree(Name, F->Def.name()) ||
        (Name.starts_with("std::") && F->Def.name() != Name))
      continue;
    Fitting.push_back(F);
    AnyMember |= IsMember;
  }
  if (AnyMember && !IsQualified)
    llvm::erase_if(Fitting, [](const Function *F) { return !F->Owner; });
  auto IsExact = [&](const Function *F) {
    return F->parameters().childCount() == Arguments;
  };
  AnyExact = llvm::any_of(Fitting, IsExact);
  if (AnyExact)
    llvm::erase_if(Fitting, [&](const Function *F) { return !IsExact(F); });
  // With no receiver type, only a name that one class alone defines is safe.
  if (IsMethodCall && !Receiver &&
      llvm::any_of(Fitting, [&](const Function *F) {
        return F->Owner != Fitting.front()->Owner;
      }))
    return {};

  auto Best =
      nearest(*From.File, Fitting, [](const Function *F) { return F->File; });
  llvm::sort(Best, [](const Function *A, const Function *B) {
    return std::pair(B->Def.size(), A->Id) < std::pair(A->Def.size(), B->Id);
  });
  return Best;
}

} // namespace seamscan::analysis

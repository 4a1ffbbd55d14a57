// Python's scopes and imports. The scanned project's `sys.path` is not known,
// so an absolute import means the nearest module that could have that name.

#include "lib/analysis/Program.h"

#include "llvm/ADT/STLExtras.h"

#include <limits>

namespace seamscan::analysis {
namespace {

using llvm::StringRef;

StringRef folderOf(StringRef Path) {
  size_t At = Path.rfind('/');
  return At == StringRef::npos ? StringRef() : Path.take_front(At);
}

StringRef fileOf(StringRef Path) { return Path.substr(Path.rfind('/') + 1); }

std::string join(StringRef Folder, StringRef Name) {
  std::string Path;
  Path.reserve(Folder.size() + 1 + Name.size());
  return std::move(
      Path.append(Folder).append(Folder.empty() ? "" : "/").append(Name));
}

} // namespace

void Program::indexPythonPath(const Unit &File) {
  StringRef Path = File.path();
  if (!Path.consume_back(".py"))
    return;
  // A package hides a file of its name.
  PythonModules.try_emplace(Path, &File);
  if (fileOf(Path) == "__init__")
    PythonModules[folderOf(Path)] = &File;
  for (; !Path.empty(); Path = folderOf(Path)) {
    auto &Known = PythonPaths[fileOf(Path)];
    // Units are ordered by path, so a folder seen before was seen last.
    if (!Known.empty() && Known.back() == Path)
      return;
    Known.push_back(Path);
  }
}

bool Program::isPythonPackage(std::string_view Folder) const {
  const Unit *File = pythonModule(Folder);
  return File && fileOf(File->path()) == "__init__.py";
}

const Function *Program::uniqueMethod(std::string_view Name) const {
  auto [First, Second] = PythonMethods.lookup(Name);
  if (First)
    First->File->noteRead();
  if (Second)
    Second->File->noteRead();
  else
    Reads::note(Premise::named(Premise::Kind::Method, Name));
  return Second ? nullptr : First;
}

const Function *Program::firstMethod(std::string_view Name) const {
  uniqueMethod(Name); // Notes the definitions that are read.
  Reads::note(Premise::named(Premise::Kind::Method, Name));
  return PythonMethods.lookup(Name).first;
}

Referent Program::resolvePython(const Function &From,
                                std::string_view Name) const {
  const Function *Scope = &From;
  for (; !Scope->isTopLevel(); Scope = Scope->Outer)
    if (Referent Found = lookUpIn(*Scope, Name, 0))
      return Found;
  return From.File->Globals.get(Name, [&](Referent &Found) {
    Found = lookUpIn(*Scope, Name, 0);
    if (std::string Builtin = "builtins." + std::string(Name);
        !Found && Known.find(Builtin))
      Found = {.Is = Referent::Kind::External, .Name = std::move(Builtin)};
  });
}

Referent Program::resolveImport(const Unit &From,
                                std::string_view Target) const {
  return resolveImport(From, Target, 0);
}

Referent Program::resolveImport(const Unit &From, std::string_view Target,
                                unsigned Depth) const {
  if (From.IR->Lang != ir::Language::Python)
    return {.Is = Referent::Kind::External, .Name = std::string(Target)};

  StringRef Rest = Target;
  StringRef Folder = folderOf(From.path());
  Referent At{.Is = Referent::Kind::Module};
  if (Rest.consume_front(".")) {
    while (Rest.consume_front("."))
      Folder = folderOf(Folder);
    At.Name = Folder;
  } else {
    auto [First, Others] = Rest.split('.');
    auto Candidates = PythonPaths.find(First);
    int Best = -1;
    // A framework's own source says less about its calls than the library does.
    if (Candidates != PythonPaths.end() && !Known.isFramework(First))
      for (StringRef Path : Candidates->second) {
        bool InPackage = isPythonPackage(folderOf(Path));
        // A project's `random.py` or `io/` does not hide the standard one.
        if (Known.covers(First) && (InPackage || !pythonModule(Path)))
          continue;
        int Rank = 4 * static_cast<int>(sharedFolders(Path, From.path())) +
                   (InPackage ? 0 : 2) + (pythonModule(Path) ? 1 : 0);
        // The importer's own top package, over any namesake inside it.
        if (!InPackage && isPythonPackage(Path) &&
            StringRef(From.path()).starts_with(join(Path, "")))
          Rank = std::numeric_limits<int>::max();
        bool Visible =
            !InPackage ||
            StringRef(From.path()).starts_with(join(folderOf(Path), "")) ||
            Candidates->second.size() == 1;
        if (Visible && Rank > Best && From.path() != Path.str() + ".py") {
          Best = Rank;
          At.Name = Path;
        }
      }
    if (Best < 0)
      return {.Is = Referent::Kind::External, .Name = std::string(Target)};
    Rest = Others;
  }
  while (!Rest.empty() && At) {
    // Nothing can be imported from a class.
    if (At.Cls)
      return {};
    auto [Part, Others] = Rest.split('.');
    // In `from .nms import nms` the first is the module, whatever the package
    // binds to that name.
    std::string Inner = join(At.Name, Part);
    if (At.Is == Referent::Kind::Module && !Others.empty() &&
        pythonModule(Inner))
      At.Name = std::move(Inner);
    else
      // The first hop is remembered. Later ones may lead back to it.
      At = Depth <= 1 ? member(At, Part) : member(At, Part, Depth);
    Rest = Others;
  }
  return At;
}

Referent Program::member(const Referent &Of, std::string_view Name,
                         unsigned Depth) const {
  if (Of.Is == Referent::Kind::Class)
    return member(*Of.Cls, Name, Depth);
  if (Of.Is == Referent::Kind::External)
    return {.Is = Referent::Kind::External,
            .Name = Of.Name + "." + std::string(Name)};
  if (Of.Is != Referent::Kind::Module)
    return {};

  std::string Inner = join(Of.Name, Name);
  auto Paths = PythonPaths.find(Name);
  bool HasSubmodule =
      Paths != PythonPaths.end() && llvm::is_contained(Paths->second, Inner);
  if (const Unit *File = pythonModule(Of.Name)) {
    Referent Found = lookUpIn(*File->Functions.front(), Name, Depth + 1);
    if (Found && (!HasSubmodule || Found.Is != Referent::Kind::External))
      return Found;
  }
  if (HasSubmodule)
    return {.Is = Referent::Kind::Module, .Name = std::move(Inner)};
  // Not in the checkout: most often a compiled extension.
  return {.Is = Referent::Kind::External,
          .Name = "<project>." + std::string(Name)};
}

} // namespace seamscan::analysis

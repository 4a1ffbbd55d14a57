#include "gates/profile/Locate.h"

#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace seamscan::gates {
namespace {

/// cProfile places a decorated function at its first decorator.
constexpr uint32_t MaxDecoratorLines = 12;

StringRef after(StringRef Text, StringRef Separators) {
  return Text.substr(Text.find_last_of(Separators) + 1);
}

/// Whether Whole is Tail, or ends in Separator and Tail.
bool endsWithParts(StringRef Whole, StringRef Tail, char Separator) {
  return Whole.consume_back(Tail) &&
         (Whole.empty() || Whole.back() == Separator);
}

/// `a/b/__init__.py` as `a.b`, `a/b.py` as `a.b`, and `A::f` as `A.f`.
std::string dotted(StringRef Text, bool IsPath = false) {
  if (IsPath && !Text.consume_back("/__init__.py"))
    Text = Text.rsplit('.').first;
  std::string Parts;
  for (char C : Text)
    if (C != '/' && C != ':' && C != '\\')
      Parts += C;
    else if (!Parts.ends_with('.'))
      Parts += '.';
  return Parts;
}

/// What follows `site-packages/` or `dist-packages/` in File, or nothing.
StringRef installedPath(StringRef File) {
  size_t At = File.rfind("-packages/");
  return At == StringRef::npos ? "" : File.substr(At + strlen("-packages/"));
}

size_t commonParts(StringRef A, StringRef B) {
  size_t Count = 0;
  for (; !A.empty() && !B.empty() && after(A, "/") == after(B, "/"); ++Count) {
    A = A.drop_back(after(A, "/").size()).rtrim('/');
    B = B.drop_back(after(B, "/").size()).rtrim('/');
  }
  return Count;
}

/// `void ns::Grid<float>::step(int) [clone ._omp_fn.0]` as `ns.Grid.step`. The
/// time of a lambda or of an OpenMP region is its enclosing function's.
std::string nativeName(StringRef Symbol) {
  Symbol = Symbol.rsplit('`').second.empty() ? Symbol : after(Symbol, "`");
  std::string Name;
  int Depth = 0;
  while (!Symbol.empty()) {
    if (Symbol.consume_front("(anonymous namespace)::"))
      continue;
    char C = Symbol.front();
    Symbol = Symbol.drop_front();
    if (C == '<' || C == '>')
      Depth += C == '<' ? 1 : -1;
    else if (Depth > 0)
      continue;
    else if (StringRef("([{.+$").contains(C))
      break;
    else
      Name += C;
  }
  return dotted(after(StringRef(Name).rtrim(" :"), " *&"));
}

/// Overloads cannot be told apart by name, and each is given the whole cost.
Located unique(std::vector<const FunctionPlace *> Found) {
  for (const FunctionPlace *F : Found)
    if (F->Name != Found[0]->Name || F->Where.Path != Found[0]->Where.Path)
      return {.Ambiguous = true};
  return {std::move(Found)};
}

} // namespace

StringRef installedPackage(StringRef File) {
  StringRef Inside = installedPath(File);
  return Inside.empty()
             ? ""
             : File.drop_back(Inside.size() - Inside.split('/').first.size());
}

Locator::Locator(std::string_view Root,
                 std::span<const FunctionPlace> Functions)
    : Root(std::string(Root) + "/"), Functions(Functions) {
  for (const FunctionPlace &F : Functions) {
    ByName[after(F.Name, ".:")].push_back(&F);
    std::vector<StringRef> &Paths = ByFileName[after(F.Where.Path, "/")];
    if (Paths.empty() || Paths.back() != F.Where.Path)
      Paths.push_back(F.Where.Path);
  }
}

StringRef Locator::file(StringRef Given) const {
  std::string Forward = Given.str();
  llvm::replace(Forward, '\\', '/');
  StringRef File = Forward, Installed = installedPath(File);
  auto Candidates = ByFileName.find(after(File, "/"));
  if (Candidates == ByFileName.end())
    return {};
  bool Absolute = File.starts_with('/') || File.contains(":/");
  bool Standard = File.contains("/lib/python") || File.contains("/Lib/");
  bool InRoot = File.consume_front(Root);
  while (File.consume_front("./") || File.consume_front("../"))
    ;

  StringRef Best;
  size_t BestScore = 0;
  for (StringRef Path : Candidates->second) {
    if (Path == File)
      return Path;
    // The same file name is not enough: `numpy/utils.py` is not ours.
    size_t Score = commonParts(Path, File);
    bool Fits = !Installed.empty() ? endsWithParts(Path, Installed, '/')
                : Standard         ? false
                : Absolute || InRoot
                    ? Score >= 2 || (!InRoot && endsWithParts(File, Path, '/'))
                    : Score >= 2 || endsWithParts(Path, File, '/');
    if (!Fits || Score < BestScore || Path == Best)
      continue;
    Best = Score == BestScore ? "" : Path;
    BestScore = Score;
  }
  return Best;
}

Located Locator::frame(const Frame &F) const {
  if (F.File.empty())
    return native(F.Name);
  StringRef Path = file(F.File);
  if (Path.empty())
    return {};
  std::string Name = Path.ends_with(".py") ? F.Name : nativeName(F.Name);
  auto Named = ByName.find(after(Name, "."));
  if (Named == ByName.end())
    return {};

  std::vector<const FunctionPlace *> InFile;
  const FunctionPlace *Holds = nullptr, *Follows = nullptr;
  for (const FunctionPlace *Function : Named->second) {
    const Place &At = Function->Where;
    if (At.Path != Path)
      continue;
    InFile.push_back(Function);
    if (At.Line <= F.Line && F.Line <= At.EndLine &&
        (!Holds || At.Line > Holds->Where.Line))
      Holds = Function;
    if (F.Line > 0 && At.Line > F.Line &&
        At.Line - F.Line <= MaxDecoratorLines &&
        (!Follows || At.Line < Follows->Where.Line))
      Follows = Function;
  }
  if (Holds || Follows)
    return {{Holds ? Holds : Follows}};
  if (InFile.size() > 1 && StringRef(Name).contains('.'))
    llvm::erase_if(InFile, [&](const FunctionPlace *Function) {
      return !endsWithParts(Name, dotted(Function->Name), '.');
    });
  return unique(std::move(InFile));
}

Located Locator::native(StringRef Symbol) const {
  // cProfile's `<built-in method pkg._C.knn>` is a binding, named as it likes.
  if (Symbol.starts_with('<') && Symbol != "<module>")
    return {};
  // Other Python profilers write `file.py:name` or `file.py:name:line`.
  if (auto [File, Rest] = Symbol.split(".py:"); !Rest.empty())
    return frame({Rest.split(':').first.str(), File.str() + ".py"});
  std::string Name = nativeName(Symbol);
  if (Name.starts_with("std."))
    return {};
  std::vector<const FunctionPlace *> Found = ByName.lookup(after(Name, "."));
  llvm::erase_if(Found, [&](const FunctionPlace *F) {
    return !endsWithParts(Name, dotted(F->Name), '.');
  });
  // `Grid::step` fits the method better than it fits a free `step`.
  size_t Longest = 0;
  for (const FunctionPlace *F : Found)
    Longest = std::max(Longest, F->Name.size());
  llvm::erase_if(
      Found, [&](const FunctionPlace *F) { return F->Name.size() < Longest; });
  return unique(std::move(Found));
}

Located Locator::stage(StringRef Name) const {
  Name.consume_back("()");
  Name.consume_front("./");
  auto [File, Function] = Name.split(':');
  bool HasFile = !Function.empty() && !Function.starts_with(':') &&
                 ByFileName.contains(after(File, "/"));
  std::string Wanted = dotted(HasFile ? Function : Name);

  std::vector<const FunctionPlace *> Found = ByName.lookup(after(Wanted, "."));
  llvm::erase_if(Found, [&](const FunctionPlace *F) {
    if (HasFile && !endsWithParts(F->Where.Path, File, '/'))
      return true;
    return !endsWithParts(dotted(F->Where.Path, /*IsPath=*/true) + "." +
                              dotted(F->Name),
                          Wanted, '.');
  });
  return Found.empty() ? module(Name) : unique(std::move(Found));
}

Located Locator::module(StringRef Name) const {
  Name = Name.rtrim('/');
  std::string Wanted = dotted(Name);
  Located Found;
  for (const FunctionPlace &F : Functions) {
    StringRef Path = F.Where.Path, Module;
    if (endsWithParts(Path, Name, '/') ||
        endsWithParts(dotted(Path.rsplit('.').first), Wanted, '.'))
      Module = Path;
    for (size_t End = Path.find('/'); End != StringRef::npos && Module.empty();
         End = Path.find('/', End + 1))
      if (endsWithParts(dotted(Path.take_front(End)), Wanted, '.'))
        Module = Path.take_front(End);
    if (Module.empty())
      continue;
    if (!Found.Module.empty() && Found.Module != Module)
      return {.Ambiguous = true};
    Found.Module = Module.str();
    Found.Functions.push_back(&F);
  }
  return Found;
}

} // namespace seamscan::gates

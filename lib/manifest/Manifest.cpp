#include "lib/manifest/Readers.h"

#include "lib/config/Yaml.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using llvm::StringRef;
namespace path = llvm::sys::path;

namespace seamscan::manifest {
namespace {

bool isRequirements(StringRef Path) {
  return Path.ends_with(".txt") &&
         (path::filename(Path).contains_insensitive("requirements") ||
          path::filename(path::parent_path(Path)) == "requirements");
}

bool isEnvironment(StringRef Name) {
  return Name.starts_with("environment") &&
         (Name.ends_with(".yml") || Name.ends_with(".yaml"));
}

void readRequirements(StringRef Text, Manifest &M) {
  bool Optional = !llvm::is_contained(
      {"requirements", "base", "main", "default", "runtime"},
      path::stem(M.Path).lower());
  uint32_t Number = 0;
  for (StringRef Line : llvm::split(Text, '\n'))
    addRequirement(M, Line, ++Number, Optional);
}

void readEnvironment(StringRef Text, Manifest &M) {
  llvm::Expected<yaml::Value> Root = yaml::parse(Text, M.Path);
  if (!Root) {
    M.Fault = {{M.Path}, toString(Root.takeError())};
    return;
  }
  auto Add = [&](const yaml::Value &Entry) {
    // conda writes `channel::package=version`.
    auto [Channel, Package] = StringRef(Entry.Text).split("::");
    addRequirement(M, Package.empty() ? Channel : Package, Entry.Where.Line);
  };
  if (const yaml::Value *Entries = Root->find("dependencies"))
    for (const yaml::Value &Entry : Entries->Items) {
      Add(Entry);
      if (const yaml::Value *Pip = Entry.find("pip"))
        llvm::for_each(Pip->Items, Add);
    }
}

void readSetupCfg(StringRef Text, Manifest &M) {
  std::string Section, Key;
  uint32_t Number = 0;
  for (StringRef Line : llvm::split(Text, '\n')) {
    ++Number;
    StringRef Value = Line.trim();
    if (Value.empty() || Value.starts_with('#') || Value.starts_with(';'))
      continue;
    if (Line.starts_with('[')) {
      Section = Value.trim("[] ").lower();
      continue;
    }
    // An indented line goes on with the key before it.
    if (!llvm::isSpace(Line.front())) {
      Key = Value.substr(0, Value.find_first_of("=:")).trim().lower();
      Value = Value.substr(Value.find_first_of("=:")).substr(1);
    }
    if (Section == "metadata" && Key == "name")
      M.Package = {{M.Path, Number}, "declares a Python package"};
    bool Extra = Section == "options.extras_require";
    if (Extra || (Section == "options" && Key == "install_requires"))
      addRequirement(M, Value, Number, Extra);
  }
}

/// setup.py is a program, so only what it spells out is taken: the strings in
/// the brackets after its two keywords, and the names of extension classes.
void readSetupPy(StringRef Text, Manifest &M) {
  M.Package = {{M.Path}, "declares a Python package"};
  uint32_t Number = 0;
  int Depth = 0;
  bool Extra = false;
  for (StringRef Line : llvm::split(Text, '\n')) {
    ++Number;
    Line = Line.split('#').first;
    if (!M.Compiled && Line.contains("ext_modules"))
      M.Compiled = {{M.Path, Number}, "builds extension modules"};
    if (!M.Cuda && Line.contains("CUDAExtension")) {
      M.Cuda = {{M.Path, Number}, "builds a CUDA extension"};
      M.CudaIsOptional = Text.contains("CppExtension");
    }
    for (StringRef Keyword : {"install_requires", "extras_require"})
      if (size_t At = Line.find_insensitive(Keyword);
          Depth == 0 && At != StringRef::npos) {
        StringRef Rest = Line.substr(At + Keyword.size()).ltrim("=:'\" ");
        if (!Rest.empty() && StringRef("[({").contains(Rest.front())) {
          Line = Rest.drop_front();
          Depth = 1;
          Extra = Keyword == "extras_require";
        }
      }
    while (Depth > 0 && !Line.empty()) {
      char C = Line.front();
      Line = Line.drop_front();
      if (C == '"' || C == '\'') {
        auto [Literal, Rest] = Line.split(C);
        if (!Rest.ltrim().starts_with(':'))
          addRequirement(M, Literal, Number, Extra);
        Line = Rest;
      }
      Depth += StringRef("[({").contains(C) - StringRef("])}").contains(C);
    }
  }
}

} // namespace

void addRequirement(Manifest &M, StringRef Requirement, uint32_t Line,
                    bool Optional) {
  Requirement = Requirement.trim();
  if (Requirement.contains("#egg=") && !Requirement.starts_with('#'))
    Requirement = Requirement.split("#egg=").second;
  std::string Name =
      Requirement
          .take_while([](char C) {
            return llvm::isAlnum(C) || StringRef("-_.").contains(C);
          })
          .lower();
  // Neither an option such as `-r`, nor a path or an address.
  if (Name.empty() || !llvm::isAlnum(Name.front()) ||
      Requirement.substr(Name.size()).find_first_of(":/+") == 0)
    return;
  llvm::replace(Name, '_', '-');
  llvm::replace(Name, '.', '-');
  M.Needs.push_back({Name, {M.Path, Line}, Optional});
}

bool isManifest(std::string_view Path) {
  StringRef Name = path::filename(Path);
  return Name == "pyproject.toml" || Name == "setup.cfg" ||
         Name == "setup.py" || Name == "CMakeLists.txt" ||
         isEnvironment(Name) || isRequirements(Path);
}

Manifest parse(std::string_view Text, const std::string &Path) {
  StringRef Name = path::filename(Path);
  Manifest M{.Path = Path, .IsCMake = Name == "CMakeLists.txt"};
  if (M.IsCMake)
    readCMake(Text, M);
  else if (Name == "pyproject.toml")
    readPyproject(Text, M);
  else if (Name == "setup.cfg")
    readSetupCfg(Text, M);
  else if (Name == "setup.py")
    readSetupPy(Text, M);
  else if (isEnvironment(Name))
    readEnvironment(Text, M);
  else
    readRequirements(Text, M);
  return M;
}

} // namespace seamscan::manifest

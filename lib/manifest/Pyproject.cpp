#include "lib/manifest/Readers.h"

#include "llvm/ADT/STLExtras.h"

#include <toml++/toml.h>

namespace seamscan::manifest {
namespace {

using View = toml::node_view<const toml::node>;

uint32_t lineOf(const toml::node &Node) { return Node.source().begin.line; }

/// A list of requirements, or a table of such lists.
void addLists(Manifest &M, View Node, bool Optional) {
  if (const toml::table *Groups = Node.as_table())
    for (const auto &[Name, Group] : *Groups)
      addLists(M, View(Group), Optional);
  if (const toml::array *List = Node.as_array())
    for (const toml::node &Entry : *List)
      addRequirement(M, Entry.value_or(std::string_view()), lineOf(Entry),
                     Optional);
}

void readBuildSystem(const toml::table &Root, Manifest &M) {
  Manifest Tools{.Path = M.Path};
  addLists(Tools, Root["build-system"]["requires"], false);
  for (const Dependency &Tool : Tools.Needs)
    if (llvm::is_contained({"cython", "pybind11", "nanobind", "scikit-build",
                            "scikit-build-core", "meson-python", "maturin",
                            "setuptools-rust", "cmake"},
                           Tool.Name))
      M.Compiled = {Tool.Where, "builds with `" + Tool.Name + "`"};
  if (View Modules = Root["tool"]["setuptools"]["ext-modules"])
    M.Compiled = {{M.Path, lineOf(*Modules.node())},
                  "builds extension modules"};
}

} // namespace

void readPyproject(llvm::StringRef Text, Manifest &M) {
  try {
    const toml::table Root = toml::parse(std::string_view(Text));
    View Project = Root["project"], Poetry = Root["tool"]["poetry"];
    if (View Declared = Project ? Project : Poetry)
      M.Package = {{M.Path, lineOf(*Declared.node())},
                   "declares a Python package"};
    addLists(M, Project["dependencies"], false);
    addLists(M, Project["optional-dependencies"], true);
    if (const toml::table *Needs = Poetry["dependencies"].as_table())
      for (const auto &[Name, Version] : *Needs)
        addRequirement(M, Name.str(), lineOf(Version),
                       View(Version)["optional"].value_or(false));
    readBuildSystem(Root, M);
  } catch (const toml::parse_error &Fault) {
    M.Fault = {{M.Path, Fault.source().begin.line},
               std::string(Fault.description())};
  }
}

} // namespace seamscan::manifest

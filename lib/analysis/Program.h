// The linked project: its functions and classes, and what a name means where it
// is written. Linking indexes definitions only; all else is found on demand.
// Every query is safe from several threads and independent of earlier queries.
// A query that leads into another Python file must note that in Reads, as
// `bindings` does: cached findings rest on it.

#pragma once

#include "lib/analysis/Lazy.h"
#include "lib/analysis/Library.h"
#include "lib/ir/Module.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"

#include <deque>

namespace seamscan::analysis {

struct Class;
struct Function;
struct Unit;

/// How a scope or class binds a name.
struct Binding {
  /// A Function, Class, Import, Declare, Alias or Assign.
  ir::Node Definition;
  /// The function in which Definition stands.
  const Function *Scope = nullptr;
  /// How many statements bind the name.
  unsigned Count = 0;
  /// False for all but the first name of those that an assignment unpacks to.
  bool IsFirstTarget = true;
};

struct Bindings {
  /// Sorted. A project has a scope for each function, most with few names, and
  /// hash tables for them would outweigh its IR.
  std::vector<std::pair<llvm::StringRef, Binding>> Names;
  /// The targets of `from a import *` and `using namespace a`.
  std::vector<std::string_view> Opened;

  const Binding *find(llvm::StringRef Name) const;
};

/// A named function with a body, or the top level of a file.
struct Function {
  const Unit *File = nullptr;
  /// The Function node, or the module's root.
  ir::Node Def;
  /// The enclosing function; null at the top level.
  const Function *Outer = nullptr;
  const Class *Owner = nullptr;
  /// Dense, from 0.
  unsigned Id = 0;
  Lazy<Bindings> Scope;

  bool isTopLevel() const { return Outer == nullptr; }
  bool has(uint16_t Flag) const { return !isTopLevel() && Def.has(Flag); }
  bool isPython() const { return Def.module().Lang == ir::Language::Python; }
  ir::Node body() const { return isTopLevel() ? Def : Def[3]; }
  ir::Node parameters() const { return isTopLevel() ? ir::Node() : Def[0]; }
  ir::Node decorators() const { return isTopLevel() ? ir::Node() : Def[2]; }
  /// The last part of its name.
  std::string_view shortName() const;
  /// As reports give it: `Class.method`, `outer.inner`, `Class::method`.
  std::string name() const;
};

struct Class {
  ir::Node Def;
  const Function *Outer = nullptr;
  std::vector<const Function *> Methods;
  /// Its body's names, and in Python what its methods assign to `self`.
  Lazy<Bindings> Members;
};

/// What a name refers to.
struct Referent {
  enum class Kind : uint8_t {
    None,
    /// A module or package of the project. Name is its path, without extension.
    Module,
    /// Something outside the project. Name is qualified.
    External,
    Function,
    Class,
    /// A variable, field, parameter or type alias: see Bound.
    Variable,
  };
  Kind Is = Kind::None;
  std::string Name;
  const Function *Fn = nullptr;
  const Class *Cls = nullptr;
  Binding Bound;

  explicit operator bool() const { return Is != Kind::None; }
};

struct Unit {
  const ir::Module *IR = nullptr;
  /// Its place in Program::units().
  unsigned Id = 0;
  /// The top level first, then in source order.
  std::vector<const Function *> Functions;
  /// What names mean at a Python file's top level, and as its members.
  LazyMap<Referent> Globals, Members;

  const std::string &path() const { return IR->Path; }
  /// An edit to C++ voids every cached finding, so only Python is noted.
  void noteRead() const {
    if (IR->Lang == ir::Language::Python)
      Reads::note({Premise::Kind::Unit, Id});
  }
};

/// A C++ function or class that a binding gives to Python.
struct Export {
  /// The extension module or operator namespace; empty if a macro names it.
  std::string_view Module;
  /// For a method, the name that Python knows its class by.
  std::string_view Owner;
  bool IsClass = false;
  const Function *Target = nullptr;
  ir::Node Site;
};

class Program {
public:
  Program(std::vector<const ir::Module *> Modules, const Library &Known);

  const Library &library() const { return Known; }
  /// Ordered by path.
  const std::deque<Unit> &units() const { return Units; }
  const std::deque<Function> &functions() const { return Functions; }
  const Unit *unit(std::string_view Path) const;
  /// The function or class that a node defines, or null.
  const Function *functionAt(ir::Node Def) const {
    return FunctionsByNode.lookup(Def.key());
  }
  const Class *classAt(ir::Node Def) const {
    return ClassesByNode.lookup(Def.key());
  }

  /// What Name means in From when it is none of From's own locals.
  Referent resolve(const Function &From, std::string_view Name) const;
  /// The same for a name or a chain of attributes or template arguments.
  Referent resolve(const Function &From, ir::Node Expression) const;
  Referent resolveImport(const Unit &From, std::string_view Target) const;
  /// A member of a module, class or external package. Classes inherit.
  Referent member(const Referent &Of, std::string_view Name) const;
  Referent member(const Class &Of, std::string_view Name) const;
  /// The library entry of the first external class that Of inherits from.
  const Entry *externalBase(const Class &Of) const;
  /// What the user's library knowledge says of a function or class defined
  /// here.
  const Entry *declaredMeaning(const Unit &File, std::string_view Name) const;
  /// A Python method that only one class of the project defines.
  const Function *uniqueMethod(std::string_view Name) const;
  /// The first of any number of them.
  const Function *firstMethod(std::string_view Name) const;

  /// The C++ definitions that a call from From could mean, best first. Receiver
  /// is the object's class, if IsMethodCall and it is known.
  llvm::SmallVector<const Function *, 4>
  overloads(const Function &From, std::string_view Name, unsigned Arguments,
            bool IsMethodCall = false, const Class *Receiver = nullptr) const;
  /// What bindings give to Python under Name.
  llvm::ArrayRef<Export> exports(std::string_view Name) const;
  /// The first of them that is a free function, or null.
  const Function *exportedFunction(std::string_view Name) const;

  /// The functions that mention Name, ordered by id.
  llvm::ArrayRef<const Function *> mentions(std::string_view Name) const;

  /// The premises that no longer hold if File has been edited.
  static std::vector<Premise> upsetBy(const Unit &File);

private:
  void index(Unit &File, ir::Node Within, const Function *Outer, Class *Owner);
  void indexPythonPath(const Unit &File);
  bool isPythonPackage(std::string_view Folder) const;
  void adoptMethods();
  const Bindings &bindings(const Function &Scope) const;
  const Bindings &bindings(const Class &Of) const;
  Referent follow(const Binding &B, unsigned Depth) const;
  Referent resolvePython(const Function &From, std::string_view Name) const;
  Referent resolve(const Function &From, ir::Node Expression,
                   unsigned Depth) const;
  Referent resolveImport(const Unit &From, std::string_view Target,
                         unsigned Depth) const;
  Referent member(const Referent &Of, std::string_view Name,
                  unsigned Depth) const;
  Referent member(const Class &Of, std::string_view Name, unsigned Depth) const;
  Referent lookUpIn(const Function &Scope, std::string_view Name,
                    unsigned Depth) const;
  Referent resolveCxx(const Function &From, std::string_view Name) const;
  const Class *cxxClass(const Unit &From, std::string_view Name) const;
  const Unit *pythonModule(std::string_view Path) const {
    return PythonModules.lookup(Path);
  }
  void readExports(const Function &Body,
                   llvm::StringMap<std::vector<Export>> &Into) const;

  const Library &Known;
  std::deque<Unit> Units;
  std::deque<Function> Functions;
  std::deque<Class> Classes;
  llvm::DenseMap<llvm::StringRef, const Unit *> UnitsByPath;
  llvm::DenseMap<const ir::NodeData *, const Function *> FunctionsByNode;
  llvm::DenseMap<const ir::NodeData *, const Class *> ClassesByNode;

  /// The paths of Python modules and of their folders, by their last part.
  llvm::DenseMap<llvm::StringRef, llvm::SmallVector<llvm::StringRef, 1>>
      PythonPaths;
  /// By those paths: the file, or the folder's `__init__.py`.
  llvm::DenseMap<llvm::StringRef, const Unit *> PythonModules;
  /// The first two definitions of each name.
  llvm::DenseMap<llvm::StringRef, std::pair<const Function *, const Function *>>
      PythonMethods;

  // By the last part of the name.
  llvm::DenseMap<llvm::StringRef, llvm::SmallVector<const Function *, 1>>
      CxxFunctions;
  llvm::DenseMap<llvm::StringRef, llvm::SmallVector<Class *, 1>> CxxClasses;
  llvm::DenseMap<llvm::StringRef, llvm::SmallVector<Binding, 1>> CxxGlobals;

  Lazy<llvm::StringMap<std::vector<Export>>> Exports;
  Lazy<llvm::DenseMap<llvm::StringRef, std::vector<const Function *>>> Mentions;
};

/// What follows the last `::` or `.`.
std::string_view lastPart(std::string_view Name);

/// How many leading folders two paths share.
unsigned sharedFolders(std::string_view A, std::string_view B);

/// Calls Visit on the nodes of Body, but not inside named functions or classes.
template <typename Visitor>
void forEachOwnNode(ir::Node Body, Visitor &&Visit) {
  const ir::Module &M = Body.module();
  for (uint32_t Id = Body.id(), End = Id + Body.size(); Id < End;) {
    ir::Node N(M, Id);
    Visit(N);
    bool IsScope =
        N.is(ir::Kind::Class) || (N.is(ir::Kind::Function) && N.symbol() != 0);
    Id += IsScope ? N.size() : 1;
  }
}

} // namespace seamscan::analysis

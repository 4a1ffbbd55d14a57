#include "patterns/Knowledge.h"

#include "lib/ir/Embedded.h"

#include "llvm/ADT/StringExtras.h"

namespace seamscan::patterns {

std::span<const EmbeddedFile> knowledgeFiles();

namespace {

using analysis::Entry;
using analysis::Framework;

struct Prefix {
  std::string Text;
  Framework Uses = Framework::None;
};

/// A list of names, or one text of names between spaces.
std::vector<std::string> namesIn(const yaml::Value &V, yaml::Checker &Check) {
  std::vector<std::string> Names;
  if (V.Is == yaml::Value::Scalar) {
    for (llvm::StringRef Name : llvm::split(V.Text, ' '))
      if (!Name.trim().empty())
        Names.emplace_back(Name.trim());
    return Names;
  }
  for (const yaml::Value &Item : Check.items(V))
    Names.push_back(Check.text(Item));
  return Names;
}

llvm::ArrayRef<yaml::Value>
entriesOf(const yaml::Value *V, std::string_view Wanted, yaml::Checker &Check) {
  if (V && V->Is != yaml::Value::Map)
    Check.reject(*V, Wanted);
  return V && V->Is == yaml::Value::Map ? llvm::ArrayRef(V->Items)
                                        : llvm::ArrayRef<yaml::Value>();
}

analysis::Role roleOfDtype(llvm::StringRef Dtype) {
  using enum analysis::Role;
  return Dtype.contains("int") ? IntType
         : Dtype == "bool"     ? BoolType
                               : RealType;
}

void readGroup(const yaml::Value &Group, bool IsUsers, analysis::Library &Into,
               yaml::Checker &Check) {
  Check.keys(Group, {"under", "needs-array", "dtypes", "roles"});
  std::vector<Prefix> Prefixes;
  for (const yaml::Value &Under :
       entriesOf(Group.find("under"), "a map from prefix to framework", Check))
    Prefixes.push_back({Under.Key, static_cast<Framework>(Check.choice(
                                       Under, analysis::frameworkNames()))});
  if (Prefixes.empty())
    Prefixes.emplace_back();

  const yaml::Value *NeedsArray = Group.find("needs-array");
  Entry Meaning{.NeedsArray = NeedsArray && Check.flag(*NeedsArray),
                .IsUsers = IsUsers};
  auto Add = [&](const yaml::Value &Names) {
    for (const std::string &Name : namesIn(Names, Check))
      for (const Prefix &Under : Prefixes) {
        Meaning.Uses = Under.Uses;
        Into.add(Under.Text + Name, Meaning);
      }
  };
  for (const yaml::Value &Names :
       entriesOf(Group.find("dtypes"), "a map from dtype to names", Check)) {
    Meaning.Does = roleOfDtype(Names.Key);
    Meaning.Dtype = Names.Key;
    Add(Names);
  }
  Meaning.Dtype.clear();
  const yaml::Value *Roles = Group.find("roles");
  if (Roles && Roles->Is == yaml::Value::Map)
    Check.keys(*Roles, analysis::roleNames());
  for (const yaml::Value &Names :
       entriesOf(Roles, "a map from role to names", Check)) {
    Meaning.Does = analysis::roleNamed(llvm::StringRef(Names.Key).lower())
                       .value_or(analysis::Role::Inert);
    Add(Names);
  }
}

} // namespace

void readKnowledge(const yaml::Value &Groups, bool IsUsers,
                   analysis::Library &Into, yaml::Checker &Check) {
  for (const yaml::Value &Group : Check.items(Groups))
    readGroup(Group, IsUsers, Into, Check);
}

analysis::Library builtinKnowledge() {
  analysis::Library Known;
  for (const EmbeddedFile &File : knowledgeFiles()) {
    llvm::ExitOnError Fatal("seamscan: its own library knowledge is broken: ");
    yaml::Value Document =
        Fatal(yaml::parse(File.Text, std::string(File.Name)));
    yaml::Checker Check;
    readKnowledge(*Document.find("library"), /*IsUsers=*/false, Known, Check);
    Fatal(Check.finish());
  }
  return Known;
}

} // namespace seamscan::patterns

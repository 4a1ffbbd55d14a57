#include "lib/authoring/Authoring.h"

#include "lib/files/Paths.h"
#include "lib/ir/Embedded.h"
#include "patterns/rules/Rule.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

namespace seamscan::authoring {

std::span<const EmbeddedFile> templateFiles();

std::string_view templateText(std::string_view Name) {
  return llvm::find_if(
             templateFiles(),
             [&](const EmbeddedFile &File) { return File.Name == Name; })
      ->Text;
}

llvm::Expected<std::vector<std::string>> scaffold(const std::string &Id,
                                                  const std::string &Parent) {
  if (std::string Fault = rules::whyNotAnId(Id); !Fault.empty())
    return llvm::createStringError(Fault);
  std::string Folder = files::join(Parent, Id);
  if (files::exists(Folder))
    return llvm::createStringError("'" + Folder +
                                   "' exists and is left as it is");
  // A scan of the project skips what is in a folder of this name.
  if (std::error_code Failure =
          llvm::sys::fs::create_directories(files::join(Folder, "tests")))
    return llvm::createStringError("cannot make '" + Folder +
                                   "': " + Failure.message());

  // Each new rule looks for a call of its own, so that several pass together.
  std::string Callee = Id + "_query";
  std::ranges::replace_if(
      Callee, [](char C) { return !llvm::isAlnum(C); }, '_');
  std::vector<std::string> Written;
  for (const auto &[Template, Name] :
       {std::pair("rule.yaml.in", Id + ".yaml"),
        {"test.py.in", "tests/" + Id + ".py"},
        {"test.cpp.in", "tests/" + Id + ".cpp"}}) {
    std::string Text =
        llvm::join(llvm::split(templateText(Template), "@ID@"), Id);
    Text = llvm::join(llvm::split(Text, "@CALLEE@"), Callee);
    if (llvm::Error E = files::writeFile(
            Written.emplace_back(files::join(Folder, Name)), Text))
      return E;
  }
  return Written;
}

} // namespace seamscan::authoring

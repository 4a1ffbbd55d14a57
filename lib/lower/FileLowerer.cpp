#include "lib/lower/FileLowerer.h"

#include "lib/files/Paths.h"
#include "lib/store/Serialize.h"
#include "matchers/comments/Suppressions.h"

namespace seamscan {
namespace {

source::Format formatOf(const files::SourceFile &File) {
  source::Format ByName = source::formatOf(File.Path);
  // A script need not have an extension.
  return File.Lang == ir::Language::Python && ByName == source::Format::Plain
             ? source::Format::Python
             : ByName;
}

} // namespace

// Everything that decides the module is here, but for the contents of included
// files, which are known only after parsing and so are kept in the entry.
store::Digest FileLowerer::keyFor(const files::SourceFile &File,
                                  const matchers::CxxFlags &Flags,
                                  std::string_view Contents) const {
  bool IsPython = File.Lang == ir::Language::Python;
  store::Writer Key;
  Key.text(frontEndVersion(File.Lang));
  Key.number(static_cast<unsigned>(formatOf(File)));
  Key.digest(store::digestOf(Contents));
  if (!IsPython) {
    Key.text(Tree.Where.Root);
    Key.text(File.Path);
    Key.number(static_cast<unsigned>(Flags.Lang));
    Key.texts(Flags.Arguments);
    Key.texts(Flags.Preamble);
    Key.texts(Flags.Missing);
  }
  for (const RuleQuery &Query :
       IsPython ? Options.PythonQueries : Options.CxxMatchers) {
    Key.text(Query.Rule);
    Key.text(Query.Text);
  }
  return store::digestOf(Key.Bytes);
}

llvm::Expected<ir::Module>
FileLowerer::parsePython(const source::Source &Text) {
  if (!Python) {
    std::vector<python::UserQuery> Queries;
    Queries.reserve(Options.PythonQueries.size());
    for (const RuleQuery &Query : Options.PythonQueries)
      Queries.push_back({Query.Rule, Query.Text});
    if (llvm::Error E = python::FrontEnd::create(Queries).moveInto(Python))
      return E;
  }
  return Python->lower(Text);
}

llvm::Expected<matchers::CxxResult>
FileLowerer::parse(const files::SourceFile &File,
                   const matchers::CxxFlags &Flags, std::string_view Contents) {
  llvm::Expected<source::Source> Text =
      source::decode(Contents, formatOf(File));
  if (!Text)
    return Text.takeError();

  if (File.Lang == ir::Language::Python) {
    llvm::Expected<ir::Module> Module = parsePython(*Text);
    if (!Module)
      return Module.takeError();
    matchers::readSuppressions(Text->Text, *Module);
    return matchers::CxxResult{std::move(*Module), {}};
  }

  matchers::CxxRequest Request{Tree.Where.Root, File.Path, Text->Text, Flags};
  for (const RuleQuery &Query : Options.CxxMatchers)
    Request.Rules.push_back({Query.Rule, Query.Text});
  if (!Cxx)
    Cxx.emplace();
  matchers::CxxResult Result = Cxx->lower(Request);
  matchers::readSuppressions(Text->Text, Result.Module);
  return Result;
}

llvm::Expected<ModuleBytes>
FileLowerer::lower(const files::SourceFile &File,
                   const matchers::CxxFlags &Flags) {
  auto Unsaved = Options.Unsaved.find(File.Path);
  bool OnDisk = Unsaved == Options.Unsaved.end();
  llvm::Expected<std::string> Contents =
      OnDisk ? files::readFile(files::join(Tree.Where.Root, File.Path),
                               source::MaxFileBytes)
             : Unsaved->second;
  if (!Contents)
    return Contents.takeError();

  store::Digest Key = keyFor(File, Flags, *Contents);
  if (std::optional<std::string> Entry = Kept.get(Key)) {
    store::Reader In(*Entry);
    if (Includes.holds(In))
      return ModuleBytes{std::string(In.text()), Origin::Cached, Key};
  }

  llvm::Expected<matchers::CxxResult> Parsed = parse(File, Flags, *Contents);
  if (!Parsed)
    return Parsed.takeError();
  store::Writer Module, Entry;
  store::writeModule(Module, Parsed->Module);
  bool Stored = false;
  if (OnDisk && Kept.enabled() && Includes.write(Entry, Parsed->FilesRead)) {
    Entry.text(Module.Bytes);
    Stored = Kept.put(Key, Entry.Bytes);
  }
  return ModuleBytes{std::move(Module.Bytes),
                     Stored ? Origin::Stored : Origin::Parsed, Key};
}

} // namespace seamscan

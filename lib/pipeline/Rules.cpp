#include "lib/pipeline/Rules.h"

#include "lib/analysis/Library.h"
#include "lib/config/TextFile.h"
#include "lib/config/Wording.h"
#include "lib/engine/Engine.h"
#include "lib/engine/Places.h"
#include "lib/files/Paths.h"
#include "lib/pipeline/Checks.h"
#include "lib/source/Source.h"
#include "lib/store/Bytes.h"
#include "matchers/Cxx.h"
#include "matchers/python/Python.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"

#include <fmt/format.h>
#include <set>

using llvm::StringRef;

namespace seamscan {
namespace {

/// Where in its file a byte of a query is. YAML places a block of text at its
/// `|`, and gives no place for what is inside.
Place placeInQuery(const rules::Query &Q, size_t Offset, StringRef File) {
  std::vector<std::string_view> Lines = source::lines(File);
  StringRef Before = StringRef(Q.Text).rtrim().take_front(Offset);
  size_t LineStart = Before.rfind('\n') + 1;
  StringRef Own = StringRef(Q.Text).substr(LineStart).split('\n').first;
  for (uint32_t Line = Q.Where.Line + Before.count('\n'), Last = Line + 1;
       Line <= std::min<size_t>(Last, Lines.size()); ++Line)
    if (size_t At = Lines[Line - 1].find(Own); At != std::string_view::npos)
      return {Q.Where.Path, Line,
              static_cast<uint32_t>(At + Before.size() - LineStart + 1)};
  return Q.Where;
}

void checkQueries(const rules::Rule &R, StringRef File, yaml::Checker &Check) {
  if (auto Fault = R.Python.Text.empty() ? std::nullopt
                                         : python::validateQuery(R.Python.Text))
    Check.fail(placeInQuery(R.Python, Fault->Offset, File),
               "the `python` query of `" + R.Id + "`: " + Fault->Cause);
  if (R.Cxx.Text.empty())
    return;
  if (llvm::Error E = matchers::validateMatcher(R.Cxx.Text)) {
    std::string Message = llvm::toString(std::move(E));
    StringRef Cause = Message;
    size_t Character = 1;
    if (Cause.consume_front("at character ") &&
        !Cause.consumeInteger(10, Character))
      Cause.consume_front(": ");
    Check.fail(placeInQuery(R.Cxx, Character - 1, File),
               "the `cxx` matcher of `" + R.Id + "`: " + Cause.str());
  }
}

class RuleLoader {
public:
  explicit RuleLoader(const std::string &Root) : Root(Root) {}

  /// NamedIn is the configuration file, or empty for the command line.
  llvm::Error add(const std::string &Path, const std::string &NamedIn) {
    if (!files::exists(Path))
      return llvm::createStringError((NamedIn.empty() ? "--rules" : NamedIn) +
                                     ": there is no folder of rules '" + Path +
                                     "'");
    return files::isFolder(Path) ? addFolder(Path) : addFile(Path);
  }

  rules::RuleSet finish() && {
    Read.Known = Known ? std::move(Known) : builtinLibrary();
    if (!Contents.Bytes.empty())
      Read.Digest = store::digestOf(Contents.Bytes).hex();
    return std::move(Read);
  }

private:
  /// Two names for one file, or a link that loops, are read once.
  bool isNew(const std::string &Path) {
    if (!Seen.insert(
                 llvm::expectedToOptional(files::realPath(Path)).value_or(Path))
             .second)
      return false;
    Read.Sources.push_back(Path);
    return true;
  }

  llvm::Error addFolder(const std::string &Folder) {
    if (!isNew(Folder))
      return llvm::Error::success();
    std::vector<std::string> Entries;
    std::error_code Failure;
    for (llvm::sys::fs::directory_iterator It(Folder, Failure), End;
         !Failure && It != End; It.increment(Failure))
      if (!files::baseName(It->path()).starts_with('.'))
        Entries.push_back(It->path());
    if (Failure)
      return llvm::createStringError("cannot read the rules in '" + Folder +
                                     "': " + Failure.message());
    llvm::sort(Entries);
    for (const std::string &Path : Entries) {
      bool IsYaml = StringRef(Path).ends_with_insensitive(".yaml") ||
                    StringRef(Path).ends_with_insensitive(".yml");
      if (files::isFolder(Path) ? files::baseName(Path) == "Inputs" : !IsYaml)
        continue;
      if (llvm::Error E = IsYaml ? addFile(Path) : addFolder(Path))
        return E;
    }
    return llvm::Error::success();
  }

  llvm::Error addFile(const std::string &Path) {
    if (!isNew(Path))
      return llvm::Error::success();
    llvm::Expected<std::string> Text = files::readFile(Path);
    if (Text)
      Text = decodeText(*Text);
    if (!Text)
      return llvm::createStringError("cannot read the rule file '" + Path +
                                     "': " + llvm::toString(Text.takeError()));
    llvm::Expected<yaml::Value> File =
        yaml::parse(*Text, citedPath(Root, Path));
    if (!File)
      return File.takeError();
    Contents.text(Path);
    Contents.text(*Text);
    if (!Known)
      Known = std::make_shared<analysis::Library>(*builtinLibrary());
    yaml::Checker Check;
    size_t Earlier = Read.Rules.size();
    rules::readRuleFile(*File, Read.Rules, *Known, Check);
    for (const rules::Rule &R : llvm::drop_begin(Read.Rules, Earlier))
      checkQueries(R, *Text, Check);
    return Check.finish();
  }

  const std::string &Root;
  rules::RuleSet Read;
  std::shared_ptr<analysis::Library> Known;
  llvm::StringSet<> Seen;
  store::Writer Contents;
};

/// The ids of the rules whose matchers are meant for M.
std::set<std::string> matchersFor(const ir::Module &M,
                                  const rules::RuleSet &Loaded,
                                  std::string_view Checks) {
  std::set<std::string> Ids;
  for (const rules::Rule &R : Loaded.Rules) {
    const rules::Conditions &C = R.Where;
    auto Covers = [&](const std::string &G) { return coversPath(G, M.Path); };
    if (M.Lang != ir::Language::Python && !R.Cxx.Text.empty() &&
        isEnabled(Checks, R.Id) &&
        (C.Language.empty() || C.Language[static_cast<size_t>(M.Lang)]) &&
        (C.Paths.empty() || llvm::any_of(C.Paths, Covers)))
      Ids.insert(R.Id);
  }
  return Ids;
}

/// Not a lambda, and not a prototype, in which there is nothing to miss.
bool isDefinition(ir::Node N) {
  return N.is(ir::Kind::Function) && N.symbol() != 0 && N[3];
}

std::string whyUntried(const std::set<std::string> &Ids,
                       const std::string &Functions) {
  return fmt::format(
      "the `cxx` matcher{} of `{}` could not be tried in full on {}, which "
      "Clang did not compile, most often for want of a header or a macro; give "
      "a "
      "compilation database (-p BUILD_DIR), or include folders and macros "
      "(-- -I DIR -DNAME)",
      Ids.size() == 1 ? "" : "s", llvm::join(Ids, "`, `"), Functions);
}

} // namespace

llvm::Expected<std::shared_ptr<const rules::RuleSet>>
loadRules(const std::string &Root, const Config &Settings,
          std::span<const std::string> Given) {
  RuleLoader Loader(Root);
  for (const std::string &Folder : Settings.Rules)
    if (llvm::Error E = Loader.add(files::join(Root, Folder), Settings.Path))
      return E;
  for (const std::string &Folder : Given)
    if (llvm::Error E = Loader.add(Folder, ""))
      return E;
  return std::make_shared<const rules::RuleSet>(std::move(Loader).finish());
}

std::vector<std::string_view> knownChecks(const rules::RuleSet &Loaded) {
  std::vector<std::string_view> Ids = builtinChecks();
  for (const rules::Rule &R : Loaded.Rules)
    Ids.push_back(R.Id);
  return Ids;
}

std::function<void(patterns::Body &)> ruleRunner(const rules::RuleSet &Loaded,
                                                 std::string_view Checks) {
  std::vector<const rules::Rule *> On;
  for (const rules::Rule &R : Loaded.Rules)
    if (isEnabled(Checks, R.Id))
      On.push_back(&R);
  if (On.empty())
    return {};
  return [On = std::move(On)](patterns::Body &B) {
    for (const rules::Rule *R : On)
      rules::apply(*R, B);
  };
}

std::string untriedInProject(const rules::RuleSet &Loaded,
                             std::string_view Checks,
                             std::span<const ir::Module> Modules,
                             const files::Scope &Where) {
  std::set<std::string> Hindered;
  size_t Functions = 0, Untried = 0;
  for (const ir::Module &M : Modules) {
    std::set<std::string> Ids = matchersFor(M, Loaded, Checks);
    if (Ids.empty() || !Where.selects(M.Path))
      continue;
    size_t Before = Untried;
    for (ir::Node N : M.root().subtree())
      if (isDefinition(N)) {
        ++Functions;
        Untried += N.has(ir::flag::Fallback);
      }
    if (Untried != Before)
      Hindered.merge(Ids);
  }
  return Untried == 0
             ? ""
             : whyUntried(Hindered,
                          grouped(Untried) + " of " +
                              counted(Functions, "function definition"));
}

std::string untriedInFunction(const rules::RuleSet &Loaded,
                              std::string_view Checks, const ir::Module &M,
                              const Place &Function) {
  std::set<std::string> Ids = matchersFor(M, Loaded, Checks);
  for (ir::Node N : M.root().subtree())
    if (!Ids.empty() && isDefinition(N) && N.has(ir::flag::Fallback) &&
        placeOf(N) == Function)
      return whyUntried(Ids, "this function");
  return {};
}

} // namespace seamscan

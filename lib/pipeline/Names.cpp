#include "lib/pipeline/Names.h"

#include "lib/config/Spelling.h"
#include "lib/files/Paths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace seamscan {
namespace {

constexpr size_t ShortestId = 4;

/// Whether Short is Full, or Full without some enclosing classes or functions.
bool isNameOf(llvm::StringRef Short, llvm::StringRef Full) {
  return Full.consume_back(Short) &&
         (Full.empty() || Full.ends_with('.') || Full.ends_with("::"));
}

llvm::Error whyNotRead(const std::string &File, const std::string &Path,
                       const files::Project &Tree) {
  for (const files::Skipped &S : Tree.LeftOut)
    if (files::isWithin(Path, S.Path))
      return llvm::createStringError(
          "'" + File + "' is skipped (" +
          std::string(files::spelling(S.Reason)) + ")" +
          (S.Reason < files::Skip::Link ? "; name it as a PATH to scan it"
                                        : ""));
  return llvm::createStringError(
      "'" + File + "' is not among the scanned files; name it as a PATH");
}

/// Takes Lead and a number from the end of Text. 0 if they are not there.
uint32_t takeLastNumber(llvm::StringRef &Text, llvm::StringRef Lead) {
  auto [Before, Digits] = Text.rsplit(Lead);
  uint32_t Number = 0;
  if (Before.empty() || Digits.getAsInteger(10, Number) || Number == 0)
    return 0;
  Text = Before;
  return Number;
}

std::optional<FunctionName> splitLine(llvm::StringRef Text) {
  Text.consume_back(":");
  uint32_t Last = takeLastNumber(Text, ":");
  if (Last == 0)
    return std::nullopt;
  uint32_t BeforeColumn = takeLastNumber(Text, ":");
  uint32_t Cell = takeLastNumber(Text, ":cell ");
  return FunctionName{.Path = Text.str(),
                      .Line = BeforeColumn != 0 ? BeforeColumn : Last,
                      .Cell = Cell};
}

/// Each source file's path, cut to as many parts as File has.
std::string nearestSource(llvm::StringRef File, const files::Project &Tree) {
  std::vector<std::string_view> Ends;
  for (const files::SourceFile &Source : Tree.Sources) {
    llvm::StringRef End = Source.Path;
    while (End.count('/') > File.count('/'))
      End = End.split('/').second;
    Ends.push_back(End);
  }
  return didYouMean(File, Ends);
}

/// The files and folders whose seams are reported.
std::string selectionOf(const files::Scope &Where) {
  if (Where.selects(""))
    return Where.Root;
  std::vector<std::string> Paths;
  Paths.reserve(Where.Named.size());
  for (const std::string &Named : Where.Named)
    Paths.push_back(files::join(Where.Root, Named));
  return llvm::join(Paths, " or ");
}

llvm::Error whySuppressed(const Suppressed &Hidden) {
  return llvm::createStringError(
      "the seam " + Hidden.SeamId + ", in `" + Hidden.Function.Name +
      "`, is suppressed by " +
      (Hidden.ByComment ? "the comment at " + citation(Hidden.Comment)
                        : "the baseline; leave out --baseline to use it"));
}

} // namespace

std::optional<FunctionName> splitFunctionName(std::string_view Text) {
  if (std::optional<FunctionName> Line = splitLine(Text))
    return Line;
  // The last colon that is not half of `::`.
  for (size_t At = Text.size(); At-- > 1;)
    if (Text[At] == ':' && Text[At - 1] != ':' && At + 1 < Text.size() &&
        Text[At + 1] != ':')
      return FunctionName{std::string(Text.substr(0, At)),
                          std::string(Text.substr(At + 1))};
  return std::nullopt;
}

llvm::Expected<std::string> findSource(const std::string &File,
                                       const files::Project &Tree) {
  const std::string &Root = Tree.Where.Root;
  for (const std::string &Candidate : {File, files::join(Root, File)}) {
    auto Real = llvm::expectedToOptional(files::realPath(Candidate));
    auto Path = Real ? files::relativeTo(*Real, Root) : std::nullopt;
    if (!Path)
      continue;
    if (llvm::binary_search(Tree.Sources, files::SourceFile{*Path},
                            files::ByPath()))
      return *Path;
    return whyNotRead(File, *Path, Tree);
  }

  std::vector<std::string> Matches;
  for (const files::SourceFile &Source : Tree.Sources)
    if (Source.Path.ends_with("/" + File))
      Matches.push_back(Source.Path);
  if (Matches.size() == 1)
    return Matches.front();
  if (Matches.empty())
    return llvm::createStringError("there is no file '" + File + "' in " +
                                   Root + nearestSource(File, Tree));
  return llvm::createStringError("'" + File + "' could be " + Matches[0] +
                                 " or " + Matches[1] +
                                 "; give more of its path");
}

llvm::Expected<const ir::Module &> findModule(const std::string &Path,
                                              const Lowered &Code) {
  for (const ir::Module &M : Code.Modules)
    if (M.Path == Path)
      return M;
  std::string Message = "'" + Path + "' was not analysed";
  for (const files::Trouble &File : Code.Failed)
    if (File.Path == Path)
      Message += ": " + File.Reason;
  return llvm::createStringError(Message);
}

llvm::Expected<std::vector<FunctionName>>
findFunctions(std::span<const std::string> Texts, const files::Project &Tree) {
  std::vector<FunctionName> Names;
  for (const std::string &Text : Texts) {
    std::optional<FunctionName> Name = splitFunctionName(Text);
    if (!Name)
      return llvm::createStringError("'" + Text + "' is not FILE:FUNCTION");
    if (llvm::Error E = findSource(Name->Path, Tree).moveInto(Name->Path))
      return E;
    Names.push_back(std::move(*Name));
  }
  return Names;
}

llvm::Expected<std::vector<const Seam *>>
findSeams(const std::string &Text, const Report &Found, const Scan &Done) {
  std::optional<FunctionName> Name = splitFunctionName(Text);
  std::vector<FunctionPlace> Named;
  if (Name) {
    if (llvm::Error E =
            findSource(Name->Path, Done.Space.Tree).moveInto(Name->Path))
      return E;
    if (llvm::Error E = findModule(Name->Path, Done.Code).takeError())
      return E;
    if (llvm::Error E = Done.Linked->functions(*Name).moveInto(Named))
      return E;
  }
  auto IsMeant = [&](llvm::StringRef Id, const FunctionPlace &F) {
    if (!Name)
      return Text.size() >= ShortestId && Id.starts_with_insensitive(Text);
    return Name->Name.empty()
               ? F.Where == Named.front().Where
               : F.Where.Path == Name->Path && isNameOf(Name->Name, F.Name);
  };

  std::vector<const Seam *> Matches;
  for (const Seam &S : Found.Seams)
    if (IsMeant(S.Id, S.Function))
      Matches.push_back(&S);

  for (const Suppressed &Hidden : Found.Hidden)
    if (Matches.empty() && IsMeant(Hidden.SeamId, Hidden.Function))
      return whySuppressed(Hidden);
  if (Matches.empty() && Name)
    return llvm::createStringError(
        "no seam was found in '" + Text +
        "'; `seamscan explain` says why, and --seam makes it one");
  if (Matches.empty())
    return llvm::createStringError(
        "no seam in " + selectionOf(Done.Space.Tree.Where) + " has the id '" +
        Text + "'; give the PATH and flags of its scan");
  if (!Name && Matches.size() > 1)
    return llvm::createStringError("'" + Text + "' could be the seam " +
                                   Matches[0]->Id + " or " + Matches[1]->Id);
  return Matches;
}

} // namespace seamscan

// Shows the tests what the C++ front end gives, with no analysis behind it.
//   lower-cxx [--flags] [--read] [--fallback] [-p BUILD] [--rule MATCHER]
//             ROOT [FILE...] [-- FLAGS]

#include "lib/ir/Print.h"
#include "matchers/Cxx.h"
#include "matchers/fallback/Fallback.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"

#include <algorithm>

using namespace seamscan;
using namespace seamscan::matchers;

namespace {

struct Options {
  FlagsOptions Project;
  std::vector<std::string> Wanted;
  std::vector<CxxRule> Rules;
  bool PrintsFlags = false;
  bool PrintsRead = false;
  bool SkipsClang = false;
};

Options readOptions(const std::vector<std::string> &Words) {
  Options O;
  for (auto Word = Words.begin(); Word != Words.end(); ++Word) {
    if (*Word == "--") {
      O.Project.Extra.assign(Word + 1, Words.end());
      break;
    }
    if (*Word == "--flags")
      O.PrintsFlags = true;
    else if (*Word == "--read")
      O.PrintsRead = true;
    else if (*Word == "--fallback")
      O.SkipsClang = true;
    else if (*Word == "-p")
      O.Project.BuildPath = *++Word;
    else if (*Word == "--rule")
      O.Rules.push_back({"rule" + std::to_string(O.Rules.size()), *++Word});
    else if (O.Project.Root.empty())
      O.Project.Root = *Word;
    else
      O.Wanted.push_back(*Word);
  }
  llvm::SmallString<128> Root;
  if (!llvm::sys::fs::real_path(O.Project.Root, Root))
    O.Project.Root = Root.str();
  std::error_code Failure;
  for (llvm::sys::fs::recursive_directory_iterator It(Root, Failure, false),
       End;
       It != End && !Failure; It.increment(Failure)) {
    if (It->path().ends_with("/extern"))
      It.no_push();
    if (isCxxPath(It->path()))
      O.Project.Files.push_back(It->path().substr(Root.size() + 1));
  }
  std::sort(O.Project.Files.begin(), O.Project.Files.end());
  if (O.Wanted.empty())
    O.Wanted = O.Project.Files;
  return O;
}

void printList(std::string_view Title, const std::vector<std::string> &Items) {
  llvm::outs() << Title << ':';
  for (const std::string &Item : Items)
    llvm::outs() << ' ' << Item;
  llvm::outs() << '\n';
}

void printModule(const ir::Module &M, std::string_view Text) {
  llvm::outs() << ir::printTree(M.root()) << '\n';
  for (const ir::Problem &P : M.Problems)
    llvm::outs() << "problem: " << M.Path << ':' << M.position(P.Offset).Line
                 << ": " << P.Reason << '\n';
  for (const ir::Mark &Mark : M.Marks)
    llvm::outs() << "mark: " << Mark.Rule << " @"
                 << M.position(Mark.Source.Begin).Line << ' '
                 << Text.substr(Mark.Source.Begin,
                                Mark.Source.End - Mark.Source.Begin)
                 << '\n';
}

CxxResult lowerWithoutClang(const CxxRequest &Request) {
  CxxResult Result{{.Path = Request.Path, .Lang = Request.Flags.Lang}};
  fallback::Code C(Request.Text);
  fallback::lower(C, fallback::outline(C, {0, C.size()}), {}, {},
                  Result.Module);
  return Result;
}

} // namespace

int main(int Count, char **Words) {
  Options O = readOptions({Words + 1, Words + Count});
  llvm::ExitOnError Check("error: ", 2);
  FlagsResolver Resolver = Check(FlagsResolver::create(O.Project));
  for (const CxxRule &Rule : O.Rules)
    Check(validateMatcher(Rule.Matcher));
  CxxFrontEnd FrontEnd;
  for (const std::string &Path : O.Wanted) {
    CxxFlags Flags = Resolver.flagsFor(Path);
    llvm::outs() << "file: " << Path << ' ' << ir::spelling(Flags.Lang) << '\n';
    if (O.PrintsFlags) {
      printList("arguments", Flags.Arguments);
      printList("preamble", Flags.Preamble);
      printList("missing", Flags.Missing);
      continue;
    }
    llvm::outs().flush();
    auto File = Check(llvm::errorOrToExpected(
        llvm::MemoryBuffer::getFile(O.Project.Root + "/" + Path)));
    CxxRequest Request{O.Project.Root, Path, File->getBuffer(),
                       std::move(Flags), O.Rules};
    CxxResult Result =
        O.SkipsClang ? lowerWithoutClang(Request) : FrontEnd.lower(Request);
    printModule(Result.Module, File->getBuffer());
    if (O.PrintsRead)
      printList("read", Result.FilesRead);
  }
  for (const std::string &Note : Resolver.notes())
    llvm::outs() << "note: " << Note << '\n';
}

// CMakeLists.txt is read as a flat list of commands, and nothing is evaluated.

#include "lib/manifest/Readers.h"

#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace seamscan::manifest {
namespace {

struct Command {
  std::string Name;
  std::vector<StringRef> Arguments;
  uint32_t Line = 0;
};

/// The next word, quoted argument, parenthesis, comment or blank.
StringRef nextToken(StringRef Text) {
  if (Text.starts_with("#[["))
    return Text.substr(0, Text.find("]]"));
  if (Text.starts_with('#'))
    return Text.substr(0, Text.find('\n'));
  if (Text.starts_with('"')) {
    size_t End = 1;
    while (End < Text.size() && Text[End] != '"')
      End += Text[End] == '\\' ? 2 : 1;
    return Text.take_front(End + 1);
  }
  return Text.substr(0, std::max<size_t>(Text.find_first_of("()#\" \t\n"), 1));
}

std::vector<Command> commands(StringRef Text) {
  std::vector<Command> Found;
  uint32_t Line = 1;
  unsigned Depth = 0;
  while (!Text.empty()) {
    StringRef Token = nextToken(Text);
    Text = Text.drop_front(Token.size());
    if (Token == "(")
      ++Depth;
    else if (Token == ")")
      Depth -= Depth > 0;
    else if (!Token.trim().empty() && !Token.starts_with('#')) {
      if (Depth == 0)
        Found.push_back({Token.lower(), {}, Line});
      else if (!Found.empty())
        Found.back().Arguments.push_back(Token.trim('"'));
    }
    Line += Token.count('\n');
  }
  return Found;
}

} // namespace

void readCMake(StringRef Text, Manifest &M) {
  int Conditions = 0;
  for (const Command &C : commands(Text)) {
    Conditions += (C.Name == "if") - (C.Name == "endif");
    if (C.Arguments.empty())
      continue;
    Place Where{M.Path, C.Line};
    bool Finds = C.Name == "find_package";
    bool Optional = Conditions > 0 ||
                    (Finds && !llvm::is_contained(C.Arguments, "REQUIRED"));
    if (C.Name == "project")
      M.Package = {Where, "declares a CMake project"};
    if (Finds || C.Name == "fetchcontent_declare")
      addRequirement(M, C.Arguments[0], C.Line, Optional);

    bool Enables = (C.Name == "project" || C.Name == "enable_language") &&
                   llvm::is_contained(C.Arguments, "CUDA");
    if (Enables || (Finds && (C.Arguments[0] == "CUDA" ||
                              C.Arguments[0] == "CUDAToolkit"))) {
      addRequirement(M, "cudatoolkit", C.Line, Optional);
      if (!M.Cuda || (M.CudaIsOptional && !Optional)) {
        M.Cuda = {Where, Optional ? "can use CUDA" : "needs CUDA"};
        M.CudaIsOptional = Optional;
      }
    }
  }
}

} // namespace seamscan::manifest

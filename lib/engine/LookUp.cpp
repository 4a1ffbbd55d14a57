#include "lib/engine/LookUp.h"

#include "lib/config/Spelling.h"
#include "lib/engine/Places.h"

namespace seamscan {
namespace {

using analysis::Function;

/// Wanted's line in the text of M; 0 if M has no such line.
uint32_t lineIn(const ir::Module &M, const FunctionName &Wanted) {
  if (Wanted.Cell > M.CellStarts.size())
    return 0;
  size_t First = Wanted.Cell == 0 ? 1 : M.CellStarts[Wanted.Cell - 1];
  size_t End = Wanted.Cell == 0 || Wanted.Cell == M.CellStarts.size()
                   ? M.LineStarts.size() + 1
                   : M.CellStarts[Wanted.Cell];
  size_t Line = First + Wanted.Line - 1;
  return Line < End ? Line : 0;
}

/// The innermost. In Python the top level is a function too.
const Function *functionAt(const analysis::Unit &File, uint32_t Line) {
  for (const Function *F : llvm::reverse(File.Functions)) {
    Place Span = placeOf(F->Def);
    for (ir::Node Decorator : F->decorators().children())
      Span.Line = std::min(Span.Line, Decorator.position().Line);
    if (F->isTopLevel() ? F->isPython() && Line != 0
                        : Span.Line <= Line && Line <= Span.EndLine)
      return F;
  }
  return nullptr;
}

/// What completes "defines no function".
std::string whatWasMeant(const analysis::Program &P,
                         const FunctionName &Wanted) {
  std::vector<std::string> Names;
  std::string Elsewhere;
  for (const Function &F : P.functions()) {
    if (F.isTopLevel())
      continue;
    if (F.File->path() == Wanted.Path)
      llvm::append_values(Names, std::string(F.shortName()), F.name());
    else if (Elsewhere.empty() && F.shortName() == Wanted.Name)
      Elsewhere = "; " + F.File->path() + " does";
  }
  return Elsewhere + didYouMean(Wanted.Name, std::vector<std::string_view>(
                                                 Names.begin(), Names.end()));
}

} // namespace

llvm::Expected<std::vector<const Function *>>
lookUp(const analysis::Program &P, const FunctionName &Wanted) {
  const analysis::Unit *File = P.unit(Wanted.Path);
  if (Wanted.Name.empty()) {
    if (const Function *F =
            File ? functionAt(*File, lineIn(*File->IR, Wanted)) : nullptr)
      return std::vector{F};
    return llvm::createStringError("there is no function at " +
                                   citation({.Path = Wanted.Path,
                                             .Line = Wanted.Line,
                                             .Cell = Wanted.Cell,
                                             .CellLine = Wanted.Line}));
  }

  std::vector<const Function *> Exact, Ending;
  if (File)
    for (const Function *F : File->Functions) {
      std::string Name = F->name();
      llvm::StringRef Rest = F->isPython() || F->isTopLevel()
                                 ? llvm::StringRef(Name)
                                 : llvm::StringRef(F->Def.name());
      if (Name == Wanted.Name)
        Exact.push_back(F);
      else if (F->shortName() == Wanted.Name ||
               (Rest.consume_back(Wanted.Name) &&
                (Rest.empty() || Rest.ends_with(".") || Rest.ends_with(":"))))
        Ending.push_back(F);
    }
  if (Exact.empty() && Ending.empty())
    return llvm::createStringError(Wanted.Path + " defines no function `" +
                                   Wanted.Name + "`" + whatWasMeant(P, Wanted));
  return Exact.empty() ? Ending : Exact;
}

} // namespace seamscan

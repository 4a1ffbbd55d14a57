#include "lib/output/Dump.h"

#include "lib/ir/Print.h"
#include "lib/output/JsonWriter.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

namespace seamscan::output {
namespace {

void writeFunction(Console &Out, const FunctionReport &F) {
  Out.put("function ").put(F.Function.Name, Style::Strong);
  Out.line(fmt::format(", line {}", F.Function.Where.Line));
  if (!F.Effects.empty())
    Out.line("  effects: " + llvm::join(F.Effects, ", "));
  for (const LoopReport &Loop : F.Loops)
    Out.line(
        fmt::format("  {}:{}: loop: {}{}", Loop.Where.Line, Loop.Where.Column,
                    Loop.Dependence,
                    Loop.Variable.empty() ? "" : " (" + Loop.Variable + ")"));
  for (const Evidence &Fact : F.Facts)
    Out.line(fmt::format("  {}:{}: {}", Fact.Where.Line, Fact.Where.Column,
                         Fact.Text));
}

/// Those of nested functions too, in source order.
std::vector<LoopReport> allLoops(std::span<const FunctionReport> Functions) {
  std::vector<LoopReport> Loops;
  for (const FunctionReport &F : Functions)
    llvm::append_range(Loops, F.Loops);
  llvm::sort(Loops, [](const LoopReport &A, const LoopReport &B) {
    return std::pair(A.Where.Line, A.Where.Column) <
           std::pair(B.Where.Line, B.Where.Column);
  });
  return Loops;
}

} // namespace

std::string dumpText(const ir::Module &M,
                     std::span<const FunctionReport> Functions, Screen Look) {
  Console Out("", Look);
  Out.line(fmt::format("{} ({})", M.Path, ir::spelling(M.Lang)), Style::Strong);
  std::string Tree = ir::printTree(M.root());
  for (llvm::StringRef Line : llvm::split(llvm::StringRef(Tree).rtrim(), '\n'))
    Out.line(Line);
  auto At = [&](uint32_t Offset) {
    ir::Position P = M.position(Offset);
    return fmt::format("{}:{}", P.Line, P.Column);
  };
  for (const ir::Problem &Problem : M.Problems)
    Out.line("problem at " + At(Problem.Offset) + ": " + Problem.Reason);
  for (const ir::Mark &Mark : M.Marks)
    Out.line("mark at " + At(Mark.Source.Begin) + ": " + Mark.Rule);
  for (const FunctionReport &F : Functions)
    writeFunction(Out.line(), F);
  return Out.take();
}

std::string dumpJson(const ir::Module &M,
                     std::span<const FunctionReport> Functions) {
  return jsonDocument([&](JsonWriter &Out) {
    auto PlaceAt = [&](uint32_t Offset) {
      ir::Position P = M.position(Offset);
      Out.place({"", P.Line, P.Column});
    };
    Out.text("schema", "seamscan-dump/v1");
    Out.text("path", M.Path);
    Out.text("language", ir::spelling(M.Lang));
    Out.objects("loops", allLoops(Functions), [&](const LoopReport &Loop) {
      Out.place(Loop.Where);
      Out.text("function", Loop.Function);
      Out.text("dependence", Loop.Dependence);
      if (!Loop.Variable.empty())
        Out.text("variable", Loop.Variable);
    });
    Out.objects("functions", Functions, [&](const FunctionReport &F) {
      Out.text("function", F.Function.Name);
      Out.place(F.Function.Where);
      Out.texts("effects", F.Effects);
      Out.evidence("facts", F.Facts);
    });
    Out.objects("problems", M.Problems, [&](const ir::Problem &Problem) {
      PlaceAt(Problem.Offset);
      Out.text("reason", Problem.Reason);
    });
    Out.objects("marks", M.Marks, [&](const ir::Mark &Mark) {
      PlaceAt(Mark.Source.Begin);
      Out.text("rule", Mark.Rule);
    });
    Out.text("ir", ir::printTree(M.root()));
  });
}

} // namespace seamscan::output

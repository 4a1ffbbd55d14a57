#include "matchers/python/Python.h"

#include "matchers/python/Lowering.h"
#include "matchers/python/Shapes.h"

namespace seamscan::python {
namespace {

constexpr std::string_view SeamCapture = "seam";
/// More would tell the reader nothing new.
constexpr size_t MostProblems = 20;

struct Parsed {
  Layout Program;
  /// Absent if even the program with its faulty lines replaced does not parse.
  std::optional<Assembled> Tree;
};

llvm::Expected<Parsed> parse(Lines Split, bool IsCell, Shapes &Parser) {
  // Most files are sound, so faults are looked for only after a failure.
  for (bool Searched = false;; Searched = true) {
    llvm::Expected<Layout> Program = layOut(Split, IsCell);
    if (!Program)
      return Program.takeError();
    std::optional<Assembled> Tree = Parser.assemble(*Program);
    if (Tree && Tree->Depth > MaxTreeDepth)
      return llvm::createStringError(
          "operators are chained deeper than the limit of %u", MaxTreeDepth);
    if (Tree || Searched)
      return Parsed{std::move(*Program), std::move(Tree)};
    Parser.findFaults(Split);
  }
}

/// The stretches that are parsed apart: a notebook's cells, or the whole.
std::vector<ir::Range> partsOf(const source::Source &File) {
  auto Size = static_cast<uint32_t>(File.Text.size());
  std::vector<ir::Range> Parts{{0, Size}};
  uint32_t Offset = 0, Line = 1;
  for (uint32_t Start : File.CellStarts) {
    for (; Line < Start && Offset < Size; ++Offset)
      Line += File.Text[Offset] == '\n';
    Parts.back().End = Offset;
    Parts.push_back({Offset, Size});
  }
  return Parts;
}

} // namespace

std::optional<syntax::QueryError> validateQuery(std::string_view Text) {
  auto Compiled = syntax::Query::compile(grammar(), Text, SeamCapture);
  if (auto *Failure = std::get_if<syntax::QueryError>(&Compiled))
    return std::move(*Failure);
  return std::nullopt;
}

struct FrontEnd::State {
  Vocabulary Words;
  Shapes Lines{Words};
  /// For queries, which need tree-sitter's own tree of the whole.
  syntax::Parser Parser{grammar()};
  std::vector<std::pair<std::string, syntax::Query>> Queries;

  void mark(const Parsed &Part, std::string_view Source, ir::Module &M) {
    std::optional<syntax::Tree> Whole =
        Queries.empty() ? std::nullopt
                        : Parser.parseStrictly(Part.Program.Text.Code);
    if (!Whole)
      return;
    auto TextOf = [&](ir::Range R) {
      R = Part.Program.Text.origin(R);
      return Source.substr(R.Begin, R.End - R.Begin);
    };
    for (const auto &[Rule, Query] : Queries)
      for (ir::Range Found : Query.find(*Whole, TextOf))
        M.Marks.push_back({Rule, Part.Program.Text.origin(Found)});
  }
};

FrontEnd::FrontEnd(std::unique_ptr<State> Kept) : Kept(std::move(Kept)) {}
FrontEnd::FrontEnd(FrontEnd &&) noexcept = default;
FrontEnd &FrontEnd::operator=(FrontEnd &&) noexcept = default;
FrontEnd::~FrontEnd() = default;

llvm::Expected<FrontEnd> FrontEnd::create(std::span<const UserQuery> Queries) {
  auto Kept = std::make_unique<State>();
  for (const UserQuery &Q : Queries) {
    auto Compiled = syntax::Query::compile(grammar(), Q.Text, SeamCapture);
    if (auto *Failure = std::get_if<syntax::QueryError>(&Compiled))
      return llvm::createStringError("the query of rule `" + Q.Rule +
                                     "`: " + Failure->Cause);
    Kept->Queries.emplace_back(Q.Rule,
                               std::get<syntax::Query>(std::move(Compiled)));
  }
  return FrontEnd(std::move(Kept));
}

llvm::Expected<ir::Module> FrontEnd::lower(const source::Source &File) {
  ir::Module M{.Lang = ir::Language::Python, .CellStarts = File.CellStarts};
  ir::Builder B;
  Lowering::Drafts Body;
  auto Report = [&](uint32_t Offset, std::string_view Reason) {
    if (M.Problems.size() < MostProblems)
      M.Problems.push_back({Offset, std::string(Reason)});
  };
  for (ir::Range Part : partsOf(File)) {
    llvm::Expected<Lines> Split =
        splitLines(File.Text, Part, /*MarkContents=*/!Kept->Queries.empty());
    if (!Split)
      return Split.takeError();
    if (Split->All.empty())
      continue;
    llvm::Expected<Parsed> Done =
        parse(std::move(*Split), !File.CellStarts.empty(), Kept->Lines);
    if (!Done)
      return Done.takeError();
    for (const Damage &D : Done->Program.Damages)
      Report(D.Source.Begin, D.Reason);
    if (!Done->Tree) {
      Report(Part.Begin, "no part of the code could be parsed");
      continue;
    }
    Lowering(Kept->Words, File.Text, Done->Program, B)
        .statements(Done->Tree->root(), Body);
    Kept->mark(*Done, File.Text, M);
  }
  ir::Range Whole{0, static_cast<uint32_t>(File.Text.size())};
  Lowering::Draft Root = B.add(ir::Kind::Block, Whole, Body);
  std::move(B).finish(Root, File.Text, M);
  return M;
}

} // namespace seamscan::python
